/** Answers the six cryptographic layers of spec/conformance.md. */
import { digest, frame, fromHex, toHex, utf8 } from "../crypto/bytes";
import { decodeDeck, type Deck } from "../crypto/deck";
import { decryptionChallenges, decryptionEquations } from "../crypto/decryption";
import { firstFalse, type Equation } from "../crypto/equations";
import * as group from "../crypto/group";
import { commitment, jointSeed, permutation, roll, type Contribution } from "../crypto/seed";
import { shuffleChallenges, shuffleEquations } from "../crypto/shuffle";
import { validSignature } from "../crypto/signature";
import { Transcript } from "../crypto/transcript";
import { canonical, parseJson } from "../formats/json";
import { codeOf } from "../protocol/checks";

/** Each operation states the input that it takes. Requests come from the vector runner, and are trusted. */
export type Operation = (input: never) => unknown;

interface Statement {
  context: string;
  key: string;
  deck: string;
  proof: string;
}
type Shuffle = Statement & { cards: number[] };
type Decryption = Statement & { opened: { position: number; place: number; card: string }[] };
type Step = { absorb: string; bytes: string } | { challenge: string };

const scalar = (hex: string) => group.wide(fromHex(hex));
const point = (value: group.Point) => ({ point: toHex(value.toBytes()) });
export const challenges = (values: bigint[]) => ({
  challenges: values.map((each) => toHex(group.encodeScalar(each))),
});
const deckOf = ({ context, key, deck }: Statement) =>
  decodeDeck(fromHex(context), fromHex(key), fromHex(deck));
const openedOf = ({ opened }: Decryption) => opened.map((each) => ({ ...each, card: scalar(each.card) }));

/** There are no equations if check 25 or 26 fails. */
export function outcome(equations: Equation[] | null | false) {
  const check = equations ? firstFalse(equations)?.check : 25;
  return { code: check === undefined ? null : codeOf(check) };
}

function judge(statement: Statement, equationsOf: (deck: Deck, proof: Uint8Array) => Equation[] | null) {
  const deck = deckOf(statement);
  return outcome(deck && !deck.key.is0() && equationsOf(deck, fromHex(statement.proof)));
}

/** By layer, and then `op` where the layer has several. */
export const PRIMITIVES: Record<string, Operation> = {
  "group decode-point": (q: { bytes: string }) => ({ valid: group.decodePoint(fromHex(q.bytes)) !== null }),
  "group decode-scalar": (q: { bytes: string }) => ({ valid: group.decodeScalar(fromHex(q.bytes)) !== null }),
  "group base-multiple": (q: { scalar: string }) => point(group.sum([[scalar(q.scalar), group.G]])),
  "group map": (q: { bytes: string }) => point(group.derivePoint(fromHex(q.bytes))),
  "group generator": (q: { index: number }) => point(group.generator(q.index)),
  "group sum": (q: { scalars: string[]; points: string[] }) =>
    point(group.sum(q.points.map((each, i) => [scalar(q.scalars[i]), group.decodePoint(fromHex(each))!]))),
  "group commit": (q: { values: string[]; blinding: string }) =>
    point(group.sum(group.commitmentTerms(q.values.map(scalar), scalar(q.blinding)))),

  "transcript frame": (q: { label: string; parts: string[] }) => {
    const parts = q.parts.map((part) => fromHex(part));
    return { frame: toHex(frame(q.label, ...parts)), digest: toHex(digest(q.label, ...parts)) };
  },
  "transcript canonical": (q: { text: string }) => ({ bytes: toHex(utf8(canonical(parseJson(q.text)))) }),
  "transcript challenges": (q: { proof: string; steps: Step[] }) => {
    const transcript = new Transcript(q.proof);
    const values: bigint[] = [];
    for (const step of q.steps) {
      if ("challenge" in step) values.push(transcript.challenge(step.challenge));
      else transcript.absorb(step.absorb, fromHex(step.bytes));
    }
    return challenges(values);
  },

  "rolls commitment": (q: Contribution & { lock: string }) => ({
    bytes: commitment(q.lock, q.seat, q.value),
  }),
  "rolls joint-seed": (q: { lock: string; commitments: Contribution[]; reveals: Contribution[] }) => ({
    bytes: toHex(jointSeed(q.lock, q.commitments, q.reveals)),
  }),
  "rolls permutation": (q: { seed: string; n: number }) => ({ values: permutation(fromHex(q.seed), q.n) }),
  "rolls roll": (q: { seed: string; name: string; bounds: number[] }) => ({
    values: roll(fromHex(q.seed), q.name, q.bounds),
  }),

  "shuffle verify": (q: Shuffle) => judge(q, (deck, proof) => shuffleEquations(deck, q.cards, proof)),
  "shuffle challenges": (q: Shuffle) => challenges(shuffleChallenges(deckOf(q)!, q.cards, fromHex(q.proof))),
  "decryption verify": (q: Decryption) =>
    judge(q, (deck, proof) => decryptionEquations(deck, openedOf(q), proof)),
  "decryption challenges": (q: Decryption) =>
    challenges(decryptionChallenges(deckOf(q)!, openedOf(q), fromHex(q.proof))),

  signatures: (q: { key: string; message: string; signature: string }) => ({
    valid: validSignature(fromHex(q.key), fromHex(q.message), fromHex(q.signature)),
  }),
};
