/** Lays out an outcome: the verdict first, then what failed, what to do, and the rest. */
import type { Text } from "../games/text";
import type { PileItem, PileResult } from "../pile";
import { banner, meaning, pileBanner } from "./banner";
import { proofView } from "./bluffking";
import { type Child, element, paragraph } from "./dom";
import { evidenceView } from "./evidence";
import { say } from "./language";
import { limits } from "./limits";
import { matchView } from "./match";
import { summaryTools } from "./share";
import { summary } from "./summary";
import { walletView } from "./wallet";

export type Outcome =
  | { kind: "judged"; pile: PileResult }
  | { kind: "refused"; text: Text; items: PileItem[] }
  | { kind: "error" };

function body(pile: PileResult): Child[] {
  const { matches, bluffking, evidence, wallet } = pile;
  const tools = () => summaryTools(summary(pile));
  const alone = matches.length === 1 && matches[0].role === "counted" && !wallet;
  const parts = [
    ...evidence.map(({ item, report }) => ({
      failed: report.result === "holds",
      view: [evidenceView(report, pile.items[item].name)],
    })),
    {
      failed: matches.some(({ report }) => report.verdict === "failed"),
      view: alone ? matchView(matches[0], tools) : matches.length > 0 ? walletView(pile, tools) : [],
    },
    ...bluffking.map((hand, i) => ({
      failed: hand.report.verdict === "failed",
      view: proofView(hand, matches.length + i === 0 ? tools : () => false),
    })),
  ];
  parts.sort((a, b) => Number(b.failed) - Number(a.failed));
  const onlyEvidence = evidence.length > 0 && matches.length + bluffking.length === 0;
  return [...parts.flatMap(({ view }) => view), onlyEvidence && tools(), limits(pile)];
}

export function result(outcome: Outcome): HTMLElement {
  if (outcome.kind === "error") return banner("error", [meaning("error")]);
  if (outcome.kind === "judged") return element("div", {}, pileBanner(outcome.pile), body(outcome.pile));
  return banner("refused", [paragraph(element("strong", {}, say(outcome.text))), meaning("refused")]);
}
