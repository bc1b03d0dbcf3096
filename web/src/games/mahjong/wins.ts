/** A deal's wins: each is judged when it is made, and again when the close has shown its tiles. */
import { sortFaces } from "../faces";
import type { Steps } from "../game";
import type { Table } from "../table";
import { text } from "../text";
import type { Opening, Variant } from "./opening";
import { isWinningShape } from "./shapes";

export interface Win {
  seat: number;
  /** Null unless it is a win on another seat's tile. */
  giver: number | null;
  /** The winning tile, which four wilds do not have. */
  tile: string | null;
  hand: readonly number[];
}

export class Wins {
  readonly made: Win[] = [];

  constructor(
    private readonly table: Table,
    private readonly variant: Variant,
    private readonly opening: Opening,
  ) {}

  /** Makes the shape claim. The move must have taken effect. */
  add(seat: number, giver: number | null, tile: string | null): void {
    const { table } = this;
    const win = { seat, giver, tile, hand: table.hand(seat) };
    if (this.variant.judge_wins && tile !== null) this.claimShape(win, table.known(win.hand, seat));
    this.made.push(win);
  }

  /** Steps 2 and 3 of the close. */
  *settle(): Steps {
    const { table, variant } = this;
    const exposed: string[][] = [];
    for (const seat of table.seats) {
      const won = this.made.some((win) => win.seat === seat);
      if (!won && !variant.settle_losers) continue;
      exposed[seat] = yield* table.expose(table.hand(seat));
      table.fact(
        won && variant.style !== "xueliu"
          ? text(`The winning hand of seat ${seat}`, `座位 ${seat} 和牌时的手牌`)
          : text(`The hand of seat ${seat} at the end`, `座位 ${seat} 终局时的手牌`),
        sortFaces(table.game.sets, exposed[seat]),
      );
    }
    for (const win of this.made) {
      const { seat, tile, hand } = win;
      if (tile === null) continue;
      if (variant.judge_wins) {
        this.claimShape(win, variant.style === "xueliu" ? yield* table.recall(hand) : exposed[seat]);
      } else if (!this.hasShape(win, table.known(hand, seat))) table.warn("no-winning-shape", seat);
    }
  }

  /** `faces` are those of the winning hand that are known. */
  private hasShape({ seat, tile, hand }: Win, faces: readonly string[]): boolean {
    const { wild, voidSuits } = this.opening;
    const rules = { style: this.variant.style, wild, voidSuit: voidSuits.get(seat) };
    return isWinningShape([...faces, tile!], rules, hand.length - faces.length);
  }

  private claimShape(win: Win, faces: readonly string[]): void {
    this.table.claim(
      this.hasShape(win, faces),
      "A seat won with tiles that are no winning shape.",
      "有座位和牌，但其手牌不成和牌牌型。",
      win.seat,
    );
  }
}
