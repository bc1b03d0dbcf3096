/** Games whose cards lie in fixed places: hold'em, short deck, and an operator's own game. */
import { PLAYING_CARDS, STANDARD } from "./decks";
import { action, pile, stateless, type Game, type State, type Steps } from "./game";
import { allSame, range } from "./lists";
import type { Table } from "./table";
import { text, type Text } from "./text";

export interface Layout {
  hands: readonly (readonly number[])[];
  stages: readonly { title: Text; slots: readonly number[] }[];
}

export function* playLayout(table: Table, { hands, stages }: Layout): Steps<State> {
  table.seats.forEach((seat, i) => table.deal(seat, hands[i]));
  const sizes = table.seats.map((_, i) => hands[i].length);
  if (!allSame(sizes)) table.warn("unequal-hands");
  const alone = table.seats.length === 1;
  const board: string[] = [];
  table.spread = () => [pile(text("Board", "公共牌"), null, board)];
  let turned = 0;
  for (;;) {
    const contested = table.seatsIn.length >= 2;
    const move = yield* table.offer([
      ...table.seats.map((seat) => action(seat, "show", [1, 1024], { shows: true })),
      ...(contested ? table.seatsIn.map((seat) => action(seat, "fold", 0, { leaves: true })) : []),
      action(null, contested && turned < stages.length ? "stage" : "end"),
    ]);
    if (move.action === "end") {
      if (alone && turned < stages.length) table.warn("stages-undealt");
      return {};
    }
    if (move.action === "fold") table.putOut(move.seat);
    if (move.action === "show")
      table.fact(text(`Seat ${move.seat} showed`, `座位 ${move.seat} 亮牌`), move.faces);
    if (move.action === "stage") {
      const { title, slots } = stages[turned++];
      const faces = yield* table.turnUp(slots);
      board.push(...faces);
      table.fact(title, faces);
    }
  }
}

function pokerLayout(n: number): Layout {
  return {
    hands: range(0, n).map((i) => [i, n + i]),
    stages: [
      { title: text("Flop", "翻牌"), slots: range(2 * n, 2 * n + 3) },
      { title: text("Turn", "转牌"), slots: [2 * n + 3] },
      { title: text("River", "河牌"), slots: [2 * n + 4] },
    ],
  };
}

function poker(name: string, title: Text, faces: string[], most: number): Game {
  return {
    ...stateless,
    name,
    title,
    notChecked: text("Bets, pots and who won are not checked.", "不验证下注、底池和输赢。"),
    faces,
    sets: PLAYING_CARDS,
    hasShowdown: true,
    seats: { least: 2, most },
    play: (table) => playLayout(table, pokerLayout(table.seats.length)),
  };
}

export const holdem = poker("holdem", text("Texas hold'em", "德州扑克"), STANDARD, 9);
export const shortDeck = poker(
  "short-deck",
  text("Short-deck hold'em", "短牌德州扑克"),
  STANDARD.slice(STANDARD.indexOf("6s")),
  6,
);
