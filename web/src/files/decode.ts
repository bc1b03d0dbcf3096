/** Step 2 of spec/saved-files.md: finds the encoding that an editor or a shell left a file in. */
import { SIZE_LIMIT, startsWith, tooLarge } from "./problem";

const MARKS: [string, number[]][] = [
  ["utf-8", [0xef, 0xbb, 0xbf]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
  ["gb18030", [0x84, 0x31, 0x95, 0x33]],
];

/** Gives null for invalid bytes. With `stream`, an incomplete last character is dropped. */
export function decodeStrictly(bytes: Uint8Array, encoding: string, stream = false): string | null {
  const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  try {
    return decoder.decode(bytes, { stream });
  } catch (error) {
    if (error instanceof TypeError) return null;
    throw error;
  }
}

function read(bytes: Uint8Array, encoding: string): string | null {
  let end = bytes.length;
  if (!encoding.startsWith("utf-16"))
    while (bytes.length - end < 8 && (bytes[end - 1] === 10 || bytes[end - 1] === 13)) end--;
  const body = decodeStrictly(bytes.subarray(0, end), encoding, true);
  if (body === null) return null;
  const text = body + String.fromCharCode(...bytes.subarray(end));
  if (3 * text.length > SIZE_LIMIT && new TextEncoder().encode(text).length > SIZE_LIMIT) tooLarge();
  return text;
}

/** Gives null for bytes that are not text. `isSigned` tells whether the dealer signed a reading's first text outside ASCII. */
export function decode(bytes: Uint8Array, isSigned: (text: string) => boolean): string | null {
  for (const [encoding, mark] of MARKS)
    if (startsWith(bytes, ...mark)) return read(bytes.subarray(mark.length), encoding);
  if (bytes.length >= 2 && (bytes[0] === 0) !== (bytes[1] === 0))
    return read(bytes, bytes[0] ? "utf-16le" : "utf-16be");
  const text = read(bytes, "utf-8");
  if (text === null) return read(bytes, "gb18030");
  if (!/[^\0-\x7f]/.test(text) || isSigned(text)) return text;
  const other = read(bytes, "gb18030");
  return other !== null && isSigned(other) ? other : text;
}
