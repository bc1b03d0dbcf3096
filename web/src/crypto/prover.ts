/**
 * A seat's side of the proofs in spec/blind.md. Each function is pure, and takes and gives plain data, so a worker can
 * run it. Secret scalars go to `secretSum` alone.
 */
import { jointKey, keyStatement, seatKey, seatScalar, sharesStatement, shufflerContext } from "./blind";
import { digest, join } from "./bytes";
import { ciphertextsOf, decodeCiphertexts, inputDeck } from "./deck";
import { decodePoint, deriveScalars, encodeScalar, G, type Point, reduce, secretSum, sum } from "./group";
import { permutation } from "./seed";
import { proveOrder } from "./shuffle-prover";
import type { Transcript } from "./transcript";

interface Request {
  /** The hash of the batch's lock. */
  lock: Uint8Array;
  seat: number;
  /** 32 fresh random bytes, used for this request alone. */
  random: Uint8Array;
}

export interface KeyRequest extends Request {
  /** The 32 bytes that the device saved for this lock. */
  secret: Uint8Array;
}

export interface ShuffleRequest extends Request {
  /** The holders' keys, by ascending seat. */
  keys: readonly Uint8Array[];
  /** The batch's ascending card ids for the first shuffler, and the deck before for the others. */
  inputs: readonly number[] | Uint8Array;
}

export interface SharesRequest extends KeyRequest {
  /** The batch's last deck. */
  deck: Uint8Array;
  /** Ascending. */
  positions: readonly number[];
}

function decoded<T>(value: T | null, name: string): T {
  if (value === null) throw new RangeError(`the ${name} to prove with does not decode`);
  return value;
}

function demand32(values: Record<string, Uint8Array>): void {
  for (const [name, bytes] of Object.entries(values))
    if (bytes.length !== 32) throw new RangeError(`\`${name}\` must be 32 bytes`);
}

/** Proves that one scalar, `x`, takes each base to its point in the statement. */
function proveScalar(
  statement: Transcript,
  x: bigint,
  bases: readonly Point[],
  random: Uint8Array,
): Uint8Array {
  const [k] = deriveScalars(1, "nonces", encodeScalar(x), statement.hash(), random);
  const masks = join(bases.map((base) => secretSum([[k, base]]).toBytes()));
  const c = statement.absorb("masks", masks).challenge("c");
  return join([masks, encodeScalar(reduce(k + c * x))]);
}

export function proveKey({ lock, seat, secret, random }: KeyRequest): { key: Uint8Array; proof: Uint8Array } {
  demand32({ lock, secret, random });
  const key = seatKey(secret, lock);
  const proof = proveScalar(keyStatement({ lock, seat, key }), seatScalar(secret, lock), [G], random);
  return { key: key.toBytes(), proof };
}

export function proveShuffle(request: ShuffleRequest): { deck: Uint8Array; proof: Uint8Array } {
  const { lock, seat, inputs, random } = request;
  demand32({ lock, random });
  const keys = request.keys.map((key) => decoded(decodePoint(key), "key"));
  const [context, key] = [shufflerContext(lock, keys, seat), jointKey(keys)];
  if (key.is0()) throw new RangeError("the joint key is the identity, which hides nothing");
  const before = inputDeck(ArrayBuffer.isView(inputs) ? decoded(decodeCiphertexts(inputs), "deck") : inputs);

  const seed = digest("shuffle-secret", random, context, before.bytes);
  const order = permutation(seed, before.a.length);
  const randomisers = deriveScalars(order.length, "deck-randomisers", seed);
  // prettier-ignore
  const hide = (half: Point[], base: Point) => order.map((from, i) => secretSum([[1n, half[from]], [randomisers[i], base]]));
  const deck = { ...ciphertextsOf(hide(before.a, G), hide(before.b, key)), context, key };
  return { deck: deck.bytes, proof: proveOrder(deck, before, order, randomisers, random) };
}

/** The shares of one batch's positions, joined, and their one proof. */
export function proveShares(request: SharesRequest): { points: Uint8Array; proof: Uint8Array } {
  const { lock, seat, secret, deck, positions, random } = request;
  demand32({ lock, secret, random });
  const x = seatScalar(secret, lock);
  const firsts = positions.map((at) =>
    decoded(at >= 0 ? decodePoint(deck.subarray(64 * at, 64 * at + 32)) : null, "position"),
  );
  const shares = firsts.map((first) => secretSum([[x, first]]));
  const holder = { lock, seat, key: seatKey(secret, lock) };
  const { transcript, weights } = sharesStatement(holder, deck, positions, shares);
  const combined = sum(firsts.map((first, j) => [weights[j], first]));
  return {
    points: join(shares.map((share) => share.toBytes())),
    proof: proveScalar(transcript, x, [G, combined], random),
  };
}
