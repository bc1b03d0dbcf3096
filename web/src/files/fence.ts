/** "Text from a chat" in spec/saved-files.md: takes a file's text out of a Markdown fence. */
import { refuse } from "../formats/refusal";

const REACH = 4096;

/** The length in characters of the text's first or last 4,096 bytes. */
function reach(text: string, end: "first" | "last"): number {
  const bytes = new TextEncoder().encode(end === "first" ? text.slice(0, REACH) : text.slice(-REACH));
  const part = end === "first" ? bytes.subarray(0, REACH) : bytes.subarray(-REACH);
  return Math.min(new TextDecoder().decode(part).length, text.length);
}

/** Gives text without a fence unchanged. */
export function unfence(text: string): string {
  const opening = /`{3,}|^~{3,}/m.exec(text.slice(0, reach(text, "first")));
  if (!opening || /[{<]|"[^\r\n]*$/.test(text.slice(0, opening.index))) return text;
  const fence = opening[0];
  const rest = text.slice(opening.index + fence.length);
  const start = /^[ \t]*[\w+.-]*[ \t]*(?=[\r\n])/.exec(rest.slice(0, REACH))?.[0].length ?? 0;

  const runs = new RegExp(`${fence[0] === "~" ? "^" : ""}${fence}+`, "gm");
  runs.lastIndex = Math.max(start, rest.length - reach(rest, "last"));
  const closing = [...rest.matchAll(runs)].pop();
  if (!closing || /[{}<]/.test(rest.slice(closing.index)))
    refuse(
      "It was copied from a chat, and its code block is not closed, so the end may be missing.",
      "内容是从聊天中复制的，但代码块没有结束，末尾可能缺失了。",
    );
  const block = rest.slice(start, closing.index);
  if (block.includes(`\n${fence}`) || block.includes(`\r${fence}`))
    refuse(
      "It was copied from a chat, and has several code blocks. Each file must be saved by itself.",
      "内容是从聊天中复制的，其中有多个代码块。每个文件都要单独保存。",
    );
  return block;
}
