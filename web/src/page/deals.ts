/** One deal: the step at fault, the cards that the player was shown, and what everybody saw. */
import { sortFaces } from "../games/faces";
import type { Fact } from "../games/game";
import { text as t } from "../games/text";
import type { MatchResult } from "../pile";
import type { DealReport, Report } from "../verifier";
import type { ShownCard } from "../verifier/report";
import { cardRow } from "./cards";
import { type Child, element, folded, hint, paragraph } from "./dom";
import { faultView } from "./fault";
import { language, say } from "./language";
import { reason } from "./reasons";
import { replayButton } from "./replay";
import { badge, CALLED_OFF, cardCount, dealName, timeText } from "./words";

const ROUNDS_SHOWN = 3;
const KINDS = {
  dealt: t("Dealt to you", "起手牌"),
  drawn: t("Drawn later, in order", "之后摸到的牌（按顺序）"),
  received: t("From other players, or from a pile", "从其他玩家或牌堆得到的牌"),
  glimpsed: t("Shown to you alone", "只给你看过的牌"),
};

/** The words above a row of cards. They are no heading, since a deal lies at different depths of the page. */
export const caption = (...children: Child[]): HTMLElement => element("p", { class: "caption" }, children);

function sorted({ game }: Report, cards: ShownCard[]): ShownCard[] {
  const order = sortFaces(game.sets, [...new Set(cards.flatMap(({ face }) => face ?? []))]);
  const place = ({ face }: ShownCard) => (face === null ? order.length : order.indexOf(face));
  return [...cards].sort((a, b) => place(a) - place(b));
}

function ownCards(report: Report, { shown, shownPrivately }: DealReport): Child[] {
  const rows = Object.entries(KINDS).map(([kind, title]) => {
    const cards = shown.filter((card) => card.kind === kind);
    const places = kind === "glimpsed" ? shownPrivately.map(({ text }) => say(text)) : [];
    return (
      cards.length > 0 &&
      element(
        "div",
        { "data-kind": kind },
        caption(say(title), element("span", { class: "hint" }, ` · ${cardCount(cards.length)}`)),
        places.length > 0 && hint([...new Set(places)].join(say("; ", "；"))),
        cardRow(report.game.sets, kind === "dealt" ? sorted(report, cards) : cards, language),
      )
    );
  });
  const unproven = shown.filter(({ proof }) => proof === "unproven").length;
  const legend =
    report.mode === "blind"
      ? say(
          `Cannot be read: ${cardCount(unproven)}, marked “?”. That takes every other seat's share, and your own receipt.`,
          `有 ${unproven} 张牌读不出来（标有“?”）：读牌需要其他所有座位的解密份额，以及你自己的回执。`,
        )
      : say(
          `Unproven: ${cardCount(unproven)}, dashed and marked “?”. These files do not show that the deck held them.`,
          `有 ${unproven} 张牌未获证明（虚线框，标有“?”）：这些文件不能证明它们来自这副牌。`,
        );
  return [...rows, unproven > 0 && hint(legend)];
}

export function factList(
  { game, seat }: { game: Pick<Report["game"], "sets">; seat: number | null },
  facts: readonly Fact[],
): HTMLElement[] {
  return facts.map((fact) =>
    element(
      "div",
      { class: "fact" },
      paragraph(say(fact.text), fact.seat === seat && say(" (you)", "（你）")),
      fact.cards.length > 0 && cardRow(game.sets, fact.cards, language),
    ),
  );
}

/** A shoe's facts, round by round. A shoe has dozens, so most are folded away. */
function roundList(report: Report, facts: readonly Fact[]): Child[] {
  const rounds = [...new Set(facts.flatMap(({ round }) => round ?? []))];
  const one = (round: number) => {
    const own = facts.filter((fact) => fact.round === round);
    return element(
      "div",
      { class: "round" },
      caption(say(`Round ${round}`, `第 ${round} 轮`)),
      element("div", {}, factList(report, own)),
    );
  };
  const rest = rounds.splice(ROUNDS_SHOWN);
  const title = say(
    rest.length === 1 ? "1 more round" : `${rest.length} more rounds`,
    `其余 ${rest.length} 轮`,
  );
  return [
    ...rounds.map(one),
    rest.length > 0 && folded([title], () => rest.map(one), false, { class: "more" }),
  ];
}

function contents({ report, input }: MatchResult, deal: DealReport): Child[] {
  const facts = deal.facts.filter(({ round }) => !round);
  const rounds = roundList(report, deal.facts);
  let own = ownCards(report, deal);
  // A verified shoe's rounds show the same cards more plainly.
  if (deal.verdict === "verified" && facts.length < deal.facts.length && deal.shown.length > 0)
    own = [
      element("details", { class: "more" }, element("summary", {}, say("All your cards", "你的全部牌")), own),
    ];
  const noCards = deal.calledOff
    ? say(reason({ check: null, code: "called-off" }))
    : report.seat === null
      ? say("Add your receipt to see your own cards.", "添加你的回执，就能看到你自己的牌。")
      : say("These files show no card of yours in this deal.", "这些文件里没有你在这一局的牌。");
  return [
    deal.fault !== null && faultView(deal.fault, report.game.sets),
    ...own,
    deal.shown.length === 0 && hint(noCards),
    deal.verdict === "failed" &&
      deal.shown.length > 0 &&
      deal.shown.every(({ proof }) => proof === "proven") &&
      hint(
        say(
          "These cards did come from the deck. The deal failed for the reason above.",
          "这些牌确实来自这副牌。这一局未通过的原因见上文。",
        ),
      ),
    facts.length > 0 && caption(say("Seen by everyone", "公开信息")),
    ...factList(report, facts),
    ...rounds,
    replayButton(report, input, deal.deal),
  ];
}

export function dealItem(match: MatchResult, deal: DealReport, open: boolean): HTMLElement {
  const { tableCode, savedAt, verdict, calledOff } = deal;
  const state = match.states[deal.deal];
  const notes = [
    tableCode !== null &&
      element("span", {}, say("Table code ", "牌桌码 "), element("code", { class: "table-code" }, tableCode)),
    savedAt !== undefined && element("time", { datetime: savedAt.toISOString() }, timeText(savedAt)),
    state === "cut-short" && element("span", {}, say("Ended without you", "未经你操作即结束")),
  ];
  const summary = [
    element("b", {}, dealName(deal.deal)),
    " ",
    // With no hand, "verified" would mislead.
    !(calledOff && verdict === "verified") && badge(verdict),
    calledOff && element("span", { class: "badge note" }, say(CALLED_OFF)),
    notes.some(Boolean) && element("small", {}, notes),
  ];
  const attributes = { class: `deal ${verdict}`, "data-deal": `${deal.deal}`, "data-verdict": verdict };
  return folded(summary, () => contents(match, deal), open, attributes);
}
