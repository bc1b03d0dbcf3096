/** The proofs that positions of the dealt deck decrypt to the cards that the file names. */
import { utf8 } from "../../crypto/bytes";
import { G } from "../../crypto/group";
import { cardPoint, claim, demand, points, scalars, type Claim } from "./claims";
import type { Proof } from "./formats";
import { Merlin } from "./merlin";
import { publicOrder } from "./order";
import type { Shuffle } from "./shuffle";

const LABELS = ["G", "Q_i", "C1", "C2", "D_i", "A", "B"];

/** `written` are the key, the ciphertext's two points, the share, and the two announcements. */
function challenge(party: string, position: number, written: Uint8Array[]): bigint {
  const transcript = new Merlin("mp:dleq:v1");
  transcript.put("party", utf8(party));
  transcript.number("deck_index", position);
  [cardPoint(0), ...written].forEach((point, i) => transcript.put(LABELS[i], point));
  return transcript.challenge("c");
}

export function openingClaims(proof: Proof, { key, deck }: Shuffle): Claim[] {
  const { ids, party, openings } = proof;
  const shares = openings.map((opening) => opening.proof.shares[0]);
  demand(
    proof.opened.size === shares.length && openings.every(({ position }) => position < ids.length),
    "positions",
  );
  demand(
    openings.every(({ card }) => ids.includes(card)),
    "card-in-deck",
  );
  demand(
    shares.every((share) => share.party_id === party),
    "party",
  );
  const order = publicOrder(proof.orderKey, ids.length, proof.pick);
  const written = shares.map(({ d_i, dleq }) => [d_i, dleq.a, dleq.b]);
  const [decoded, answers] = [points(written.flat()), scalars(shares.map(({ dleq }) => dleq.s))];
  return openings.flatMap(({ position, card }, number) => {
    const place = 2 * order[position];
    const [[d, a, b], [c1, c2]] = [decoded.slice(3 * number, 3 * number + 3), deck.slice(place, place + 2)];
    const c = challenge(party, position, [
      proof.key,
      ...proof.deck.slice(place, place + 2),
      ...written[number],
    ]);
    const s = answers[number];
    // prettier-ignore
    return [
      claim("O1", [[s, G]], [[1n, a], [c, key]], position),
      claim("O2", [[s, c1]], [[1n, b], [c, d]], position),
      claim("O3", [[1n, c2]], [[1n, d], [BigInt(card + 1), G]], position),
    ];
  });
}
