/** Where a defined game's cards lie, and how they move (spec/defined-games.md, "Carrying out an effect"). */
import { sortFaces } from "../faces";
import { FreshStock } from "../fresh-stock";
import { pile as laid, type Pile, type Steps } from "../game";
import { ascending, range } from "../lists";
import type { Made, Parting, Table } from "../table";
import { text } from "../text";
import { laneOf, Lanes } from "./lanes";
import { isNoted, keyOf, type Leg } from "./plan";
import { HAND, STOCK, type CardsEffect, type Place, type Rules } from "./rules";
import { placeName } from "./words";

export type Draws = "lanes" | "fresh";

export class Cards {
  private readonly stock: Lanes | FreshStock;
  /** The stock until the opening is over, which draws from it in order. */
  private undealt: number[] | null;
  /** Each pile's slots, from the bottom, by `keyOf`. */
  private readonly piles = new Map<string, number[]>();
  /** The face that each card had when it was last made public. It is read only for face-up piles. */
  private readonly faces = new Map<number, string>();
  /** The seat in whose place the opening put a card, until that card first reaches a hand. */
  private readonly dealtTo = new Map<number, number>();
  /** The faces that the view was shown in each face-down pile, until a card joins or leaves it. */
  private readonly glimpsed = new Map<string, string[]>();
  private readonly drawnInMove = new Set<number>();

  constructor(
    private readonly table: Table,
    private readonly rules: Rules,
    draws: Draws,
  ) {
    this.stock = draws === "lanes" ? new Lanes(table, rules) : new FreshStock(table);
    this.undealt = range(0, rules.faces.length);
    table.piles = () => this.allPiles().map(({ pile }) => pile);
    table.parting = (seat) => this.parting(seat);
    table.spread = () => [
      laid(text("Stock", "牌库"), null, [], this.size(STOCK, null)),
      ...this.allPiles().map(({ place, pile: { seat, size, cards } }) =>
        laid(place.title, seat, this.glimpsed.get(keyOf(place, seat)) ?? cards, size),
      ),
    ];
  }

  endOpening(): void {
    this.stock.fill(this.undealt!);
    this.undealt = null;
  }

  startMove(): void {
    this.drawnInMove.clear();
  }

  size(place: Place, seat: number | null): number {
    if (place === STOCK) return this.undealt?.length ?? this.stock.size;
    return (place === HAND ? this.table.hand(seat!) : this.pile(place, seat)).length;
  }

  faceUp(place: Place, seat: number | null): string[] {
    return this.pile(place, seat).map((slot) => this.faces.get(slot)!);
  }

  /** Adds the face-up piles to the report. */
  tellPiles(): void {
    for (const { place, pile } of this.allPiles()) {
      const { en, zh } = placeName(place, pile.seat);
      if (pile.cards.length > 0) this.table.fact(text(`At the end, in ${en}`, `终局时的${zh}`), pile.cards);
    }
  }

  *carryOut(effect: CardsEffect, legs: readonly Leg[], move: Made | null): Steps {
    // All legs find their cards before any is put down, so that all seats can pass at once.
    const found =
      effect.from === STOCK
        ? yield* this.drawAll(effect, legs)
        : legs.map((leg) => this.find(effect, leg, move));
    if (effect.public) this.table.publish(found.flat());
    for (const [i, leg] of legs.entries()) {
      if (found[i].length === 0) continue;
      const slots = effect.public ? yield* this.publish(effect, leg, found[i], move) : found[i];
      if (isNoted(effect)) this.table.tell(leg.receiver!, slots);
      if (effect.to) this.put(effect, leg, slots);
      else if (!effect.public)
        this.table.gain(leg.receiver!, slots, "shown", placeName(effect.from, leg.seat));
      this.keepGlimpse(effect, leg, slots);
      if ((effect.to ?? effect.from).kind === "down") this.table.forget(slots);
    }
  }

  private parting(seat: number): Parting | null {
    if (!(this.stock instanceof Lanes && this.stock.ample)) return null;
    const parting: Parting = { wanted: this.stock.live, own: [] };
    for (const { place, pile } of this.allPiles())
      if (place.kind === "down")
        parting[pile.seat === seat ? "own" : "wanted"].push(...this.pile(place, pile.seat));
    return parting;
  }

  private keepGlimpse({ from, to }: CardsEffect, { seat, receiver }: Leg, slots: readonly number[]): void {
    const key = keyOf(from, seat);
    if (to) {
      this.glimpsed.delete(key);
      this.glimpsed.delete(keyOf(to, receiver));
    } else if (from.kind === "down") {
      const faces = this.table.seen(slots);
      if (faces.length > (this.glimpsed.get(key)?.length ?? 0)) this.glimpsed.set(key, faces);
    }
  }

  private pile(place: Place, seat: number | null): number[] {
    const key = keyOf(place, seat);
    if (!this.piles.has(key)) this.piles.set(key, []);
    return this.piles.get(key)!;
  }

  private allPiles(): { place: Place; pile: Pile }[] {
    return this.rules.piles.flatMap((place) =>
      (place.ofSeat ? this.table.seats : [null]).map((seat) => {
        const cards = place.kind === "up" ? this.faceUp(place, seat) : [];
        return { place, pile: { name: place.name, seat, size: this.size(place, seat), cards } };
      }),
    );
  }

  private *drawAll({ to }: CardsEffect, legs: readonly Leg[]): Steps<number[][]> {
    const { stock } = this;
    const found = legs.map((): number[] => []);
    for (let round = 0; legs.some(({ count }) => count > round); round++) {
      for (const [i, { count, receiver }] of legs.entries()) {
        if (count <= round) continue;
        if (this.size(STOCK, null) === 0) yield* this.reshuffle();
        const slot =
          this.undealt?.shift() ??
          (stock instanceof Lanes ? stock.draw(laneOf(to!, receiver)) : yield* stock.draw());
        this.drawnInMove.add(slot);
        found[i].push(slot);
      }
    }
    return found;
  }

  private *reshuffle(): Steps {
    const { pile, keep } = this.rules.reshuffle!;
    const taken = this.pile(pile, null).splice(0, this.size(pile, null) - keep);
    this.stock.fill(yield* this.table.shuffle(taken.map((slot) => this.faces.get(slot)!)));
    this.table.fact(
      text(`${taken.length} cards were reshuffled into the stock`, `${taken.length} 张牌重新洗入牌库`),
    );
  }

  /** Finds a leg's cards in a hand or a pile. A `move` also takes them out. */
  private find({ from, to, count }: CardsEffect, leg: Leg, move: Made | null): number[] {
    const { table } = this;
    const chosen = typeof count === "object" ? move : null;
    if (from === HAND) {
      const named = chosen !== null && chosen.faces.length > 0;
      const slots = named ? chosen.slots : ascending(chosen?.slots ?? table.hand(leg.seat!));
      if (to) table.take(leg.seat!, slots);
      return slots;
    }
    const pile = this.pile(from, leg.seat);
    if (!chosen) return pile[to ? "splice" : "slice"](pile.length - leg.count);
    const highest = (face: string) => pile.map((slot) => this.faces.get(slot)).lastIndexOf(face);
    return chosen.faces.flatMap((face) => pile.splice(highest(face), 1));
  }

  /** Makes a leg's cards public, and gives them in the order of their faces. */
  private *publish(effect: CardsEffect, leg: Leg, found: number[], move: Made | null): Steps<number[]> {
    const { table } = this;
    const { from, to } = effect;
    let slots = found;
    let faces: readonly string[];
    if (from.kind === "up") faces = slots.map((slot) => this.faces.get(slot)!);
    else if (typeof effect.count === "object") faces = move!.faces;
    else if (from !== HAND) faces = yield* table.turnUp(slots, []);
    else {
      faces = yield* table.expose(slots);
      slots = table.arrange(slots, faces);
    }
    slots.forEach((slot, i) => this.faces.set(slot, faces[i]));
    // What a seat lays on a face-up pile is reported with that pile, and what comes from one has been seen already.
    if (from.kind !== "up" && (to?.kind !== "up" || from !== HAND)) {
      const { en, zh } = to ? placeName(to, leg.receiver) : placeName(from, leg.seat);
      table.fact(
        to ? text(`Face up to ${en}`, `明牌进入${zh}`) : text(`Shown from ${en}`, `亮出${zh}`),
        sortFaces(table.game.sets, faces),
      );
    }
    return slots;
  }

  private put({ from, to }: CardsEffect, { seat, receiver }: Leg, slots: number[]): void {
    const { table, dealtTo } = this;
    if (from.ofSeat) table.shift(seat!);
    if (to!.ofSeat) table.shift(receiver!);
    const changesLane = from !== STOCK && from !== HAND && laneOf(from, seat) !== laneOf(to!, receiver);
    for (const slot of slots) {
      if (changesLane && (from.kind === "down" || this.drawnInMove.has(slot))) table.decidedByPlay.add(slot);
      if (from === STOCK && to !== HAND) table.laid.add(slot);
      if (this.undealt && receiver !== null) dealtTo.set(slot, receiver);
    }
    if (to !== HAND) return void this.pile(to!, receiver).push(...slots);
    for (const slot of slots) {
      const how = dealtTo.get(slot) === receiver ? "dealt" : from === STOCK ? "drawn" : "received";
      dealtTo.delete(slot);
      table.gain(receiver!, [slot], how);
    }
  }
}
