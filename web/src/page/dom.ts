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

/** A disclosure that is filled when first opened, since a match may have thousands of deals. */
export function folded(summary: Child[], fill: () => Child[], open = false): HTMLElement {
  const details = element("details", {}, element("summary", {}, summary));
  const show = () => details.append(element("div", {}, fill()));
  details.open = open;
  if (open) show();
  else details.addEventListener("toggle", show, { once: true });
  return details;
}
