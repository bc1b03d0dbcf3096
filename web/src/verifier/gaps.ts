/** What keeps a deal with no failure from being verified (spec/verifying.md, step 7), and the remarks on it. */
import { commitment } from "../crypto/seed";
import { text } from "../games/text";
import type { Fault } from "../protocol/checks";
import type { SavedDeal, SavedDeals } from "../protocol/saved-deals";
import type { Replayed } from "./exports";
import type { Judged } from "./failures";
import type { Files } from "./files";
import { finding, remark, type Finding } from "./report";

function* receiptGaps({ replay, deal }: Replayed, saved: SavedDeal | null, seat: number): Generator<Fault> {
  const seals = saved?.steps.filter(({ update }) => update.entry.type === "seal").length ?? 0;
  for (const { lock, hash, commitments } of replay.batches) {
    if (commitments === null) continue;
    const value = saved?.randomness.get(hash);
    const own = value && commitment(hash, seat, value);
    if (seals < lock.batch) yield { check: 54, batch: lock.batch };
    else if (
      lock.seats.includes(seat) &&
      !commitments.some((each) => each.seat === seat && each.value === own)
    )
      yield { check: 56, batch: lock.batch, seat };
  }
  if (saved && saved.steps.length < deal.log.length) yield { check: 58 };
}

function exportFindings(
  { owner, seat, receipt }: Files,
  result: Replayed,
  saved: SavedDeal | null,
): Finding[] {
  const { replay, view, deal } = result;
  const { first } = replay;
  const gaps: Fault[] = [];
  if (replay.ending?.aborted) gaps.push({ check: 47 });
  if (first.retry) gaps.push({ check: 48 });
  for (const { lock, commitments, reveals } of replay.batches) {
    const withheld =
      reveals && commitments?.filter((sealed) => !reveals.some((each) => each.seat === sealed.seat));
    for (const each of withheld ?? []) gaps.push({ check: 50, batch: lock.batch, seat: each.seat });
  }
  const seen = view.told.flat().flatMap((told) => (told.seat === owner ? told.slots : []));
  const due = new Set([...view.publicSlots, ...seen]);
  const dealt = seat !== null && first.seats.includes(seat);
  if ([...due].some((slot) => !view.opened.has(slot))) gaps.push({ check: 51 });
  if (dealt && owner === null) gaps.push({ check: 52, seat });
  gaps.push(...(receipt ? receiptGaps(result, saved, receipt.seat) : [{ check: 53 }]));

  const found = gaps.map((gap) => finding(first.deal, gap));
  if ([...view.opened.keys()].some((slot) => !due.has(slot)))
    found.push(remark(first.deal, "cards-exposed", null));
  const automatic = deal.log.flatMap((entry) =>
    entry.type === "move" && entry.auto && seat !== null && entry.seat === seat
      ? [[entry.action, ...entry.cards].join(" ")]
      : [],
  );
  if (automatic.length > 0)
    found.push(remark(first.deal, "automatic-moves", seat, text(automatic.join("; "), automatic.join("；"))));
  if (replay.table?.claimUnchecked) found.push(remark(first.deal, "claim-unchecked", null));
  if (saved?.late) found.push(remark(first.deal, "came-late", seat));
  if (seat !== null && !dealt) found.push(remark(first.deal, "sat-out", seat));
  return found;
}

export function findGaps(files: Files, judged: readonly Judged[], saved: SavedDeals | null): Finding[] {
  const { seat, receipt } = files;
  const found: Finding[] = [];
  const locks = [...(saved?.deals.values() ?? [])].flatMap(({ lock }) => lock ?? []);
  const firstOwn = locks.find(({ seats }) => seats.includes(seat ?? -1));
  if (locks.length > 0 && !firstOwn) found.push(finding(null, { check: 57, seat }));
  if (saved?.hasGap) found.push(finding(null, { check: 59 }));

  // Deals 1 to `sound` ended and have no failure.
  let sound = 0;
  let ownAborted = false;
  let satOut = false;
  for (const { number, faults, exported, exports, replay, saved: savedDeal } of judged) {
    if (!replay) continue;
    const dealt = replay.first.seats.includes(seat ?? -1);
    if (faults.length === 0) {
      const gap = (check: number) => found.push(finding(number, { check }));
      for (const result of exports) found.push(...exportFindings(files, result, savedDeal));
      if (dealt && ownAborted && satOut) gap(48);
      if (number === firstOwn?.deal && receipt?.start.unfinished.length) gap(49);
      if (receipt && sound < number - 1) gap(55);
      if (!exported) gap(60);
      if (replay.ending && sound === number - 1) sound = number;
    }
    if (dealt) ownAborted = replay.ending?.aborted ?? false;
    satOut = !dealt;
  }
  return found;
}
