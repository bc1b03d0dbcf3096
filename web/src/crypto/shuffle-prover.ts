/** The prover's side of the Bayer-Groth shuffle argument, in the notation of spec/cryptography.md. */
import { join } from "./bytes";
import type { Ciphertexts, Deck } from "./deck";
import { commitmentTerms, deriveScalars, encodeScalar, G, reduce, secretSum } from "./group";
import type { Point, Term } from "./group";
import { shuffleStatement } from "./shuffle";

const commit = (values: readonly bigint[], blinding: bigint) =>
  secretSum(commitmentTerms(values, blinding)).toBytes();

const encodeAll = (scalars: readonly bigint[]) => join(scalars.map((scalar) => encodeScalar(reduce(scalar))));

function runningProducts(factors: readonly bigint[]): bigint[] {
  let product = 1n;
  return factors.map((factor) => (product = reduce(product * factor)));
}

/** Proves that place `i` of the deck holds the input at `order[i]`, encrypted again with `rho[i]`. */
export function proveOrder(
  deck: Deck,
  inputs: Ciphertexts,
  order: readonly number[],
  rho: readonly bigint[],
  random: Uint8Array,
): Uint8Array {
  const n = order.length;
  const pi = order.map((from) => BigInt(from + 1));
  const transcript = shuffleStatement(deck, inputs);
  const nonces = deriveScalars(3 * n + 7, "nonces", encodeAll([...pi, ...rho]), transcript.hash(), random);
  const [r, s, rD, s1, sX, r0, beta, s0, tau0] = nonces.splice(0, 9);
  const d = nonces.splice(0, n);
  const u = nonces.splice(0, n);
  const delta = [d[0], ...nonces, 0n];

  const cA = commit(pi, r);
  const x = transcript.absorb("permutation-commitment", cA).challenge("x");
  const powers = runningProducts(order.map(() => x));
  const b = order.map((from) => powers[from]);
  const cB = commit(b, s);
  const y = transcript.absorb("exponent-commitment", cB).challenge("y");
  const z = transcript.challenge("z");
  const a = b.map((power, i) => reduce(y * pi[i] + power - z));
  const p = runningProducts(a);

  const mixed = (half: Point[], ...more: Term[]) =>
    secretSum([...half.map((point, i): Term => [u[i], point]), ...more]).toBytes();
  // prettier-ignore
  const masks = join([
    commit(d, rD),
    commit(d.slice(1).map((next, i) => -delta[i] * next), s1),
    commit(d.slice(1).map((next, i) => delta[i + 1] - a[i + 1] * delta[i] - p[i] * next), sX),
    commit(u, r0),
    commit([beta], s0),
    mixed(deck.a, [tau0, G]),
    mixed(deck.b, [beta, G], [tau0, deck.key]),
  ]);
  const e = transcript.absorb("masks", masks).challenge("e");

  const masked = (values: bigint[], by: bigint[]) => values.map((value, i) => e * value + by[i]);
  const tau = tau0 - e * rho.reduce((total, each, i) => total + each * b[i], 0n);
  // prettier-ignore
  const answers = [
    ...masked(a, d), ...masked(p, delta), e * (y * r + s) + rD, e * sX + s1,
    ...masked(b, u), e * s + r0, beta, s0, tau,
  ];
  return join([cA, cB, masks, encodeAll(answers)]);
}
