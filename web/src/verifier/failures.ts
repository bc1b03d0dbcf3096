/** Finds each deal's failures (spec/verifying.md, steps 3 to 6). */
import { exportIsSigned } from "../formats/hashes";
import { same } from "../formats/json";
import type { ExportedDeal } from "../formats/messages";
import type { Fault } from "../protocol/checks";
import { headerEnding, linkFault } from "../protocol/match";
import type { Replay } from "../protocol/replay";
import type { SavedDeal } from "../protocol/saved-deals";
import { checkExports, firstLock, type Replayed } from "./exports";
import type { Files } from "./files";
import { compareSaved, followSaved } from "./saved";

/** Number 0 gathers what belongs to no deal. */
export interface Judged {
  number: number;
  faults: Fault[];
  exported: boolean;
  /** The validly signed exports. */
  exports: Replayed[];
  /** The export that a report's cards are taken from (spec/reports.md). */
  source: Replayed | null;
  saved: SavedDeal | null;
  /** Null if the deal failed before its link was checked. */
  replay: Replay | null;
}

export const numberOf = (deal: ExportedDeal): number => firstLock(deal)?.deal ?? 0;

/** Gives the deals up to `last`, in ascending order. */
export function findFailures(
  { match, bundles, owner }: Files,
  saved: ReadonlyMap<number, SavedDeal>,
  last: number,
  progress?: (done: number, total: number) => void,
): Judged[] {
  const given = bundles.flatMap(({ deals }) => deals).filter((deal) => numberOf(deal) <= last);
  const numbers = new Set([
    0,
    ...given.map(numberOf),
    ...[...saved.keys()].filter((number) => number <= last),
  ]);
  const judged = new Map<number, Judged>();
  for (const number of [...numbers].sort((a, b) => a - b))
    judged.set(number, {
      number,
      faults: [],
      exported: false,
      exports: [],
      source: null,
      saved: saved.get(number) ?? null,
      replay: null,
    });

  const signed = given.filter((deal) => exportIsSigned({ header: match.header, seat: owner, deal }));
  const results = new Map(checkExports(match, signed, progress).map((result, i) => [signed[i], result]));
  for (const deal of given) {
    const each = judged.get(numberOf(deal))!;
    const result = results.get(deal);
    if (result) each.exports.push(result);
    if (each.faults.length === 0) {
      each.faults = result
        ? [result.fault, each.saved && compareSaved(each.saved, result)].filter((fault) => !!fault)
        : [{ check: results.has(deal) ? 4 : 3 }];
      if (each.faults.length > 0 || !each.source) each.source = result ?? null;
    }
    each.exported = each.number > 0;
  }

  for (const each of judged.values()) {
    const { exports, faults } = each;
    if (exports.some(({ deal }, i) => i > 0 && !same(deal.log, exports[0].deal.log)))
      faults.push({ check: 36 });
    const followed = each.saved && !each.exported ? followSaved(match, each.saved) : null;
    if (followed?.fault) faults.push(followed.fault);
    if (faults.length > 0 || each.number === 0) continue;

    each.replay = followed?.replay ?? exports[0].replay;
    const before = judged.get(each.number - 1);
    const ending =
      each.number === 1 ? headerEnding(match) : before?.faults.length === 0 && before.replay?.ending;
    const fault = ending && linkFault(ending, each.replay.first);
    if (fault) faults.push(fault);
  }
  return [...judged.values()];
}
