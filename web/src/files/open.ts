/** Steps 2 to 4 of spec/saved-files.md for one unpacked file. */
import { exportIsSigned, updateIsSigned } from "../formats/hashes";
import { parseJson } from "../formats/json";
import * as shapes from "../formats/messages";
import { Refusal } from "../formats/refusal";
import { TIMES_FILE } from "../formats/saved-times";
import type { Text } from "../games/text";
import { parseBundle, parseReceipt, type Receipt } from "../protocol/read";
import { binaryKind } from "./binary";
import { decode } from "./decode";
import { unfence } from "./fence";
import { hasTraces, identify, notText, refuseTrailingComma } from "./identify";
import { isUseful, type KnownKind, type OtherKind } from "./kinds";
import { toJsonLines } from "./layout";
import { orRefusal, type SavedFile } from "./problem";
import { isZip } from "./unpack";

/** The text of a file of another kind is not kept, since it may be a secret. */
export type Content =
  | { kind: "bundle"; text: string; bundle: shapes.Bundle }
  | { kind: "receipt"; text: string; receipt: Receipt }
  | { kind: "evidence"; text: string; evidence: shapes.Evidence }
  | { kind: "times" | "bluffking"; text: string }
  | { kind: OtherKind }
  | { kind: "unreadable"; cause: Text; /** What it says that it is. */ claims?: KnownKind };

const outsideAscii = (value: unknown) => /[^\0-\x7f]/.test(JSON.stringify(value));

function parse(text: string, kind: KnownKind): Content {
  switch (kind) {
    case "bundle":
      return { kind, text, bundle: parseBundle(text) };
    case "receipt": {
      const lines = toJsonLines(text);
      return { kind, text: lines, receipt: parseReceipt(lines) };
    }
    case "evidence":
      return { kind, text, evidence: shapes.evidence(parseJson(text), "") };
    case "times":
    case "bluffking":
      return { kind, text };
    default:
      return { kind };
  }
}

function readText(whole: string): Content {
  const text = orRefusal(() => unfence(whole));
  if (text instanceof Refusal) {
    // A note may have code blocks too.
    const kind = orRefusal(() => identify(whole));
    if (kind instanceof Refusal || isUseful(kind)) throw text;
    return { kind };
  }
  const kind = identify(text);
  const content = orRefusal(() => parse(text, kind));
  if (!(content instanceof Refusal)) return content;
  const comma = orRefusal(() => refuseTrailingComma(text));
  return { kind: "unreadable", cause: (comma instanceof Refusal ? comma : content).text, claims: kind };
}

/** Whether the dealer signed the first deal or update that has a character outside ASCII. */
function isSigned(content: Content | Refusal): boolean {
  if (content instanceof Refusal) return false;
  const first = (exports: shapes.Export[], updates: shapes.Update[], key: string) => {
    const [exported, update] = [exports.find(outsideAscii), updates.find(outsideAscii)];
    return exported ? exportIsSigned(exported) : !!update && updateIsSigned(update, key);
  };
  if (content.kind === "bundle") {
    const { header, seat, deals } = content.bundle;
    return first(
      deals.map((deal) => ({ header, seat, deal })),
      [],
      header.dealer_key,
    );
  }
  if (content.kind === "receipt") {
    const { start, lines, header } = content.receipt;
    const updates = lines.flatMap((line) => (line.type === "update" ? [line.update] : []));
    return first([], [start.update, ...updates], header.dealer_key);
  }
  if (content.kind !== "evidence") return false;
  return first(content.evidence.exports, content.evidence.updates, content.evidence.dealer_key);
}

/** A note may be in any encoding, and an old web page too. Nothing that is judged is read so loosely. */
function readUndecodable(bytes: Uint8Array): Content {
  const loose = new TextDecoder().decode(bytes);
  // Text has no control characters but white space.
  const kind = /[\0-\x08\x0e-\x19]/.test(loose) ? null : identify(loose);
  if (kind === "times") return { kind, text: loose };
  return kind === null || isUseful(kind) ? notText() : { kind };
}

function readBytes(bytes: Uint8Array): Content {
  // The only zips that unpacking leaves whole are office documents.
  const kind = isZip(bytes) ? "office" : binaryKind(bytes);
  if (kind) return { kind };
  const readings = new Map<string, Content | Refusal>();
  const read = (text: string) => {
    if (!readings.has(text))
      readings.set(
        text,
        orRefusal(() => readText(text)),
      );
    return readings.get(text)!;
  };
  const text = decode(bytes, (text) => isSigned(read(text)));
  const content = text === null ? readUndecodable(bytes) : read(text);
  if (content instanceof Refusal) throw content;
  // One wrong byte can suggest the wrong encoding, in which a whole bundle reads as Chinese prose.
  if (content.kind === "note" && hasTraces(new TextDecoder().decode(bytes.filter((byte) => byte !== 0))))
    notText();
  return content;
}

export function open({ name, bytes }: SavedFile): Content {
  const read = orRefusal(() => readBytes(bytes));
  const content: Content = read instanceof Refusal ? { kind: "unreadable", cause: read.text } : read;
  if (name.split("/").pop() !== TIMES_FILE) return content;

  const kind = (content.kind === "unreadable" && content.claims) || content.kind;
  if (["times", "bundle", "evidence", "definition", "secret-key"].includes(kind)) return content;
  if (kind !== "receipt") return { kind: "times", text: new TextDecoder().decode(bytes) };
  // The name overrules a receipt's format, but a receipt must not be passed over in silence.
  const cause = {
    en: "It is a receipt, but has the name of a wallet's file of times. Give it another name.",
    zh: "这是一份回执，却用了回执夹时间记录的文件名。请给它改个名字。",
  };
  return { kind: "unreadable", cause };
}
