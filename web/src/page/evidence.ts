/** Makes evidence, with the cards that it discloses shown before it can be saved, and tells of somebody else's. */
import { sortFaces } from "../games/faces";
import type { MatchResult } from "../pile";
import type { EvidenceReport, MadeEvidence } from "../verifier";
import { cardRow } from "./cards";
import { type Child, element, hint, paragraph, quoted, section } from "./dom";
import { FORM } from "./form-words";
import { isPinned } from "./key";
import { language, say } from "./language";
import { onDemand } from "./on-demand";
import { reasonInEvidence } from "./reasons";
import { fileButtons } from "./share";
import { dealName, row, seatName } from "./words";
import { run } from "./worker";

function disclosures({ disclosed, sets }: MadeEvidence | EvidenceReport, own: number | null): HTMLElement {
  const rows = disclosed.flatMap(({ deal, seat, cards }) => {
    const whose = seat === null ? [] : [seat === own ? say("Your cards", "你的牌") : seatName(seat)];
    const title = [...(deal === null ? [] : [dealName(deal)]), ...whose].join(" · ");
    return [hint(title), cardRow(sets, sortFaces(sets, cards), language)];
  });
  const heading =
    rows.length > 0
      ? say(
          "Whoever gets this file will see these hidden cards:",
          "拿到这份文件的人，都能看到以下原本保密的牌：",
        )
      : say("This file discloses no hidden card.", "这份文件不会公开任何保密的牌。");
  return element("div", { class: "disclosed" }, paragraph(element("strong", {}, heading)), rows);
}

function accused(pinned: boolean): string {
  return pinned
    ? say(
        "It carries the operator's signature, under the key that you entered.",
        "它带有运营方的签名，与你填写的公钥相符。",
      )
    : say(
        "It accuses only the key that it names. That is the operator's only if it is the key that the operator published.",
        "它只针对文件里的那个公钥。只有当这正是运营方公布的公钥时，才能说是运营方的问题。",
      );
}

export function evidenceMaker({ report, input, evidence }: MatchResult): HTMLElement {
  const make = async (): Promise<Child[]> => {
    const made = evidence ?? (await run("evidence", input));
    if (made.result !== "made") return [paragraph(say(made.reason))];
    const name = `fairdeal-evidence-${made.match.slice(0, 8)}.json`;
    return [
      disclosures(made, report.seat),
      hint(accused(isPinned(report))),
      element(
        "div",
        { class: "actions" },
        fileButtons(say("Save the evidence", "保存证据文件"), name, made.text, "primary"),
      ),
    ];
  };
  return onDemand("evidence", say("Make evidence", "生成证据文件"), make, "primary");
}

export function evidenceView(report: EvidenceReport, name: string): Child {
  const { code, deal, result } = report;
  const finding =
    code !== null &&
    element(
      "li",
      { class: "failed", "data-code": code, "data-severity": "failed" },
      paragraph(element("strong", {}, say(reasonInEvidence(code, report.mode)))),
      deal !== null && hint(dealName(deal)),
      hint(accused(isPinned(report))),
      element("small", {}, element("code", { lang: "en" }, code)),
    );
  return section(
    say("Evidence", "证据文件"),
    element(
      "div",
      { "data-evidence": result },
      hint(quoted(name)),
      finding
        ? element("ul", { class: "findings" }, finding)
        : paragraph(element("strong", {}, say(report.reason))),
      result === "holds" && disclosures(report, null),
      element(
        "dl",
        {},
        row(say("Match", "比赛编号"), element("code", {}, report.match)),
        row(say(FORM.key), element("code", {}, report.dealerKey)),
      ),
    ),
  );
}
