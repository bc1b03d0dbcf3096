/** One match: why it did not pass, its failed deals, what to do, and then the rest. */
import type { MatchResult } from "../pile";
import { advice } from "./advice";
import { dealItem } from "./deals";
import { button, type Child, element, firstFew, hint, paragraph, section } from "./dom";
import { evidenceMaker } from "./evidence";
import { decides, findingList, toldFindings, toldWorded } from "./findings";
import { goToField } from "./form";
import { say } from "./language";
import { particulars } from "./particulars";

const FAILED_OPENED = 3;
const DEALS_SHOWN = 12;

function nextSteps(match: MatchResult): Child[] {
  const { report, seen } = match;
  const typed = seen.flatMap((finding) => (decides(finding) && finding.advice) || []);
  const steps = new Set([...advice(report), ...typed].map((text) => say(text)));
  // A mismatch of headers is signed only if both files are, which making the evidence finds out.
  const provable =
    match.evidence !== null ||
    report.findings.some(({ signed, code }) => signed || code === "header-mismatch");
  return [...[...steps].map((step) => paragraph(step)), provable && evidenceMaker(match)];
}

/** `tools` makes the summary's buttons, which stand with the advice if there is any. */
export function matchView(match: MatchResult, tools: () => Child): Child[] {
  const { report, seen } = match;
  const findings = [...toldFindings(report), ...toldWorded(seen, report.seat)];
  // A failure of the whole match, such as a wrong key, fails every deal, and no deal has more to show of it.
  const atFault = new Set(findings.flatMap(({ deal, severity }) => (severity === "failed" ? deal : [])));
  const failed = report.deals.filter(({ deal }) => atFault.has(deal));
  const rest = ["failed", "incomplete", "verified"].flatMap((wanted) =>
    report.deals.filter(({ deal, verdict }) => verdict === wanted && !atFault.has(deal)),
  );
  const opened = failed.length === 0 && (rest.find(({ shown }) => shown.length > 0) ?? rest[0]);
  const passed = report.verdict === "verified";
  const compare = say(
    "Compare each deal's table code with the other players, outside the game's own chat. If they differ, you were not dealt from the same deck.",
    "请通过游戏以外的渠道，与同桌玩家核对每局的牌桌码。如果不同，你们的牌就不是同一副牌发出来的。",
  );
  return [
    findingList(findings.filter(decides)),
    ...failed.map((deal, i) => dealItem(match, deal, i < FAILED_OPENED)),
    !passed && section(say("What to do", "该怎么办"), nextSteps(match), tools()),
    rest.length > 0 &&
      section(
        failed.length > 0 ? say("The other deals", "其余各局") : say("The deals", "各局情况"),
        firstFew(
          rest.map((deal) => dealItem(match, deal, deal === opened)),
          DEALS_SHOWN,
          (count) => say(`${count} more deals`, `其余 ${count} 局`),
        ),
        rest.some(({ tableCode }) => tableCode) && hint(compare),
        match.role === "counted" &&
          element(
            "div",
            { class: "actions" },
            button(
              say("Compare the cards that you remember", "比对你记得的牌"),
              () => goToField("seen", match),
              { class: "quiet" },
            ),
          ),
      ),
    section(
      say("Also worth knowing", "其他提示"),
      findingList(findings.filter((finding) => !decides(finding))),
    ),
    passed && section(say("Keep or share", "保存或分享"), tools()),
    ...particulars(report),
  ];
}
