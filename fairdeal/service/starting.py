"""Starts a match, whether the operator asks for one or a table's seats have changed."""

import json
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from fairdeal.core.messages import Mode
from fairdeal.dealer.dealer import Seat
from fairdeal.errors import InputError
from fairdeal.games.base import Options
from fairdeal.service.answers import Created, SeatToken
from fairdeal.service.changes import Changes, Request
from fairdeal.service.database import Collision
from fairdeal.service.dealers import KeptDealer
from fairdeal.service.guard import Age
from fairdeal.service.records import MatchRow
from fairdeal.service.room.ids import check_id
from fairdeal.service.schema import matches, occupants
from fairdeal.service.stepping import Stepper

LONGEST_WAIT = 86_400


class Settings(NamedTuple):
    """What a match has besides its header. Each is a column of its row."""

    commit_seconds: float
    reveal_seconds: float
    table_id: str | None
    strict_auto: bool

    def checked(self) -> "Settings":
        if not all(0 < seconds <= LONGEST_WAIT for seconds in self[:2]):
            raise InputError(f"a deadline is more than 0 and at most {LONGEST_WAIT} seconds")
        if self.table_id is not None:
            check_id("table", self.table_id)
        return Settings(float(self[0]), float(self[1]), self.table_id, bool(self.strict_auto))


class NewMatch:
    """Call `insert` in a transaction, and `stored` once that has been committed."""

    _age: Age

    def __init__(
        self,
        stepper: Stepper,
        game: str | Mapping[str, Any],
        seats: Sequence[Seat | str],
        options: Options | None,
        mode: Mode,
    ) -> None:
        self._stepper = stepper
        self._dealer = KeptDealer(stepper.folder.current_key(), game, seats, options, mode=mode)
        self._started = self._dealer.start()
        self.id = self._dealer.match
        self.header: dict[str, Any] = dict(self._started.updates[0]["entry"])

    def insert(self, connection: Connection, settings: Settings, request: Request | None = None) -> None:
        self._age = self._stepper.guard.check(connection)
        values = {
            "id": self.id,
            "header": json.dumps(self.header),
            "life": "live",
            "steps": 0,
            "status": "{}",
        }
        values |= {"request_id": request and request.id, "request": request and request.content}
        connection.execute(matches.insert(), {**values, **settings._asdict(), "changed": time.time()})
        row, changes = MatchRow.find(connection, self.id), Changes(self._stepper.folder)
        changes.add(row, self._dealer.status, self._started, None, row.bots)
        changes.write(connection)

    def stored(self) -> None:
        self._stepper.guard.note_steps(self._age, {self.id: 1})
        with self._stepper.dealers.holding(self.id) as kept:
            if kept.dealer is None:
                kept.put(self._dealer, 1)


def create(
    stepper: Stepper, new: NewMatch, settings: Settings, players: Sequence[str | None], request_id: str | None
) -> Created:
    """Start a plain match. `players` has an id or None for each seat of the roster, or is empty."""
    header, folder = new.header, stepper.folder
    numbers = [seat["seat"] for seat in header["roster"]]
    if isinstance(players, str) or len(players) not in (0, len(numbers)):
        raise InputError("give one player's id for each seat, or none at all")
    named = [
        {"match": new.id, "seat": seat, "player": check_id("player", player), "labelled": True}
        for seat, player in zip(numbers, players, strict=False)
        if player is not None
    ]
    asked = [header["game"], header["roster"], settings.commit_seconds, settings.reveal_seconds]
    # A request that uses nothing newer must hash as it did in version 1, where it may have been stored.
    if named or any(settings[2:]):
        asked += [*settings[2:], list(players)]
    if header["mode"] != "dealer":
        asked.append(header["mode"])
    request = Request.of(folder, request_id, asked)
    try:
        with stepper.database.writing() as connection:
            new.insert(connection, settings, request)
            if named:
                connection.execute(occupants.insert(), named)
        new.stored()
    except Collision:
        with stepper.database.reading() as connection:
            earlier = connection.execute(select(matches).where(matches.c.request_id == request.id)).one()
        request.require_same(earlier.request)
        header = json.loads(earlier.header)
    match = header["match"]
    tokens: list[SeatToken] = [{"seat": seat, "token": folder.seat_token(match, seat)} for seat in numbers]
    return {"match": match, "dealer_key": header["dealer_key"], "seats": tokens}
