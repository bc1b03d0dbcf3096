/** Decides which files are verified together (spec/wallet.md, "Verifying a wallet"), and sets the rest aside. */
import { same } from "../formats/json";
import type { Receipt } from "../protocol/read";
import { compare, ofKind, setAside, type Entry } from "./sort";
import { NOTICES } from "./words";

/** What one call of the verifier takes. */
export interface Group {
  bundles: Entry<"bundle">[];
  receipt?: Entry<"receipt">;
}

export interface MatchFiles {
  groups: Group[];
  /** Each has files that were set aside, and is verified only to see whether they show a failure. */
  spare: (Group & { aside: Entry[] })[];
}

export function grouped<T, Key>(items: readonly T[], keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(item);
  }
  return groups;
}

/** Sets aside each entry that is like an earlier one, and gives the others. Only entries with one key are compared. */
export function distinct<T extends Entry>(
  entries: readonly T[],
  keyOf: (entry: T) => string,
  alike: (a: T, b: T) => boolean = () => true,
): T[] {
  return [...grouped(entries, keyOf).values()].flatMap((group) => {
    const kept: T[] = [];
    for (const entry of group) {
      if (kept.some((other) => alike(other, entry))) setAside(entry.item, NOTICES.duplicate);
      else kept.push(entry);
    }
    return kept;
  });
}

const continues = (longer: Receipt, { start, lines }: Receipt) =>
  lines.length <= longer.lines.length &&
  same(start, longer.start) &&
  lines.every((line, at) => same(line, longer.lines[at]));

/** A receipt is only appended to, so a copy that another continues adds nothing. */
function longest(receipts: readonly Entry<"receipt">[]): Entry<"receipt">[] {
  const suspect = ({ packed }: Entry) => Number(packed === "with-bundles");
  const size = ({ receipt }: Entry<"receipt">) => receipt.lines.length;
  const kept: Entry<"receipt">[] = [];
  // One that the dealer could have made comes last, so that it never replaces the player's own.
  for (const entry of [...receipts].sort((a, b) => suspect(a) - suspect(b) || size(b) - size(a))) {
    const longer = kept.find(({ receipt }) => continues(receipt, entry.receipt));
    if (longer) setAside(entry.item, size(longer) > size(entry) ? NOTICES.shorterCopy : NOTICES.duplicate);
    else kept.push(entry);
  }
  return kept.sort((a, b) => a.receipt.seat - b.receipt.seat || compare(a.text, b.text));
}

/** The verifier's findings may depend on the order of the bundles, so that order depends on their content alone. */
function inOrder(bundles: readonly Entry<"bundle">[]): Entry<"bundle">[] {
  const first = ({ item }: Entry) => item.deals[0] ?? 0;
  return distinct(
    bundles,
    ({ bundle }) => bundle.deals[0].signature,
    (a, b) => a.text === b.text || same(a.bundle, b.bundle),
  ).sort(
    (a, b) => (a.bundle.seat ?? -1) - (b.bundle.seat ?? -1) || first(a) - first(b) || compare(a.text, b.text),
  );
}

function noteWhatIsMissing(
  match: string,
  { bundles, receipt }: Required<Group>,
  receipts: Entry<"receipt">[],
): void {
  const { seat } = receipt.receipt;
  const exported = new Set(bundles.flatMap(({ item }) => item.deals));
  const missing = receipt.item.deals.filter((deal) => !exported.has(deal));
  const others = receipts.filter((other) => other !== receipt);
  if (others.some((other) => other.receipt.seat === seat))
    receipt.item.notice = NOTICES.receiptsDiffer(match, seat);
  else if (bundles.length === 0 || missing.length > 0)
    receipt.item.notice = NOTICES.bundleMissing(
      match,
      seat,
      missing,
      bundles.length === 0 && others.length > 0,
    );
  else if (bundles[0].bundle.seat === null && receipt.receipt.header.mode !== "blind")
    receipt.item.notice = NOTICES.onlyPublic(seat);
}

function groupMatch(match: string, entries: readonly Entry[]): MatchFiles {
  const bySeat = grouped(inOrder(ofKind(entries, "bundle")), ({ bundle }) => bundle.seat);
  const withBundles = (receipt: Entry<"receipt">) => ({
    receipt,
    bundles: bySeat.get(receipt.receipt.seat) ?? bySeat.get(null) ?? [],
  });
  const all = longest(ofKind(entries, "receipt"));
  const receipts = all.filter(({ packed }) => packed !== "with-bundles");
  const spare: MatchFiles["spare"] = [];
  for (const receipt of all.filter((each) => !receipts.includes(each))) {
    setAside(receipt.item, NOTICES.packedReceipt, true);
    spare.push({ ...withBundles(receipt), aside: [receipt] });
  }

  if (receipts.length === 0) {
    for (const [seat, bundles] of bySeat)
      for (const { item } of bundles) item.notice = NOTICES.receiptMissing(match, seat);
    return { groups: [...bySeat.values()].map((bundles) => ({ bundles })), spare };
  }
  const groups = receipts.map(withBundles);
  for (const group of groups) noteWhatIsMissing(match, group, receipts);
  const seats = [...new Set(receipts.map(({ receipt }) => receipt.seat))];
  for (const [seat, bundles] of bySeat) {
    if (groups.some((group) => group.bundles === bundles)) continue;
    const blind = bundles[0].bundle.header.mode === "blind";
    const notice = seat === null ? NOTICES.publicBundle(blind) : NOTICES.otherSeat(match, seat, seats);
    for (const { item } of bundles) setAside(item, notice);
    spare.push({ bundles, receipt: seat === null ? receipts[0] : undefined, aside: bundles });
  }
  return { groups, spare };
}

export function groupMatches(entries: readonly Entry[]): MatchFiles[] {
  const files = entries.filter(({ kind }) => kind === "bundle" || kind === "receipt");
  return [...grouped(files, ({ item }) => item.match!)]
    .sort(([a], [b]) => compare(a, b))
    .map(([match, own]) => groupMatch(match, own));
}
