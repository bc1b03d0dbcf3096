/** What blackjack and baccarat share: the cards, the cut card and the bets (spec/shoes.md, "The shoe"). */
import { PLAYING_CARDS, STANDARD } from "../decks";
import { FreshStock } from "../fresh-stock";
import { action, pile, type Game, type Pile, type PileState, type State, type Steps } from "../game";
import { hasExactly, range, repeat } from "../lists";
import type { Made, Table } from "../table";
import { text, type Text } from "../text";

export const SHOE_OPTIONS = {
  decks: [1, 2, 3, 4, 5, 6, 7, 8],
  cut: [50, 55, 60, 65, 70, 75, 80, 85, 90, 95],
  one_round: [false, true],
} as const;

export interface ShoeOptions {
  decks: number;
  cut: number;
  one_round: boolean;
}

/** Cards that lie face up together during a round. The table's have no seat. */
export interface Spot {
  name: string;
  seat: number | null;
  faces: string[];
}

const SPOT_TITLES: Record<string, Text> = {
  hand: text("Split hand", "分出的一手牌"),
  house: text("The house", "庄家"),
  player: text("Player", "闲家"),
  banker: text("Banker", "庄家"),
};

interface Rounds {
  betArgs: readonly string[];
  /** Whether a round needs a seat that has bet. */
  needsBet: boolean;
  /** `playing` is the seats whose latest move is a bet. */
  play(shoe: Shoe, playing: readonly number[]): Steps;
}

export class Shoe {
  /** The round's cards, which become discards when the next is dealt. */
  spots: Spot[] = [];
  /** The house's card that is still face down. */
  hole: { spot: Spot; slot: number } | null = null;
  private readonly stock: FreshStock;
  private readonly discards: string[] = [];
  private drawn = 0;
  private round = 0;

  constructor(readonly table: Table) {
    this.stock = new FreshStock(table);
    this.stock.fill(range(0, table.game.faces.length));
    table.piles = () => this.spots.map((spot) => this.pileOf(spot));
    table.spread = () => this.spread();
  }

  get available(): number {
    return this.stock.size + (this.discards.length >= 2 ? this.discards.length : 0);
  }

  *play(cut: number, rounds: Rounds): Steps {
    const { table } = this;
    while (this.drawn < cut) {
      const playing = yield* this.takeBets(rounds);
      if (!playing) return;
      this.discards.push(...this.spots.splice(0).flatMap(({ faces }) => faces));
      for (const seat of table.seats) table.take(seat, table.hand(seat));
      this.round++;
      yield* rounds.play(this, playing);
    }
  }

  /** Draws a card for each spot in order, and turns them up together. The last stays down if it is the `hole`. */
  *draw(spots: readonly Spot[], { hole = false } = {}): Steps {
    const { table, stock } = this;
    const slots: number[] = [];
    while (slots.length < spots.length) {
      if (stock.size === 0) {
        stock.fill(yield* table.shuffle(this.discards.splice(0)));
        this.fact(text("The shoe ran out, and the discards were reshuffled", "牌靴用完，弃牌重新洗入"));
      }
      slots.push(yield* stock.draw());
      this.drawn++;
    }
    const down = hole ? slots.pop() : undefined;
    const laid = slots.filter((_, i) => spots[i].seat === null);
    // QuickJS cannot compile a `yield*` in the head of this loop.
    const turned = yield* table.turnUp(slots, laid);
    for (const [i, face] of turned.entries()) {
      const { seat, faces } = spots[i];
      faces.push(face);
      if (seat !== null) table.gain(seat, [slots[i]], "drawn");
    }
    if (down !== undefined) this.hole = { spot: spots[slots.length], slot: down };
  }

  *turnUpHole(): Steps {
    const { spot, slot } = this.hole!;
    spot.faces.push(...(yield* this.table.turnUp([slot])));
    this.hole = null;
  }

  checkAmount({ args }: Made): void {
    this.table.rule(Number.isInteger(args.amount), "An amount must be a whole number.", "金额须为整数。");
  }

  fact(words: Text, spot?: Spot): void {
    const { faces = [], seat = null } = spot ?? {};
    this.table.facts.push({
      text: words,
      cards: [...faces],
      round: this.round,
      ...(seat !== null && { seat }),
    });
  }

  private pileOf(spot: Spot): Pile {
    const { name, seat, faces } = spot;
    return { name, seat, size: faces.length + Number(this.hole?.spot === spot), cards: [...faces] };
  }

  /** A seat's cards are its hand, so they are laid out apart only once it has split them. */
  private spread(): PileState[] {
    const spots = this.spots.filter(
      (spot) => spot.seat === null || this.spots.some((other) => other !== spot && other.seat === spot.seat),
    );
    return [
      ...spots.map((spot) => pile(SPOT_TITLES[spot.name], spot.seat, spot.faces, this.pileOf(spot).size)),
      pile(text("Shoe", "牌靴"), null, [], this.stock.size),
    ];
  }

  /** Gives the seats that bet, or null if all have left. */
  private *takeBets({ betArgs, needsBet }: Rounds): Steps<number[] | null> {
    const { table } = this;
    const latest = new Map<number, string>();
    while (table.seatsIn.length > 0) {
      const playing = table.seatsIn.filter((seat) => latest.get(seat) === "bet");
      const ready = table.seatsIn.every((seat) => latest.has(seat)) && (playing.length > 0 || !needsBet);
      const move = yield* table.offer([
        ...table.seatsIn.flatMap((seat) => [
          action(seat, "bet", 0, { args: betArgs }),
          action(seat, "pass"),
          action(seat, "leave", 0, { leaves: true }),
        ]),
        ...(ready ? [action(null, "deal")] : []),
      ]);
      if (move.action === "deal") return playing;
      if (move.action === "bet") this.checkAmount(move);
      if (move.action === "leave") table.putOut(move.seat);
      latest.set(move.seat, move.action);
    }
    return null;
  }
}

/** A card's number, 1 for an ace, and 10 for a ten or a court card. */
export const pips = (face: string): number => (face[0] === "A" ? 1 : Number(face[0]) || 10);

export function shoeGame(
  about: Pick<Game, "name" | "title" | "notChecked" | "seats">,
  options: ShoeOptions,
  rounds: Rounds,
): Game {
  const faces = STANDARD.flatMap((face) => repeat(face, options.decks));
  const cut = options.one_round ? 1 : Math.floor((faces.length * options.cut) / 100);
  return {
    ...about,
    faces,
    sets: PLAYING_CARDS,
    freshDraws: true,
    firstState: { cut },
    allows: (state) => hasExactly(state, ["cut"]) && state.cut === cut,
    isOver: () => false,
    *play(table): Steps<State> {
      yield* new Shoe(table).play(cut, rounds);
      return { cut };
    },
  };
}
