/** Several matches at once: those that failed first, then what a wallet counts, then the rest. */
import type { KeyCounts, MatchResult, PileResult } from "../pile";
import { type Child, element, firstFew, folded, hint, paragraph, quoted, section } from "./dom";
import { FORM } from "./form-words";
import { say } from "./language";
import { matchView } from "./match";
import { shortened } from "./pins";
import { badge, BLIND_TABLE, seatName, timeText } from "./words";

const MATCHES_SHOWN = 10;

function matchItem(match: MatchResult, open: boolean): HTMLElement {
  const { report, role, onlyLacksBundles } = match;
  const savedAt = report.deals.find((deal) => deal.savedAt)?.savedAt;
  const deals = report.deals.length;
  const notes = [
    role === "set-aside" && say("From files that were set aside", "来自未采用的文件"),
    role === "counted" && onlyLacksBundles && say("Only its bundles are missing", "只缺证明文件"),
    savedAt !== undefined && element("time", { datetime: savedAt.toISOString() }, timeText(savedAt)),
    say(deals === 1 ? "1 deal" : `${deals} deals`, `${deals} 局`),
    report.mode === "blind" && say(BLIND_TABLE),
    report.seat !== null && seatName(report.seat),
    element("code", {}, shortened(report.match)),
  ];
  const summary = [
    element("b", {}, quoted(say(report.game.title))),
    " ",
    role === "never-dealt"
      ? element("span", { class: "badge note" }, say("You were not dealt in", "你没有参加"))
      : badge(report.verdict),
    element(
      "small",
      {},
      notes.map((note) => note !== false && element("span", {}, note)),
    ),
  ];
  const attributes = {
    class: `match ${report.verdict}`,
    "data-match": report.match,
    "data-match-verdict": report.verdict,
  };
  return folded(summary, () => matchView(match, () => false), open, attributes);
}

function counts({
  dealerKey,
  deals,
  verified,
  aborted,
  abandoned,
  cutShort,
  notExported,
}: KeyCounts): HTMLElement {
  const line = (name: string, count: number, title: string, worrying = true) =>
    element(
      "tr",
      { "data-count": name, class: worrying && count > 0 ? "warning" : "" },
      element("th", { scope: "row" }, title),
      element("td", {}, `${count}`),
    );
  return element(
    "table",
    {},
    element("caption", {}, `${say(FORM.key)} `, element("code", {}, shortened(dealerKey))),
    line("deals", deals, say("Deals that you took part in", "你参加的局数"), false),
    line("verified", verified, say("Verified", "验证通过"), false),
    line("aborted", aborted, say("Cancelled by the dealer", "被发牌方作废")),
    line("abandoned", abandoned, say("Abandoned, or still in play", "被丢弃，或还没打完")),
    line("cut-short", cutShort, say("Ended without you", "未经你操作即结束")),
    line("not-exported", notExported, say("With no bundle", "缺少证明文件")),
  );
}

export function walletView({ matches, wallet, verdict }: PileResult, tools: () => Child): Child[] {
  const failed = matches.filter(({ report }) => report.verdict === "failed");
  const rest = matches.filter((match) => !failed.includes(match));
  const lacking = rest.filter(({ role, onlyLacksBundles }) => role === "counted" && onlyLacksBundles).length;
  const timed = matches.some(({ report }) => report.deals.some(({ savedAt }) => savedAt));
  return [
    section(
      say("Matches that failed", "未通过的比赛"),
      failed.map((match, i) => matchItem(match, i === 0)),
    ),
    section(
      verdict === "verified" ? say("Keep or share", "保存或分享") : say("What to do next", "接下来怎么办"),
      lacking > 0 &&
        paragraph(
          say(
            `Matches that only lack their bundles: ${lacking}. Ask the operator for them, and add them here. It could leave a rigged match out, so look at their times.`,
            `有 ${lacking} 场比赛只缺证明文件，请向运营方索取后添加到这里。运营方可能故意漏掉做过手脚的比赛，请留意它们的时间。`,
          ),
        ),
      rest.some(
        (match) =>
          match.role === "counted" && match.report.verdict === "incomplete" && !match.onlyLacksBundles,
      ) &&
        paragraph(
          say(
            "Open each incomplete match below to see what it needs.",
            "点开下方“无法完全验证”的比赛，查看各自缺少什么。",
          ),
        ),
      tools(),
    ),
    !!wallet?.byKey.length &&
      section(
        say("Your wallet", "你的回执夹"),
        wallet.byKey.map(counts),
        hint(
          say(
            "A dealer can be rid of a deal that it dislikes by cancelling it, abandoning it or ending it without you. A few are normal, since connections fail. Many are a warning.",
            "发牌方可以靠作废、丢弃或替你结束牌局，甩掉它不想要的牌。偶尔几局很正常，掉线和超时都难免；次数多了就要警惕。",
          ),
        ),
      ),
    section(
      failed.length > 0 ? say("The other matches", "其余比赛") : say("Your matches", "各场比赛"),
      firstFew(
        rest.map((match) => matchItem(match, matches.length === 1)),
        MATCHES_SHOWN,
        (count) => say(`${count} more matches`, `其余 ${count} 场比赛`),
      ),
      timed &&
        rest.length > 0 &&
        hint(
          say(
            "Times come from your device's clock, and prove nothing.",
            "时间来自你的设备的时钟，不能证明什么。",
          ),
        ),
    ),
  ];
}
