/** The framing that every hashed or signed byte string uses. */
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";

export { bytesToHex as toHex, hexToBytes as fromHex, utf8ToBytes as utf8 } from "@noble/hashes/utils.js";

export function join(parts: readonly Uint8Array[]): Uint8Array {
  return concatBytes(...parts);
}

export function u32(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

export function frame(label: string, ...parts: Uint8Array[]): Uint8Array {
  const fields = [utf8ToBytes(`fairdeal/v1/${label}`), ...parts];
  return join(fields.flatMap((part) => [u32(part.length / 2 ** 32), u32(part.length), part]));
}

export function digest(label: string, ...parts: Uint8Array[]): Uint8Array {
  return sha256(frame(label, ...parts));
}

export function fromBase64(text: string): Uint8Array {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
