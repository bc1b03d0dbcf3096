/** Bytes to and from text and numbers. */
export { bytesToHex as toHex, hexToBytes as fromHex } from "@noble/hashes/utils.js";

const LEAD = [0, 0xc0, 0xe0, 0xf0];
const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const DIGITS = Int8Array.from({ length: 128 }, (_, code) => BASE64.indexOf(String.fromCharCode(code)));
const NOT_ASCII = /[\u0080-\uffff]/;

function ascii(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** Written out, since some engines have no TextEncoder. Like it, this gives U+FFFD for half of a character. */
export function utf8(text: string): Uint8Array {
  // A call of the engine's own pays only for a long text.
  if (text.length > 1000 && typeof TextEncoder !== "undefined") return new TextEncoder().encode(text);
  if (!NOT_ASCII.test(text)) return ascii(text);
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
  const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

export function u32(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

export function fromBase64(text: string): Uint8Array {
  const digits = text.replace(/={1,2}$/, "");
  const bytes = new Uint8Array((3 * digits.length) >> 2);
  for (let at = 0, size = 0, held = 0, bits = 0; at < digits.length; at++) {
    const digit = DIGITS[digits.charCodeAt(at)] ?? -1;
    if (digit < 0) throw new Error("it is not base64");
    held = (held << 6) | digit;
    bits += 6;
    if (bits >= 8) bytes[size++] = held >> (bits -= 8);
  }
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += 3) {
    const held = (bytes[at] << 16) | ((bytes[at + 1] ?? 0) << 8) | (bytes[at + 2] ?? 0);
    for (let digit = 0; digit < 4; digit++)
      text += at + digit <= bytes.length ? BASE64[(held >> (18 - 6 * digit)) & 63] : "=";
  }
  return text;
}
