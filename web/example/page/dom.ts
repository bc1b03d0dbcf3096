/** Users' names enter the page only through `element` and `quoted`, which take them as text. */
import type { Child } from "../../src/page/dom";
import { element } from "../../src/page/dom";

export { element, quoted, type Child } from "../../src/page/dom";

export const byId = <Kind extends HTMLElement = HTMLElement>(id: string) =>
  document.getElementById(id) as Kind;

/** Leaves an element alone if it holds the same already, so that a screen reader does not read it out again. */
export function fill(id: string, ...children: (Child | Child[])[]): void {
  const [target, fresh] = [byId(id), element("div", {}, ...children)];
  if (target.innerHTML !== fresh.innerHTML) target.replaceChildren(...fresh.childNodes);
}
