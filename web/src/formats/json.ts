/** Strict JSON, and the canonical form that hashes and signatures cover. */
import { last } from "./builtins";
import { refuse } from "./refusal";

const DEEPEST = 32;
// With the flag `u`, a whole pair does not match. Engines that are built without ICU have no `\p`.
const LONE_SURROGATE = /[\ud800-\udfff]/u;

export function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at + 1;
}

/** Finds what JSON.parse would let through. It runs first, so that deep nesting is never built. */
function scan(text: string): void {
  const open: (Set<string> | null)[] = [];
  let latest = "";
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      const end = endOfString(text, at);
      const quoted = text.slice(at, end);
      latest = quoted.includes("\\") ? JSON.parse(quoted) : quoted.slice(1, -1);
      if (LONE_SURROGATE.test(latest)) refuse("a string holds half of a character", "字符串中有不完整的字符");
      at = end - 1;
    } else if (character === ":") {
      const keys = last(open);
      if (keys?.has(latest)) refuse("a field is repeated", "有重复的字段");
      keys?.add(latest);
    } else if (character === "{" || character === "[") {
      if (open.push(character === "{" ? new Set() : null) > DEEPEST)
        refuse("it is nested too deeply", "嵌套层数过多");
    } else if (character === "}" || character === "]") {
      open.pop();
    } else if (open.length > 0 && ".eE".includes(character) && /\d/.test(text[at - 1])) {
      refuse("a number has a fraction or an exponent", "数字带有小数或指数");
    }
  }
}

export function parseJson(text: string): unknown {
  try {
    scan(text);
    return JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // The engine's own message quotes the text, which may be a secret.
    return refuse("it is not JSON, or is cut off", "不是 JSON，或内容不完整");
  }
}

export function canonical(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  const fields = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${fields.map(([key, item]) => `${JSON.stringify(key)}:${canonical(item)}`).join(",")}}`;
}

/** Whether two JSON values are equal. */
export function same(a: unknown, b: unknown): boolean {
  return canonical(a) === canonical(b);
}
