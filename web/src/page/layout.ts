/** What a game's definition deals, since a verdict covers only that. */
import { text as t, type Text } from "../games/text";
import type { Dealing, LayoutReport, Report } from "../verifier";
import { type Child, element, quoted } from "./dom";
import { say } from "./language";
import { cardCount, colon, row, seatName } from "./words";

const NONE = t("None", "无");
const DECK = t("The deck", "整副牌");
const DRAWS = {
  lanes: t(
    "The shuffle sets cards aside for each seat and pile, so the order of drawing does not change them unless those run out.",
    "洗牌时已为每个座位和牌堆各留好一列牌。只要这一列没摸完，谁先摸都不影响结果。",
  ),
  fresh: t(
    "Each card is picked with new randomness after its draw is recorded, so the dealer does not know it in advance.",
    "每次摸牌先记录在案，再用新的随机数抽出这张牌，发牌方事先并不知道。",
  ),
};
const KNOWN = t(" The dealer knows them in advance.", "发牌方事先知道这些牌。");
const WHEN_TO_ACT = t(
  "Whose turn it is, which plays count, and when to take a step or end a deal once the definition allows it.",
  "轮到谁、出牌是否合规，以及在玩法定义允许的范围内何时进行下一步、何时结束一局。",
);

export function layoutList({ deck, hands, fixedSeats, stages }: LayoutReport): HTMLElement {
  const line = (name: Child, cards: number) => element("div", {}, name, colon(), cardCount(cards));
  const seats = hands.map((cards, i) =>
    line(
      fixedSeats ? seatName(i) : say(`Seat no. ${i + 1} of those dealt in`, `参加本局的第 ${i + 1} 个座位`),
      cards,
    ),
  );
  const turned = stages.map(({ title, cards }) => line(quoted(title), cards));
  return element(
    "dl",
    { class: "layout" },
    row(say(DECK), cardCount(deck)),
    row(say("Hands", "手牌"), seats),
    row(say("Stages, turned up in this order", "依次翻开的阶段"), turned.length > 0 ? turned : say(NONE)),
  );
}

export function dealingList(
  { deck, draws, opening, later, leftToTable }: Dealing,
  mode: Report["mode"],
): HTMLElement {
  const list = (sentences: Text[]) =>
    sentences.length > 1
      ? element(
          "ul",
          {},
          sentences.map((each) => element("li", {}, say(each))),
        )
      : say(sentences[0] ?? NONE);
  return element(
    "dl",
    { class: "layout" },
    row(say(DECK), cardCount(deck)),
    row(say("At the start", "开局"), list(opening)),
    row(say("During play", "牌局进行中"), list(later)),
    row(
      say("Which card a draw brings", "摸到哪张牌"),
      say(DRAWS[draws]),
      draws === "lanes" && mode === "dealer" && say(KNOWN),
    ),
    row(
      say("Left to the table, which the operator runs", "由发牌方决定的事"),
      list([...leftToTable, WHEN_TO_ACT]),
    ),
  );
}
