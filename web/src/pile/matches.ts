/** Verifies the groups of one match's files, and then looks for a failure in what they leave out. */
import { orRefusal } from "../files/problem";
import { Refusal } from "../formats/refusal";
import { withSeen } from "../typed";
import { verifyRead, type Finding, type Report } from "../verifier";
import { finding } from "../verifier/report";
import type { Group, MatchFiles } from "./group";
import { findContradiction } from "./histories";
import { setAside } from "./sort";
import type { MatchResult, PileOptions } from "./types";
import { neverDealt, onlyLacksBundles, statesOf } from "./wallet";
import { NOTICES, TWO_HISTORIES } from "./words";

/** Runs a piece of work of so many steps, which may tell how many of them it has done. */
export type Meter = <T>(steps: number, work: (done: (steps: number) => void) => T) => T;

const filesOf = ({ bundles, receipt }: Group) => (receipt ? [...bundles, receipt] : bundles);

export const stepsOf = ({ bundles }: Group): number =>
  bundles.reduce((sum, { bundle }) => sum + bundle.deals.length, 1);

/** A pin that does not fit says nothing of the files themselves. */
const isFault = ({ severity, check }: Finding) => severity === "failed" && check !== 1 && check !== 66;
const nameOf = ({ check, deal }: Finding) => `${check}/${deal}`;
export const isProven = ({ report }: MatchResult): boolean => report.findings.some(({ signed }) => signed);

function judgeGroup(
  group: Group,
  { dealerKey, gameHash }: PileOptions,
  isWallet: boolean,
  meter: Meter,
): MatchResult {
  const { bundles, receipt } = group;
  const input = { bundles: bundles.map(({ text }) => text), receipt: receipt?.text, dealerKey, gameHash };
  const read = bundles.map(({ bundle }) => bundle);
  const report = meter(stepsOf(group), (done) => verifyRead(read, receipt?.receipt ?? null, input, done));
  // States need the whole receipt to be followed again, which one match with its bundles can do without.
  const needsStates = receipt && (isWallet || bundles.length === 0);
  const states = needsStates ? statesOf(receipt.receipt, !report.findings.some(isFault)) : {};
  return {
    report,
    seen: [],
    refused: null,
    evidence: null,
    input,
    items: filesOf(group).map(({ index }) => index),
    role: neverDealt(report) ? "never-dealt" : "counted",
    onlyLacksBundles: bundles.length === 0 && onlyLacksBundles(report, states),
    states,
  };
}

function failed(report: Report, check: number): Report {
  const added = { ...finding(null, { check, detail: TWO_HISTORIES }), signed: true };
  return {
    ...report,
    verdict: "failed",
    findings: [added, ...report.findings],
    deals: report.deals.map((deal) => ({ ...deal, verdict: "failed" })),
    proofsHold: report.proofsHold && check !== 2,
  };
}

function compareHistories({ groups, spare }: MatchFiles, results: MatchResult[]): void {
  // Once a report proves the dealer's fault, only receipts are compared, as spec/wallet.md requires.
  const proven = results.some(isProven);
  const files = proven
    ? groups.flatMap(({ receipt }) => receipt ?? [])
    : [...new Set([...groups, ...spare].flatMap(filesOf))];
  if ((proven ? files.length : groups.length + spare.length) < 2) return;
  for (const key of new Set(results.map(({ report }) => report.dealerKey))) {
    const found = findContradiction(files, key);
    if (!found) continue;
    for (const { item } of found.files)
      Object.assign(item, { notice: NOTICES.twoHistories, doubt: !item.used });
    for (const result of results.filter(({ report }) => report.dealerKey === key)) {
      result.report = failed(result.report, found.check);
      Object.assign(result, { evidence: found.evidence, role: "counted", onlyLacksBundles: false });
    }
  }
}

function compareSeen(result: MatchResult, { seen = [] }: PileOptions): void {
  const { match, seat } = result.report;
  const typed = seen
    .filter((each) => each.match === match && each.seat === seat)
    .flatMap(({ typed }) => typed);
  if (typed.length === 0) return;
  const compared = orRefusal(() => withSeen(result.report, typed));
  if (compared instanceof Refusal) result.refused = compared.text;
  else {
    ({ seen: result.seen, ...result.report } = compared);
    // The player says that cards were dealt, so the match is no longer left out.
    Object.assign(result, {
      role: "counted",
      onlyLacksBundles: result.onlyLacksBundles && compared.verdict !== "failed",
    });
  }
}

export function judgeMatch(
  files: MatchFiles,
  options: PileOptions,
  isWallet: boolean,
  meter: Meter,
): MatchResult[] {
  const results = files.groups.map((group) => judgeGroup(group, options, isWallet, meter));
  compareHistories(files, results);
  for (const [at, result] of results.entries()) {
    compareSeen(result, options);
    const item = files.groups[at].receipt?.item;
    if (result.role === "never-dealt" && item?.notice?.code === "bundle-missing") item.notice = null;
  }

  for (const group of files.spare) {
    // Once the dealer's fault is proven, the other files could only repeat it.
    if (results.some(isProven)) {
      meter(stepsOf(group), () => {});
      continue;
    }
    const result = judgeGroup(group, options, false, meter);
    // A receipt or a bundle that this group shares with the player's own may be what is at fault.
    const told = new Set(results.flatMap(({ report }) => report.findings.filter(isFault).map(nameOf)));
    if (result.report.findings.every((each) => !isFault(each) || told.has(nameOf(each)))) continue;
    results.push({ ...result, role: "set-aside" });
    for (const { item } of group.aside) setAside(item, NOTICES.showsFailure, true);
  }
  return results;
}
