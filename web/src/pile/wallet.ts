/** What spec/wallet.md adds to the reports of the matches: states, counts and times. */
import { orRefusal } from "../files/problem";
import { updateIsSigned } from "../formats/hashes";
import { parseJson } from "../formats/json";
import { Refusal } from "../formats/refusal";
import { isSavedTime, TIMES_FORMAT } from "../formats/saved-times";
import * as is from "../formats/shape";
import { blankRecord, stateOf } from "../player/deal-record";
import { Ledger } from "../player/ledger";
import { dateOf } from "../player/times";
import type { Receipt } from "../protocol/read";
import type { Report } from "../verifier";
import { grouped } from "./group";
import { compare } from "./sort";
import type { DealState, KeyCounts, MatchResult } from "./types";

/** The verifier has checked a head that covers each update of a `sound` receipt, so no signature is checked again. */
export function statesOf({ start, header, seat, lines }: Receipt, sound: boolean): Record<number, DealState> {
  const ledger = new Ledger(seat);
  const states: Record<number, DealState> = {};
  for (const line of [start, ...lines]) {
    if (ledger.failure) break;
    if (!sound && "update" in line && !updateIsSigned(line.update, header.dealer_key)) break;
    for (const change of ledger.take(JSON.stringify(line)))
      if (change.kind === "state") states[change.deal] = change.state;
  }
  return states;
}

/** Whether nothing but these checks keeps a match from being verified. */
const failsOnly = ({ findings }: Report, checks: number[]) =>
  findings.every(({ check }) => check === null || checks.includes(check));

export const neverDealt = (report: Report): boolean =>
  failsOnly(report, [57, 60, 63]) && report.findings.some(({ check }) => check === 57 || check === 63);

/** A deal that was aborted or never ended would stay incomplete with its bundle too. */
export const onlyLacksBundles = (report: Report, states: Record<number, DealState>): boolean =>
  failsOnly(report, [60]) &&
  report.deals.every(
    ({ deal, calledOff }) => calledOff || ["closed", "left", "cut-short"].includes(states[deal]),
  );

/** Each seat's deal counts once. Where two receipts of the seat differ, the worse one speaks for it. */
export function countByKey(matches: readonly MatchResult[]): KeyCounts[] {
  const held = matches.filter(({ input, role }) => input.receipt !== undefined && role !== "set-aside");
  const byKey = [...grouped(held, ({ report }) => report.dealerKey)].sort(([a], [b]) => compare(a, b));
  return byKey.map(([dealerKey, own]) => {
    const played = own.flatMap(({ report, states }) => {
      const verified = new Set(report.deals.map(({ deal, verdict }) => verdict === "verified" && deal));
      const notExported = new Set(report.findings.map(({ deal, check }) => check === 60 && deal));
      return Object.entries(states).map(([deal, state]) => ({
        id: { match: report.match, deal: Number(deal), seat: report.seat },
        state,
        verified: verified.has(Number(deal)),
        notExported: notExported.has(Number(deal)),
      }));
    });
    const deals = [...grouped(played, ({ id }) => JSON.stringify(id)).values()];
    const states = deals.map((copies) =>
      stateOf({ ...blankRecord(dealerKey, copies[0].id), states: copies.map(({ state }) => state) }),
    );
    const inState = (state: DealState) => states.filter((each) => each === state).length;
    return {
      dealerKey,
      deals: deals.length,
      verified: deals.filter((copies) => copies.every(({ verified }) => verified)).length,
      aborted: inState("aborted"),
      abandoned: inState("open"),
      cutShort: inState("cut-short"),
      notExported: deals.filter((copies) => copies.some(({ notExported }) => notExported)).length,
    };
  });
}

const timeLine = is.record({
  format: is.literal(TIMES_FORMAT),
  version: is.literal(1),
  match: is.hex(16),
  seat: is.integer(0, 9),
  deal: is.integer(1),
  time: is.integer(0, Number.MAX_SAFE_INTEGER),
});

/** Gives the function that puts the times in these files on a report's deals. */
export function readTimes(texts: readonly string[]): (report: Report) => void {
  const times = new Map<string, Date>();
  for (const row of texts.flatMap((text) => text.split(/[\r\n]+/))) {
    const line = orRefusal(() => timeLine(parseJson(row), ""));
    if (line instanceof Refusal || !isSavedTime(line)) continue;
    const name = `${line.match}/${line.seat}/${line.deal}`;
    if (!times.has(name)) times.set(name, dateOf(line));
  }
  return ({ match, seat, deals }) => {
    for (const deal of deals) {
      const time = times.get(`${match}/${seat}/${deal.deal}`);
      if (time) deal.savedAt = time;
    }
  };
}
