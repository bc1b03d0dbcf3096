/** Step 3 of spec/saved-files.md: tells what a text is, and names a cause without repeating the content. */
import { recogniseBluffKing } from "../bluffking/recognise";
import { refuse } from "../formats/refusal";
import { TIMES_FORMAT } from "../formats/saved-times";
import type { KnownKind } from "./kinds";
import { objectEnd, parseLoosely, skipSpace } from "./layout";

const FORMATS = new Map<unknown, KnownKind>([
  ["fairdeal-bundle", "bundle"],
  ["fairdeal-receipt", "receipt"],
  ["fairdeal-evidence", "evidence"],
  ["fairdeal-game", "definition"],
  [TIMES_FORMAT, "times"],
]);

// A quote, as JSON has it and as a word processor, a web page or another program may have left it.
const QUOTE = `(?:\\\\?["'“”]|&quot;|&#34;)`;
const member = (names: string, value: string) => `${QUOTE}(?:${names})${QUOTE}\\s*:\\s*${QUOTE}${value}`;
/** What any fair part of a bundle, a receipt or evidence holds. */
const TRACES = new RegExp(
  `${member("format", "fairdeal-(?:bundle|receipt|evidence)")}|${member("signature|head|lock|previous|deck|shuffle|proof", "[\\w+/]{40}")}`,
);

export const hasTraces = (text: string): boolean => TRACES.test(text);

const SECRET = /"fairdeal-dealer-key"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY/;
const TENHOU = /<mjloggm\b|"seed_base64"\s*:|mt19937ar-sha512-n288|tenhou\.net\/\d\/\S{0,40}(?:log|json)=/;
const MAHJONG_SOUL =
  /"paishan"\s*:|"\.lq\.[A-Z]|(?:wall|牌山|牌山代碼|牌山コード)[\s"':：=＝]{1,9}(?:\d[mpsz][\s,]{0,3}){8}|(?:\d[mpsz]){60}/i;
const TROUBLE =
  /\b(?:log ?in|sign ?in|error|unauthori[sz]ed|forbidden|denied|not found|expired|just a moment|[45]\d\d)\b|登[录錄入陆]|错误|出错|过期|未找到|不存在/i;

/** Refuses text that is no JSON because of a comma before a closing bracket. */
export function refuseTrailingComma(text: string): void {
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === '"') quoted = !quoted;
    else if (quoted) at += text[at] === "\\" ? 1 : 0;
    else if (text[at] === "," && ["}", "]"].includes(text[skipSpace(text, at + 1)]))
      refuse(
        "It has a comma before a closing bracket, which JSON does not allow. An editor or a chat may have changed it.",
        "右括号前多了一个逗号，这不是有效的 JSON。文件可能被编辑器或聊天工具改动过。",
      );
  }
}

function pageKind(text: string): KnownKind {
  if (/<meta name="generator" content="fairdeal"|<title>fairdeal report/.test(text)) return "report";
  if (hasTraces(text))
    refuse("It was saved as a web page, and not as the file itself.", "它被保存成了网页，而不是文件本身。");
  const headings = text.match(/<(?:title|h1)\b[^<>]{0,200}>[^<]{0,200}/gi) ?? [];
  const trouble =
    /<input\b[^<>]{0,500}type=["']?password|<Error>/i.test(text) ||
    headings.some((heading) => TROUBLE.test(heading.slice(heading.indexOf(">"))));
  return trouble ? "login-page" : "web-page";
}

/** The first JSON object, or the first item of an array. */
function firstObject(text: string): { value?: Record<string, unknown>; inArray: boolean } {
  const first = skipSpace(text, 0);
  const inArray = text[first] === "[";
  const start = inArray ? skipSpace(text, first + 1) : first;
  const value = parseLoosely(text.slice(start, Math.max(objectEnd(text, start), 0)));
  return { value: value as Record<string, unknown> | undefined, inArray };
}

/** Throws `Refusal` for what is of no known kind, and may be a damaged bundle or receipt. */
export function identify(text: string): KnownKind {
  const { value, inArray } = firstObject(text);
  const own = FORMATS.get(value?.format);
  if (own && (!inArray || own === "receipt")) return own;

  const start = text.trimStart();
  if (!start) return "empty";
  if (SECRET.test(text)) return "secret-key";
  if (start[0] === "<") return /<mjloggm\b/.test(start.slice(0, 4096)) ? "tenhou" : pageKind(text);

  const bluffKing = recogniseBluffKing(text);
  if (bluffKing) return bluffKing === "shuffle-proof" ? "bluffking" : "bluffking-older";
  const traces = hasTraces(text);
  if (!traces) {
    if (/^(?:-----BEGIN|[0-9a-f]{64}\s*$)/i.test(start)) return "key";
    if (TENHOU.test(text) || (value && "log" in value && "rule" in value)) return "tenhou";
    if (MAHJONG_SOUL.test(text)) return "mahjong-soul";
    if (value && ["error", "errors", "detail", "message", "msg", "errmsg"].some((key) => key in value))
      return "error-reply";
    if (
      start.length < 60 &&
      /^(?:[45]\d\d\b|internal server error|unauthori[sz]ed|forbidden|not found|bad gateway)/i.test(start)
    )
      return "error-reply";
  }
  if (!value && /^(?:\[\s*)?\{\s*(?:"|$)/.test(start)) {
    refuseTrailingComma(text);
    refuse("The file is cut short or damaged.", "文件不完整或已损坏。");
  }
  if (traces)
    refuse(
      "It holds part of a bundle or a receipt, but was cut or changed, or has other text round it.",
      "其中有证明文件或回执的部分内容，但被截断或改动过，或者夹杂了其他文字。",
    );
  if (typeof value?.format === "string" && value.format.startsWith("fairdeal-"))
    refuse("It is a kind of fairdeal file that this page does not know.", "本页面不认识这种 fairdeal 文件。");
  if (start.startsWith("{\\rtf")) return "office";
  // Nobody writes a note with zero bytes in it, or with a word as long as a proof.
  if (text.includes("\0") || /(?:^|[^\w+/])[\w+/]{1000}/.test(text)) notText();
  return "note";
}

export function notText(): never {
  refuse(
    "It is not of any kind that this page knows, or it is damaged.",
    "本页面不认识这种文件，或者文件已损坏。",
  );
}
