/** A deal of Dou Dizhu: the bidding, and then the plays in turn. */
import { PLAYING_CARDS, WITH_JOKERS } from "../decks";
import { action, pile, stateless, type Game, type State, type Steps } from "../game";
import { isInteger, range } from "../lists";
import type { Table } from "../table";
import { text, type Text } from "../text";
import { playedPiles } from "../tricks";
import { beats, patternOf, type Pattern } from "./patterns";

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
  if (landlord !== null)
    table.fact(
      text(`Seat ${landlord} won the bidding with ${highest}`, `座位 ${landlord} 以 ${highest} 分叫到地主`),
    );
  return landlord;
}

/** Why a play is not legal, if it is not. `toBeat` is null for a lead, and after a play that made no pattern. */
function objection(pattern: Pattern | null, toBeat: Pattern | null): Text | null {
  if (!pattern) return text("The cards make no pattern.", "这些牌不成牌型。");
  return toBeat && !beats(pattern, toBeat)
    ? text("The play does not beat the last one.", "这手牌压不过上一手。")
    : null;
}

function* play(table: Table, judged: boolean): Steps<State> {
  for (const seat of table.seats) table.deal(seat, range(seat, KITTY[0], 3));
  table.spread = () => [pile(text("Bottom cards", "底牌"), null, [], KITTY.length)];
  const landlord = yield* findLandlord(table);
  if (landlord === null) {
    table.fact(text("Nobody bid", "无人叫分"));
    return {};
  }
  const kitty = yield* table.turnUp(KITTY);
  table.fact(text(`Seat ${landlord} was the landlord, and took`, `座位 ${landlord} 是地主，底牌`), kitty);
  table.deal(landlord, KITTY);
  table.spread = () => playedPiles(table);
  let latest: { seat: number; pattern: Pattern | null } = { seat: landlord, pattern: null };
  for (let seat = landlord; ; seat = (seat + 1) % 3) {
    const leads = seat === latest.seat;
    const move = yield* table.offer([
      action(seat, "play", [1, 20]),
      ...(leads ? [] : [action(seat, "pass")]),
    ]);
    if (move.action === "pass") continue;
    const pattern = patternOf(move.faces);
    const wrong = objection(pattern, leads ? null : latest.pattern);
    if (wrong) {
      table.rule(!judged, wrong.en, wrong.zh);
      table.warn("no-pattern", seat, wrong);
    }
    latest = { seat, pattern };
    if (table.hand(seat).length > 0) continue;
    table.fact(text(`Seat ${seat} was first out of cards`, `座位 ${seat} 先出完牌`));
    return {};
  }
}

export const doudizhu = (judged: boolean): Game => ({
  ...stateless,
  name: "doudizhu",
  title: text("Dou Dizhu", "斗地主"),
  notChecked: judged
    ? text("Scores are not checked.", "不验证计分。")
    : text(
        "Scores are not checked. A play that makes no pattern, or does not beat the last one, gives only a warning.",
        "不验证计分。出牌不成牌型或压不过上一手时只给出警告，不影响结论。",
      ),
  faces: WITH_JOKERS,
  sets: PLAYING_CARDS,
  seats: { least: 3, most: 3 },
  play: (table) => play(table, judged),
});
