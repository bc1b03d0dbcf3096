/** What a verdict does not say. */
import { text as t } from "../games/text";
import type { PileResult } from "../pile";
import { type Child, element, section } from "./dom";
import { say } from "./language";
import { ofMode } from "./words";

const BY_MODE = {
  dealer: [
    t(
      "That the server kept your cards secret. It knows them all, and its bots could use that.",
      "服务器是否泄露了你的牌。它知道所有的牌，它的机器人也可能利用这一点。",
    ),
  ],
  blind: [
    t(
      "That your own app kept your cards secret. An app or a page that the operator serves could pass them on to the operator.",
      "你的客户端是否泄露了你的牌。运营方提供的应用或网页，有可能把牌传给运营方。",
    ),
    t(
      "That nobody gained by a stall. One seat can void a deal by not answering, even after it has seen the next card.",
      "有没有人靠未响应得利。一个座位只要不响应就能让一局作废，哪怕它已经先看到了下一张牌。",
    ),
    t(
      "That the others did not show each other their cards. Where every card is dealt or drawn, together they know your hand.",
      "其他玩家有没有互相看牌。如果所有的牌都发完或摸完了，他们合起来就知道你的手牌。",
    ),
    t(
      "That your play gives nothing away. All can see whether a card that you play was just drawn, and the dealer sees a play even if it refuses it.",
      "你的打法是否完全保密。你出的牌是不是刚摸到的，大家都看得出；出牌即使被拒绝，发牌方也已经看到了。",
    ),
    t(
      "That each card came at the right moment, such as only after the betting was over.",
      "每张牌发出的时机是否恰当，例如是否等到下注结束才发。",
    ),
  ],
};

const LIMITS = [
  t(
    "That the other players are real people, or saw the same record as you.",
    "其他玩家是不是真人，他们看到的记录是否与你的相同。",
  ),
  t(
    "That the dealer threw no other deals away. Only your whole wallet can show that.",
    "发牌方有没有丢掉别的牌局。这只能从完整的回执夹里看出来。",
  ),
  t(
    "That your receipt and this page are genuine. Use the receipt that your own device saved, and get this page from a source that you trust.",
    "回执和本页面自身是否可信。请只用你自己的设备保存的回执，并从你信任的渠道获取本页面。",
  ),
];

export function limits({ matches, bluffking }: PileResult): Child {
  const modes = [...new Set(matches.map(({ report }) => report.mode))];
  const texts = [
    ...modes.flatMap((mode) => BY_MODE[mode].map((text) => ofMode(mode, modes.length > 1, text))),
    ...(matches.length > 0 ? LIMITS : []),
    ...matches.map(({ report }) => report.game.notChecked),
    ...bluffking.flatMap(({ report }) => report.limits),
  ];
  const items = [...new Set(texts.map((text) => say(text)))].map((text) => element("li", {}, text));
  return section(
    say("What this does not prove", "验证不能证明什么"),
    items.length > 0 && element("ul", { class: "hint" }, items),
  );
}
