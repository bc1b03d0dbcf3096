/** Cuts a receipt into saved deals (spec/verifying.md, step 2). */
import { same } from "../formats/json";
import { dealName } from "../formats/messages";
import type {
  DealId,
  EndedState,
  Lock,
  ReceiptLine,
  ReceiptStart,
  SentMove,
  SentShares,
  SentShuffle,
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
  /** The first secret saved for each lock's hash, and the first shuffle for each batch. */
  secrets: Map<string, string>;
  shuffles: Map<number, SentShuffle>;
  /** Each `shares` line, with the number of updates that were saved before it. */
  shares: { line: SentShares; after: number }[];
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

function keepFirst<K, V>(map: Map<K, V>, key: K, value: V): void {
  if (!map.has(key)) map.set(key, value);
}

function begin(lock: Lock | null): SavedDeal {
  return {
    lock,
    steps: [],
    lastMoves: [],
    listed: new Map(),
    randomness: new Map(),
    secrets: new Map(),
    shuffles: new Map(),
    shares: [],
    late: false,
    conflict: null,
    next: null,
  };
}

/** The numbers of these deals, as far as the first that cannot have been called off. */
function upToFirstDealt(deals: readonly SavedDeal[]): number[] {
  const at = deals.findIndex(
    ({ lock, steps }) =>
      lock!.deck !== null || steps.some(({ update }) => ["seal", "shares"].includes(update.entry.type)),
  );
  return deals.slice(0, at + 1 || undefined).map(({ lock }) => lock!.deal);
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
  /** The deals whose first lock names the seat. */
  private readonly own: SavedDeal[] = [];

  constructor(start: ReceiptStart) {
    this.takeUpdate(start.update, false);
  }

  take(line: ReceiptLine): void {
    if (this.stopped) return;
    const { lastMoves, listed, randomness, secrets, shuffles, shares, steps } = this.current;
    if (line.type === "update") this.takeUpdate(line.update, line.late);
    else if (line.type === "move") lastMoves.push(line);
    else if (line.type === "listed") for (const other of line.deals) listed.set(dealName(other), other);
    else if (line.type === "ended") this.ended.set(dealName(line), line.state);
    else if (line.type === "shares") shares.push({ line, after: steps.length });
    else if (line.type === "shuffle") keepFirst(shuffles, line.batch, line);
    else keepFirst(line.type === "secret" ? secrets : randomness, line.lock, line.value);
  }

  /**
   * All that bears on one deal, for a caller who has followed every earlier deal and found no failure: the deal
   * before it for its link, the seat's last deal for check 48, and the seat's first for checks 49 and 57.
   */
  excerpt(number: number): SavedDeals {
    const earlier = this.own.filter(({ lock }) => lock!.deal < number).reverse();
    const wanted = [0, ...upToFirstDealt(this.own), ...upToFirstDealt(earlier), number - 1, number];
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
        if (entry.seats.includes(seat)) this.own.push(this.current);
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
