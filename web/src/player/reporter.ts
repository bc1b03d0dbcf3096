/**
 * Gets each ended deal its verdict: as it ends, again when another deal's end changes what is found, and again after
 * any mishap, until the wallet holds one that lasts.
 */
import type { Report } from "../verifier";
import { asPlayerError, PlayerError } from "./errors";
import type { Ledger } from "./ledger";
import { longBackoff, pauseIdly, withLimit } from "./pause";
import type { Timers } from "./platform";
import type { ReceiptId, Shelf, Store } from "./shelf";
import type { Signal } from "./signal";
import { failedRecord, keepVerdict, recordOf, usable, type VerdictRecord } from "./verdicts";

/** How long the first try waits for a bundle. Each further one waits twice as long, since an export may just be slow. */
export const BUNDLE_MILLISECONDS = 20_000;
const LONGEST_BUNDLE_MILLISECONDS = 300_000;

/** The code for a deal of a match whose seats were given different logs. */
export const TWO_HISTORIES = "log-mismatch";

interface Surroundings {
  id: ReceiptId;
  store: Store;
  timers: Timers;
  /** Aborts when the seat is closed. */
  signal: Signal;
  fetch(deal: number, signal: Signal): Promise<string>;
  judge(deal: number, bundle: string): Promise<Report>;
  /** The ledger, which `judge` brings up to date. */
  ledger(): Ledger;
  report(deal: number, report: Report): void;
  complain(error: PlayerError): void;
}

/** What is known of the tries for a deal that has no lasting verdict yet. */
interface Debt {
  tries: number;
  /** The code of the last error, which is not passed on again and again. */
  complaint?: string;
  /** The last download that was not the dealer's signed bundle for the deal. */
  doubted?: string;
}

const gist = ({ verdict, findings }: Report) =>
  [verdict, ...[...new Set(findings.map(({ code }) => code))].sort()].join();

export class Reporter {
  private firstTries: Promise<void> = Promise.resolve();
  private backlog?: Promise<void>;
  /** Whether the saved verdicts have been read, so that `owed` is whole. */
  private loaded = false;
  /** How many of the ledger's ended deals, revisions and lines have been looked at. */
  private seen: { ended: number; revised: number; lines: number };
  private readonly owed = new Map<number, Debt>();
  /** The owed deals that wait for another try, in turn. */
  private readonly queue = new Set<number>();
  private retrying?: Promise<void>;
  private readonly given = new Map<number, string>();
  /** The bundles of deals that wait for another deal, so that a better verdict does not depend on the dealer. */
  private readonly waiting = new Map<number, string>();

  /** Of the deals that have ended already, it reports on the last `past`, and on those whose verdict is owed. */
  constructor(
    past: number,
    private readonly around: Surroundings,
  ) {
    const { ended, revised } = around.ledger();
    this.seen = { ended: Math.max(ended.length - past, 0), revised: revised.length, lines: 0 };
  }

  /** Resolves when every report that is due so far has been given, or has met a mishap. */
  get idle(): Promise<unknown> {
    return Promise.all([this.firstTries, this.backlog]);
  }

  /** Resolves when no deal is left to try again. */
  async done(): Promise<void> {
    await this.idle;
    await this.retrying;
  }

  private get owes(): boolean {
    return !this.loaded || this.owed.size > 0;
  }

  /** Whether a report may still come, or change when a deal at another table ends. */
  get provisional(): boolean {
    return this.owes || this.waiting.size > 0;
  }

  /** Looks at what the ledger has taken since the last call. */
  update(): void {
    const { ended, revised, runningDeal, lines } = this.around.ledger();
    this.backlog ??= this.load(ended.slice(0, this.seen.ended));
    const deals = new Set([...revised.slice(this.seen.revised), ...ended.slice(this.seen.ended)]);
    this.seen = { ended: ended.length, revised: revised.length, lines: lines.length };
    for (const deal of deals) {
      if (deal === runningDeal && !ended.includes(deal, -1)) continue;
      if (!this.owed.has(deal)) this.owed.set(deal, { tries: 0 });
      this.firstTries = this.firstTries.then(async () => void (await this.attempt(deal)));
    }
  }

  /** Saves that a deal has failed on the receipts' word alone, since its dealer may never end or export it. */
  async condemn(deal: number, code: string): Promise<void> {
    await this.keep(failedRecord(deal, code)).catch(this.around.complain);
  }

  /** Takes up the earlier deals that a reload, a crash or an earlier release has left without a lasting verdict. */
  private async load(earlier: readonly number[]): Promise<void> {
    const { store, id } = this.around;
    // If the verdicts cannot be read, judging those deals again does no harm.
    const saved = await store.transact("readonly", (shelf) => shelf.verdicts(id)).catch(() => []);
    const done = new Set(saved.filter((each) => usable(each) && this.lasts(each)).map(({ deal }) => deal));
    const deals = earlier.filter((deal) => !done.has(deal) && !this.owed.has(deal));
    for (const deal of deals) this.owed.set(deal, { tries: 0 });
    this.loaded = true;
    if (this.owed.size === 0) return this.settle();
    // After one mishap the rest take their turns with pauses, so that a dealer that is down is not flooded.
    let going = true;
    for (const deal of deals) {
      if (going) going = await this.attempt(deal);
      else this.tryLater(deal);
    }
  }

  private lasts({ deal, interim, revised, verdict }: VerdictRecord): boolean {
    return !interim && (verdict === "failed" || !this.around.ledger().revised.includes(deal, revised));
  }

  /** Says whether the deal has its verdict. */
  private async attempt(deal: number): Promise<boolean> {
    if (this.around.signal.aborted) return false;
    const debt = this.owed.get(deal) ?? { tries: 0 };
    this.owed.set(deal, debt);
    try {
      if (this.lasts(await this.give(deal, debt))) return await this.paid(deal);
    } catch (cause) {
      const error = asPlayerError("transport", cause);
      if (debt.complaint !== error.code) this.around.complain(error);
      debt.complaint = error.code;
      // The receipts hold two histories, which no bundle can mend.
      if (error.code === "dealer-failed") {
        const kept = this.keep(failedRecord(deal, TWO_HISTORIES));
        if (await kept.then(Boolean, () => false)) return this.paid(deal);
      }
    }
    this.tryLater(deal);
    return false;
  }

  private async give(deal: number, debt: Debt): Promise<VerdictRecord> {
    const { fetch, judge, ledger, signal, timers } = this.around;
    const limit = Math.min(BUNDLE_MILLISECONDS * 2 ** debt.tries++, LONGEST_BUNDLE_MILLISECONDS);
    const bundle =
      this.waiting.get(deal) ?? (await withLimit(limit, (stop) => fetch(deal, stop), signal, timers));
    const report = await judge(deal, bundle);
    const record = recordOf(deal, report, ledger().revised.length);
    if (record.interim && debt.doubted !== bundle) {
      // A byte that changed on the way must not accuse an honest dealer, so such a bundle counts only if it comes twice.
      debt.doubted = bundle;
      throw new PlayerError("bad-bundle", "it is not the dealer's signed bundle for this deal");
    }
    const open = !record.interim && report.findings.some(({ code }) => code === "other-deal-open");
    if (open) this.waiting.set(deal, bundle);
    else this.waiting.delete(deal);
    try {
      // Saving comes first, so that a tally which is read in `onReport` has this verdict.
      return await this.keep(record);
    } finally {
      if (this.given.get(deal) !== gist(report)) this.around.report(deal, report);
      this.given.set(deal, gist(report));
    }
  }

  private async keep(record: VerdictRecord): Promise<VerdictRecord> {
    await this.write((shelf) => keepVerdict(shelf, this.around.id, record));
    return record;
  }

  private async paid(deal: number): Promise<true> {
    this.owed.delete(deal);
    this.queue.delete(deal);
    if (!this.owes) await this.settle();
    return true;
  }

  /** Losing the mark only costs a replay. */
  private async settle(): Promise<void> {
    const { id } = this.around;
    const { lines } = this.seen;
    await this.write(async (shelf) => {
      if ((await shelf.receipt(id))?.lines === lines && (await shelf.settled(id))?.lines !== lines)
        await shelf.putSettled(id, { version: 1, lines });
    }).catch(() => {});
  }

  private write(work: (shelf: Shelf) => Promise<void>): Promise<void> {
    return this.around.store.transact("readwrite", work);
  }

  private tryLater(deal: number): void {
    this.queue.add(deal);
    this.retrying ??= this.retry();
  }

  private async retry(): Promise<void> {
    const { signal, timers } = this.around;
    for (let failures = 1; this.queue.size > 0 && !signal.aborted;) {
      if (failures > 0) await pauseIdly(longBackoff(failures), signal, timers);
      const [deal] = this.queue;
      if (this.queue.delete(deal)) failures = (await this.attempt(deal)) ? 0 : failures + 1;
    }
    this.retrying = undefined;
  }
}
