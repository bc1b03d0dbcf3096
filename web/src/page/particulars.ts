/** What was checked: the game, the players, the match and the key. */
import type { Report } from "../verifier";
import { type Child, element, folded, quoted } from "./dom";
import { FORM } from "./form-words";
import { keySentence, keyState } from "./key";
import { say } from "./language";
import { dealingList, layoutList } from "./layout";
import { BLIND_TABLE, colon, row, seatName } from "./words";

function proofs({ proofsHold, verdict }: Report): string {
  if (!proofsHold) return say("They do not hold, or could not be checked.", "不成立，或未能检查。");
  if (verdict === "verified") return say("They hold.", "全部成立。");
  return say(
    "They hold. On its own, that does not show that your cards were fair.",
    "成立。但仅凭这一点，还不能说明发给你的牌是公平的。",
  );
}

function hashSentence({ findings, gamePinned }: Report): string {
  if (findings.some(({ code }) => code === "wrong-game"))
    return say("This is not the hash that you entered.", "与你填写的哈希值不一致。");
  if (gamePinned) return say("This is the hash that you entered.", "与你填写的哈希值一致。");
  return say(
    "Any change to the definition changes its hash. Enter the published one to check that this is that game.",
    "玩法定义有任何改动，哈希值都会变。填写公布的哈希值，可以确认玩的正是那个游戏。",
  );
}

function list(report: Report): HTMLElement {
  const { title, options, hash } = report.game;
  const line = (name: string, value: string) => element("div", {}, name, colon(), quoted(value));
  const players = Object.entries(report.labels).map(([seat, label]) =>
    line(seatName(Number(seat)) + (Number(seat) === report.seat ? say(" (you)", "（你）") : ""), label),
  );
  const coded = (hex: string, note: string) => [element("code", {}, hex), element("small", {}, note)];
  return element(
    "dl",
    {},
    row(
      say("Game", "玩法"),
      quoted(say(title)),
      report.mode === "blind" && element("div", {}, say(BLIND_TABLE)),
      options.map((option) => line(say(option.title), say(option.valueText))),
    ),
    row(say("Players", "玩家"), players),
    row(say("Match", "比赛编号"), element("code", {}, report.match)),
    row(say(FORM.key), coded(report.dealerKey, keySentence(keyState(report)))),
    hash !== null && row(say(FORM.hash), coded(hash, hashSentence(report))),
    row(say("Proofs and rules", "证明与规则"), proofs(report)),
  );
}

export function particulars(report: Report): Child[] {
  const { layout, dealing, name } = report.game;
  const deals = layout ? layoutList(layout) : dealing && dealingList(dealing, report.mode);
  const attributes = { class: "optional particulars" };
  return [
    // A verdict on an operator's own game means little without what that game deals.
    deals !== null &&
      folded(
        [say("How this game deals", "这个游戏的发牌方式")],
        () => [deals],
        name === "custom",
        attributes,
      ),
    folded([say("Game, players and key", "玩法、玩家和公钥")], () => [list(report)], false, attributes),
  ];
}
