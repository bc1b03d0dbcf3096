/** All that the page says, in English and Chinese. */
import { text as t, type Text } from "../../src/games/text";
import type { PlayerErrorCode } from "../../src/player";
import type { PlayerView, Refusal } from "../api";
import type { Bet } from "../rules/betting";
import type { Award } from "../rules/pots";
import type { HandName } from "../rules/ranking";
import { remember, remembered } from "./device";

export type { Text };

const preferred = remembered("language") ?? navigator.languages.find((tag) => /^(zh|en)\b/i.test(tag));
export let language: keyof Text = /^zh/i.test(preferred ?? "") ? "zh" : "en";

export function switchLanguage(): void {
  language = language === "en" ? "zh" : "en";
  remember("language", language);
}

export function say(text: Text): string;
export function say(en: string, zh: string): string;
export function say(text: Text | string, zh = ""): string {
  return (typeof text === "string" ? t(text, zh) : text)[language];
}

/** For the elements that name them in `data-words`. */
export const LABELS: Record<string, Text> = {
  title: t("Texas hold'em", "德州扑克"),
  otherLanguage: t("中文", "English"),
  deal: t("Deal", "发牌"),
  fold: t("Fold", "弃牌"),
  allIn: t("All in", "全下"),
  friends: t("Play with friends", "和朋友一起玩"),
  aboutLink: t(
    "Send this link. Friends are dealt in from the next hand.",
    "把这个链接发给朋友，他们从下一局起入座。",
  ),
  copy: t("Copy", "复制"),
  yourName: t("Your name", "你的名字"),
  save: t("Save", "保存"),
  yourHands: t("Your hands on this device", "你在本设备上的牌局"),
  eachHand: t("Each hand, with its table code", "每一局及其牌桌码"),
  checkYourself: t("Check for yourself", "自己验证"),
  aboutFiles: t(
    "Save both files, and add them to the verifier page. They show your cards, so keep them to yourself.",
    "保存这两个文件，再把它们添加到验证页面。文件里有你的牌，请不要外传。",
  ),
  saveWallet: t("Save the wallet", "保存回执夹"),
  saveBundles: t("Save the bundles", "保存证明文件"),
  verifier: t("Open the verifier page", "打开验证页面"),
  ownVerifier: t(
    "That copy comes from this table. One from somebody you trust is better.",
    "这份验证页面由本牌桌提供。用你信任的人给的那一份更可靠。",
  ),
};

export const VERDICTS = {
  verified: t("Verified", "验证通过"),
  incomplete: t("Incomplete", "无法完全验证"),
  failed: t("Failed", "验证未通过"),
  waiting: t("Still waiting", "仍在等待"),
};

export const PROBLEMS = {
  serverLost: t("The table is not answering. Trying again…", "牌桌没有响应，正在重试……"),
  dealerLost: t(
    "The dealer is not answering. The hand goes on as soon as it is back.",
    "发牌方没有响应。恢复后这一局会继续。",
  ),
  "timed-out": t(
    "Your time ran out, so the table checked or folded for you.",
    "你超时了，牌桌已替你过牌或弃牌。",
  ),
  "move-refused": t(
    "The dealer did not take your move. Please move again.",
    "发牌方没有接受你的操作，请再操作一次。",
  ),
  dealtEarly: t(
    "The table dealt while a bet was still open, so your device keeps those cards closed.",
    "下注还没结束，牌桌就发了牌，所以你的设备不给出这些牌的解密份额。",
  ),
  otherTab: t(
    "This table is open in another tab, so this one has stopped.",
    "牌桌已在另一个标签页打开，本页已停止。",
  ),
  unexpected: t("Something went wrong on this page. Please reload it.", "页面出了问题，请刷新。"),
};

export const REFUSED: Partial<Record<Refusal["code"], Text>> = {
  "no-such-room": t("This room has closed, or its link is not whole.", "这个房间已关闭，或链接不完整。"),
  "not-in-room": t("You were away, and your place went to somebody else.", "你离开期间，座位已让给别人。"),
  "room-is-full": t("This room is full.", "这个房间已满。"),
  "too-many-rooms": t("All rooms are in use. Please try later.", "所有房间都在使用中，请稍后再试。"),
  "illegal-move": t("That move is not allowed.", "不能这样操作。"),
};

/** These mend themselves, and the page tells of them as a lost dealer or as a hand that waits. */
export const PASSING: PlayerErrorCode[] = ["transport", "bad-bundle"];

const HANDS: Record<HandName, Text> = {
  "straight-flush": t("a straight flush", "同花顺"),
  "four-of-a-kind": t("four of a kind", "四条"),
  "full-house": t("a full house", "葫芦"),
  flush: t("a flush", "同花"),
  straight: t("a straight", "顺子"),
  "three-of-a-kind": t("three of a kind", "三条"),
  "two-pair": t("two pair", "两对"),
  pair: t("a pair", "一对"),
  "high-card": t("a high card", "高牌"),
};

const ACTIONS: Record<Bet["action"], Text> = {
  post: t("Blind bet", "盲注"),
  check: t("Check", "过牌"),
  call: t("Call", "跟注"),
  bet: t("Bet", "下注"),
  raise: t("Raise to", "加注到"),
  "all-in": t("All in", "全下"),
  fold: t("Folded", "已弃牌"),
};

export const sayBet = ({ action, amount }: { action: Bet["action"]; amount?: number }): string =>
  `${say(ACTIONS[action])} ${amount ?? ""}`.trim();

export const nameOf = ({ name, bot, number }: PlayerView): string =>
  name || (bot ? say(`Bot ${number}`, `机器人 ${number}`) : say(`Player ${number}`, `玩家 ${number}`));

/** What follows the winner's name. */
export function sayAward({ chips, pot, hand }: Award, you: boolean): string {
  const s = you ? "" : "s";
  const gap = you ? "" : " ";
  if (pot === "returned")
    return say(` get${s} back ${chips} that nobody called. `, `${gap}收回无人跟注的 ${chips}。`);
  const prize = pot === "side" ? t(`${chips} from a side pot`, `边池 ${chips}`) : t(`${chips}`, ` ${chips}`);
  const how = hand ? t(` with ${HANDS[hand].en}`, `以${HANDS[hand].zh}`) : t("", "");
  return say(` win${s} ${prize.en}${how.en}. `, `${gap}${how.zh}赢得${prize.zh}。`);
}
