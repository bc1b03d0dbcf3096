/** The verifier of spec/verifying.md. */
import { canonical } from "../formats/json";
import type { Bundle, Header } from "../formats/messages";
import { refuse } from "../formats/refusal";
import { describeOptions } from "../games/options";
import { describeCheck } from "../protocol/checks";
import { gameHashOf } from "../protocol/match";
import type { Receipt, ReceiptHead } from "../protocol/read";
import { cutReceipt, type Cutter, type SavedDeals } from "../protocol/saved-deals";
import { describeDeal } from "./deal-report";
import { findFailures, numberOf, type Judged } from "./failures";
import { gather, headerFinding, pinFindings, readBundles, readReceipt } from "./files";
import type { Files, Input, Pins } from "./files";
import { findGaps } from "./gaps";
import { finding, verdictOf, type Finding, type LayoutReport, type Report } from "./report";

export { Refusal } from "../formats/refusal";
export { judgeEvidence, makeEvidence, type EvidenceInput } from "./evidence";
export { replayDeal, type ReplayInput } from "./replay";
export type { Dealing } from "../games/defined/words";
export type { Input } from "./files";
export type { DealReport, FaultStep, Finding, LayoutReport, OptionReport } from "./report";
export type { Report, Severity, ShownCard, Verdict } from "./report";
export type * from "./evidence-report";
export type * from "./replay-report";

function layoutOf({ game: { definition } }: Header): LayoutReport | null {
  if (definition?.version !== 1) return null;
  const { faces, hands, seats, stages } = definition;
  return {
    deck: faces.length,
    hands: hands.map((hand) => hand.length),
    fixedSeats: seats.least === seats.most,
    stages: stages.map(({ title, positions }) => ({ title, cards: positions.length })),
  };
}

function breaksProofs({ check }: Finding): boolean {
  const row = check === null ? null : describeCheck(check);
  return row?.severity === "failed" && row.scope === "bundle";
}

type Progress = (done: number, total: number) => void;

function judge(
  files: Files,
  saved: SavedDeals | null,
  input: Pins & Pick<Input, "deal">,
  progress?: Progress,
): Report {
  const { header, game } = files.match;
  const mismatch = headerFinding(files);
  let findings = [...pinFindings(files, input), ...(mismatch ? [mismatch] : [])];
  let judged: Judged[] = [];
  const asked = (deal: number | null) => deal === null || deal === (input.deal ?? deal);

  if (!mismatch) {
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
    deals: reported.map((each) => describeDeal(files, each, against(each.number))),
    proofsHold: reported.some(({ exported }) => exported) && !findings.some(breaksProofs),
    match: header.match,
    mode: header.mode,
    dealerKey: header.dealer_key,
    keyPinned: input.dealerKey !== undefined,
    gamePinned: input.gameHash !== undefined,
    seat: files.seat,
    labels: Object.fromEntries(header.roster.map(({ seat, label }) => [seat, label])),
    game: {
      name: game.name,
      title: game.title,
      notChecked: game.notChecked,
      hash: gameHashOf(header),
      sets: [...game.sets],
      faces: [...game.faces],
      layout: layoutOf(header),
      dealing: game.dealing?.() ?? null,
      options: describeOptions(header.game.options),
    },
  };
}

/** Throws `Refusal` where there is no verdict. `progress` counts exported deals. */
export function verify(input: Input, progress?: Progress): Report {
  return verifyRead(readBundles(input.bundles), readReceipt(input.receipt), input, progress);
}

/** As `verify`, for files that have been read already. It changes none of them. */
export function verifyRead(
  bundles: Bundle[],
  receipt: Receipt | null,
  pins: Pins & Pick<Input, "deal">,
  progress?: Progress,
): Report {
  return judge(gather(bundles, receipt), receipt && cutReceipt(receipt), pins, progress);
}

/** A receipt as its player holds it. It is `sound` if the player has checked all of it, and found no failure. */
export interface HeldReceipt extends ReceiptHead {
  cutter: Cutter;
  sound: boolean;
}

/** Gives `verify`'s report on one saved deal, without following a sound receipt's earlier deals again. */
export function verifyHeld(
  bundle: string,
  receipt: HeldReceipt,
  deal: number,
  { dealerKey, gameHash }: Pins = {},
): Report {
  const files = gather(readBundles([bundle]), receipt);
  const alone = receipt.sound && files.bundles[0].deals.every((each) => numberOf(each) === deal);
  return judge(files, alone ? receipt.cutter.excerpt(deal) : receipt.cutter, { deal, dealerKey, gameHash });
}
