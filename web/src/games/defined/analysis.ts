/** What a definition leaves to the table (spec/defined-games.md, "What follows from a definition"). */
import type { Condition } from "../../formats/definition";
import { range } from "../lists";
import { planOpening } from "./plan";
import { filled, HAND, hasCards, isArg, movesFrom, STOCK } from "./rules";
import type { DefinedAction, Effect, Rules } from "./rules";

const has = (effects: readonly Effect[], ...types: Effect["type"][]) =>
  effects.some(({ type }) => types.includes(type));

export const draws = ({ effects }: DefinedAction): boolean =>
  has(effects, "roll") || movesFrom(effects, "stock", "down").length > 0;

export const picksSeat = ({ by, effects }: DefinedAction): boolean =>
  by === "table" &&
  effects.some(
    (effect) => effect.type !== "roll" && (isArg(effect.seat) || (hasCards(effect) && isArg(effect.toSeat))),
  );

/** Whether the end is reachable for `n` seats, if only these actions may be reached. It errs towards yes. */
export function reachesEnd(rules: Rules, n: number, actions: readonly DefinedAction[]): boolean {
  const opened = planOpening(rules, range(0, n));
  const stockSize = opened.size(STOCK);
  const emptyHands = range(0, n).filter((seat) => opened.size(HAND, seat) === 0).length;

  let reached: DefinedAction[] = [];
  for (;;) {
    const names = new Set(reached.map(({ name }) => name));
    const effects = reached.flatMap((action) => action.effects);
    const putsOut = has(effects, "out");
    const empties = movesFrom(effects, "hand").length > 0;
    const drains = movesFrom(effects, "stock").length > 0;
    const moves = reached.some(({ by }) => by !== "table") || has(effects, "out", "rest");
    const canHold = ({ after = [], after_own = [], before = [], before_own = [], ...guards }: Condition) => {
      const [seatsIn, stock] = [filled(guards.seats_in), filled(guards.stock)];
      return (
        [...after, ...after_own].every((name) => names.has(name) && !before.includes(name)) &&
        !after_own.some((name) => before_own.includes(name)) &&
        seatsIn.least <= n &&
        (seatsIn.most >= n || putsOut) &&
        filled(guards.empty_hands).least <= (empties ? n : emptyHands) &&
        (stock.least <= stockSize || rules.reshuffle !== null) &&
        (stock.most >= stockSize || drains) &&
        (!guards.all_moved || moves)
      );
    };
    const next = actions.filter(({ when }) => when.some(canHold));
    if (next.length === reached.length) return rules.end.some(canHold);
    reached = next;
  }
}

export function endsUnguarded(rules: Rules, n: number): boolean {
  const ofTable = rules.actions.filter(({ by }) => by === "table");
  return reachesEnd(rules, n, ofTable);
}

/** It stands among the names of actions, none of which has a space. */
const EMPTY_STOCK = "an empty stock";

/** Gives the function that says what a condition needs. */
function needsIn({ actions }: Rules): (condition: Condition) => Set<string> {
  const needs = new Map(actions.map(({ name }) => [name, new Set<string>()]));
  const ofOne = ({ after = [], after_own = [], stock }: Condition) =>
    new Set([
      ...[...after, ...after_own].flatMap((name) => [name, ...needs.get(name)!]),
      ...(stock?.most === 0 ? [EMPTY_STOCK] : []),
    ]);
  const ofAll = (conditions: readonly Condition[]) => {
    const [first = [], ...rest] = conditions.map(ofOne);
    return new Set([...first].filter((needed) => rest.every((other) => other.has(needed))));
  };
  for (let grew = true; grew;) {
    grew = false;
    for (const { name, when } of actions) {
      const found = ofAll(when);
      grew ||= found.size > needs.get(name)!.size;
      needs.set(name, found);
    }
  }
  return ofOne;
}

export function optionalDraws(rules: Rules): DefinedAction[] {
  const needs = needsIn(rules);
  const ends = rules.end.filter(({ seats_in }) => rules.seats.least === 1 || filled(seats_in).most > 1);
  const ofSeats = rules.actions.flatMap(({ name, by }) => (by === "table" ? [] : [name]));
  const rulesOut = ({ before = [] }: Condition, { when }: DefinedAction) =>
    when.map(needs).every((needed) => before.some((name) => ofSeats.includes(name) && needed.has(name)));
  const isDue = (action: DefinedAction) =>
    action.perDeal === 1 &&
    ends.some((end) => needs(end).has(action.name)) &&
    ends.every((end) => needs(end).has(action.name) || rulesOut(end, action));
  const fromStock = rules.actions.filter(({ effects }) => movesFrom(effects, "stock").length > 0);
  const dealsOut = (action: DefinedAction) =>
    ends.length > 0 &&
    ends.every((end) => needs(end).has(EMPTY_STOCK)) &&
    !rules.reshuffle &&
    fromStock.length === 1 &&
    fromStock[0] === action &&
    !has(action.effects, "roll") &&
    action.effects.filter(hasCards).every(({ from }) => from === STOCK);
  return rules.actions.filter(
    (action) => action.by === "table" && draws(action) && !isDue(action) && !dealsOut(action),
  );
}
