/** Reads the texts of spec/formats.md. Each function throws `Refusal`. */
import { isJson, parseJson } from "../formats/json";
import * as shapes from "../formats/messages";
import type { Bundle, Header, ReceiptLine, ReceiptStart } from "../formats/messages";
import { refuse, within } from "../formats/refusal";
import { openMatch } from "./match";

export interface ReceiptHead {
  start: ReceiptStart;
  header: Header;
  seat: number;
}

export interface Receipt extends ReceiptHead {
  lines: ReceiptLine[];
}

export function parseBundle(text: string): Bundle {
  const bundle = shapes.bundle(parseJson(text), "");
  openMatch(bundle.header, bundle.seat);
  return bundle;
}

export function parseReceipt(text: string): Receipt {
  const rows = text
    .split("\n")
    .flatMap((row, at) => (/^[ \t\r]*$/.test(row) ? [] : [{ row, number: at + 1 }]));
  if (rows.length === 0) refuse("it is empty", "文件是空的");
  // A crash can tear the last line.
  if (rows.length > 1 && !isJson(rows[rows.length - 1].row)) rows.pop();
  const read = <T>({ row, number }: (typeof rows)[number], take: (value: unknown) => T) =>
    within({ en: `line ${number}`, zh: `第 ${number} 行` }, () => take(parseJson(row)));

  const start = read(rows[0], (value) => shapes.receiptStart(value, ""));
  const { entry: header, index, match, seat } = start.update;
  if (index !== 0 || header.type !== "header" || header.match !== match)
    return refuse("it does not start with its match's header", "开头不是本场比赛的头记录");
  openMatch(header, seat);
  const ownLine = (value: unknown) => {
    const line = shapes.receiptLine(value, "");
    const foreign =
      line.type === "update"
        ? line.update.match !== match || line.update.seat !== seat
        : "match" in line && line.type !== "ended" && line.match !== match;
    if (header.mode !== "blind" && shapes.isBlindOnly(line))
      refuse("only a blind table has such a line", "只有盲发牌桌才有这种记录");
    return foreign ? refuse("it is of another match or seat", "属于另一场比赛或另一个座位") : line;
  };
  return { start, header, seat, lines: rows.slice(1).map((row) => read(row, ownLine)) };
}
