/** Reads a tar, as in an operator's tar.gz of many bundles. */
import { holdsAt } from "./bytes";
import { damaged, type SavedFile, tooMany } from "./problem";
import { entryName } from "./zip";

const BLOCK = 512;

export const isTar = (bytes: Uint8Array): boolean =>
  holdsAt(bytes, 257, "ustar\0") || holdsAt(bytes, 257, "ustar  \0");

function field(bytes: Uint8Array, at: number, length: number): string {
  const raw = bytes.subarray(at, at + length);
  return entryName(raw.includes(0) ? raw.subarray(0, raw.indexOf(0)) : raw);
}

function octal(header: Uint8Array, at: number, length: number): number {
  const digits = field(header, at, length).trim();
  return /^[0-7]+$/.test(digits) ? parseInt(digits, 8) : damaged();
}

const isBlank = (bytes: Uint8Array) => bytes.every((byte) => byte === 0);

/** Gives the regular files. Links and folders hold nothing. */
export function listTar(tar: Uint8Array, allowed: number): SavedFile[] {
  const files: SavedFile[] = [];
  let longName: string | undefined;
  let at = 0;
  while (!isBlank(tar.subarray(at, at + BLOCK))) {
    const header = tar.subarray(at, at + BLOCK);
    // The checksum's own field counts as spaces.
    const sum = header.reduce((sum, byte, index) => sum + (index >= 148 && index < 156 ? 32 : byte), 0);
    if (sum !== octal(header, 148, 8)) damaged();
    const size = octal(header, 124, 12);
    const bytes = tar.subarray(at + BLOCK, at + BLOCK + size);
    at += BLOCK * (1 + Math.ceil(size / BLOCK));

    const type = field(header, 156, 1);
    if (["", "0", "7"].includes(type)) {
      const folder = holdsAt(header, 257, "ustar\0") ? field(header, 345, 155) : "";
      const name = longName ?? (folder && `${folder}/`) + field(header, 0, 100);
      if (files.push({ name, bytes }) > allowed) tooMany();
    } else if (type === "S") damaged();
    // GNU and POSIX each put a long name in a member of its own, before the file.
    if (type === "L") longName = field(bytes, 0, 4096);
    else longName = type === "x" ? /^\d+ path=(.*)$/m.exec(field(bytes, 0, 4096))?.[1] : undefined;
  }
  if (tar.length - at < 2 * BLOCK || tar.length % BLOCK !== 0 || !isBlank(tar.subarray(at))) damaged();
  return files;
}
