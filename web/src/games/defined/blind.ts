/** Whether a blind table can play a definition (spec/blind.md, "Which games"). */
import { BadGame, type BlindRules } from "../game";
import { text } from "../text";
import { isNoted } from "./plan";
import { filled, HAND, hasCards } from "./rules";
import type { CardsEffect, DefinedAction, Effect, Place, Rules } from "./rules";

/** Who may have seen a place's cards privately: nobody, only the seat whose place it is, or another. */
const [CLEAN, OWN, FOREIGN] = [0, 1, 2];

function staysWithSeat({ from, to, seat, toSeat }: CardsEffect): boolean {
  if (seat === null || !(to ?? from).ofSeat) return false;
  return toSeat === null ? to !== null : typeof toSeat === "string" && toSeat === seat;
}

function marking({ actions }: Rules): (place: Place) => number {
  const marks = new Map([[HAND, OWN]]);
  const markOf = (place: Place) => marks.get(place) ?? CLEAN;
  const hidden = actions.flatMap(({ effects }) => effects.filter(hasCards)).filter((each) => !each.public);
  for (let rose = true; rose;) {
    rose = false;
    for (const effect of hidden) {
      const pile = effect.to ?? effect.from;
      const source = effect.to ? markOf(effect.from) : OWN;
      const mark = source === OWN && !staysWithSeat(effect) ? FOREIGN : source;
      if (pile.kind !== "down" || mark <= markOf(pile)) continue;
      marks.set(pile, mark);
      rose = true;
    }
  }
  return markOf;
}

function standsInTheWay({ by, effects }: DefinedAction, markOf: (place: Place) => number): boolean {
  return effects.some((effect, at) => {
    if (!hasCards(effect) || !(effect.public || isNoted(effect))) return false;
    const mark = markOf(effect.from);
    const own = effect.public ? effect.seat === "mover" : staysWithSeat(effect);
    if (mark === FOREIGN || (mark === OWN && !own)) return true;
    const mayBeOut = by === "any" || effects.slice(0, at).some(({ type }) => type === "out");
    return effect.type === "show" && !effect.public && mayBeOut;
  });
}

function opensUnnamed(effect: Effect): boolean {
  if (!hasCards(effect) || !effect.public || typeof effect.count === "object") return false;
  return effect.seat === "mover" && effect.from.ofSeat && effect.from.kind !== "up";
}

const rolls = (effects: readonly Effect[]) => effects.some(({ type }) => type === "roll");

/** Throws `BadGame`. */
export function blindRules(rules: Rules): BlindRules {
  const markOf = marking(rules);
  const name = rules.actions.find((action) => standsInTheWay(action, markOf))?.name;
  if (name) {
    throw new BadGame(
      text(
        `A blind table cannot play this game: its action “${name}” would show a seat's hidden card to others.`,
        `盲发牌桌不能玩这个游戏：动作“${name}”会让别人看到某个座位的暗牌。`,
      ),
    );
  }
  return {
    openingRolls: rolls(rules.opening),
    actionsRoll: rules.actions.some(({ effects }) => rolls(effects)),
    endsWithOneSeat: rules.end.some(({ seats_in, ...guards }) => {
      const { least, most } = filled(seats_in);
      return least <= 1 && most >= 1 && Object.keys(guards).length === 0;
    }),
    openUnnamed: rules.actions.filter(({ effects }) => effects.some(opensUnnamed)).map(({ name }) => name),
  };
}
