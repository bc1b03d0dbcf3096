/** A stock whose cards are picked only once their draw is logged (spec/defined-games.md, "Fresh draws"). */
import type { Steps } from "./game";
import type { Table } from "./table";

export class FreshStock {
  private slots: number[] = [];
  private picks = 0;

  constructor(private readonly table: Table) {}

  get size(): number {
    return this.slots.length;
  }

  /** These slots, which ascend, are the stock from now on. */
  fill(slots: readonly number[]): void {
    this.slots = [...slots];
  }

  *draw(): Steps<number> {
    const { table } = this;
    yield* table.renew();
    const [slot] = this.slots.splice(yield* table.pick(`pick ${++this.picks}`, this.size), 1);
    table.drawnBy.set(slot, table.batch);
    return slot;
  }
}
