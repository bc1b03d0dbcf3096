"""What a report says, in both languages and with no layout, so that every rendering says the same.

Each part is bounded in length, however many deals there are, but every failed deal is at least named.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fairdeal.core.checks import Check, Verdict
from fairdeal.reporting import blind_words
from fairdeal.reporting.definitions.summary import is_own
from fairdeal.reporting.fault_rows import fault_rows
from fairdeal.reporting.phrases import (
    CLAUSES,
    DEALER_KEY,
    LABELLED,
    MATCH,
    NO_SEAT,
    SENTENCES,
    deal_list,
    game_details,
    labelled_seat,
    limits_in,
)
from fairdeal.reporting.reasons import Reason, reasons
from fairdeal.reporting.report import WORST_FIRST, AnyReport, DealReport, Report
from fairdeal.reporting.rows import Row, story_rows, written
from fairdeal.reporting.times import saved
from fairdeal.text import Text, plain, printable

_MOST_DEALS = 24
_MOST_DEALS_AT_FAULT = 100
# The deals that are shown share these, so that a whole shoe is told only when it stands alone.
_MOST_FACTS = 240
_LEAST_FACTS_A_DEAL = 16

VERDICTS: dict[Verdict, Text] = {
    "verified": Text("verified", "验证通过"),
    "incomplete": Text("incomplete", "无法完全验证"),
    "failed": Text("failed", "验证未通过"),
}
_DETAILS = Text("What was checked", "验证的对象")
_LIMITS_TITLE = Text("What verification does not prove", "验证不能证明什么")
_YOUR_SEAT = Text("Your seat", "你的座位")
_NO_COUNT = Text("no deal could be checked", "没有一局能够核对")
_NONE_DEALT = Text("no hand was dealt", "没有发出任何手牌")
_MEANINGS: dict[Verdict, Text] = {
    "verified": Text(
        "The deck held the right cards and was locked before your randomness went into the shuffle. Every "
        "card that you were shown is the one that this shuffle dealt.",
        "牌堆完整无误，并且在你的随机数参与洗牌之前就已锁定。你看到的每一张牌，都是这次洗牌本该发出的牌。",
    ),
    "incomplete": Text(
        "Nothing is wrong in what could be checked, but not everything could be. This shows neither that "
        "the dealing was fair nor that it was rigged.",
        "能核对的部分没有发现问题，但有些内容无法核对。这既不能证明发牌公平，也不能说明有人作弊。",
    ),
    "failed": Text(
        "A proof, signature, rule or comparison is wrong. These files do not show fair dealing.",
        "有证明、签名、规则或记录核对不上，这些文件不能证明发牌公平。",
    ),
}
_RECORD_MEANINGS: dict[Verdict, Text] = {
    "verified": Text(
        "Everything that this site's format lets you check holds. Read below what that shows, and what it "
        "does not.",
        "该网站的格式允许核对的内容全部相符。这能说明什么、不能说明什么，请看下文。",
    ),
    "incomplete": _MEANINGS["incomplete"],
    "failed": Text(
        "A proof, card, draw, die, seed or commitment does not match. This does not show fair dealing.",
        "有证明、牌、摸牌、骰子、种子或承诺值核对不上，这份记录不能证明发牌公平。",
    ),
}
_MORE_DEALS = Text(
    "{count} more are not shown. See one with --deal N, or all with --json.",
    "另有 {count} 局未显示。可用 --deal N 查看某一局，或用 --json 查看全部。",
)
ALSO_FAILED = Text("{deals} failed too.", "{deals}也未通过。")
_NO_CARDS = Text("These files show no card of yours in this deal.", "这些文件里没有你在本局的牌。")
_NO_CARD_DEALT = Text("No card was dealt.", "没有发出任何牌。")
_NOTHING_PUBLIC = Text("These files show no cards for this deal.", "这些文件里没有本局可以列出的牌。")
_FOLDED = Text("{line}; you were FOLDED AUTOMATICALLY in {n} deal{s}", "{line}；其中 {n} 局你被自动弃牌")
_WITH_CODE = Text("{title} (table code {code})", "{title}（牌桌码 {code}）")
_COMPARE_CODES = (
    Text("Table codes", "牌桌码"),
    Text(
        "players who sat together should compare each deal's code, which must be the same for all",
        "同桌的玩家应互相核对每一局的牌桌码，所有人的都必须相同",
    ),
)
TIMES = (
    Text("Times", "时间"),
    Text(
        "when your device saved the start of each deal, by its own clock; they prove nothing",
        "你的设备保存每局开局记录的时间，以设备自己的时钟为准，不能证明什么",
    ),
)


class DealSummary(NamedTuple):
    """`lines` tell the step at fault, the seat's own cards, and then the public facts."""

    verdict: Verdict
    title: Text
    lines: Sequence[Text]

    def __repr__(self) -> str:
        return f"DealSummary({self.title.en!r})"


class Summary(NamedTuple):
    """`details` are names with values. `deals` are the gravest, and `deals_left_out` counts the rest.

    Those that failed come first, and go under `failed_title`.
    """

    headline: Text
    meaning: Text
    reasons: Sequence[Reason]
    details_title: Text
    details: Sequence[tuple[Text, Text]]
    deals_title: Text
    deals: Sequence[DealSummary]
    deals_left_out: Text | None
    limits_title: Text
    limits: Sequence[Text]

    @property
    def failed_title(self) -> Text:
        many = sum(deal.verdict == "failed" for deal in self.deals) > 1
        return Text(f"The deal{'s' * many} that failed", "未通过的牌局")


def summarise(report: AnyReport) -> Summary:
    """All that `fairdeal verify` says of a report."""
    told = deals_to_tell(report)
    return Summary(
        headline=LABELLED.fill(name=verdict_word(report), value=tally(report)),
        meaning=_meaning(report),
        reasons=reasons(report),
        details_title=_DETAILS,
        details=_details(report),
        deals_title=Text("The deals", "各局情况") if report.seat is None else Text("Your cards", "你的牌"),
        deals=[deal_summary(report, deal) for deal in told],
        deals_left_out=_left_out(report, told),
        limits_title=_LIMITS_TITLE,
        limits=limits_in(report.game, report.mode) if isinstance(report, Report) else list(report.limits),
    )


def _meaning(report: AnyReport) -> Text:
    if not isinstance(report, Report):
        return _RECORD_MEANINGS[report.verdict]
    if report.mode == "blind" and report.verdict == "verified":
        return blind_words.NOTHING_DEALT if all(map(is_void, report.deals)) else blind_words.PROMISE
    return _MEANINGS[report.verdict]


def is_void(deal: DealReport) -> bool:
    """A called-off deal with nothing against it. Calling it verified would read as a proven hand."""
    return deal.called_off and deal.verdict == "verified"


def deal_word(deal: DealReport) -> Text:
    return blind_words.CALLED_OFF if is_void(deal) else VERDICTS[deal.verdict]


def deals_to_tell(report: AnyReport) -> list[DealReport]:
    """The deals with a failure of their own, and then the gravest of the others while there is room."""
    first = {deal.deal for deal in deals_at_fault(report)}
    ranked = sorted(report.deals, key=lambda deal: (deal.deal not in first, WORST_FIRST.index(deal.verdict)))
    return ranked[: max(_MOST_DEALS, min(len(first), _MOST_DEALS_AT_FAULT))]


def _left_out(report: AnyReport, told: Sequence[DealReport]) -> Text | None:
    numbers = {deal.deal for deal in told}
    rest = [deal for deal in report.deals if deal.deal not in numbers]
    failed = [deal.deal for deal in rest if deal.verdict == "failed"]
    named = [ALSO_FAILED.fill(deals=deal_list(failed, len(failed)))] if failed else []
    return SENTENCES.join([*named, _MORE_DEALS.fill(count=len(rest))]) if rest else None


def deals_at_fault(report: AnyReport) -> list[DealReport]:
    """The deals with a failure of their own. A wrong key, say, fails all the others too."""
    numbers = {finding.deal for finding in report.findings if finding.severity == "failed"}
    return [deal for deal in report.deals if deal.deal in numbers]


def deal_rows(report: AnyReport, deal: DealReport) -> list[Row]:
    most = max(_LEAST_FACTS_A_DEAL, _MOST_FACTS // len(report.deals))
    rows = list(fault_rows(report.game, deal.fault, report.seat)) if deal.fault else []
    rows += story_rows(report.game, deal.story, most)
    if deal.called_off:
        return [Row(_NO_CARD_DEALT)]
    return rows or [Row(_NO_CARDS if report.seat is not None else _NOTHING_PUBLIC)]


def verdict_word(report: AnyReport) -> Text:
    verdict = VERDICTS[report.verdict]
    return Text(verdict.en.upper(), verdict.zh)


def tally(report: AnyReport) -> Text:
    counts = Counter(deal.verdict for deal in report.deals if not is_void(deal))
    total = counts.total()
    void = len(report.deals) - total
    count = Text("{good} of {total} deal{s} verified", "共 {total} 局，{good} 局通过验证")
    none = _NONE_DEALT if void else _NO_COUNT
    parts = [count.fill(good=counts["verified"], total=total, s="s" * (total != 1)) if total else none]
    if counts["failed"]:
        parts.append(Text("{n} failed", "{n} 局未通过").fill(n=counts["failed"]))
    if counts["incomplete"]:
        parts.append(Text("{n} incomplete", "{n} 局无法完全验证").fill(n=counts["incomplete"]))
    if void:
        parts.append(Text("{n} called off", "另有 {n} 局已取消").fill(n=void))
    line = CLAUSES.join(parts)
    if isinstance(report, Report) and (folds := report.folded_automatically):
        line = _FOLDED.fill(line=line, n=folds, s="s" * (folds != 1))
    if report.only_deal is None:
        return line
    return Text("{line} (deal {n} only)", "{line}（仅限第 {n} 局）").fill(line=line, n=report.only_deal)


def _proofs(report: Report) -> Text:
    if report.proofs_hold and report.verdict == "verified":
        return Text("they hold", "全部成立")
    if report.proofs_hold:
        return Text(
            "those in the bundle hold, but that alone does not show a fair deal",
            "证明文件中的均成立，但仅凭这一点不能说明发牌公平",
        )
    own_checks = {check.number for check in Check if check.breaks_proofs}
    if any(finding.check in own_checks for finding in report.findings):
        return Text("they do not all hold", "并非全部成立")
    return Text("there were none to check", "没有可核对的内容")


def _details(report: AnyReport) -> list[tuple[Text, Text]]:
    """Names and values that say what the verdict is about."""
    if isinstance(report, Report):
        rows = _bundle_details(report)
    else:
        rows = [
            (Text("Format", "格式"), report.title),
            (Text("What it can show", "它能证明什么"), report.shows),
        ]
        if report.seat is not None:
            rows.append((_YOUR_SEAT, plain(report.seat)))
    if report.only_deal is not None:
        scope = Text("deal {n} only; this is no verdict on any other deal", "仅第 {n} 局，结论不涉及其他各局")
        rows.append((Text("Scope", "验证范围"), scope.fill(n=report.only_deal)))
    if any(deal.table_code for deal in report.deals):
        rows.append(_COMPARE_CODES)
    if any(deal.saved_at for deal in report.deals):
        rows.append(TIMES)
    return rows


def _bundle_details(report: Report) -> list[tuple[Text, Text]]:
    seat = NO_SEAT if report.seat is None else labelled_seat(report.seat, report.labels.get(report.seat, ""))
    pinning = Text(
        "no. Anyone can make a key: give the operator's published one with --dealer-key",
        "否。任何人都能生成密钥，请用 --dealer-key 指定运营方公布的公钥",
    )
    if report.key_pinned:
        pinning = Text("yes, it is the key that you gave", "是，与你指定的公钥一致")
    elif any(finding.check == Check.PINNED_KEY.number for finding in report.findings):
        pinning = Text("no, it is NOT the key that you gave", "否，与你指定的公钥不一致")
    return [
        (Text("Proofs and rules", "证明与规则"), _proofs(report)),
        *game_details(report.game, report.mode),
        *definition_pinning(report),
        (MATCH, plain(printable(report.match))),
        (_YOUR_SEAT, seat),
        (DEALER_KEY, plain(report.dealer_key)),
        (Text("Key pinned", "公钥已核对"), pinning),
    ]


def definition_pinning(report: Report) -> list[tuple[Text, Text]]:
    """Whether the definition is the one that the user expected. A built-in game needs no such row."""
    if report.game_pinned:
        pinning = Text("yes, it has the hash that you gave", "是，与你指定的哈希值一致")
    elif any(finding.check == Check.PINNED_GAME.number for finding in report.findings):
        pinning = Text("no, it does NOT have the hash that you gave", "否，与你指定的哈希值不一致")
    elif is_own(report.game.about):
        pinning = Text(
            "no. Any definition can take any title: give the operator's published hash with --game-hash",
            "否。任何定义都能起任何名字，请用 --game-hash 指定运营方公布的哈希值",
        )
    elif report.game_hash:
        pinning = Text(
            "no, but it is the definition that comes with fairdeal under this name",
            "未指定，但它正是 fairdeal 自带的同名玩法定义",
        )
    else:
        return []
    return [(Text("Definition pinned", "玩法定义已核对"), pinning)]


def deal_summary(report: AnyReport, deal: DealReport) -> DealSummary:
    title = LABELLED.fill(name=deal_list([deal.deal]), value=deal_word(deal))
    # As one of the lines, it could be imitated by a stage of an operator's own game.
    if deal.table_code:
        title = _WITH_CODE.fill(title=title, code=deal.table_code)
    lines = [written(report.game, row) for row in deal_rows(report, deal)]
    return DealSummary(deal.verdict, saved(title, deal.saved_at), lines)
