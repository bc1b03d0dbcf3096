/** Reads the given files, refuses those that do not belong together, and runs checks 1, 2 and 66. */
import { itemAt } from "../formats/builtins";
import { exportIsSigned, updateIsSigned } from "../formats/hashes";
import { same } from "../formats/json";
import type { Bundle } from "../formats/messages";
import { refuse, within } from "../formats/refusal";
import { text } from "../games/text";
import { gameHashOf, openMatch, type Match } from "../protocol/match";
import { parseBundle, parseReceipt, type Receipt, type ReceiptHead } from "../protocol/read";
import { finding, type Finding } from "./report";

/** What the user expects of the header. Both are hexadecimal. */
export interface Pins {
  dealerKey?: string;
  /** The hash of the game's definition. */
  gameHash?: string;
}

export interface Input extends Pins {
  bundles: readonly string[];
  receipt?: string;
  /** The one deal to judge. */
  deal?: number;
}

export interface Files {
  match: Match;
  bundles: Bundle[];
  receipt: ReceiptHead | null;
  owner: number | null;
  seat: number | null;
}

export function readBundles(texts: readonly string[]): Bundle[] {
  return texts.map((each, i) => {
    const number = texts.length > 1 ? ` ${i + 1}` : "";
    return within(text(`Bundle${number}`, `证明文件${number}`), () => parseBundle(each));
  });
}

export function readReceipt(saved: string | undefined): Receipt | null {
  return saved === undefined ? null : within(text("Receipt", "回执"), () => parseReceipt(saved));
}

export function gather(bundles: Bundle[], receipt: ReceiptHead | null): Files {
  const header = (itemAt(bundles, 0) ?? receipt)?.header;
  if (!header) return refuse("There is neither a bundle nor a receipt.", "既没有证明文件，也没有回执。");
  const owner = itemAt(bundles, 0)?.seat ?? null;
  if ([...bundles, receipt].some((file) => file && file.header.match !== header.match))
    refuse("The files are of different matches.", "这些文件不属于同一场比赛。");
  if (bundles.some(({ seat }) => seat !== owner) || (receipt && owner !== null && receipt.seat !== owner))
    refuse("The files are of different seats.", "这些文件不属于同一个座位。");
  return { match: openMatch(header, owner), bundles, receipt, owner, seat: receipt?.seat ?? owner };
}

const malformed = (pin: string | undefined) => pin !== undefined && !/^[0-9a-f]{64}$/i.test(pin);

/** Gives a pinned key as files spell it. */
export function readKey(dealerKey: string | undefined): string | undefined {
  if (malformed(dealerKey))
    refuse("A dealer key is 64 hexadecimal digits.", "发牌方公钥应为 64 位十六进制数。");
  return dealerKey?.toLowerCase();
}

export function pinFindings({ match: { header } }: Files, { dealerKey, gameHash }: Pins): Finding[] {
  readKey(dealerKey);
  if (malformed(gameHash))
    refuse("A definition's hash is 64 hexadecimal digits.", "玩法定义的哈希值应为 64 位十六进制数。");
  const compare = (pin: string | undefined, actual: string | null, check: number) =>
    pin === undefined || pin.toLowerCase() === actual ? [] : [finding(null, { check })];
  return [...compare(dealerKey, header.dealer_key, 1), ...compare(gameHash, gameHashOf(header), 66)];
}

export function headerFinding({ match: { header }, bundles, receipt }: Files): Finding | null {
  const headers = [...bundles, receipt].flatMap((file) => file?.header ?? []);
  if (headers.every((each) => same(each, header))) return null;
  const signed =
    headers.every((each) => each.dealer_key === header.dealer_key) &&
    bundles.every((bundle) => exportIsSigned({ ...bundle, deal: bundle.deals[0] })) &&
    (!receipt || updateIsSigned(receipt.start.update, header.dealer_key));
  return { ...finding(null, { check: 2 }), signed };
}
