/** The tiles that lie in front of each seat, worked out from the moves so far. */
import { last } from "../../formats/builtins";
import { pile, type PileState } from "../game";
import type { Made, Table } from "../table";
import { text, type Text } from "../text";

const SETS = new Map([
  ["chow", text("Chow", "吃")],
  ["pung", text("Pung", "碰")],
  ["kong", text("Kong", "杠")],
]);

export function seatPiles(table: Table, concealedKongs: readonly Made[]): PileState[] {
  const bySeat = (title: Text) => table.seats.map((seat) => pile(title, seat, []));
  const [discards, wins] = [bySeat(text("Discards", "打出的牌")), bySeat(text("Winning tiles", "和的牌"))];
  const sets: PileState[] = [];
  // Each pung by its seat and face, since red dragons may stand in for that face among its tiles.
  const pungs = new Map<string, PileState>();
  // Where the tile that may be claimed lies. Of several who win on it, only the first takes it.
  let offered: PileState | undefined;
  const claim = () => {
    const tiles = offered?.cards.splice(-1) ?? [];
    offered = undefined;
    return tiles;
  };
  for (const { action, cards, seat } of table.moves.map(({ move }) => move)) {
    if (seat === null) continue;
    const title = SETS.get(action);
    if (title) sets.push(pile(title, seat, [...cards, ...claim()]));
    if (action === "pung") pungs.set(`${seat} ${last(last(sets)!.cards)}`, last(sets)!);
    if (action === "discard") offered = discards[seat];
    if (action === "added-kong") offered = pungs.get(`${seat} ${cards[0]}`);
    if (action === "discard" || action === "added-kong") offered?.cards.push(...cards);
    if (action === "win" || action === "self-draw")
      wins[seat].cards.push(...(action === "win" ? claim() : cards));
  }
  return [
    ...sets.map(({ title, seat, cards }) =>
      pile(cards.length === 4 ? SETS.get("kong")! : title, seat, cards),
    ),
    ...concealedKongs.map(({ seat, slots }) =>
      pile(text("Concealed kong", "暗杠"), seat, table.seen(slots), 4),
    ),
    ...[...wins, ...discards].map(({ title, seat, cards }) => pile(title, seat, cards)),
  ];
}
