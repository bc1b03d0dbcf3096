/** A stock that is shared out among those who may draw from it (spec/defined-games.md, "Lanes"). */
import { sum } from "../lists";
import type { Table } from "../table";
import { MOST, movesFrom } from "./rules";
import type { CardsEffect, Effect, Place, Rules } from "./rules";

/** A seat, or the name of one of the table's piles. */
export type Lane = number | string;

export const laneOf = (place: Place, seat: number | null): Lane => (place.ofSeat ? seat! : place.name);

function mostCards(effects: readonly Effect[], at: number): number {
  const { count } = effects[at] as CardsEffect;
  if (count === "same") return mostCards(effects, at - 1);
  return count === "all" ? MOST : typeof count === "number" ? count : count.most;
}

function bound({ actions }: Rules, n: number, serves: (place: Place) => boolean): number {
  return sum(
    actions.flatMap(({ effects, perSeat, perDeal }) =>
      movesFrom(effects, "stock")
        .filter(({ to }) => serves(to!))
        .map((effect) => {
          const times = Math.min(perDeal, perSeat * (effect.seat === "mover" ? 1 : n), MOST);
          return mostCards(effects, effects.indexOf(effect)) * times;
        }),
    ),
  );
}

export class Lanes {
  /** It counts the slots that no lane wanted too. */
  size = 0;
  /** Whether the opening left every lane as many slots as its bound. */
  ample = false;
  private readonly lanes = new Map<Lane, { bound: number; slots: number[] }>();
  private batch = 1;

  constructor(
    private readonly table: Table,
    rules: Rules,
  ) {
    const n = table.seats.length;
    const ofSeat = bound(rules, n, (place) => place.ofSeat);
    for (const seat of table.seats) this.lanes.set(seat, { bound: ofSeat, slots: [] });
    for (const pile of rules.piles.filter((each) => !each.ofSeat))
      this.lanes.set(pile.name, { bound: bound(rules, n, (place) => place === pile), slots: [] });
  }

  /** Shares out these slots of the latest batch. The stock must be empty. */
  fill(slots: readonly number[]): void {
    [this.size, this.batch] = [slots.length, this.table.batch];
    const left = [...slots];
    for (let lanes = [...this.lanes.values()]; lanes.length > 0 && left.length > 0;) {
      lanes = lanes.filter((lane) => lane.slots.length < lane.bound);
      for (const lane of lanes) lane.slots.push(...left.splice(0, 1));
    }
    if (this.batch === 1)
      this.ample = [...this.lanes.values()].every((lane) => lane.slots.length === lane.bound);
  }

  /** The slots that are left in the lanes of the piles, and of the seats that are in. */
  get live(): number[] {
    return [...this.lanes].flatMap(([lane, { slots }]) =>
      typeof lane === "string" || this.table.seatsIn.includes(lane) ? slots : [],
    );
  }

  /** Slots are left over only if every lane has its bound, so some lane has a card while the stock has. */
  draw(lane: Lane): number {
    const slot = this.lanes.get(lane)!.slots.shift() ?? this.borrow();
    this.size--;
    this.table.drawnBy.set(slot, this.batch);
    return slot;
  }

  private borrow(): number {
    const longest = [...this.lanes.values()].reduce((a, b) => (b.slots.length > a.slots.length ? b : a));
    const slot = longest.slots.pop()!;
    this.table.decidedByPlay.add(slot);
    return slot;
  }
}
