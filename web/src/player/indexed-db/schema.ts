/** The database's versions. An upgrade is one transaction, so one that is cut off changes nothing. */
import { DealIndex } from "../deal-index";
import { Ledger } from "../ledger";
import type { Change } from "../standing";
import { IndexedDbShelf } from "./shelf";

export const VERSION = 2;
export const STORES = ["receipts", "lines", "deals"];

/** Version 1 had the receipts alone. Their lines stay as they are. */
async function indexReceipts(transaction: IDBTransaction): Promise<void> {
  const shelf = new IndexedDbShelf(transaction);
  for (const { match, seat, dealerKey, started, lines } of await shelf.list()) {
    const texts = await shelf.read({ match, seat });
    const ledger = new Ledger(seat);
    const changes: Change[][] = [];
    try {
      for (const text of texts) changes.push(ledger.take(text));
    } catch {
      // A damaged receipt counts as far as it can be read, and must not shut the user out of the others.
    }
    transaction.objectStore("receipts").put({ match, seat, started, lines, ...ledger.summary, dealerKey });
    await new DealIndex(shelf, dealerKey).take({ match, seat }, changes.flat());
  }
}

export async function upgrade(transaction: IDBTransaction, oldVersion: number): Promise<void> {
  if (oldVersion < 1) {
    transaction.db.createObjectStore("receipts", { keyPath: ["match", "seat"] });
    transaction.db.createObjectStore("lines");
  }
  if (oldVersion < 2) {
    const deals = transaction.db.createObjectStore("deals", { keyPath: ["dealerKey", "match", "deal"] });
    deals.createIndex("toList", "toList");
    await indexReceipts(transaction);
  }
}
