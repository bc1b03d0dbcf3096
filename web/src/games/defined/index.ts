/** The game of a definition of version 2 (spec/defined-games.md). */
import { form, type Form } from "../../formats/definition";
import { definitionHash } from "../../formats/hashes";
import { Refusal } from "../../formats/refusal";
import { PLAYING_CARDS } from "../decks";
import { BadGame, CheckFailure, need, ownTitle, stateless, type Game } from "../game";
import { range } from "../lists";
import { text } from "../text";
import { optionalDraws, reachesEnd } from "./analysis";
import { blindRules } from "./blind";
import type { Draws } from "./cards";
import { Deal } from "./deal";
import { readRules, type Rules } from "./rules";
import { SHIPPED } from "./shipped";
import { describeDealing } from "./words";

function shaped(definition: unknown): Form {
  try {
    return form(definition, "definition");
  } catch (error) {
    throw error instanceof Refusal ? new BadGame(error.text) : error;
  }
}

function checkPlayable(rules: Rules, n: number): void {
  try {
    need(
      reachesEnd(rules, n, rules.actions),
      `a deal of ${n} seats can never end`,
      `${n} 个座位时牌局永远无法结束`,
    );
  } catch (error) {
    if (!(error instanceof CheckFailure)) throw error;
    need(false, `the deck is too small for the opening of ${n} seats`, `${n} 个座位时开局的牌不够`);
  }
}

/** `name` and `version` are what the header claims the game is. Throws `BadGame`. */
export function definedGame(name: string, version: number, definition: unknown, draws: Draws): Game {
  const rules = readRules(shaped(definition));
  for (const n of range(rules.seats.least, rules.seats.most + 1)) checkPlayable(rules, n);
  const optional = optionalDraws(rules);
  const effects = [...rules.opening, ...rules.actions.flatMap((action) => action.effects)];
  const rolls = effects.filter((effect) => effect.type === "roll");
  const claimed = SHIPPED.get(`${name} ${version}`);
  const shipped = claimed === definitionHash(definition);
  return {
    ...stateless,
    name: shipped ? name : "custom",
    title: shipped ? rules.title : ownTitle(rules.title),
    notChecked: text(
      "Turn order, the rules of play, bets and scores are not checked.",
      "不验证行动顺序、出牌规则、下注和计分。",
    ),
    faces: rules.faces,
    sets: [...new Set([...rules.sets, ...PLAYING_CARDS])],
    seats: rules.seats,
    hasShowdown: true,
    freshDraws: draws === "fresh",
    misnamed: claimed !== undefined && !shipped,
    dealing: () => describeDealing(rules, draws, optional),
    blindRules: () => blindRules(rules),
    titleOf: (kind, wanted) =>
      (kind === "action" ? rules.actions : rolls).find((each) => each.name === wanted)?.title,
    play: (table) => new Deal(table, rules, draws, optional).play(),
  };
}
