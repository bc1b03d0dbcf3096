/** The fields that a player can fill in beside the files. */
import type { PileOptions } from "../pile";
import { button, element, find, quoted } from "./dom";
import {
  chooseSubject,
  ENTRY_FIELDS,
  keepEntries,
  readEntries,
  showEntries,
  type Subject,
  typedCards,
} from "./entries";
import { FORM } from "./form-words";
import { language, LANGUAGE_TAGS, say } from "./language";
import { cleaned, hashesIn, isHash, shortened } from "./pins";

const PINS = ["key", "hash"] as const;
type Field = (typeof PINS | typeof ENTRY_FIELDS)[number];

const field = (id: Field) => find<HTMLTextAreaElement>(id);

export function showFormWords(): void {
  document.documentElement.lang = LANGUAGE_TAGS[language];
  for (const node of document.querySelectorAll<HTMLElement>("[data-text]"))
    node.textContent = say(FORM[node.dataset.text as keyof typeof FORM]);
  find("language").textContent = say("中文", "English");
  find("language").lang = say(LANGUAGE_TAGS.zh, LANGUAGE_TAGS.en);
  showEntries();
}

/** Throws `Refusal` for a field that has the wrong form. */
export function readFields(): PileOptions {
  const [dealerKey, gameHash] = PINS.map((id) => hashesIn(field(id).value, FORM[id], 1)[0]);
  return { dealerKey, gameHash, ...readEntries() };
}

/** Calls back at each change. A field that was emptied, or holds a whole key or hash, is plainly finished. */
export function watchFields(changed: (change: "emptied" | "whole" | "typing") => void): void {
  for (const id of [...PINS, ...ENTRY_FIELDS]) {
    const box = field(id);
    for (const name of ["autocapitalize", "autocorrect"]) box.setAttribute(name, "off");
    box.spellcheck = false;
    box.oninput = () => {
      keepEntries();
      const value = cleaned(box.value);
      const whole = (id === "key" || id === "hash") && isHash(value);
      changed(value === "" ? "emptied" : whole ? "whole" : "typing");
    };
  }
}

export function clearPins(): void {
  for (const id of PINS) field(id).value = "";
}

export const pickFiles = (): void => find("files").click();

/** Takes the reader to a field, which for typed entries is that of one match or hand. */
export function goToField(id: Field, subject?: Subject): void {
  if (subject) chooseSubject(subject);
  field(id).closest("details")!.open = true;
  field(id).focus({ preventScroll: true });
  field(id).scrollIntoView({ block: "center" });
}

function setField(id: "key" | "hash" | "seen", value: string, subject?: Subject): HTMLElement {
  const clear = () => {
    if (subject) chooseSubject(subject);
    field(id).value = "";
    field(id).dispatchEvent(new Event("input"));
    field(id).closest("details")!.querySelector("summary")!.focus({ preventScroll: true });
  };
  const label = say(`Clear: ${FORM[id].en}`, `清除${FORM[id].zh}`);
  return element(
    "div",
    { class: "set-field", "data-set": id },
    element("span", {}, element("small", {}, say(FORM[id])), element("code", {}, quoted(value))),
    button(say("Clear", "清除"), clear, { class: "quiet", "aria-label": label }),
  );
}

/** The key, hash and cards that are set, each with a way to clear it. They stand beside both the files and the result. */
export function setFields(): HTMLElement[] {
  return [
    ...PINS.filter((id) => cleaned(field(id).value)).map((id) =>
      setField(id, shortened(cleaned(field(id).value))),
    ),
    ...typedCards().map(({ subject, typed }) => setField("seen", typed.trim().replace(/\s+/g, " "), subject)),
  ];
}
