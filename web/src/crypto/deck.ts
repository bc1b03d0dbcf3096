import { join } from "./bytes";
import { decodeAll, decodePoint, G, IDENTITY, sum, type Point } from "./group";

export interface Ciphertexts {
  bytes: Uint8Array;
  /** The two points of the ciphertext at each place. */
  a: Point[];
  b: Point[];
}

/** An encrypted deck with its key, as the proofs of one batch speak of it. */
export interface Deck extends Ciphertexts {
  context: Uint8Array;
  key: Point;
}

/** What a shuffle starts from: the ascending ids of an input deck, or an earlier shuffle's deck. */
export type Inputs = readonly number[] | Ciphertexts;

/** Gives null if check 25 fails. */
export function decodeCiphertexts(bytes: Uint8Array): Ciphertexts | null {
  if (bytes.length % 64 !== 0 || bytes.length < 128) return null;
  const points = decodeAll(bytes, bytes.length / 32, decodePoint);
  if (points === null) return null;
  const half = (parity: number) => points.filter((_, index) => index % 2 === parity);
  return { bytes, a: half(0), b: half(1) };
}

/** Gives null if check 25 fails. */
export function decodeDeck(context: Uint8Array, keyBytes: Uint8Array, bytes: Uint8Array): Deck | null {
  const key = decodePoint(keyBytes);
  const ciphertexts = decodeCiphertexts(bytes);
  return key && ciphertexts && { ...ciphertexts, context, key };
}

export function ciphertextsOf(a: Point[], b: Point[]): Ciphertexts {
  return { bytes: join(a.flatMap((first, place) => [first.toBytes(), b[place].toBytes()])), a, b };
}

const cardPoints: Point[] = [];

export const cardPoint = (card: number): Point => (cardPoints[card] ??= sum([[BigInt(card + 1), G]]));

export function inputDeck(inputs: Inputs): Ciphertexts {
  if ("bytes" in inputs) return inputs;
  return ciphertextsOf(
    inputs.map(() => IDENTITY),
    inputs.map(cardPoint),
  );
}
