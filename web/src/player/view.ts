/** What an app needs to draw a deal, worked out from the updates that the player has checked. */
import type { Pile } from "../games/game";
import type { Follower } from "../protocol/follow";

export type { Pile };

/** An action that the game offers to the seat. The game's further rules may still forbid a move of it. */
export interface Offer {
  action: string;
  /** How many cards the move names. */
  least: number;
  most: number;
  /** Where those cards come from: "hand", or the name of a face-up pile. */
  from: string;
  /** The faces that it is limited to, or null if any from there will do. */
  among: string[] | null;
  /** The names of the args that the move must have. */
  args: string[];
}

export interface DealView {
  deal: number;
  /** Whether the deal was closed or aborted. */
  ended: boolean;
  /** The dealt seats that are not out. */
  seatsIn: number[];
  /** The seat's own faces, oldest first. */
  hand: string[];
  /** Empty while the game waits for anything but a move, such as a fresh draw. */
  offers: Offer[];
  /** The piles of a defined game, or the cards of a shoe's latest round. */
  piles: Pile[];
}

export function viewOf(follower: Follower): DealView {
  const { first, ending, table } = follower.replay;
  return {
    deal: first.deal,
    ended: ending !== null,
    seatsIn: [...(table?.seatsIn ?? first.seats)],
    hand: follower.hand,
    offers: follower.offers.map(({ name, least, most, pile, among, args }) => ({
      action: name,
      least,
      most,
      from: pile ?? "hand",
      among: among ? follower.faces(among) : null,
      args: [...args],
    })),
    piles: table?.piles() ?? [],
  };
}
