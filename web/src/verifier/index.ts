/** The verifier of spec/verifying.md. */
import { canonical } from "../formats/json";
import { refuse } from "../formats/refusal";
import { cutReceipt } from "../protocol/saved-deals";
import { findFailures, numberOf, type Judged } from "./failures";
import { headerFinding, keyFinding, readFiles, type Input } from "./files";
import { findGaps } from "./gaps";
import { finding, verdictOf, type DealReport, type Finding, type Report } from "./report";

export { Refusal } from "../formats/refusal";
export type { Input } from "./files";
export type { DealReport, Finding, Report, Severity, Verdict } from "./report";

function describe({ number, faults, exports }: Judged, seat: number | null, findings: Finding[]): DealReport {
  const report: DealReport = {
    deal: number,
    verdict: verdictOf(findings),
    dealt: [],
    drawn: [],
    received: [],
    facts: [],
  };
  if (faults.length > 0 || exports.length === 0) return report;
  const { deal, view, replay } = exports[0];
  let moved = false;
  deal.log.forEach((entry, place) => {
    moved ||= entry.type === "move";
    for (const told of view.told[place]) {
      if (told.seat !== seat || told.how === "hide") continue;
      const faces = told.slots.flatMap((slot) => view.opened.get(slot) ?? []);
      report[told.how === "give" ? "received" : moved ? "drawn" : "dealt"].push(...faces);
    }
  });
  return { ...report, facts: replay.table?.facts ?? [] };
}

/** Throws `Refusal` where there is no verdict. `progress` counts exported deals. */
export function verify(input: Input, progress?: (done: number, total: number) => void): Report {
  const files = readFiles(input);
  const { header, game } = files.match;
  const mismatch = headerFinding(files);
  let findings = [keyFinding(files, input.dealerKey), mismatch].filter((each) => each !== null);
  let judged: Judged[] = [];
  const asked = (deal: number | null) => deal === null || deal === (input.deal ?? deal);

  if (!mismatch) {
    const saved = files.receipt && cutReceipt(files.receipt);
    const numbers = [
      ...files.bundles.flatMap(({ deals }) => deals.map(numberOf)),
      ...(saved?.deals.keys() ?? []),
    ];
    if (input.deal !== undefined && (input.deal === 0 || !numbers.includes(input.deal)))
      refuse(`No file has deal ${input.deal}.`, `这些文件里没有第 ${input.deal} 局。`);
    judged = findFailures(files, saved?.deals ?? new Map(), input.deal ?? Infinity, progress);
    const failures = judged.flatMap(({ number, faults }) =>
      faults.map((fault) => finding(number || null, fault)),
    );
    const all = [...findings, ...failures, ...findGaps(files, judged, saved)].filter(({ deal }) =>
      asked(deal),
    );
    findings = [...new Map(all.map((each) => [canonical(each), each])).values()];
    findings.sort((a, b) => (a.deal ?? 0) - (b.deal ?? 0));
  }

  const reported = judged.filter(({ number }) => number > 0 && asked(number));
  const against = (number: number) => findings.filter(({ deal }) => deal === null || deal === number);
  return {
    verdict: verdictOf(findings),
    findings,
    deals: reported.map((each) => describe(each, files.seat, against(each.number))),
    proofsHold:
      reported.some(({ exported }) => exported) &&
      !findings.some(({ check }) => check && check >= 2 && check <= 39),
    match: header.match,
    dealerKey: header.dealer_key,
    keyPinned: input.dealerKey !== undefined,
    seat: files.seat,
    labels: Object.fromEntries(header.roster.map(({ seat, label }) => [seat, label])),
    game: { name: game.name, title: game.title, notChecked: game.notChecked },
  };
}
