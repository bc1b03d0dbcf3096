/** Ed25519 under the strict rule of spec/cryptography.md. */
import { ed25519 } from "@noble/curves/ed25519.js";
import { equalBytes } from "@noble/curves/utils.js";
import { sha512 } from "@noble/hashes/sha2.js";
import { join, toHex } from "./bytes";
import { decodeScalar, wide } from "./group";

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

export function validSignature(key: Uint8Array, message: Uint8Array, signature: Uint8Array): boolean {
  const hex = toHex(key);
  if (lastKey?.hex !== hex) lastKey = { hex, point: decodeKey(key) };
  const s = decodeScalar(signature.subarray(32));
  if (lastKey.point === null || s === null) return false;
  const r = signature.subarray(0, 32);
  const challenge = wide(sha512(join([r, key, message])));
  // This point has prime order, so comparing encodings also tests the order and the encoding of R.
  const due = ed25519.Point.BASE.multiplyUnsafe(s).subtract(lastKey.point.multiplyUnsafe(challenge));
  return !due.is0() && equalBytes(due.toBytes(), r);
}
