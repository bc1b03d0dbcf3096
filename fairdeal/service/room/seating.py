"""Tables whose players come and go. A roster never changes, so each change of seats starts a match."""

import json
import secrets
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from fairdeal.core.messages import Mode
from fairdeal.dealer.dealer import Seat
from fairdeal.errors import IllegalStep, InputError
from fairdeal.games.base import Options
from fairdeal.games.catalog import check_definition, create_game
from fairdeal.service.changes import Request
from fairdeal.service.database import Collision
from fairdeal.service.errors import NotFound
from fairdeal.service.records import MatchRow
from fairdeal.service.room.shapes import Occupant, Occupants, Seating
from fairdeal.service.schema import matches, occupants, seatings, sittings, tables
from fairdeal.service.starting import NewMatch, Settings
from fairdeal.service.stepping import Stepper
from fairdeal.shapes import Shape

MOST_DEALS = 500
_OCCUPANTS: Shape[list[Occupant]] = Shape(Occupants)
_MODE: Shape[Mode] = Shape(Mode)


class _Placed(NamedTuple):
    """A seating's answer as it is kept for a repeat, with no players. `sittings` is in the seats' order."""

    match: str | None
    dealer_key: str
    sittings: list[str]


class SeatingRequest:
    """One call that says who sits where. `changed` then lists the sittings that got a match, or ended."""

    def __init__(
        self,
        stepper: Stepper,
        game: str | Mapping[str, Any],
        seats: Sequence[Occupant],
        options: Options | None,
        mode: Mode,
        settings: Settings,
        request_id: str | None,
    ) -> None:
        assert settings.table_id is not None
        self._stepper, self._table, self._settings = stepper, settings.table_id, settings
        self._game, self._options, self._mode = game, options, mode
        self._seats = sorted(_OCCUPANTS.check(list(seats)), key=lambda seat: seat["seat"])
        for field in ("seat", "player"):
            if len({seat[field] for seat in self._seats}) < len(self._seats):
                raise InputError(f"a {field} is listed twice")
        rules = create_game(game if isinstance(game, str) else check_definition(game), options or {})
        # A shoe's state is its cut, which never changes.
        self._carries_state = bool(rules.first_state()) and not rules.is_shoe
        self._key = stepper.folder.current_key().public
        least = rules.about.least_seats
        if _MODE.check(mode) == "blind":
            # The game is refused now, and not only once enough players have come.
            rules.blind_terms()
            least = max(least, 2)
        self._enough = len(self._seats) >= least
        listed = [(s["seat"], s["player"], s.get("label"), s.get("bot", False)) for s in self._seats]
        # The content leaves out the game's version, so that an upgrade in mid-match restarts no table.
        content = ("seat", settings, game, dict(options or {}), listed, *([] if mode == "dealer" else [mode]))
        self._request = Request.of(stepper.folder, request_id, content)
        self._new: NewMatch | None = None
        self.changed: list[str] = []

    def make(self) -> Seating:
        try:
            placed = self._store()
        except Collision:
            # Another process has made the table's row, or answered the same request.
            placed = self._store()
        folder = self._stepper.folder
        return {
            "table": self._table,
            "match": placed.match,
            "dealer_key": placed.dealer_key,
            "seats": [
                {
                    "seat": seat["seat"],
                    "player": seat["player"],
                    "sitting": sitting,
                    "token": folder.token("sitting", sitting),
                }
                for seat, sitting in zip(self._seats, placed.sittings, strict=True)
            ],
        }

    def _store(self) -> _Placed:
        self._new, self.changed, request, now = None, [], self._request, time.time()
        here = tables.c.id == self._table
        with self._stepper.database.writing() as connection:
            self._stepper.guard.check(connection)
            table = connection.execute(select(tables).where(here).with_for_update()).first()
            if table is None:
                connection.execute(tables.insert(), {"id": self._table, "setup": "", "changed": now})
            repeat = select(seatings).where(seatings.c.request_id == request.id)
            if earlier := request.id and connection.execute(repeat).first():
                request.require_same(earlier.request)
                return _Placed(*json.loads(earlier.answer))
            match, dealer_key = self._match(connection, table)
            placed = _Placed(match, dealer_key, self._sittings(connection, now))
            connection.execute(
                tables.update().where(here), {"match": match, "setup": request.content, "changed": now}
            )
            if request.id:
                kept = {"request_id": request.id, "request": request.content, "answer": json.dumps(placed)}
                connection.execute(seatings.insert(), {**kept, "made": now})
        if self._new:
            self._new.stored()
        return placed

    def _match(self, connection: Connection, table: Any) -> tuple[str | None, str]:
        """Keep the table's match, or retire it and start the next. Give that match's id and key."""
        try:
            row = MatchRow.find(connection, (table and table.match) or "", lock=True)
        except NotFound:
            row = None
        if row and row.life == "live":
            if table.setup == self._request.content and not self._has_run_its_course(row):
                return row.id, row.header["dealer_key"]
            if row.in_deal:
                raise IllegalStep("seats and settings change only between deals; close the deal, or abort it")
            # Otherwise a late lock could deal to a player who has left.
            connection.execute(matches.update().where(matches.c.id == row.id), {"life": "retired"})
        if not self._enough:
            return None, self._key
        roster = [
            Seat(s.get("label", f"Seat {s['seat']}"), s.get("bot", False), s["seat"]) for s in self._seats
        ]
        self._new = NewMatch(self._stepper, self._game, roster, self._options, self._mode)
        self._new.insert(connection, self._settings)
        return self._new.id, self._new.header["dealer_key"]

    def _has_run_its_course(self, row: MatchRow) -> bool:
        """A match that went on for ever would keep its key, and none of its deals would come of age."""
        if row.in_deal or row.status["phase"] == "over":
            return not row.in_deal
        is_old = row.status["deal"] >= MOST_DEALS or row.header["dealer_key"] != self._key
        return row.is_full or (is_old and not self._carries_state)

    def _sittings(self, connection: Connection, now: float) -> list[str]:
        """End the sittings of those who left, begin those of newcomers, and add any new match to the rest."""
        going_on = select(sittings).where(sittings.c.table_id == self._table, sittings.c.ended.is_(None))
        before = {sitting.player: sitting for sitting in connection.execute(going_on)}
        ids = []
        for seat in self._seats:
            known = before.pop(seat["player"], None)
            sitting, count = (known.id, known.matches) if known else (secrets.token_hex(16), 0)
            ids.append(sitting)
            if not known:
                begun = {"id": sitting, "table_id": self._table, "player": seat["player"], "matches": 0}
                connection.execute(sittings.insert(), begun)
            if self._new:
                place = {"match": self._new.id, "seat": seat["seat"], "sitting": sitting, "number": count}
                connection.execute(
                    occupants.insert(), {**place, "player": seat["player"], "labelled": "label" in seat}
                )
                connection.execute(sittings.update().where(sittings.c.id == sitting), {"matches": count + 1})
                self.changed.append(sitting)
        for left in before.values():
            connection.execute(sittings.update().where(sittings.c.id == left.id), {"ended": now})
            self.changed.append(left.id)
        return ids
