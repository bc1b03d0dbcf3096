/**
 * The wallet's receipts for a match's other seats. A deal cannot list one of its own match and number, so a dealer could
 * drop a deal and offer the match again in another seat, with another log (spec/wallet.md, "Listing").
 */
import { range } from "../games/lists";
import { Ledger } from "./ledger";
import type { ReceiptId, Shelf } from "./shelf";

const SEATS = range(0, 10);

export class OtherSeats {
  /** Each is replayed once, and then takes only the lines that were saved since. */
  private readonly ledgers = new Map<number, Ledger>();

  constructor(private readonly id: ReceiptId) {}

  /** Gives the error if one of them holds another log than this ledger does, under the same key. */
  async contradict(own: Ledger, shelf: Shelf): Promise<Error | undefined> {
    if (!own.header) return undefined;
    for (const seat of SEATS) {
      const id = { match: this.id.match, seat };
      if (seat === this.id.seat || (await shelf.receipt(id))?.dealerKey !== own.header.dealer_key) continue;
      const other = this.ledgers.get(seat) ?? new Ledger(seat);
      this.ledgers.set(seat, other);
      for (const text of await shelf.read(id, other.lines.length)) other.take(text);
      // A checked head stands for the whole log up to it. After a failure, a head is only the dealer's claim.
      const at = Math.min(own.sound, other.sound) - 1;
      if (at >= 0 && own.updates[at].head !== other.updates[at].head)
        return new Error(
          `the dealer has signed two histories: seat ${seat} of this match was given another log`,
        );
    }
    return undefined;
  }
}
