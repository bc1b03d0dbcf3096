/**
 * The proof that the encrypted deck holds each card once.
 *
 * Each round weighs the encrypted cards by random numbers `e`, and shows that this sum encrypts the plain cards weighed
 * by committed numbers `f` (A1 to A3). A running product then shows that every round's `f` are its `e` under one and
 * the same permutation (B1 to B3).
 */
import { toHex, utf8 } from "../../crypto/bytes";
import { G, reduce, type Point, type Term } from "../../crypto/group";
import { range, sum } from "../../games/lists";
import { blindingBase, cardPoint, claim, demand, points, scalars, type Claim } from "./claims";
import { pointsOf, type Proof } from "./formats";
import { deckHash } from "./hashing";
import { Merlin } from "./merlin";
import { V3, type Attestation } from "./shapes";

const IDENTITY = new Uint8Array(32);

/**
 * The prover picks its permutation after the weights, so those must outnumber the permutations. Only the formats of
 * at most 52 cards allow the older scheme, and for them two rounds are enough.
 */
export function roundsFor(scheme: string, cards: number): number {
  const bits = 128 + sum(range(1, cards).map((count) => 32 - Math.clz32(count)));
  return scheme === V3 ? Math.max(2, Math.ceil(bits / 252)) : 2;
}

const inner = (some: readonly bigint[], more: readonly bigint[]) =>
  reduce(some.reduce((total, each, i) => total + each * more[i], 0n));

/** Collects the claims of a proof, which are still to be tested. What needs no equation throws `Unmet` at once. */
export class Shuffle {
  readonly claims: Claim[] = [];
  readonly key: Point;
  readonly deck: Point[];
  private readonly transcript = new Merlin("mp:shuffle:reenc:v1");
  private readonly h = blindingBase();

  constructor(private readonly proof: Proof) {
    const { scheme, attestation, input_deck_hash, output_deck_hash } = proof.shuffle;
    const { reenc_rounds: rounds, perm: product } = attestation;
    const start = proof.ids.flatMap((id) => [IDENTITY, cardPoint(id)]);
    const lists = [
      ...[attestation.output_deck, product.p_commitments, product.steps],
      ...rounds.flatMap(({ f_commitments, reenc }) => [f_commitments, reenc.tb, reenc.z_f, reenc.z_b]),
    ];
    const cards = proof.ids.length;
    demand(
      lists.every(({ length }) => length === cards),
      "lengths",
    );
    demand(rounds.length === roundsFor(scheme, cards), "rounds");
    demand(pointsOf(attestation.input_deck).map(toHex).join() === start.map(toHex).join(), "start-deck");
    demand(toHex(attestation.joint_key) === toHex(proof.key), "joint-key");
    demand(toHex(proof.key) !== toHex(IDENTITY), "identity-key");
    demand(input_deck_hash === toHex(deckHash(start)), "input-hash");
    demand(output_deck_hash === toHex(deckHash(proof.deck)), "output-hash");
    [this.key, ...this.deck] = points([proof.key, ...proof.deck]);

    this.begin(start);
    this.addProduct(
      product,
      rounds.map((round, number) => this.addRound(round, number)),
    );
  }

  private begin(start: Uint8Array[]): void {
    const [{ party, key, deck, ids, shuffle }, { transcript }] = [this.proof, this];
    transcript.put("party", utf8(party));
    transcript.number("round", 0);
    transcript.put("Q", key);
    transcript.put("in_hash", deckHash(start));
    transcript.put("out_hash", deckHash(deck));
    transcript.number("n", ids.length);
    start.forEach((point, place) => transcript.put(`in_c${1 + (place % 2)}`, point));
    deck.forEach((point, place) => transcript.put(`out_c${1 + (place % 2)}`, point));
    if (shuffle.scheme === V3) {
      transcript.put("scheme", utf8(V3));
      transcript.number("repetitions", roundsFor(V3, ids.length));
    }
  }

  private put(label: string, written: Uint8Array[]): Point[] {
    for (const point of written) this.transcript.put(label, point);
    return points(written);
  }

  /** Gives the round's weights, and its commitments to them in the dealer's order. */
  private addRound({ f_commitments, reenc }: Attestation["reenc_rounds"][number], number: number) {
    const [{ ids }, { transcript, key, deck, h }] = [this.proof, this];
    transcript.number("rep", number);
    const e = ids.map((_, place) => {
      transcript.number("e_index", place);
      return transcript.challenge("e");
    });
    const commitments = this.put("Cf", f_commitments);
    const [t1] = this.put("A_T1", [reenc.t1]);
    const [t2] = this.put("A_T2", [reenc.t2]);
    const [tf1] = this.put("A_Tf1", [reenc.tf1]);
    const [tf2] = this.put("A_Tf2", [reenc.tf2]);
    const tb = this.put("A_Tb", reenc.tb);
    const c = transcript.challenge("c_a");
    const [[zR], zF, zB] = [[reenc.z_r], reenc.z_f, reenc.z_b].map(scalars);
    const weighed = (half: number) => e.map((weight, j): Term => [reduce(c * weight), deck[2 * j + half]]);
    // The start deck's first points are the identity, and its second ones are known multiples of G.
    const plain = inner(
      zF,
      ids.map((id) => BigInt(id + 1)),
    );
    // prettier-ignore
    this.claims.push(
      claim("A1", [[zR, G]], [[1n, t1], [1n, tf1], ...weighed(0)]),
      claim("A2", [[zR, key], [plain, G]], [[1n, t2], [1n, tf2], ...weighed(1)]),
      ...ids.map((_, j) => claim("A3", [[zF[j], G], [zB[j], h]], [[1n, tb[j]], [c, commitments[j]]])),
    );
    return { e, commitments };
  }

  private addProduct(product: Attestation["perm"], rounds: { e: bigint[]; commitments: Point[] }[]): void {
    const [{ steps }, { transcript, h }] = [product, this];
    const [beta, x] = [transcript.challenge("beta"), transcript.challenge("x")];
    const powers = rounds.map((_, number) => reduce(beta ** BigInt(number)));
    const products = [G, ...this.put("Cp", product.p_commitments)];
    const announced = points(steps.flatMap((step) => [step.b_pt, step.b_prime]));
    let expected = 1n;
    steps.forEach((step, j) => {
      transcript.put("M_B", step.b_pt);
      transcript.put("M_Bp", step.b_prime);
      const [c, [zX, zRx, zRz]] = [transcript.challenge("c_mul"), scalars([step.z_x, step.z_rx, step.z_rz])];
      const committed = rounds.map(({ commitments }, n): Term => [reduce(-zX * powers[n]), commitments[j]]);
      // prettier-ignore
      this.claims.push(
        claim("B1", [[zX, G], [zRx, h]], [[1n, announced[2 * j]], [c, products[j]]]),
        claim("B2", [[zX * x, G], ...committed, [zRz, h]], [[1n, announced[2 * j + 1]], [c, products[j + 1]]]),
      );
      expected = reduce(
        expected *
          (x -
            inner(
              powers,
              rounds.map(({ e }) => e[j]),
            )),
      );
    });
    const [blinding] = scalars([product.final_blind]);
    // prettier-ignore
    this.claims.push(claim("B3", [[1n, products[steps.length]]], [[expected, G], [blinding, h]]));
  }
}
