/** Cuts a receipt into saved deals (spec/verifying.md, step 2). */
import { last } from "../formats/builtins";
import { same } from "../formats/json";
import { dealName } from "../formats/messages";
import type {
  DealId,
  EndedState,
  Lock,
  ReceiptLine,
  ReceiptStart,
  SentMove,
  Update,
} from "../formats/messages";
import type { Fault } from "./checks";
import type { Receipt } from "./read";

export interface SavedDeal {
  /** Null in saved deal 0, which is what comes before the first deal. */
  lock: Lock | null;
  /** Each update, with the moves that were saved since the one before. */
  steps: { update: Update; moves: SentMove[] }[];
  /** The moves that were saved after the last update. */
  lastMoves: SentMove[];
  /** What its `listed` lines name, by `dealName`. */
  listed: Map<string, DealId>;
  /** The first randomness saved for each lock's hash. */
  randomness: Map<string, string>;
  late: boolean;
  conflict: { fault: Fault; update: Update } | null;
  next: SavedDeal | null;
}

export interface SavedDeals {
  /** By number, in the receipt's order. */
  deals: Map<number, SavedDeal>;
  hasGap: boolean;
  /** The state in each other deal's last `ended` line, by `dealName`. */
  ended: ReadonlyMap<string, EndedState>;
  /** The deals up to this one are known to pass check 55, although they may have been left out. */
  soundThrough?: number;
}

/** Checks 41 and 42 for a second update with one index. An exact repeat passes. */
export function repeatFault(earlier: Update, again: Update): Fault | null {
  if (same({ ...earlier, signature: "" }, { ...again, signature: "" })) return null;
  return { check: again.entry.type === "lock" && !same(earlier.entry, again.entry) ? 41 : 42 };
}

function begin(lock: Lock | null): SavedDeal {
  return {
    lock,
    steps: [],
    lastMoves: [],
    listed: new Map(),
    randomness: new Map(),
    late: false,
    conflict: null,
    next: null,
  };
}

/** Takes a receipt line by line, so that a player need not cut it again as it grows. */
export class Cutter implements SavedDeals {
  private current = begin(null);
  readonly deals = new Map([[0, this.current]]);
  readonly ended = new Map<string, EndedState>();
  hasGap = false;

  private stopped = false;
  private readonly taken: { update: Update; deal: SavedDeal }[] = [];
  private readonly locked = new Map<string, SavedDeal>();
  /** The deals that name the seat, and for each deal the last of them before it. */
  private readonly own: number[] = [];
  private readonly ownBefore = new Map<number, number | undefined>();

  constructor(start: ReceiptStart) {
    this.takeUpdate(start.update, false);
  }

  take(line: ReceiptLine): void {
    if (this.stopped) return;
    const { lastMoves, listed, randomness } = this.current;
    if (line.type === "update") this.takeUpdate(line.update, line.late);
    else if (line.type === "move") lastMoves.push(line);
    else if (line.type === "listed") for (const other of line.deals) listed.set(dealName(other), other);
    else if (line.type === "ended") this.ended.set(dealName(line), line.state);
    else if (!randomness.has(line.lock)) randomness.set(line.lock, line.value);
  }

  /**
   * All that bears on one deal, for a caller who has followed every earlier deal and found no failure: the deal
   * before it for its link, the seat's last deal for check 48, and the seat's first for checks 49 and 57.
   */
  excerpt(number: number): SavedDeals {
    const wanted = [0, this.own[0] ?? 0, this.ownBefore.get(number) ?? 0, number - 1, number];
    const deals = new Map(wanted.sort((a, b) => a - b).map((each) => [each, this.deals.get(each)!]));
    return { deals, hasGap: this.hasGap, ended: this.ended, soundThrough: number - 1 };
  }

  private takeUpdate(update: Update, late: boolean): void {
    const { entry, index, seat } = update;
    const { taken } = this;
    if (index > taken.length) {
      this.stopped = this.hasGap = true;
      return;
    }
    if (index < taken.length) {
      const fault = repeatFault(taken[index].update, update);
      if (fault) this.conflict(taken[index].deal, fault, update);
      return;
    }
    if (entry.type === "lock") {
      const name = `${entry.deal}/${entry.batch}`;
      const earlier = this.locked.get(name);
      if (earlier) return this.conflict(earlier, { check: 41, batch: entry.batch }, update);
      if (entry.batch === 1) {
        this.current = this.current.next = begin(entry);
        this.deals.set(entry.deal, this.current);
        this.ownBefore.set(entry.deal, last(this.own));
        if (entry.seats.includes(seat)) this.own.push(entry.deal);
      }
      this.locked.set(name, this.current);
    }
    this.current.steps.push({ update, moves: this.current.lastMoves.splice(0) });
    this.current.late ||= late;
    taken.push({ update, deal: this.current });
  }

  private conflict(deal: SavedDeal, fault: Fault, update: Update): void {
    deal.conflict = { fault, update };
    this.stopped = true;
  }
}

export function cutReceipt({ start, lines }: Receipt): SavedDeals {
  const cutter = new Cutter(start);
  for (const line of lines) cutter.take(line);
  return cutter;
}
