/** Joins the state machine to storage, so that the state is only ever what has been saved. */
import type { Header, ReceiptLine, ReceiptStart } from "../formats/messages";
import { PlayerError } from "./errors";
import { Ledger } from "./ledger";
import type { ReceiptId, Store } from "./store";

type Line = ReceiptStart | ReceiptLine;

export class Journal {
  readonly ledger: Ledger;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: Store,
    private readonly id: ReceiptId,
  ) {
    this.ledger = new Ledger(id.seat);
  }

  /** Takes in what other tabs have saved. */
  refresh(): Promise<void> {
    return this.save(() => []);
  }

  /** Saves the lines that `decide` gives. If another tab saves first, they are dropped and it decides again. */
  save(decide: () => Line[] | Promise<Line[]>): Promise<void> {
    const done = this.queue.then(async () => {
      for (;;) {
        await this.read();
        const lines = await decide();
        if (lines.length === 0) return;
        const header = this.ledger.header ?? ((lines[0] as ReceiptStart).update.entry as Header);
        const texts = lines.map((line) => JSON.stringify(line));
        if (await this.store.append(this.id, header.dealer_key, this.ledger.lines.length, texts))
          return this.take(texts);
      }
    });
    this.queue = done.catch(() => {});
    return done;
  }

  private async read(): Promise<void> {
    const known = this.ledger.lines;
    // The last known line is read again, to notice a receipt that was cleared while this tab was open.
    const lines = await this.store.read(this.id, Math.max(known.length - 1, 0));
    if (known.length > 0 && lines.shift() !== known.at(-1)) {
      throw new PlayerError("storage", "the saved receipt was deleted or changed");
    }
    this.take(lines);
  }

  private take(texts: string[]): void {
    for (const text of texts) this.ledger.take(text);
  }
}
