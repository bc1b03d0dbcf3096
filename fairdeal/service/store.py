"""The durable dealer, which the library, the commands and the HTTP service all use."""

import json
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, cast

from sqlalchemy import select

from fairdeal.core.messages import Bundle, Mode, Update
from fairdeal.dealer.dealer import Seat
from fairdeal.errors import InputError
from fairdeal.games.base import Options
from fairdeal.service import asking, starting
from fairdeal.service.answers import Created, Status, StepAnswer
from fairdeal.service.database import Database
from fairdeal.service.downloads import Downloads
from fairdeal.service.exporting import Exports
from fairdeal.service.folder import Folder
from fairdeal.service.reading import Reader
from fairdeal.service.records import MatchRow, Span
from fairdeal.service.room import deleting, searching, sittings, tokens
from fairdeal.service.room.ids import Time, check_id
from fairdeal.service.room.seating import SeatingRequest
from fairdeal.service.room.shapes import (
    Deleted,
    FoundDeals,
    IssuedToken,
    ListedToken,
    Occupant,
    Rights,
    Seating,
    Sitting,
)
from fairdeal.service.schema import matches
from fairdeal.service.starting import LONGEST_WAIT, NewMatch, Settings
from fairdeal.service.stepping import Listener, Stepper
from fairdeal.service.telling import Teller
from fairdeal.service.upkeep import Upkeep

_MOST_PARAMETERS = 10_000
# A caller that waits looks for other processes' steps, less often as time goes by.
_FIRST_LOOK, _SLOWEST_LOOK = 0.02, 0.25


class Store:
    """Matches in a database, with their keys in the folder `data`. Threads and processes may share them.

    A step is stored before it returns. It returns the match's status as JSON. Repeating a `request_id` gives
    the first answer again and changes nothing. The steps are those of `Dealer`, except that the store seals
    and orders by itself once nobody is left to wait for.

    A step that is given a `wait`, even of 0, also answers with what `moved` and `rolled`. That names hidden
    cards, so never pass it on to a seat. If the cards depend on messages from the seats, it waits at most
    so many seconds for them. Meanwhile the caller enforces the match's deadlines.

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
        self._downloads = Downloads(self._exports)
        self._on_seating: Callable[[list[str]], None] = lambda _: None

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
        table: str | None = None,
        players: Sequence[str | None] = (),
        strict_auto: bool = False,
        mode: Mode = "dealer",
    ) -> Created:
        """Start a match. The answer has its `match` id, its `dealer_key`, and each seat's token.

        `table` and `players`, one for each seat, are your own ids, by which `deals` finds its deals. With
        `strict_auto`, a seat's move that does not say `auto` is refused.
        """
        settings = Settings(commit_seconds, reveal_seconds, table, strict_auto).checked()
        new = NewMatch(self._stepper, game, seats, options, mode)
        return starting.create(self._stepper, new, settings, players, request_id)

    def seat(
        self,
        table: str,
        game: str | Mapping[str, Any],
        seats: Sequence[Occupant],
        options: Options | None = None,
        *,
        commit_seconds: float = 30,
        reveal_seconds: float = 30,
        request_id: str | None = None,
        mode: Mode = "dealer",
    ) -> Seating:
        """Say who sits where for a table's next deal. Any change starts a match, which has `strict_auto`.

        A player keeps one sitting, and its token, for as long as you list them.
        """
        settings = Settings(commit_seconds, reveal_seconds, check_id("table", table), True).checked()
        request = SeatingRequest(self._stepper, game, seats, options, mode, settings, request_id)
        answer = request.make()
        self._on_seating(request.changed)
        return answer

    def lock(
        self,
        match: str,
        seats: Iterable[int] | None = None,
        *,
        request_id: str | None = None,
        wait: float | None = None,
        hand: str | None = None,
    ) -> StepAnswer:
        """Lock the next deal's deck. `hand` is your own id for the deal."""
        return self._step(match, asking.lock(seats, hand), request_id, wait)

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
        auto: bool | None = None,
        request_id: str | None = None,
        wait: float | None = None,
    ) -> StepAnswer:
        """As `Dealer.move`. With `strict_auto`, only a bot's move may leave `auto` out."""
        return self._step(match, asking.move(seat, action, cards, args, auto), request_id, wait)

    def hand_over(self, match: str, seat: int, *, bot: bool, request_id: str | None = None) -> Status:
        return self._step(match, asking.hand_over(seat, bot), request_id)

    def close(self, match: str, *, request_id: str | None = None) -> Status:
        """Close the deal."""
        return self._step(match, asking.close(), request_id)

    def abort(self, match: str, reason: str = "", *, request_id: str | None = None) -> Status:
        return self._step(match, asking.abort(reason), request_id)

    def stall(
        self,
        match: str,
        *,
        fold: bool = True,
        seats: Iterable[int] | None = None,
        request_id: str | None = None,
    ) -> StepAnswer:
        """As `Dealer.stall`. The answer's `stall` says what came of it.

        Give the `seats` whose time ran out. It is then refused if the table has come to wait for others.
        """
        return self._step(match, asking.stall(fold, seats), request_id)

    def moved(self, match: str, start: int = 0, *, wait: float = 0) -> StepAnswer:
        """The status, with what has moved and been rolled in the latest deal from entry `start` on."""
        _check_wait(wait)
        return self._answer(self._teller.since(match, start), wait)

    def status(self, match: str) -> Status:
        return self._row(match).answer()

    def hand(self, match: str, seat: int) -> list[str]:
        return self._reader.hand(match, seat)

    def updates(self, match: str, seat: int, start: int = 0) -> list[Update]:
        """A seat's updates from entry `start`, at most 1,000 of them. A repeat has the same entries."""
        return [json.loads(update) for update in self._reader.updates(match, seat, start)]

    def export(self, match: str, seat: int | None, deals: Iterable[int] | None = None) -> Bundle:
        return self._exports.bundle(self._row(match), seat, deals)

    def sitting(self, sitting: str, start: int = 0) -> Sitting:
        """A sitting's matches from number `start` on, at most 1,000 of them."""
        with self._database.reading() as connection:
            return sittings.read_sitting(connection, sitting, start)

    def export_sitting(self, sitting: str) -> Iterator[bytes]:
        """A zip of a player's bundles for a whole sitting, in pieces. It is for that player alone."""
        return filter(None, self._downloads.sitting(sitting))

    def export_public(
        self, since: Time | None = None, until: Time | None = None, *, table: str | None = None
    ) -> Iterator[bytes]:
        """A tar.gz for `audit`, in pieces: the deals that ended in that time, with earlier deals."""
        return filter(None, self._downloads.public(since, until, table))

    def deals(
        self,
        *,
        table: str | None = None,
        hand: str | None = None,
        player: str | None = None,
        match: str | None = None,
        since: Time | None = None,
        until: Time | None = None,
        after: str | None = None,
        limit: int = 100,
    ) -> FoundDeals:
        """A page of the deals that fit all that is given, and were in play between `since` and `until`."""
        with self._database.reading() as connection:
            ids = {"table": table, "hand": hand, "player": player, "match": match}
            return searching.find_deals(connection, **ids, since=since, until=until, after=after, limit=limit)

    def delete(self, *, older_than_days: float | None = None, player: str | None = None) -> Deleted:
        """Delete for good the matches that have been idle for that long, or all that names this player."""
        if player is not None and older_than_days is None:
            return deleting.delete_player(self._stepper, player)
        if player is None and older_than_days is not None:
            return deleting.delete_older(self._stepper, older_than_days)
        raise InputError("delete either by age or by player")

    def issue_token(self, name: str, rights: Rights) -> IssuedToken:
        """A token for the HTTP service, with narrower rights. Asking again gives the same one."""
        with self._database.writing() as connection:
            self._database.exclude_others(connection)
            return tokens.issue(connection, self._folder, name, rights)

    def revoke_token(self, name: str) -> None:
        with self._database.writing() as connection:
            tokens.revoke(connection, name)

    def tokens(self) -> list[ListedToken]:
        """The names and rights of the tokens that have been issued and not revoked."""
        with self._database.reading() as connection:
            return tokens.listed(connection)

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

        One run serves every machine. So a database that was recovered in the last day is left as it is,
        with a logged warning, unless this machine notices another restore or you `force` it.
        """
        return self._guard.recover(force=force)

    # The HTTP service needs these, and the teller. They are no part of the public API.

    def _check(self) -> None:
        """Raise `StoreError` unless the database answers and may be signed for."""
        with self._database.reading() as connection:
            self._guard.check(connection)

    def _listen(self, listener: Listener) -> None:
        """Have every seat's updates passed on, in the stepping thread, once their step is stored."""
        self._stepper.listeners.append(listener)

    def _next_indexes(self, wanted: Sequence[str]) -> dict[str, int]:
        """How far these matches, or sittings, have come."""
        found = {}
        with self._database.reading() as connection:
            for first in range(0, len(wanted), _MOST_PARAMETERS):
                some = wanted[first : first + _MOST_PARAMETERS]
                query = select(matches.c.id, matches.c.status).where(matches.c.id.in_(some))
                for match, status in connection.execute(query):
                    found[match] = json.loads(status).get("next_index", 0)
                if others := [each for each in some if each not in found]:
                    found |= sittings.news_of(connection, others)
        return found

    def _row(self, match: str) -> MatchRow:
        with self._database.reading() as connection:
            return MatchRow.find(connection, match)

    def _step(
        self, match: str, asked: asking.Asked, request_id: str | None, wait: float | None = None
    ) -> StepAnswer:
        _check_wait(wait or 0)
        span = self._stepper.step(asked.job(self._folder, match, request_id, wait or 0))
        # A caller that has not asked for the cards may well pass the answer on to a seat.
        return cast(StepAnswer, span.status) if wait is None else self._answer(span, wait)

    def _answer(self, span: Span, wait: float) -> StepAnswer:
        match, began = span.status["match"], time.monotonic()
        while span.awaits_seats and (waited := time.monotonic() - began) < wait:
            self._upkeep.keep_time(match)
            seconds = min(_FIRST_LOOK + waited / 10, _SLOWEST_LOOK, wait - waited)
            self._stepper.dealers.await_entry(match, span.status["next_index"], seconds)
            span = self._teller.follow(span)
        return self._teller.tell(span)


def _check_wait(wait: float) -> None:
    if not 0 <= wait <= LONGEST_WAIT:
        raise InputError(f"a wait is from 0 to {LONGEST_WAIT} seconds")
