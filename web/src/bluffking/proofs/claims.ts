/** What the checks of a proof share: the site's points, strict decoding, and equations that have names. */
import { sha512 } from "@noble/hashes/sha2.js";
import { join, utf8 } from "../../crypto/bytes";
import { allHold, type Equation } from "../../crypto/equations";
import { decodeAll, decodePoint, decodeScalar, derivePoint, G, sum } from "../../crypto/group";
import type { Point, Term } from "../../crypto/group";
import { tagged } from "./hashing";

/** A check that needs no equation does not hold. The message is its name. */
export class Unmet extends Error {}

export function demand(holds: unknown, check: string): asserts holds {
  if (!holds) throw new Unmet(check);
}

export function points(written: readonly Uint8Array[]): Point[] {
  const decoded = decodeAll(join(written), written.length, decodePoint);
  demand(decoded, "encoding");
  return decoded;
}

export function scalars(written: readonly Uint8Array[]): bigint[] {
  const decoded = decodeAll(join(written), written.length, decodeScalar);
  demand(decoded, "encoding");
  return decoded;
}

const cardPoints: Uint8Array[] = [];

/** Card `m` is the point `(m + 1)·G`. */
export const cardPoint = (id: number): Uint8Array =>
  (cardPoints[id] ??= sum([[BigInt(id + 1), G]]).toBytes());

/** The generator H. */
export function blindingBase(): Point {
  const half = (...more: Uint8Array[]) => tagged("mp:h2g:v1", utf8("mp:gen-H:v1"), ...more);
  return derivePoint(sha512(join([half(), half(Uint8Array.of(1))])));
}

/** That two sums are equal. An opening's claim has its position. */
export interface Claim extends Equation {
  name: string;
  position?: number;
}

export function claim(name: string, left: Term[], right: Term[], position?: number): Claim {
  const terms = [...left, ...right.map(([scalar, point]): Term => [-scalar, point])];
  return { check: 0, name, terms, position };
}

/** One long sum tests them all. Halving then finds the first false one for about the price of another. */
export function firstFalse(claims: readonly Claim[]): Claim | null {
  if (allHold(claims)) return null;
  let rest = claims;
  while (rest.length > 1) {
    const first = rest.slice(0, rest.length >> 1);
    rest = allHold(first) ? rest.slice(first.length) : first;
  }
  return rest[0];
}
