"""What one player's device saved, read back. It is JSON Lines, only ever appended to."""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from fairdeal import refusals
from fairdeal.core.messages import (
    RECEIPT_LINE,
    RECEIPT_START,
    Header,
    ReceiptLine,
    ReceiptStart,
    Update,
    is_blind_only,
)
from fairdeal.errors import InputError
from fairdeal.parsing import MEMORY_CHECK_BYTES, is_torn, parse_json, require_room

# Only a line feed ends a line, since JSON strings may hold the other characters that `splitlines` takes.
_ROW = re.compile(r"[^ \t\r\n].*")


class Receipt(NamedTuple):
    start: ReceiptStart
    header: Header
    lines: list[ReceiptLine]

    def __repr__(self) -> str:
        return f"Receipt(seat={self.seat})"

    @property
    def seat(self) -> int:
        return self.start["update"]["seat"]

    def updates(self) -> Iterator[Update]:
        yield self.start["update"]
        yield from (line["update"] for line in self.lines if line["type"] == "update")


def parse_receipt(text: str) -> Receipt:
    """Read a receipt. A last line that a crash tore is dropped: the player never acted on it."""
    return receipt_of(_rows(text))


def _rows(text: str) -> Iterator[tuple[int, str]]:
    """Lines are taken one at a time, so that a bad one is refused before the rest take any memory."""
    number, end = 1, 0
    for row in _ROW.finditer(text):
        number += text.count("\n", end, row.start())
        is_first, end = end == 0, row.end()
        if is_first or _ROW.search(text, end) or not is_torn(row[0]):
            yield number, row[0]


def receipt_of(rows: Iterable[tuple[int, str]]) -> Receipt:
    """A receipt from the text of its lines, each with its line number."""
    start: ReceiptStart | None = None
    lines: list[ReceiptLine] = []
    # A parsed line takes several times its size, so a repeated one is parsed once and shared.
    known: dict[bytes, ReceiptLine] = {}
    unchecked = 0
    for number, row in rows:
        try:
            digest = sha256(row.encode(errors="surrogatepass")).digest()
            if digest in known:
                lines.append(known[digest])
                continue
            value = parse_json(row)
            unchecked += len(row)
            if unchecked > MEMORY_CHECK_BYTES:
                require_room(unchecked)
                unchecked = 0
            if start is None:
                start = RECEIPT_START.check(value)
            else:
                known[digest] = _own_line(value, start["update"])
                lines.append(known[digest])
        except InputError as error:
            raise InputError(refusals.BAD_LINE.fill(line=number, cause=error.text)) from None
    if start is None:
        raise InputError(refusals.EMPTY_RECEIPT)
    return Receipt(start, header_of(start["update"]), lines)


def _own_line(value: object, first: Update) -> ReceiptLine:
    line = RECEIPT_LINE.check(value)
    if line["type"] == "update":
        own = (line["update"]["match"], line["update"]["seat"]) == (first["match"], first["seat"])
    else:
        own = line["type"] == "ended" or line.get("match", first["match"]) == first["match"]
    if not own:
        raise InputError(refusals.MIXED_LINES)
    if is_blind_only(line) and first["entry"].get("mode") != "blind":
        raise InputError(refusals.BLIND_ONLY)
    return line


def header_of(update: Update) -> Header:
    """The header in a seat's first update."""
    header = update["entry"]
    if header["type"] != "header" or update["index"] != 0 or update["match"] != header["match"]:
        raise InputError(refusals.NO_HEADER)
    if update["seat"] not in [seat["seat"] for seat in header["roster"]]:
        raise InputError(refusals.MIXED_LINES)
    return header
