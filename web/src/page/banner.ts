/** The headline: the worst verdict of all that was added, with whatever must be read beside it. */
import { text as t, type Text } from "../games/text";
import type { PileItem, PileResult } from "../pile";
import type { Verdict } from "../verifier";
import { type Child, element, firstFew, hint, paragraph, quoted } from "./dom";
import { noticeLine } from "./file-list";
import { setFields } from "./form";
import { keyLine, keyStateOfPile } from "./key";
import { say } from "./language";
import { more, ofMode, VERDICTS } from "./words";

const STATES = {
  verified: ["✓", VERDICTS.verified],
  failed: ["✕", VERDICTS.failed],
  incomplete: ["?", VERDICTS.incomplete],
  "not-proven": ["?", t("The evidence does not hold", "证据不成立")],
  refused: ["!", t("Nothing was checked", "未能开始验证")],
  error: ["!", t("The verifier stopped", "验证程序出错")],
} as const;
type State = keyof typeof STATES;

const MEANINGS: Record<State, Text> = {
  verified: t(
    "The deck was whole, and was locked before your randomness went into the shuffle. Your cards came from that shuffle.",
    "整副牌不多不少，先锁定、再加入你的随机数洗牌。你的牌都来自这样洗出的牌序。",
  ),
  failed: t(
    "A check did not hold. Do not take the dealing as fair.",
    "有检查项不成立，不能认为发牌是公平的。",
  ),
  incomplete: t(
    "No check failed, but something is missing. This neither proves nor rules out cheating.",
    "没有查出错误，但缺少材料，既不能证明作弊，也不能排除作弊。",
  ),
  "not-proven": t("It accuses nobody, and it clears nobody.", "它不能证明谁有问题，也不能证明谁没有问题。"),
  refused: t("This is not a verdict, and it accuses nobody.", "这不是验证结论，也不代表任何一方有问题。"),
  error: t(
    "This is not a verdict, and says nothing about the deal. Try fewer files, a newer browser or a computer.",
    "这不是验证结论，与发牌是否公平无关。请减少文件，或换用较新的浏览器或电脑再试。",
  ),
};

const VERIFIED = {
  dealer: MEANINGS.verified,
  blind: t(
    "The deck was whole, and nobody chose its order. At this blind table neither the server nor the other players could decrypt your hidden cards, as long as your own app is honest.",
    "整副牌不多不少，牌序不由任何人决定。这是盲发牌桌：只要你的客户端可信，服务器和其他玩家都解不开你的暗牌。",
  ),
};

function promises({ matches }: PileResult): HTMLElement[] {
  const modes = [...new Set(matches.flatMap(({ report, role }) => (role === "counted" ? report.mode : [])))];
  return modes.map((mode) => paragraph(say(ofMode(mode, modes.length > 1, VERIFIED[mode]))));
}

const OTHER_SITE = t(
  "The proofs hold, and fit what you entered. Read below what they cannot show.",
  "证明成立，并且与你填写的内容相符。它们不能证明的事见下文。",
);

export function banner(
  state: State,
  lines: (Child | Child[])[],
  { heading = STATES[state][1], key = "" }: { heading?: Text; key?: string } = {},
): HTMLElement {
  return element(
    "section",
    { class: `verdict ${state}`, "data-state": state, ...(key && { "data-key": key }) },
    element(
      "h2",
      { tabindex: "-1" },
      element("span", { class: "sign", "aria-hidden": "true", "data-sign": STATES[state][0] }),
      say(heading),
    ),
    ...lines,
    setFields(),
  );
}

export const meaning = (state: State): HTMLElement => paragraph(say(MEANINGS[state]));

/** How many of the deals, or of the matches, have each verdict. */
export function tally({ matches, bluffking }: PileResult): string | null {
  const counted = [...matches.filter(({ role }) => role === "counted"), ...bluffking].map(
    ({ report }) => report,
  );
  const several = counted.length > 1;
  const listed: { verdict: Verdict; calledOff?: boolean }[] = several ? counted : (counted[0]?.deals ?? []);
  const all = listed.filter(({ verdict, calledOff }) => !calledOff || verdict === "failed");
  const off = listed.length - all.length;
  const [good, bad] = ["verified", "failed"].map(
    (wanted) => all.filter(({ verdict }) => verdict === wanted).length,
  );
  if (all.length === 0) return null;
  return (
    say(
      `${several ? "Matches" : "Deals"} verified: ${good} of ${all.length}`,
      several ? `共 ${all.length} 场比赛，${good} 场通过` : `共 ${all.length} 局，${good} 局通过`,
    ) +
    (bad > 0 ? say(`. Failed: ${bad}`, `，${bad} ${several ? "场" : "局"}未通过`) : "") +
    (off > 0 ? say(`. Called off: ${off}`, `，另有 ${off} 局取消`) : "")
  );
}

function automaticFolds({ matches }: PileResult): Child {
  const folds = matches.flatMap(({ report }) => [
    ...new Set(report.findings.flatMap(({ code, deal }) => (code === "folded-automatically" ? [deal] : []))),
  ]).length;
  const text = say(
    `Deals in which you were put out or folded automatically: ${folds}`,
    `有 ${folds} 局被系统自动弃牌或被判出局`,
  );
  return folds > 0 && element("p", { class: "alert warning" }, text);
}

/** Names every file that was set aside, and tells in full those that stand in the verdict's way. */
function fileNotes({ items, matches, verdict }: PileResult): Child[] {
  // A lone match's findings already say what it lacks.
  const lacks = ({ notice }: PileItem) =>
    notice?.code === "bundle-missing" || notice?.code === "receipt-missing";
  function urgent(item: PileItem): boolean {
    if (item.notice === null) return false;
    if (item.used) return !(lacks(item) && matches.length === 1);
    // What the reader took for the missing file may be the one that was set aside.
    return verdict === null || item.doubt || (verdict === "incomplete" && item.notice.next !== null);
  }
  const told = items
    .filter(urgent)
    .sort((a, b) => Number(b.doubt) - Number(a.doubt))
    .map((item) =>
      element(
        "div",
        { class: "file-note" },
        element("b", {}, quoted(item.name)),
        hint(say(item.title)),
        noticeLine(item),
      ),
    );
  const named = items.filter((item) => !item.used && !urgent(item)).map(({ name }) => hint(quoted(name)));
  return [
    ...firstFew(told, 3, more),
    named.length > 0 &&
      element(
        "div",
        { class: "file-note" },
        element("b", {}, say("Set aside, and not checked", "以下文件未采用，不在结论之内")),
        firstFew(named, 4, more),
      ),
  ];
}

/** A game with a definition is checked only for its dealing, and an operator may give its own any title. */
function gameNotes({ matches }: PileResult): HTMLElement[] {
  const notes = matches.flatMap(({ report: { game } }) => [
    ...(game.name === "custom" ? [say(game.title)] : []),
    ...(game.dealing ? [say(game.notChecked)] : []),
  ]);
  return firstFew(
    [...new Set(notes)].map((note) => hint(quoted(note))),
    3,
    more,
  );
}

export function pileBanner(pile: PileResult): HTMLElement {
  const state = pile.verdict ?? (pile.evidence.length > 0 ? "not-proven" : "refused");
  const evidenceHolds = state === "failed" && pile.matches.length + pile.bluffking.length === 0;
  const count = tally(pile);
  const key = keyStateOfPile(pile);
  const unread = [...pile.matches, ...pile.bluffking].flatMap(({ refused }) => refused ?? []);
  return banner(
    state,
    [
      count !== null && paragraph(element("strong", {}, count)),
      pile.caveat !== null && paragraph(element("strong", {}, say(pile.caveat))),
      unread.map((text) => element("p", { class: "alert warning" }, say(text))),
      // A verified proof of BluffKing's shows less than a match does, and says so in its own words.
      state !== "verified"
        ? meaning(state)
        : pile.bluffking.length > 0
          ? paragraph(say(OTHER_SITE))
          : promises(pile),
      automaticFolds(pile),
      gameNotes(pile),
      fileNotes(pile),
      key !== null && keyLine(key),
    ],
    { heading: evidenceHolds ? t("The evidence holds", "证据成立") : undefined, key: key ?? "" },
  );
}
