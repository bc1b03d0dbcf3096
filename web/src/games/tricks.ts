/** What lies on the table in a game of plays and passes. */
import { pile, type PileState } from "./game";
import type { Table } from "./table";
import { text } from "./text";

/** The latest play, in front of its seat, and all the plays before it. */
export function playedPiles({ moves }: Table): PileState[] {
  const plays = moves.map(({ move }) => move).filter(({ action }) => action === "play");
  const latest = plays.pop();
  if (!latest) return [];
  const earlier = plays.flatMap(({ cards }) => cards);
  return [
    pile(text("Last play", "最近一手"), latest.seat, latest.cards),
    pile(text("Played before", "此前出过的牌"), null, earlier),
  ];
}
