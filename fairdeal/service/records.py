"""Reads a match's rows back: its status, its journal and its exports."""

import json
from collections.abc import Sequence, Set
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, Row, bindparam, func, select

from fairdeal.core.messages import Header
from fairdeal.dealer.dealer import Dealer
from fairdeal.dealer.journal import read_journal
from fairdeal.errors import IllegalStep
from fairdeal.parsing import is_id
from fairdeal.service import answers
from fairdeal.service.errors import DamagedMatch, NotFound
from fairdeal.service.folder import Folder
from fairdeal.service.schema import matches, steps
from fairdeal.status import Status

# A receipt may be twice the size of the journal, and no verifier reads a file of over 256 MiB.
MOST_BLIND_BYTES = 96 * 2**20
_AWAITING_SEATS = ("keys", "shuffle", "commit", "reveal", "share")
EXISTING = select(matches).where(matches.c.life != "deleted")
_FIND = EXISTING.where(matches.c.id == bindparam("match"))
_FIND_AND_LOCK = _FIND.with_for_update()
# Building a statement costs more than running it, so each of these is built once.
ALL_STEPS = select(steps.c.number, steps.c.deal, steps.c.sealed).where(steps.c.match == bindparam("match"))
# The header's step and one deal's are all that a dealer needs to go on, or to export.
_OF_DEAL = ALL_STEPS.where(steps.c.deal.in_([bindparam("zero", 0), bindparam("deal")]))
OF_DEAL_SO_FAR = _OF_DEAL.where(steps.c.number < bindparam("end"))
NUMBERED = ALL_STEPS.where(steps.c.number >= bindparam("start"), steps.c.number < bindparam("end"))
# A step may hold several entries, so the last one wanted may reach past `end`.
_later = steps.alias("later")
_LAST = select(func.min(_later.c.next_index)).where(
    _later.c.match == bindparam("match"), _later.c.next_index >= bindparam("end")
)
WITH_ENTRIES = ALL_STEPS.where(
    steps.c.next_index > bindparam("start"), steps.c.next_index <= _LAST.scalar_subquery()
)
_LATER_ANSWERS = (
    select(steps.c.next_index, steps.c.answer)
    .where(steps.c.match == bindparam("match"), steps.c.next_index > bindparam("after"))
    .order_by(steps.c.next_index, steps.c.number)
    .limit(32)
)


class Span(NamedTuple):
    """The log from entry `start` until it had this status. It names no card.

    A step that was stored before answers had `moved` has no `start`.
    """

    start: int | None
    status: answers.Status

    @property
    def awaits_seats(self) -> bool:
        return self.start is not None and self.status["phase"] in _AWAITING_SEATS

    def stored(self, *, waits: bool) -> str:
        """The text for a step's `answer`, which is not sealed. `waits` says that its caller asked to wait."""
        return json.dumps({**self.status, "start": self.start, "waits": waits})

    @classmethod
    def read(cls, stored: str) -> tuple["Span", bool]:
        fields = json.loads(stored)
        start, waits = fields.pop("start", None), fields.pop("waits", False)
        return cls(start, fields), waits


class MatchRow:
    def __init__(self, row: Row[Any]) -> None:
        self.id: str = row.id
        self._header: str = row.header
        self.life: str = row.life
        self.steps: int = row.steps
        status = json.loads(row.status)
        bots = status.pop("bots", None)
        self.journal_bytes: int = status.pop("bytes", 0)
        """They are counted for a blind match alone, whose every proof is in its log."""
        self.status: answers.Progress = status
        """As the dealer has it, so its `waiting` includes bots."""
        self.lists_bots = bots is not None
        """A status of version 1 does not, and `bots` then has the roster's alone."""
        if bots is None:
            bots = [seat["seat"] for seat in self.header["roster"] if seat["bot"]]
        self.bots = frozenset[int](bots)
        self.seconds: dict[str, float] = {"commit": row.commit_seconds, "reveal": row.reveal_seconds}
        self.deadline: float | None = row.deadline
        self.changed: float = row.changed
        self.table: str | None = row.table_id
        self.strict_auto = bool(row.strict_auto)

    @cached_property
    def header(self) -> Header:
        header: Header = json.loads(self._header)
        return header

    @property
    def is_blind(self) -> bool:
        # Every step asks, and parsing the header would slow it.
        return self.journal_bytes > 0 if self.steps else self.header["mode"] == "blind"

    @property
    def is_full(self) -> bool:
        return self.journal_bytes >= MOST_BLIND_BYTES

    def excused(self, bots: Set[int]) -> Set[int]:
        """The seats that need not commit. At a blind table a bot has a device, like any other seat."""
        return frozenset() if self.is_blind else bots

    @cached_property
    def seats(self) -> list[int]:
        return [seat["seat"] for seat in self.header["roster"]]

    @classmethod
    def find(cls, connection: Connection, match: str, *, lock: bool = False) -> "MatchRow":
        query = _FIND_AND_LOCK if lock else _FIND
        row = connection.execute(query, {"match": match}).first() if is_id(match) else None
        if row is None:
            raise no_such_match()
        return cls(row)

    def answer(self) -> answers.Status:
        if self.life == "live":
            return {**without_bots(self.status, self.excused(self.bots)), "deadline": self.deadline}
        return {**self.status, "phase": "retired", "waiting": [], "moves": [], "deadline": None}

    @property
    def in_deal(self) -> bool:
        return self.status.get("phase", "lock") not in ("lock", "over")

    @property
    def ended_deals(self) -> range:
        return range(1, self.status["deal"] + (not self.in_deal))

    def require_live(self) -> None:
        if self.life != "live":
            raise IllegalStep("the match is retired and takes no more steps; start a new one")

    def require_seat(self, seat: int) -> None:
        if seat not in self.seats:
            raise NotFound("there is no such seat in this match")

    def require_entry(self, index: int) -> None:
        """The journal can be read from this entry, which may be the next to come."""
        if self.life == "purged":
            raise IllegalStep("the match was purged, and only its bundles are left")
        if not 0 <= index <= self.status["next_index"]:
            raise IllegalStep("the log has no such entry yet")


def no_such_match() -> NotFound:
    return NotFound("there is no such match")


def follow(connection: Connection, span: Span) -> Span:
    """Stretch a span to the step that ended its wait for the seats, or else to the present."""
    if not span.awaits_seats:
        return span
    # The present is read first, so that the steps which led to it are sure to be found.
    match, after = span.status["match"], span.status["next_index"]
    present = MatchRow.find(connection, match).answer()
    while after < present["next_index"]:
        later = connection.execute(_LATER_ANSWERS, {"match": match, "after": after}).all()
        for step in later:
            found = Span(span.start, Span.read(step.answer)[0].status)
            if not found.awaits_seats:
                return found
        # The step that ends a wait logs an entry, so it is the first to have its `next_index`.
        after = later[-1].next_index if later else present["next_index"]
    return Span(span.start, present)


def status_json(match: str, status: Status) -> answers.Progress:
    return {
        "match": match,
        "phase": status.phase,
        "deal": status.deal,
        "batch": status.batch,
        "next_index": status.next_index,
        "waiting": list(status.waiting),
        "moves": [{"seat": seat, "actions": list(actions)} for seat, actions in status.moves.items()],
    }


def without_bots(status: answers.Progress, bots: Set[int]) -> answers.Progress:
    """A bot need not commit. A seat that has committed must reveal, whoever plays it."""
    if status["phase"] != "commit":
        return status
    return {**status, "waiting": [seat for seat in status["waiting"] if seat not in bots]}


def bots_after(bots: Set[int], journal: str) -> Set[int]:
    """The seats that bots play after these steps, given those that they played before."""
    for line in journal.splitlines(keepends=True) if '"control"' in journal else ():
        for record in read_journal(line) if '"control"' in line else ():
            change = record["entry"] if record["type"] == "entry" else record
            if change["type"] == "control":
                bots = bots | {change["seat"]} if change["bot"] else bots - {change["seat"]}
    return bots


def read_steps(connection: Connection, folder: Folder, match: str, which: Executable, **values: int) -> str:
    """The journal's text for the steps that one of the queries above selects."""
    rows: Sequence[Sequence[Any]] = sorted(connection.execute(which, {"match": match, **values}).all())
    for (number, deal, _), (next_number, next_deal, _) in pairwise(rows):
        if deal == next_deal and next_number != number + 1:
            raise DamagedMatch(
                f"the database's record of match {match} is damaged: step {number + 1} is missing"
            )
    return "".join(folder.unseal(match, f"step {number}", sealed) for number, _, sealed in rows)


def read_deal(connection: Connection, folder: Folder, match: str, deal: int) -> str:
    return read_steps(connection, folder, match, _OF_DEAL, deal=deal)


def restore(folder: Folder, row: MatchRow, journal: str) -> Dealer:
    return Dealer.restore(folder.key(row.header["dealer_key"]), journal)
