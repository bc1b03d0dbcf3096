/** The wallet's receipts, which stay within reach after their tables are gone. */
import { zipSync } from "fflate";
import { utf8 } from "../crypto/bytes";
import { timeLine, TIMES_FILE } from "../formats/saved-times";
import { PlayerError } from "./errors";
import type { ReceiptRecord } from "./shelf";
import { openStore, type StorageOptions } from "./store";
import { dateOf, timesOf } from "./times";

/** `Blob`, in an engine that has it. */
type NativeBlob = typeof globalThis extends { Blob: { prototype: infer Native } } ? Native : never;

export interface SavedReceipt {
  match: string;
  seat: number;
  dealerKey: string;
  started: Date;
  /** The deal that this device helped to shuffle and has not seen finish. See `catchUp`. */
  unfinishedDeal: number | null;
}

export interface SavedDeal {
  match: string;
  seat: number;
  dealerKey: string;
  deal: number;
  /** When the device first saved the deal, by its own clock, to the second. */
  savedAt: Date;
}

export function receiptText(lines: readonly string[]): string {
  if (lines.length === 0) throw new PlayerError("bad-call", "there is no receipt for that match and seat");
  return `${lines.join("\n")}\n`;
}

export function describeReceipt({
  match,
  seat,
  dealerKey,
  started,
  unfinishedDeal,
}: ReceiptRecord): SavedReceipt {
  return { match, seat, dealerKey, started: new Date(started), unfinishedDeal };
}

/** Lists the saved receipts, oldest first. */
export async function listReceipts(options: StorageOptions = {}): Promise<SavedReceipt[]> {
  return (await openStore(options).transact("readonly", (shelf) => shelf.list())).map(describeReceipt);
}

/** Lists the deals whose time is known, oldest first. */
export async function listDeals(options: StorageOptions = {}): Promise<SavedDeal[]> {
  const times = await timesOf(openStore(options), await listReceipts(options));
  return times.map((each) => {
    const { match, seat, dealerKey, deal } = each;
    return { match, seat, dealerKey, deal, savedAt: dateOf(each) };
  });
}

/** Gives a saved receipt as JSON Lines, with no connection to the dealer. */
export async function exportReceipt(
  options: StorageOptions & { match: string; seat: number },
): Promise<string> {
  return receiptText(await openStore(options).transact("readonly", (shelf) => shelf.read(options)));
}

/** Gives every receipt, as they all stood at one moment, in a zip with the times. It holds hidden cards and randomness. */
export async function exportWalletBytes(options: StorageOptions = {}): Promise<Uint8Array> {
  const files: Record<string, Uint8Array> = {};
  const store = openStore(options);
  const receipts = await store.transact("readonly", async (shelf) => {
    const records = await shelf.list();
    for (const id of records)
      files[`${id.match}.seat-${id.seat}.receipt.jsonl`] = utf8(receiptText(await shelf.read(id)));
    return records;
  });
  if (receipts.length === 0) throw new PlayerError("bad-call", "the wallet has no receipt");
  const times = await timesOf(store, receipts);
  if (times.length > 0) files[TIMES_FILE] = utf8(times.map(timeLine).join(""));
  return zipSync(files);
}

/** The same zip, ready for a download. */
export async function exportWallet(options: StorageOptions = {}): Promise<NativeBlob> {
  if (typeof Blob === "undefined")
    throw new PlayerError("bad-call", "this engine has no Blob, so call exportWalletBytes");
  return new Blob([(await exportWalletBytes(options)) as BlobPart], { type: "application/zip" });
}
