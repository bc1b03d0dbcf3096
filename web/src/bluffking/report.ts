/** What goes into a check of BluffKing's shuffle proofs, and what comes out. All of it is plain data. */
import type { SetName } from "../games/decks";
import type { Fact } from "../games/game";
import type { Text } from "../games/text";
import type { WordedFinding } from "../typed/finding";
import type { Verdict } from "../verifier/report";

export interface ProofInput {
  /** One file, or a colour-cards deck and its reshuffles in any order. */
  files: readonly { name: string; text: string }[];
  /** What the player saved before play, one for each deck, in any order. Spaces and capitals do not matter. */
  commitments?: readonly string[];
  seeds?: readonly string[];
  /** Counted from 0. Without it, the seat is the one under which the file lists the player's seed. */
  seat?: number;
  /** The cards that the player saw, as `typedEntries` gives them. */
  typed?: readonly string[];
}

/** Whether the site's published code shows something, only suggests it, or says nothing of it. */
export type Basis = "shown" | "inferred" | "unknown";

export interface Opening {
  position: number;
  id: number;
  /** Null if the game's faces are not known. */
  face: string | null;
  to: "seat" | "board" | "draw" | "unknown";
  seat: number | null;
}

/**
 * One deck. Its cards and facts are empty if its own proofs do not hold. A card whose suit is not known, as in
 * blackjack, is only its rank, such as "10".
 */
export interface DeckReport {
  /** Counted from 1. */
  deal: number;
  verdict: Verdict;
  handId: string;
  seats: number[];
  withheldSeats: number[];
  facesBasis: Basis;
  layoutBasis: Basis;
  /** The seat's hand. Null is a card that the file does not open. */
  dealt: (string | null)[];
  board: string[];
  openings: Opening[];
  /** All to show beside `dealt`: the board, the other opened cards, the hand's id and the seats. */
  facts: Fact[];
}

export interface ProofReport {
  verdict: Verdict;
  findings: WordedFinding[];
  deals: DeckReport[];
  seat: number | null;
  /** Such as "bluffking-pf-shuffle-v2". */
  protocol: string;
  title: Text;
  /** What this format can show, and what it cannot, whatever the verdict. */
  shows: Text;
  limits: Text[];
  game: {
    name: string;
    title: Text;
    sets: SetName[];
    /** How to type cards. Null if they cannot be compared in this game. */
    example: Text | null;
  };
}
