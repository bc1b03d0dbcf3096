/** The group ristretto255. */
import { bytesToNumberLE, equalBytes, numberToBytesLE } from "@noble/curves/utils.js";
import { shake256 } from "@noble/hashes/sha3.js";
import { type Backend, compute } from "./backend";
import { frame, fromHex, sha512, u32 } from "./bytes";

/** An element, held as its one valid encoding, so that either back end can take it up. */
class Point {
  private decoded: unknown;
  private decodedBy: Backend | undefined;

  constructor(private readonly encoding: Uint8Array) {}

  toBytes(): Uint8Array {
    return this.encoding.slice();
  }

  equals(other: Point): boolean {
    return equalBytes(this.encoding, other.encoding);
  }

  is0(): boolean {
    return this.encoding.every((byte) => byte === 0);
  }

  /** Decoding is dear, so it is done once. */
  formFor(backend: Backend): unknown {
    if (this.decodedBy !== backend) {
      this.decoded = backend.decode(this.encoding);
      this.decodedBy = backend;
    }
    return this.decoded;
  }
}

export type { Point };
export type Term = readonly [scalar: bigint, point: Point];

export const G = new Point(fromHex("e2f2ae0a6abc4e71a884a961c500515f58e30b6aa582dd8db6a65945e08d2d76"));
export const IDENTITY = new Point(new Uint8Array(32));
export const ORDER = 0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3edn;

export function reduce(value: bigint): bigint {
  const rest = value % ORDER;
  return rest < 0n ? rest + ORDER : rest;
}

export function wide(bytes: Uint8Array): bigint {
  return bytesToNumberLE(bytes) % ORDER;
}

/** A scalar from each 64 bytes. */
export function wideAll(bytes: Uint8Array): bigint[] {
  return Array.from({ length: bytes.length / 64 }, (_, i) => wide(bytes.subarray(64 * i, 64 * i + 64)));
}

export function deriveScalars(count: number, label: string, ...parts: Uint8Array[]): bigint[] {
  return wideAll(shake256(frame(label, ...parts), { dkLen: 64 * count }));
}

export function encodeScalar(value: bigint): Uint8Array {
  return numberToBytesLE(value, 32);
}

export function decodeScalar(bytes: Uint8Array): bigint | null {
  if (bytes.length !== 32) return null;
  const value = bytesToNumberLE(bytes);
  return value < ORDER ? value : null;
}

export function decodePoint(bytes: Uint8Array): Point | null {
  if (bytes.length !== 32) return null;
  const point = new Point(new Uint8Array(bytes));
  return compute((backend) => point.formFor(backend)) === null ? null : point;
}

/** Decodes exactly `count` values of 32 bytes, or gives null if the length or any of them is wrong. */
export function decodeAll<T>(
  bytes: Uint8Array,
  count: number,
  decode: (bytes: Uint8Array) => T | null,
): T[] | null {
  if (bytes.length !== 32 * count) return null;
  const values: T[] = [];
  for (let at = 0; at < bytes.length; at += 32) {
    const value = decode(bytes.subarray(at, at + 32));
    if (value === null) return null;
    values.push(value);
  }
  return values;
}

export function derivePoint(bytes: Uint8Array): Point {
  return new Point(compute((backend) => backend.derive(bytes)));
}

const generators: Point[] = [];

/** Gives H for 0. Each generator is one object, so that folding can merge its terms. */
export function generator(index: number): Point {
  return (generators[index] ??= derivePoint(sha512(frame("generator", u32(index)))));
}

/** The terms of a Pedersen commitment. */
export function commitmentTerms(values: readonly bigint[], blinding: bigint): Term[] {
  return [blinding, ...values].map((value, index) => [value, generator(index)]);
}

function sumBy(method: "sum" | "secretSum", terms: readonly Term[]): Point {
  const scalars = terms.map(([scalar]) => reduce(scalar));
  const add = (backend: Backend) => {
    const points = terms.map(([, point]) => point.formFor(backend));
    return backend[method](scalars, points);
  };
  return new Point(compute(add));
}

/** For public scalars only, since its time depends on them. */
export const sum = (terms: readonly Term[]): Point => sumBy("sum", terms);

/** Multiplies in constant time. JavaScript makes no such promise for the arithmetic of the scalars themselves. */
export const secretSum = (terms: readonly Term[]): Point => sumBy("secretSum", terms);
