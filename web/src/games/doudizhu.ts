/** Dou Dizhu: the deal, the bidding and whose turn it is. */
import { WITH_JOKERS } from "./decks";
import { action, stateless, type Game, type State, type Steps } from "./game";
import { isInteger, range } from "./lists";
import type { Table } from "./table";
import { text } from "./text";

const KITTY = [51, 52, 53];

function* findLandlord(table: Table): Steps<number | null> {
  const [first] = yield* table.roll("bidder", 3);
  table.fact(text(`Seat ${first} bid first`, `座位 ${first} 先叫分`));
  let landlord = null;
  let highest = 0;
  for (let i = 0; i < 3 && highest < 3; i++) {
    const seat = (first + i) % 3;
    const move = yield* table.offer([action(seat, "bid", 0, { args: ["points"] }), action(seat, "pass")]);
    if (move.action === "pass") continue;
    table.rule(
      isInteger(move.args.points, highest + 1, 3),
      "A bid must be 1 to 3 points, and above every earlier bid.",
      "叫分须为 1 到 3 分，且高于之前的叫分。",
    );
    highest = Number(move.args.points);
    landlord = seat;
  }
  return landlord;
}

function* play(table: Table): Steps<State> {
  for (const seat of table.seats) table.deal(seat, range(seat, KITTY[0], 3));
  const landlord = yield* findLandlord(table);
  if (landlord === null) {
    table.fact(text("Nobody bid", "无人叫分"));
    return {};
  }
  const kitty = yield* table.turnUp(KITTY);
  table.fact(text(`Seat ${landlord} was the landlord, and took`, `座位 ${landlord} 是地主，底牌`), kitty);
  table.deal(landlord, KITTY);
  let latest = landlord;
  for (let seat = landlord; ; seat = (seat + 1) % 3) {
    const passing = seat === latest ? [] : [action(seat, "pass")];
    const move = yield* table.offer([action(seat, "play", [1, 20]), ...passing]);
    if (move.action === "play") latest = seat;
    if (table.hand(seat).length === 0) return {};
  }
}

export const doudizhu: Game = {
  ...stateless,
  name: "doudizhu",
  title: text("Dou Dizhu", "斗地主"),
  notChecked: text(
    "Whether a play is a valid pattern or beats the last one is not checked, nor are scores.",
    "不验证牌型、出牌大小和计分。",
  ),
  faces: WITH_JOKERS,
  seats: { least: 3, most: 3 },
  play,
};
