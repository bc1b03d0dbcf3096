"""Puts a wallet's times into a report, and into words. They are in the reader's own time zone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from fairdeal.reporting.report import Report
from fairdeal.text import Text, plain

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

_SPAN = Text("{first} to {last}", "{first} 至 {last}")
_SAVED = Text("{what}, saved {when}", "{what}，保存于 {when}")


def with_times(report: Report, times: Mapping[tuple[str, int | None, int], int]) -> Report:
    """The report as it was, but for its deals' times. Those are in seconds, by match, seat and deal."""
    deals = []
    for deal in report.deals:
        seconds = times.get((report.match, report.seat, deal.deal))
        deals.append(deal if seconds is None else replace(deal, saved_at=local_time(seconds)))
    return replace(report, deals=deals)


def local_time(seconds: int) -> datetime:
    moment = _EPOCH + timedelta(seconds=seconds)
    try:
        return moment.astimezone()
    except (OSError, OverflowError, ValueError):
        # Some systems know no local time for 1970 or for the far future.
        return moment


def times_of(report: Report) -> list[datetime]:
    return [deal.saved_at for deal in report.deals if deal.saved_at]


def when(times: Sequence[datetime]) -> Text:
    """From the first to the last, to the minute, such as "2026-03-14 21:43 to 22:10 UTC+08:00"."""
    first, last = min(times), max(times)
    start, end = (f"{each:%Y-%m-%d %H:%M} {_zone(each)}" for each in (first, last))
    if start == end:
        return plain(start)
    if _zone(first) == _zone(last):
        start = start.removesuffix(f" {_zone(first)}")
        end = end.removeprefix(f"{first:%Y-%m-%d} ")
    return _SPAN.fill(first=start, last=end)


def saved(what: Text, *times: datetime | None) -> Text:
    """Something with the time at which it was saved, if that is known."""
    known = [each for each in times if each]
    return _SAVED.fill(what=what, when=when(known)) if known else what


def _zone(moment: datetime) -> str:
    offset = f"{moment:%z}"
    return f"UTC{offset[:3]}:{offset[3:5]}"
