"""Lays a report out for a terminal. The words come from `wording`."""

from collections.abc import Iterable

from fairdeal.text import Text, plain
from fairdeal_cli import wording
from fairdeal_cli.console import Console

_COLOURS = {"verified": "green", "incomplete": "yellow", "failed": "red", "warning": "yellow"}
_BULLET = plain("- {text}")


def show_report(console: Console, report: wording.AnyReport) -> None:
    headline, colour = wording.headline(report), _COLOURS[report.verdict]
    console.say(headline, colour=colour, bold=True)
    console.say(wording.meaning(report))
    _show_reasons(console, report)
    console.heading(wording.DETAILS)
    show_details(console, wording.details(report))
    _show_deals(console, report)
    console.heading(wording.LIMITS)
    for limit in wording.limits(report):
        console.say(_BULLET.fill(text=limit), 2, hang=2)
    # By now the first line has scrolled away.
    console.heading(headline, colour)


def show_details(console: Console, rows: Iterable[tuple[Text, Text]]) -> None:
    for name, value in rows:
        console.say(wording.LABELLED.fill(name=name, value=value), 2, hang=0 if " " not in value.en else 2)


def _show_reasons(console: Console, report: wording.AnyReport) -> None:
    section = None
    for reason in wording.reasons(report):
        if reason.severity != section:
            section = reason.severity
            console.heading(wording.SECTIONS[section], _COLOURS.get(section))
        else:
            console.blank()
        console.say(plain(f"[{reason.code}]"), 2)
        for text in filter(None, [*reason.cases, reason.blame, reason.advice]):
            console.say(text, 4, hang=2)


def _show_deals(console: Console, report: wording.AnyReport) -> None:
    if report.deals:
        console.heading(wording.deals_title(report))
    for deal in report.deals[: wording.MOST_DEALS]:
        console.say(wording.deal_title(deal), 2, colour=_COLOURS[deal.verdict])
        for row in wording.story_rows(report.game, deal.story):
            console.say(wording.written(report.game, row), 4, hang=2)
    if rest := wording.deals_left_out(report):
        console.say(rest, 2)
