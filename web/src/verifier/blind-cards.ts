/** The one log from which a blind deal's cards are reported (spec/blind.md, "The cards in a report"). */
import { itemAt } from "../formats/builtins";
import { same } from "../formats/json";
import type { Entry, Lock } from "../formats/messages";
import { NOTHING_SAVED } from "../protocol/blind/own";
import { Follower } from "../protocol/follow";
import type { Match } from "../protocol/match";
import type { Replay } from "../protocol/replay";
import type { Judged } from "./failures";

export interface BlindCards {
  log: readonly Entry[];
  replay: Replay;
  /** The face of a card that the seat can read by the end. */
  read(slot: number): string | undefined;
}

/** What fails may have left its traces, so the deal is then followed again without it. */
function followTaken<T>(
  start: () => Follower,
  items: readonly T[],
  take: (by: Follower, item: T) => unknown,
): Replay {
  const follower = start();
  const failed = items.findIndex((item) => take(follower, item));
  return failed < 0 ? follower.replay : followTaken(start, items.slice(0, failed), take);
}

/** Null if no file holds a signed account of the deal. */
export function blindCards(match: Match, { source, saved }: Judged, seat: number | null): BlindCards | null {
  const updates = saved?.steps.map(({ update }) => update) ?? [];
  const agrees = source && updates.every(({ entry }, place) => same(entry, itemAt(source.deal.log, place)));
  const log = agrees ? source.deal.log : updates.map(({ entry }) => entry);
  if (log.length === 0) return null;
  const viewer = seat ?? -1;
  const { secrets } = saved ?? NOTHING_SAVED;
  // It is given nothing that the device saved, since check 78 does not end the list of cards.
  const start = () => new Follower(match, viewer, log[0] as Lock);
  const replay = !agrees
    ? followTaken(start, updates, (by, update) => by.take(update))
    : source.fault
      ? followTaken(start, log, (by, entry) => by.takeEntry(entry, []))
      : source.replay;
  return { log, replay, read: (slot) => replay.shares!.read(slot, viewer, secrets) };
}
