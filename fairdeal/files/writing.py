"""Writes files so that nothing is lost: never over another file, and on the disk before returning."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fairdeal.errors import InputError
from fairdeal.files.paths import AnyPath
from fairdeal.parsing import is_torn
from fairdeal.text import Text, printable

try:
    import fcntl
except ImportError:
    fcntl = None  # type: ignore[assignment]

SQLITE_FULL_SYNC = "PRAGMA fullfsync = ON"
"""Makes an SQLite connection sync as `sync_file` does."""

_EXISTS = Text("{name}: it already exists, and is left as it is", "{name}：文件已存在，未作改动")
_UNWRITABLE = Text("{name}: it cannot be written ({cause})", "{name}：无法写入（{cause}）")
_UNSUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY, errno.EINVAL)
_OWNER_ONLY = 0o600
_BINARY = getattr(os, "O_BINARY", 0)


@contextmanager
def _explained(path: AnyPath) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise InputError(_EXISTS.fill(name=printable(str(path)))) from None
    except OSError as error:
        raise InputError(_UNWRITABLE.fill(name=printable(str(path)), cause=error.strerror)) from None


def refuse_existing(path: AnyPath) -> None:
    """Say before any long work that its result would have nowhere to go."""
    with _explained(path):
        if os.path.lexists(path):
            raise FileExistsError


def write_new(path: AnyPath, content: str | bytes, *, private: bool = False) -> None:
    """Write a file that does not exist yet. A `private` one is readable by its owner alone."""
    with _explained(path):
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY
        descriptor = os.open(path, flags, _OWNER_ONLY if private else 0o666)
        try:
            with open(descriptor, "wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                sync_file(descriptor)
        except OSError:
            os.unlink(path)
            raise
        sync_folder(Path(path))


def place_whole(path: Path, content: str, *, replace: bool = False, scratch: Path | None = None) -> None:
    """Put a private file in place in one stroke. Unless `replace`, a file that is there already wins.

    A crash may leave a copy in the folder `scratch`, or else beside the file.
    """
    if path.exists() and not replace:
        return
    unfinished = (scratch or path.parent) / f".{path.name}.{os.urandom(8).hex()}"
    write_new(unfinished, content, private=True)
    with _explained(path):
        try:
            with suppress(FileExistsError):
                (os.replace if replace else os.link)(unfinished, path)
        finally:
            unfinished.unlink(missing_ok=True)
        sync_folder(path)


def make_private_folder(path: Path) -> None:
    """Make a folder that only its owner can enter, durably, unless there is one."""
    if not path.is_dir():
        with _explained(path):
            path.mkdir(0o700, parents=True, exist_ok=True)
            sync_folder(path)


def append_lines(path: AnyPath, lines: str) -> None:
    """Append a `Step`'s or `Reply`'s `save` to a file that only its owner can read, durably.

    A last line that a crash tore is cut off first. Nothing was sent on the strength of it.
    """
    target = Path(path)
    with _explained(target):
        descriptor = os.open(target, os.O_RDWR | os.O_CREAT | _BINARY, _OWNER_ONLY)
        with open(descriptor, "r+b") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            if size and file.read(1) != b"\n":
                file.seek(0)
                whole, newline, last = file.read().rpartition(b"\n")
                if not is_torn(last.decode(errors="replace")):
                    file.write(b"\n")
                else:
                    file.truncate(file.seek(len(whole + newline)))
            file.write(lines.encode())
            file.flush()
            sync_file(descriptor)
        if not size:
            sync_folder(target)


def sync_file(descriptor: int, *, data_only: bool = False) -> None:
    """Put an open file on the disk. With `data_only`, its times may be left out, which is faster."""
    # On macOS, `fsync` leaves the data in the drive's cache, where a power cut loses it.
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        try:
            fcntl.fcntl(descriptor, full_sync)
            return
        except OSError as error:
            # Some file systems lack it. Any other failure may have lost data, which `fsync` would not tell.
            if error.errno not in _UNSUPPORTED:
                raise
    (getattr(os, "fdatasync", os.fsync) if data_only else os.fsync)(descriptor)


def sync_folder(path: Path) -> None:
    """A new file is durable only once its folder is. Windows has no way to ask for that, and needs none."""
    if os.name == "posix":
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            sync_file(descriptor)
        finally:
            os.close(descriptor)
