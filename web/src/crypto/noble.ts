/** The back end in plain JavaScript, which runs in any engine that has BigInt. */
import { mulAddUnsafe, pippenger } from "@noble/curves/abstract/curve.js";
import { ed25519, ristretto255, ristretto255_hasher } from "@noble/curves/ed25519.js";
import { equalBytes } from "@noble/curves/utils.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import type { Backend } from "./backend";
import { join, toHex } from "./encoding";

type EdwardsPoint = typeof ed25519.Point.BASE;

// A match has one key, so remembering the last one saves the test of its order.
let lastKey: { hex: string; point: EdwardsPoint | null } | undefined;

function decodeKey(key: Uint8Array): EdwardsPoint | null {
  try {
    const point = ed25519.Point.fromBytes(key);
    return equalBytes(point.toBytes(), key) && !point.is0() && point.isTorsionFree() ? point : null;
  } catch {
    return null;
  }
}

export const noble: Backend<typeof ristretto255.Point.BASE> = {
  sha256,
  sha512(pieces) {
    const state = sha512.create();
    return join(pieces.map((piece) => state.update(piece).clone().digest()));
  },
  decode(encoding) {
    try {
      return ristretto255.Point.fromBytes(encoding);
    } catch {
      return null;
    }
  },
  derive: (uniform) => ristretto255_hasher.deriveToCurve!(uniform).toBytes(),
  // Buckets pay for themselves only in a long sum.
  sum: (scalars, points) =>
    (points.length < 400 ? mulAddUnsafe : pippenger)(ristretto255.Point, points, scalars).toBytes(),
  // `multiply` refuses zero, which a secret is only by negligible chance.
  secretSum: (scalars, points) =>
    scalars
      .reduce(
        (total, scalar, i) => (scalar ? total.add(points[i].multiply(scalar)) : total),
        ristretto255.Point.ZERO,
      )
      .toBytes(),
  signaturePoint(key, s, challenge) {
    const hex = toHex(key);
    if (lastKey?.hex !== hex) lastKey = { hex, point: decodeKey(key) };
    if (lastKey.point === null) return null;
    const due = ed25519.Point.BASE.multiplyUnsafe(s).subtract(lastKey.point.multiplyUnsafe(challenge));
    return due.is0() ? null : due.toBytes();
  },
};
