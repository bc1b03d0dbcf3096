/** Cuts a receipt into saved deals (spec/verifying.md, step 2). */
import { same } from "../formats/json";
import type { Lock, SentMove, Update } from "../formats/messages";
import type { Fault } from "./checks";
import type { Receipt } from "./read";

export interface SavedDeal {
  /** Null in saved deal 0, which is what comes before the first deal. */
  lock: Lock | null;
  /** Each update, with the moves that were saved since the one before. */
  steps: { update: Update; moves: SentMove[] }[];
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
}

/** Checks 41 and 42 for a second update with one index. An exact repeat passes. */
export function repeatFault(earlier: Update, again: Update): Fault | null {
  if (same({ ...earlier, signature: "" }, { ...again, signature: "" })) return null;
  return { check: again.entry.type === "lock" && !same(earlier.entry, again.entry) ? 41 : 42 };
}

function begin(lock: Lock | null): SavedDeal {
  return { lock, steps: [], randomness: new Map(), late: false, conflict: null, next: null };
}

export function cutReceipt({ start, lines }: Receipt): SavedDeals {
  let current = begin(null);
  let moves: SentMove[] = [];
  const deals = new Map([[0, current]]);
  const taken: { update: Update; deal: SavedDeal }[] = [];
  const locked = new Map<string, SavedDeal>();
  for (const line of [{ type: "update" as const, late: false, update: start.update }, ...lines]) {
    if (line.type === "move") moves.push(line);
    if (line.type === "randomness" && !current.randomness.has(line.lock))
      current.randomness.set(line.lock, line.value);
    if (line.type !== "update") continue;

    const { update } = line;
    const { entry, index } = update;
    if (index > taken.length) return { deals, hasGap: true };
    if (index < taken.length) {
      const fault = repeatFault(taken[index].update, update);
      if (!fault) continue;
      taken[index].deal.conflict = { fault, update };
      break;
    }
    if (entry.type === "lock") {
      const name = `${entry.deal}/${entry.batch}`;
      const earlier = locked.get(name);
      if (earlier) {
        earlier.conflict = { fault: { check: 41, batch: entry.batch }, update };
        break;
      }
      if (entry.batch === 1) {
        current = current.next = begin(entry);
        deals.set(entry.deal, current);
        moves = [];
      }
      locked.set(name, current);
    }
    current.steps.push({ update, moves });
    current.late ||= line.late;
    moves = [];
    taken.push({ update, deal: current });
  }
  return { deals, hasGap: false };
}
