/** Checks 4 to 35 of exported deals (spec/verifying.md, step 3). */
import { allHold, firstFalse, type Equation } from "../crypto/equations";
import type { ExportedDeal, Lock } from "../formats/messages";
import { attempt, type Fault } from "../protocol/checks";
import type { Match } from "../protocol/match";
import { Replay, type Batch } from "../protocol/replay";
import { batchEquations } from "./proofs";
import { SlotView } from "./slot-view";

export interface Replayed {
  deal: ExportedDeal;
  replay: Replay;
  /** It stays empty at a blind table, where the export opens nothing and no note is due. */
  view: SlotView;
  fault: Fault | null;
  proofFailed: boolean;
}

// A longer sum is cheaper for each term, but holds more memory and reports progress less often.
const TERMS_IN_A_FOLD = 24_000;

export function firstLock({ log }: ExportedDeal): Lock | null {
  return log[0].type === "lock" ? log[0] : null;
}

/** The batches whose decks the dealer made, and so must prove. */
export const lockedDecks = ({ batches }: Replay): Batch[] => batches.filter(({ lock }) => lock.deck !== null);

function replayFault({ deal, replay, view }: Replayed): Fault | null {
  for (const entry of deal.log) {
    view.told.push([]);
    const fault = replay.take(entry);
    if (fault) return { ...fault, at: { place: replay.heads.length, index: replay.nextIndex, entry } };
  }
  if (!replay.ending) return { check: 21 };
  const batches = lockedDecks(replay);
  const fits =
    view.usedUp &&
    batches.length === deal.batches.length &&
    deal.batches.every((proofs, i) => batches[i].seed !== null || (!proofs.public && !proofs.own));
  return fits ? null : { check: 22 };
}

/** Replays an export's log, and leaves its proofs unchecked. Gives null if the log starts with no lock. */
export function replayExport(match: Match, deal: ExportedDeal): Replayed | null {
  const first = firstLock(deal);
  if (!first) return null;
  const view = new SlotView(match, first.deal, deal);
  const result: Replayed = {
    deal,
    view,
    replay: new Replay(match, first, view),
    fault: null,
    proofFailed: false,
  };
  result.fault = replayFault(result);
  return result;
}

/** Gives the equations that come before the first fault of the proofs that needs no equation. */
function readProofs(result: Replayed): (Equation & Fault)[] {
  const equations: (Equation & Fault)[] = [];
  const batches = lockedDecks(result.replay);
  for (const [i, proofs] of result.deal.batches.slice(0, batches.length).entries()) {
    const { batch } = batches[i].lock;
    const fault = attempt(() => {
      for (const equation of batchEquations(batches[i], proofs)) equations.push({ ...equation, batch });
    });
    if (fault) {
      Object.assign(result, { fault: { ...fault, batch }, proofFailed: true });
      break;
    }
  }
  return equations;
}

/** Gives a result for each deal, or null where its log starts with no lock, which fails check 4. */
export function checkExports(
  match: Match,
  deals: readonly ExportedDeal[],
  progress?: (done: number, total: number) => void,
): (Replayed | null)[] {
  let waiting: { result: Replayed; equations: (Equation & Fault)[] }[] = [];
  let terms = 0;
  const settle = () => {
    if (!allHold(waiting.flatMap(({ equations }) => equations))) {
      for (const { result, equations } of waiting) {
        const wrong = firstFalse(equations);
        if (wrong)
          Object.assign(result, { fault: { check: wrong.check, batch: wrong.batch }, proofFailed: true });
      }
    }
    [waiting, terms] = [[], 0];
  };
  const results = deals.map((deal, done) => {
    progress?.(done, deals.length);
    const result = replayExport(match, deal);
    if (!result) return null;
    const equations = readProofs(result);
    waiting.push({ result, equations });
    for (const equation of equations) terms += equation.terms.length;
    if (terms > TERMS_IN_A_FOLD) settle();
    return result;
  });
  settle();
  progress?.(deals.length, deals.length);
  return results;
}
