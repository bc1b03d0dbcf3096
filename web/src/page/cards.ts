/** Draws cards and tiles. Its style sheet is cards.css, and it needs nothing else of the page. */
import type { SetName } from "../games/decks";
import { faceLook } from "../games/faces";
import { text as t, type Text } from "../games/text";
import { element, visible } from "./dom";

/** A card that was shown, and what the proofs say of it. */
export interface ShownCard {
  /** Null if no file says. */
  face: string | null;
  proof: "proven" | "unproven" | "wrong";
  /** What the deck held in place of a wrong card, if that is known. */
  trueFace?: string | null;
}

/** A face alone makes no claim about a proof, and null is a card that lies face down. */
export type Drawable = ShownCard | string | null;

const FACE_DOWN = t("a card face down", "一张暗牌");
const UNPROVEN = t(" (unproven)", "（未获证明）");
const WRONG = t("Shown", "看到的");
const DUE = t("Due", "应为");

function picture(sets: readonly SetName[], face: string | null, language: keyof Text, note = "") {
  if (face === null)
    return element("span", { class: "card back", role: "img", "aria-label": FACE_DOWN[language] + note });
  const { kind, color, marked, name, rank, suit } = faceLook(sets, face);
  const printed = [rank[language], suit[language]].map(
    (part) =>
      part !== "" && element("span", kind !== "word" && part.length > 2 ? { class: "long" } : {}, part),
  );
  const classes = `card ${kind} ${color}${marked ? " marked" : ""}`;
  const label = visible(name[language]) + note;
  return element("span", { class: classes, role: "img", "aria-label": label, translate: "no" }, printed);
}

function item(sets: readonly SetName[], card: Drawable, language: keyof Text): HTMLElement {
  if (card === null || typeof card === "string") return element("li", {}, picture(sets, card, language));
  const { face, proof, trueFace } = card;
  const attributes = { "data-face": face ?? "", "data-proof": proof };
  if (proof !== "wrong")
    return element(
      "li",
      attributes,
      picture(sets, face, language, proof === "proven" ? "" : UNPROVEN[language]),
    );
  const captioned = (caption: Text, each: string | null) =>
    element(
      "span",
      { class: "captioned" },
      element("b", {}, caption[language]),
      picture(sets, each, language),
    );
  return element(
    "li",
    { ...attributes, ...(trueFace && { "data-true-face": trueFace }) },
    captioned(WRONG, face),
    !!trueFace && captioned(DUE, trueFace),
  );
}

/** A row of cards that wraps. A face is read by the first of `sets` that has it, and is otherwise only a word. */
export function cardRow(
  sets: readonly SetName[],
  cards: readonly Drawable[],
  language: keyof Text,
): HTMLElement {
  return element(
    "ul",
    { class: "cards" },
    cards.map((card) => item(sets, card, language)),
  );
}
