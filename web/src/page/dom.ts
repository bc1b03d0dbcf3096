/** The only place where strings enter the page, always as text and never as markup. */

// The zero-width joiner is left alone because emoji need it, and it cannot reorder or hide other text.
const INVISIBLE = /(?!\u200d)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Spells out control and direction characters, which could otherwise disguise a label. */
export function visible(text: string): string {
  return text.replace(INVISIBLE, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`);
}

export type Child = Node | string | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children.flat())
    if (child !== false) made.append(typeof child === "string" ? visible(child) : child);
  return made;
}

/** Somebody's own words, kept from changing the direction of the text around them. */
export const quoted = (text: string): HTMLElement => element("bdi", { translate: "no" }, text);

export const find = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

export const paragraph = (...children: (Child | Child[])[]): HTMLElement => element("p", {}, ...children);

export const hint = (...children: (Child | Child[])[]): HTMLElement =>
  element("p", { class: "hint" }, ...children);

/** A section with no content is left out. */
export function section(heading: string, ...body: (Child | Child[])[]): Child {
  return body.flat().some(Boolean) && element("section", {}, element("h3", {}, heading), ...body);
}

export function button(
  label: string,
  press: () => void,
  attributes: Record<string, string> = {},
): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, label);
  made.onclick = press;
  return made;
}

/** A disclosure that is filled when first opened, since a match may have thousands of deals. */
export function folded(
  summary: Child[],
  fill: () => Child[],
  open = false,
  attributes: Record<string, string> = {},
): HTMLElement {
  const details = element("details", attributes, element("summary", {}, summary));
  const show = () => details.append(element("div", {}, fill()));
  details.open = open;
  if (open) show();
  else details.addEventListener("toggle", show, { once: true });
  return details;
}

/** Shows the first few of a list, and keeps the rest one tap away. */
export function firstFew(all: HTMLElement[], few: number, more: (count: number) => string): HTMLElement[] {
  if (all.length <= few + 1) return all;
  const rest = element(
    "details",
    { class: "more" },
    element("summary", {}, more(all.length - few)),
    all.slice(few),
  );
  return [...all.slice(0, few), rest];
}
