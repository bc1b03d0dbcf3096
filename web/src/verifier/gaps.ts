/** What keeps a deal with no failure from being verified (spec/verifying.md, step 7). */
import { same } from "../formats/json";
import { dealName, type Lock } from "../formats/messages";
import { text } from "../games/text";
import { holdsOwnKey } from "../protocol/blind/own";
import type { Fault } from "../protocol/checks";
import { holdsOwn } from "../protocol/own-commitment";
import type { Replay } from "../protocol/replay";
import type { SavedDeal, SavedDeals } from "../protocol/saved-deals";
import type { Replayed } from "./exports";
import type { Judged } from "./failures";
import type { Files } from "./files";
import { remarksOn } from "./remarks";
import { finding, remark, type Finding } from "./report";
import { sentMovesOf } from "./saved";

/** Checks 54 and 56, for each seal and each `keys` entry. */
function* contributionGaps({ batches }: Replay, saved: SavedDeal | null, seat: number): Generator<Fault> {
  for (const type of ["keys", "seal"]) {
    const held = saved?.steps.filter(({ update }) => update.entry.type === type).length ?? 0;
    const logged = batches.filter(({ mix, commitments }) => (type === "keys" ? mix?.keys : commitments));
    for (const [i, each] of logged.entries()) {
      const { lock, hash, commitments, asked } = each;
      const isOwn = ({ secrets, randomness }: SavedDeal) =>
        type === "keys" ? holdsOwnKey(each, seat, secrets) : holdsOwn(commitments!, hash, seat, randomness);
      if (!saved || held <= i) yield { check: 54, batch: lock.batch };
      else if (asked.includes(seat) && !isOwn(saved)) yield { check: 56, batch: lock.batch, seat };
    }
  }
}

/** Whether check 79 fails for a `shares` line. */
function lacksShares({ replay, deal }: Replayed, { shares }: SavedDeal, seat: number): boolean {
  const logged = deal.log.filter((entry) => entry.type === "shares").filter((entry) => entry.seat === seat);
  return shares.some(
    ({ line, after }) =>
      after <= (replay.outAt.get(seat) ?? Infinity) &&
      !logged.some(({ slots, points }) => same(slots, line.slots) && points === line.points),
  );
}

function* receiptGaps(result: Replayed, saved: SavedDeal | null, seat: number): Generator<Fault> {
  yield* contributionGaps(result.replay, saved, seat);
  if (!saved) return;
  const { ranAhead, notLogged } = sentMovesOf(saved, result.replay);
  if (saved.steps.length < result.deal.log.length) yield { check: 58 };
  if (ranAhead) yield { check: 64, seat };
  if (lacksShares(result, saved, seat) || notLogged.some(({ choice }) => choice?.points))
    yield { check: 79, seat };
}

function exportGaps({ owner, seat, receipt }: Files, result: Replayed, saved: SavedDeal | null): Finding[] {
  const { replay, view } = result;
  const { first } = replay;
  const gaps: Fault[] = [];
  if (replay.ending?.aborted) gaps.push({ check: 47 });
  if (first.retry) gaps.push({ check: 48 });
  for (const { lock, commitments, reveals } of replay.batches) {
    const withheld =
      reveals && commitments?.filter((sealed) => !reveals.some((each) => each.seat === sealed.seat));
    for (const each of withheld ?? []) gaps.push({ check: 50, batch: lock.batch, seat: each.seat });
  }
  const dealt = seat !== null && first.seats.includes(seat);
  if ([...view.dueTo(owner)].some((slot) => !view.opened.has(slot))) gaps.push({ check: 51 });
  if (dealt && owner === null && !replay.shares) gaps.push({ check: 52, seat });
  gaps.push(...(receipt ? receiptGaps(result, saved, receipt.seat) : [{ check: 53 }]));
  return gaps.map((gap) => finding(first.deal, gap));
}

/** Checks 61 and 62. */
function otherDeals({ lock, listed }: SavedDeal, { ended }: SavedDeals, seat: number | null): Finding[] {
  const deal = lock?.deal ?? null;
  return [...listed.values()].flatMap((other) => {
    const state = ended.get(dealName(other));
    const detail = text(
      `deal ${other.deal} of match ${other.match}`,
      `比赛 ${other.match} 的第 ${other.deal} 局`,
    );
    if (!state) return finding(deal, { check: 61, detail });
    if (state === "aborted") return finding(deal, { check: 62, detail });
    return state === "cut-short" ? remark(deal, "other-deal-cut-short", seat, detail) : [];
  });
}

/** Gives the remarks too, since they go to the same deals. */
export function findGaps(files: Files, judged: readonly Judged[], saved: SavedDeals | null): Finding[] {
  const { seat, receipt } = files;
  const found: Finding[] = [];
  const locks = [...(saved?.deals.values() ?? [])].flatMap(({ lock }) => lock ?? []);
  const calledOff = new Set(
    judged.flatMap(({ number, replay }) => (replay?.ending?.calledOff ? number : [])),
  );
  const namesSeat = ({ deal, seats }: Lock) => seats.includes(seat ?? -1) && !calledOff.has(deal);
  const firstOwn = locks.find(namesSeat);
  if (locks.length > 0 && !firstOwn) found.push(finding(null, { check: 57, seat }));
  if (saved?.hasGap) found.push(finding(null, { check: 59 }));
  if (files.bundles.length === 0 && locks.length === 0) found.push(finding(null, { check: 63 }));
  if (saved) for (const each of otherDeals(saved.deals.get(0)!, saved, seat)) found.push(each);

  // Deals 1 to `sound` ended and have no failure.
  let sound = saved?.soundThrough ?? 0;
  let ownAborted = false;
  let satOut = false;
  for (const { number, faults, exported, exports, replay, saved: savedDeal } of judged) {
    if (!replay) continue;
    const dealt = namesSeat(replay.first);
    if (faults.length === 0) {
      const gap = (check: number) => found.push(finding(number, { check }));
      for (const result of exports)
        found.push(...exportGaps(files, result, savedDeal), ...remarksOn(files, result, savedDeal));
      if (dealt && ownAborted && satOut) gap(48);
      if (number === firstOwn?.deal && receipt?.start.unfinished.length) gap(49);
      if (receipt && sound < number - 1) gap(55);
      if (!exported) gap(60);
      if (saved && savedDeal) for (const each of otherDeals(savedDeal, saved, seat)) found.push(each);
      if (replay.ending && sound === number - 1) sound = number;
    }
    if (dealt) ownAborted = replay.ending?.aborted ?? false;
    satOut = !dealt;
  }
  return found;
}
