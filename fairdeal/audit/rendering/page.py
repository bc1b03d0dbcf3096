"""An audit as one self-contained page."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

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

_TITLE = Text("fairdeal audit", "fairdeal 审计报告")
_NO_PROOF = Text(
    "This page is a report and no proof: to be sure, run fairdeal audit on the files yourself.",
    "本页只是一份报告，不是证明：如需确认，请自己用 fairdeal audit 审计原始文件。",
)
_UNPINNED = Text(
    "No dealer key was pinned. Anyone can make a key, so compare those below with the operator's.",
    "未指定发牌方公钥。任何人都能生成密钥，请将下列公钥与平台公布的公钥核对。",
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
_MORE_CASES = Text("And {count} more; --json lists all.", "另有 {count} 条，可用 --json 查看全部。")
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
_MORE_KEYS = Text(
    "These are the {shown} of {count} dealer keys with the highest counts below; --csv lists all.",
    "共有 {count} 个发牌方公钥，这里只列出下列各项合计最多的 {shown} 个；可用 --csv 查看全部。",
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


class _Case(NamedTuple):
    text: Text
    place: Text | None
    names: Sequence[tuple[Text, str]]


class _FindingGroup(NamedTuple):
    severity: Severity
    heading: Text
    code: str
    total: int
    cases: Sequence[_Case]
    left_out: Text | None


class _KeySection(NamedTuple):
    dealer_key: str
    games: Sequence[Text]
    plots: Sequence[Plot]
    rows: Sequence[Rates]


def audit_page(result: AuditResult, language: Language = "en") -> str:
    """The HTML of `fairdeal audit --html`, whose length is bounded. The audit must still be open."""
    keys = heapq.nlargest(MOST_KEYS, result.by_key, lambda key: (_mishaps(key), key.deals))
    notes = list(_READING)
    if len(result.by_key) > len(keys):
        notes.append(_MORE_KEYS.fill(shown=len(keys), count=f"{len(result.by_key):,}"))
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
        findings=_finding_groups(result),
        rates_title=_RATES,
        rates_notes=notes,
        keys=[_key_section(result, rows) for rows in with_their_seats(result, keys)],
        key_title=DEALER_KEY,
        columns=_COLUMNS,
        all_seats=Text("all", "全部"),
        labelled=LABELLED,
        percent=percent,
    )


def _mishaps(rates: Rates) -> int:
    return sum((getattr(rates, name) for name in _PLOTTED), rates.folded_automatically)


def _finding_groups(result: AuditResult) -> Iterator[_FindingGroup]:
    cases: dict[tuple[Severity, str], list[_Case]] = defaultdict(list)
    for finding in result.findings:
        if len(kept := cases[finding.severity, finding.code]) < MOST_CASES:
            kept.append(_case(finding))
    for (severity, code), total in result.finding_counts.items():
        shown = cases[severity, code]
        left_out = _MORE_CASES.fill(count=f"{total - len(shown):,}") if total > len(shown) else None
        yield _FindingGroup(severity, _SECTIONS[severity], code, total, shown, left_out)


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


def _key_section(result: AuditResult, rows: Sequence[Rates]) -> _KeySection:
    seats = [_ALL_SEATS if rates.seat is None else seat_name(rates.seat) for rates in rows]
    plots = [
        plot_of(
            caption, [(seat, Rate(getattr(r, name), r.deals)) for seat, r in zip(seats, rows, strict=True)]
        )
        for name, caption in _PLOTTED.items()
    ]
    key = rows[0].dealer_key
    games = [game.text for game in result.games if game.dealer_key == key]
    if len(games) > MOST_GAMES:
        games[MOST_GAMES:] = [_MORE_CASES.fill(count=f"{len(games) - MOST_GAMES:,}")]
    return _KeySection(key, games, plots, rows)
