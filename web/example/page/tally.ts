/** Draws this hand's verdict, and the tally of all the hands in the wallet. */
import { reason } from "../../src/page/reasons";
import type { Report, SavedVerdict } from "../../src/player";
import type { HandView } from "../api";
import { byId, element, fill } from "./dom";
import { say, VERDICTS } from "./words";

/** The list is redrawn often, so of the hands that were verified it has only the latest. */
const LISTED = 100;

export const tableCode = (code: string) => [
  say("Table code: ", "牌桌码："),
  element("b", { class: "code" }, code),
];

function explain({ match, deal, verdict }: SavedVerdict, report?: Report): string[] {
  if (verdict === "verified")
    return [
      say(
        "Your device helped to shuffle, and checked each card you saw.",
        "你的设备参与了洗牌，并核对了你看到的每张牌。",
      ),
    ];
  if (verdict === "waiting")
    return [
      say(
        "The dealer's proof has not come yet. This device keeps asking.",
        "还没收到发牌方的证明，本设备会继续索取。",
      ),
    ];
  const findings = report?.match === match ? report.findings : [];
  const causes = findings.filter((each) => each.severity === verdict && (each.deal ?? deal) === deal);
  return [...new Set(causes.map((each) => say(reason(each, true, report?.mode))))];
}

function drawVerdict(hand: SavedVerdict, report?: Report): HTMLElement {
  return element(
    "div",
    { class: hand.verdict },
    element("p", {}, element("b", {}, say("This hand: ", "这一局："), say(VERDICTS[hand.verdict]))),
    explain(hand, report).map((sentence) => element("p", {}, sentence)),
    !!hand.tableCode && element("p", {}, tableCode(hand.tableCode)),
  );
}

function advice(counts: Record<string, number>): string {
  if (counts.failed)
    return say(
      "A hand failed its check. Save both files below, and stop playing here.",
      "有牌局验证未通过。请保存下面的两个文件，并停止在这里游戏。",
    );
  if (counts.incomplete)
    return say(
      "A hand could not be fully checked. The verifier page says why.",
      "有牌局无法完全验证，原因可在验证页面查看。",
    );
  return counts.waiting
    ? say("A hand that waits has not been checked yet.", "仍在等待的牌局还没有经过验证。")
    : "";
}

export function drawTally(saved: SavedVerdict[], current: HandView | null, report?: Report): void {
  const isCurrent = ({ match, deal }: SavedVerdict) =>
    match === current?.id?.match && deal === current.id.deal;
  // The hand that is being played waits for nothing yet. Any other that has not ended was cut off.
  const hands = saved.filter(
    (each) => !each.calledOff && (each.ended || each.verdict !== "waiting" || !isCurrent(each)),
  );
  const latest = hands.find(isCurrent);
  fill("verdict", !!latest && drawVerdict(latest, report));

  const counts: Record<string, number> = {};
  for (const { verdict } of hands) counts[verdict] = (counts[verdict] ?? 0) + 1;
  const count = ([verdict, title]: [string, (typeof VERDICTS)["failed"]]) =>
    element(
      "li",
      { "data-verdict": verdict, class: counts[verdict] ? verdict : "" },
      `${say(title)} `,
      element("b", {}, String(counts[verdict] ?? 0)),
    );
  fill("tally", Object.entries(VERDICTS).map(count));
  fill("tally-advice", advice(counts));

  const item = ({ verdict, tableCode: code }: SavedVerdict, at: number) =>
    (verdict !== "verified" || at >= hands.length - LISTED) &&
    element("li", { value: String(at + 1) }, say(VERDICTS[verdict]), !!code && [" · ", ...tableCode(code)]);
  fill("hands", hands.map(item).reverse());
  byId("history").hidden = byId("files").hidden = hands.length === 0;
}
