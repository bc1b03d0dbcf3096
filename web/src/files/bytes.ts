/** What the readers of archives share: bounded reading, inflating and checksums. */
import { Inflate } from "fflate";
import { damaged, SIZE_LIMIT, tooLarge } from "./problem";

/** What the given files may still unpack to, all together. */
export interface Budget {
  files: number;
  archives: number;
  entries: number;
  /** This also counts what is inflated and then refused, so that many bad archives cannot keep the reader busy. */
  output: number;
}

export const fullBudget = (): Budget => ({
  files: SIZE_LIMIT,
  archives: SIZE_LIMIT,
  entries: 40_000,
  output: 3 * SIZE_LIMIT,
});

// Which allowance an item counts against is known only once it is out.
export const room = (budget: Budget): number => Math.max(budget.files, budget.archives);

export const holdsAt = (bytes: Uint8Array, at: number, mark: string): boolean =>
  [...mark].every((character, index) => bytes[at + index] === character.charCodeAt(0));

/** Reads a little-endian integer, and refuses one that runs past the end. */
export function integer(bytes: Uint8Array, at: number, size: number): number {
  if (at < 0 || at + size > bytes.length) damaged();
  return bytes.subarray(at, at + size).reduceRight((sum, byte) => sum * 256 + byte, 0);
}

export function join(chunks: Uint8Array[]): Uint8Array {
  if (chunks.length === 1) return chunks[0];
  const joined = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  chunks.reduce((at, chunk) => (joined.set(chunk, at), at + chunk.length), 0);
  return joined;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

export function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

// Deflate expands at most about a thousandfold, so a step overshoots the limit by no more than 16 MiB.
const STEP = 16_384;

/** fflate has no public way to tell where a stream ended, which gzip's checksum needs. Its version is pinned. */
interface InflateState {
  s: { f?: number; l?: unknown; p: number };
  p: Uint8Array;
}

/** Inflates the stream at the start of `packed`, and says how many bytes it took up. */
export function inflate(
  packed: Uint8Array,
  limit: number,
  budget: Budget,
): { bytes: Uint8Array; used: number } {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new Inflate((chunk) => {
    chunks.push(chunk);
    size += chunk.length;
    budget.output -= chunk.length;
  });
  const state = stream as unknown as InflateState;
  for (let at = 0; at < packed.length;) {
    if (budget.output < 0) tooLarge();
    const step = packed.subarray(at, at + STEP);
    at += step.length;
    try {
      stream.push(step);
    } catch (error) {
      // Only fflate's own errors have a code. Running out of memory is not the file's fault.
      if (error instanceof Error && "code" in error) damaged();
      throw error;
    }
    if (size > limit) tooLarge();
    if (state.s.f && !state.s.l)
      return { bytes: join(chunks), used: at - state.p.length + (state.s.p ? 1 : 0) };
  }
  damaged();
}
