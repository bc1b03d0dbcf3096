/** Cards that a player types from memory or a screenshot. They can only make a verdict worse. */
import { ascending } from "../games/lists";
import type { Text } from "../games/text";
import type { DealReport, Report } from "../verifier/report";
import { compare, type Proven } from "./compare";
import { readEntries } from "./entries";
import { exampleFor } from "./example";
import { worse, type WordedFinding } from "./finding";
import type { Deck } from "./names";

export { typedEntries } from "./entries";
export type { WordedFinding } from "./finding";

/** The verdicts take in `seen`, which has one finding for each deal that was typed. `findings` is left as it was. */
export type SeenReport = Report & { seen: WordedFinding[] };

export const deckOf = ({ name, faces, sets, dealing }: Report["game"]): Deck => ({
  name,
  faces,
  sets,
  defined: dealing !== null,
});

function provenIn({ mode, findings }: Report, deal: DealReport): Proven | null {
  // The receipt may say that the seat played in a deal that has no export, or no order. In mode `dealer`, such a deal
  // is one with no table code.
  const unexported = findings.some((each) => each.check === 60 && each.deal === deal.deal);
  if (deal.verdict === "failed" || (mode === "blind" ? unexported : deal.tableCode === null)) return null;
  const faces = (glimpsed: boolean) =>
    deal.shown
      .filter(({ kind }) => (kind === "glimpsed") === glimpsed)
      .map(({ face, proof }) => (proof === "proven" ? face : null));
  return { ...deal, held: faces(false), glimpsed: faces(true) };
}

/** Compares the entries with the report's proven cards. Throws `Refusal` if one cannot be read. */
export function withSeen(report: Report, entries: readonly string[]): SeenReport {
  const deck = deckOf(report.game);
  const byNumber = new Map(report.deals.map((deal) => [deal.deal, deal]));
  const typed = readEntries(entries, deck, [...byNumber.keys()]);
  const seen = ascending([...typed.keys()]).map((deal) => ({
    ...compare(typed.get(deal)!, deck, provenIn(report, byNumber.get(deal)!)),
    deal,
    seat: report.seat,
  }));
  const deals = report.deals.map((deal) => ({
    ...deal,
    verdict: worse(
      deal.verdict,
      seen.filter((finding) => finding.deal === deal.deal),
    ),
  }));
  return { ...report, verdict: worse(report.verdict, seen), deals, seen };
}

/** A line to show in the empty text box. */
export function typedExample({ game, deals }: Report): Text {
  const hasBoard = deals.some(({ board }) => board.length > 0);
  return exampleFor(deckOf(game), hasBoard, deals.length > 1 ? deals[0].deal : undefined);
}
