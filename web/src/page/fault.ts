/** The step at which a deal went wrong, with what the dealer logged beside what was due. */
import type { SetName } from "../games/decks";
import type { FaultStep } from "../verifier/report";
import { cardRow } from "./cards";
import { type Child, element, paragraph } from "./dom";
import { language, say } from "./language";

/** A log counts a roll's values from 0, and dice count from 1. */
function dice(values: number[]): HTMLElement {
  const faces = values.map((value) =>
    element("li", {}, element("span", { class: "card die" }, `${value + 1}`)),
  );
  return element("ul", { class: "cards" }, faces);
}

export function faultView({ text, logged, due }: FaultStep, sets: readonly SetName[]): HTMLElement {
  const side = (sign: string, title: string, items: string[] | number[]): Child =>
    items.length > 0 &&
    element(
      "div",
      {},
      element("p", { class: "caption" }, element("span", { "aria-hidden": "true" }, `${sign} `), title),
      typeof items[0] === "number" ? dice(items as number[]) : cardRow(sets, items as string[], language),
    );
  return element(
    "div",
    { class: "fault", "data-logged": logged.join(" "), "data-due": due.join(" ") },
    paragraph(element("b", {}, say("Where it went wrong: ", "出错的一步：")), say(text)),
    element(
      "div",
      { class: "sides" },
      side("✕", say("Given", "发牌方给出的"), logged),
      side("✓", say("Due", "本应是"), due),
    ),
  );
}
