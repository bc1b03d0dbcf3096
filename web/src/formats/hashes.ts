/** The protocol's hashes and signed messages. Hashes are given and taken in hexadecimal. */
import { digest, frame, fromBase64, fromHex, join, toHex, u32, utf8 } from "../crypto/bytes";
import { validSignature } from "../crypto/signature";
import { canonical } from "./json";
import type { BatchProofs, Entry, Export, ExportedDeal, Header, Lock, Update } from "./messages";

const bytes = (value: unknown) => utf8(canonical(value));

export function headerHash(header: Header): string {
  return toHex(digest("header", bytes(header)));
}

export function nextHead(head: string, entry: Entry): string {
  return toHex(digest("entry", fromHex(head), bytes(entry)));
}

export function lockHash(lock: Lock): string {
  return toHex(digest("lock", bytes(lock)));
}

export function definitionHash(definition: unknown): string {
  return toHex(digest("game", bytes(definition)));
}

export function deckHash({ key, deck }: BatchProofs): string {
  return toHex(digest("deck", fromHex(key), fromBase64(deck)));
}

export function hiddenHash(
  match: string,
  deal: number,
  seat: number,
  move: ExportedDeal["hidden"][number],
): string {
  const slots = join(move.slots.map(u32));
  return toHex(digest("hidden", fromHex(match), u32(deal), u32(seat), slots, fromHex(move.salt)));
}

/** What players compare, given the joint seed of a deal's first batch, or what stands for it at a blind table. */
export function tableCode(...parts: Uint8Array[]): string {
  const code = toHex(digest("table-code", ...parts).subarray(0, 4)).toUpperCase();
  return `${code.slice(0, 4)}-${code.slice(4)}`;
}

export function updateIsSigned({ signature, ...rest }: Update, dealerKey: string): boolean {
  return validSignature(fromHex(dealerKey), frame("update", bytes(rest)), fromHex(signature));
}

export function exportIsSigned({ header, seat, deal: { signature, ...rest } }: Export): boolean {
  const message = frame("deal", bytes({ ...rest, header: headerHash(header), seat }));
  return validSignature(fromHex(header.dealer_key), message, fromHex(signature));
}
