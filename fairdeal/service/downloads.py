"""Bundles, alone or packed, as streams of bytes. Each deal gives a piece, which may be empty.

So whoever drives several can let them take turns. Between pieces a stream holds no lock or connection.
What can be refused is refused before the first piece.
"""

import io
import tarfile
import time
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from sqlalchemy import func, select

from fairdeal.dealer.export import make_bundle
from fairdeal.errors import IllegalStep
from fairdeal.parsing import to_line
from fairdeal.service.errors import DamagedMatch, NotFound
from fairdeal.service.exporting import Exports
from fairdeal.service.folder import CannotSign
from fairdeal.service.records import MatchRow
from fairdeal.service.room.ids import Time, check_id
from fairdeal.service.room.searching import span_of
from fairdeal.service.room.sittings import read_sitting
from fairdeal.service.schema import deals

_DEALS_A_FILE = 200
_MATCHES_A_QUERY = 2_000
_CLOSING = "]}\n"
_GZIP = 31


class Downloads:
    def __init__(self, exports: Exports) -> None:
        self._exports = exports
        self._database = exports.database

    def bundle(self, match: str, seat: int | None, deal: int | None) -> Iterator[bytes]:
        row = self._row(match)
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

    def _row(self, match: str) -> MatchRow:
        with self._database.reading() as connection:
            return MatchRow.find(connection, match)

    def _bundle(self, row: MatchRow, seat: int | None, numbers: Sequence[int]) -> Iterator[bytes]:
        self._exports.guard.cover(row)
        before = to_line(make_bundle(row.header, seat, [])).removesuffix(_CLOSING)
        for number in numbers:
            after = _CLOSING if number == numbers[-1] else ""
            yield (before + self._exports.line(row, seat, number).rstrip() + after).encode()
            before = ","

    def _seats(self, sitting: str) -> Iterator[tuple[MatchRow, int]]:
        """The sitting's matches in which a deal has ended."""
        start = 0
        while True:
            with self._database.reading() as connection:
                page = read_sitting(connection, sitting, start)["matches"]
            if not page:
                return
            start += len(page)
            for sat in filter(None, page):
                with suppress(NotFound):
                    if (row := self._row(sat["match"])).ended_deals:
                        yield row, sat["seat"]

    def _zip(self, seats: Iterator[tuple[MatchRow, int]]) -> Iterator[bytes]:
        sink = _Sink()
        with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED) as archive:
            for row, seat in seats:
                for first in row.ended_deals[::_DEALS_A_FILE]:
                    numbers = row.ended_deals[first - 1 : first - 1 + _DEALS_A_FILE]
                    name = f"{row.id}.seat-{seat}" + (f".from-{first}" if first > 1 else "")
                    try:
                        # A file that has been begun cannot be taken back, so its deals are tried first.
                        for number in numbers:
                            self._exports.line(row, seat, number)
                            yield b""
                    except (DamagedMatch, CannotSign, NotFound) as error:
                        archive.writestr(*_excuse(name, error))
                        continue
                    with archive.open(f"{name}.json", "w") as file:
                        for piece in self._bundle(row, seat, numbers):
                            file.write(piece)
                            yield sink.take()
        yield sink.take()

    def _public_files(self, match: str, latest: int) -> Iterator[tuple[str, bytes]]:
        try:
            row = self._row(match)
            for number in range(1, latest + 1):
                yield f"{match}.deal-{number}.json", b"".join(self._bundle(row, None, [number]))
        except (DamagedMatch, CannotSign, NotFound) as error:
            yield _excuse(match, error)


def _excuse(name: str, error: Exception) -> tuple[str, bytes]:
    """One damaged match must not withhold the rest. A verifier reports this file in its place."""
    code = "not-found" if isinstance(error, NotFound) else "unavailable"
    problem = {"code": code, "message": "the dealer could not export this match"}
    return f"{name}.error.json", to_line({"error": problem}).encode()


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
