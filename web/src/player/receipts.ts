/** The receipts on this device, which stay within reach after their tables are gone. */
import { PlayerError } from "./errors";
import { Store } from "./store";
import { standingOf } from "./unfinished";

export interface StorageOptions {
  /** The IndexedDB database, `fairdeal` by default. Restarts are noticed only within one. */
  database?: string;
}

export interface SavedReceipt {
  match: string;
  seat: number;
  dealerKey: string;
  started: Date;
  /** The deal that this device helped to shuffle and has not seen finish. Rejoin the match to catch up. */
  unfinishedDeal: number | null;
}

export function receiptText(lines: readonly string[]): string {
  if (lines.length === 0) throw new PlayerError("bad-call", "there is no receipt for that match and seat");
  return `${lines.join("\n")}\n`;
}

/** Lists the saved receipts, oldest first. */
export async function listReceipts(options: StorageOptions = {}): Promise<SavedReceipt[]> {
  const store = new Store(options.database);
  const found: SavedReceipt[] = [];
  for (const record of (await store.list()).sort((a, b) => a.started - b.started)) {
    const { match, seat, dealerKey, started } = record;
    const { unfinished } = await standingOf(store, record);
    found.push({
      match,
      seat,
      dealerKey,
      started: new Date(started),
      unfinishedDeal: unfinished?.deal ?? null,
    });
  }
  return found;
}

/** Gives a saved receipt as JSON Lines, with no connection to the dealer. */
export async function exportReceipt(
  options: StorageOptions & { match: string; seat: number },
): Promise<string> {
  return receiptText(await new Store(options.database).read(options));
}
