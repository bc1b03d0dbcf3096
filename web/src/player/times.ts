/**
 * When deals were saved. A time proves nothing, so it has transactions of its own, and one that cannot be written or
 * read is done without.
 */
import { isSavedTime, type SavedTime } from "../formats/saved-times";
import type { ReceiptId, Store } from "./shelf";

export const dateOf = ({ time }: SavedTime): Date => new Date(time * 1000);

/** Notes that these deals were saved just now. */
export async function noteTimes(store: Store, id: ReceiptId, deals: readonly number[]): Promise<void> {
  const time = Math.floor(Date.now() / 1000);
  const times = deals.map((deal) => ({ deal, time })).filter(isSavedTime);
  if (times.length === 0) return;
  await store
    .transact("readwrite", async (shelf) => {
      for (const each of times) if (!(await shelf.time(id, each.deal))) await shelf.addTime(id, each);
    })
    .catch(() => {});
}

export async function savedAt(store: Store, id: ReceiptId, deal: number): Promise<Date | undefined> {
  const saved = await store.transact("readonly", (shelf) => shelf.time(id, deal)).catch(() => undefined);
  return isSavedTime(saved) ? dateOf(saved) : undefined;
}

/** The times of these receipts' deals, oldest first. */
export async function timesOf<Receipt extends ReceiptId>(
  store: Store,
  receipts: readonly Receipt[],
): Promise<(Receipt & SavedTime)[]> {
  const found: (Receipt & SavedTime)[] = [];
  await store
    .transact("readonly", async (shelf) => {
      for (const receipt of receipts) {
        const times = await shelf.times(receipt).catch(() => []);
        for (const { deal, time } of times.filter(isSavedTime)) found.push({ ...receipt, deal, time });
      }
    })
    .catch(() => {});
  return found.sort((a, b) => a.time - b.time);
}
