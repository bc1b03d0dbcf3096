"""The file in which a machine notes how far a database has come. `guard.py` says what the marks mean."""

import os
import re
import sys
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from fairdeal.errors import InputError
from fairdeal.files.writing import place_whole, sync_file
from fairdeal.service.errors import StoreError
from fairdeal.text import printable

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

NO_MATCH = "-"
# The file is rewritten in place at this size, so a step needs no new space on the disk.
_SIZE = 4_096
_MOST_BYTES = 65_536
_VERSION_1 = re.compile(rb"1 ([0-9a-f]{32}) ([0-9]{12})\n")
_VERSION_2 = re.compile(rb"2 ([0-9a-f]{8})\n((?:[0-9]+ (?:[0-9a-f]{32}|-) [0-9]+\n)*) *")


class Mark(NamedTuple):
    """After that recovery, the database had so many of a match's steps, or with `NO_MATCH` of checkpoints."""

    recovery: int
    match: str
    reached: int


class DamagedMarks(StoreError):
    """The file no longer says how far the database had come."""


class MarkFile:
    """Threads and processes share the file. Whatever goes wrong with it is a `StoreError`."""

    def __init__(self, data: Path, database: str) -> None:
        self._in_data = data / f"last-step-{database}"
        self.path = Path(os.environ.get("FAIRDEAL_GUARD") or data).absolute() / self._in_data.name
        self._failed = False

    def read(self) -> list[Mark]:
        """The marks, provided that more can be written, so that no step is stored only to be held back."""
        with self._opened() as file:
            content = os.read(file, _MOST_BYTES)
        marks = _parsed(content)
        # Without the lock, a write in progress looks like damage.
        return self.add() if marks is None or self._failed or len(content) < _SIZE else marks

    def add(self, *new: Mark, replacing: Collection[Mark] = ()) -> list[Mark]:
        """Change the marks, and have them on the disk before returning."""
        with self._opened() as file:
            with _locked(file):
                before = os.read(file, _MOST_BYTES)
                kept = [mark for mark in _whole(before, self.path) if mark not in replacing]
                marks = list({mark[:2]: mark for mark in sorted([*kept, *new])}.values())
                content = _text(marks).encode().ljust(len(before))
                os.lseek(file, 0, os.SEEK_SET)
                while content:
                    content = content[os.write(file, content) :]
            sync_file(file, data_only=True)
        self._failed = False
        return marks

    def start_again(self, mark: Mark) -> None:
        self._place([mark], replace=True)

    @contextmanager
    def _opened(self) -> Iterator[int]:
        # A file object makes more system calls, and after each a step waits for the interpreter's lock.
        flags = os.O_RDWR | getattr(os, "O_BINARY", 0)
        try:
            try:
                file = os.open(self.path, flags)
            except FileNotFoundError:
                # A guard that moves out of the data folder takes along what it knew there.
                moved = self._in_data.exists() and not self.path.exists()
                self._place(_whole(self._in_data.read_bytes(), self._in_data) if moved else [])
                file = os.open(self.path, flags)
            try:
                yield file
            finally:
                os.close(file)
        except OSError as error:
            self._failed = True
            raise self._unwritable(error.strerror) from None

    def _place(self, marks: Iterable[Mark], *, replace: bool = False) -> None:
        try:
            place_whole(self.path, _text(marks), replace=replace)
        except InputError as error:
            # The error names a scratch file, and ends with the system's cause in brackets.
            cause = str(error).rpartition("(")[2].removesuffix(")")
            raise self._unwritable(cause) from None

    def _unwritable(self, cause: str | None) -> StoreError:
        return StoreError(
            f"nothing is signed while the restore guard cannot be written ({printable(str(self.path))}: "
            f"{cause}); mend that, or set FAIRDEAL_GUARD to a writable folder that outlasts a restart"
        )


def _text(marks: Iterable[Mark]) -> str:
    lines = "".join(f"{recovery} {match} {reached}\n" for recovery, match, reached in marks)
    return f"2 {zlib.crc32(lines.encode()):08x}\n{lines}".ljust(_SIZE)


def _parsed(content: bytes) -> list[Mark] | None:
    if found := _VERSION_1.fullmatch(content):
        return [Mark(0, found[1].decode(), int(found[2]))]
    found = _VERSION_2.fullmatch(content)
    if not found or int(found[1], 16) != zlib.crc32(found[2]):
        return None
    lines = map(str.split, found[2].decode().splitlines())
    return [Mark(int(recovery), match, int(reached)) for recovery, match, reached in lines]


def _whole(content: bytes, path: Path) -> list[Mark]:
    marks = _parsed(content)
    if marks is None:
        raise DamagedMarks(
            f"nothing is signed while the restore guard {printable(str(path))} is damaged; delete it if you "
            "are sure that the database was not restored, and otherwise run `fairdeal dealer recover`"
        )
    return marks


@contextmanager
def _locked(file: int) -> Iterator[None]:
    _set_lock(file, held=True)
    try:
        yield
    finally:
        _set_lock(file, held=False)


def _set_lock(file: int, *, held: bool) -> None:
    if sys.platform == "win32":
        # Windows bars readers from a locked byte, so it is one that they never reach.
        os.lseek(file, _MOST_BYTES, os.SEEK_SET)
        msvcrt.locking(file, msvcrt.LK_LOCK if held else msvcrt.LK_UNLCK, 1)
        os.lseek(file, 0, os.SEEK_SET)
    else:
        fcntl.flock(file, fcntl.LOCK_EX if held else fcntl.LOCK_UN)
