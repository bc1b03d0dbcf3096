/** Joins the state machine to storage, so that between steps the state is only ever what has been saved. */
import { last } from "../formats/builtins";
import { MOST_LISTED, type ReceiptLine, type ReceiptStart } from "../formats/messages";
import { range } from "../games/lists";
import { DealIndex } from "./deal-index";
import { PlayerError } from "./errors";
import { Ledger } from "./ledger";
import { notify } from "./notices";
import { OtherSeats } from "./other-seats";
import type { ReceiptId, Shelf, Store } from "./shelf";
import { noteTimes } from "./times";
import type { PlayerMessage } from "./transport";

type Line = ReceiptStart | ReceiptLine;

export class Journal {
  ledger: Ledger;
  /** Is there once another seat's receipt has been found to hold another log of this match. */
  fork?: Error;
  private readonly otherSeats: OtherSeats;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: Store,
    private readonly id: ReceiptId,
  ) {
    this.ledger = new Ledger(id.seat);
    this.otherSeats = new OtherSeats(id);
  }

  /** Takes in what other tabs and tables have saved. */
  refresh(): Promise<void> {
    return this.inTurn(() =>
      this.store.transact("readonly", async (shelf) => {
        this.take(await this.unread(shelf));
        await this.forked(shelf);
      }),
    );
  }

  /** Reads what is new, decides, and saves the lines with all that follows from them, under the wallet's lock. */
  save(decide: (shelf: Shelf) => Line[] | Promise<Line[]>): Promise<void> {
    return this.inTurn(async () => {
      let saved = Infinity;
      let begun = Infinity;
      try {
        const told = await this.store.transact("readwrite", async (shelf) => {
          this.take(await this.unread(shelf));
          const lines = await decide(shelf);
          if (lines.length === 0) return [];
          saved = this.ledger.lines.length;
          begun = this.ledger.begun.length;
          return this.write(shelf, lines);
        });
        for (const id of told) notify(this.store.name, id);
      } catch (error) {
        if (saved < this.ledger.lines.length) this.rewind(saved);
        throw error;
      }
      await noteTimes(this.store, this.id, this.ledger.begun.slice(begun));
    });
  }

  /** Lists the other deals that stay open, and says whether this reveal, or these shares, may still be sent. */
  async listBefore(message: PlayerMessage): Promise<boolean> {
    let due = false;
    await this.save(async (shelf) => {
      const { ledger } = this;
      const wanted = [ledger.due, ...(ledger.duties?.unlogged ?? [])].map((each) => JSON.stringify(each));
      due = wanted.includes(JSON.stringify(message)) && !(await this.forked(shelf));
      if (!due) return [];
      const deals = ledger.standing!.unlisted(await shelf.toList(ledger.summary.dealerKey));
      return range(0, deals.length, MOST_LISTED).map((at) => ({
        type: "listed",
        version: 2,
        deals: deals.slice(at, at + MOST_LISTED),
      }));
    });
    return due;
  }

  private async forked(shelf: Shelf): Promise<boolean> {
    this.fork ??= await this.otherSeats.contradict(this.ledger, shelf);
    return !!this.fork;
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.queue.then(step);
    this.queue = done.catch(() => {});
    return done;
  }

  /** Gives the receipts that got an `ended` line. */
  private async write(shelf: Shelf, lines: Line[]): Promise<ReceiptId[]> {
    const texts = lines.map((line) => JSON.stringify(line));
    const changes = texts.flatMap((text) => this.ledger.take(text));
    const { summary } = this.ledger;
    await shelf.append(this.id, texts, summary);
    const index = new DealIndex(shelf, summary.dealerKey);
    await index.take(this.id, changes);
    return index.told;
  }

  /** A game's procedure cannot step back, so lines that were not saved after all are undone by starting again. */
  private rewind(count: number): void {
    const kept = this.ledger.lines.slice(0, count);
    this.ledger = new Ledger(this.id.seat);
    this.take(kept);
  }

  private async unread(shelf: Shelf): Promise<string[]> {
    const known = this.ledger.lines;
    // The last known line is read again, to notice a receipt that was cleared while this tab was open.
    const lines = await shelf.read(this.id, Math.max(known.length - 1, 0));
    if (known.length > 0 && lines.shift() !== last(known)) {
      throw new PlayerError("storage", "the saved receipt was deleted or changed");
    }
    return lines;
  }

  private take(texts: string[]): void {
    for (const text of texts) this.ledger.take(text);
  }
}
