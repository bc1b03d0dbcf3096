/** Finds the game that a header names. */
import { colorCards } from "./color-cards";
import { customGame } from "./custom";
import { doudizhu } from "./doudizhu";
import { BadGame, type Game } from "./game";
import { guandan } from "./guandan";
import { GUANDAN_OPTIONS } from "./guandan/match";
import { holdem, shortDeck } from "./layout";
import { hasExactly } from "./lists";
import { beijing, bengbu, hongzhong, hongzhongXueliu, xueliu } from "./mahjong";
import { text } from "./text";

/** The `game` field of a header. */
export interface GameChoice {
  name: string;
  version: number;
  options: Record<string, unknown>;
  definition: unknown;
}

type Choices = Record<string, readonly unknown[]>;
type Chosen<C extends Choices> = { [Name in keyof C]: C[Name][number] };

/** Makes a game only from exactly these options, each with one of its values. */
function withOptions<const C extends Choices>(
  choices: C,
  make: (options: Chosen<C>, definition: unknown) => Game,
) {
  return ({ options, definition }: GameChoice): Game => {
    const names = Object.keys(choices);
    if (!hasExactly(options, names) || !names.every((name) => choices[name].includes(options[name]))) {
      throw new BadGame(
        text("An option of the game is missing, unknown or not allowed.", "游戏选项缺失、未知或取值无效。"),
      );
    }
    return make(options as Chosen<C>, definition);
  };
}

const GAMES = new Map([
  ["holdem", withOptions({}, () => holdem)],
  ["short-deck", withOptions({}, () => shortDeck)],
  ["doudizhu", withOptions({}, () => doudizhu)],
  ["color-cards", withOptions({}, () => colorCards)],
  ["guandan", withOptions(GUANDAN_OPTIONS, guandan)],
  ["mahjong-beijing", withOptions({}, () => beijing)],
  ["mahjong-bengbu", withOptions({}, () => bengbu)],
  ["mahjong-xueliu", withOptions({}, () => xueliu)],
  [
    "mahjong-hongzhong-xueliu",
    withOptions({ red_dragons: [4, 6, 8] }, (o) => hongzhongXueliu(o.red_dragons)),
  ],
  ["mahjong-hongzhong", withOptions({ birds: [2, 3, 4, 5] }, (o) => hongzhong(o.birds))],
  ["custom", withOptions({}, (_, definition) => customGame(definition))],
]);

/** Throws `BadGame` if the header must be refused. */
export function findGame(choice: GameChoice): Game {
  const make = GAMES.get(choice.name);
  if (!make || choice.version !== 1) {
    throw new BadGame(
      text("This verifier does not know the game or its version.", "本验证器不支持这个游戏或其版本。"),
    );
  }
  if (choice.name !== "custom" && choice.definition !== null) {
    throw new BadGame(
      text("Only an operator's own game has a definition.", "只有运营方自定义的游戏才能带定义。"),
    );
  }
  return make(choice);
}
