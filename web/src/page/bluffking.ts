/** The verdict on BluffKing's shuffle proofs. */
import type { DeckReport, ProofReport } from "../bluffking/report";
import type { BluffKingResult } from "../pile";
import { cardRow } from "./cards";
import { caption, factList } from "./deals";
import { button, type Child, element, folded, hint, paragraph, quoted, section } from "./dom";
import { decides, findingList, toldWorded } from "./findings";
import { goToField } from "./form";
import { language, say } from "./language";
import { badge, dealName } from "./words";

function deckItem(
  report: ProofReport,
  { deal, verdict, dealt, facts }: DeckReport,
  open: boolean,
): HTMLElement {
  const hand = dealt.map((face) => ({
    face,
    proof: face === null ? ("unproven" as const) : ("proven" as const),
  }));
  const contents = () => [
    hand.length > 0 &&
      element(
        "div",
        { "data-kind": "dealt" },
        caption(say("The hand that the proof gives you", "证明中发给你的牌")),
        cardRow(report.game.sets, hand, language),
      ),
    ...factList(report, facts),
    hand.length + facts.length === 0 &&
      hint(say("The proof does not hold, so it shows no cards.", "证明不成立，因此无法给出牌面。")),
  ];
  const attributes = { class: `deal ${verdict}`, "data-deal": `${deal}`, "data-verdict": verdict };
  return folded([element("b", {}, dealName(deal)), " ", badge(verdict)], contents, open, attributes);
}

export function proofView(hand: BluffKingResult, tools: () => Child): Child[] {
  const { report } = hand;
  const findings = toldWorded(report.findings, report.seat);
  const failed = report.deals.filter(({ verdict }) => verdict === "failed");
  const rest = report.deals.filter(({ verdict }) => verdict !== "failed");
  const steps = new Set(
    report.findings.flatMap((finding) => (decides(finding) && finding.advice ? say(finding.advice) : [])),
  );
  const enter = button(
    say("Enter what you saved", "填写你保存的内容"),
    () => goToField("commitments", hand),
    { class: "primary enter-saved" },
  );
  const passed = report.verdict === "verified";
  return [
    element(
      "h3",
      {},
      quoted(`BluffKing · ${say(report.game.title)}`),
      element("small", {}, quoted(hand.hand)),
    ),
    hint(say(report.shows)),
    findingList(findings.filter(decides)),
    ...failed.map((deck) => deckItem(report, deck, true)),
    !passed &&
      section(
        say("What to do", "该怎么办"),
        [...steps].map((step) => paragraph(step)),
        element("div", { class: "actions" }, enter),
        tools(),
      ),
    section(
      say("The cards", "牌面"),
      rest.map((deck, i) => deckItem(report, deck, i === 0)),
    ),
    section(
      say("Also worth knowing", "其他提示"),
      findingList(findings.filter((finding) => !decides(finding))),
    ),
    passed && section(say("Keep or share", "保存或分享"), tools()),
  ];
}
