/** What a game's definition deals, since a verdict covers only that. */
import type { Text } from "../games/text";
import type { Dealing, LayoutReport } from "../verifier";
import { type Child, element, quoted } from "./dom";
import { type Language, WORDS } from "./words";

export function layoutList(
  { deck, hands, fixedSeats, stages }: LayoutReport,
  language: Language,
): HTMLElement {
  const row = (name: Text, values: Child[]) => [element("dt", {}, name[language]), element("dd", {}, values)];
  const line = (name: Child, cards: number) =>
    element("div", {}, name, WORDS.colon[language], WORDS.count(cards)[language]);
  const seats = hands.map((cards, i) =>
    line((fixedSeats ? WORDS.seat(i) : WORDS.nthSeat(i + 1))[language], cards),
  );
  const turned = stages.map(({ title, cards }) => line(quoted(title), cards));
  return element(
    "dl",
    { id: "layout" },
    row(WORDS.deck, [WORDS.count(deck)[language]]),
    row(WORDS.hands, seats),
    row(WORDS.stages, turned.length > 0 ? turned : [WORDS.none[language]]),
  );
}

export function dealingList(
  { deck, draws, opening, later, leftToTable }: Dealing,
  language: Language,
): HTMLElement {
  const row = (name: Text, ...sentences: Text[]) => {
    const items = sentences.map((each) => element("li", {}, each[language]));
    const body = items.length > 1 ? element("ul", {}, items) : (sentences[0] ?? WORDS.none)[language];
    return [element("dt", {}, name[language]), element("dd", {}, body)];
  };
  return element(
    "dl",
    { id: "layout" },
    row(WORDS.deck, WORDS.count(deck)),
    row(WORDS.opening, ...opening),
    row(WORDS.later, ...later),
    row(WORDS.draws, WORDS[draws]),
    row(WORDS.leftToTable, ...leftToTable, WORDS.whenToAct),
  );
}
