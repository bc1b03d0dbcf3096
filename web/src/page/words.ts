/** Words and small pieces that several parts of a result share. */
import { joined, text as t, type Text } from "../games/text";
import type { Report, Verdict } from "../verifier";
import { type Child, element } from "./dom";
import { say } from "./language";

export const VERDICTS = {
  verified: t("Verified", "验证通过"),
  failed: t("Failed", "验证未通过"),
  incomplete: t("Incomplete", "无法完全验证"),
};

export const BLIND_TABLE = t("Blind table", "盲发牌桌");
export const CALLED_OFF = t("Called off", "已取消");

const MODES = { dealer: t("Where the server deals", "由服务器发牌的牌桌"), blind: BLIND_TABLE };

/** Where the matches are of both modes, a sentence must say which it is true of. */
export const ofMode = (mode: Report["mode"], mixed: boolean, text: Text): Text =>
  mixed ? joined([MODES[mode], text], t(": ", "：")) : text;

export const badge = (verdict: Verdict): HTMLElement =>
  element("span", { class: `badge ${verdict}` }, say(VERDICTS[verdict]));

export const dealName = (deal: number): string => say(`Deal ${deal}`, `第 ${deal} 局`);
export const seatName = (seat: number): string => say(`Seat ${seat}`, `座位 ${seat}`);
export const cardCount = (cards: number): string =>
  say(cards === 1 ? "1 card" : `${cards} cards`, `${cards} 张`);
export const more = (count: number): string => say(`${count} more`, `另有 ${count} 项`);
export const colon = (): string => say(": ", "：");

/** In the reader's own time zone, with its offset from UTC (spec/wallet.md). */
export function timeText(time: Date): string {
  const two = (number: number) => String(number).padStart(2, "0");
  const ahead = -time.getTimezoneOffset();
  const offset = `${ahead < 0 ? "-" : "+"}${two(Math.floor(Math.abs(ahead) / 60))}:${two(Math.abs(ahead) % 60)}`;
  const day = `${time.getFullYear()}-${two(time.getMonth() + 1)}-${two(time.getDate())}`;
  return `${day} ${two(time.getHours())}:${two(time.getMinutes())} UTC${offset}`;
}

/** A term and its value, for a `dl`. */
export const row = (name: string, ...value: (Child | Child[])[]): HTMLElement[] => [
  element("dt", {}, name),
  element("dd", {}, ...value),
];
