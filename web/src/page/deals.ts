/** Each deal, with the player's cards drawn as cards. */
import type { SetName } from "../games/decks";
import { faceLook, sortFaces } from "../games/faces";
import type { Fact } from "../games/game";
import type { Text } from "../games/text";
import type { DealReport, Report } from "../verifier";
import { type Child, element, folded, visible } from "./dom";
import { HEADINGS, type Language, WORDS } from "./words";

const ROUNDS_SHOWN = 3;

function cards(sets: readonly SetName[], faces: readonly string[], language: Language): HTMLElement {
  const drawn = faces.map((face) => {
    const { kind, color, marked, name, rank, suit } = faceLook(sets, face);
    const printed = [rank, suit].map((part) => part[language] !== "" && element("span", {}, part[language]));
    const classes = `card ${kind} ${color}${marked ? " marked" : ""}`;
    const attributes = { class: classes, role: "img", "aria-label": visible(name[language]) };
    return element("li", {}, element("span", attributes, printed));
  });
  return element("ul", { class: "cards" }, drawn);
}

function factList({ game, seat }: Report, facts: readonly Fact[], language: Language): HTMLElement[] {
  return facts.map((fact) =>
    element(
      "div",
      {},
      element("p", {}, fact.text[language], fact.seat === seat && WORDS.you[language]),
      fact.cards.length > 0 && cards(game.sets, fact.cards, language),
    ),
  );
}

/** A shoe's facts, round by round. A shoe has dozens, so most are folded away. */
function roundList(report: Report, facts: readonly Fact[], language: Language): Child[] {
  const rounds = [...new Set(facts.map(({ round }) => round!))];
  const one = (round: number) => {
    const own = facts.filter((fact) => fact.round === round);
    const title = element("h4", {}, WORDS.round(round)[language]);
    return element("div", { class: "round" }, title, element("div", {}, factList(report, own, language)));
  };
  const rest = rounds.splice(ROUNDS_SHOWN);
  const more = rest.length > 0 && folded([WORDS.moreRounds(rest.length)[language]], () => rest.map(one));
  return [...rounds.map(one), more];
}

function contents(report: Report, deal: DealReport, language: Language): Child[] {
  const { sets } = report.game;
  const hint = deal.verdict !== "verified" && element("p", { class: "hint" }, WORDS.unconfirmed[language]);
  const titled = (title: Text, wanted: readonly unknown[], body: () => HTMLElement[]) =>
    wanted.length > 0 ? [element("h4", {}, title[language]), ...body()] : [];
  const row = (title: Text, faces: readonly string[]) =>
    titled(title, faces, () => [cards(sets, faces, language)]);
  const told = (title: Text, facts: readonly Fact[]) =>
    titled(title, facts, () => factList(report, facts, language));
  if (deal.facts.some(({ round }) => round)) {
    // The rounds show all of the seat's cards, unless the shoe was aborted in the middle of one.
    const drawn = hint ? row(WORDS.drawn, deal.drawn) : [];
    return [hint, ...drawn, ...roundList(report, deal.facts, language)];
  }
  return [
    hint,
    ...row(WORDS.dealt, sortFaces(sets, deal.dealt)),
    ...row(WORDS.drawn, deal.drawn),
    ...row(report.game.dealing ? WORDS.taken : WORDS.received, deal.received),
    ...told(WORDS.shownPrivately, deal.shownPrivately),
    ...told(WORDS.facts, deal.facts),
  ];
}

/** Whether any card reached the seat in this deal. */
export const hasCards = ({ dealt, drawn, received }: DealReport): boolean =>
  dealt.length + drawn.length + received.length > 0;

export function dealList(report: Report, language: Language): HTMLElement[] {
  const first = report.deals.find(hasCards) ?? report.deals.find(({ facts }) => facts.length > 0);
  return report.deals.map((deal) => {
    const badge = element("span", { class: `badge ${deal.verdict}` }, HEADINGS[deal.verdict][language]);
    const code =
      deal.tableCode !== null &&
      element(
        "span",
        { class: "table-code" },
        `${WORDS.tableCode[language]} `,
        element("code", {}, deal.tableCode),
      );
    const summary = [WORDS.deal(deal.deal)[language], " ", badge, " ", code];
    const details = folded(summary, () => contents(report, deal, language), deal === first);
    details.className = "deal";
    return details;
  });
}
