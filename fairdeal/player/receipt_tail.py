"""Reads only the end of a receipt file, so that a step costs the same however long the match has run.

A player stops saving at a fault, so any fault is in the last deal, or in its link to the one before.
That link is known to hold once an update has been saved after the last deal's lock.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from fairdeal.core.receipt import parse_receipt
from fairdeal.errors import InputError
from fairdeal.player.following import FollowedMatch

_FIRST_WINDOW = 2**14
_FIRST_BATCH = re.compile(rb'"batch"\s*:\s*1\b')


def read_tail(path: Path, *, before: int | None = None, index: int | None = None) -> FollowedMatch | None:
    """The receipt from the last one or two deals that start `before` this byte, or before its end.

    None if the whole file must be read: it is short, something is amiss, or entry `index` lies further back.
    """
    with suppress(OSError, ValueError, InputError), path.open("rb") as file:
        first = file.readline()
        size = file.seek(0, 2)
        start = _start_of_last_deals(file, len(first), size if before is None else min(before, size))
        if start is None or start == len(first):
            return None
        file.seek(start)
        text = (first + file.read()).decode()
        receipt = parse_receipt(text)
        # A torn line is for the whole reading to judge.
        if not text.endswith("\n") or len(receipt.lines) != text.count("\n") - 1:
            return None
        _, oldest, *later = (update["index"] for update in receipt.updates())
        if all(each == 0 or each >= oldest for each in [*later, index or 0]):
            saved = FollowedMatch.read_from(receipt)
            return None if saved.has_gap else saved
    return None


def _start_of_last_deals(file: BinaryIO, least: int, end: int) -> int | None:
    if end - least <= _FIRST_WINDOW:
        return None
    lines = _lines_backwards(file, least, end)
    # The last update is passed over. If it is a deal's lock, the deal before is needed too.
    next((line for _, line in lines if _is_update(line)), None)
    return next((at for at, line in lines if deal_started_by(line)), None)


def _lines_backwards(file: BinaryIO, least: int, end: int) -> Iterator[tuple[int, bytes]]:
    """Each line that ends between these bytes, with its place. A line starts at `least`."""
    window = _FIRST_WINDOW
    while end > least:
        start = file.seek(max(end - window, least))
        # The window's first line may be cut, and so may its last.
        *lines, rest = file.read(end - start).split(b"\n")
        end -= len(rest)
        for line in reversed(lines[start > least :]):
            end -= len(line) + 1
            yield end, line
        window *= 2


def _is_update(line: bytes) -> bool:
    match json.loads(line):
        case {"update": _}:
            return True
    return False


def deal_started_by(line: bytes) -> int | None:
    """The deal whose first lock this line of a receipt saves."""
    if not _FIRST_BATCH.search(line):
        return None
    match json.loads(line):
        case {"update": {"entry": {"type": "lock", "batch": 1, "deal": int(deal)}}}:
            return deal
    return None
