/**
 * The wallet's index of deals. It changes in the transaction that saves the lines which change it, and so do the
 * `ended` lines that follow. No crash can come between them, and no receipt has to be replayed for a reveal.
 */
import type { ReceiptLine } from "../formats/messages";
import { apply, blankRecord, stateOf } from "./deal-record";
import type { ReceiptId, Shelf } from "./shelf";
import type { Change } from "./standing";

export class DealIndex {
  /** The receipts that were given an `ended` line. */
  readonly told: ReceiptId[] = [];

  constructor(
    private readonly shelf: Shelf,
    private readonly dealerKey: string,
  ) {}

  async take(receipt: ReceiptId, changes: readonly Change[]): Promise<void> {
    for (const change of changes) {
      const { match, deal } = change;
      const record = (await this.shelf.deal(this.dealerKey, change)) ?? blankRecord(this.dealerKey, change);
      apply(record, change, receipt);
      const state = stateOf(record);
      if (state && state !== "open") {
        const line: ReceiptLine = { type: "ended", version: 2, match, deal, state };
        for (const lister of record.listers.splice(0)) {
          await this.shelf.append(lister, [JSON.stringify(line)]);
          this.told.push(lister);
        }
      }
      await this.shelf.putDeal(record);
    }
  }
}
