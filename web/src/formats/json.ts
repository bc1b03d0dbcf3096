/** Strict JSON, and the canonical form that hashes and signatures cover. */
import { hasOwn, last } from "./builtins";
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

/** Where the string that opens at `start` ends, or the text's end if it never closes. */
export function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text[at - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 0) return at + 1;
  }
  return text.length;
}

function readString(quoted: string): string {
  const value = quoted.includes("\\") ? JSON.parse(quoted) : quoted.slice(1, -1);
  if (LONE_SURROGATE.test(value)) refuse("a string holds half of a character", "字符串中有不完整的字符");
  return value;
}

/** Finds what JSON.parse would let through. It runs first, so that deep nesting is never built. */
function scan(text: string): void {
  const open: (Set<string> | null)[] = [];
  // Most files have neither an escape nor a surrogate, and then no string needs a closer look.
  const plain = !text.includes("\\") && !/[\ud800-\udfff]/.test(text);
  let latest = "";
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      const end = endOfString(text, at);
      latest = plain ? text.slice(at + 1, end - 1) : readString(text.slice(at, end));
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
    } else if (character === "." || character === "e" || character === "E") {
      if (open.length > 0 && /\d/.test(text[at - 1]))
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

const isContainer = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** Most strings need no escape, and this is much quicker for them than a call of JSON.stringify. */
const quote = (text: string) => (/[^ !#-[\]-~]/.test(text) ? JSON.stringify(text) : `"${text}"`);

export function canonical(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (!isContainer(value)) return String(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  let text = "";
  for (const key of Object.keys(value).sort()) text += `${text && ","}${quote(key)}:${canonical(value[key])}`;
  return `{${text}}`;
}

/** Whether two JSON values are equal. */
export function same(a: unknown, b: unknown): boolean {
  if (!isContainer(a) || !isContainer(b)) return a === b;
  const keys = Object.keys(a);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => hasOwn(b, key) && same(a[key], b[key]))
  );
}
