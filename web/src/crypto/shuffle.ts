/** The verifier's side of the Bayer-Groth shuffle argument, in the notation of spec/cryptography.md. */
import { inputDeck, type Deck, type Inputs } from "./deck";
import type { Equation } from "./equations";
import { commitmentTerms, decodeAll, decodePoint, decodeScalar, G, reduce, type Term } from "./group";
import { Transcript } from "./transcript";

const POINT_BYTES = 9 * 32;

export function shuffleStatement(deck: Deck, inputs: Inputs): Transcript {
  return new Transcript("shuffle")
    .absorb("context", deck.context)
    .absorb("key", deck.key.toBytes())
    .absorb("inputs", inputDeck(inputs).bytes)
    .absorb("outputs", deck.bytes);
}

export function shuffleChallenges(deck: Deck, inputs: Inputs, proof: Uint8Array): bigint[] {
  const transcript = shuffleStatement(deck, inputs);
  return [
    transcript.absorb("permutation-commitment", proof.subarray(0, 32)).challenge("x"),
    transcript.absorb("exponent-commitment", proof.subarray(32, 64)).challenge("y"),
    transcript.challenge("z"),
    transcript.absorb("masks", proof.subarray(64, POINT_BYTES)).challenge("e"),
  ];
}

/** The terms of `Σ weightᵢ·Cᵢ`, for each of its two points. */
function weighted(inputs: Inputs, weights: readonly bigint[]): Term[][] {
  if ("bytes" in inputs)
    return [inputs.a, inputs.b].map((half) => half.map((point, i) => [weights[i], point]));
  // An input deck is (identity, (id + 1)·G), so its weighted sum is one multiple of G.
  return [[], [[inputs.reduce((total, card, i) => total + weights[i] * BigInt(card + 1), 0n), G]]];
}

/** The equations of checks 27 to 33, or null if check 25 fails. */
export function shuffleEquations(deck: Deck, inputs: Inputs, proof: Uint8Array): Equation[] | null {
  const n = ("bytes" in inputs ? inputs.a : inputs).length;
  const points = decodeAll(proof.subarray(0, POINT_BYTES), 9, decodePoint);
  const scalars = decodeAll(proof.subarray(POINT_BYTES), 3 * n + 6, decodeScalar);
  if (deck.a.length !== n || points === null || scalars === null) return null;
  const [cA, cB, cD, cSmallDelta, cBigDelta, cU, cBeta, eA, eB] = points;
  const a = scalars.splice(0, n);
  const p = scalars.splice(0, n);
  const [r, s] = scalars.splice(0, 2);
  const f = scalars.splice(0, n);
  const [rF, beta, s0, tau] = scalars;
  const [x, y, z, e] = shuffleChallenges(deck, inputs, proof);

  let [power, product] = [1n, 1n];
  const weights = a.map((_, index) => {
    power = reduce(power * x);
    product = reduce(product * (y * BigInt(index + 1) + power - z));
    return -e * power;
  });
  const shifted = a.map((value) => value + e * z);
  const steps = p.slice(1).map((next, i) => e * next - p[i] * a[i + 1]);
  const [inputsA, inputsB] = weighted(inputs, weights);
  const [outputsA, outputsB] = weighted(deck, f);
  // prettier-ignore
  return [
    { check: 27, terms: [...commitmentTerms(shifted, r), [-e * y, cA], [-e, cB], [-1n, cD]] },
    { check: 28, terms: [...commitmentTerms(steps, s), [-e, cBigDelta], [-1n, cSmallDelta]] },
    { check: 29, terms: [[p[0] - a[0], G]] },
    { check: 30, terms: [[p[n - 1] - e * product, G]] },
    { check: 31, terms: [...commitmentTerms(f, rF), [-1n, cU], [-e, cB]] },
    { check: 32, terms: [...commitmentTerms([beta], s0), [-1n, cBeta]] },
    { check: 33, terms: [...outputsA, ...inputsA, [tau, G], [-1n, eA]] },
    { check: 33, terms: [...outputsB, ...inputsB, [beta, G], [tau, deck.key], [-1n, eB]] },
  ];
}
