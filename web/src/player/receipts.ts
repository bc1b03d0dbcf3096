/** The wallet's receipts, which stay within reach after their tables are gone. */
import { zipSync } from "fflate";
import { utf8 } from "../crypto/bytes";
import { PlayerError } from "./errors";
import type { ReceiptRecord } from "./shelf";
import { openStore, type StorageOptions } from "./store";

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

/** Gives a saved receipt as JSON Lines, with no connection to the dealer. */
export async function exportReceipt(
  options: StorageOptions & { match: string; seat: number },
): Promise<string> {
  return receiptText(await openStore(options).transact("readonly", (shelf) => shelf.read(options)));
}

/** Gives every receipt, as they all stood at one moment, in a zip. It holds hidden cards and randomness. */
export async function exportWalletBytes(options: StorageOptions = {}): Promise<Uint8Array> {
  const files: Record<string, Uint8Array> = {};
  await openStore(options).transact("readonly", async (shelf) => {
    for (const id of await shelf.list())
      files[`${id.match}.seat-${id.seat}.receipt.jsonl`] = utf8(receiptText(await shelf.read(id)));
  });
  if (Object.keys(files).length === 0) throw new PlayerError("bad-call", "the wallet has no receipt");
  return zipSync(files);
}

/** The same zip, ready for a download. */
export async function exportWallet(options: StorageOptions = {}): Promise<NativeBlob> {
  if (typeof Blob === "undefined")
    throw new PlayerError("bad-call", "this engine has no Blob, so call exportWalletBytes");
  return new Blob([(await exportWalletBytes(options)) as BlobPart], { type: "application/zip" });
}
