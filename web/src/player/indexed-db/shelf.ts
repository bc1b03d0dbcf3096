/** The shelf of one IndexedDB transaction. */
import type { DealId } from "../../formats/messages";
import { mustBeListed, type DealRecord } from "../deal-record";
import { grown, type ReceiptId, type ReceiptRecord, type Shelf, type Summary } from "../shelf";

export function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class IndexedDbShelf implements Shelf {
  private readonly receipts: IDBObjectStore;
  private readonly lines: IDBObjectStore;
  private readonly deals: IDBObjectStore;

  constructor(transaction: IDBTransaction) {
    this.receipts = transaction.objectStore("receipts");
    this.lines = transaction.objectStore("lines");
    this.deals = transaction.objectStore("deals");
  }

  async list(): Promise<ReceiptRecord[]> {
    const records: ReceiptRecord[] = await result(this.receipts.getAll());
    return records.sort((a, b) => a.started - b.started);
  }

  read({ match, seat }: ReceiptId, start = 0): Promise<string[]> {
    return result(this.lines.getAll(IDBKeyRange.bound([match, seat, start], [match, seat, Infinity])));
  }

  async append({ match, seat }: ReceiptId, added: readonly string[], summary?: Summary): Promise<void> {
    const saved: ReceiptRecord | undefined = await result(this.receipts.get([match, seat]));
    if (!saved && !summary) return;
    const count = saved?.lines ?? 0;
    added.forEach((line, offset) => this.lines.add(line, [match, seat, count + offset]));
    this.receipts.put(grown({ match, seat }, saved, added.length, summary));
  }

  deal(dealerKey: string, { match, deal }: DealId): Promise<DealRecord | undefined> {
    return result(this.deals.get([dealerKey, match, deal]));
  }

  async putDeal(record: DealRecord): Promise<void> {
    // Null is no key, so the IndexedDB index holds only the deals to list, however long the history is.
    this.deals.put({ ...record, toList: mustBeListed(record) ? record.dealerKey : null });
  }

  async toList(dealerKey: string): Promise<DealId[]> {
    const records: DealRecord[] = await result(this.deals.index("toList").getAll(dealerKey));
    return records.map(({ match, deal }) => ({ match, deal }));
  }
}
