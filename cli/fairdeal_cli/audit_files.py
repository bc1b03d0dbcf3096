"""The files that an audit writes: its rates as CSV, and its report as one self-contained page."""

import csv
import heapq
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from fairdeal import __version__
from fairdeal.audit.result import HEADLINES, LIMITS, AuditFinding, AuditResult, Rates, Severity
from fairdeal.text import Language, Text, plain, printable
from fairdeal_cli import audit_plot, wording
from fairdeal_cli.audit_plot import Rate, percent
from fairdeal_cli.page import escaped, isolated, page

MOST_KEYS = 12
MOST_CASES = 5

_COUNTS = ("deals", "aborted_before_seal", "aborted_after_seal", "withheld")
_SHARES = [f"{kind}_rate{end}" for kind in ("abort", "withholding") for end in ("", "_low", "_high")]

_STYLE = """
table { width: 100%; margin: .5rem 0; border-collapse: collapse; font-size: .875rem; overflow-wrap: normal;
  font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .3rem; border-bottom: 1px solid var(--line); text-align: right;
  vertical-align: top; }
th { color: var(--soft); font-weight: 400; }
tr > :first-child { padding-left: 0; text-align: left; }
td small { display: block; color: var(--soft); }
li { margin-bottom: .5rem; }
li .aside { display: block; }
.scroll { overflow-x: auto; }
.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr));
  gap: 0 1.5rem; }
figure { margin: .5rem 0; break-inside: avoid; }
figcaption { font-size: .875rem; font-weight: 700; }
.key { margin-top: 1.5rem; }
.unreadable, .empty { --tone: var(--incomplete); }
"""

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
_TOTALS = {
    "bundles": Text("Bundles", "证明文件"),
    "matches": Text("Matches", "比赛"),
    "deals": Text("Deals, each counted once", "牌局（不重复计数）"),
    "missing_deals": Text("Missing deals", "缺失的牌局"),
    "unreadable": Text("Unreadable files", "无法读取的文件"),
    "skipped": Text("Other files, skipped", "已跳过的其他文件"),
}
_SECTIONS: dict[Severity, Text] = {
    "failed": wording.SECTIONS["failed"],
    "unreadable": Text("What could not be read", "无法读取的内容"),
    "incomplete": Text("What is incomplete", "不完整的部分"),
    "warning": wording.SECTIONS["warning"],
}
_MORE_CASES = Text("And {count} more; --json lists all.", "另有 {count} 条，可用 --json 查看全部。")
_SIGNED = Text("signed by the dealer", "有发牌方签名为证")
_UNSIGNED = Text("not covered by the dealer's signature", "发牌方的签名不能证实")
_FILE, _OTHER_FILE = Text("File", "文件"), Text("Compared with", "对照的文件")
_RATES = Text("Abort and withholding rates", "中止率与随机数未公开率")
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
)
_MORE_KEYS = Text(
    "These are the {shown} of {count} dealer keys with the most aborted or withheld deals; --csv lists all.",
    "共有 {count} 个发牌方公钥，这里只列出中止或未公开局数最多的 {shown} 个；可用 --csv 查看全部。",
)
_ALL_SEATS = Text("all seats", "全部座位")
_ABORTED, _WITHHELD = Text("Aborted", "中止"), Text("Withheld", "未公开")
_COLUMNS = (
    Text("Seat", "座位"),
    Text("Deals", "局数"),
    _ABORTED,
    Text("Aborted after the seal", "封存后中止"),
    _WITHHELD,
)
_SPOKEN = Text("{name} {rate} ({low} to {high})", "{name} {rate}（{low} 至 {high}）")


def csv_text(result: AuditResult) -> str:
    """A row for each dealer key, with the seat `all`, and after it one for each of its seats."""
    output = io.StringIO()
    # The caller writes text, which gives lines the system's own ending.
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(["dealer_key", "seat", *_COUNTS, *_SHARES])
    for rows in _by_key(result, result.by_key):
        for rates in rows:
            # With this prefix a spreadsheet takes the cell for neither a number nor a formula.
            key = f"key:{printable(rates.dealer_key)}"
            counts = [getattr(rates, name) for name in _COUNTS]
            shares = [f"{share:.10f}" for rate in _pair(rates) for share in (rate.value, *rate.interval)]
            writer.writerow([key, "all" if rates.seat is None else rates.seat, *counts, *shares])
    return output.getvalue()


def audit_page(result: AuditResult, language: Language) -> str:
    """Its length is bounded, however many findings and keys there are. The audit must still be open."""
    title = wording.LABELLED.fill(name=_TITLE, value=HEADLINES[result.status])
    return page(title, "\n".join(_Layout(language).audit(result)), language, _STYLE + audit_plot.STYLE)


def _pair(rates: Rates) -> tuple[Rate, Rate]:
    return Rate(rates.aborted, rates.deals), Rate(rates.withheld, rates.deals)


def _by_key(result: AuditResult, keys: Iterable[Rates]) -> list[list[Rates]]:
    """For each of these keys, its own rates and then its seats'."""
    groups = {rates.dealer_key: [rates] for rates in keys}
    for rates in result.by_seat:
        if rates.dealer_key in groups:
            groups[rates.dealer_key].append(rates)
    return list(groups.values())


def _first_cases(result: AuditResult) -> dict[tuple[Severity, str], list[AuditFinding]]:
    cases: dict[tuple[Severity, str], list[AuditFinding]] = defaultdict(list)
    for finding in result.findings:
        if len(kept := cases[finding.severity, finding.code]) < MOST_CASES:
            kept.append(finding)
    return cases


def _seat(rates: Rates) -> Text:
    return _ALL_SEATS if rates.seat is None else wording.seat_name(rates.seat)


class _Layout:
    def __init__(self, language: Language) -> None:
        self.language = language

    def audit(self, result: AuditResult) -> Iterator[str]:
        yield self._tag("p", _TITLE, "aside")
        yield f'<header class="panel {result.status}">'
        yield self._tag("h1", HEADLINES[result.status]) + self._tag("p", LIMITS) + "</header>"
        yield self._tag("p", _NO_PROOF, "aside")
        yield self._tag("h2", Text("What was audited", "审计的对象")) + "<table>"
        for name, title in _TOTALS.items():
            yield f'<tr><th scope="row">{self._say(title)}</th><td>{getattr(result.totals, name):,}</td></tr>'
        yield "</table>"
        if result.pinned_key:
            yield f"<p>{self._named(_PINNED, result.pinned_key)}</p>"
        elif result.by_key:
            yield self._tag("p", _UNPINNED)
        yield from self._findings(result)
        if result.by_key:
            yield from self._rates(result)
        yield f'<p class="aside">fairdeal {escaped(__version__)}</p>'

    def _findings(self, result: AuditResult) -> Iterator[str]:
        cases, section = _first_cases(result), None
        for (severity, code), count in result.finding_counts.items():
            if severity != section:
                section = severity
                yield self._tag("h2", _SECTIONS[severity])
            shown = cases[severity, code]
            yield f'<section class="panel {severity}"><h3><code>{escaped(code)}</code> ({count:,})</h3>'
            yield f"<ul>{''.join(map(self._case, shown))}</ul>"
            if count > len(shown):
                yield self._tag("p", _MORE_CASES.fill(count=f"{count - len(shown):,}"))
            yield "</section>"

    def _case(self, finding: AuditFinding) -> str:
        place = [] if finding.deal is None else [wording.deal_list([finding.deal])]
        if finding.seat is not None:
            place.append(wording.seat_name(finding.seat))
        if finding.severity == "failed":
            place.append(_SIGNED if finding.signed else _UNSIGNED)
        names = [(_FILE, finding.file), (_OTHER_FILE, finding.other_file), (wording.MATCH, finding.match)]
        if finding.severity == "failed":
            names.append((wording.DEALER_KEY, finding.dealer_key))
        lines = [self._say(wording.joined(place, Text(", ", "，")))]
        lines += [self._named(name, value) for name, value in names if value]
        details = "".join(f'<span class="aside">{line}</span>' for line in lines if line)
        return f"<li>{self._say(finding.text)}{details}</li>"

    def _rates(self, result: AuditResult) -> Iterator[str]:
        keys = heapq.nlargest(MOST_KEYS, result.by_key, lambda key: (key.aborted + key.withheld, key.deals))
        yield self._tag("h2", _RATES)
        yield from (self._tag("p", text) for text in _READING)
        if len(result.by_key) > len(keys):
            yield self._tag("p", _MORE_KEYS.fill(shown=len(keys), count=f"{len(result.by_key):,}"))
        for rows in _by_key(result, keys):
            yield f'<section class="key"><h3>{self._named(wording.DEALER_KEY, rows[0].dealer_key)}</h3>'
            yield f'<div class="plots">{"".join(self._figures(rows))}</div>'
            yield from self._table(rows)
            yield "</section>"

    def _figures(self, rows: Sequence[Rates]) -> Iterator[str]:
        for kind, caption in enumerate((_ABORTED, _WITHHELD)):
            named = [(_seat(rates).say(self.language), _pair(rates)[kind]) for rates in rows]
            spoken = wording.joined(_spoken(name, rate) for name, rate in named)
            alternative = wording.LABELLED.fill(name=caption, value=spoken).say(self.language)
            drawn = audit_plot.plot(named, alternative)
            yield f"<figure>{self._tag('figcaption', caption)}{drawn}</figure>"

    def _table(self, rows: Sequence[Rates]) -> Iterator[str]:
        heading = "".join(f'<th scope="col">{self._say(column)}</th>' for column in _COLUMNS)
        yield f'<div class="scroll"><table><tr>{heading}</tr>'
        for rates in rows:
            seat = Text("all", "全部") if rates.seat is None else plain(rates.seat)
            aborted, withheld = map(_cell, _pair(rates))
            cells = (f"{rates.deals:,}", aborted, f"{rates.aborted_after_seal:,}", withheld)
            yield f'<tr><th scope="row">{self._say(seat)}</th>{"".join(f"<td>{c}</td>" for c in cells)}</tr>'
        yield "</table></div>"

    def _named(self, name: Text, value: str) -> str:
        return self._say(wording.LABELLED.fill(name=name, value="")) + f"<code>{isolated(value)}</code>"

    def _tag(self, tag: str, text: Text, kind: str = "") -> str:
        opening = f'{tag} class="{kind}"' if kind else tag
        return f"<{opening}>{self._say(text)}</{tag}>"

    def _say(self, text: Text) -> str:
        return escaped(text.say(self.language))


def _cell(rate: Rate) -> str:
    return f"{rate.events:,}<small>{percent(rate.value)}</small>"


def _spoken(name: str, rate: Rate) -> Text:
    low, high = map(percent, rate.interval)
    return _SPOKEN.fill(name=name, rate=percent(rate.value), low=low, high=high)
