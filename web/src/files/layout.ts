/** Step 4 of spec/saved-files.md. Values are cut out as text, so that the strict parser still sees them as written. */
import { endOfString } from "../formats/json";
import { refuse } from "../formats/refusal";

export function skipSpace(text: string, at: number): number {
  while (at < text.length && " \t\r\n".includes(text[at])) at++;
  return at;
}

/** Where the object that starts at `start` ends, or -1 if none starts there or it never closes. */
export function objectEnd(text: string, start: number): number {
  if (text[start] !== "{") return -1;
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at) - 1;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) return at + 1;
  }
  return -1;
}

export function parseLoosely(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function broken(): never {
  refuse(
    "The receipt was reformatted, and is now cut short or is not valid JSON.",
    "回执被重新排版过，现在内容不完整或不是有效的 JSON。",
  );
}

export function toJsonLines(text: string): string {
  const start = skipSpace(text, 0);
  const isArray = text[start] === "[";
  if (!isArray) {
    const end = objectEnd(text, start);
    const next = skipSpace(text, Math.max(end, 0));
    const alone = next === text.length || /[\r\n]/.test(text.slice(end, next));
    if (end < 0 || (alone && !/[\r\n]/.test(text.slice(start, end)))) return text.replace(/\r(?!\n)/g, "\n");
  }
  const lines: string[] = [];
  let at = start;
  do {
    if (isArray) at = skipSpace(text, at + 1);
    const end = objectEnd(text, at);
    // A line break inside a string is invalid, and must not be mended into a space below.
    if (end < 0 || parseLoosely(text.slice(at, end)) === undefined) broken();
    lines.push(text.slice(at, end).replace(/[\r\n]/g, " "));
    at = skipSpace(text, end);
  } while (isArray ? text[at] === "," : at < text.length);
  if (isArray && (text[at] !== "]" || skipSpace(text, at + 1) < text.length)) broken();
  return lines.join("\n") + "\n";
}
