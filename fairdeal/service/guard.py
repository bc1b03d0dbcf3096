"""The restore guard, which keeps a dealer from signing a second history on an old copy of its database.

Nothing signed leaves a machine before the machine has a mark that only a database with that step can meet.
A step is stored first and marked second, so a crash between the two never makes the true database look old.
Such a step, like one that another machine stored, is marked by whoever first reads it out.

A copy that has one step has all that were stored before it began. So a step's mark replaces just the marks
that it checked beforehand, and steps that overlap each keep their own.

A recovery retires every match, so it meets all earlier marks, on every machine. Recoveries are ordered by
their time, since a restored database has forgotten those that came after its backup.
"""

import logging
import time
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Label, Row, Select, bindparam, select

from fairdeal.service import records
from fairdeal.service.database import Database
from fairdeal.service.errors import StoreError
from fairdeal.service.folder import Folder
from fairdeal.service.marks import NO_MATCH, DamagedMarks, Mark, MarkFile
from fairdeal.service.recent import Recent
from fairdeal.service.records import MatchRow
from fairdeal.service.schema import matches, put_setting, settings

_log = logging.getLogger("fairdeal")

_SAME_RESTORE_SECONDS = 86_400
_MOST_MARKS = 24
_MOST_REMEMBERED = 20_000

_OLD_DATABASE = (
    "the database is a backup, or older than the last step signed here, so going on could sign a second "
    "history; connect the current database, or run `fairdeal dealer recover`"
)
_NEEDLESS = (
    "nothing was retired: the database was recovered in the last day, and this machine sees no restore "
    "since; if you did restore it again, run `fairdeal dealer recover --force` before any dealer starts"
)


class Age(NamedTuple):
    """How a database stands against this machine's marks. `recovery` is 0 if it has had none."""

    marks: Sequence[Mark]
    recovery: int
    checkpoints: int
    is_backup: bool
    is_old: bool

    @classmethod
    def of(cls, marks: Sequence[Mark], found: Row[*tuple[Any, ...]]) -> "Age":
        recovery, checkpoints = int(found.recovery or 0), int(found.checkpoints or 0)

        def meets(place: int, mark: Mark) -> bool:
            if recovery > mark.recovery:
                return True
            if mark.match == NO_MATCH:
                return recovery == mark.recovery and checkpoints >= mark.reached
            return (getattr(found, f"steps_{place}") or 0) >= mark.reached

        is_backup = found.backup == "yes"
        is_old = is_backup or not all(meets(*each) for each in enumerate(marks))
        return cls(marks, recovery, checkpoints, is_backup, is_old)

    def require_current(self) -> "Age":
        if self.is_old:
            raise StoreError(_OLD_DATABASE)
        return self


class Guard:
    """Each method reads the marks before it asks the database, which then has every step that they name."""

    def __init__(self, folder: Folder, database: Database) -> None:
        self._database = database
        self._file = MarkFile(folder.path, database.id)
        self._marked: Recent[str, int] = Recent(_MOST_REMEMBERED)

    def check(self, connection: Connection) -> Age:
        """Raise `StoreError` unless the database may be signed for."""
        age = self._age(connection, self._file.read()).require_current()
        self._note_recovery(age)
        return age

    def lock_matches(
        self, connection: Connection, wanted: Sequence[str], *, skip_locked: bool
    ) -> tuple[dict[str, MatchRow], Age | None]:
        """Lock those matches' rows that exist, and with them learn the database's age."""
        marks = self._file.read()
        # A few sizes of statement serve for all, so that each is built and prepared once.
        size = 1 << (len(wanted) - 1).bit_length()
        values = {f"wanted_{place}": wanted[place % len(wanted)] for place in range(size)}
        found = connection.execute(_lock_query(len(marks), size, skip_locked), values | _named(marks)).all()
        return {row.id: MatchRow(row) for row in found}, Age.of(marks, found[0]) if found else None

    def note_steps(self, age: Age, reached: Mapping[str, int]) -> None:
        """Mark what one transaction has stored. `age` is what it found. A copy has all its steps or none."""
        self._file.add(Mark(age.recovery, *next(iter(reached.items()))), replacing=age.marks)
        for match, steps in reached.items():
            self._marked.put(match, steps)

    def cover(self, row: MatchRow) -> None:
        """Make sure that a match's steps are marked, before anything that they hold is given out."""
        if (self._marked.get(row.id) or 0) >= row.steps:
            return
        with self._database.reading() as connection:
            age = self._age(connection, self._file.read()).require_current()
        if len(age.marks) < _MOST_MARKS:
            self._file.add(Mark(age.recovery, row.id, row.steps))
        else:
            self._checkpoint()
        self._marked.put(row.id, row.steps)

    def recover(self, *, force: bool) -> int:
        with self._database.writing() as connection:
            self._database.exclude_others(connection)
            try:
                marks, damaged = self._file.read(), False
            except DamagedMarks:
                marks, damaged = [], True
            age = self._age(connection, marks)
            # A machine cannot notice every restore, so only a recent recovery stands in for this one.
            is_recent = abs(time.time() - age.recovery / 1_000_000) < _SAME_RESTORE_SECONDS
            if age.recovery and is_recent and not (force or damaged or age.is_old):
                self._note_recovery(age)
                _log.warning(_NEEDLESS)
                return 0
            live = matches.update().where(matches.c.life == "live")
            count = connection.execute(live.values(life="retired", allowed=None, deadline=None)).rowcount
            latest = max([age.recovery, *(mark.recovery for mark in marks)])
            recovery = max(latest + 1, int(time.time() * 1_000_000))
            put_setting(connection, "recovery", str(recovery))
            put_setting(connection, "backup", "no")
        if damaged:
            self._file.start_again(Mark(recovery, NO_MATCH, 0))
        elif not age.is_backup:
            # A backup is known by its own flag whenever it comes back. It may be on trial beside the
            # database in use, which this mark would stop.
            self._note_recovery(age._replace(recovery=recovery))
        return count

    def _note_recovery(self, age: Age) -> None:
        """Once a machine has seen a recovery, it refuses every copy from before it."""
        earlier = [mark for mark in age.marks if mark.recovery < age.recovery]
        if age.recovery and (earlier or not age.marks):
            self._file.add(Mark(age.recovery, NO_MATCH, 0), replacing=earlier)

    def _checkpoint(self) -> None:
        """Store a number whose one mark stands for the many that reads have added since the last step."""
        with self._database.writing() as connection:
            self._database.exclude_others(connection)
            age = self.check(connection)
            put_setting(connection, "checkpoints", str(age.checkpoints + 1))
        self._file.add(Mark(age.recovery, NO_MATCH, age.checkpoints + 1), replacing=age.marks)

    def _age(self, connection: Connection, marks: Sequence[Mark]) -> Age:
        return Age.of(marks, connection.execute(_age_query(len(marks)), _named(marks)).one())


def _named(marks: Sequence[Mark]) -> dict[str, str]:
    return {f"marked_{place}": mark.match for place, mark in enumerate(marks)}


# Every step runs one of these, and building a statement costs more than running it.
@cache
def _age_query(marks: int) -> Select[*tuple[Any, ...]]:
    marked = matches.alias("marked")
    columns: list[Label[Any]] = [
        select(settings.c.value).where(settings.c.name == name).scalar_subquery().label(name)
        for name in ("backup", "recovery", "checkpoints")
    ]
    for place in range(marks):
        steps = select(marked.c.steps).where(marked.c.id == bindparam(f"marked_{place}"))
        columns.append(steps.scalar_subquery().label(f"steps_{place}"))
    return select(*columns)


@cache
def _lock_query(marks: int, size: int, skip_locked: bool) -> Select[*tuple[Any, ...]]:
    wanted = matches.c.id.in_([bindparam(f"wanted_{place}") for place in range(size)])
    query = records.EXISTING.where(wanted).with_for_update(skip_locked=skip_locked)
    return query.add_columns(*_age_query(marks).selected_columns)
