/** Checks 23 to 26 of a batch, and the equations of checks 27 to 35. */
import { fromBase64, fromHex } from "../crypto/bytes";
import { decodeDeck } from "../crypto/deck";
import { decryptionEquations } from "../crypto/decryption";
import type { Equation } from "../crypto/equations";
import { permutation } from "../crypto/seed";
import { shuffleEquations } from "../crypto/shuffle";
import { deckHash } from "../formats/hashes";
import type { BatchProofs } from "../formats/messages";
import { demand, strictlyAscend } from "../protocol/checks";
import type { Batch } from "../protocol/replay";

/** Throws `CheckFailure`. The equations are left to the caller, who can fold them with others. */
export function batchEquations({ lock, hash, cards, seed }: Batch, proofs: BatchProofs): Equation[] {
  demand(deckHash(proofs) === lock.deck, 23);
  const openings = seed ? [proofs.public, proofs.own].filter((opening) => opening !== null) : [];
  for (const { positions, cards: ids } of openings) {
    demand(positions.length === ids.length && strictlyAscend(positions), 24);
    demand(
      positions.every((position) => position < cards.length) && ids.every((id) => cards.includes(id)),
      24,
    );
  }
  const all = openings.flatMap(({ positions }) => positions);
  demand(new Set(all).size === all.length, 24);

  const deck = decodeDeck(fromHex(hash), fromHex(proofs.key), fromBase64(proofs.deck));
  demand(deck !== null, 25);
  const equations = shuffleEquations(deck, cards, fromBase64(proofs.shuffle));
  demand(equations !== null, 25);
  demand(!deck.key.is0(), 26);
  const order = seed ? permutation(seed, cards.length) : [];
  for (const { positions, cards: ids, proof } of openings) {
    const opened = positions.map((position, i) => ({
      position,
      place: order[position],
      card: BigInt(ids[i]),
    }));
    const more = decryptionEquations(deck, opened, fromBase64(proof));
    demand(more !== null, 25);
    equations.push(...more);
  }
  return equations;
}
