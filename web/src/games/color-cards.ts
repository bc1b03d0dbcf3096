/** Colour cards: matching colours and ranks, with the pile reshuffled when the stock runs out. */
import { COLOR_CARDS, COLORS } from "./decks";
import { action, CheckFailure, pile, stateless, type Game, type State, type Steps } from "./game";
import { range } from "./lists";
import type { Made, Table } from "./table";
import { text } from "./text";

const isWild = (face: string) => face.startsWith("wild");
const colorOf = (face: string) => face.split("-")[0];
const rankOf = (face: string) => face.split("-")[1] ?? "";
const PENALTIES = new Map([
  ["draw2", 2],
  ["draw4", 4],
]);

class Deal {
  private readonly n: number;
  private stock: number[];
  private readonly pile: { slot: number; face: string }[] = [];
  private color = "";
  private turn = 0;
  private direction = 1;

  constructor(private readonly table: Table) {
    this.n = table.seats.length;
    this.stock = range(7 * this.n, COLOR_CARDS.length);
    table.spread = () => [
      pile(text("Stock", "牌库"), null, [], this.stock.length),
      pile(
        text("Discards", "弃牌堆"),
        null,
        this.pile.map(({ face }) => face),
      ),
    ];
  }

  *play(): Steps<State> {
    const { table, n } = this;
    table.seats.forEach((seat, i) => table.deal(seat, range(i, 7 * n, n)));
    [this.turn] = yield* table.roll("first", n);
    table.fact(text(`Seat ${this.seat} played first`, `座位 ${this.seat} 先出牌`));
    yield* this.startPile();
    for (let emptyDraws = 0; emptyDraws < n; this.step()) {
      let move = yield* this.offer("draw");
      if (move.action === "draw") {
        const drawn = yield* this.take(1);
        if (drawn.length === 0) {
          emptyDraws++;
          continue;
        }
        move = yield* this.offer("pass", drawn);
      }
      emptyDraws = 0;
      if (move.action === "pass") continue;
      this.lay(move);
      if (table.hand(move.seat).length === 0) {
        table.fact(text(`Seat ${move.seat} was first out of cards`, `座位 ${move.seat} 先出完牌`));
        return {};
      }
      yield* this.takeEffect(rankOf(this.top));
    }
    table.fact(text("A full round passed with no play and no card to draw", "整整一圈无人出牌，也无牌可摸"));
    return {};
  }

  private get seat(): number {
    return this.table.seats[this.turn];
  }

  private get top(): string {
    return this.pile[this.pile.length - 1].face;
  }

  private step(): void {
    this.turn = (this.turn + this.direction + this.n) % this.n;
  }

  private *startPile(): Steps {
    do {
      const slot = this.stock.shift();
      if (slot === undefined) {
        // A true stock always holds a number, so some of the faces that were named are false.
        throw new CheckFailure(19, text("No number card was turned up.", "始终没有翻出数字牌。"));
      }
      const [face] = yield* this.table.turnUp([slot]);
      this.pile.push({ slot, face });
    } while (!/^\d$/.test(rankOf(this.top)));
    this.color = colorOf(this.top);
    const passed = this.pile.slice(0, -1).map(({ face }) => face);
    if (passed.length > 0)
      this.table.fact(text("Turned up before the starting card", "起始牌之前翻开的牌"), passed);
    this.table.fact(text("Starting card", "起始牌"), [this.top]);
  }

  private offer(otherwise: string, among?: number[]): Steps<Made> {
    return this.table.offer([
      action(this.seat, "play", 1, { among }),
      action(this.seat, "wild", 1, { among, args: ["color"] }),
      action(this.seat, otherwise),
    ]);
  }

  private lay(move: Made): void {
    const { table } = this;
    const [face] = move.faces;
    table.rule(
      (move.action === "wild") === isWild(face),
      "A wild card, and no other, must name a colour.",
      "只有万能牌可以且必须指定颜色。",
    );
    if (isWild(face)) {
      this.color = String(move.args.color);
      table.rule(COLORS.includes(this.color), "There is no such colour.", "没有这种颜色。");
    } else {
      table.rule(
        colorOf(face) === this.color || (!isWild(this.top) && rankOf(face) === rankOf(this.top)),
        "The card matches neither the colour nor the top card.",
        "这张牌与当前颜色和上一张牌都不匹配。",
      );
      this.color = colorOf(face);
    }
    this.pile.push({ slot: move.slots[0], face });
  }

  private *takeEffect(rank: string): Steps {
    const penalty = PENALTIES.get(rank);
    if (rank === "reverse" && this.n > 2) this.direction = -this.direction;
    else if (rank === "reverse" || rank === "skip" || penalty) this.step();
    if (penalty) yield* this.take(penalty);
  }

  /** Gives the slots that the seat in turn got. */
  private *take(wanted: number): Steps<number[]> {
    const { table, seat } = this;
    const first = this.stock.splice(0, wanted);
    table.deal(seat, first);
    if (first.length === wanted || this.pile.length === 1) return first;
    const under = this.pile.splice(0, this.pile.length - 1);
    if (under.length === 1) {
      table.give(seat, [under[0].slot]);
      table.fact(text(`Seat ${seat} drew the only spare discard`, `座位 ${seat} 摸走了仅剩的一张弃牌`), [
        under[0].face,
      ]);
      return [...first, under[0].slot];
    }
    this.stock = yield* table.shuffle(under.map((card) => card.face));
    table.fact(text(`${under.length} played cards were reshuffled`, `${under.length} 张弃牌重新洗入牌堆`));
    const rest = this.stock.splice(0, wanted - first.length);
    table.deal(seat, rest);
    return [...first, ...rest];
  }
}

export const colorCards: Game = {
  ...stateless,
  name: "color-cards",
  title: text("Colour cards", "彩色牌"),
  notChecked: text(
    "Scores, calling the last card and challenges are not checked.",
    "不验证计分、最后一张牌的喊牌和质疑。",
  ),
  faces: COLOR_CARDS,
  sets: ["color-cards"],
  seats: { least: 2, most: 10 },
  play: (table) => new Deal(table).play(),
};
