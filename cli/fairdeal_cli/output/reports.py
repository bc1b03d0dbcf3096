"""Lays a verification's report out for a terminal."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from fairdeal import Report, Text
from fairdeal.reporting import DealSummary, Reason, plain, summarise
from fairdeal_cli.output.console import LABELLED, Console

if TYPE_CHECKING:
    from fairdeal import WalletReport
    from fairdeal.legacy import LegacyReport

READING = Text("Reading files", "正在读取文件")
CHECKING = Text("Checking deals", "正在验证牌局")

_COLOURS = {"verified": "green", "incomplete": "yellow", "failed": "red", "warning": "yellow"}
_BULLET = plain("- {text}")


def show_report(console: Console, report: "Report | LegacyReport") -> None:
    summary, colour = summarise(report), _COLOURS[report.verdict]
    console.say(summary.headline, colour=colour, bold=True)
    console.say(summary.meaning)
    _show_deals(console, summary.failed_title, [deal for deal in summary.deals if deal.verdict == "failed"])
    _show_reasons(console, summary.reasons)
    console.heading(summary.details_title)
    show_details(console, summary.details)
    _show_deals(console, summary.deals_title, [deal for deal in summary.deals if deal.verdict != "failed"])
    if summary.deals_left_out:
        console.say(summary.deals_left_out, 2)
    console.heading(summary.limits_title)
    for limit in summary.limits:
        console.say(_BULLET.fill(text=limit), 2, hang=2)
    # By now the first line has scrolled away.
    console.heading(summary.headline, colour)


def show_wallet(console: Console, report: "WalletReport", *, every_deal: bool) -> None:
    from fairdeal.reporting import summarise_wallet

    summary, colour = summarise_wallet(report, every_deal=every_deal), _COLOURS[report.verdict]
    console.say(summary.headline, colour=colour, bold=True)
    for section in summary.sections:
        console.heading(section.title, _COLOURS.get(section.verdict or ""))
        for line in section.lines:
            console.say(line, 2, hang=2)
    console.blank()
    for note in summary.notes:
        console.say(note)
    console.heading(summary.headline, colour)


def show_details(console: Console, rows: Iterable[tuple[Text, Text]]) -> None:
    for name, value in rows:
        console.say(LABELLED.fill(name=name, value=value), 2, hang=0 if " " not in value.en else 2)


def _show_reasons(console: Console, reasons: Iterable[Reason]) -> None:
    section = None
    for reason in reasons:
        if reason.severity != section:
            section = reason.severity
            console.heading(reason.heading, _COLOURS.get(section))
        else:
            console.blank()
        console.say(plain(f"[{reason.code}]"), 2)
        for text in filter(None, [*reason.cases, reason.blame, reason.advice]):
            console.say(text, 4, hang=2)


def _show_deals(console: Console, title: Text, deals: Sequence[DealSummary]) -> None:
    if deals:
        console.heading(title)
    for deal in deals:
        console.say(deal.title, 2, colour=_COLOURS[deal.verdict])
        for line in deal.lines:
            console.say(line, 4, hang=2)
