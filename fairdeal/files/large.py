"""Parses a large bundle one deal at a time, so that its text and its unchecked value are never held whole.

This only finds where the deals lie. Every byte still goes through the strict parser and a shape's check.
They also name any fault, from the part of the file that holds it.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import cast

from fairdeal.core.messages import BUNDLE, MAX_DEALS, Bundle, ExportedDeal
from fairdeal.errors import InputError
from fairdeal.files.decoding import NOT_TEXT
from fairdeal.parsing import Misplaced, parse_json, require_room
from fairdeal.shapes import TOO_MANY, Shape

_FIRST_WINDOW = 2**15
_PIECE = 2**20
# This much after a fault is enough to tell it from a cut.
_MARGIN = 32
_CONTINUATION = bytes(range(0x80, 0xC0))
_MARK = re.compile(rb"[ \t\n\r]*+(.)[ \t\n\r]*+")
_LENIENT = json.JSONDecoder()
_DEAL: Shape[ExportedDeal] = Shape(ExportedDeal)
_LEAST_DEAL = {"log": [{"type": "close"}], "shown": [], "hidden": [], "batches": [], "signature": "0" * 128}


class _Stopped(Exception):
    """The file cannot be a bundle, as its bytes up to `end` show once `closing` is put after them."""

    def __init__(self, end: int, closing: bytes = b"") -> None:
        self.end, self.closing = end, closing


@dataclass(frozen=True)
class _Deals:
    """Deals that are parsed afresh each time that they are gone through."""

    data: bytes = field(repr=False)
    spans: list[slice]

    def __getitem__(self, some: slice) -> "_Deals":
        return _Deals(self.data, self.spans[some])

    def __iter__(self) -> Iterator[ExportedDeal]:
        return (_DEAL.check(_parsed(self.data[span])) for span in self.spans)


def deal_by_deal(data: bytes, check: Callable[[object], Bundle], *, lazy: bool = False) -> Bundle | None:
    """The bundle, or `InputError`. None means that this reading cannot tell, and the whole must be parsed."""
    spans: list[slice] = []
    stopped = None
    try:
        _find_deals(data, spans)
    except _Stopped as stop:
        stopped = stop
    # What surrounds the deals is checked as a bundle of the first deal alone.
    bundle = check(_surroundings(data, spans, stopped or _Stopped(len(data))))
    if stopped:
        return None
    deals = []
    # One malformed deal refuses the whole file, so all are checked before any is handed out.
    for number, span in enumerate(spans):
        value = _parsed(data[span])
        try:
            deal = _DEAL.check(value)
        except InputError:
            # This names the faulty field by its place in the whole bundle.
            BUNDLE.check({**bundle, "deals": [_LEAST_DEAL] * number + [value]})
            raise
        if not lazy:
            deals.append(deal)
    bundle["deals"] = cast(list[ExportedDeal], _Deals(data, spans)) if lazy else deals
    return bundle


def _parsed(part: bytes) -> object:
    try:
        value = parse_json(part.decode())
    except UnicodeDecodeError:
        raise InputError(NOT_TEXT) from None
    require_room(len(part))
    return value


def _surroundings(data: bytes, spans: list[slice], stop: _Stopped) -> object:
    """The file's value without the deals after the first."""
    end = stop.end
    while end < len(data) and data[end] in _CONTINUATION:
        end += 1
    leave, resume = (spans[0].stop, spans[-1].stop) if spans else (0, 0)
    part = data[:leave] + data[resume:end] + stop.closing
    try:
        return _parsed(part)
    except Misplaced as fault:
        at = len(part.decode()[: fault.at].encode())
        at += resume - leave if at >= leave else 0
        pieces = range(data.rfind(b"\n", 0, at) + 1, at, _PIECE)
        before = sum(len(data[n : min(n + _PIECE, at)].translate(None, _CONTINUATION)) for n in pieces)
        raise InputError(fault.unplaced.fill(line=data.count(b"\n", 0, at) + 1, column=before + 1)) from None


def _find_deals(data: bytes, spans: list[slice]) -> None:
    if (mark := _MARK.match(data)) and mark[1] == b"[":
        raise _Stopped(mark.end(), b"]")
    at = _past(b"{", data, 0)
    while True:
        name, at = _skim(data, at)
        at = _past(b":", data, at)
        if name == "deals":
            break
        if str(name) not in Bundle.__annotations__ and len(data) - at > _PIECE:
            raise _Stopped(at, b"null}")
        at = _past(b",", data, _skim(data, at)[1])
    if not data.startswith(b"[", at):
        raise _Stopped(at, b"null}") if len(data) - at > _PIECE else _Stopped(len(data))
    at = _past(b"[", data, at)
    for _ in range(MAX_DEALS):
        end = _skim(data, at)[1]
        spans.append(slice(at, end))
        if (mark := _MARK.match(data, end)) and mark[1] == b"]":
            return
        at = _past(b",", data, end)
    raise InputError(TOO_MANY.fill(field="deals", limit=MAX_DEALS))


def _past(wanted: bytes, data: bytes, at: int) -> int:
    mark = _MARK.match(data, at)
    if mark and mark[1] == wanted:
        return mark.end()
    raise _Stopped(mark.end() + _MARGIN if mark else len(data))


def _skim(data: bytes, at: int) -> tuple[object, int]:
    """A rough reading of the value at `at`, and its end. In Latin-1, characters count as bytes do."""
    window = _FIRST_WINDOW
    while True:
        try:
            value, length = _LENIENT.raw_decode(data[at : at + window].decode("latin-1"))
        except json.JSONDecodeError as error:
            cut = error.pos > window - _MARGIN or error.msg.startswith("Unterminated")
            if not cut or at + window >= len(data):
                raise _Stopped(at + window) from None
            window *= 4
        except (ValueError, RecursionError):
            raise _Stopped(at + window) from None
        else:
            return value, at + length
