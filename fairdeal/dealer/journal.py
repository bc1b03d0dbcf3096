"""The dealer's private records: all that it needs to go on after a crash, and to export."""

import marshal
from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict

from fairdeal.core import hashes
from fairdeal.core.messages import (
    VERSION,
    Base64,
    Entry,
    Faces,
    Hex32,
    Number,
    Numbers,
    SeatNumber,
    Update,
    Version,
)
from fairdeal.dealer.keys import DealerKey, sign_all
from fairdeal.errors import InputError
from fairdeal.parsing import is_torn, parse_json
from fairdeal.shapes import Shape
from fairdeal.text import Text

_BAD_LINE = Text("line {line} of the dealer's journal: {cause}", "发牌方日志第 {line} 行：{cause}")


class Logged(TypedDict):
    """A log entry with its private side. `secret` is a lock's deck secret or a hidden move's salt."""

    version: Version
    type: Literal["entry"]
    index: Number
    head: Hex32
    entry: Entry
    notes: dict[str, Faces]
    slots: Numbers
    secret: Hex32 | None


class Received(TypedDict):
    """A commitment or reveal that waits for its entry."""

    version: Version
    type: Literal["commit", "reveal"]
    seat: SeatNumber
    value: Hex32


class ReceivedKey(TypedDict):
    """A key of a blind table that waits for the others."""

    version: Version
    type: Literal["key"]
    seat: SeatNumber
    key: Hex32
    proof: Base64


class Handover(TypedDict):
    """A change of control between deals, which is logged after the next lock."""

    version: Version
    type: Literal["control"]
    seat: SeatNumber
    bot: bool


JournalRecord = Logged | Received | ReceivedKey | Handover
_STEP: Shape[list[JournalRecord]] = Shape(list[JournalRecord])


def read_journal(text: str) -> list[JournalRecord]:
    """Each line holds one whole step. A last line that a crash tore is dropped: nothing of it was sent."""
    records: list[JournalRecord] = []
    lines = text.splitlines()
    for number, line in enumerate(lines, 1):
        try:
            records += _STEP.check(parse_json(line))
        except InputError as error:
            if number == len(lines) and not text.endswith("\n") and is_torn(line):
                break
            raise InputError(_BAD_LINE.fill(line=number, cause=error.text)) from None
    return records


def signed_updates(
    key: DealerKey, match: str, records: Iterable[Logged], seats: Sequence[int]
) -> list[Update]:
    """Each seat's update of each record. All are signed in one go, so that a hook can work in parallel.

    A repeat is the same to the byte, except for the signature of a hook that randomises them.
    """
    updates: list[Update] = []
    messages: list[bytes] = []
    for record in records:
        unsigned = _unsigned_updates(match, record, seats)
        updates += unsigned
        messages += hashes.update_messages(unsigned)
    for update, signature in zip(updates, sign_all(key, messages), strict=True):
        update["signature"] = signature
    return updates


def _unsigned_updates(match: str, record: Logged, seats: Sequence[int]) -> list[Update]:
    """Each is a copy, so that nothing its reader does can change what was logged."""
    entry = marshal.dumps(record["entry"])  # type: ignore[arg-type]
    return [
        {
            "version": VERSION,
            "match": match,
            "seat": seat,
            "index": record["index"],
            "head": record["head"],
            "entry": marshal.loads(entry),
            "note": list(record["notes"].get(str(seat), ())),
            "signature": "",
        }
        for seat in seats
    ]
