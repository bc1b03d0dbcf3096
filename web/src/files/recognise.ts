/** Step 3 of spec/saved-files.md: tells what a file is, and names the cause without repeating its content. */
import { Refusal, refuse } from "../formats/refusal";
import { TIMES_FILE, TIMES_FORMAT } from "../formats/saved-times";
import { decode } from "./decode";
import { objectEnd, parseLoosely, skipSpace } from "./layout";
import { startsWith, type SavedFile } from "./problem";

export type Kind = "bundle" | "receipt";

export function refuseKnownBinary(bytes: Uint8Array): void {
  const pictures = [
    [0x89, 0x50, 0x4e, 0x47],
    [0xff, 0xd8, 0xff],
    [0x47, 0x49, 0x46, 0x38],
    [0x52, 0x49, 0x46, 0x46],
  ];
  if (pictures.some((mark) => startsWith(bytes, ...mark)))
    refuse(
      "This is a picture. Choose the saved file itself, not a screenshot.",
      "这是一张图片。请选择保存下来的文件本身，而不是截图。",
    );
  if (startsWith(bytes, 0x52, 0x61, 0x72, 0x21) || startsWith(bytes, 0x37, 0x7a, 0xbc, 0xaf))
    refuse("This is a RAR or 7z archive. Unpack it first.", "这是 RAR 或 7z 压缩包，请先解压再选择文件。");
}

/** The `format` of a file's first value, if it can be read. */
function formatOf(bytes: Uint8Array): unknown {
  try {
    const text = decode(bytes, () => true) ?? "";
    const start = skipSpace(text, 0);
    const first = parseLoosely(text.slice(start, Math.max(objectEnd(text, start), 0)));
    return (first as { format?: unknown } | undefined)?.format;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

export function holdsTimes({ name, bytes }: SavedFile): boolean {
  const format = formatOf(bytes);
  // The name overrules a receipt's format, and no other of fairdeal's.
  const other = typeof format === "string" && /^fairdeal-(?!receipt$)/.test(format);
  return format === TIMES_FORMAT || (name.split("/").pop() === TIMES_FILE && !other);
}

export function refuseTimes(): never {
  refuse(
    "This file only says when deals were saved. It is neither a bundle nor a receipt.",
    "这个文件只记录了各局的保存时间，不是证明文件，也不是回执。",
  );
}

export function recognise(text: string): Kind {
  const first = skipSpace(text, 0);
  if (first === text.length) refuse("The file is empty.", "文件是空的。");
  if (text[first] === "<")
    refuse(
      "This is a web page, perhaps a login page. Log in and download the file again.",
      "这是一个网页，可能是登录页。请登录后重新下载文件。",
    );
  if (text.startsWith("-----BEGIN", first) || /^\s*[0-9a-f]{64}\s*$/i.test(text))
    refuse("This looks like a key, not a bundle or a receipt.", "这看起来是密钥，不是证明文件或回执。");
  const isArray = text[first] === "[";
  const start = isArray ? skipSpace(text, first + 1) : first;
  if (text[start] === "{") {
    const value = parseLoosely(text.slice(start, Math.max(objectEnd(text, start), 0))) as
      Record<string, unknown> | undefined;
    if (!value)
      refuse(
        "The file is cut short or damaged. Save or download it again.",
        "文件不完整或已损坏，请重新保存或下载。",
      );
    if (value.format === "fairdeal-receipt") return "receipt";
    if (value.format === "fairdeal-bundle" && !isArray) return "bundle";
    if (value.format === TIMES_FORMAT) refuseTimes();
    if (value.format === "fairdeal-evidence")
      refuse(
        "This is an evidence file. Check it with the fairdeal command line.",
        "这是证据文件，请用 fairdeal 命令行工具验证。",
      );
    if (["error", "detail", "message"].some((key) => key in value))
      refuse(
        "This is a server's error reply. Download the file again.",
        "这是服务器返回的错误信息，请重新下载文件。",
      );
  }
  refuse("This is neither a fairdeal bundle nor a receipt.", "这不是 fairdeal 的证明文件或回执。");
}
