/** What a report says of one deal. */
import { text } from "../games/text";
import { blindCards } from "./blind-cards";
import type { Judged } from "./failures";
import type { Files } from "./files";
import { verdictOf, type DealReport, type Finding } from "./report";
import { faultStep, shownBlind, shownCards } from "./shown";

export function describeDeal({ match, seat }: Files, judged: Judged, findings: Finding[]): DealReport {
  const { number, faults, source } = judged;
  const table = (judged.replay ?? source?.replay)?.table;
  const blind = match.blind && blindCards(match, judged, seat);
  const report: DealReport = {
    deal: number,
    verdict: verdictOf(findings),
    calledOff: !!judged.replay?.ending?.calledOff,
    tableCode: null,
    dealt: [],
    drawn: [],
    received: [],
    shownPrivately: [],
    facts: [],
    shown: match.blind ? shownBlind(blind, seat) : shownCards(match, judged, seat),
    seated: seat !== null && !!table?.seats.includes(seat),
    public: [],
    unprovenPublic: 0,
    board: [],
    fault: faultStep(match, judged, seat),
  };
  if (faults.length > 0 || !source) return report;

  const { view, replay } = source;
  const { publicSlots } = replay.shares ?? view;
  const proven = (slots: readonly number[]) =>
    slots.flatMap((slot) => (blind ? blind.read(slot) : view.opened.get(slot)) ?? []);
  const gains = table?.gains.filter((gain) => gain.seat === seat) ?? [];
  for (const { slots, how, place } of gains) {
    const cards = proven(slots);
    if (how === "shown") report.shownPrivately.push({ text: text(`From ${place!.en}`, place!.zh), cards });
    else report[how].push(...cards);
  }
  const own = new Set(gains.flatMap(({ slots }) => slots));
  const publicFaces = proven([...publicSlots]);
  return {
    ...report,
    tableCode: replay.tableCode,
    facts: table?.facts ?? [],
    public: publicFaces,
    unprovenPublic: publicSlots.size - publicFaces.length,
    board: proven([...publicSlots].filter((slot) => table?.laid.has(slot) && !own.has(slot))),
  };
}
