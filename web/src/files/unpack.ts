/** Step 1 of spec/saved-files.md: takes files out of gzip, zip and tar archives, within the limits. */
import { Refusal, refuse } from "../formats/refusal";
import { type Budget, crc32, holdsAt, inflate, integer, join, room } from "./bytes";
import { damaged, orRefusal, OverLimit, type SavedFile, SIZE_LIMIT, tooLarge, tooMany } from "./problem";
import { isTar, listTar } from "./tar";
import { isClutter, listZip, readEntry } from "./zip";

/** A file that is no archive of files, or an archive or entry that could not be opened. */
export type Unpacked = SavedFile | { name: string; refusal: Refusal };

const isGzip = (bytes: Uint8Array) => holdsAt(bytes, 0, "\x1f\x8b");
export const isZip = (bytes: Uint8Array): boolean =>
  holdsAt(bytes, 0, "PK\x03\x04") || holdsAt(bytes, 0, "PK\x05\x06");

function skipGzipHeader(bytes: Uint8Array, start: number): number {
  if (integer(bytes, start, 3) !== 0x088b1f) damaged();
  const flags = integer(bytes, start + 3, 1);
  let at = start + 10;
  if (flags & 4) at += 2 + integer(bytes, at, 2);
  for (const text of [8, 16]) if (flags & text) at = bytes.indexOf(0, at) + 1 || damaged();
  return flags & 2 ? at + 2 : at;
}

function gunzip(bytes: Uint8Array, budget: Budget): Uint8Array {
  const parts: Uint8Array[] = [];
  let left = room(budget);
  for (let at = 0; at < bytes.length;) {
    if (--budget.entries < 0) tooMany();
    at = skipGzipHeader(bytes, at);
    const part = inflate(bytes.subarray(at), left, budget);
    at += part.used;
    if (integer(bytes, at, 4) !== crc32(part.bytes) || integer(bytes, at + 4, 4) !== part.bytes.length)
      damaged();
    parts.push(part.bytes);
    left -= part.bytes.length;
    at += 8;
    while (bytes[at] === 0) at++;
  }
  return join(parts);
}

/** Null for an office document, which is a zip only by its make. */
function members(bytes: Uint8Array, budget: Budget): { name: string; read: () => Uint8Array }[] | null {
  if (!isZip(bytes)) {
    const listed = listTar(bytes, budget.entries);
    budget.entries -= listed.length;
    return listed.filter((each) => !isClutter(each)).map(({ name, bytes }) => ({ name, read: () => bytes }));
  }
  const listed = listZip(bytes, budget.entries);
  const has = (name: string) => listed.some((entry) => entry.name === name);
  if (has("[Content_Types].xml") || (has("mimetype") && has("META-INF/manifest.xml"))) return null;
  budget.entries -= listed.length;
  const entries = listed.filter((entry) => !isClutter(entry));
  if (entries.reduce((sum, entry) => sum + entry.size, 0) > SIZE_LIMIT) tooLarge();
  // Entries that share their packed bytes could keep the reader busy without ever filling the budget.
  if (entries.reduce((sum, entry) => sum + entry.packedSize, 0) > bytes.length) damaged();
  return entries.map((entry) => ({ name: entry.name, read: () => readEntry(bytes, entry, budget) }));
}

function open({ name, bytes }: SavedFile, budget: Budget, depth: number): Unpacked[] {
  const archive = isGzip(bytes) || isZip(bytes) || isTar(bytes);
  if ((depth > 0 || !archive) && (budget[archive ? "archives" : "files"] -= bytes.length) < 0) tooLarge();
  if (!archive) return [{ name, bytes }];
  if (depth === 4) refuse("Archives are nested more than 4 deep.", "压缩包嵌套超过了 4 层。");
  if (isGzip(bytes)) return open({ name, bytes: gunzip(bytes, budget) }, budget, depth + 1);

  const inside = members(bytes, budget);
  if (!inside) return [{ name, bytes }];
  if (inside.length === 0) refuse("The archive holds no file.", "压缩包里没有文件。");
  return inside.flatMap((member) => {
    const path = `${name}/${member.name}`;
    const opened = orRefusal(() => open({ name: path, bytes: member.read() }, budget, depth + 1));
    if (opened instanceof OverLimit) throw opened;
    // The other entries are still read, since they may show a failure.
    return opened instanceof Refusal ? [{ name: path, refusal: opened }] : opened;
  });
}

/** Gives at least one item. A file that is refused as a whole leaves its room in the budget to the others. */
export function unpack(file: SavedFile, budget: Budget): Unpacked[] {
  const { files, archives, entries } = budget;
  const opened = orRefusal(() => open(file, budget, 0));
  if (!(opened instanceof Refusal)) return opened;
  Object.assign(budget, { files, archives, entries });
  return [{ name: file.name, refusal: opened }];
}
