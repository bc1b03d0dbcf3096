/** The receipts and the index of deals, as one transaction sees them. A line, once saved, is never changed. */
import type { DealId } from "../formats/messages";
import type { SavedTime } from "../formats/saved-times";
import type { DealRecord } from "./deal-record";
import type { SettledMark, VerdictRecord } from "./verdicts";

export interface ReceiptId {
  match: string;
  seat: number;
}

/** What spares replaying a receipt to tell where it stands. */
export interface Summary {
  dealerKey: string;
  unfinishedDeal: number | null;
  inMidDeal: boolean;
}

export interface ReceiptRecord extends ReceiptId, Summary {
  started: number;
  lines: number;
}

export interface Shelf {
  /** Every receipt, oldest first. */
  list(): Promise<ReceiptRecord[]>;
  receipt(id: ReceiptId): Promise<ReceiptRecord | undefined>;
  /** The receipt's lines from `start` on. */
  read(id: ReceiptId, start?: number): Promise<string[]>;
  /** Adds lines at the end. Only with a summary can they start a receipt. */
  append(id: ReceiptId, added: readonly string[], summary?: Summary): Promise<void>;
  deal(dealerKey: string, id: DealId): Promise<DealRecord | undefined>;
  putDeal(record: DealRecord): Promise<void>;
  /** The deals that stay open and are not answered, by match and then by number. */
  toList(dealerKey: string): Promise<DealId[]>;
  time(id: ReceiptId, deal: number): Promise<SavedTime | undefined>;
  /** The times of the receipt's deals, from its first deal on. */
  times(id: ReceiptId): Promise<SavedTime[]>;
  /** For a deal that has no time yet. */
  addTime(id: ReceiptId, time: SavedTime): Promise<void>;
  verdict(id: ReceiptId, deal: number): Promise<VerdictRecord | undefined>;
  /** The verdicts of the receipt's deals, in any order. */
  verdicts(id: ReceiptId): Promise<VerdictRecord[]>;
  putVerdict(id: ReceiptId, record: VerdictRecord): Promise<void>;
  settled(id: ReceiptId): Promise<SettledMark | undefined>;
  putSettled(id: ReceiptId, mark: SettledMark): Promise<void>;
}

export interface Store {
  readonly name: string;
  /**
   * Runs `work` under the wallet's lock, and keeps all of its changes or none. It resolves only once they are on
   * disk. `work` may wait for nothing but the shelf.
   */
  transact<T>(mode: "readonly" | "readwrite", work: (shelf: Shelf) => Promise<T>): Promise<T>;
}

/** A receipt's record once it has `added` more lines. */
export function grown(
  { match, seat }: ReceiptId,
  saved: ReceiptRecord | undefined,
  added: number,
  summary: Summary | undefined,
): ReceiptRecord {
  return { match, seat, started: Date.now(), ...saved, ...summary!, lines: (saved?.lines ?? 0) + added };
}
