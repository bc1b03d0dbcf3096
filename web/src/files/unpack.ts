/** Step 1 of spec/saved-files.md: takes files out of gzip and zip archives, within the limits. */
import { refuse } from "../formats/refusal";
import { crc32, inflate, integer, join } from "./bytes";
import { damaged, naming, type SavedFile, SIZE_LIMIT, startsWith, tooLarge } from "./problem";
import { isClutter, listZip, readEntry, tooMany } from "./zip";

/** What one given file may still unpack to. */
interface Budget {
  files: number;
  archives: number;
  entries: number;
}

const isGzip = (bytes: Uint8Array) => startsWith(bytes, 0x1f, 0x8b);
const isZip = (bytes: Uint8Array) =>
  startsWith(bytes, 0x50, 0x4b, 3, 4) || startsWith(bytes, 0x50, 0x4b, 5, 6);
const isArchive = (bytes: Uint8Array) => isGzip(bytes) || isZip(bytes);

// Which allowance an item counts against is known only once it is out.
const room = (budget: Budget) => Math.max(budget.files, budget.archives);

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
    const part = inflate(bytes.subarray(at), left);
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

function open({ name, bytes }: SavedFile, budget: Budget, depth: number): SavedFile[] {
  return naming(name, () => {
    const archive = isArchive(bytes);
    if (depth > 0 && (budget[archive ? "archives" : "files"] -= bytes.length) < 0) tooLarge();
    if (!archive) return [{ name, bytes }];
    if (depth === 4) refuse("Archives are nested more than 4 deep.", "压缩包嵌套超过了 4 层。");
    if (isGzip(bytes)) return open({ name, bytes: gunzip(bytes, budget) }, budget, depth + 1);

    const listed = listZip(bytes, budget.entries);
    budget.entries -= listed.length;
    const entries = listed.filter((entry) => !isClutter(entry));
    if (!entries.length) refuse("The zip holds no file.", "压缩包里没有文件。");
    if (entries.reduce((sum, entry) => sum + entry.size, 0) > SIZE_LIMIT) tooLarge();
    // Entries that share their packed bytes could keep the reader busy without ever filling the budget.
    if (entries.reduce((sum, entry) => sum + entry.packedSize, 0) > bytes.length) damaged();
    return entries.flatMap((entry) => {
      const inner = { name: `${name}/${entry.name}`, bytes: readEntry(bytes, entry, room(budget)) };
      return open(inner, budget, depth + 1);
    });
  });
}

export function unpack(file: SavedFile): SavedFile[] {
  if (file.bytes.length > SIZE_LIMIT) naming(file.name, tooLarge);
  return open(file, { files: SIZE_LIMIT, archives: SIZE_LIMIT, entries: 40_000 }, 0);
}
