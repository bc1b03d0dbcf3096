/** Opens the added files, and tells each by its content. */
import { binaryKind } from "../files/binary";
import { fullBudget, type Budget } from "../files/bytes";
import { isUseful } from "../files/kinds";
import { open, type Content } from "../files/open";
import { orRefusal, SIZE_LIMIT, tooLarge } from "../files/problem";
import { unpack } from "../files/unpack";
import { ascending } from "../games/lists";
import { numberOf } from "../verifier/failures";
import type { AddedFile, Notice, PileItem } from "./types";
import { dealsName, listed, NOT_READ, NOTICES, seatName, TITLES } from "./words";

/** An item, with what was read from it. */
export type Entry<Kind extends Content["kind"] = Content["kind"]> = Content & {
  kind: Kind;
  item: PileItem;
  /** Its place among the items. */
  index: number;
  /** It came out of a zip or a tar, and whether that also holds a bundle. */
  packed: false | "alone" | "with-bundles";
};

export const ofKind = <Kind extends Content["kind"]>(entries: readonly Entry[], kind: Kind): Entry<Kind>[] =>
  entries.filter((entry) => entry.kind === kind) as Entry<Kind>[];

export function setAside(item: PileItem, notice: Notice, doubt = false): void {
  Object.assign(item, { used: false, notice, doubt });
}

export const compare = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

function contentsOf({ name, bytes, size }: AddedFile, budget: Budget): { name: string; content: Content }[] {
  if (!bytes) return [{ name, content: { kind: "unreadable", cause: NOT_READ } }];
  // Only its first bytes are looked at, so a film may be of any size.
  const kind = binaryKind(bytes);
  if (kind) return [{ name, content: { kind } }];
  const whole = Math.max(size ?? 0, bytes.length);
  const unpacked =
    whole > SIZE_LIMIT || whole > bytes.length
      ? [{ name, refusal: orRefusal(tooLarge) }]
      : unpack({ name, bytes }, budget);
  return unpacked.map((each) => ({
    name: each.name,
    content: "bytes" in each ? open(each) : { kind: "unreadable", cause: each.refusal.text },
  }));
}

function placeOf(content: Content): Pick<PileItem, "match" | "seat" | "deals"> {
  const distinct = (deals: number[]) => ascending([...new Set(deals)].filter((deal) => deal > 0));
  if (content.kind === "bundle") {
    const { header, seat, deals } = content.bundle;
    return { match: header.match, seat, deals: distinct(deals.map(numberOf)) };
  }
  if (content.kind === "receipt") {
    const { header, seat, lines } = content.receipt;
    const locked = lines.map((line) =>
      line.type === "update" && line.update.entry.type === "lock" ? line.update.entry.deal : 0,
    );
    return { match: header.match, seat, deals: distinct(locked) };
  }
  return { match: content.kind === "evidence" ? content.evidence.match : null, seat: null, deals: [] };
}

function describe(file: number, name: string, content: Content): PileItem {
  const { kind } = content;
  const place = placeOf(content);
  const title = listed([
    TITLES[kind],
    ...(kind === "bundle" || kind === "receipt" ? [seatName(place.seat)] : []),
    ...(place.deals.length > 0 ? [dealsName(place.deals)] : []),
  ]);
  const item: PileItem = { file, name, kind, title, ...place, used: true, doubt: false, notice: null };
  if (content.kind === "unreadable") setAside(item, NOTICES.unusable(content.cause), true);
  else if (!isUseful(content.kind)) {
    // A name never tells a kind. But a failed download leaves nothing else to show what it should have been.
    const lost = ["empty", "note", "web-page"].includes(kind) && /\.(jsonl?|gz|zip)$/i.test(name);
    const doubt = lost || ["login-page", "error-reply", "other-archive"].includes(kind);
    setAside(item, lost ? NOTICES.notAsNamed : NOTICES.otherKind(content.kind), doubt);
  }
  return item;
}

/** The smallest come first, so that it is the large files that a full pile has no room for. */
function bySize(a: AddedFile, b: AddedFile): number {
  const [left, right] = [a, b].map(({ bytes }) => bytes ?? new Uint8Array());
  const order = left.length - right.length || compare(a.name, b.name);
  const at = order === 0 ? left.findIndex((byte, index) => byte !== right[index]) : -1;
  return at < 0 ? order : left[at] - right[at];
}

export function readEntries(files: readonly AddedFile[]): Entry[] {
  const budget = fullBudget();
  const read = [...files].sort(bySize).flatMap((file) => {
    const contents = contentsOf(file, budget);
    const hasBundle = contents.some(
      ({ content }) => (content.kind === "unreadable" ? content.claims : content.kind) === "bundle",
    );
    return contents.map(({ name, content }) => ({
      ...content,
      item: describe(file.id, name, content),
      packed: name !== file.name && (hasBundle ? ("with-bundles" as const) : ("alone" as const)),
      // Padding puts "deal-2" before "deal-10".
      order: name.replace(/\d+/g, (digits) => digits.padStart(10, "0")),
    }));
  });
  return read.sort((a, b) => compare(a.order, b.order)).map((entry, index) => ({ ...entry, index }));
}
