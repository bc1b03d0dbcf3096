/** The framing that every hashed or signed byte string uses. */
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";

export { bytesToHex as toHex, hexToBytes as fromHex } from "@noble/hashes/utils.js";

const LEAD = [0, 0xc0, 0xe0, 0xf0];
const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** Written out, since some engines have no TextEncoder. Like it, this gives U+FFFD for half of a character. */
export function utf8(text: string): Uint8Array {
  const bytes = new Uint8Array(3 * text.length);
  let size = 0;
  for (let at = 0; at < text.length; at++) {
    let code = text.codePointAt(at)!;
    if (code > 0xffff) at++;
    else if (code >= 0xd800 && code <= 0xdfff) code = 0xfffd;
    let rest = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    bytes[size++] = LEAD[rest] | (code >> (6 * rest));
    while (rest-- > 0) bytes[size++] = 0x80 | ((code >> (6 * rest)) & 0x3f);
  }
  return bytes.slice(0, size);
}

export function join(parts: readonly Uint8Array[]): Uint8Array {
  return concatBytes(...parts);
}

export function u32(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

export function frame(label: string, ...parts: Uint8Array[]): Uint8Array {
  const fields = [utf8(`fairdeal/v1/${label}`), ...parts];
  return join(fields.flatMap((part) => [u32(part.length / 2 ** 32), u32(part.length), part]));
}

export function digest(label: string, ...parts: Uint8Array[]): Uint8Array {
  return sha256(frame(label, ...parts));
}

export function fromBase64(text: string): Uint8Array {
  const digits = text.replace(/={1,2}$/, "");
  const bytes = new Uint8Array((3 * digits.length) >> 2);
  for (let at = 0, size = 0, held = 0, bits = 0; at < digits.length; at++) {
    const digit = BASE64.indexOf(digits[at]);
    if (digit < 0) throw new Error("it is not base64");
    held = (held << 6) | digit;
    bits += 6;
    if (bits >= 8) bytes[size++] = held >> (bits -= 8);
  }
  return bytes;
}
