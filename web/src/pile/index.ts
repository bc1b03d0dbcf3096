/** The logic behind the page's one place for files: it sorts whatever was added, and judges all of it. */
import { orRefusal } from "../files/problem";
import { canonical } from "../formats/json";
import { Refusal } from "../formats/refusal";
import { sum } from "../games/lists";
import type { Text } from "../games/text";
import { judgeEvidence, type Verdict } from "../verifier";
import { readKey } from "../verifier/files";
import { groupHands, judgeHand } from "./bluffking";
import { distinct, groupMatches } from "./group";
import { isProven, judgeMatch, stepsOf, type Meter } from "./matches";
import { ofKind, readEntries, setAside, type Entry } from "./sort";
import type {
  AddedFile,
  EvidenceResult,
  MatchResult,
  PileItem,
  PileOptions,
  PileResult,
  Progress,
} from "./types";
import { countByKey, readTimes } from "./wallet";
import { CAVEATS, NOTICES } from "./words";

export { SIZE_LIMIT } from "../files/problem";
export type * from "./types";

const WORST_FIRST: Verdict[] = ["failed", "incomplete", "verified"];

function arrange(files: readonly AddedFile[]) {
  const entries = readEntries(files);
  const times = ofKind(entries, "times");
  for (const { item, packed } of times) if (packed === "with-bundles") setAside(item, NOTICES.packedTimes);
  return {
    entries,
    matches: groupMatches(entries),
    hands: groupHands(ofKind(entries, "bluffking")),
    evidence: distinct(ofKind(entries, "evidence"), ({ evidence }) => canonical(evidence)),
    times: distinct(
      times.filter(({ item }) => item.used),
      ({ text }) => text,
    ),
  };
}

/** Says what each file is and whether it will be used, without checking any proof. Judging may add to the notices. */
export function sortPile(files: readonly AddedFile[]): PileItem[] {
  return arrange(files).entries.map(({ item }) => item);
}

function meterOf(total: number, progress?: Progress): Meter {
  let before = 0;
  progress?.(0, total);
  return (steps, work) => {
    const result = work((done) => progress?.(before + done, total));
    before += steps;
    progress?.(before, total);
    return result;
  };
}

function judgeEvidenceFile(
  { item, index, text }: Entry<"evidence">,
  dealerKey?: string,
): EvidenceResult | null {
  const report = orRefusal(() => judgeEvidence(text, dealerKey));
  if (!(report instanceof Refusal)) return { item: index, report };
  setAside(item, NOTICES.unusable(report.text), true);
  return null;
}

function byVerdictAndTime(a: MatchResult, b: MatchResult): number {
  const rank = ({ report, role }: MatchResult) =>
    role === "never-dealt" ? WORST_FIRST.length : WORST_FIRST.indexOf(report.verdict);
  const time = ({ report }: MatchResult) =>
    report.deals.find(({ savedAt }) => savedAt)?.savedAt?.getTime() ?? Number.MAX_SAFE_INTEGER;
  return rank(a) - rank(b) || time(a) - time(b);
}

function conclude(found: Omit<PileResult, "verdict" | "caveat">): Pick<PileResult, "verdict" | "caveat"> {
  const { items, matches, evidence, bluffking } = found;
  const inRole = (role: MatchResult["role"]) => matches.filter((match) => match.role === role);
  const counted = [...inRole("counted"), ...bluffking].map(({ report }) => report.verdict);
  const judged = matches.length + bluffking.length > 0;
  const holding = evidence.filter(({ report }) => report.result === "holds");
  const isOnOwnKey = (each: EvidenceResult) =>
    matches.some(({ report }) => report.dealerKey === each.report.dealerKey);
  const grounds: [Verdict, Text, boolean][] = [
    [
      "failed",
      CAVEATS.evidenceOnOthers,
      holding.length > 0 && matches.length > 0 && !holding.some(isOnOwnKey),
    ],
    ["failed", CAVEATS.evidence, holding.length > 0],
    ["failed", CAVEATS.setAside, inRole("set-aside").some(isProven)],
    ["incomplete", CAVEATS.doubt, judged && items.some(({ doubt }) => doubt)],
    ["incomplete", CAVEATS.typed, [...matches, ...bluffking].some(({ refused }) => refused)],
    ["incomplete", CAVEATS.neverDealt, inRole("never-dealt").length > 0 && inRole("counted").length === 0],
  ];
  for (const verdict of WORST_FIRST) {
    if (counted.includes(verdict)) return { verdict, caveat: null };
    const ground = grounds.find(([its, , holds]) => its === verdict && holds);
    if (ground) return { verdict, caveat: ground[1] };
  }
  return { verdict: null, caveat: null };
}

/** No file makes it throw. It throws `Refusal` for a pin that is malformed. */
export function judgePile(
  files: readonly AddedFile[],
  options: PileOptions = {},
  progress?: Progress,
): PileResult {
  const dealerKey = readKey(options.dealerKey);
  const pile = arrange(files);
  const groups = pile.matches.flatMap(({ groups, spare }) => [...groups, ...spare]);
  const meter = meterOf(sum(groups.map(stepsOf)) + pile.hands.length + pile.evidence.length, progress);

  const receipts = ofKind(pile.entries, "receipt").filter(({ item }) => item.used);
  const isWallet = receipts.length > 1 || receipts.some(({ packed }) => packed || pile.times.length > 0);

  const matches = pile.matches.flatMap((match) => judgeMatch(match, options, isWallet, meter));
  const addTimes = readTimes(pile.times.map(({ text }) => text));
  for (const { report } of matches) addTimes(report);
  const found = {
    items: pile.entries.map(({ item }) => item),
    matches: matches.sort(byVerdictAndTime),
    wallet: isWallet ? { byKey: countByKey(matches) } : null,
    evidence: pile.evidence.flatMap((entry) => meter(1, () => judgeEvidenceFile(entry, dealerKey)) ?? []),
    bluffking: pile.hands.flatMap((hand) => meter(1, () => judgeHand(hand, options)) ?? []),
  };
  return { ...conclude(found), ...found };
}
