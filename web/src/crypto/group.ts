/** The group ristretto255. Only public values pass through here, so nothing needs constant time. */
import { mulAddUnsafe, pippenger } from "@noble/curves/abstract/curve.js";
import { ristretto255, ristretto255_hasher } from "@noble/curves/ed25519.js";
import { bytesToNumberLE, numberToBytesLE } from "@noble/curves/utils.js";
import { sha512 } from "@noble/hashes/sha2.js";
import { frame, u32 } from "./bytes";

export type Point = InstanceType<typeof ristretto255.Point>;
export type Term = readonly [scalar: bigint, point: Point];

export const G: Point = ristretto255.Point.BASE;
export const ORDER: bigint = ristretto255.Point.Fn.ORDER;

export function reduce(value: bigint): bigint {
  const rest = value % ORDER;
  return rest < 0n ? rest + ORDER : rest;
}

export function wide(bytes: Uint8Array): bigint {
  return bytesToNumberLE(bytes) % ORDER;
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
  try {
    return ristretto255.Point.fromBytes(bytes);
  } catch {
    return null;
  }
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
  return ristretto255_hasher.deriveToCurve!(bytes);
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

export function sum(terms: readonly Term[]): Point {
  const scalars = terms.map(([scalar]) => reduce(scalar));
  const points = terms.map(([, point]) => point);
  // Buckets pay for themselves only in a long sum.
  return (terms.length < 400 ? mulAddUnsafe : pippenger)(ristretto255.Point, points, scalars);
}
