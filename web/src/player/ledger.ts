/** The player's state machine: a fold over the receipt's lines, with no storage, network or randomness. */
import { commitment } from "../crypto/seed";
import { last } from "../formats/builtins";
import { lockHash } from "../formats/hashes";
import { canonical } from "../formats/json";
import { dealName } from "../formats/messages";
import type { Entry, Header, Lock, ReceiptLine, ReceiptStart, Update } from "../formats/messages";
import { describeCheck, type Fault } from "../protocol/checks";
import type { Follower } from "../protocol/follow";
import { holdsOwn } from "../protocol/own-commitment";
import { Cutter, repeatFault } from "../protocol/saved-deals";
import type { HeldReceipt } from "../verifier";
import type { Duties } from "./blind/duties";
import { Checks } from "./checks";
import { PlayerError } from "./errors";
import type { Summary } from "./shelf";
import { Standing, type Change } from "./standing";
import type { ContributionMessage } from "./transport";

/** An update that differs only in its signature is a repeat. */
const content = (update: Update) => canonical({ ...update, signature: "" });

export function parseLine(text: string): ReceiptStart | ReceiptLine {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message would quote the line, which may hold randomness or hidden cards.
    throw new PlayerError("storage", "a saved receipt is damaged");
  }
}

export class Ledger {
  readonly lines: string[] = [];
  /** The first update saved for each index. */
  readonly updates: Update[] = [];
  /** The deals whose first lock was saved. */
  readonly begun: number[] = [];
  /** The deals that were closed or aborted. */
  readonly ended: number[] = [];
  /** For each `ended` line in turn, the deals that list its deal. */
  readonly revised: number[] = [];
  header?: Header;
  standing?: Standing;
  /** The first failure, after which nothing more is checked or sent. */
  failure?: Error;
  /** The deal that the failure makes fail, with the finding's code. */
  failedDeal?: { deal: number; code: string };
  /** How many updates came before any failure. */
  sound = 0;
  runningDeal: number | null = null;

  private checks?: Checks;
  private readonly conflicts = new Set<string>();
  private readonly randomness = new Map<string, string>();
  private batch?: { lock: Lock; hash: string; step: "commit" | "reveal" | "done" };
  private head?: Omit<HeldReceipt, "sound">;
  /** This receipt's deals that have a `listed` line for another and wait for its end, by that one's name. */
  private readonly listers = new Map<string, number[]>();

  constructor(private readonly seat: number) {}

  /** Takes the next line, and gives what it changes for the wallet. */
  take(text: string): Change[] {
    const line = parseLine(text);
    this.lines.push(text);
    if ("format" in line) return this.start(line);
    this.head?.cutter.take(line);
    switch (line.type) {
      case "update":
        return this.takeUpdate(line.update);
      case "move": {
        this.checks?.savedMove(line);
        const { follower } = this;
        return follower ? this.standing!.saved(line, follower) : [];
      }
      case "listed":
        for (const name of line.deals.map(dealName))
          this.listers.set(name, (this.listers.get(name) ?? []).concat(this.runningDeal ?? []));
        return this.failure ? [] : this.standing!.listed(line.deals);
      case "ended":
        for (const deal of this.listers.get(dealName(line)) ?? []) this.revised.push(deal);
        this.listers.delete(dealName(line));
        return [];
      case "randomness":
        if (!this.randomness.has(line.lock)) this.randomness.set(line.lock, line.value);
        return [];
      default:
        this.duties?.take(line);
        return line.type === "shares" && !this.failure ? this.standing!.takePart() : [];
    }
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

  /** The latest deal's, unless there has been a failure. */
  get follower(): Follower | undefined {
    return this.failure ? undefined : this.checks?.follower;
  }

  /** The same deal's, at a blind table. */
  get duties(): Duties | undefined {
    return this.failure ? undefined : this.checks?.duties;
  }

  /** The latest batch, unless the device may not commit or reveal for it now. */
  private get seeding() {
    return this.failure || this.duties?.seeding === false ? undefined : this.batch;
  }

  /** The hash of the lock that waits for this seat's commitment, if nothing has been drawn for it yet. */
  get lockWithoutRandomness(): string | undefined {
    const batch = this.seeding;
    return batch?.step === "commit" && !this.randomness.has(batch.hash) ? batch.hash : undefined;
  }

  /** The commitment or reveal that the dealer is waiting for. It is made of saved lines alone, so a repeat is the same. */
  get due(): ContributionMessage | undefined {
    const batch = this.seeding;
    if (!this.header || !batch || batch.step === "done") return undefined;
    const { lock, hash, step } = batch;
    const secret = this.randomness.get(hash);
    if (!secret) return undefined;
    const value = step === "commit" ? commitment(hash, this.seat, secret) : secret;
    return { type: step, match: this.header.match, deal: lock.deal, batch: lock.batch, value };
  }

  /** Whether the device takes part in a deal that can still end. */
  get inMidDeal(): boolean {
    return !this.failure && !!this.standing?.inMidDeal;
  }

  get summary(): Summary {
    const { header, standing, inMidDeal } = this;
    return { dealerKey: header?.dealer_key ?? "", unfinishedDeal: standing?.unfinished ?? null, inMidDeal };
  }

  /** The receipt for the verifier, once it has a first line. */
  get held(): HeldReceipt {
    return { ...this.head!, sound: !this.failure };
  }

  private start(start: ReceiptStart): Change[] {
    const header = (this.header = start.update.entry as Header);
    this.checks = new Checks(header, this.seat, this.randomness);
    this.standing = new Standing(start, this.randomness);
    this.head = { start, header, seat: this.seat, cutter: new Cutter(start) };
    this.takeUpdate(start.update);
    return start.unfinished.map((other) => ({ ...other, kind: "inherited" }));
  }

  private takeUpdate(update: Update): Change[] {
    const { index } = update;
    if (index < this.updates.length) {
      this.conflicts.add(content(update));
      if (!this.failure) this.fail(index, repeatFault(this.updates[index], update));
      return [];
    }
    this.updates.push(update);
    if (!this.failure) this.fail(index, this.checks!.take(update));
    this.advance(update.entry);
    if (this.failure) return [];
    this.sound++;
    const { follower } = this;
    return follower ? this.standing!.updated(update, follower) : [];
  }

  private fail(index: number, fault: Fault | null): void {
    if (!fault) return;
    const { code, severity } = describeCheck(fault.check);
    this.failure = new Error(`${code}: entry ${index} fails check ${fault.check}`);
    const locks = this.updates
      .slice(0, index + 1)
      .flatMap(({ entry }) => (entry.type === "lock" ? entry : []));
    const deal = last(locks)?.deal;
    if (deal !== undefined && severity === "failed") this.failedDeal = { deal, code };
  }

  /** Goes on after a failure too, so that the deal which shows it gets its report. */
  private advance(entry: Entry): void {
    if (entry.type === "lock") {
      if (entry.batch === 1) this.begun.push(entry.deal);
      this.runningDeal = entry.deal;
      this.batch = {
        lock: entry,
        hash: lockHash(entry),
        step: last(this.follower?.replay.batches ?? [])?.asked.includes(this.seat) ? "commit" : "done",
      };
    }
    if (!this.batch) return;
    const { lock, hash } = this.batch;
    if (entry.type === "seal") {
      this.batch.step = holdsOwn(entry.commitments, hash, this.seat, this.randomness) ? "reveal" : "done";
    } else if (entry.type === "reveals") {
      this.batch.step = "done";
    } else if (entry.type === "close" || entry.type === "abort") {
      this.ended.push(lock.deal);
      this.runningDeal = null;
      this.batch = undefined;
    }
  }
}
