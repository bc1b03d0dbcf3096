/** The cards that a seat was shown, and the step at fault (spec/reports.md). */
import { itemAt } from "../formats/builtins";
import { same } from "../formats/json";
import type { Gain } from "../games/table";
import type { Fault } from "../protocol/checks";
import { Follower } from "../protocol/follow";
import type { Match } from "../protocol/match";
import type { BlindCards } from "./blind-cards";
import { faultText } from "./entry-words";
import type { Replayed } from "./exports";
import type { Judged } from "./failures";
import type { FaultStep, ShownCard } from "./report";

const kindOf = ({ how }: Gain): ShownCard["kind"] => (how === "shown" ? "glimpsed" : how);

/** How many entries the export and the saved deal agree on. */
export function agreedEntries({ source, saved, faults }: Judged, seat: number): number {
  if (!source) return 0;
  const taken = source.replay.heads.length;
  // In a deal with no failure, step 4 has just compared them all.
  if (!saved || faults.length === 0) return taken;
  const first = saved.steps
    .slice(0, taken)
    .findIndex(
      ({ update: { entry, note } }, place) =>
        !same(entry, source.deal.log[place]) || note.length !== source.view.noted(place, seat).length,
    );
  return first < 0 ? taken : first;
}

function exportedCards(
  { replay, view, proofFailed }: Replayed,
  place: number,
  seat: number,
  note?: string[],
): ShownCard[] {
  return replay.gainsAt(place).flatMap((gain) => {
    if (gain.seat !== seat) return [];
    const noted = view.noted(place, seat);
    return gain.slots.map((slot) => {
      const face = note?.[noted.lastIndexOf(slot)] ?? view.face(slot, place) ?? null;
      const opened = proofFailed ? undefined : view.opened.get(slot);
      const proof = opened === undefined ? "unproven" : opened === face ? "proven" : "wrong";
      return { kind: kindOf(gain), face, proof, trueFace: proof === "wrong" ? opened! : null };
    });
  });
}

export function shownCards(match: Match, judged: Judged, seat: number | null): ShownCard[] {
  if (seat === null) return [];
  const { source, saved } = judged;
  const updates = saved?.steps.map(({ update }) => update) ?? [];
  const agreed = agreedEntries(judged, seat);
  const cards: ShownCard[] = [];
  for (let place = 0; place < agreed; place++)
    cards.push(...exportedCards(source!, place, seat, itemAt(updates, place)?.note));
  if (updates.length <= agreed) return cards;

  const follower = new Follower(match, seat, saved!.lock!);
  for (const [place, update] of updates.entries()) {
    if (follower.take(update)) break;
    const gains = place < agreed ? [] : follower.replay.gainsAt(place).filter((gain) => gain.seat === seat);
    for (const gain of gains)
      for (const face of gain.faces)
        cards.push({ kind: kindOf(gain), face, proof: "unproven", trueFace: null });
  }
  return cards;
}

export function shownBlind(cards: BlindCards | null, seat: number | null): ShownCard[] {
  const gains = cards?.replay.table?.gains.filter((gain) => gain.seat === seat) ?? [];
  return gains.flatMap((gain) =>
    gain.slots.map((slot): ShownCard => {
      const face = cards!.read(slot) ?? null;
      return { kind: kindOf(gain), face, proof: face === null ? "unproven" : "proven", trueFace: null };
    }),
  );
}

/** The failure with the lowest place. The sort is stable, so at one place step 3's comes first. */
export function placedFault({ faults }: Judged): Fault | undefined {
  return faults.filter(({ at }) => at).sort((a, b) => a.at!.place - b.at!.place)[0];
}

export function faultStep({ game }: Match, judged: Judged, seat: number | null): FaultStep | null {
  const fault = placedFault(judged);
  if (!fault) return null;
  const { index, entry, exported = null } = fault.at!;
  const { logged = [], due = [] } = fault.contrast ?? {};
  return { check: fault.check, index, entry, exported, logged, due, text: faultText(game, fault, seat) };
}
