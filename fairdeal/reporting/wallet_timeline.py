"""A wallet's matches in the order of play: in a few lines, or deal by deal.

Times only sort and group the lines. They never decide what a match's verdict or standing is.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from fairdeal.reporting.phrases import CLAUSES, LABELLED, deal_list, some_of
from fairdeal.reporting.report import Report
from fairdeal.reporting.summary import VERDICTS, deal_word, is_void
from fairdeal.reporting.times import saved, times_of, when
from fairdeal.reporting.wallet_report import WalletReport, has_no_deal
from fairdeal.text import Text, plain

Standing = Literal["verified", "lacks-bundle", "no-deal", "failed", "incomplete"]

# A longer pause than this is taken for the end of a sitting.
_PAUSE = timedelta(minutes=30)
_NEVER = datetime.max.replace(tzinfo=UTC)
_MOST_NAMED = 3

_STANDINGS: dict[Standing, Text] = {
    "verified": VERDICTS["verified"],
    "lacks-bundle": Text("no bundle given", "未提供证明文件"),
    "no-deal": Text("no deal of yours to verify", "没有你参与的牌局可供验证"),
    "failed": Text("FAILED", "验证未通过"),
    "incomplete": Text("INCOMPLETE", "无法完全验证"),
}
_STATES = {
    "open": Text("abandoned, or still being played", "被放弃或仍在进行"),
    "aborted": Text("aborted", "被中止"),
    "cut-short": Text("ended without you", "在你没有参与操作的情况下结束"),
}
_NO_TIME = Text("Time not known", "时间不详")
_SPELL = Text(
    "{standing}, {matches} match{es} with {deals} deal{s} ({what})",
    "{standing}，{matches} 场比赛共 {deals} 局（{what}）",
)
_SEMICOLONS = Text("; ", "；")
_DEAL = Text("{when}: {result}: {match}, deal {deal}", "{when}：{result}：{match} 第 {deal} 局")
_CODE = Text("{line} (table code {code})", "{line}（牌桌码 {code}）")


class Spell(NamedTuple):
    """Matches of one standing and one dealer key, with no long pause between them, or with no times."""

    standing: Standing
    matches: list[Report]
    times: list[datetime]

    @property
    def line(self) -> Text:
        count, deals = len(self.matches), sum(not is_void(d) for match in self.matches for d in match.deals)
        what = [some_of(list(dict.fromkeys(match.game.about.title for match in self.matches)), _MOST_NAMED)]
        what += [plain(match.match) for match in self.matches if count <= _MOST_NAMED]
        told = _SPELL.fill(
            standing=_STANDINGS[self.standing],
            matches=count,
            es="es" * (count != 1),
            deals=deals,
            s="s" * (deals != 1),
            what=_SEMICOLONS.join(what),
        )
        return LABELLED.fill(name=when(self.times) if self.times else _NO_TIME, value=told)


def standings(report: WalletReport) -> list[tuple[Standing, Report]]:
    """Each match in time order, with its verdict, or else the harmless reason why that is incomplete."""
    lacking = set(map(id, report.only_lacking_bundles))
    return [
        (
            "lacks-bundle" if id(match) in lacking else "no-deal" if has_no_deal(match) else match.verdict,
            match,
        )
        for match in sorted(report.matches, key=lambda match: min(times_of(match), default=_NEVER))
    ]


def spells(matches: Sequence[tuple[Standing, Report]]) -> list[Spell]:
    """From matches in time order."""
    found: list[Spell] = []
    latest: dict[tuple[Standing, str, bool], Spell] = {}
    for standing, match in matches:
        times = times_of(match)
        kind = standing, match.dealer_key, bool(times)
        spell = latest.get(kind)
        if spell is None or (times and min(times) - spell.times[-1] > _PAUSE):
            spell = latest[kind] = Spell(standing, [], [])
            found.append(spell)
        spell.matches.append(match)
        # Only the two ends are kept, so that a long spell costs no more to extend than a short one.
        if times := [*spell.times, *times]:
            spell.times[:] = min(times), max(times)
    return found


def played_amid(matches: Sequence[Report], others: Sequence[Report]) -> list[Report]:
    """Those of the matches that were played during the others or just beside them, under the same key."""
    ordered = sorted(filter(times_of, others), key=lambda match: min(times_of(match)))
    sittings = spells([("verified", match) for match in ordered])
    return [
        match
        for match in matches
        if (times := times_of(match))
        and any(
            sitting.matches[0].dealer_key == match.dealer_key
            and max(min(times) - sitting.times[-1], sitting.times[0] - max(times)) <= _PAUSE
            for sitting in sittings
        )
    ]


def deal_lines(matches: Sequence[tuple[Standing, Report]]) -> Iterator[Text]:
    """Every deal, in time order. Those with no time come last."""
    deals = [(standing, match, deal) for standing, match in matches for deal in match.deals]
    for standing, match, deal in sorted(deals, key=lambda each: each[2].saved_at or _NEVER):
        harmless = standing in ("lacks-bundle", "no-deal")
        parts = [deal_word(deal) if is_void(deal) else _STANDINGS[standing if harmless else deal.verdict]]
        parts += [_STATES[deal.state]] if deal.state in _STATES else []
        time = when([deal.saved_at]) if deal.saved_at else _NO_TIME
        line = _DEAL.fill(when=time, result=CLAUSES.join(parts), match=match.match, deal=deal.deal)
        yield _CODE.fill(line=line, code=deal.table_code) if deal.table_code else line


def state_lines(match: Report) -> Iterator[Text]:
    """How deals went by the receipt alone. With no bundle, no finding tells of an abort."""
    for state, words in _STATES.items():
        if deals := [deal for deal in match.deals if deal.state == state]:
            name = saved(deal_list([deal.deal for deal in deals]), *(deal.saved_at for deal in deals))
            yield LABELLED.fill(name=name, value=words)
