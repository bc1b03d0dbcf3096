"""The dealers that a process keeps in memory, so that a step's cost does not grow with its deal."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from fairdeal.core.checks import Fault
from fairdeal.dealer.dealer import Dealer
from fairdeal.dealer.journal import read_journal
from fairdeal.dealer.keys import is_local
from fairdeal.service import records
from fairdeal.service.answers import Shown
from fairdeal.service.errors import DamagedMatch
from fairdeal.service.folder import Folder
from fairdeal.service.records import MatchRow
from fairdeal.status import Status

_MOST_IN_PLAY = 2_000
# Nothing says that a match has had its last deal, so few are kept between deals.
_MOST_AT_REST = 100


class KeptDealer(Dealer):
    def catch_up(self, journal: str) -> None:
        """Take the steps that another process has added to the latest deal."""
        assert self._current is not None
        try:
            self._current.replay(read_journal(journal))
        except (Fault, ValueError):
            raise DamagedMatch(f"the database's steps of match {self.match} do not follow on") from None

    @property
    def signs_here(self) -> bool:
        return is_local(self._key)

    @property
    def called_off(self) -> bool:
        """Whether the latest deal ended before anybody could know a card."""
        return self._current is not None and self._current.log.called_off

    def shown_since(self, start: int) -> list[Shown]:
        """The faces that the latest deal's entries name, from entry `start` on."""
        return [
            {"index": record["index"], "cards": list(entry["cards"])}
            for record in (self._current.records if self._current else ())
            if record["type"] == "entry" and record["index"] >= start
            for entry in [record["entry"]]
            if (entry["type"] == "turn" or entry["type"] == "move") and entry["cards"]
        ]

    def forget_earlier_deals(self) -> None:
        for deal in list(self._deals)[1:-1]:
            del self._deals[deal]


class Kept:
    """One match's dealer, as it stands after a number of stored steps. Its users take turns."""

    def __init__(self, folder: Folder) -> None:
        self.turn = threading.Condition()
        self.dealer: KeptDealer | None = None
        self.deal = self.next_index = 0
        self.at_rest = True
        self._folder = folder
        self.steps = 0

    def take(self, connection: Connection, row: MatchRow) -> KeptDealer:
        """The dealer as the row has it. Unless it is put back, the next is rebuilt from the database."""
        dealer, self.dealer = self.dealer, None
        if dealer and self.steps == row.steps:
            return dealer
        # Without the row's lock, later steps may have been stored since it was read.
        read = partial(records.read_steps, connection, self._folder, row.id, end=row.steps)
        if dealer and self.steps < row.steps and self.deal == row.status["deal"] > 0:
            dealer.catch_up(read(records.NUMBERED, start=self.steps))
        else:
            journal = read(records.OF_DEAL_SO_FAR, deal=row.status["deal"])
            dealer = KeptDealer.restore(self._folder.key(row.header["dealer_key"]), journal)
        if records.status_json(row.id, dealer.status) != row.status:
            raise DamagedMatch(f"the database lacks some of the steps of match {row.id}")
        return dealer

    def put(self, dealer: KeptDealer, stored_steps: int, status: Status | None = None) -> None:
        dealer.forget_earlier_deals()
        status = status or dealer.status
        self.dealer, self.steps = dealer, stored_steps
        self.deal, self.next_index = status.deal, status.next_index
        self.at_rest = status.phase in ("lock", "over")
        self.turn.notify_all()

    def load(self, connection: Connection, row: MatchRow) -> KeptDealer:
        dealer = self.take(connection, row)
        self.put(dealer, row.steps)
        return dealer


class Dealers:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._guard = threading.Lock()
        # A match stays here while a thread uses it, or one of the two lists below has it.
        self._all: WeakValueDictionary[str, Kept] = WeakValueDictionary()
        self._in_play: OrderedDict[str, Kept] = OrderedDict()
        self._at_rest: OrderedDict[str, Kept] = OrderedDict()

    @contextmanager
    def holding(self, match: str) -> Iterator[Kept]:
        """Take a match's turn. It outlasts a step's commit, or the next thread would find no dealer."""
        with self._guard:
            kept = self._all.get(match) or self._all.setdefault(match, Kept(self._folder))
        with kept.turn:
            try:
                yield kept
            finally:
                self._file(match, kept)

    @contextmanager
    def holding_if_ready(self, match: str) -> Iterator[Kept | None]:
        """Take a match's turn if it is free, and its dealer is in memory and needs no signing hook."""
        with self._guard:
            kept = self._all.get(match)
        if not (kept and kept.turn.acquire(blocking=False)):
            yield None
            return
        try:
            yield kept if kept.dealer and kept.dealer.signs_here else None
        finally:
            self._file(match, kept)
            kept.turn.release()

    def await_entry(self, match: str, index: int, seconds: float) -> None:
        """Sleep for these seconds, unless this process logs that entry sooner."""
        with self.holding(match) as kept:
            kept.turn.wait_for(lambda: kept.next_index > index, seconds)

    def forget(self, match: str) -> None:
        with self.holding(match) as kept:
            kept.dealer = None

    def _file(self, match: str, kept: Kept) -> None:
        with self._guard:
            self._in_play.pop(match, None)
            self._at_rest.pop(match, None)
            if kept.dealer:
                listed, most = (
                    (self._at_rest, _MOST_AT_REST) if kept.at_rest else (self._in_play, _MOST_IN_PLAY)
                )
                listed[match] = kept
                if len(listed) > most:
                    listed.popitem(last=False)
