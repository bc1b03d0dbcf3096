/** One deal of a defined game: its offers and moves (spec/defined-games.md, "A deal"). */
import { itemAt } from "../../formats/builtins";
import type { Bounds, Condition } from "../../formats/definition";
import { action, type Action, type State, type Steps } from "../game";
import { allSame, count, sum } from "../lists";
import type { Made, Table } from "../table";
import { text } from "../text";
import { draws, endsUnguarded, picksSeat } from "./analysis";
import { Cards, type Draws } from "./cards";
import { checkArgs, Plan, planOpening } from "./plan";
import { filled, HAND, hasCards, STOCK } from "./rules";
import type { DefinedAction, RollEffect, Rules } from "./rules";
import { quote } from "./words";

function within(value: number, bounds: Bounds | undefined): boolean {
  const { least, most } = filled(bounds);
  return least <= value && value <= most;
}

/** What an action's entry looks like, and what the wallet and the report need to know of it. */
function offerOf(defined: DefinedAction): Action {
  const { name, args, effects } = defined;
  const traits = {
    args: [...args.keys()],
    draws: draws(defined),
    leaves: effects.some((effect) => effect.type === "out" && effect.seat === "mover"),
    shows: effects.some(
      (effect) => effect.type === "show" && effect.public && effect.from.ofSeat && effect.seat === "mover",
    ),
  };
  const first = itemAt(effects, 0);
  if (!first || !hasCards(first) || typeof first.count !== "object") return action(null, name, 0, traits);
  const chosen =
    first.from === HAND
      ? ({ effect: first.public ? "show" : "mark" } as const)
      : ({ effect: "name", pile: first.from.name } as const);
  return action(null, name, [first.count.least, first.count.most], { ...traits, ...chosen });
}

export class Deal {
  private readonly cards: Cards;
  private readonly offers: Map<DefinedAction, Action>;
  /** How often each action was made: by all under its name, and by one seat under its name and that seat. */
  private readonly made = new Map<string, number>();
  private readonly movedInRound = new Set<number>();
  /** The table's actions that give a warning when they are first open. */
  private readonly doubtful: Record<"optional-draw" | "table-picks-seat", Set<DefinedAction>>;

  constructor(
    private readonly table: Table,
    private readonly rules: Rules,
    kind: Draws,
    optional: readonly DefinedAction[],
  ) {
    this.cards = new Cards(table, rules, kind);
    this.offers = new Map(rules.actions.map((each) => [each, offerOf(each)]));
    this.doubtful = {
      "optional-draw": new Set(optional),
      "table-picks-seat": new Set(rules.actions.filter(picksSeat)),
    };
  }

  *play(): Steps<State> {
    const { table, rules, cards } = this;
    const opening = planOpening(rules, table.seats);
    const places = [HAND, ...rules.piles.filter(({ ofSeat }) => ofSeat)];
    const sizes = table.seats.map((seat) => sum(places.map((place) => opening.size(place, seat))));
    if (!allSame(sizes)) table.warn("unequal-hands");
    if (endsUnguarded(rules, table.seats.length)) table.warn("unguarded-end");
    yield* this.carryOut(opening, null);
    cards.endOpening();

    for (;;) {
      const ends = rules.end.some((condition) => this.holds(condition, null));
      const move = yield* table.offer([...this.openActions(), ...(ends ? [action(null, "end")] : [])]);
      if (move.action === "end") break;
      yield* this.carryOut(this.accept(move), move);
    }
    cards.tellPiles();
    return {};
  }

  private times(name: string, seat: number | null = null): number {
    return this.made.get(seat === null ? name : `${name} ${seat}`) ?? 0;
  }

  private get active(): number[] {
    return this.table.seatsIn.filter((seat) => !this.table.resting.has(seat));
  }

  private holds(condition: Condition, seat: number | null): boolean {
    const { after = [], before = [], after_own = [], before_own = [] } = condition;
    const { table } = this;
    return (
      after.every((name) => this.times(name) > 0) &&
      before.every((name) => this.times(name) === 0) &&
      after_own.every((name) => this.times(name, seat) > 0) &&
      before_own.every((name) => this.times(name, seat) === 0) &&
      within(table.seatsIn.length, condition.seats_in) &&
      within(table.seatsIn.filter((each) => table.hand(each).length === 0).length, condition.empty_hands) &&
      within(this.cards.size(STOCK, null), condition.stock) &&
      (!condition.all_moved || this.active.every((each) => this.movedInRound.has(each)))
    );
  }

  private openActions(): Action[] {
    const { table } = this;
    return [...this.offers].flatMap(([defined, offer]) => {
      const { name, by, perSeat, perDeal, when } = defined;
      if (this.times(name) >= perDeal) return [];
      const movers = by === "table" ? [null] : by === "any" ? table.seats : table.seatsIn;
      const open = movers.filter(
        (seat) => this.times(name, seat) < perSeat && when.some((condition) => this.holds(condition, seat)),
      );
      for (const code of ["optional-draw", "table-picks-seat"] as const)
        if (open.length > 0 && this.doubtful[code].delete(defined))
          table.warn(code, null, quote(defined.title));
      return open.map((seat) => ({ ...offer, seat }));
    });
  }

  /** Tests all that could forbid a move, since it cannot be taken back halfway, and counts it as made. */
  private accept({ seat, action: name, args, slots, faces }: Made): Plan {
    const { table, rules, cards } = this;
    const defined = rules.actions.find((each) => each.name === name)!;
    const mover = seat < 0 ? null : seat;
    checkArgs(defined, args, table.seatsIn);
    const plan = new Plan(
      defined.effects,
      {
        seatsIn: table.seatsIn,
        size: (place, owner) => cards.size(place, owner),
        reshuffle: rules.reshuffle,
      },
      { mover, args, chosen: Math.max(slots.length, faces.length) },
    );
    const first = itemAt(plan.steps, 0);
    if (first && hasCards(first.effect) && first.effect.from.kind === "up") {
      const held = cards.faceUp(first.effect.from, itemAt(first.legs, 0)?.seat ?? null);
      table.rule(
        faces.every((face) => count(faces, face) <= count(held, face)),
        "The pile does not hold these cards.",
        "牌堆里没有这些牌。",
      );
    }
    this.made.set(name, this.times(name) + 1);
    if (mover !== null) {
      this.made.set(`${name} ${mover}`, this.times(name, mover) + 1);
      this.movedInRound.add(mover);
    }
    return plan;
  }

  private *carryOut({ steps }: Plan, move: Made | null): Steps {
    const { table } = this;
    this.cards.startMove();
    for (const { effect, legs } of steps) {
      if (effect.type === "roll") yield* this.roll(effect);
      else if (hasCards(effect)) {
        yield* this.cards.carryOut(effect, legs, move);
        const drew = effect.from === STOCK && legs.some((leg) => leg.count > 0);
        const unopposed = table.seatsIn.length > 1 && this.active.length === 1;
        if (drew && !unopposed) this.movedInRound.clear();
      } else {
        for (const { seat } of legs) {
          if (effect.type === "out") table.putOut(seat!);
          else table.resting.add(seat!);
        }
      }
    }
  }

  private *roll({ name, title, sides, dice }: RollEffect): Steps {
    const { table } = this;
    const bound = sides === "seats" ? table.seats.length : typeof sides === "number" ? sides : sides.length;
    yield* table.renew();
    const values = yield* table.roll(name, ...new Array<number>(dice).fill(bound));
    const shown = (seatWord: string) =>
      values.map((value) =>
        sides === "seats"
          ? `${seatWord} ${table.seats[value]}`
          : typeof sides === "number"
            ? value + 1
            : sides[value],
      );
    const { en, zh } = quote(title);
    table.fact(
      text(`The roll for ${en}: ${shown("seat").join(", ")}`, `${zh}的随机结果：${shown("座位").join("、")}`),
    );
  }
}
