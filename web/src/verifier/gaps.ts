/** What keeps a deal with no failure from being verified (spec/verifying.md, step 7). */
import { dealName } from "../formats/messages";
import { text } from "../games/text";
import type { Fault } from "../protocol/checks";
import { holdsOwn } from "../protocol/own-commitment";
import type { SavedDeal, SavedDeals } from "../protocol/saved-deals";
import type { Replayed } from "./exports";
import type { Judged } from "./failures";
import type { Files } from "./files";
import { remarksOn } from "./remarks";
import { finding, remark, type Finding } from "./report";
import { sentMovesOf } from "./saved";

function* receiptGaps({ replay, deal }: Replayed, saved: SavedDeal | null, seat: number): Generator<Fault> {
  const seals = saved?.steps.filter(({ update }) => update.entry.type === "seal").length ?? 0;
  for (const { lock, hash, commitments, asked } of replay.batches) {
    if (commitments === null) continue;
    if (!saved || seals < lock.batch) yield { check: 54, batch: lock.batch };
    else if (asked.includes(seat) && !holdsOwn(commitments, hash, seat, saved.randomness))
      yield { check: 56, batch: lock.batch, seat };
  }
  if (saved && saved.steps.length < deal.log.length) yield { check: 58 };
  if (saved && sentMovesOf(saved, replay).ranAhead) yield { check: 64, seat };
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
  if (dealt && owner === null) gaps.push({ check: 52, seat });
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
      `对局 ${other.match} 的第 ${other.deal} 局`,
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
  const firstOwn = locks.find(({ seats }) => seats.includes(seat ?? -1));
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
    const dealt = replay.first.seats.includes(seat ?? -1);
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
