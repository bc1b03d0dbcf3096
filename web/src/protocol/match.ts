/** What a header fixes for a whole match, and how one deal must follow another. */
import { definitionHash, headerHash } from "../formats/hashes";
import { same } from "../formats/json";
import type { Header, Lock, Update } from "../formats/messages";
import { Refusal, refuse } from "../formats/refusal";
import { findGame } from "../games/catalogue";
import { BadGame, suitsGame, type BlindRules, type Game, type State } from "../games/game";
import { attempt, demand, type Fault } from "./checks";

export interface Match {
  header: Header;
  /** The header's hash. */
  hash: string;
  game: Game;
  roster: number[];
  /** Null in mode `dealer`. */
  blind: BlindRules | null;
}

/** Where the log stands after a deal. The header is the ending of deal 0. */
export interface Ending {
  deal: number;
  nextIndex: number;
  head: string;
  state: State;
  aborted: boolean;
  /** A blind deal that ended before anybody could know a card. It is not aborted. */
  calledOff: boolean;
  /** What the next deal's `retry` must be. */
  retry: boolean;
}

function blindRules({ version, mode, roster }: Header, game: Game): BlindRules | null {
  if (version !== (mode === "blind" ? 2 : 1)) refuse("its version does not fit its mode", "其版本与模式不符");
  if (mode !== "blind") return null;
  if (!game.blindRules || game.freshDraws)
    refuse("a blind table needs a defined game on lanes", "盲发牌桌只能使用 draws 为 lanes 的玩法定义");
  if (roster.length < 2) refuse("a blind table needs two seats", "盲发牌桌至少需要两个座位");
  return game.blindRules();
}

/** Throws `Refusal` unless a file for `seat`, or for the public, may start from this header. */
export function openMatch(header: Header, seat: number | null): Match {
  let game: Game;
  let blind: BlindRules | null;
  try {
    game = findGame(header.game);
    blind = blindRules(header, game);
  } catch (error) {
    throw error instanceof BadGame ? new Refusal(error.text) : error;
  }
  const roster = header.roster.map((each) => each.seat);
  if (!suitsGame(game, roster)) refuse("its seats do not suit the game", "座位不符合这个游戏");
  if (seat !== null && !roster.includes(seat)) refuse("its seat is not at the table", "其座位不在这一桌");
  return { header, hash: headerHash(header), game, roster, blind };
}

/** What check 66 compares with the pinned hash. A built-in game has none. */
export function gameHashOf({ game: { definition } }: Header): string | null {
  return definition && definitionHash(definition);
}

export function headerEnding({ hash, game }: Match): Ending {
  const state = game.firstState;
  return { deal: 0, nextIndex: 1, head: hash, state, aborted: false, calledOff: false, retry: false };
}

/** Checks 44 and 45 for the update that carries the header. */
export function headerFault(match: Match, update: Update): Fault | null {
  return attempt(() => {
    demand(update.index === 0 && update.head === match.hash, 44);
    demand(update.note.length === 0, 45);
  });
}

/** Checks 37 to 39 for a deal's first lock. */
export function linkFault(before: Ending, lock: Lock): Fault | null {
  return attempt(() => {
    demand(
      lock.deal === before.deal + 1 && lock.index === before.nextIndex && lock.previous === before.head,
      37,
    );
    demand(lock.retry === before.retry, 38);
    demand(same(lock.state, before.state), 39);
  });
}
