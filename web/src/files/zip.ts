/** Reads a zip by its central directory. */
import { refuse } from "../formats/refusal";
import { type Budget, crc32, inflate, integer, room } from "./bytes";
import { decodeStrictly } from "./decode";
import { damaged, MIB, tooLarge, tooMany } from "./problem";

export interface ZipEntry {
  name: string;
  flags: number;
  method: number;
  crc: number;
  size: number;
  packedSize: number;
  offset: number;
}

const CP437 =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";
const CLUTTER = /\/$|(^|\/)\._[^/]*$|(^|\/)(__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini)(\/|$)/i;

export const isClutter = ({ name }: { name: string }): boolean => CLUTTER.test(name);

export function entryName(raw: Uint8Array, flags = 0): string {
  const name =
    decodeStrictly(raw, "utf-8") ??
    (flags & 0x800 ? damaged() : decodeStrictly(raw, "gb18030")) ??
    Array.from(raw, (byte) => (byte < 128 ? String.fromCharCode(byte) : CP437[byte - 128])).join("");
  return name.replaceAll("\\", "/");
}

function directory(zip: Uint8Array): { start: number; size: number } {
  let end = zip.length - 22;
  while (integer(zip, end, 4) !== 0x06054b50) if (zip.length - --end > 22 + 0xffff) damaged();
  if (end >= 20 && integer(zip, end - 20, 4) === 0x07064b50) {
    const end64 = integer(zip, end - 12, 8);
    if (integer(zip, end64, 4) !== 0x06064b50) damaged();
    return { size: integer(zip, end64 + 40, 8), start: integer(zip, end64 + 48, 8) };
  }
  return { size: integer(zip, end + 12, 4), start: integer(zip, end + 16, 4) };
}

/** Zip64 moves each field that is all ones into an extra block, in this order. */
function widen(entry: ZipEntry, extra: Uint8Array): void {
  for (let at = 0; at + 4 <= extra.length; at += 4 + integer(extra, at + 2, 2)) {
    if (integer(extra, at, 2) !== 1) continue;
    const wide = (["size", "packedSize", "offset"] as const).filter((field) => entry[field] === 0xffffffff);
    wide.forEach((field, index) => (entry[field] = integer(extra, at + 4 + 8 * index, 8)));
  }
}

export function listZip(zip: Uint8Array, allowed: number): ZipEntry[] {
  const { start, size } = directory(zip);
  if (size > Math.max(2 * MIB, 200 * allowed)) tooMany();
  const entries: ZipEntry[] = [];
  for (let at = start; at < start + size;) {
    const field = (offset: number, length: number) => integer(zip, at + offset, length);
    if (field(0, 4) !== 0x02014b50) damaged();
    const extra = at + 46 + field(28, 2);
    const comment = extra + field(30, 2);
    const entry = {
      name: entryName(zip.subarray(at + 46, extra), field(8, 2)),
      flags: field(8, 2),
      method: field(10, 2),
      crc: field(16, 4),
      packedSize: field(20, 4),
      size: field(24, 4),
      offset: field(42, 4),
    };
    widen(entry, zip.subarray(extra, comment));
    if (entries.push(entry) > allowed) tooMany();
    at = comment + field(32, 2);
  }
  return entries;
}

export function readEntry(zip: Uint8Array, entry: ZipEntry, budget: Budget): Uint8Array {
  if (entry.flags & 1)
    refuse("The zip has a password. Unpack it first.", "压缩包设有密码，请先解压再选择文件。");
  if (entry.method !== 0 && entry.method !== 8)
    refuse(
      "The zip uses an unusual compression method. Unpack it first.",
      "不支持这种压缩方式，请先解压再选择文件。",
    );
  const { offset } = entry;
  if (integer(zip, offset, 4) !== 0x04034b50) damaged();
  const start = offset + 30 + integer(zip, offset + 26, 2) + integer(zip, offset + 28, 2);
  const packed = zip.subarray(start, start + entry.packedSize);
  const bytes = entry.method === 8 ? inflate(packed, room(budget), budget).bytes : packed;
  if (bytes.length > room(budget)) tooLarge();
  if (bytes.length !== entry.size || crc32(bytes) !== entry.crc) damaged();
  return bytes;
}
