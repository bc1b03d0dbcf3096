/** Lists the faults in a dealer's statements, in the order of spec/evidence.md, "Judging it". */
import { canonical, same } from "../../formats/json";
import type { Export, Update } from "../../formats/messages";
import { Follower } from "../../protocol/follow";
import { headerEnding, headerFault, linkFault, openMatch } from "../../protocol/match";
import type { Ending, Match } from "../../protocol/match";
import { checkExports } from "../exports";
import { bySize, dealsByIndex, headerOf, isExport, isUpdate, type Claim, type Statement } from "./statements";

/** A fault, and the statements that are enough to show it. */
export interface Proof {
  check: number;
  deal: number | null;
  statements: Statement[];
}

/** An ending, and the statements that lead to it. */
interface Reached {
  ending: Ending;
  statements: Statement[];
}

function grouped<T>(items: readonly T[], key: (item: T) => unknown): Map<unknown, T[]> {
  const groups = new Map<unknown, T[]>();
  for (const item of items) {
    const group = groups.get(key(item));
    if (group) group.push(item);
    else groups.set(key(item), [item]);
  }
  return groups;
}

/** For each key whose claims differ in value, the two that the least of statements make. */
function* clashes(
  claims: readonly Claim[],
  key: (claim: Claim) => unknown,
  value: (claim: Claim) => unknown,
): Generator<[Claim, Claim]> {
  for (const group of grouped(claims, key).values()) {
    if (group.length < 2) continue;
    const values = new Map(group.map((claim) => [claim, canonical(value(claim))]));
    // An export can contradict itself.
    for (const sorted of [...grouped(group, ({ by }) => by).values(), group]) {
      sorted.sort((a, b) => bySize([a.by], [b.by]));
      const other = sorted.find((claim) => values.get(claim) !== values.get(sorted[0]));
      if (other) yield [sorted[0], other];
    }
  }
}

const placeOf = (seat: number, index: number) => `${seat}/${index}`;

/** Steps 1 to 4. */
function* contradictions(claims: readonly Claim[]): Generator<Proof> {
  const deals = dealsByIndex(claims);
  const headers = claims.filter(({ entry, by }) => entry === headerOf(by));
  const locks = claims.filter(({ entry }) => entry.type === "lock");
  const notes = claims.filter(({ by }) => isUpdate(by));
  const batchOf = ({ entry }: Claim) => entry.type === "lock" && `${entry.deal}/${entry.batch}`;
  // prettier-ignore
  const steps = [
    [2, clashes(headers, () => 0, ({ entry }) => entry)],
    [41, clashes(locks, batchOf, ({ entry, index }) => [entry, index])],
    [43, clashes(claims, ({ index }) => index, ({ entry, head }) => [entry, head])],
    [42, clashes(notes, ({ by, index }) => placeOf(by.seat!, index), ({ by }) => (by as Update).note)],
  ] as const;
  for (const [check, pairs] of steps) {
    for (const [{ entry, index, by }, other] of pairs) {
      const deal = entry.type === "lock" ? entry.deal : (deals.get(index) ?? null);
      yield { check, deal, statements: [by, other.by] };
    }
  }
}

/** Step 5. Like step 6, it adds the endings that it reaches. */
function* exportFaults(
  match: Match,
  exports: Export[],
  updates: Update[],
  reached: Reached[],
): Generator<Proof> {
  const deals = exports.map(({ deal }) => deal);
  for (const [i, result] of checkExports(match, deals).entries()) {
    const statements = [exports[i]];
    if (!result) {
      yield { check: 4, deal: null, statements };
      continue;
    }
    const { fault, replay, view } = result;
    const { deal, index: start } = replay.first;
    if (fault) {
      yield { check: fault.check, deal, statements };
      continue;
    }
    for (const update of updates) {
      const { index, seat, note } = update;
      if (index >= start && index < replay.nextIndex && !view.agrees(index - start, seat, note))
        yield { check: 45, deal, statements: [...statements, update] };
    }
    if (replay.ending) reached.push({ ending: replay.ending, statements });
  }
}

/** Step 6. */
function* runFaults(match: Match, updates: Update[], reached: Reached[]): Generator<Proof> {
  const placed = new Map(updates.map((update) => [placeOf(update.seat, update.index), update]));
  for (const start of [...placed.values()].sort((a, b) => a.index - b.index)) {
    const { entry, seat } = start;
    let fault = entry.type === "header" ? headerFault(match, start) : null;
    if (fault) yield { check: fault.check, deal: null, statements: [start] };
    if (entry.type !== "lock" || entry.batch !== 1) continue;
    const follower = new Follower(match, seat, entry);
    const statements: Update[] = [];
    let update: Update | undefined = start;
    while (update && !fault && !follower.replay.ending) {
      statements.push(update);
      fault = follower.take(update);
      update = placed.get(placeOf(seat, update.index + 1));
    }
    if (fault) yield { check: fault.check, deal: entry.deal, statements };
    else if (follower.replay.ending) reached.push({ ending: follower.replay.ending, statements });
  }
}

/** Step 7. */
function* linkFaults(claims: readonly Claim[], reached: readonly Reached[]): Generator<Proof> {
  const placed = grouped(claims, ({ index }) => index);
  const firsts = grouped(claims, ({ entry }) => entry.type === "lock" && entry.batch === 1 && entry.deal);
  for (const { ending, statements } of reached) {
    const deal = ending.deal + 1;
    for (const { entry, by } of [...(placed.get(ending.nextIndex) ?? []), ...(firsts.get(deal) ?? [])]) {
      const fault = entry.type === "lock" && entry.batch === 1 ? linkFault(ending, entry) : { check: 4 };
      if (fault) yield { check: fault.check, deal, statements: [...statements, by] };
    }
  }
}

function* ruleFaults(statements: readonly Statement[], claims: readonly Claim[]): Generator<Proof> {
  const [headed] = statements.filter(headerOf).sort((a, b) => bySize([a], [b]));
  if (!headed) return;
  const match = openMatch(headerOf(headed)!, null);
  const exports = statements.filter(isExport).filter(({ header }) => same(header, match.header));
  const updates = statements.filter(isUpdate);
  const reached = [{ ending: headerEnding(match), statements: [] }];
  const steps = [
    exportFaults(match, exports, updates, reached),
    runFaults(match, updates, reached),
    linkFaults(claims, reached),
  ];
  for (const step of steps) {
    // The rules come from a header, so one must be among the statements.
    for (const proof of step)
      yield proof.statements.some(headerOf) ? proof : { ...proof, statements: [headed, ...proof.statements] };
  }
}

/** Signatures are for the caller to check. It throws `Refusal` on reaching step 5 with a game that is unusable. */
export function* faultsIn(statements: readonly Statement[], claims: readonly Claim[]): Generator<Proof> {
  for (const step of [contradictions(claims), ruleFaults(statements, claims)])
    for (const proof of step) yield { ...proof, statements: [...new Set(proof.statements)] };
}
