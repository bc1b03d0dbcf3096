/** Blackjack, in which every choice of the house is checked (spec/shoes.md). */
import { action, type Action, type Game, type Steps } from "../game";
import { sum } from "../lists";
import type { Made, Table } from "../table";
import { joined, text, type Text } from "../text";
import { pips, SHOE_OPTIONS, shoeGame, type Shoe, type ShoeOptions, type Spot } from "./shoe";

const FLAG = [false, true] as const;
export const BLACKJACK_OPTIONS = {
  ...SHOE_OPTIONS,
  hit_soft_17: FLAG,
  peek: FLAG,
  hit_on_21: FLAG,
  play_split_aces: FLAG,
};

interface Options extends ShoeOptions {
  hit_soft_17: boolean;
  peek: boolean;
  hit_on_21: boolean;
  play_split_aces: boolean;
}

interface Hand extends Spot {
  seat: number;
  split: boolean;
  /** The move that ended it, if any. */
  ending?: string;
}

const isSoft = (faces: readonly string[]) =>
  faces.some((face) => face[0] === "A") && sum(faces.map(pips)) <= 11;
const total = (faces: readonly string[]) => sum(faces.map(pips)) + (isSoft(faces) ? 10 : 0);
const isNatural = (faces: readonly string[], split: boolean) =>
  !split && faces.length === 2 && total(faces) === 21;

function outcome(faces: readonly string[], split = false, ending?: string): Text {
  if (isNatural(faces, split)) return text("blackjack", "黑杰克");
  const remarks = [
    text(`${total(faces)}`, `${total(faces)} 点`),
    split && text("split", "分牌"),
    ending === "double" && text("doubled", "加倍"),
    ending === "surrender" && text("surrendered", "投降"),
    total(faces) > 21 && text("bust", "爆牌"),
  ].filter((each) => each !== false);
  return joined(remarks, text(", ", "，"));
}

class Round {
  private readonly table: Table;
  private readonly house: Spot = { name: "house", seat: null, faces: [] };
  private readonly hands: Hand[];
  /** The seats that may still insure. */
  private insurers: readonly number[] = [];

  constructor(
    private readonly shoe: Shoe,
    private readonly playing: readonly number[],
    private readonly options: Options,
  ) {
    this.table = shoe.table;
    this.hands = playing.map((seat) => ({ name: "hand", seat, faces: [], split: false }));
  }

  *play(): Steps {
    const { shoe, table, house, hands } = this;
    shoe.spots = [...hands, house];
    yield* shoe.draw([...shoe.spots, ...shoe.spots], { hole: true });
    const first = pips(house.faces[0]);
    if (first === 1) this.insurers = this.playing;

    let said: string | null = null;
    if (this.options.peek && (first === 1 || first === 10)) {
      said = (yield* this.offer([action(null, "blackjack"), action(null, "no-blackjack")])).action;
      this.insurers = [];
      const hole = [shoe.hole!.slot];
      if (table.knowsAll(hole)) this.checkPeek(said, [...house.faces, ...table.known(hole)]);
    }
    // A split adds a hand to the list while it is being played through.
    if (said !== "blackjack") for (const hand of hands) yield* this.playHand(hand);
    yield* shoe.turnUpHole();
    if (said) this.checkPeek(said, house.faces);
    if (said !== "blackjack") yield* this.playHouse();

    for (const hand of hands) {
      const { en, zh } = outcome(hand.faces, hand.split, hand.ending);
      shoe.fact(text(`Seat ${hand.seat}: ${en}`, `座位 ${hand.seat}：${zh}`), hand);
    }
    const { en, zh } = outcome(house.faces);
    shoe.fact(text(`The house: ${en}`, `庄家：${zh}`), house);
  }

  /** Gives the first move that is not insurance. */
  private *offer(actions: readonly Action[]): Steps<Made> {
    for (;;) {
      const insurance = this.insurers.map((seat) => action(seat, "insure", 0, { args: ["amount"] }));
      const move = yield* this.table.offer([...actions, ...insurance]);
      if (move.action !== "insure") return move;
      this.shoe.checkAmount(move);
      this.insurers = this.insurers.filter((seat) => seat !== move.seat);
    }
  }

  private checkPeek(said: string, faces: readonly string[]): void {
    this.table.rule(
      (said === "blackjack") === (total(faces) === 21),
      "The house said falsely whether it had blackjack.",
      "庄家没有如实说明自己是不是黑杰克。",
    );
  }

  private isOver({ faces, split, ending }: Hand): boolean {
    const { hit_on_21, play_split_aces } = this.options;
    return (
      !!ending || total(faces) > (hit_on_21 ? 21 : 20) || (split && pips(faces[0]) === 1 && !play_split_aces)
    );
  }

  private *playHand(hand: Hand): Steps {
    const { shoe, hands } = this;
    const { seat, faces } = hand;
    while (!this.isOver(hand)) {
      const two = faces.length === 2;
      const pair = two && pips(faces[0]) === pips(faces[1]);
      const open = {
        stand: true,
        hit: shoe.available >= 1,
        double: two && shoe.available >= 1,
        split: pair && shoe.available >= 2 && hands.filter((each) => each.seat === seat).length < 4,
        surrender: two && !hand.split,
      };
      const move = yield* this.offer(
        Object.entries(open).flatMap(([name, isOpen]) =>
          isOpen ? [action(seat, name, 0, { draws: name !== "stand" && name !== "surrender" })] : [],
        ),
      );
      if (move.action === "split") {
        hand.split = true;
        const next = { ...hand, faces: faces.splice(1) };
        hands.splice(hands.indexOf(hand) + 1, 0, next);
        shoe.spots = [...hands, this.house];
        yield* shoe.draw([hand, next]);
        continue;
      }
      if (move.action === "hit" || move.action === "double") yield* shoe.draw([hand]);
      if (move.action !== "hit") hand.ending = move.action;
    }
  }

  private *playHouse(): Steps {
    const { shoe, table, house, options } = this;
    const opposed = this.hands.some(
      ({ faces, split, ending }) =>
        total(faces) <= 21 && ending !== "surrender" && (options.hit_on_21 || !isNatural(faces, split)),
    );
    for (;;) {
      const standsFrom = options.hit_soft_17 && isSoft(house.faces) ? 18 : 17;
      const move = yield* table.offer([action(null, "draw"), action(null, "stand")]);
      table.rule(
        (move.action === "draw") === (total(house.faces) < standsFrom && opposed && shoe.available >= 1),
        "The house drew when it had to stand, or stood when it had to draw.",
        "庄家该停牌时要了牌，或该要牌时停了牌。",
      );
      if (move.action === "stand") return;
      yield* shoe.draw([house]);
    }
  }
}

export const blackjack = (options: Options): Game =>
  shoeGame(
    {
      name: "blackjack",
      title: text("Blackjack", "二十一点"),
      notChecked: text("The sizes of bets, and payouts, are not checked.", "不验证下注金额和赔付。"),
      seats: { least: 1, most: 7 },
    },
    options,
    {
      betArgs: ["amount"],
      needsBet: true,
      play: (shoe, playing) => new Round(shoe, playing, options).play(),
    },
  );
