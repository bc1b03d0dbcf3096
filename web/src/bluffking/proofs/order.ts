/** The public order that the players' seeds give to the encrypted deck. */
import { join, utf8 } from "../../crypto/bytes";
import { range } from "../../games/lists";

/** Chooses a number below `choices`, from a stream of 32-bit words. */
export type Pick = (next: () => number, choices: number) => number;

/** ChaCha20's key stream (RFC 8439), from a zero nonce and counter. */
function* chacha20(key: Uint8Array): Generator<number, never> {
  const bytes = new DataView(join([utf8("expand 32-byte k"), key, new Uint8Array(16)]).buffer);
  const start = Uint32Array.from(range(0, 16), (word) => bytes.getUint32(4 * word, true));
  for (; ; start[12]++) {
    const x = start.slice();
    const mix = (sum: number, added: number, turned: number, bits: number) => {
      x[sum] += x[added];
      const mixed = x[turned] ^ x[sum];
      x[turned] = (mixed << bits) | (mixed >>> (32 - bits));
    };
    for (let round = 0; round < 20; round++) {
      for (let a = 0; a < 4; a++) {
        // Even rounds mix the columns, and odd ones the diagonals.
        const [b, c, d] = [1, 2, 3].map((row) => 4 * row + ((a + row * (round % 2)) % 4));
        mix(a, b, d, 16);
        mix(c, d, b, 12);
        mix(a, b, d, 8);
        mix(c, d, b, 7);
      }
    }
    yield* x.map((word, at) => word + start[at]);
  }
}

/** Position `k` of the dealt deck holds the ciphertext whose number is item `k`. */
export function publicOrder(key: Uint8Array, count: number, pick: Pick): number[] {
  const [stream, order] = [chacha20(key), range(0, count)];
  for (let last = count - 1; last > 0; last--) {
    const other = pick(() => stream.next().value, last + 1);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

/** As Rust's `rand` 0.8 does it, which tries again far more often than it needs to. */
export const pick32: Pick = (next, choices) => {
  const zone = choices * 2 ** Math.clz32(choices);
  for (;;) {
    const product = next() * choices;
    if (product % 2 ** 32 < zone) return Math.floor(product / 2 ** 32);
  }
};

export const pick64: Pick = (next, choices) => {
  const count = BigInt(choices);
  const zone = (((1n << 64n) - 1n) / count) * count;
  for (;;) {
    const value = BigInt(next()) | (BigInt(next()) << 32n);
    if (value < zone) return Number(value % count);
  }
};
