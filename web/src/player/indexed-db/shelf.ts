/** The shelf of one IndexedDB transaction. */
import type { DealId } from "../../formats/messages";
import type { SavedTime } from "../../formats/saved-times";
import { mustBeListed, type DealRecord } from "../deal-record";
import { grown, type ReceiptId, type ReceiptRecord, type Shelf, type Summary } from "../shelf";
import type { SettledMark, VerdictRecord } from "../verdicts";

export function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Times and verdicts lie among the lines, under keys that no line can have. A store of their own would need an upgrade,
 * which shuts out a tab that is in mid-deal with the library's previous release.
 */
const timeKey = ({ match, seat }: ReceiptId, deal: number) => ["time", match, seat, deal];
const verdictKey = ({ match, seat }: ReceiptId, deal: number) => ["verdict", match, seat, deal];
const settledKey = ({ match, seat }: ReceiptId) => ["settled", match, seat];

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

  receipt({ match, seat }: ReceiptId): Promise<ReceiptRecord | undefined> {
    return result(this.receipts.get([match, seat]));
  }

  read({ match, seat }: ReceiptId, start = 0): Promise<string[]> {
    return result(this.lines.getAll(IDBKeyRange.bound([match, seat, start], [match, seat, Infinity])));
  }

  async append({ match, seat }: ReceiptId, added: readonly string[], summary?: Summary): Promise<void> {
    const saved = await this.receipt({ match, seat });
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

  time(id: ReceiptId, deal: number): Promise<SavedTime | undefined> {
    return result(this.lines.get(timeKey(id, deal)));
  }

  times(id: ReceiptId): Promise<SavedTime[]> {
    return result(this.lines.getAll(IDBKeyRange.bound(timeKey(id, 0), timeKey(id, Infinity))));
  }

  async addTime(id: ReceiptId, time: SavedTime): Promise<void> {
    this.lines.put(time, timeKey(id, time.deal));
  }

  verdict(id: ReceiptId, deal: number): Promise<VerdictRecord | undefined> {
    return result(this.lines.get(verdictKey(id, deal)));
  }

  verdicts(id: ReceiptId): Promise<VerdictRecord[]> {
    return result(this.lines.getAll(IDBKeyRange.bound(verdictKey(id, 0), verdictKey(id, Infinity))));
  }

  async putVerdict(id: ReceiptId, record: VerdictRecord): Promise<void> {
    this.lines.put(record, verdictKey(id, record.deal));
  }

  settled(id: ReceiptId): Promise<SettledMark | undefined> {
    return result(this.lines.get(settledKey(id)));
  }

  async putSettled(id: ReceiptId, mark: SettledMark): Promise<void> {
    this.lines.put(mark, settledKey(id));
  }
}
