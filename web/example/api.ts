/** What the game server and its page say to each other. The server names no card: those come from the dealer, signed. */
import type { Bet, Choices } from "./rules/betting";
import type { Award } from "./rules/pots";

/** How long the server holds a poll for a room that does not change. */
export const POLL_SECONDS = 5;
export const LONGEST_NAME = 20;
/** A blind room's id starts with this, so its link says what it is. Alone, it asks for the visitor's own blind room. */
export const BLIND = "blind";

/** What a device needs for `joinSitting`. Its token opens that player's cards, so only that player gets it. */
export interface Ticket {
  sitting: string;
  token: string;
  dealerKey: string;
}

export interface PlayerView {
  /** People and bots are numbered separately, from 1. The page names those who have typed no name. */
  number: number;
  name: string;
  bot: boolean;
  you: boolean;
  chips: number;
  /** Null for one who is not in the latest hand. */
  seat: number | null;
  away: boolean;
  /** The player had no chips left, and got more for this hand. */
  refilled: boolean;
  folded: boolean;
  /** The player's latest move on this street, or the one that left nothing more to decide. */
  last: Bet | null;
}

export interface HandView {
  /** A hand is void if it could not be finished, and called off if it had no cards yet. Either returns all bets. */
  phase: "shuffling" | "playing" | "over" | "void" | "called-off";
  /** The hand's name in the dealer's log, once it is locked. */
  id: { match: string; deal: number } | null;
  /** How many entries that log has. A device moves only when it has seen them all. */
  entries: number;
  button: number;
  pot: number;
  /** With no choices, the seat's device is asked to show its cards. */
  asked: { seat: number; choices: Choices | null; secondsLeft: number } | null;
  /** The seats whose devices did not answer in time, in a blind room. */
  silent: number[];
  awards: Award[];
}

export interface RoomView {
  room: string;
  /** Grows with each change. */
  version: number;
  /** Grows with each question to the players, "Deal?" included. An answer names it, so a second one changes nothing. */
  turn: number;
  players: PlayerView[];
  hand: HandView | null;
  blinds: { small: number; big: number };
  /** The dealer does not answer the server, which keeps asking. */
  dealerLost: boolean;
  /** What became of this player's last turn, if it went wrong. */
  mishap: "timed-out" | "move-refused" | null;
  ticket: Ticket | null;
}

/** Each refusal, with its HTTP status. The page has words for them. */
export const REFUSALS = {
  "bad-request": 400,
  "not-in-room": 403,
  "no-such-room": 404,
  "not-found": 404,
  "turn-is-over": 409,
  "illegal-move": 409,
  "room-is-full": 409,
  "too-many-rooms": 409,
  "too-large": 413,
} as const;

export class Refusal extends Error {
  constructor(readonly code: keyof typeof REFUSALS) {
    super(code);
  }
}
