/** A deal step by step, as one seat saw it. All of it is plain data. */
import type { PileState } from "../games/game";
import type { Text } from "../games/text";

/** A face, or null for a card whose face the seat could not see, or that no file gives. */
export type SeenFace = string | null;

export interface SeatState {
  seat: number;
  /** How many cards its hand has. */
  size: number;
  /** The faces in it that the viewer knows: its own hand, oldest first, and another's public cards. */
  cards: string[];
  /** It has folded, left or played its last card. */
  out: boolean;
}

export type { PileState };

export interface ReplayStep {
  /** The index in the match's log of the entry that it tells. */
  index: number;
  /** Who did what, with "you" for the viewer. An automatic move is called so. */
  text: Text;
  /** The cards to draw after the sentence. */
  cards: SeenFace[];
  /** What else followed from the entry, such as the cards that it brought to the viewer. */
  effects: { text: Text; cards: SeenFace[] }[];
  /** The mover, or null for the dealer. */
  seat: number | null;
  automatic: boolean;
  /** The deal went wrong here, and no step follows. */
  atFault: boolean;
  /** The dealt seats, ascending, and the piles that have cards, after this step. */
  seats: SeatState[];
  piles: PileState[];
}

export interface DealReplay {
  deal: number;
  /** The viewer, or null for the public. */
  seat: number | null;
  /** It is empty if no file holds a signed account of the deal. */
  steps: ReplayStep[];
}
