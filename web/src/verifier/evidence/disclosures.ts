/** The hidden cards that a reader of some statements learns. */
import { itemAt } from "../../formats/builtins";
import type { Export } from "../../formats/messages";
import { without } from "../../games/lists";
import type { Match } from "../../protocol/match";
import type { Disclosure } from "../evidence-report";
import { lockedDecks, replayExport } from "../exports";
import { isExport, isUpdate, type Statement } from "./statements";

/** Each card that an export opens although its log does not make it public. */
function* opened(match: Match, { seat: owner, deal }: Export): Generator<Disclosure> {
  const result = replayExport(match, deal);
  const batches = result ? lockedDecks(result.replay) : [];
  const told = result?.view.told.flat() ?? [];
  // After a failure the replay no longer knows slots, so only faces say what the rest of the log made public.
  const named = deal.log.slice(result?.replay.heads.length).flatMap((entry) => {
    return entry.type === "turn" || entry.type === "move" ? entry.cards : [];
  });
  for (const [i, proofs] of deal.batches.entries()) {
    for (const opening of [proofs.public, proofs.own]) {
      for (const [at, id] of opening?.cards.entries() ?? []) {
        const face = itemAt(match.game.faces, id);
        const slot = (itemAt(batches, i)?.firstSlot ?? NaN) + opening!.positions[at];
        if (face === undefined || result?.view.publicSlots.has(slot)) continue;
        if (opening === proofs.public && named.includes(face)) {
          named.splice(named.indexOf(face), 1);
          continue;
        }
        const seers = told.filter(({ slots }) => slots.includes(slot)).map(({ seat }) => seat);
        const unseen = opening === proofs.own && result?.fault !== null ? owner : null;
        const seat = seers.find((each) => each === owner) ?? seers[0] ?? unseen;
        yield { deal: result?.replay.first.deal ?? null, seat, cards: [face] };
      }
    }
  }
}

function gathered(parts: readonly Disclosure[], join: (known: string[], more: string[]) => string[]) {
  const all = new Map<string, Disclosure>();
  for (const { deal, seat, cards } of parts) {
    const key = `${deal}/${seat}`;
    if (cards.length > 0) all.set(key, { deal, seat, cards: join(all.get(key)?.cards ?? [], cards) });
  }
  return [...all.values()];
}

/** `deals` gives the deal of an index. Without a match, only the notes can be read. */
export function disclosures(
  statements: readonly Statement[],
  match: Match | null,
  deals: ReadonlyMap<number, number>,
): Disclosure[] {
  const notes = statements
    .filter(isUpdate)
    .map(({ index, seat, note }) => ({ deal: deals.get(index) ?? null, seat, cards: note }));
  const openings = match ? statements.filter(isExport).map((each) => [...opened(match, each)]) : [];
  // The notes and each export may tell the very same cards, which are then listed once.
  return gathered(
    [notes, ...openings].flatMap((parts) => gathered(parts, (known, more) => [...known, ...more])),
    (known, more) => [...known, ...without(more, known)],
  );
}
