"""The durable dealer, which the library, the commands and the HTTP service all use."""

import json
import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self, cast

from sqlalchemy import select

from fairdeal.core.messages import Bundle, Update
from fairdeal.dealer.dealer import Dealer, Seat
from fairdeal.errors import InputError
from fairdeal.games.base import Options
from fairdeal.service import asking
from fairdeal.service.answers import Created, SeatToken, Status, StepAnswer
from fairdeal.service.database import Collision, Database
from fairdeal.service.exporting import Exports
from fairdeal.service.folder import Folder
from fairdeal.service.reading import MOST_UPDATES as MOST_UPDATES
from fairdeal.service.reading import Reader
from fairdeal.service.records import MatchRow, Span
from fairdeal.service.schema import matches
from fairdeal.service.stepping import Listener, Request, Stepper
from fairdeal.service.telling import Teller
from fairdeal.service.upkeep import Upkeep

LONGEST_WAIT = 86_400
_MOST_PARAMETERS = 10_000
# A caller that waits looks for other processes' steps, less often as time goes by.
_FIRST_LOOK, _SLOWEST_LOOK = 0.02, 0.25


class Store:
    """Matches in a database, with their keys in the folder `data`. Threads and processes may share them.

    A step is stored before it returns. It returns the match's status as JSON. Repeating a `request_id` gives
    the first answer again and changes nothing. The steps are those of `Dealer`, except that the store seals
    and orders by itself once nobody is left to wait for.

    A step that is given a `wait`, even of 0, also answers with what `moved` and `rolled`. That names hidden
    cards, so never pass it on to a seat. If the cards depend on the seats' commitments and reveals, it waits
    at most so many seconds for them. Meanwhile the caller enforces the match's deadlines.

    Nothing is signed unless the restore guard can be written, in `data` or in the folder that the environment
    variable FAIRDEAL_GUARD names.
    """

    def __init__(self, data: str | os.PathLike[str], database: str | None = None) -> None:
        self._folder = Folder(Path(data))
        self._database = Database(self._folder, database)
        try:
            with self._database.reading() as connection:
                any_match = connection.scalar(select(matches.c.id).limit(1))
            self._folder.set_up_key(has_matches=any_match is not None)
        except BaseException:
            self._database.close()
            raise
        self._stepper = Stepper(self._folder, self._database)
        self._guard = self._stepper.guard
        self._reader = Reader(self._stepper)
        self._exports = Exports(self._folder, self._database, self._guard)
        self._upkeep = Upkeep(self._stepper, self._exports)
        self._teller = Teller(self._stepper)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    @property
    def dealer_key(self) -> str:
        """The public key of new matches."""
        return self._folder.current_key().public

    def create(
        self,
        game: str | Mapping[str, Any],
        seats: Sequence[Seat | str],
        options: Options | None = None,
        *,
        commit_seconds: float = 30,
        reveal_seconds: float = 30,
        request_id: str | None = None,
    ) -> Created:
        """Start a match. The answer has its `match` id, its `dealer_key`, and each seat's token."""
        if not all(0 < seconds <= LONGEST_WAIT for seconds in (commit_seconds, reveal_seconds)):
            raise InputError(f"a deadline is more than 0 and at most {LONGEST_WAIT} seconds")
        dealer = Dealer(self._folder.current_key(), game, seats, options)
        started = dealer.start()
        header: dict[str, Any] = dict(started.updates[0]["entry"])
        asked = (header["game"], header["roster"], float(commit_seconds), float(reveal_seconds))
        request = Request.of(self._folder, request_id, asked)
        values = {
            "id": dealer.match,
            "header": json.dumps(header),
            "life": "live",
            "steps": 0,
            "status": "{}",
        }
        values |= {"commit_seconds": commit_seconds, "reveal_seconds": reveal_seconds, "changed": time.time()}
        try:
            with self._database.writing() as connection:
                age = self._guard.check(connection)
                connection.execute(
                    matches.insert(), {**values, "request_id": request.id, "request": request.content}
                )
                row = MatchRow.find(connection, dealer.match)
                self._stepper.store(connection, row, dealer, started.save, None, row.bots)
            self._guard.note_step(age, dealer.match, 1)
        except Collision:
            with self._database.reading() as connection:
                earlier = connection.execute(select(matches).where(matches.c.request_id == request.id)).one()
            request.require_same(earlier.request)
            header = json.loads(earlier.header)
        match, numbers = header["match"], [seat["seat"] for seat in header["roster"]]
        tokens: list[SeatToken] = [
            {"seat": seat, "token": self._folder.seat_token(match, seat)} for seat in numbers
        ]
        return {"match": match, "dealer_key": header["dealer_key"], "seats": tokens}

    def lock(
        self,
        match: str,
        seats: Iterable[int] | None = None,
        *,
        request_id: str | None = None,
        wait: float | None = None,
    ) -> StepAnswer:
        return self._step(match, asking.lock(seats), request_id, wait)

    def receive(
        self, match: str, seat: int, message: Mapping[str, Any], *, wait: float | None = None
    ) -> StepAnswer:
        """Take what a seat's `Player` sent, which is its own request id."""
        return self._step(match, asking.receive(seat, message), None, wait)

    def seal(self, match: str, *, request_id: str | None = None, wait: float | None = None) -> StepAnswer:
        """Stop waiting for commitments."""
        return self._step(match, asking.seal(), request_id, wait)

    def order(self, match: str, *, request_id: str | None = None, wait: float | None = None) -> StepAnswer:
        """Stop waiting for reveals."""
        return self._step(match, asking.order(), request_id, wait)

    def move(
        self,
        match: str,
        seat: int | None,
        action: str,
        cards: Sequence[str] = (),
        args: Mapping[str, int | str] | None = None,
        *,
        auto: bool = False,
        request_id: str | None = None,
        wait: float | None = None,
    ) -> StepAnswer:
        return self._step(match, asking.move(seat, action, cards, args, auto), request_id, wait)

    def hand_over(self, match: str, seat: int, *, bot: bool, request_id: str | None = None) -> Status:
        return self._step(match, asking.hand_over(seat, bot), request_id)

    def close(self, match: str, *, request_id: str | None = None) -> Status:
        """Close the deal."""
        return self._step(match, asking.close(), request_id)

    def abort(self, match: str, reason: str = "", *, request_id: str | None = None) -> Status:
        return self._step(match, asking.abort(reason), request_id)

    def moved(self, match: str, start: int = 0, *, wait: float = 0) -> StepAnswer:
        """The status, with what has moved and been rolled in the latest deal from entry `start` on."""
        _check_wait(wait)
        return self._answer(self._teller.since(match, start), wait)

    def status(self, match: str) -> Status:
        return self._row(match).answer()

    def hand(self, match: str, seat: int) -> list[str]:
        return self._reader.hand(match, seat)

    def updates(self, match: str, seat: int, start: int = 0) -> list[Update]:
        """A seat's updates from entry `start`, at most 1,000 of them. A repeat is the same to the byte."""
        return self._reader.updates(match, seat, start)

    def export(self, match: str, seat: int | None, deals: Iterable[int] | None = None) -> Bundle:
        return self._exports.bundle(self._row(match), seat, deals)

    def enforce_deadlines(self) -> list[str]:
        """Go on without silent seats, and return the matches concerned. Call it at least once a second.

        The first call, and any after a pause of two seconds, starts every wait again: that was downtime.
        """
        return self._upkeep.enforce_deadlines()

    def rotate(self, key_file: str | os.PathLike[str] | None = None) -> str:
        """Let a new key, or the one in `key_file`, take over for new matches. Return its public key."""
        return self._folder.rotate(None if key_file is None else Path(key_file)).public

    def purge(self, older_than_days: float, *, on_skip: Callable[[str, str], None] | None = None) -> int:
        """Export every deal of matches idle for that long, delete their secrets, and count them.

        A match that lacks its key or is damaged is skipped and logged. `on_skip` gets its id and the cause.
        """
        return self._upkeep.purge(older_than_days, on_skip)

    def backup(self, target: str | os.PathLike[str]) -> None:
        """Copy an SQLite database while it is in use. The copy signs nothing until it is recovered."""
        self._upkeep.backup(Path(target))

    def recover(self, *, force: bool = False) -> int:
        """After restoring a backup, retire every match in it, since any may have gone further. Count them.

        A database that has been recovered is left as it is, with a logged warning, unless this machine
        notices another restore or you `force` it.
        """
        return self._guard.recover(force=force)

    # The HTTP service needs these, and the teller. They are no part of the public API.

    def _holder(self, token: str) -> Literal["operator"] | tuple[str, int] | None:
        """Whose token this is: the operator's, a match's seat's, or nobody's."""
        return "operator" if self._folder.is_operator(token) else self._folder.seat_of(token)

    def _check(self) -> None:
        """Raise `StoreError` unless the database answers and may be signed for."""
        with self._database.reading() as connection:
            self._guard.check(connection)

    def _listen(self, listener: Listener) -> None:
        """Have every seat's updates passed on, in the stepping thread, once their step is stored."""
        self._stepper.listeners.append(listener)

    def _next_indexes(self, wanted: Sequence[str]) -> dict[str, int]:
        found = {}
        with self._database.reading() as connection:
            for first in range(0, len(wanted), _MOST_PARAMETERS):
                among = matches.c.id.in_(wanted[first : first + _MOST_PARAMETERS])
                for match, status in connection.execute(select(matches.c.id, matches.c.status).where(among)):
                    found[match] = json.loads(status)["next_index"]
        return found

    def _make(self, match: str, asked: asking.Asked, request_id: str | None, wait: float = 0) -> Span:
        """Make a step, for a caller that does its own waiting. The result names no card."""
        request = Request.of(self._folder, request_id, asked.content)
        request = Request(request.content if asked.is_own_id else request.id, request.content, wait > 0)
        return self._stepper.step(match, request, lambda dealer, _: asked.act(dealer))

    def _row(self, match: str) -> MatchRow:
        with self._database.reading() as connection:
            return MatchRow.find(connection, match)

    def _step(
        self, match: str, asked: asking.Asked, request_id: str | None, wait: float | None = None
    ) -> StepAnswer:
        if wait is None:
            # A caller that has not asked for the cards may well pass the answer on to a seat.
            return cast(StepAnswer, self._make(match, asked, request_id).status)
        _check_wait(wait)
        return self._answer(self._make(match, asked, request_id, wait), wait)

    def _answer(self, span: Span, wait: float) -> StepAnswer:
        match, began = span.status["match"], time.monotonic()
        while span.awaits_order and (waited := time.monotonic() - began) < wait:
            self._upkeep.keep_time(match)
            seconds = min(_FIRST_LOOK + waited / 10, _SLOWEST_LOOK, wait - waited)
            self._stepper.dealers.await_entry(match, span.status["next_index"], seconds)
            span = self._teller.follow(span)
        return self._teller.tell(span)


def _check_wait(wait: float) -> None:
    if not 0 <= wait <= LONGEST_WAIT:
        raise InputError(f"a wait is from 0 to {LONGEST_WAIT} seconds")
