"""Bundles, alone or packed, as streams of bytes. Each deal gives a piece, which may be empty.

So whoever drives several can let them take turns. Between pieces a stream holds no lock or connection.
What can be refused is refused before the first piece.
"""

import io
import logging
import tarfile
import time
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from sqlalchemy import func, select

from fairdeal.dealer.export import make_bundle
from fairdeal.errors import IllegalStep, InputError
from fairdeal.parsing import to_line
from fairdeal.service.database import Database
from fairdeal.service.errors import DamagedMatch, NotFound
from fairdeal.service.exporting import Exports
from fairdeal.service.folder import CannotSign
from fairdeal.service.records import MatchRow
from fairdeal.service.room.ids import Time, check_id
from fairdeal.service.room.searching import span_of
from fairdeal.service.room.sittings import read_sitting
from fairdeal.service.schema import deals

_log = logging.getLogger("fairdeal")

# A verifier reports this file in place of the deals that are missing.
_EXCUSE = to_line(
    {"error": {"code": "unavailable", "message": "the dealer could not export all of this match"}}
).encode()
_DEALS_A_FILE = 200
_MATCHES_A_QUERY = 2_000
_CLOSING = "]}\n"
_GZIP = 31


class Downloads:
    def __init__(self, exports: Exports) -> None:
        self._exports = exports
        self._database = exports.database

    def bundle(self, match: str, seat: int | None, deal: int | None) -> Iterator[bytes]:
        with self._database.reading() as connection:
            row = MatchRow.find(connection, match)
        return self._bundle(row, seat, self._exports.numbers(row, seat, None if deal is None else [deal]))

    def sitting(self, sitting: str) -> Iterator[bytes]:
        """A zip of the player's bundles."""
        seats = self._seats(sitting)
        for first in seats:
            return self._zip(chain([first], seats))
        raise IllegalStep("no deal of the sitting has ended, or none is kept")

    def public(self, since: Time | None, until: Time | None, table: str | None) -> Iterator[bytes]:
        """A tar.gz of the public bundles of the deals that ended in that time, one file a deal.

        Their matches' earlier deals come too, since an audit takes a missing one for a gap.
        """
        first, last = span_of(since, until)
        wanted = select(deals.c.match, func.max(deals.c.deal)).group_by(deals.c.match).order_by(deals.c.match)
        wanted = wanted.where(
            deals.c.ended >= (first or 0), deals.c.ended < (time.time() if last is None else last)
        )
        if table is not None:
            wanted = wanted.where(deals.c.table_id == check_id("table", table))

        def files() -> Iterator[tuple[str, bytes]]:
            after = ""
            while True:
                with self._database.reading() as connection:
                    page = connection.execute(
                        wanted.where(deals.c.match > after).limit(_MATCHES_A_QUERY)
                    ).all()
                for after, latest in page:
                    yield from self._public_files(after, latest)
                if len(page) < _MATCHES_A_QUERY:
                    return

        return _tar_gz(files())

    def _bundle(self, row: MatchRow, seat: int | None, numbers: Sequence[int]) -> Iterator[bytes]:
        self._exports.guard.cover(row)
        before = _opening(row, seat)
        for number in numbers:
            after = _CLOSING if number == numbers[-1] else ""
            yield (before + self._exports.line(row, seat, number).rstrip() + after).encode()
            before = ","

    def _seats(self, sitting: str) -> Iterator[tuple[MatchRow, int]]:
        """The sitting's matches in which a deal has ended."""
        start = 0
        while True:
            try:
                with self._database.reading() as connection:
                    page = read_sitting(connection, sitting, start)["matches"]
            except NotFound:
                if not start:
                    raise
                # It was deleted meanwhile.
                return
            if not page:
                return
            start += len(page)
            for sat in filter(None, page):
                if (row := _kept_row(self._database, sat["match"])) and row.ended_deals:
                    yield row, sat["seat"]

    def _zip(self, seats: Iterator[tuple[MatchRow, int]]) -> Iterator[bytes]:
        sink = _Sink()
        with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED) as archive:
            for row, seat in seats:
                for first in row.ended_deals[::_DEALS_A_FILE]:
                    name = f"{row.id}.seat-{seat}" + (f".from-{first}" if first > 1 else "")
                    numbers = row.ended_deals[first - 1 : first - 1 + _DEALS_A_FILE]
                    whole = _WholeDeals(self._exports, row, seat, numbers)
                    lines = (line for _, line in whole)
                    if line := next(lines, None):
                        with archive.open(f"{name}.json", "w") as file:
                            file.write((_opening(row, seat) + line).encode())
                            yield sink.take()
                            for line in lines:
                                file.write(f",{line}".encode())
                                yield sink.take()
                            file.write(_CLOSING.encode())
                    if whole.lacks_some:
                        archive.writestr(f"{name}.error.json", _EXCUSE)
        yield sink.take()

    def _public_files(self, match: str, latest: int) -> Iterator[tuple[str, bytes]]:
        if row := _kept_row(self._database, match):
            whole, opening = _WholeDeals(self._exports, row, None, range(1, latest + 1)), _opening(row, None)
            for number, line in whole:
                yield f"{match}.deal-{number}.json", (opening + line + _CLOSING).encode()
            if whole.lacks_some:
                yield f"{match}.error.json", _EXCUSE


class _WholeDeals:
    """The number and export of each deal that can be exported. A damaged one must not withhold the rest."""

    def __init__(self, exports: Exports, row: MatchRow, seat: int | None, numbers: range) -> None:
        self._exports, self._row, self._seat, self._numbers = exports, row, seat, numbers
        self.lacks_some = False

    def __iter__(self) -> Iterator[tuple[int, str]]:
        self._exports.guard.cover(self._row)
        for number in self._numbers:
            try:
                yield number, self._exports.line(self._row, self._seat, number).rstrip()
            except (DamagedMatch, CannotSign, InputError, IllegalStep) as error:
                if not _kept_row(self._exports.database, self._row.id):
                    # It was deleted meanwhile, which is no damage.
                    return
                if not self.lacks_some:
                    _log.warning("match %s was not exported in full: %s", self._row.id, error)
                self.lacks_some = True
                if isinstance(error, CannotSign):
                    # A silent hook would take seconds for each deal.
                    return


def _kept_row(database: Database, match: str) -> MatchRow | None:
    with suppress(NotFound), database.reading() as connection:
        return MatchRow.find(connection, match)
    return None


def _opening(row: MatchRow, seat: int | None) -> str:
    """A bundle's text as far as its first deal."""
    return to_line(make_bundle(row.header, seat, [])).removesuffix(_CLOSING)


def _tar_gz(files: Iterator[tuple[str, bytes]]) -> Iterator[bytes]:
    packer, now = zlib.compressobj(1, wbits=_GZIP), int(time.time())
    for name, content in files:
        member = tarfile.TarInfo(name)
        member.size, member.mtime = len(content), now
        yield packer.compress(member.tobuf() + content + bytes(-len(content) % tarfile.BLOCKSIZE))
    yield packer.compress(bytes(2 * tarfile.BLOCKSIZE)) + packer.flush()


class _Sink(io.RawIOBase):
    """A file that cannot seek, so that `zipfile` writes each byte once."""

    def __init__(self) -> None:
        self._held = bytearray()

    def write(self, data: object) -> int:
        before = len(self._held)
        self._held += data  # type: ignore[arg-type]
        return len(self._held) - before

    def take(self) -> bytes:
        taken, self._held = bytes(self._held), bytearray()
        return taken
