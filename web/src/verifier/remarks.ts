/** The warnings and notes on an exported deal with no failure (spec/verifying.md, "Warnings and notes"). */
import { faceName } from "../games/faces";
import type { Game } from "../games/game";
import { actionName } from "../games/moves";
import { joined, text, type Text } from "../games/text";
import type { SavedDeal } from "../protocol/saved-deals";
import type { Replayed } from "./exports";
import type { Files } from "./files";
import { remark, type Finding, type RemarkCode } from "./report";
import { sentMovesOf } from "./saved";

function moveList(game: Game, moves: readonly { action: string; cards: readonly string[] }[]): Text {
  const named = moves.map(({ action, cards }) => {
    const faces = joined(
      cards.map((face) => faceName(game.sets, face)),
      text(", ", "、"),
    );
    return joined([actionName(game, action), ...(cards.length > 0 ? [faces] : [])], text(": ", "："));
  });
  return joined(named);
}

const cardCount = (count: number) => text(count === 1 ? "1 card" : `${count} cards`, `${count} 张`);

/** Counts the cards that a seed chose without the seat's randomness, and names the public ones. */
function drawnWithout(seat: number, { replay, view }: Replayed): Text | null {
  const { table, batches, match } = replay;
  const slots = [...(table?.drawnBy ?? [])].flatMap(([slot, batch]) =>
    batches[batch - 1].asked.includes(seat) ? [] : [slot],
  );
  if (slots.length === 0) return null;
  const known = replay.shares ?? view;
  const faces = slots.flatMap((slot) => (known.publicSlots.has(slot) && known.face(slot)) || []);
  const all = cardCount(slots.length);
  const names = joined(
    faces.map((face) => faceName(match.game.sets, face)),
    text(", ", "、"),
  );
  return faces.length > 0
    ? text(`${all.en}; face up: ${names.en}`, `${all.zh}，其中公开的有${names.zh}`)
    : all;
}

export function remarksOn(
  { match, owner, seat }: Files,
  result: Replayed,
  saved: SavedDeal | null,
): Finding[] {
  const { replay, view } = result;
  const { first, table, batches } = replay;
  const found: Finding[] = [];
  const add = (code: RemarkCode, about: number | null, detail?: Text) =>
    found.push(remark(first.deal, code, about, detail));
  const persons = match.header.roster.flatMap((each) =>
    !each.bot && first.seats.includes(each.seat) ? [each.seat] : [],
  );
  const automatic = table?.moves.filter(({ move }) => move.auto) ?? [];
  const madeFor = (mover: number) => automatic.filter(({ move }) => move.seat === mover);

  const due = view.dueTo(owner);
  const exposed = (slot: number) => view.opened.has(slot) && !due.has(slot);
  if ([...view.opened.keys()].some(exposed)) add("cards-exposed", owner);
  for (const person of persons) {
    const draws = madeFor(person).filter(({ action }) => action.draws).length;
    if (draws > 0)
      add("automatic-draws", person, text(draws === 1 ? "1 move" : `${draws} moves`, `${draws} 次`));
    if (table?.showdown.includes(person)) continue;
    if (madeFor(person).some(({ action }) => action.shows) || view.seenBy(person).some(exposed))
      add("hand-exposed", person);
  }
  const unshuffled = batches.some(({ reveals, asked }) => {
    if (!reveals || persons.length === 0) return reveals?.length === 0;
    return (
      persons.some((person) => asked.includes(person)) && !reveals.some((each) => persons.includes(each.seat))
    );
  });
  if (unshuffled) add("no-contributions", null);
  if (table?.decidedByPlay.size) add("play-decided-cards", null, cardCount(table.decidedByPlay.size));
  for (const warning of table?.warnings ?? []) add(warning.code, warning.seat, warning.detail);
  for (const claimant of table?.uncheckedClaims ?? []) add("claim-unchecked", claimant);
  for (const stalled of replay.stall?.seats ?? []) add("stalled", stalled);
  if (replay.ending?.calledOff) add("called-off", null);
  if (seat === null) return found;

  if (persons.includes(seat) && table?.forcedOut.has(seat)) add("folded-automatically", seat);
  const own = madeFor(seat).map(({ move }) => move);
  if (own.length > 0) add("automatic-moves", seat, moveList(match.game, own));
  const lost = saved ? sentMovesOf(saved, replay).notLogged : [];
  if (lost.length > 0) add("moves-not-logged", seat, moveList(match.game, lost));
  if (saved?.late) add("came-late", seat);
  const dealt = first.seats.includes(seat);
  if (!dealt) add("sat-out", seat);
  const without = dealt && drawnWithout(seat, result);
  if (without) add("drawn-without-you", seat, without);
  return found;
}
