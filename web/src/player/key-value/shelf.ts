/** The wallet's keys. Each line has its own, so a step reads and writes the same however long the history is. */
import type { DealId } from "../../formats/messages";
import type { SavedTime } from "../../formats/saved-times";
import { byMatchAndDeal, mustBeListed, type DealRecord } from "../deal-record";
import { grown, type ReceiptId, type ReceiptRecord, type Shelf, type Summary } from "../shelf";
import type { SettledMark, VerdictRecord } from "../verdicts";
import { damaged, type Transaction } from "./transaction";

const COUNT = "receipts";
const placeKey = (place: number) => `place/${place}`;
const receiptKey = ({ match, seat }: ReceiptId) => `receipt/${match}/${seat}`;
const lineKey = ({ match, seat }: ReceiptId, at: number) => `line/${match}/${seat}/${at}`;
const dealKey = (dealerKey: string, { match, deal }: DealId) => `deal/${dealerKey}/${match}/${deal}`;
const toListKey = (dealerKey: string) => `to-list/${dealerKey}`;
const timeKey = ({ match, seat }: ReceiptId, deal: number | "latest") => `time/${match}/${seat}/${deal}`;
const verdictKey = ({ match, seat }: ReceiptId, deal: number | "latest") =>
  `verdict/${match}/${seat}/${deal}`;
const settledKey = ({ match, seat }: ReceiptId) => `settled/${match}/${seat}`;

/** Storage cannot list its keys, so each time names the deal of the one before it. */
type LinkedTime = SavedTime & { previous?: number };
/** Each verdict likewise names the deal of the one that was first saved before it. */
type LinkedVerdict = { record: VerdictRecord; previous?: number };

export class KeyValueShelf implements Shelf {
  private constructor(private readonly transaction: Transaction) {}

  static async open(transaction: Transaction): Promise<KeyValueShelf> {
    // A wallet that has lost its head would forget its latest step, which may have been to draw randomness.
    if (!(await transaction.begin()) && (await transaction.record(COUNT))) damaged();
    return new KeyValueShelf(transaction);
  }

  async list(): Promise<ReceiptRecord[]> {
    const records: ReceiptRecord[] = [];
    for (let place = 0, count = await this.count(); place < count; place++) {
      const id = (await this.transaction.record<ReceiptId>(placeKey(place))) ?? damaged();
      records.push((await this.receipt(id)) ?? damaged());
    }
    return records;
  }

  receipt(id: ReceiptId): Promise<ReceiptRecord | undefined> {
    return this.transaction.record(receiptKey(id));
  }

  async read(id: ReceiptId, start = 0): Promise<string[]> {
    const lines: string[] = [];
    for (let at = start, count = (await this.receipt(id))?.lines ?? 0; at < count; at++)
      lines.push((await this.transaction.text(lineKey(id, at))) ?? damaged());
    return lines;
  }

  async append(id: ReceiptId, added: readonly string[], summary?: Summary): Promise<void> {
    const saved = await this.receipt(id);
    if (!saved) {
      if (!summary) return;
      const count = await this.count();
      this.transaction.putRecord(placeKey(count), { match: id.match, seat: id.seat });
      this.transaction.putRecord(COUNT, count + 1);
    }
    added.forEach((line, offset) =>
      this.transaction.addText(lineKey(id, (saved?.lines ?? 0) + offset), line),
    );
    this.transaction.putRecord(receiptKey(id), grown(id, saved, added.length, summary));
  }

  deal(dealerKey: string, id: DealId): Promise<DealRecord | undefined> {
    return this.transaction.record(dealKey(dealerKey, id));
  }

  async putDeal(record: DealRecord): Promise<void> {
    const { dealerKey, match, deal } = record;
    const deals = (await this.toList(dealerKey)).filter((other) => byMatchAndDeal(other, record) !== 0);
    if (mustBeListed(record)) deals.push({ match, deal });
    this.transaction.putRecord(toListKey(dealerKey), deals.sort(byMatchAndDeal));
    this.transaction.putRecord(dealKey(dealerKey, record), record);
  }

  async toList(dealerKey: string): Promise<DealId[]> {
    return (await this.transaction.record<DealId[]>(toListKey(dealerKey))) ?? [];
  }

  time(id: ReceiptId, deal: number): Promise<LinkedTime | undefined> {
    return this.transaction.record(timeKey(id, deal));
  }

  async times(id: ReceiptId): Promise<SavedTime[]> {
    const times = new Map<number, SavedTime>();
    let deal = await this.latestTimed(id);
    while (deal !== undefined && !times.has(deal)) {
      const time = await this.time(id, deal).catch(() => undefined);
      if (time) times.set(deal, time);
      deal = time?.previous;
    }
    return [...times.values()].reverse();
  }

  /** Times stay out of the head, where the next step would have to write them out, and could fail for it. */
  async addTime(id: ReceiptId, time: SavedTime): Promise<void> {
    const linked: LinkedTime = { ...time, previous: await this.latestTimed(id) };
    this.transaction.addText(timeKey(id, time.deal), JSON.stringify(linked));
    this.transaction.addText(timeKey(id, "latest"), JSON.stringify(time.deal));
  }

  async verdict(id: ReceiptId, deal: number): Promise<VerdictRecord | undefined> {
    return (await this.transaction.record<LinkedVerdict>(verdictKey(id, deal)))?.record;
  }

  async verdicts(id: ReceiptId): Promise<VerdictRecord[]> {
    const records = new Map<number, VerdictRecord>();
    let deal = await this.transaction.record<number>(verdictKey(id, "latest"));
    while (deal !== undefined && !records.has(deal)) {
      const linked: LinkedVerdict = (await this.transaction.record(verdictKey(id, deal))) ?? damaged();
      records.set(deal, linked.record);
      deal = linked.previous;
    }
    return [...records.values()];
  }

  async putVerdict(id: ReceiptId, record: VerdictRecord): Promise<void> {
    const [key, latest] = [verdictKey(id, record.deal), verdictKey(id, "latest")];
    const saved = await this.transaction.record<LinkedVerdict>(key);
    const previous = saved ? saved.previous : await this.transaction.record<number>(latest);
    this.transaction.putRecord(key, { record, previous });
    if (!saved) this.transaction.putRecord(latest, record.deal);
  }

  settled(id: ReceiptId): Promise<SettledMark | undefined> {
    return this.transaction.record(settledKey(id));
  }

  async putSettled(id: ReceiptId, mark: SettledMark): Promise<void> {
    this.transaction.addText(settledKey(id), JSON.stringify(mark));
  }

  private latestTimed(id: ReceiptId): Promise<number | undefined> {
    return this.transaction.record(timeKey(id, "latest"));
  }

  private async count(): Promise<number> {
    return (await this.transaction.record<number>(COUNT)) ?? 0;
  }
}
