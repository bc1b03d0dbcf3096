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

/** An entry that fails may have left its traces, so the replay is then made again without it. */
function replayTaken(match: Match, log: readonly Entry[]): Replay {
  const follower = new Follower(match, -1, log[0] as Lock);
  const failed = log.findIndex((entry) => follower.takeEntry(entry, null));
  return failed > 0 ? replayTaken(match, log.slice(0, failed)) : follower.replay;
}

/** Null if no file holds a signed account of the deal. */
export function blindCards(match: Match, { source, saved }: Judged, seat: number | null): BlindCards | null {
  const entries = saved?.steps.map(({ update }) => update.entry);
  const agrees =
    source && (entries ?? []).every((entry, place) => same(entry, itemAt(source.deal.log, place)));
  const log = agrees ? source.deal.log : entries;
  if (!log) return null;
  const replay = agrees && !source.fault ? source.replay : replayTaken(match, log);
  const { secrets } = saved ?? NOTHING_SAVED;
  return { log, replay, read: (slot) => replay.shares!.read(slot, seat ?? -1, secrets) };
}
