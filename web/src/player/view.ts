/** What an app needs to draw a deal, worked out from the updates that the player has checked. */
import type { Pile } from "../games/game";
import type { Follower } from "../protocol/follow";
import type { Duties } from "./blind/duties";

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

/** What only a blind table has. */
export interface BlindView {
  /** What friends compare. Null until the cards are dealt. */
  tableCode: string | null;
  /** The devices that the table waits for, if any. */
  waitingFor: { step: "keys" | "shuffle" | "shares"; seats: number[] } | null;
  /** Whether the others can finish the deal without this device. */
  mayLeave: boolean;
  /** The faces that were shown to this seat alone where they lay, oldest first. */
  peeked: string[];
  /** The seats that a stall named. */
  stalled: number[];
  /** The deal ended before anybody could know a card. */
  calledOff: boolean;
}

export interface DealView {
  deal: number;
  /** Whether the deal was closed or aborted. */
  ended: boolean;
  /** The dealt seats that are not out. */
  seatsIn: number[];
  /** The seat's own faces, oldest first. At a blind table, each comes when the others' shares have. */
  hand: string[];
  /** Empty while the game waits for anything but a move, such as a fresh draw or a share. */
  offers: Offer[];
  /** The piles of a defined game, or the cards of a shoe's latest round. */
  piles: Pile[];
  /** Is there only if the signed header says that the table is blind. */
  blind?: BlindView;
}

function blindViewOf({ follower, batch, mayLeave }: Duties): BlindView {
  const { tableCode, awaited, table, stall, ending } = follower.replay;
  const peeks = table?.gains.filter(({ seat, how }) => seat === follower.seat && how === "shown") ?? [];
  return {
    tableCode,
    waitingFor: awaited.length > 0 ? { step: batch.mix?.waitsFor ?? "shares", seats: [...awaited] } : null,
    mayLeave,
    peeked: follower.faces(peeks.flatMap(({ slots }) => slots)),
    stalled: [...(stall?.seats ?? [])],
    calledOff: !!ending?.calledOff,
  };
}

export function viewOf(follower: Follower, duties?: Duties): DealView {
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
    ...(duties && { blind: blindViewOf(duties) }),
  };
}
