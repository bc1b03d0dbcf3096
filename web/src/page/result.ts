/** Lays out an outcome: the verdict first, then the reasons, the cards and the limits. */
import type { Text } from "../games/text";
import type { Report } from "../verifier";
import { advice } from "./advice";
import { dealList, hasCards } from "./deals";
import { type Child, element, quoted } from "./dom";
import { findingList } from "./findings";
import type { Outcome } from "./job";
import { dealingList, layoutList } from "./layout";
import { FORM, HEADINGS, type Language, LIMITS, MEANINGS, WORDS } from "./words";

const SIGNS = { verified: "✓", failed: "✗", incomplete: "?", refused: "!", error: "!" };

function banner(state: keyof typeof HEADINGS, language: Language, ...lines: Child[]): HTMLElement {
  const sign = element("span", { "aria-hidden": "true" }, `${SIGNS[state]} `);
  return element(
    "section",
    { class: `verdict ${state}`, "data-state": state },
    element("h2", { tabindex: "-1", "aria-describedby": "meaning" }, sign, HEADINGS[state][language]),
    element("div", { id: "meaning" }, lines, element("p", {}, MEANINGS[state][language])),
  );
}

function particulars(report: Report, language: Language): HTMLElement {
  const row = (name: Text, ...value: (Child | Child[])[]) => [
    element("dt", {}, name[language]),
    element("dd", {}, ...value),
  ];
  const hold = report.verdict === "verified" ? WORDS.allHold : WORDS.proofsHold;
  const otherKey = report.findings.some(({ code }) => code === "wrong-dealer-key");
  const pin = otherKey ? WORDS.otherKey : report.keyPinned ? WORDS.pinned : WORDS.unpinned;
  const { hash } = report.game;
  const otherGame = report.findings.some(({ code }) => code === "wrong-game");
  const hashPin = otherGame ? WORDS.otherHash : report.gamePinned ? WORDS.hashPinned : WORDS.hashUnpinned;
  const players = Object.entries(report.labels).map(([seat, label]) =>
    element(
      "div",
      {},
      WORDS.seat(Number(seat))[language],
      Number(seat) === report.seat && WORDS.you[language],
      WORDS.colon[language],
      quoted(label),
    ),
  );
  return element(
    "dl",
    {},
    row(WORDS.proofs, (report.proofsHold ? hold : WORDS.proofsFail)[language]),
    row(WORDS.game, quoted(report.game.title[language])),
    hash !== null && row(FORM.hash, element("code", {}, hash), element("small", {}, hashPin[language])),
    row(WORDS.players, players),
    row(WORDS.match, element("code", {}, report.match)),
    row(FORM.key, element("code", {}, report.dealerKey), element("small", {}, pin[language])),
  );
}

export function result(outcome: Outcome, language: Language): HTMLElement {
  if (outcome.kind === "error") return banner("error", language);
  if (outcome.kind === "refused") {
    const file = outcome.file !== undefined && element("p", {}, quoted(outcome.file));
    return banner("refused", language, file, element("p", {}, element("strong", {}, outcome.text[language])));
  }
  const { report } = outcome;
  const section = (heading: Text, wanted: boolean, ...body: (Child | Child[])[]) =>
    wanted && element("section", {}, element("h3", {}, heading[language]), ...body);
  const reasons = report.findings.filter(
    ({ severity }) => severity === "failed" || severity === "incomplete",
  );
  const remarks = report.findings.filter(({ severity }) => severity === "warning" || severity === "note");
  const good = report.deals.filter(({ verdict }) => verdict === "verified").length;
  const tally = element("p", {}, element("strong", {}, WORDS.tally(good, report.deals.length)[language]));
  const limits = LIMITS.map((limit) => element("li", {}, limit[language]));
  const folds = new Set(remarks.flatMap(({ code, deal }) => (code === "folded-automatically" ? [deal] : [])))
    .size;
  const folded = folds > 0 && element("p", { class: "alert warning" }, WORDS.folded(folds)[language]);
  const { name, title, layout, dealing, notChecked } = report.game;
  const ownGame = name === "custom" && element("p", {}, quoted(title[language]));
  const unjudged = dealing !== null && element("p", {}, element("strong", {}, notChecked[language]));
  const compare =
    report.deals.some(({ tableCode }) => tableCode) &&
    element("p", { class: "hint" }, WORDS.compareCodes[language]);
  return element(
    "div",
    {},
    banner(report.verdict, language, report.deals.length > 0 && tally, folded, ownGame, unjudged),
    section(WORDS.reasons, reasons.length > 0, findingList(reasons, language)),
    section(
      WORDS.advice,
      reasons.length > 0,
      advice(report).map((text) => element("p", {}, text[language])),
    ),
    section(
      report.deals.some(hasCards) ? WORDS.cards : WORDS.deals,
      report.deals.length > 0,
      compare,
      dealList(report, language),
    ),
    section(WORDS.remarks, remarks.length > 0, findingList(remarks, language)),
    layout !== null && section(WORDS.layout, true, layoutList(layout, language)),
    dealing !== null && section(WORDS.layout, true, dealingList(dealing, language)),
    section(WORDS.checked, true, particulars(report, language)),
    section(WORDS.limits, true, element("ul", {}, limits), element("p", {}, notChecked[language])),
    element("hr", {}),
  );
}
