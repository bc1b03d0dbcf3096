/** What a verdict does not say. */
import { text as t } from "../games/text";
import type { PileResult } from "../pile";
import { type Child, element, section } from "./dom";
import { say } from "./language";

const LIMITS = [
  t(
    "That the server kept your cards secret. It knows them all, and its bots could use that.",
    "服务器是否泄露了你的牌。它知道所有的牌，它的机器人也可能利用这一点。",
  ),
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
  const texts = [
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
