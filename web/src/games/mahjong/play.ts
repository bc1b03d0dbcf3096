/** From the banker's first turn to the close. Each action gives the move that follows it, or null to close. */
import { RED_DRAGON, TILE_SUITS } from "../decks";
import { action, pile, type Action, type State, type Steps } from "../game";
import { allSame, ascending, count } from "../lists";
import type { Made, Table } from "../table";
import { text } from "../text";
import { seatAfter, suitOf, type Opening, type Variant } from "./opening";
import { seatPiles } from "./spread";
import { Wins } from "./wins";

type Next = Steps<Made | null>;

const BIRDS = text("Birds", "扎鸟");

function isChow(faces: readonly string[]): boolean {
  const [low, middle, high] = ascending(faces.map((face) => Number(face[0])));
  const suits = faces.map(suitOf);
  return allSame(suits) && TILE_SUITS.includes(suits[0]) && middle === low + 1 && high === low + 2;
}

export class Play {
  private readonly style: Variant["style"];
  private kongs = 0;
  /** Null until the first draw. */
  private lastDrawn: number | null = null;
  /** The latest tile that was discarded or added to a pung, and who has won on it. */
  private offered = { giver: 0, face: "", added: false, winners: [] as number[] };
  private readonly pungs = [0, 1, 2, 3].map(() => new Set<string>());
  /** The seats that have made a chow or a pung. */
  private readonly melded = new Set<number>();
  private readonly concealedKongs: Made[] = [];
  private birds: string[] = [];
  private readonly wins: Wins;

  constructor(
    private readonly table: Table,
    private readonly variant: Variant,
    private readonly opening: Opening,
  ) {
    this.style = variant.style;
    this.wins = new Wins(table, variant, opening);
    const middle = table.spread;
    table.spread = () => [
      ...middle(),
      pile(BIRDS, null, this.birds),
      ...seatPiles(table, this.concealedKongs),
    ];
  }

  *run(): Steps<State> {
    let move: Made | null = yield* this.firstTurn();
    while (move) move = yield* this.follow(move);
    yield* this.close();
    const banker = this.nextBanker();
    return this.style === "beijing" ? { banker, winds: this.opening.winds } : { banker };
  }

  private *follow(move: Made): Next {
    switch (move.action) {
      case "draw":
        return yield* this.serve(move.seat, this.opening.wall.splice(0, 1));
      case "discard":
        return yield* this.discard(move);
      case "chow":
      case "pung":
        return yield* this.meld(move);
      case "kong":
      case "concealed-kong":
        return yield* this.kong(move);
      case "added-kong":
        return yield* this.addedKong(move);
      case "self-draw":
        return yield* this.selfDraw(move);
      case "win":
        return yield* this.win(move);
      case "four-wilds":
        this.wins.add(move.seat, null, null);
        return null;
      default:
        return null;
    }
  }

  private next(seat: number, steps = 1): number {
    return seatAfter(this.opening.winds, seat, steps);
  }

  private others(seat: number): number[] {
    return this.table.seats.filter((other) => other !== seat);
  }

  private anyLeft(kongs = this.kongs): boolean {
    return this.opening.wall.length > (this.style === "bengbu" ? 13 + kongs : 0);
  }

  private get kongIsFinal(): boolean {
    return this.style === "bengbu" && this.kongs === 3;
  }

  private get kongIsPossible(): boolean {
    return this.kongIsFinal || this.anyLeft(this.kongs + 1);
  }

  private theDraw(seat: number): Action {
    return this.anyLeft() ? action(seat, "draw") : action(null, "end");
  }

  private wilds(seat: number, also: readonly number[] = []): number {
    return count(this.table.known([...this.table.hand(seat), ...also], seat), this.opening.wild);
  }

  private matchDiscard(faces: readonly string[]): boolean {
    return faces.every(
      (face) => face === this.offered.face || (this.variant.red_in_claims && face === RED_DRAGON),
    );
  }

  private serve(seat: number, tile: number[]): Steps<Made> {
    this.table.deal(seat, tile);
    [this.lastDrawn] = tile;
    return this.turn(seat, [seat]);
  }

  private *firstTurn(): Steps<Made> {
    const { table } = this;
    let undeclared = this.variant.declare_ready ? table.seats : [];
    for (;;) {
      const move = yield* this.turn(
        this.opening.banker,
        table.seats,
        undeclared.map((seat) => action(seat, "ready")),
      );
      const { seat } = move;
      if (move.action !== "ready") return move;
      undeclared = undeclared.filter((other) => other !== seat);
      table.fact(text(`Seat ${seat} declared itself ready`, `座位 ${seat} 报听`));
    }
  }

  private *turn(seat: number, served: readonly number[], also: readonly Action[] = []): Steps<Made> {
    const { table } = this;
    const actions = [action(seat, "discard", 1), action(seat, "self-draw", 1), ...also];
    if (this.kongIsPossible) {
      actions.push(action(seat, "concealed-kong", 4, { effect: "hide" }));
      if (this.pungs[seat].size > 0) actions.push(action(seat, "added-kong", 1));
    }
    if (this.style !== "beijing") return yield* table.offer(actions);

    actions.push(...served.map((each) => action(each, "four-wilds", 4, { effect: "show" })));
    const move = yield* table.offer(actions);
    if (move.action === "four-wilds") {
      table.rule(
        count(move.faces, this.opening.wild) === 4,
        "The four tiles are not all wild.",
        "这四张牌不全是混儿。",
      );
      return move;
    }
    for (const each of served) {
      if (each === seat && move.action === "self-draw") continue;
      table.claim(
        this.wilds(each, each === seat ? move.slots : []) < 4,
        "A seat held four wild tiles and did not declare them.",
        "有座位持有四张混儿却没有和牌。",
        each,
      );
    }
    return move;
  }

  private discard({ seat, faces: [face] }: Made): Next {
    const { table } = this;
    table.rule(face !== this.opening.wild, "A wild tile cannot be discarded.", "混儿不能打出。");
    const voidSuit = this.opening.voidSuits.get(seat);
    if (voidSuit && suitOf(face) !== voidSuit) {
      table.claim(
        !table.known(table.hand(seat)).map(suitOf).includes(voidSuit),
        "The seat kept a tile of its void suit and discarded another.",
        "手中还有定缺花色的牌，却打出了别的牌。",
      );
    }
    this.offered = { giver: seat, face, added: false, winners: [] };
    const others = this.others(seat);
    const actions = [this.theDraw(this.next(seat)), ...others.map((other) => action(other, "win"))];
    if (this.anyLeft()) {
      actions.push(...others.map((other) => action(other, "pung", 2)));
      if (this.kongIsPossible) actions.push(...others.map((other) => action(other, "kong", 3)));
      if (this.style === "beijing") actions.push(action(this.next(seat), "chow", 2));
    }
    return table.offer(actions);
  }

  private claimNoVoid(seat: number, faces: readonly string[]): void {
    this.table.claim(
      faces.every((face) => suitOf(face) !== this.opening.voidSuits.get(seat)),
      "A seat made a set in its void suit.",
      "不能碰或杠定缺花色的牌。",
      seat,
    );
  }

  private claimConcealedKong(seat: number, faces: readonly string[]): void {
    this.table.claim(
      allSame(faces),
      "A concealed kong is not four of one tile.",
      "暗杠的四张牌不相同。",
      seat,
    );
    this.claimNoVoid(seat, faces);
  }

  private meld({ seat, action: name, faces }: Made): Next {
    const { table } = this;
    const { face } = this.offered;
    if (name === "chow") {
      table.rule(isChow([face, ...faces]), "The tiles make no run with the discard.", "吃的牌组不成顺子。");
    } else {
      table.rule(
        this.matchDiscard(faces),
        "The tiles of the pung differ from the discard.",
        "碰的牌与打出的牌不同。",
      );
      this.pungs[seat].add(face);
    }
    this.melded.add(seat);
    this.claimNoVoid(seat, faces);
    const hand = table.hand(seat);
    if (this.style === "beijing" && hand.length < 4) {
      table.claim(
        this.wilds(seat) < hand.length,
        "The seat was left with only wild tiles, which cannot be discarded.",
        "吃碰后手中只剩混儿，无牌可打。",
      );
    }
    return table.offer([action(seat, "discard", 1)]);
  }

  private *kong(move: Made): Next {
    const { table } = this;
    const { seat, faces } = move;
    if (move.action === "kong") {
      table.rule(
        this.matchDiscard(faces),
        "The tiles of the kong differ from the discard.",
        "杠的牌与打出的牌不同。",
      );
      this.claimNoVoid(seat, faces);
    } else {
      this.claimConcealedKong(seat, table.known(move.slots));
      this.concealedKongs.push(move);
    }
    if (this.kongIsFinal) return null;
    yield* table.offer([action(seat, "draw")]);
    return yield* this.stand(seat);
  }

  private *addedKong({ seat, faces: [face] }: Made): Next {
    const pungs = this.pungs[seat];
    this.table.rule(pungs.has(face), "The seat has no pung of that tile.", "该座位没有碰过这张牌。");
    this.offered = { giver: seat, face, added: true, winners: [] };
    const move = yield* this.table.offer([
      ...this.others(seat).map((other) => action(other, "win")),
      this.kongIsFinal ? action(null, "end") : action(seat, "draw"),
    ]);
    if (move.action !== "draw") return move;
    pungs.delete(face);
    return yield* this.stand(seat);
  }

  private stand(seat: number): Steps<Made> {
    this.kongs++;
    return this.serve(seat, this.opening.wall.splice(-1));
  }

  private *selfDraw({ seat, faces }: Made): Next {
    const { table } = this;
    if (this.lastDrawn !== null) {
      table.claim(
        allSame([...faces, ...table.known([this.lastDrawn])]),
        "The winning tile is not the one just drawn.",
        "自摸的牌不是刚摸到的那张。",
      );
    }
    this.wins.add(seat, null, faces[0]);
    table.fact(text(`Seat ${seat} won by self-draw`, `座位 ${seat} 自摸`), faces);
    return this.style === "xueliu" ? yield* table.offer([this.theDraw(this.next(seat))]) : null;
  }

  private *win({ seat }: Made): Next {
    const { table } = this;
    const { giver, face, added, winners } = this.offered;
    if (this.style === "beijing") {
      table.rule(
        !this.melded.has(seat) || (added && !!this.variant.rob_after_meld),
        "After a chow or a pung, a seat cannot win on this tile.",
        "吃碰之后不能和这张牌。",
      );
      table.claim(
        this.wilds(seat) < 3,
        "With three wild tiles, a seat wins only by self-draw.",
        "有三张混儿时只能自摸。",
      );
    }
    this.wins.add(seat, giver, face);
    table.fact(text(`Seat ${seat} won on the tile of seat ${giver}`, `座位 ${seat} 和了座位 ${giver} 的牌`), [
      face,
    ]);
    if (this.style !== "xueliu" && !this.variant.several_winners) return null;
    winners.push(seat);
    const around = [1, 2, 3].map((steps) => this.next(giver, steps));
    const farthest = [...around].reverse().find((other) => winners.includes(other)) ?? seat;
    return yield* table.offer([
      ...around.filter((other) => !winners.includes(other)).map((other) => action(other, "win")),
      this.style === "xueliu" ? this.theDraw(this.next(farthest)) : action(null, "end"),
    ]);
  }

  private *close(): Steps {
    const { table } = this;
    for (const { seat, slots } of this.concealedKongs)
      this.claimConcealedKong(seat, yield* table.expose(slots));
    yield* this.wins.settle();
    if (this.variant.birds && this.wins.made.length > 0) {
      this.birds = yield* table.turnUp(this.opening.wall.slice(0, this.variant.birds));
      this.opening.wall.splice(0, this.birds.length);
      if (this.birds.length === 0) return;
      table.fact(BIRDS, this.birds);
      for (const { seat } of this.wins.made) this.tellHits(seat);
    }
  }

  /** A bird's number counts round the seats from the banker, and a red dragon hits for any winner. */
  private tellHits(seat: number): void {
    const hits = this.birds.filter(
      (face) => face === RED_DRAGON || this.next(this.opening.banker, Number(face[0]) - 1) === seat,
    );
    this.table.fact(
      text(`Birds that hit for seat ${seat}: ${hits.length}`, `座位 ${seat} 中鸟 ${hits.length} 只`),
      hits,
    );
  }

  private nextBanker(): number {
    const { banker } = this.opening;
    const rivals = this.wins.made.filter((win) => win.seat !== banker);
    if (this.style === "beijing") return rivals.length > 0 ? this.next(banker) : banker;
    if (this.style !== "bengbu") return this.next(banker);
    return rivals.some(({ giver }) => giver === null || giver === banker) ? this.next(banker, 3) : banker;
  }
}
