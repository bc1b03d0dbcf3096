"""Looking after a store: deadlines, purging and backing up."""

import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, case, select, true

from fairdeal.dealer.dealer import Dealer, Step
from fairdeal.errors import IllegalStep, InputError
from fairdeal.files.opening import naming
from fairdeal.files.writing import SQLITE_FULL_SYNC, sync_folder, write_new
from fairdeal.service.errors import DamagedMatch, NotFound, StoreError
from fairdeal.service.exporting import Exports
from fairdeal.service.folder import CannotSign
from fairdeal.service.records import MatchRow
from fairdeal.service.schema import get_setting, matches, put_setting, settings, steps
from fairdeal.service.stepping import Job, Stepper

_log = logging.getLogger("fairdeal")

# A longer silence of every process that keeps time is downtime.
_LONGEST_PAUSE = 2.0
_BEAT_SECONDS = 0.5
_WAITING = matches.update().where(matches.c.deadline.is_not(None))


class Upkeep:
    def __init__(self, stepper: Stepper, exports: Exports) -> None:
        self.stepper = stepper
        self.exports = exports
        self.database = stepper.database
        self._keeping_time = False

    def enforce_deadlines(self) -> list[str]:
        was_keeping_time, self._keeping_time = self._keeping_time, False
        with self._beating() as (connection, now, pause):
            if not was_keeping_time or pause > _LONGEST_PAUSE:
                # Players could not reach the dealer, so each wait starts again in full.
                connection.execute(_WAITING.values(deadline=matches.c.allowed + now))
        self._keeping_time = True
        return self._go_on_where_due(now, true())

    def keep_time(self, match: str) -> None:
        """Enforce one match's deadline, for a caller that waits on it."""
        now = time.time()
        with self.database.reading() as connection:
            pause = _pause(connection, now)
        if pause > _BEAT_SECONDS:
            with self._beating() as (connection, now, pause):
                if pause > _LONGEST_PAUSE:
                    # Callers come and go. If each one started the waits again, none might ever run out, so
                    # the players are given back just the time when nobody kept the clock.
                    later, in_full = matches.c.deadline + pause, matches.c.allowed + now
                    connection.execute(
                        _WAITING.values(deadline=case((later < in_full, later), else_=in_full))
                    )
        self._go_on_where_due(now, matches.c.id == match)

    @contextmanager
    def _beating(self) -> Iterator[tuple[Connection, float, float]]:
        """Note that somebody keeps time. Give the time, and how long it is since anybody did."""
        with self.database.writing() as connection:
            self.database.exclude_others(connection)
            self.stepper.guard.check(connection)
            now = time.time()
            yield connection, now, _pause(connection, now)
            put_setting(connection, "alive", repr(now))

    def _go_on_where_due(self, now: float, among: ColumnElement[bool]) -> list[str]:
        with self.database.reading() as connection:
            due = list(connection.scalars(select(matches.c.id).where(among, matches.c.deadline <= now)))

        def give_up_waiting(dealer: Dealer, row: MatchRow) -> Step:
            if row.deadline is None or row.deadline > now:
                return Step()
            return dealer.seal() if dealer.status.phase == "commit" else dealer.order()

        for match in due:
            try:
                self.stepper.step(Job(match, None, give_up_waiting))
            except (IllegalStep, InputError, StoreError) as error:
                if isinstance(error, CannotSign):
                    self._wait_again(match)
                # One damaged match must not stop the clock of the others.
                _log.warning("the deadline of match %s could not be enforced: %s", match, error)
        return due

    def _wait_again(self, match: str) -> None:
        """While nothing can be signed, the last seat to answer is turned away. That is downtime."""
        with self.database.writing() as connection:
            again = _WAITING.where(matches.c.id == match).values(deadline=matches.c.allowed + time.time())
            connection.execute(again)

    def purge(self, older_than_days: float, on_skip: Callable[[str, str], None] | None) -> int:
        before = time_before(older_than_days)
        with self.database.reading() as connection:
            self.stepper.guard.check(connection)
            old = select(matches.c.id).where(
                matches.c.changed <= before, matches.c.life.in_(("live", "retired"))
            )
            found = list(connection.scalars(old))
        count = 0
        for match in found:
            try:
                count += self._purge(match, before)
            except NotFound:
                # It has been deleted meanwhile.
                continue
            except (DamagedMatch, CannotSign, InputError) as error:
                # Its bundles cannot be made, so it keeps its secrets until it has been mended.
                _log.warning("match %s was not purged: %s", match, error)
                if on_skip:
                    on_skip(match, str(error))
        if not self.database.overwrite_deleted():
            _log.warning("another process is reading, so SQLite's log still has the secrets; purge again")
        return count

    def backup(self, target: Path) -> None:
        if self.database.file is None:
            raise InputError(
                "back PostgreSQL up with pg_dump, and run `fairdeal dealer recover` on restoring"
            )
        write_new(target, b"", private=True)
        unfinished = target.with_name(f"{target.name}.{os.getpid()}.part")
        try:
            write_new(unfinished, b"", private=True)
            with (
                closing(sqlite3.connect(self.database.file)) as live,
                closing(sqlite3.connect(unfinished)) as copy,
            ):
                copy.execute(SQLITE_FULL_SYNC)
                live.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
                # The copy knows that it is one, and signs nothing until it has been recovered.
                with copy:
                    copy.execute(f"INSERT OR REPLACE INTO {settings.name} VALUES ('backup', 'yes')")
            unfinished.replace(target)
            sync_folder(target)
        except (sqlite3.Error, InputError, OSError) as error:
            for path in (target, unfinished):
                with suppress(OSError):
                    path.unlink()
            with naming(target):
                raise InputError(f"the backup could not be written ({error})") from None

    def _purge(self, match: str, before: float) -> bool:
        with self.database.reading() as connection:
            row = MatchRow.find(connection, match)
        if row.changed > before:
            return False
        count = row.steps
        if row.life == "live" and row.in_deal:
            # A deal that was abandoned is aborted, so that it too has a bundle.
            self.stepper.step(
                Job(match, None, lambda d, now: d.abort("abandoned") if now.steps == count else Step())
            )
            with self.database.reading() as connection:
                row = MatchRow.find(connection, match)
            if row.steps != count + 1 or row.status["phase"] != "lock":
                return False
        for deal in row.ended_deals:
            self.exports.line(row, None, deal)
        with self.database.writing() as connection:
            if MatchRow.find(connection, match, lock=True).steps != row.steps:
                return False
            connection.execute(steps.delete().where(steps.c.match == match))
            gone = {"life": "purged", "allowed": None, "deadline": None}
            connection.execute(matches.update().where(matches.c.id == match), gone)
        self.stepper.dealers.forget(match)
        return True


def time_before(days: float) -> float:
    if not days >= 0:
        raise InputError("the number of days cannot be negative")
    return max(time.time() - days * 86_400, 0)


def _pause(connection: Connection, now: float) -> float:
    return now - float(get_setting(connection, "alive") or 0)
