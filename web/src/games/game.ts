/** What a game is, and what its procedure can wait for (spec/games.md, "Vocabulary"). */
import type { Shares } from "../formats/messages";
import type { SetName } from "./decks";
import type { Dealing } from "./defined/words";
import type { Table } from "./table";
import { text, type Text } from "./text";

export type State = Record<string, number | number[]>;
export type Args = Record<string, number | string>;
export type Effect = "play" | "show" | "hide" | "mark" | "name";

/** The parts of a `move` entry that a game looks at. */
export interface Move {
  seat: number | null;
  action: string;
  cards: readonly string[];
  args: Args;
  hidden: string | null;
  /** It bears on no game's rules. */
  auto?: boolean;
  /** At a blind table, the slots that it chooses from the hand. */
  choice?: Shares;
}

/** One action that is open to one seat, or to the table if `seat` is null. */
export interface Action {
  seat: number | null;
  name: string;
  least: number;
  most: number;
  args: readonly string[];
  effect: Effect;
  /** The slots that the cards must come from, if not the whole hand. */
  among?: readonly number[];
  /** The face-up pile whose cards a move with the effect "name" names. */
  pile?: string;
  /** It puts its mover out, as a fold does. */
  leaves?: boolean;
  /** It shows its mover's cards to all, by the mover's choice. */
  shows?: boolean;
  /** It draws, for the note `automatic-draws`. */
  draws?: boolean;
}

export const isHidden = ({ effect }: Action): boolean => effect === "hide" || effect === "mark";

/** Cards that lie together on the table, or in front of one seat. */
export interface Pile {
  name: string;
  /** Null for the table's. */
  seat: number | null;
  size: number;
  /** The faces that everybody sees, from the bottom. */
  cards: string[];
}

/** A pile as a replay draws it. */
export interface PileState {
  /** It does not name the seat. */
  title: Text;
  /** The seat that it lies in front of, or null for the table's. */
  seat: number | null;
  size: number;
  /** The faces that the viewer knows, from the bottom. The rest of `size` lie face down. */
  cards: string[];
}

export function pile(
  title: Text,
  seat: number | null,
  cards: readonly string[],
  size = cards.length,
): PileState {
  return { title, seat, size, cards: [...cards] };
}

/** Which step a `turn` entry answers. */
export type Turning = "turn-up" | "expose" | "recall";

export type Wait =
  | { kind: "turn"; slots: readonly number[]; how: Turning }
  | { kind: "roll" | "pick"; name: string; bounds: readonly number[] }
  | { kind: "shuffle"; ids: readonly number[]; faces: readonly string[] }
  | { kind: "move"; actions: readonly Action[] }
  | { kind: "end"; state: State };

/** A part of a procedure. Only the steps of `Table` yield, so only they see the answers' types. */
export type Steps<Result = void> = Generator<Wait, Result, unknown>;

/** Something public about a deal that a report can show: words, and perhaps cards to draw after them. */
export interface Fact {
  text: Text;
  cards: string[];
  /** In a shoe, the round that it belongs to, from 1, and the seat whose hand the cards are. */
  round?: number;
  seat?: number;
}

/** A warning that a game gives (spec/verifying.md, "Warnings and notes"). */
export interface GameWarning {
  code:
    | "unequal-hands"
    | "stages-undealt"
    | "no-winning-shape"
    | "no-pattern"
    | "optional-draw"
    | "table-picks-seat"
    | "unguarded-end";
  seat: number | null;
  detail?: Text;
}

/** What the replay of a blind log needs to know of a definition (spec/blind.md). */
export interface BlindRules {
  /** Whether the first batch, and a reshuffle, have a seal and reveals. */
  openingRolls: boolean;
  actionsRoll: boolean;
  /** Whether the deal may always end once one seat is left in. */
  endsWithOneSeat: boolean;
  /** The actions that make cards of their mover's public without naming them. */
  openUnnamed: readonly string[];
}

export interface Game {
  /** It is "custom" for an operator's own game, whatever the header calls that. */
  name: string;
  title: Text;
  /** What a verified deal of this game says nothing about. */
  notChecked: Text;
  /** The face of each card id. */
  faces: readonly string[];
  /** How a report reads the faces. */
  sets: readonly SetName[];
  seats: { least: number; most: number };
  hasShowdown?: boolean;
  /** Whether check 64 applies. */
  freshDraws?: boolean;
  /** The header gives a shipped name to other content, which fails check 65. */
  misnamed?: boolean;
  /** What a definition of version 2 deals. */
  dealing?(): Dealing;
  /** What a definition of version 2 calls an action, or a roll. */
  titleOf?(kind: "action" | "roll", name: string): Text | undefined;
  /** Only a definition of version 2 has it. Throws `BadGame` if a blind table cannot play the game. */
  blindRules?(): BlindRules;
  firstState: State;
  /** Whether a lock may carry this state, which is never so when the match is over (check 8). */
  allows(state: State): boolean;
  /** Whether the match has ended, given a state that a deal handed on. */
  isOver(state: State): boolean;
  play(table: Table): Steps<State>;
}

/** What the dealer said, and what it should have said: faces, or a roll's values (spec/reports.md). */
export interface Contrast {
  logged: string[] | number[];
  due: string[] | number[];
}

/** A numbered check of spec/verifying.md does not hold. */
export class CheckFailure extends Error {
  constructor(
    readonly check: number,
    readonly text: Text,
    /** The seat at fault, where that need not be the entry's mover. */
    readonly seat?: number,
    readonly contrast?: Contrast,
  ) {
    super(text.en);
  }
}

/** A header names a game that cannot be played, so its file is refused. */
export class BadGame extends Error {
  constructor(readonly text: Text) {
    super(text.en);
  }
}

/** Refuses a definition unless it keeps a rule. `en` and `zh` say what is wrong if it does not. */
export function need(holds: boolean, en: string, zh: string): asserts holds {
  if (!holds) throw new BadGame(text(`The game's definition is not valid: ${en}.`, `玩法定义无效：${zh}。`));
}

/** The operator may call its game anything, even by the name of one that is built in or shipped. */
export const ownTitle = ({ en, zh }: Text): Text =>
  text(`The operator's own game, which it calls “${en}”`, `运营方自定义的游戏，自称“${zh}”`);

/** Whether these seats ascend and can be a roster, or the seats of a deal. */
export function suitsGame(game: Game, seats: readonly number[]): boolean {
  const { least, most } = game.seats;
  if (seats.length < least || seats.length > most) return false;
  return seats.every((seat, i) => (least === most ? seat === i : i === 0 || seat > seats[i - 1]));
}

export const isEmpty = (state: State): boolean => Object.keys(state).length === 0;

/** The parts of a game that carries nothing from deal to deal. */
export const stateless = { firstState: {}, allows: isEmpty, isOver: () => false };

export function action(
  seat: number | null,
  name: string,
  cards: number | [least: number, most: number] = 0,
  more: Partial<Omit<Action, "seat" | "name" | "least" | "most">> = {},
): Action {
  const [least, most] = typeof cards === "number" ? [cards, cards] : cards;
  return { seat, name, least, most, args: [], effect: "play", ...more };
}
