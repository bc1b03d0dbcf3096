/** The player's state machine: a fold over the receipt's lines, with no storage, network or randomness. */
import { commitment } from "../crypto/seed";
import { lockHash } from "../formats/hashes";
import { canonical } from "../formats/json";
import type { Header, Lock, ReceiptLine, ReceiptStart, Update } from "../formats/messages";
import { codeOf, type Fault } from "../protocol/checks";
import { repeatFault } from "../protocol/saved-deals";
import { Checks } from "./checks";
import { PlayerError } from "./errors";
import type { DealId, Standing } from "./store";
import type { ContributionMessage } from "./transport";

/** An update that differs only in its signature is a repeat. */
const content = (update: Update) => canonical({ ...update, signature: "" });

function parseLine(text: string): ReceiptStart | ReceiptLine {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message would quote the line, which may hold randomness or hidden cards.
    throw new PlayerError("storage", "a saved receipt is damaged");
  }
}

function failureAt(index: number, fault: Fault | null): Error | undefined {
  return fault ? new Error(`${codeOf(fault.check)}: entry ${index} fails check ${fault.check}`) : undefined;
}

export class Ledger {
  readonly lines: string[] = [];
  /** The first update saved for each index. */
  readonly updates: Update[] = [];
  /** The deals that were closed or aborted. */
  readonly ended: number[] = [];
  header?: Header;
  /** The first failure, after which nothing more is checked, committed or revealed. */
  failure?: Error;
  /** How many updates came before any failure. */
  sound = 0;
  runningDeal: number | null = null;

  private checks?: Checks;
  private readonly conflicts = new Set<string>();
  private readonly randomness = new Map<string, string>();
  private batch?: { lock: Lock; hash: string; step: "commit" | "reveal" | "done" };
  private listed: DealId[] = [];
  private unfinished: number | null = null;
  private sawClose = false;

  constructor(private readonly seat: number) {}

  /** Takes a line that has been saved. */
  take(text: string): void {
    const line = parseLine(text);
    this.lines.push(text);
    if ("format" in line) {
      this.header = line.update.entry as Header;
      this.listed = line.unfinished;
      this.checks = new Checks(this.header, this.seat, (lock) => this.randomness.has(lock));
    }
    if ("update" in line) this.takeUpdate(line.update);
    else if (line.type === "move") this.checks?.savedMove(line);
    else if (!this.randomness.has(line.lock)) this.randomness.set(line.lock, line.value);
  }

  /** The lines for those of the genuine updates, in order of index, that are new and follow without a gap. */
  unsaved(updates: readonly Update[], late: boolean): ReceiptLine[] {
    const lines: ReceiptLine[] = [];
    const seen = new Set(this.conflicts);
    let next = this.updates.length;
    for (const update of updates) {
      if (update.index > next || !this.header) break;
      const [text, earlier] = [content(update), this.updates[update.index]];
      if (seen.has(text) || (earlier && content(earlier) === text)) continue;
      seen.add(text);
      if (update.index === next) next++;
      lines.push({ type: "update", late, update });
    }
    return lines;
  }

  /** The hash of the lock that waits for this seat's commitment, if nothing has been drawn for it yet. */
  get lockWithoutRandomness(): string | undefined {
    const { batch } = this;
    return !this.failure && batch?.step === "commit" && !this.randomness.has(batch.hash)
      ? batch.hash
      : undefined;
  }

  /** What the dealer is waiting for. It is made of saved lines alone, so a repeat is the same. */
  get due(): ContributionMessage | undefined {
    if (this.failure || !this.header || !this.batch || this.batch.step === "done") return undefined;
    const { lock, hash, step } = this.batch;
    const secret = this.randomness.get(hash);
    if (!secret) return undefined;
    const value = step === "commit" ? commitment(hash, this.seat, secret) : secret;
    return { type: step, match: this.header.match, deal: lock.deal, batch: lock.batch, value };
  }

  get standing(): Standing {
    const deal = this.unfinished;
    const unfinished = deal === null ? null : { deal, running: !this.failure && deal === this.runningDeal };
    return { lines: this.lines.length, unfinished, listed: this.listed, sawClose: this.sawClose };
  }

  private takeUpdate(update: Update): void {
    const { entry, index } = update;
    if (index < this.updates.length) {
      this.conflicts.add(content(update));
      this.failure ??= failureAt(index, repeatFault(this.updates[index], update));
      return;
    }
    this.updates.push(update);
    this.failure ??= failureAt(index, this.checks!.take(update));
    if (!this.failure) this.sound++;

    if (entry.type === "lock") {
      this.runningDeal = entry.deal;
      this.batch = {
        lock: entry,
        hash: lockHash(entry),
        step: entry.seats.includes(this.seat) ? "commit" : "done",
      };
    }
    if (!this.batch || this.runningDeal === null) return;
    const { lock, hash } = this.batch;
    if (entry.type === "seal") {
      const secret = this.randomness.get(hash);
      const own = secret && commitment(hash, this.seat, secret);
      const held = entry.commitments.some(({ seat, value }) => seat === this.seat && value === own);
      this.batch.step = held ? "reveal" : "done";
      if (held) this.unfinished = lock.deal;
    } else if (entry.type === "reveals") {
      this.batch.step = "done";
    } else if (entry.type === "close" || entry.type === "abort") {
      this.ended.push(lock.deal);
      this.runningDeal = null;
      this.batch = undefined;
      if (!this.failure && this.checks?.closed && lock.seats.includes(this.seat)) {
        this.unfinished = null;
        this.sawClose = true;
      }
    }
  }
}
