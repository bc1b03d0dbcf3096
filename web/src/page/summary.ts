/**
 * A result as plain text for the operator. Details, typed cards and files' names may hold hidden cards,
 * so it is made only of ids, codes and fixed sentences.
 */
import type { ProofReport } from "../bluffking/report";
import type { MatchResult, PileResult } from "../pile";
import type { WordedFinding } from "../typed/finding";
import type { EvidenceReport } from "../verifier";
import { tally } from "./banner";
import { visible } from "./dom";
import { FORM } from "./form-words";
import { keySentence, keyState } from "./key";
import { say } from "./language";
import { reason, reasonInEvidence } from "./reasons";
import { BLIND_TABLE, colon, dealName, timeText, VERDICTS } from "./words";

type Line = string | false | null;

const pair = (name: string, value: string) => name + colon() + value;
const place = (deal: number | null) => (deal === null ? say("Whole match", "整场比赛") : dealName(deal));
const findingLine = (deal: number | null, code: string, words = "") =>
  `- ${pair(place(deal), `${words} [${code}]`.trim())}`;
const codesOnly = (findings: readonly WordedFinding[]) =>
  findings.filter(({ severity }) => severity !== "note").map(({ deal, code }) => findingLine(deal, code));
const seatLine = (seat: number | null) =>
  seat !== null && say(`The player (“you” below) had seat ${seat}.`, `玩家（下文的“你”）的座位是 ${seat}。`);

function matchLines({ report, seen }: MatchResult): Line[] {
  const findings = report.findings.filter(({ severity }) => severity !== "note");
  const deals = report.deals.filter(({ verdict }) => verdict !== "verified");
  return [
    pair(say("Match", "比赛编号"), report.match),
    pair(say(report.game.title), say(VERDICTS[report.verdict])),
    report.mode === "blind" && say(BLIND_TABLE),
    pair(say(FORM.key), report.dealerKey),
    seatLine(report.seat),
    keySentence(keyState(report)),
    ...deals.map(({ deal, verdict, tableCode, savedAt }) =>
      [
        pair(dealName(deal), say(VERDICTS[verdict])),
        tableCode && say("table code ", "牌桌码 ") + tableCode,
        savedAt && timeText(savedAt),
      ]
        .filter(Boolean)
        .join(" · "),
    ),
    ...new Set(
      findings.map((each) =>
        findingLine(
          each.deal,
          each.code,
          say(reason(each, each.seat !== null && each.seat === report.seat, report.mode)),
        ),
      ),
    ),
    ...codesOnly(seen),
  ];
}

const evidenceLines = ({ match, dealerKey, code, deal, reason, mode }: EvidenceReport): Line[] => [
  pair(say("Evidence on match", "证据文件，比赛编号"), match),
  pair(say(FORM.key), dealerKey),
  code === null ? say(reason) : findingLine(deal, code, say(reasonInEvidence(code, mode))),
];

const proofLines = ({ title, verdict, seat, deals, findings }: ProofReport): Line[] => [
  pair(say(title), say(VERDICTS[verdict])),
  seatLine(seat),
  ...deals.map(({ deal, handId }) => pair(dealName(deal), handId)),
  ...codesOnly(findings),
];

export function summary(pile: PileResult): string {
  const { verdict, caveat, matches, evidence, bluffking, items } = pile;
  const aside = items.filter(({ used }) => !used).length;
  const brief = matches.length > 1 ? matches.filter(({ report }) => report.verdict === "verified") : [];
  const blocks: Line[][] = [
    [
      verdict && pair(say(FORM.title), say(VERDICTS[verdict])),
      tally(pile),
      caveat && say(caveat),
      aside > 0 && pair(say("Files set aside", "未采用的文件数"), `${aside}`),
    ],
    ...matches.filter((match) => !brief.includes(match)).map(matchLines),
    brief.map(({ report }) => pair(say(VERDICTS.verified), report.match)),
    ...evidence.map(({ report }) => evidenceLines(report)),
    ...bluffking.map(({ report }) => proofLines(report)),
    [
      say(
        "This summary is a report, and no proof: anybody can edit it.",
        "这份摘要只是报告，不是证明：任何人都能修改它。",
      ),
    ],
  ];
  const texts = blocks.map((lines) => lines.flatMap((line) => (line ? visible(line) : [])).join("\n"));
  return `${texts.filter(Boolean).join("\n\n")}\n`;
}
