/** The site's hashes. */
import { sha256 } from "@noble/hashes/sha2.js";
import { fromHex, join, toHex, utf8 } from "../../crypto/bytes";

export function littleEndian(value: number, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  for (let at = 0; at < Math.min(size, 4); at++) bytes[at] = value >>> (8 * at);
  return bytes;
}

export function tagged(label: string, ...parts: Uint8Array[]): Uint8Array {
  const framed = (part: Uint8Array) => [littleEndian(part.length, 8), part];
  return sha256(join([...framed(utf8(label)), littleEndian(parts.length, 8), ...parts.flatMap(framed)]));
}

export const uuid = (text: string): Uint8Array => fromHex(text.replace(/-/g, ""));

/** `deck` has the two points of each ciphertext in turn. */
export const deckHash = (deck: readonly Uint8Array[]): Uint8Array => tagged("mp:deck-hash:v2", ...deck);

export const seedHash = (seed: string, handId: string, seat: number): string =>
  toHex(tagged("pf:client-seed-commit:v1", fromHex(seed), uuid(handId), Uint8Array.of(seat)));
