/** The players' joint seed, and the order and rolls that follow from it. */
import { shake256 } from "@noble/hashes/sha3.js";
import { digest, frame, fromHex, join, toHex, u32, utf8 } from "./bytes";

export interface Contribution {
  seat: number;
  value: string;
}

/** A seat's commitment to `value` under the lock with that hash. All three are hexadecimal. */
export function commitment(lock: string, seat: number, value: string): string {
  return toHex(digest("commitment", fromHex(lock), u32(seat), fromHex(value)));
}

export function jointSeed(lock: string, commitments: Contribution[], reveals: Contribution[]): Uint8Array {
  const list = (items: Contribution[]) =>
    join(items.flatMap(({ seat, value }) => [u32(seat), u32(32), fromHex(value)]));
  return digest("joint-seed", fromHex(lock), list(commitments), list(reveals));
}

function stream(input: Uint8Array): (bound: number) => number {
  const shake = shake256.create().update(input);
  const word = new Uint8Array(4);
  const view = new DataView(word.buffer);
  return (bound) => {
    for (;;) {
      shake.xofInto(word);
      const value = view.getUint32(0);
      if (value < 2 ** 32 - (2 ** 32 % bound)) return value % bound;
    }
  };
}

/** For each position, its place in the encrypted deck. */
export function permutation(seed: Uint8Array, size: number): number[] {
  const below = stream(frame("permutation", seed));
  const order = Array.from({ length: size }, (_, place) => place);
  for (let i = size - 1; i > 0; i--) {
    const j = below(i + 1);
    [order[i], order[j]] = [order[j], order[i]];
  }
  return order;
}

export function roll(seed: Uint8Array, name: string, bounds: readonly number[]): number[] {
  return bounds.map(stream(frame("roll", seed, utf8(name))));
}
