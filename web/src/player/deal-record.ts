/** What all of a wallet's receipts together say of one deal. The order in which they say it does not matter. */
import type { DealId } from "../formats/messages";
import type { ReceiptId } from "./shelf";
import type { Change, DealState } from "./standing";

export interface DealRecord extends DealId {
  dealerKey: string;
  /** By seat, since one device may hold several seats of a match. */
  states: Record<number, DealState>;
  /** It is under some receipt's `unfinished`, and so stays open while it has no state. */
  inherited: boolean;
  answered: boolean;
  /** The receipts that list it, and wait for an `ended` line. */
  listers: ReceiptId[];
}

const WORST_FIRST: DealState[] = ["open", "aborted", "cut-short", "closed", "left"];

export function byMatchAndDeal(a: DealId, b: DealId): number {
  return a.match === b.match ? a.deal - b.deal : a.match < b.match ? -1 : 1;
}

export function blankRecord(dealerKey: string, { match, deal }: DealId): DealRecord {
  return { dealerKey, match, deal, states: {}, inherited: false, answered: false, listers: [] };
}

export function apply(record: DealRecord, change: Change, { match, seat }: ReceiptId): void {
  if (change.kind === "state") record.states[seat] = change.state;
  else if (change.kind !== "listed") record[change.kind] = true;
  else if (!record.listers.some((each) => each.match === match && each.seat === seat))
    record.listers.push({ match, seat });
}

/** Undefined if the device took no part in the deal. */
export function stateOf({ states }: DealRecord): DealState | undefined {
  return WORST_FIRST.find((state) => Object.values(states).includes(state));
}

export function mustBeListed(record: DealRecord): boolean {
  const state = stateOf(record);
  return !record.answered && (state ? state === "open" || state === "aborted" : record.inherited);
}
