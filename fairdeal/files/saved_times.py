"""The file in which a wallet notes when it saved each deal. See `spec/wallet.md`.

A time proves nothing, so nothing here ever raises an error: what cannot be written or read is left out.
"""

import io
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, TypedDict

from fairdeal.core.messages import MatchId, Ordinal, SeatNumber, Version
from fairdeal.errors import InputError
from fairdeal.files.kinds import kind_of
from fairdeal.files.opening import SavedFile, open_file
from fairdeal.files.paths import SAVED_TIMES
from fairdeal.parsing import parse_json, to_line
from fairdeal.shapes import Limits, Shape

_LAST_SECOND = 253_402_214_399
# Parsing millions of tiny lines would take minutes, and one huge line much memory.
_LINE_BYTES = range(100, 1024)

Times = dict[tuple[str, int | None, int], int]
"""Seconds since 1970, by match, seat and deal."""


class SavedTime(TypedDict):
    format: Literal["fairdeal-saved-time"]
    version: Version
    match: MatchId
    seat: SeatNumber
    deal: Ordinal
    time: Annotated[int, Limits(least=0, most=_LAST_SECOND)]


SAVED_TIME: Shape[SavedTime] = Shape(SavedTime)


def note_times(folder: Path, match: str, seat: int, deals: Iterable[int]) -> None:
    """These deals were saved just now. The caller holds the wallet's lock.

    The file is not synced, since a time is not worth making the player's commitment wait for the disk.
    """
    line = {"format": "fairdeal-saved-time", "version": 1, "match": match, "seat": seat}
    lines = "".join(to_line({**line, "deal": deal, "time": int(time.time())}) for deal in deals)
    if lines:
        with suppress(OSError), open(folder / SAVED_TIMES, "a+b", opener=_private) as file:
            file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
            # A line that a crash tore is ended and left for readers to skip, so nothing else need be read.
            torn = file.read(1) not in (b"", b"\n")
            file.write(b"\n" * torn + lines.encode())


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def times_in(files: Iterable[SavedFile], match: str = "") -> Times:
    """Of two lines for one deal, the first counts. With `match`, only lines that hold its id are parsed."""
    times: Times = {}
    wanted = match.encode()
    for row in (row for saved in files for row in io.BytesIO(saved.data)):
        if len(row) in _LINE_BYTES and wanted in row:
            with suppress(InputError):
                line = SAVED_TIME.check(parse_json(row.decode(errors="replace")))
                times.setdefault((line["match"], line["seat"], line["deal"]), line["time"])
    return times


def times_at(path: Path) -> list[SavedFile]:
    """The file, if it is there and is a wallet's times."""
    with suppress(InputError):
        # Opening a pipe could wait for ever.
        if os.path.isfile(path):
            return [saved for saved in open_file(path) if kind_of(saved) == "saved-times"]
    return []
