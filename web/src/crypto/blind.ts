/** The verifier's side of the proofs in spec/blind.md. `lock` is always the hash of the batch's lock. */
import { digest, join, u32 } from "./bytes";
import { cardPoint, type Ciphertexts, type Deck, decodeCiphertexts } from "./deck";
import type { Equation } from "./equations";
import { decodeAll, decodePoint, decodeScalar, deriveScalars, G, secretSum, sum } from "./group";
import type { Point, Term } from "./group";
import { Transcript } from "./transcript";

/** One seat's part in one batch. */
export interface Holder {
  lock: Uint8Array;
  seat: number;
  key: Point;
}

export const seatContext = (lock: Uint8Array, seat: number): Uint8Array => digest("seat", lock, u32(seat));

/** `keys` are the holders', by ascending seat. */
export const shufflerContext = (lock: Uint8Array, keys: readonly Point[], seat: number): Uint8Array =>
  digest("shuffler", lock, join(keys.map((key) => key.toBytes())), u32(seat));

export const seatScalar = (secret: Uint8Array, lock: Uint8Array): bigint =>
  deriveScalars(1, "seat-key", secret, lock)[0];

export const seatKey = (secret: Uint8Array, lock: Uint8Array): Point =>
  secretSum([[seatScalar(secret, lock), G]]);

export const jointKey = (keys: readonly Point[]): Point => sum(keys.map((key) => [1n, key]));

const statementOf = (kind: string, { lock, seat, key }: Holder) =>
  new Transcript(kind).absorb("context", seatContext(lock, seat)).absorb("key", key.toBytes());

export const keyStatement = (holder: Holder): Transcript => statementOf("key", holder);

/** The equation of check 68, or null if check 25 fails. */
export function keyEquations(holder: Holder, proof: Uint8Array): Equation[] | null {
  const mask = decodePoint(proof.subarray(0, 32));
  const s = decodeScalar(proof.subarray(32));
  if (mask === null || s === null) return null;
  const c = keyStatement(holder).absorb("masks", mask.toBytes()).challenge("c");
  // prettier-ignore
  return [{ check: 68, terms: [[s, G], [-1n, mask], [-c, holder.key]] }];
}

/** The deck of a seat's shuffle, as `shuffleEquations` takes it, or null if check 25 fails. */
export function shuffledDeck(
  lock: Uint8Array,
  keys: readonly Point[],
  seat: number,
  bytes: Uint8Array,
): Deck | null {
  const ciphertexts = decodeCiphertexts(bytes);
  return ciphertexts && { ...ciphertexts, context: shufflerContext(lock, keys, seat), key: jointKey(keys) };
}

/** The transcript up to the last weight, and the weights. */
export function sharesStatement(
  holder: Holder,
  deck: Uint8Array,
  positions: readonly number[],
  shares: readonly Point[],
): { transcript: Transcript; weights: bigint[] } {
  const transcript = statementOf("shares", holder)
    .absorb("positions", join(positions.map(u32)))
    .absorb("ciphertexts", join(positions.map((at) => deck.subarray(64 * at, 64 * at + 64))))
    .absorb("shares", join(shares.map((share) => share.toBytes())));
  return { transcript, weights: transcript.challenges("w", positions.length) };
}

/** The equations of checks 72 and 73, or null if check 25 fails. There is a share for each of the ascending positions. */
export function sharesEquations(
  holder: Holder,
  deck: Ciphertexts,
  positions: readonly number[],
  shares: readonly Point[],
  proof: Uint8Array,
): Equation[] | null {
  const masks = decodeAll(proof.subarray(0, 64), 2, decodePoint);
  const s = decodeScalar(proof.subarray(64));
  if (masks === null || s === null || shares.length !== positions.length) return null;
  if (positions.some((at) => deck.a[at] === undefined)) return null;
  const { transcript, weights } = sharesStatement(holder, deck.bytes, positions, shares);
  const c = transcript.absorb("masks", proof.subarray(0, 64)).challenge("c");
  // prettier-ignore
  const cards = positions.flatMap((at, j): Term[] => [[s * weights[j], deck.a[at]], [-c * weights[j], shares[j]]]);
  // prettier-ignore
  return [
    { check: 72, terms: [[s, G], [-1n, masks[0]], [-c, holder.key]] },
    { check: 73, terms: [...cards, [-1n, masks[1]]] },
  ];
}

/**
 * The id among `cards` that is at a position, or null if the shares give none of them. They are every holder's, or
 * every other holder's if the device's `own` secret is given.
 */
export function openCard(
  deck: Ciphertexts,
  position: number,
  shares: readonly Point[],
  cards: readonly number[],
  own?: { secret: Uint8Array; lock: Uint8Array },
): number | null {
  const terms: Term[] = [[1n, deck.b[position]], ...shares.map((share): Term => [-1n, share])];
  const point = own
    ? secretSum([...terms, [-seatScalar(own.secret, own.lock), deck.a[position]]])
    : sum(terms);
  // A search that stopped at the card would take a time that names it.
  return cards.filter((card) => cardPoint(card).equals(point))[0] ?? null;
}
