/** Works out, from counts alone, what a move will do (spec/defined-games.md, "Planning a move"). */
import { last } from "../../formats/builtins";
import { CheckFailure, type Args } from "../game";
import { sum } from "../lists";
import { text } from "../text";
import { HAND, hasCards, MOST, STOCK } from "./rules";
import type { CardsEffect, DefinedAction, Effect, Place, Rules, Whose } from "./rules";

/** One seat's share of an effect. */
export interface Leg {
  seat: number | null;
  receiver: number | null;
  count: number;
}

export interface Step {
  effect: Effect;
  legs: Leg[];
}

/** The deal as a move finds it. */
export interface Position {
  seatsIn: readonly number[];
  size(place: Place, seat: number | null): number;
  reshuffle: Rules["reshuffle"];
}

export interface Moving {
  mover: number | null;
  args: Args;
  /** How many cards the mover chose. */
  chosen: number;
}

/** A name for one seat's place, or for the table's. It is also the same for any seat if the place is the table's. */
export const keyOf = (place: Place, seat: number | null): string =>
  place.ofSeat ? `${place.name} ${seat}` : place.name;

/** Whether the receiver's note names the effect's cards. */
export const isNoted = (effect: CardsEffect): boolean => !effect.public && (!effect.to || effect.to === HAND);

export function rule(holds: boolean, en: string, zh: string): void {
  if (!holds) throw new CheckFailure(16, text(en, zh));
}

export function checkArgs(action: DefinedAction, args: Args, seatsIn: readonly number[]): void {
  for (const [name, kind] of action.args) {
    const value = args[name];
    const number = Number.isInteger(value) && (kind === "number" || seatsIn.includes(value as number));
    rule(
      kind === "word" ? typeof value === "string" : number,
      "A detail of the move is of the wrong kind, or names a seat that is not in.",
      "这个动作的参数类型不对，或指向不在局中的座位。",
    );
  }
}

/** Making one throws `CheckFailure` if the effects cannot be carried out. */
export class Plan {
  readonly steps: Step[] = [];
  private seatsIn: readonly number[];
  private readonly sizes = new Map<string, number>();

  constructor(
    effects: readonly Effect[],
    private readonly position: Position,
    private readonly moving: Moving,
  ) {
    this.seatsIn = position.seatsIn;
    let noted = 0;
    for (const effect of effects) {
      const legs = this.legsOf(effect);
      if (effect.type === "out")
        this.seatsIn = this.seatsIn.filter((seat) => !legs.some((leg) => leg.seat === seat));
      if (hasCards(effect)) {
        this.count(effect, legs);
        const hidden = typeof effect.count === "object" && !effect.public;
        noted += (hidden ? moving.chosen : 0) + (isNoted(effect) ? sum(legs.map(({ count }) => count)) : 0);
      }
      this.steps.push({ effect, legs });
    }
    rule(noted <= MOST, "The move would tell too many cards.", "这个动作告知的牌数过多。");
  }

  /** The number of cards in a place, as the effects so far leave it. */
  size(place: Place, seat: number | null = null): number {
    return this.sizes.get(keyOf(place, seat)) ?? this.position.size(place, seat);
  }

  private add(place: Place, seat: number | null, cards: number): void {
    this.sizes.set(keyOf(place, seat), this.size(place, seat) + cards);
  }

  private find(whose: Whose, from: number | null): number {
    const { mover, args } = this.moving;
    if (typeof whose === "string") return whose === "mover" ? mover! : Number(args[whose]);
    rule(this.seatsIn.length > 0, "No seat is left in.", "已经没有座位在局中。");
    const order = whose > 0 ? this.seatsIn : [...this.seatsIn].reverse();
    const next = order.findIndex((seat) => from === null || (whose > 0 ? seat > from : seat < from));
    return order[(Math.max(next, 0) + Math.abs(whose) - 1) % order.length];
  }

  private legsOf(effect: Effect): Leg[] {
    if (effect.type === "roll") return [];
    const { seat: whose } = effect;
    const seats =
      whose === "each" ? this.seatsIn : [whose === null ? null : this.find(whose, this.moving.mover)];
    return seats.map((seat) => {
      if (!hasCards(effect)) return { seat, receiver: null, count: 0 };
      const own = effect.to?.ofSeat ? seat : null;
      return { seat, receiver: effect.toSeat === null ? own : this.find(effect.toSeat, seat), count: 0 };
    });
  }

  private wanted({ count }: CardsEffect): number {
    if (count === "same") return last(this.steps)!.legs[0].count;
    return count === "all" ? MOST : typeof count === "number" ? count : this.moving.chosen;
  }

  private count(effect: CardsEffect, legs: Leg[]): void {
    const { from, to } = effect;
    const wanted = this.wanted(effect);
    if (from === STOCK) {
      const total = this.draw(wanted * legs.length, effect.count !== "all");
      legs.forEach((leg, i) => (leg.count = Math.ceil((total - i) / legs.length) || 0));
    } else {
      for (const leg of legs) {
        leg.count = Math.min(wanted, this.size(from, leg.seat));
        if (to) this.add(from, leg.seat, -leg.count);
      }
    }
    rule(
      effect.orFewer || effect.count === "all" || legs.every(({ count }) => count === wanted),
      "There are too few cards for this move.",
      "牌不够，无法完成这个动作。",
    );
    if (!to) return;
    for (const { receiver, count } of legs) {
      const isIn = receiver === null || this.seatsIn.includes(receiver);
      rule(isIn, "Cards cannot go to a seat that is out.", "不能把牌给已出局的座位。");
      this.add(to, receiver, count);
    }
  }

  /** Takes up to that many from the stock, and gives how many there were. */
  private draw(wanted: number, mayReshuffle: boolean): number {
    const { reshuffle } = this.position;
    const spare = reshuffle ? this.size(reshuffle.pile) - reshuffle.keep : 0;
    if (mayReshuffle && wanted > this.size(STOCK) && spare >= 2) {
      this.add(reshuffle!.pile, null, -spare);
      this.add(STOCK, null, spare);
    }
    const total = Math.min(wanted, this.size(STOCK));
    this.add(STOCK, null, -total);
    return total;
  }
}

export function planOpening({ opening, faces }: Rules, seats: readonly number[]): Plan {
  const size = (place: Place) => (place === STOCK ? faces.length : 0);
  return new Plan(opening, { seatsIn: seats, size, reshuffle: null }, { mover: null, args: {}, chosen: 0 });
}
