import { join } from "./bytes";
import { decodeAll, decodePoint, G, sum, type Point } from "./group";

/** An encrypted deck with its key, as the proofs of one batch speak of it. */
export interface Deck {
  context: Uint8Array;
  keyBytes: Uint8Array;
  bytes: Uint8Array;
  key: Point;
  /** The two points of the ciphertext at each place. */
  a: Point[];
  b: Point[];
}

/** Gives null if check 25 fails. */
export function decodeDeck(context: Uint8Array, keyBytes: Uint8Array, bytes: Uint8Array): Deck | null {
  if (bytes.length % 64 !== 0 || bytes.length < 128) return null;
  const key = decodePoint(keyBytes);
  const points = decodeAll(bytes, bytes.length / 32, decodePoint);
  if (key === null || points === null) return null;
  const half = (parity: number) => points.filter((_, index) => index % 2 === parity);
  return { context, keyBytes, bytes, key, a: half(0), b: half(1) };
}

const plainCards: Uint8Array[] = [];

export function inputDeck(cards: readonly number[]): Uint8Array {
  const plain = (card: number) => join([new Uint8Array(32), sum([[BigInt(card + 1), G]]).toBytes()]);
  return join(cards.map((card) => (plainCards[card] ??= plain(card))));
}
