/** One batch's keys and decks at a blind table, and the proofs that speak of them (spec/blind.md, "The entries"). */
import { jointKey, keyEquations, openCard, seatKey, sharesEquations } from "../../crypto/blind";
import { shuffledDeck } from "../../crypto/blind";
import { fromBase64, fromHex, toHex } from "../../crypto/bytes";
import { decodeCiphertexts, type Ciphertexts } from "../../crypto/deck";
import { firstFalse, type Equation } from "../../crypto/equations";
import { decodeAll, decodePoint, type Point } from "../../crypto/group";
import { shuffleEquations } from "../../crypto/shuffle";
import { itemAt } from "../../formats/builtins";
import { same } from "../../formats/json";
import type { EntryOf } from "../../formats/messages";
import { demand, demandOf } from "../checks";

function demandTrue(seat: number, equations: Equation[] | null): void {
  demandOf(seat, equations !== null, 25);
  const wrong = firstFalse(equations);
  if (wrong) demandOf(seat, false, wrong.check);
}

const points = (keys: readonly Uint8Array[]) => keys.map((key) => decodePoint(key)!);

/** A method that takes `proven` leaves out the proofs if that is set. */
export class Mix {
  /** The holders' keys, by ascending seat. Null until they are logged. */
  keys: Uint8Array[] | null = null;
  /** The latest shuffle's deck. */
  deck: Uint8Array | null = null;
  private shuffles = 0;
  private decoded: Ciphertexts | null = null;
  private readonly lock: Uint8Array;
  /** The key that each secret gives. */
  private readonly derived = new Map<string, string>();

  constructor(
    hash: string,
    private readonly cards: readonly number[],
    readonly holders: readonly number[],
  ) {
    this.lock = fromHex(hash);
  }

  get waitsFor(): "keys" | "shuffle" | null {
    return !this.keys ? "keys" : this.shuffles < this.holders.length ? "shuffle" : null;
  }

  /** The seats whose key or shuffle is waited for. */
  get awaited(): readonly number[] {
    return this.keys ? this.holders.slice(this.shuffles, this.shuffles + 1) : this.holders;
  }

  /** Whether the seat's logged key is the one that this secret gives. */
  hasKey(seat: number, secret: string | undefined): boolean {
    const key = itemAt(this.keys ?? [], this.holders.indexOf(seat));
    if (!key || !secret) return false;
    if (!this.derived.has(secret))
      this.derived.set(secret, toHex(seatKey(fromHex(secret), this.lock).toBytes()));
    return this.derived.get(secret) === toHex(key);
  }

  takeKeys({ keys }: EntryOf<"keys">, proven: boolean): void {
    const seats = keys.map(({ seat }) => seat);
    demand(same(seats, this.holders), 67);
    const encoded = keys.map(({ key }) => fromHex(key));
    if (!proven) {
      for (const [i, { seat, proof }] of keys.entries()) {
        const key = decodePoint(encoded[i]);
        const equations = key && keyEquations({ lock: this.lock, seat, key }, fromBase64(proof));
        demandOf(seat, !equations || !key.is0(), 26);
        demandTrue(seat, equations);
      }
      demand(keys.length > 0 && !jointKey(points(encoded)).is0(), 26);
    }
    this.keys = encoded;
  }

  takeShuffle({ seat, deck, proof }: EntryOf<"shuffle">, proven: boolean): void {
    demandOf(this.awaited[0], seat === this.awaited[0], 69);
    const bytes = fromBase64(deck);
    let shuffled = null;
    if (!proven) {
      shuffled = shuffledDeck(this.lock, points(this.keys!), seat, bytes);
      const inputs = this.deck ? this.ciphertexts : this.cards;
      demandTrue(seat, shuffled && shuffleEquations(shuffled, inputs, fromBase64(proof)));
    }
    [this.deck, this.decoded] = [bytes, shuffled];
    this.shuffles++;
  }

  /** Checks 25, 72 and 73 for a holder's shares of these ascending positions. */
  checkShares(seat: number, positions: readonly number[], shares: Uint8Array, proof: Uint8Array): void {
    const key = decodePoint(this.keys![this.holders.indexOf(seat)])!;
    const decoded = decodeAll<Point>(shares, positions.length, decodePoint);
    const holder = { lock: this.lock, seat, key };
    demandTrue(seat, decoded && sharesEquations(holder, this.ciphertexts, positions, decoded, proof));
  }

  /** The card at a position, given every holder's share, or a holder's `secret` in place of its own. */
  open(position: number, shares: readonly Uint8Array[], secret?: string): number | null {
    const own = secret ? { secret: fromHex(secret), lock: this.lock } : undefined;
    return openCard(this.ciphertexts, position, points(shares), this.cards, own);
  }

  private get ciphertexts(): Ciphertexts {
    return (this.decoded ??= decodeCiphertexts(this.deck!)!);
  }
}
