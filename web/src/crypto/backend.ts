/** Chooses who does the hashing and the curve's arithmetic: WebAssembly where it runs, and plain JavaScript elsewhere. */
import { loadDalek } from "./dalek";
import { noble } from "./noble";

/** `Decoded` is a back end's own form of a ristretto255 point. Scalars are reduced, and lengths are right. */
export interface Backend<Decoded = unknown> {
  sha256(message: Uint8Array): Uint8Array;
  /** The hash of the first piece, of the first two, and so on, joined. */
  sha512(pieces: readonly Uint8Array[]): Uint8Array;
  decode(encoding: Uint8Array): Decoded | null;
  /** The encoding of the element that 64 uniform bytes give. */
  derive(uniform: Uint8Array): Uint8Array;
  /** The encoding of the sum of each scalar times its point. Its time depends on the scalars. */
  sum(scalars: bigint[], points: Decoded[]): Uint8Array;
  /** The same, by the back end's constant-time multiplication. */
  secretSum(scalars: bigint[], points: Decoded[]): Uint8Array;
  /** On edwards25519, the encoding of s·B - challenge·key. It is null for the identity, and for an unsound key. */
  signaturePoint(key: Uint8Array, s: bigint, challenge: bigint): Uint8Array | null;
}

let chosen: Backend | undefined;

/**
 * WebAssembly may be missing, be refused by a policy, trap, or run out of memory. None of these says anything about
 * a proof, so the work is done again in JavaScript, and so is all later work.
 */
export function compute<T>(work: (backend: Backend) => T): T {
  if (chosen !== noble) {
    try {
      return work((chosen ??= loadDalek()));
    } catch {
      chosen = noble;
    }
  }
  return work(noble);
}
