/** The verifier's side of the batched Chaum-Pedersen proof. */
import { join, u32 } from "./bytes";
import type { Deck } from "./deck";
import type { Equation } from "./equations";
import { decodeAll, decodePoint, decodeScalar, encodeScalar, G, type Term } from "./group";
import { Transcript } from "./transcript";

export interface Opened {
  position: number;
  place: number;
  card: bigint;
}

/** Each weight, and then the challenge c. */
export function decryptionChallenges(deck: Deck, opened: readonly Opened[], proof: Uint8Array): bigint[] {
  const each = (bytes: (item: Opened) => Uint8Array) => join(opened.map(bytes));
  // prettier-ignore
  const transcript = new Transcript("decryption")
    .absorb("context", deck.context)
    .absorb("key", deck.key.toBytes())
    .absorb("positions", each(({ position }) => u32(position)))
    .absorb("places", each(({ place }) => u32(place)))
    .absorb("ciphertexts", each(({ place }) => deck.bytes.subarray(64 * place, 64 * place + 64)))
    .absorb("cards", each(({ card }) => encodeScalar(card)));
  const weights = transcript.challenges("w", opened.length);
  return [...weights, transcript.absorb("masks", proof.subarray(0, 64)).challenge("c")];
}

/** The equations of checks 34 and 35, or null if check 25 fails. */
export function decryptionEquations(
  deck: Deck,
  opened: readonly Opened[],
  proof: Uint8Array,
): Equation[] | null {
  const masks = decodeAll(proof.subarray(0, 64), 2, decodePoint);
  const s = decodeScalar(proof.subarray(64));
  if (masks === null || s === null || opened.some(({ place }) => deck.a[place] === undefined)) return null;
  const weights = decryptionChallenges(deck, opened, proof);
  const c = weights[opened.length];
  // prettier-ignore
  const cards = opened.flatMap(({ place, card }, j): Term[] => [
    [s * weights[j], deck.a[place]], [-c * weights[j], deck.b[place]], [c * weights[j] * (card + 1n), G],
  ]);
  // prettier-ignore
  return [
    { check: 34, terms: [[s, G], [-1n, masks[0]], [-c, deck.key]] },
    { check: 35, terms: [...cards, [-1n, masks[1]]] },
  ];
}
