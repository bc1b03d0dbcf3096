"""An audit as one self-contained page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from fairdeal.audit.rendering.plot import Plot, plot_of
from fairdeal.audit.rendering.rates import Rate, percent, with_their_seats
from fairdeal.audit.result import AuditFinding, AuditResult, Rates, Severity
from fairdeal.reporting.html.rendering import render
from fairdeal.reporting.phrases import (
    CLAUSES,
    DEALER_KEY,
    LABELLED,
    MATCH,
    SEVERITY_HEADINGS,
    deal_list,
    seat_name,
)
from fairdeal.text import Language, Text

MOST_KEYS = 12
MOST_CASES = 5
MOST_GAMES = 12
MOST_MATCHES = 10
MOST_LISTED = 500
"""Of any one list. What follows its first few is folded away."""

T = TypeVar("T")

_TITLE = Text("fairdeal audit", "fairdeal 审计报告")
_NO_PROOF = Text(
    "This page is a report and no proof: to be sure, run `fairdeal audit` on the files yourself.",
    "本页只是一份报告，不是证明：如需确认，请自己用 `fairdeal audit` 审计原始文件。",
)
_UNPINNED = Text(
    "No dealer key was pinned. Anyone can make a key, so compare those below with the operator's.",
    "未指定发牌方公钥。任何人都能生成密钥，请将下列公钥与运营方公布的公钥核对。",
)
_PINNED = Text("Dealer key given with --dealer-key", "用 --dealer-key 指定的发牌方公钥")
_PINNED_GAME = Text("Definition given with --game-hash", "用 --game-hash 指定的玩法定义")
_TOTALS = {
    "bundles": Text("Bundles", "证明文件"),
    "matches": Text("Matches", "比赛"),
    "deals": Text("Deals, each counted once", "牌局（不重复计数）"),
    "missing_deals": Text("Missing deals", "缺失的牌局"),
    "unreadable": Text("Unreadable files", "无法读取的文件"),
    "skipped": Text("Other files, skipped", "已跳过的其他文件"),
}
_SECTIONS: dict[Severity, Text] = {
    "failed": SEVERITY_HEADINGS["failed"],
    "unreadable": Text("What could not be read", "无法读取的内容"),
    "incomplete": Text("What is incomplete", "不完整的部分"),
    "warning": Text("Warnings", "警告"),
}
_FAILED_MATCHES = Text("Failed matches: {count:,}", "未通过的比赛：{count:,} 场")
_FOLDED = Text("Show {count:,} more ({total:,} in all)", "展开另外 {count:,} 项（共 {total:,} 项）")
_BEYOND = Text(
    "This page lists the first {most:,} of {total:,}. For all of them, run the audit with {flag}.",
    "共 {total:,} 项，本页只列出前 {most:,} 项。如需全部，请在审计时加上 {flag}。",
)
_SIGNED = Text("signed by the dealer", "有发牌方签名为证")
_UNSIGNED = Text("not covered by the dealer's signature", "发牌方的签名不能证实")
_FILE, _OTHER_FILE = Text("File", "文件"), Text("Compared with", "对照的文件")
_RATES = Text("Rates for each dealer key and seat", "各发牌方公钥和各座位的比率")
_READING = (
    Text(
        "A dot is a rate, and its line is a 95% confidence interval (Wilson's) that takes deals as "
        "independent. About one in twenty misses by chance. Each plot has its own scale. Only deals whose "
        "proofs and rules hold count.",
        "圆点是比率，横线是 95% 置信区间（Wilson 区间，假定各局相互独立）。"
        "大约每二十个区间就有一个因偶然而未包含真实比率。各图的刻度不同。只统计证明和规则成立的牌局。",
    ),
    Text(
        "Aborts after the seal matter most: players reveal then, so the dealer could have known the cards. "
        "A rate cannot tell who dropped a reveal: the player, the network or the dealer.",
        "封存后的中止最值得注意：玩家那时已公开随机数，发牌方可能已经知道牌面。"
        "比率无法说明随机数未公开是谁造成的："
        "可能是玩家、网络，也可能是发牌方。",
    ),
    Text(
        "A false ending is a false win or an illegal play that was not judged. Like an abort or an automatic "
        "fold, it can rid the dealer of a deal. A commitment is missing when a seal lacks a person who was "
        "still in: that may be a slow device, or a dealer that left it out.",
        "违规结束指未经裁定的诈胡或违规出牌。它和中止、自动弃牌一样，可以让发牌方甩掉一局。"
        "承诺缺失指封存时少了某位仍在局中的真人玩家：可能是设备太慢，也可能是发牌方有意漏掉。",
    ),
)
_ALL_SEATS = Text("all seats", "全部座位")
_PLOTTED = {
    "aborted": Text("Aborted", "中止"),
    "false_endings": Text("False ending", "违规结束"),
    "withheld": Text("Withheld", "未公开"),
    "missing_commitments": Text("Commitment missing", "承诺缺失"),
}
_COLUMNS = (
    Text("Seat", "座位"),
    Text("Deals", "局数"),
    _PLOTTED["aborted"],
    Text("Aborted after the seal", "封存后中止"),
    _PLOTTED["false_endings"],
    _PLOTTED["withheld"],
    _PLOTTED["missing_commitments"],
    Text("Folded automatically", "自动弃牌"),
    Text("Drawn for automatically", "自动摸牌"),
)
_BLIND_COLUMNS = {
    "stalled": Text("Stalled", "未响应"),
    "voided_by_stall": Text("Voided by the stall", "因未响应作废"),
    "called_off": Text("Called off", "已取消"),
}
_BLIND_READING = Text(
    "At a blind table, a seat that stalls may have seen a card first, so look for one that voids many deals. "
    "The log cannot show whether the seat was silent or the dealer dropped its message. Every abort there "
    "counts as after the seal. A deal that is called off before any card is known is no abort.",
    "在盲发牌桌上，未响应的座位可能已经先看到了牌，因此要留意是否有某个座位使很多局作废。"
    "记录无法区分是座位没有响应，还是发牌方丢弃了它的消息。盲发牌桌的中止都计为封存后中止；"
    "在任何牌面可知之前取消的牌局不算中止。",
)


class _Listing(NamedTuple, Generic[T]):
    """A list whose first items are in sight. `fold` opens the rest, and `beyond` tells of any past them."""

    first: Sequence[T]
    rest: Sequence[T]
    fold: Text
    beyond: Text | None


class _Case(NamedTuple):
    text: Text
    place: Text | None
    names: Sequence[tuple[Text, str]]


class _FindingGroup(NamedTuple):
    severity: Severity
    heading: Text
    code: str
    total: int
    cases: _Listing[_Case]


class _KeySection(NamedTuple):
    dealer_key: str
    games: _Listing[Text]
    plots: Sequence[Plot]
    rows: Sequence[Rates]


def audit_page(result: AuditResult, language: Language = "en") -> str:
    """The HTML of `fairdeal audit --html`, whose length is bounded. The audit must still be open."""
    keys, failed = result.worst_keys_first, result.failed_matches
    listed = enumerate(with_their_seats(result, keys[:MOST_LISTED]))
    sections = [_key_section(result, rows, plotted=place < MOST_KEYS) for place, rows in listed]
    blind_columns = _BLIND_COLUMNS if result.has_blind_tables else {}
    return render(
        "fairdeal.audit.rendering",
        "audit.html",
        ["audit.css", "plot.css"],
        language,
        title=LABELLED.fill(name=_TITLE, value=result.headline),
        page_kind=_TITLE,
        result=result,
        notice=_NO_PROOF,
        totals_title=Text("What was audited", "审计的对象"),
        totals=[(title, getattr(result.totals, name)) for name, title in _TOTALS.items()],
        pinned=_PINNED,
        pinned_game=_PINNED_GAME,
        unpinned=_UNPINNED,
        failed_title=_FAILED_MATCHES.fill(count=len(failed)),
        failed=_listing(failed, len(failed), MOST_MATCHES),
        signed=_SIGNED,
        unsigned=_UNSIGNED,
        match_title=MATCH,
        findings=_finding_groups(result),
        rates_title=_RATES,
        rates_notes=[*_READING, _BLIND_READING] if result.has_blind_tables else _READING,
        keys=_listing(sections, len(keys), MOST_KEYS, "--csv"),
        key_title=DEALER_KEY,
        columns=[*_COLUMNS, *blind_columns.values()],
        blind_counts=list(blind_columns),
        all_seats=Text("all", "全部"),
        labelled=LABELLED,
        percent=percent,
    )


def _listing(items: Sequence[T], total: int, in_sight: int, flag: str = "--json") -> _Listing[T]:
    """`items` are the first of `total`, and `flag` gives them all."""
    first, rest = items[:in_sight], items[in_sight:MOST_LISTED]
    beyond = _BEYOND.fill(most=MOST_LISTED, total=total, flag=flag) if total > MOST_LISTED else None
    return _Listing(first, rest, _FOLDED.fill(count=len(rest), total=total), beyond)


def _finding_groups(result: AuditResult) -> Iterator[_FindingGroup]:
    cases: dict[tuple[Severity, str], list[_Case]] = defaultdict(list)
    for finding in result.findings:
        if len(kept := cases[finding.severity, finding.code]) < MOST_LISTED:
            kept.append(_case(finding))
    for (severity, code), total in result.finding_counts.items():
        listing = _listing(cases[severity, code], total, MOST_CASES)
        yield _FindingGroup(severity, _SECTIONS[severity], code, total, listing)


def _case(finding: AuditFinding) -> _Case:
    place = [] if finding.deal is None else [deal_list([finding.deal])]
    if finding.seat is not None:
        place.append(seat_name(finding.seat))
    names = [(_FILE, finding.file), (_OTHER_FILE, finding.other_file), (MATCH, finding.match)]
    if finding.severity == "failed":
        place.append(_SIGNED if finding.signed else _UNSIGNED)
        names.append((DEALER_KEY, finding.dealer_key))
    given = [(name, value) for name, value in names if value]
    return _Case(finding.text, CLAUSES.join(place) if place else None, given)


def _key_section(result: AuditResult, rows: Sequence[Rates], *, plotted: bool) -> _KeySection:
    seats = [_ALL_SEATS if rates.seat is None else seat_name(rates.seat) for rates in rows]
    plots = [
        plot_of(
            caption, [(seat, Rate(getattr(r, name), r.deals)) for seat, r in zip(seats, rows, strict=True)]
        )
        for name, caption in _PLOTTED.items()
        if plotted
    ]
    key = rows[0].dealer_key
    games = [game.text for game in result.games if game.dealer_key == key]
    return _KeySection(key, _listing(games, len(games), MOST_GAMES), plots, rows)
