/** Makes and judges a file of evidence against a dealer (spec/evidence.md). */
import { parseJson } from "../../formats/json";
import * as shapes from "../../formats/messages";
import { Refusal } from "../../formats/refusal";
import { text } from "../../games/text";
import { codeOf } from "../../protocol/checks";
import { openMatch, type Match } from "../../protocol/match";
import { cutReceipt } from "../../protocol/saved-deals";
import type { EvidenceReport, MadeEvidence, NoEvidence } from "../evidence-report";
import { findFailures } from "../failures";
import { gather, headerFinding, readBundles, readKey, readReceipt, type Input } from "../files";
import { disclosures } from "./disclosures";
import { faultsIn, type Proof } from "./faults";
import { bySize, claimsOf, dealsByIndex, evidenceText, headerOf, isGenuine } from "./statements";
import type { Claim, Statement } from "./statements";

/** With a `dealerKey`, only what that key signed is used. */
export type EvidenceInput = Pick<Input, "bundles" | "receipt" | "dealerKey">;

const REASONS = {
  holds: text(
    "The evidence holds: this key signed statements that break the protocol.",
    "证据成立：这个公钥签署的内容违反了协议。",
  ),
  "other-key": text(
    "The evidence does not hold against the key that you gave: it is about another key.",
    "证据对你提供的公钥不成立：它针对的是另一个公钥。",
  ),
  "not-genuine": text(
    "The evidence does not hold: part of it is not signed by its key, or is of another match.",
    "证据不成立：其中有内容没有该公钥的签名，或属于另一场比赛。",
  ),
  "no-fault": text(
    "The evidence does not hold: its statements are signed, but show no fault.",
    "证据不成立：其中的内容都有签名，但看不出任何违规。",
  ),
  "nothing-failed": text(
    "Nothing in these files failed, so there is nothing to prove. An aborted deal or a missing file leaves no evidence.",
    "这些文件里没有验证失败的内容，因此无需举证。中止的牌局或缺少的文件不会留下证据。",
  ),
  "not-signed": text(
    "What failed is not covered by the dealer's signature, so a stranger could not check it. A file may be damaged or under another key, or the failure rests on your word.",
    "失败之处没有发牌方的签名，别人无法核实。可能是文件已损坏或用的是另一个公钥，也可能这项失败只能凭你自己的记录来说明。",
  ),
};

/** A contradiction needs no rules, so evidence can hold although its game is unknown. */
function matchOf(statements: readonly Statement[]): Match | null {
  const header = statements.map(headerOf).find((each) => each !== null);
  try {
    return header ? openMatch(header, null) : null;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** Evidence accuses an operator only if `pinnedKey` is its published key. Throws `Refusal` for an unusable file. */
export function judgeEvidence(evidence: string, pinnedKey?: string): EvidenceReport {
  const pinned = readKey(pinnedKey);
  const { updates, exports, match, dealer_key: dealerKey } = shapes.evidence(parseJson(evidence), "");
  const statements = [...exports, ...updates];
  const report = (result: EvidenceReport["result"]): EvidenceReport => ({
    result,
    reason: REASONS[result],
    code: null,
    deal: null,
    dealerKey,
    keyPinned: pinned !== undefined,
    match,
    mode: null,
    disclosed: [],
    sets: [],
  });
  if ((pinned ?? dealerKey) !== dealerKey) return report("other-key");
  if (!statements.every((each) => isGenuine(each, match, dealerKey))) return report("not-genuine");

  const claims = statements.flatMap(claimsOf);
  const [proof]: Iterable<Proof | undefined> = faultsIn(statements, claims);
  const rules = matchOf(statements);
  return {
    ...report(proof ? "holds" : "no-fault"),
    ...(proof && { code: codeOf(proof.check), deal: proof.deal }),
    mode: rules?.header.mode ?? null,
    disclosed: disclosures(statements, rules, dealsByIndex(claims)),
    sets: [...(rules?.game.sets ?? [])],
  };
}

function smallestFault(statements: readonly Statement[]): { proof?: Proof; claims: Claim[] } {
  const claims = statements.flatMap(claimsOf);
  const [proof] = [...faultsIn(statements, claims)].sort((a, b) => bySize(a.statements, b.statements));
  return { proof, claims };
}

/** Gives the smallest evidence that one match's files hold. Throws `Refusal` for files that `verify` refuses. */
export function makeEvidence(input: EvidenceInput): MadeEvidence | NoEvidence {
  const receipt = readReceipt(input.receipt);
  const files = gather(readBundles(input.bundles), receipt);
  const { match, dealer_key: ownKey } = receipt?.header ?? files.match.header;
  const dealerKey = readKey(input.dealerKey) ?? ownKey;
  const genuine = (statement: Statement) => isGenuine(statement, match, dealerKey);
  const given: Statement[] = [
    ...files.bundles.flatMap(({ header, seat, deals }) => deals.map((deal) => ({ header, seat, deal }))),
    ...(receipt
      ? [receipt.start, ...receipt.lines].flatMap((line) => ("update" in line ? line.update : []))
      : []),
  ];

  // A receipt has thousands of signatures, so all are checked only once one that matters proves false.
  let { proof, claims } = smallestFault(given);
  if (proof && !proof.statements.every(genuine)) ({ proof, claims } = smallestFault(given.filter(genuine)));
  if (!proof) {
    const saved = receipt ? cutReceipt(receipt).deals : new Map();
    const failed =
      dealerKey !== ownKey ||
      headerFinding(files) !== null ||
      findFailures(files, saved, Infinity).some(({ faults }) => faults.length > 0);
    const result = failed ? "not-signed" : "nothing-failed";
    return { result, reason: REASONS[result] };
  }

  const { statements } = proof;
  // A reader takes the first fault of these statements, which need not be the one that they were chosen for.
  const [first] = faultsIn(statements, statements.flatMap(claimsOf));
  return {
    result: "made",
    text: evidenceText(statements, match, dealerKey),
    code: codeOf(first.check),
    deal: first.deal ?? proof.deal,
    dealerKey,
    match,
    disclosed: disclosures(statements, matchOf(statements), dealsByIndex(claims)),
    sets: [...files.match.game.sets],
  };
}
