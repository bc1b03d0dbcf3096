/** Checks a file of evidence against a dealer (spec/evidence.md). */
import { exportIsSigned, headerHash, nextHead, updateIsSigned } from "../formats/hashes";
import { canonical, parseJson } from "../formats/json";
import * as shapes from "../formats/messages";
import type { Entry, Evidence, Export, Header, Lock, Update } from "../formats/messages";
import { codeOf, type CheckCode, type Fault } from "../protocol/checks";
import { Follower } from "../protocol/follow";
import { headerEnding, headerFault, linkFault, openMatch, type Ending, type Match } from "../protocol/match";
import { checkExports, firstLock } from "./exports";

interface Claim {
  index: number;
  entry: Entry;
  head: string;
}

function* exportClaims({ header, deal }: Export): Generator<Claim> {
  yield { index: 0, entry: header, head: headerHash(header) };
  const first = firstLock(deal);
  if (!first) return;
  let head = first.previous;
  for (const [place, entry] of deal.log.entries()) {
    head = nextHead(head, entry);
    yield { index: first.index + place, entry, head };
  }
}

/** Whether two items have one key and different values. */
function clash<T>(items: readonly T[], key: (item: T) => unknown, value: (item: T) => unknown): boolean {
  const seen = new Map<unknown, string>();
  return items.some((item) => {
    const own = canonical(value(item));
    if (!seen.has(key(item))) seen.set(key(item), own);
    return seen.get(key(item)) !== own;
  });
}

const placeOf = (seat: number, index: number) => `${seat}/${index}`;

/** Steps 1 to 4. */
function contradiction(headers: Header[], claims: Claim[], updates: Update[]): Fault | null {
  const locks = claims.flatMap(({ entry, index }) => (entry.type === "lock" ? [{ lock: entry, index }] : []));
  // prettier-ignore
  const check =
    clash(headers, () => 0, (header) => header) ? 2 :
    clash(locks, ({ lock }) => `${lock.deal}/${lock.batch}`, (claim) => claim) ? 41 :
    clash(claims, ({ index }) => index, ({ entry, head }) => [entry, head]) ? 43 :
    clash(updates, ({ seat, index }) => placeOf(seat, index), ({ note }) => note) ? 42 : null;
  return check === null ? null : { check };
}

/** Step 5. Like step 6, it adds the endings that it reaches. */
function exportFault(match: Match, { exports, updates }: Evidence, endings: Ending[]): Fault | null {
  const deals = exports.map(({ deal }) => deal);
  for (const result of checkExports(match, deals)) {
    if (!result) return { check: 4 };
    const { fault, replay, view } = result;
    if (fault) return fault;
    for (const { index, seat, note } of updates) {
      const place = index - replay.first.index;
      if (place >= 0 && index < replay.nextIndex && !view.agrees(place, seat, note)) return { check: 45 };
    }
    if (replay.ending) endings.push(replay.ending);
  }
  return null;
}

/** Step 6. */
function runFault(match: Match, updates: Update[], endings: Ending[]): Fault | null {
  const placed = new Map(updates.map((update) => [placeOf(update.seat, update.index), update]));
  for (const start of [...placed.values()].sort((a, b) => a.index - b.index)) {
    const { entry, seat } = start;
    const fault = entry.type === "header" && headerFault(match, start);
    if (fault) return fault;
    if (entry.type !== "lock" || entry.batch !== 1) continue;
    const follower = new Follower(match, seat, entry);
    let update: Update | undefined = start;
    while (update && !follower.replay.ending) {
      const fault = follower.take(update);
      if (fault) return fault;
      update = placed.get(placeOf(seat, update.index + 1));
    }
    if (follower.replay.ending) endings.push(follower.replay.ending);
  }
  return null;
}

/** Step 7. By now an index has one entry, and a deal one first lock. */
function endingFault(claims: Claim[], endings: Ending[]): Fault | null {
  const entries = new Map(claims.map(({ index, entry }) => [index, entry]));
  const firsts = new Map<number, Lock>();
  for (const { entry } of claims)
    if (entry.type === "lock" && entry.batch === 1) firsts.set(entry.deal, entry);
  for (const ending of endings) {
    for (const entry of [entries.get(ending.nextIndex), firsts.get(ending.deal + 1)]) {
      if (!entry) continue;
      const fault = entry.type === "lock" && entry.batch === 1 ? linkFault(ending, entry) : { check: 4 };
      if (fault) return fault;
    }
  }
  return null;
}

/** Gives the code of the fault that the evidence proves, or null. Throws `Refusal` for a malformed file. */
export function checkEvidence(text: string, pinnedKey?: string): CheckCode | null {
  const evidence = shapes.evidence(parseJson(text), "");
  const { updates, exports, match: id, dealer_key: key } = evidence;
  const headers = [...exports.map(({ header }) => header), ...updates.map(({ entry }) => entry)].filter(
    (entry) => entry.type === "header",
  );
  const genuine =
    (pinnedKey ?? key) === key &&
    headers.every((header) => header.match === id && header.dealer_key === key) &&
    updates.every((update) => update.match === id && updateIsSigned(update, key)) &&
    exports.every(exportIsSigned);
  if (!genuine) return null;

  const claims = [...updates, ...exports.flatMap((each) => [...exportClaims(each)])];
  let fault = contradiction(headers, claims, updates);
  if (!fault && headers.length > 0) {
    const match = openMatch(headers[0], null);
    const endings = [headerEnding(match)];
    fault =
      exportFault(match, evidence, endings) ??
      runFault(match, updates, endings) ??
      endingFault(claims, endings);
  }
  return fault && codeOf(fault.check);
}
