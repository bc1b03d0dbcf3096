/** Ed25519 under the strict rule of spec/cryptography.md. */
import { equalBytes } from "@noble/curves/utils.js";
import { compute } from "./backend";
import { join, sha512 } from "./bytes";
import { decodeScalar, wide } from "./group";

export function validSignature(key: Uint8Array, message: Uint8Array, signature: Uint8Array): boolean {
  const s = decodeScalar(signature.subarray(32));
  if (key.length !== 32 || s === null) return false;
  const r = signature.subarray(0, 32);
  const challenge = wide(sha512(join([r, key, message])));
  // This point has prime order, so comparing encodings also tests the order and the encoding of R.
  const due = compute((backend) => backend.signaturePoint(key, s, challenge));
  return due !== null && equalBytes(due, r);
}
