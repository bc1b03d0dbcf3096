"""Makes each deal's exports once and keeps them. Proving holds no lock, so it holds up no table."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress

from sqlalchemy import select

from fairdeal.core.messages import MAX_DEALS, Bundle
from fairdeal.dealer.export import make_bundle
from fairdeal.errors import IllegalStep
from fairdeal.parsing import to_line
from fairdeal.service import records
from fairdeal.service.database import Collision, Database
from fairdeal.service.errors import DamagedMatch
from fairdeal.service.folder import Folder
from fairdeal.service.guard import Guard
from fairdeal.service.records import MatchRow
from fairdeal.service.schema import exports

_PUBLIC = -1


class Exports:
    def __init__(self, folder: Folder, database: Database, guard: Guard) -> None:
        self.folder = folder
        self.database = database
        self.guard = guard

    def bundle(self, row: MatchRow, seat: int | None, deals: Iterable[int] | None) -> Bundle:
        numbers = self.numbers(row, seat, deals)
        self.guard.cover(row)
        return make_bundle(row.header, seat, [json.loads(self.line(row, seat, number)) for number in numbers])

    def numbers(self, row: MatchRow, seat: int | None, deals: Iterable[int] | None) -> Sequence[int]:
        """The deals of a bundle that may be exported."""
        if seat is not None:
            row.require_seat(seat)
        numbers = row.ended_deals if deals is None else sorted(set(deals))
        if not numbers or any(number not in row.ended_deals for number in numbers):
            raise IllegalStep("only deals that have ended can be exported")
        if len(numbers) > MAX_DEALS:
            raise IllegalStep(f"a bundle holds at most {MAX_DEALS} deals; export them in parts")
        return numbers

    def line(self, row: MatchRow, seat: int | None, number: int) -> str:
        """An exported deal, as a line of JSON."""
        column = _PUBLIC if seat is None else seat
        sealed = self._stored(row.id, number, column)
        if sealed is None:
            self._prove(row, number)
            sealed = self._stored(row.id, number, column)
        if sealed is None:
            raise DamagedMatch(f"the database lacks deal {number} of match {row.id}")
        line = self.folder.unseal(row.id, f"export {number} {column}", sealed)
        if row.is_blind and seat is not None:
            return to_line({**json.loads(self.line(row, None, number)), **json.loads(line)})
        return line

    def _stored(self, match: str, deal: int, column: int) -> bytes | None:
        place = (exports.c.match == match, exports.c.deal == deal, exports.c.seat == column)
        with self.database.reading() as connection:
            sealed: bytes | None = connection.scalar(select(exports.c.sealed).where(*place))
        return sealed

    def _prove(self, row: MatchRow, number: int) -> None:
        with self.database.reading() as connection:
            journal = records.read_deal(connection, self.folder, row.id, number)
        if not journal:
            # A purge got there first, and stored the exports.
            return
        dealer = records.restore(self.folder, row, journal)
        rows = []
        for column in (_PUBLIC, *row.seats):
            (deal,) = dealer.export(None if column == _PUBLIC else column, [number])["deals"]
            # At a blind table a seat's export is the public one, but for its signature.
            kept = {"signature": deal["signature"]} if row.is_blind and column != _PUBLIC else deal
            sealed = self.folder.seal(row.id, f"export {number} {column}", to_line(kept))
            rows.append({"match": row.id, "deal": number, "seat": column, "sealed": sealed})
        # If another process was first, its proofs stand, so that every download is the same.
        with suppress(Collision), self.database.writing() as connection:
            # A match that was deleted meanwhile must stay so.
            MatchRow.find(connection, row.id, lock=True)
            connection.execute(exports.insert(), rows)
