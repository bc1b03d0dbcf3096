/** Finds the game that a header names (spec/games.md, "Seats, options and state" and "Versions"). */
import { isLayout } from "../formats/definition";
import { colorCards } from "./color-cards";
import { customGame } from "./custom";
import { definedGame } from "./defined";
import { doudizhu } from "./doudizhu";
import { BadGame, type Game } from "./game";
import { guandan } from "./guandan";
import { GUANDAN_ADDED, GUANDAN_OPTIONS } from "./guandan/match";
import { holdem, shortDeck } from "./layout";
import { hasExactly } from "./lists";
import { beijing, bengbu, hongzhong, hongzhongXueliu, xueliu } from "./mahjong";
import { baccarat } from "./shoes/baccarat";
import { blackjack, BLACKJACK_OPTIONS } from "./shoes/blackjack";
import { SHOE_OPTIONS } from "./shoes/shoe";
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

/** An option that is off by default. */
const FLAG = [false, true] as const;
const XUELIU_ADDED = { judge_wins: FLAG, settle_losers: FLAG, declare_ready: FLAG };

const unknownGame = () =>
  new BadGame(
    text("This verifier does not know the game or its version.", "本验证器不支持这个游戏或其版本。"),
  );

function chosen<const C extends Choices>(options: GameChoice["options"], choices: C): Chosen<C> {
  const names = Object.keys(choices);
  if (!hasExactly(options, names) || !names.every((name) => choices[name].includes(options[name]))) {
    throw new BadGame(
      text("An option of the game is missing, unknown or not allowed.", "游戏选项缺失、未知或取值无效。"),
    );
  }
  return options as Chosen<C>;
}

/**
 * Makes a game only from exactly the options of its version, each with one of its values. `added` are those of
 * version 2, with the default first. A game that adds none has only version 1.
 */
function versioned<const First extends Choices, const Added extends Choices>(
  first: First,
  added: Added,
  make: (options: Chosen<First> & Chosen<Added>, choice: GameChoice) => Game,
  { corrected = false } = {},
) {
  const defaults = Object.entries(added).map(([name, values]) => [name, values[0]] as const);
  return (choice: GameChoice): Game => {
    const { version, options } = choice;
    if (version !== 1 && (version !== 2 || defaults.length === 0)) throw unknownGame();
    chosen<Choices>(options, version === 1 ? first : { ...first, ...added });
    if (version === 2 && !corrected && defaults.every(([name, value]) => options[name] === value)) {
      throw new BadGame(
        text("The game's version is later than its options need.", "游戏的版本号高于其选项所需的版本。"),
      );
    }
    return make({ ...Object.fromEntries(defaults), ...options } as Chosen<First> & Chosen<Added>, choice);
  };
}

const GAMES = new Map([
  ["holdem", versioned({}, {}, () => holdem)],
  ["short-deck", versioned({}, {}, () => shortDeck)],
  ["doudizhu", versioned({}, { judge_plays: FLAG }, (options) => doudizhu(options.judge_plays))],
  ["color-cards", versioned({}, {}, () => colorCards)],
  ["guandan", versioned(GUANDAN_OPTIONS, GUANDAN_ADDED, guandan)],
  [
    "mahjong-beijing",
    versioned(
      {},
      { judge_wins: FLAG, rob_after_meld: FLAG },
      (options, { version }) => beijing(options, version),
      { corrected: true },
    ),
  ],
  ["mahjong-bengbu", versioned({}, { judge_wins: FLAG }, bengbu)],
  ["mahjong-xueliu", versioned({}, XUELIU_ADDED, xueliu)],
  ["mahjong-hongzhong-xueliu", versioned({ red_dragons: [4, 6, 8] }, XUELIU_ADDED, hongzhongXueliu)],
  [
    "mahjong-hongzhong",
    versioned(
      { birds: [2, 3, 4, 5] },
      { judge_wins: FLAG, several_winners: FLAG, red_in_claims: FLAG },
      hongzhong,
    ),
  ],
  ["blackjack", versioned(BLACKJACK_OPTIONS, {}, blackjack)],
  ["baccarat", versioned(SHOE_OPTIONS, {}, baccarat)],
]);

const layoutGame = versioned({}, {}, (_, { definition }) => customGame(definition));

/** Throws `BadGame` if the header must be refused. */
export function findGame(choice: GameChoice): Game {
  const { name, version, options, definition } = choice;
  const builtIn = GAMES.get(name);
  if (definition === null) {
    if (!builtIn) throw unknownGame();
    return builtIn(choice);
  }
  if (builtIn) throw new BadGame(text("A built-in game has no definition.", "内置游戏不能带玩法定义。"));
  if (isLayout(definition) ? name !== "custom" : name === "custom" && version !== 2) {
    throw new BadGame(
      text("The game's name or version does not fit its definition.", "游戏的名称或版本与玩法定义不符。"),
    );
  }
  if (isLayout(definition)) return layoutGame(choice);
  return definedGame(name, version, definition, chosen(options, { draws: ["lanes", "fresh"] }).draws);
}
