/** The findings, grouped by what they mean. */
import type { Text } from "../games/text";
import type { WordedFinding } from "../typed/finding";
import type { Finding, Report } from "../verifier";
import { adviceOnRemark } from "./advice";
import { type Child, element, firstFew, hint, paragraph } from "./dom";
import { isPinned } from "./key";
import { say } from "./language";
import { reason } from "./reasons";
import { colon, dealName, more } from "./words";

const SEVERITIES = ["failed", "incomplete", "warning", "note"];
const PLACES_SHOWN = 3;

/** A finding of any source, with its words. `after` is what follows its places. */
export interface Told extends Pick<WordedFinding, "code" | "severity" | "deal" | "text"> {
  /** Whose cards, move or randomness it concerns. That never says who is at fault. */
  about?: string;
  detail?: Text;
  after?: string;
}

function signature({ signed }: Finding, report: Report): string {
  if (!signed)
    return say(
      "No signature covers this, so it does not show who is at fault.",
      "这处问题没有签名为证，无法据此认定是谁的责任。",
    );
  return isPinned(report)
    ? say("The operator's signature covers this.", "这处问题有运营方的签名为证。")
    : say("The key in these files signed this.", "这处问题有签名为证，签名者是文件里的那个公钥。");
}

function about(seat: number | null, own: number | null): string | undefined {
  if (seat === null) return undefined;
  return seat === own ? say("concerns you", "涉及你") : say(`concerns seat ${seat}`, `涉及座位 ${seat}`);
}

function tell(finding: Finding, report: Report): Told {
  const { seat, severity, code } = finding;
  const advice = adviceOnRemark(code, report.mode);
  return {
    ...finding,
    text: reason(finding, seat !== null && seat === report.seat, report.mode),
    about: about(seat, report.seat),
    after: severity === "failed" ? signature(finding, report) : advice && say(advice),
  };
}

export const toldFindings = (report: Report): Told[] =>
  report.findings.map((finding) => tell(finding, report));

/** The advice on a failure or a gap stands under "What to do", and so is not repeated here. */
export const toldWorded = (findings: readonly WordedFinding[], own: number | null): Told[] =>
  findings.map((finding) => ({
    ...finding,
    about: about(finding.seat, own),
    after: finding.advice && !decides(finding) ? say(finding.advice) : undefined,
  }));

/** Whether it bears on a verdict. */
export const decides = ({ severity }: { severity: string }): boolean =>
  severity === "failed" || severity === "incomplete";

/** Deals that share the rest of a line are listed together on it. */
function places(alike: Told[]): string[] {
  const dealsOf = new Map<string, Set<number | null>>();
  for (const { deal, about, detail } of alike) {
    const rest = (about ? ` · ${about}` : "") + (detail ? colon() + say(detail) : "");
    dealsOf.set(rest, (dealsOf.get(rest) ?? new Set()).add(deal));
  }
  return Array.from(dealsOf, ([rest, deals]) => {
    if (deals.has(null)) return say("Whole match", "整场比赛") + rest;
    const runs: [number, number][] = [];
    for (const deal of deals as Set<number>) {
      const last = runs[runs.length - 1];
      if (last?.[1] === deal - 1) last[1] = deal;
      else runs.push([deal, deal]);
    }
    const list = runs.map(([from, to]) => (from === to ? from : `${from}–${to}`)).join(say(", ", "、"));
    return (deals.size === 1 ? dealName(runs[0][0]) : say(`Deals ${list}`, `第 ${list} 局`)) + rest;
  });
}

function group(alike: Told[]): HTMLElement {
  const [{ code, severity, text, after }] = alike;
  const lines = places(alike).map((place) => hint(place));
  return element(
    "li",
    { class: severity, "data-code": code, "data-severity": severity },
    paragraph(element(severity === "note" ? "span" : "strong", {}, say(text))),
    firstFew(lines, PLACES_SHOWN, more),
    after !== undefined && hint(after),
    element("small", {}, element("code", { lang: "en" }, code)),
  );
}

export function findingList(findings: readonly Told[]): Child {
  const groups = new Map<string, Told[]>();
  const rank = ({ severity }: Told) => SEVERITIES.indexOf(severity);
  for (const finding of [...findings].sort((a, b) => rank(a) - rank(b))) {
    const key = [finding.code, finding.severity, finding.text.en, finding.after].join();
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(finding);
  }
  return groups.size > 0 && element("ul", { class: "findings" }, Array.from(groups.values(), group));
}
