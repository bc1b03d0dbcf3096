/** Which slots a user's move chooses at a blind table. A saved move can show cards, so one that is not on offer is refused. */
import { digest, fromHex, toHex, u32 } from "../../crypto/bytes";
import type { SentMove } from "../../formats/messages";
import { ascending, byCodePoint, hasExactly, isInteger } from "../../games/lists";
import { PlayerError } from "../errors";
import type { Duties } from "./duties";

export interface Chosen {
  slots: number[];
  hidden: boolean;
  /** The ascending slots whose shares the move must carry. */
  toProve: number[];
}

function refuse(cause: string): never {
  throw new PlayerError("bad-call", cause);
}

/** The hand, in the order in which twins are taken: public cards first, and then an order that the secret keeps. */
function inPickingOrder({ follower: { seat, replay }, secrets }: Duties): number[] {
  const secret = fromHex(secrets.get(replay.batches[0].hash)!);
  const rank = (slot: number) =>
    Number(!replay.shares!.hasGiven(seat, slot)) + toHex(digest("twin-order", secret, u32(slot)));
  const ranked = replay.table!.hand(seat).map((slot) => ({ slot, rank: rank(slot) }));
  return ranked.sort((a, b) => byCodePoint(a.rank, b.rank)).map(({ slot }) => slot);
}

/** Gives null for a move that chooses nothing from the hand. */
export function choose(duties: Duties | undefined, move: SentMove): Chosen | null {
  const { action: name, cards, args } = move;
  if (!duties?.active) refuse("this device has no part in the deal");
  const { follower } = duties;
  const action = follower.offers.find((offer) => offer.name === name);
  if (!action) refuse("the action is not open to the seat now");
  if (follower.replay.shares!.isStale(follower.seat, move, Infinity))
    refuse("the seat's cards have changed since");
  if (!isInteger(cards.length, action.least, action.most) || !hasExactly(args, action.args))
    refuse("the move has the wrong number of cards, or the wrong args");
  const fromHand = action.effect === "show" || action.effect === "mark";
  const pile = follower.replay.table!.piles().filter(({ name }) => name === action.pile);
  if (!fromHand && !cards.every((face) => pile.some((each) => each.cards.includes(face))))
    refuse("the pile does not hold the move's cards");
  if (!fromHand) return null;

  const left = inPickingOrder(duties);
  const slots = cards.map((face) => {
    const at = left.findIndex((slot) => follower.face(slot) === face);
    return at < 0 ? refuse("the hand does not hold the move's cards") : left.splice(at, 1)[0];
  });
  if (action.effect === "mark") return { slots: ascending(slots), hidden: true, toProve: [] };
  const toProve = ascending(slots.filter((slot) => !follower.replay.shares!.hasGiven(follower.seat, slot)));
  return { slots, hidden: false, toProve };
}
