/** The sentences that take the place of those in reasons.ts at a blind table, where the seats make the deck. */
import { text as t, type Text } from "../games/text";

const shuffle = t(
  "The dealer accepted a shuffle whose proof does not hold. Cards may have been added, removed or changed.",
  "发牌方接受了一次证明不成立的洗牌，牌可能被增减或调换过。",
);
const restarted = t("The dealer started the same shuffle twice.", "同一次洗牌，发牌方发起了两遍。");

/** By the check's number, or the remark's code. */
export const BLIND_REASONS: Record<number | string, Text | undefined> = {
  5: restarted,
  6: t(
    "The start of a shuffle is not linked to what came before it.",
    "一次洗牌的开头与之前的记录衔接不上。",
  ),
  22: t("The bundle holds details that a blind table never has.", "证明文件里有盲发牌桌不该有的内容。"),
  ...Object.fromEntries([27, 28, 29, 30, 31, 32, 33].map((check) => [check, shuffle])),
  41: restarted,
  45: t(
    "The dealer named cards to a player's device, although at a blind table it cannot know them.",
    "发牌方向玩家的设备报了牌，可盲发牌桌的发牌方根本不可能知道这些牌。",
  ),
  50: t(
    "A random number that was promised for a roll was never revealed. It may have come too late, or been held back.",
    "有一份为掷骰承诺过的随机数始终没有公开，可能是送达太晚，也可能是被扣下了。",
  ),
  53: t(
    "No receipt was given, so nothing shows your hidden cards, or that your own device shuffled.",
    "没有提供回执，无法读出你的暗牌，也无法确认你的设备参与了洗牌。",
  ),
  56: t(
    "This deal did not use your device's key or randomness. Whoever has the key in your seat's name can read your cards.",
    "这一局没有用上你的设备的密钥或随机数。谁持有记在你座位名下的密钥，谁就能看你的牌。",
  ),
  61: t(
    "During this deal another of yours was open, and your receipt does not show its end. It is still being played, or the dealer dropped it.",
    "这一局进行时，你还有另一局没打完，回执里也没有它结束的记录。那一局可能还在进行，也可能被发牌方丢弃了。",
  ),
  "other-deal-cut-short": t(
    "Another deal of yours, open during this one, ended with you put out by no choice of yours, or without a move of yours.",
    "这一局进行时你还有另一局没打完，那一局你被自动弃牌或判出局，或者没有你的任何操作就结束了。",
  ),
  "hand-exposed": t(
    "The dealer showed cards in a player's name. At a blind table they can only have been public already.",
    "发牌方替玩家亮了牌。在盲发牌桌上，这些只能是已经公开的牌。",
  ),
  "no-contributions": t(
    "No person's randomness went into a roll, so the dealer alone could choose its result.",
    "有一次掷骰没有用上任何真人玩家的随机数，结果可以完全由发牌方决定。",
  ),
  "drawn-without-you": t(
    "Some cards came from a reshuffle after you were out, so your device had no part in their order.",
    "有些牌来自你出局之后的重洗，你的设备没有参与那次洗牌。",
  ),
};
