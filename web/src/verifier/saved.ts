/** Checks a receipt's saved deals (spec/verifying.md, steps 4 and 5). */
import { itemAt } from "../formats/builtins";
import { updateIsSigned } from "../formats/hashes";
import { same } from "../formats/json";
import { forgesShuffle } from "../protocol/blind/own";
import type { Fault } from "../protocol/checks";
import { Follower } from "../protocol/follow";
import { headerFault, type Match } from "../protocol/match";
import type { Replay } from "../protocol/replay";
import type { SavedDeal } from "../protocol/saved-deals";
import { SentMoves } from "../protocol/sent-moves";
import type { Replayed } from "./exports";

/** Puts a conflict before `find`, and lets check 40 decide whose fault a failure is. */
function blame(match: Match, saved: SavedDeal, find: () => Fault | null): Fault | null {
  const fault = saved.conflict?.fault ?? find();
  const updates = saved.steps.map(({ update }) => update);
  const due = fault ? [...updates, saved.next?.steps[0].update, saved.conflict?.update] : updates.slice(-1);
  return due.every((update) => !update || updateIsSigned(update, match.header.dealer_key))
    ? fault
    : { check: 40 };
}

function stepOf({ lock, steps }: SavedDeal, place: number): NonNullable<Fault["at"]> {
  return { place, index: lock!.index + place, entry: steps[place].update.entry };
}

export function compareSaved(saved: SavedDeal, { deal, replay, view, proofFailed }: Replayed): Fault | null {
  return blame(replay.match, saved, () => {
    const sent = new SentMoves(saved.randomness, replay, saved.secrets);
    let batch = replay.batches[0];
    for (const [place, { update, moves }] of saved.steps.entries()) {
      for (const move of moves) sent.add(move);
      const entry = itemAt(deal.log, place);
      const at = stepOf(saved, place);
      if (!entry || !same(entry, update.entry)) {
        const check = entry?.type === "lock" && update.entry.type === "lock" ? 41 : 43;
        return { check, at: { ...at, exported: entry } };
      }
      if (place < replay.heads.length) {
        if (update.index !== replay.first.index + place || update.head !== replay.heads[place])
          return { check: 44, at };
        if (!proofFailed && !view.agrees(place, update.seat, update.note))
          return {
            check: 45,
            seat: update.seat,
            at,
            contrast: view.differences(place, update.seat, update.note),
          };
        if (entry.type === "lock") batch = replay.batches[entry.batch - 1];
        if (forgesShuffle(entry, batch, update.seat, saved)) return { check: 78, seat: update.seat, at };
        if (!sent.accounts(update)) return { check: 46, seat: update.seat, at };
      }
    }
    return saved.next && saved.steps.length !== deal.log.length ? { check: 43 } : null;
  });
}

/** Goes through the moves of a saved deal that agrees with its export. */
export function sentMovesOf({ steps, lastMoves, randomness, secrets }: SavedDeal, replay: Replay): SentMoves {
  const sent = new SentMoves(randomness, replay, secrets);
  for (const { update, moves } of steps) {
    for (const move of moves) sent.add(move);
    sent.accounts(update);
  }
  for (const move of lastMoves) sent.add(move);
  return sent;
}

/** There is no replay of saved deal 0. */
export function followSaved(match: Match, saved: SavedDeal): { fault: Fault | null; replay: Replay | null } {
  const first = saved.steps[0].update;
  const follower = saved.lock && new Follower(match, first.seat, saved.lock, saved);
  const fault = blame(match, saved, () => {
    if (!follower) return headerFault(match, first) ?? (saved.steps.length > 1 ? { check: 4 } : null);
    for (const [place, { update }] of saved.steps.entries()) {
      const fault = follower.take(update);
      if (fault) return { ...fault, at: stepOf(saved, place) };
    }
    return saved.next && !follower.replay.ending ? { check: 21 } : null;
  });
  return { fault, replay: follower?.replay ?? null };
}
