"""Opens a file as somebody saved it: packed or plain, in any encoding. See spec/saved-files.md."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import IO, NamedTuple

from fairdeal.errors import InputError
from fairdeal.files.decoding import MAX_FILE_BYTES, NOT_TEXT, TOO_BIG, to_utf8
from fairdeal.files.fences import unfenced
from fairdeal.files.paths import is_named_saved_times
from fairdeal.text import Text, printable

# Each of 10,000 deals may count three times: as an entry, as a gzip part, and as the litter of a Mac.
MAX_MEMBERS = 40_000
MAX_AUDITED_MEMBERS = 1_000_000
MAX_LAYERS = 4

GZIP = b"\x1f\x8b"
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_PACKED = (GZIP, *_ZIP)

_IN_FILE = Text("{name}: {cause}", "{name}：{cause}")
_MISSING = Text("there is no such file", "文件不存在")
_FOLDER = Text("it is a folder, not a file", "这是文件夹，不是文件")
_UNREADABLE = Text("it cannot be read ({cause})", "无法读取（{cause}）")
_NO_MEMORY = Text("there is not enough memory to read it", "内存不足，无法读取")
_EMPTY = Text("the file is empty", "文件是空的")
EMPTY_ARCHIVE = Text("the archive is empty", "压缩包是空的")
_TOO_BIG_UNPACKED = Text("unpacked, it is past the limit of 256 MiB", "解压后超过 256 MiB 的上限")
_LAYERS = Text("its archives are nested more than 4 deep", "压缩包嵌套超过 4 层")


@contextmanager
def naming(name: object) -> Iterator[None]:
    """Put a file's name before the cause of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(_IN_FILE.fill(name=printable(str(name)), cause=error.text)) from None


@contextmanager
def within_memory() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise InputError(_NO_MEMORY) from None


class SavedFile(NamedTuple):
    """One file's content, as UTF-8 without a byte-order mark."""

    name: str
    data: bytes
    fault: Text | None = None
    """Why there is no text: it is an image, say. `data` is then empty, except in a wallet's times."""
    zipped: bool = False
    maybe_gb18030: bool = False

    def __repr__(self) -> str:
        return f"SavedFile({self.name!r})"

    @property
    def text(self) -> str:
        """Raises `InputError`, with the file's name, if it is empty or is not text."""
        with naming(self.name), within_memory():
            return self.decode()

    def decode(self) -> str:
        """`text`, for a caller that names the file itself."""
        self.require_text()
        try:
            return self.data.decode()
        except UnicodeDecodeError:
            raise InputError(NOT_TEXT) from None

    def require_text(self) -> None:
        if self.fault or not self.data or self.data.isspace():
            raise InputError(self.fault or _EMPTY)


def open_file(path: Path, *, limit_each: bool = False, tars: bool = False) -> Iterator[SavedFile]:
    """The file, or each file in a zip, unpacked only when it is asked for. `-` is standard input.

    The size limit is on everything in the file together. With `limit_each` it is on each member of a zip
    instead, and a member that cannot be unpacked comes with a `fault`, so that the rest are still read.
    With `tars`, a tar or tar.gz of any size is read too, and always in that way.
    """
    with naming(path):
        yield from unpack(path, limit_each=limit_each, tars=tars)


def unpack(path: Path, *, limit_each: bool = False, tars: bool = False) -> Iterator[SavedFile]:
    """`open_file`, for a caller that names the file itself."""
    try:
        with within_memory(), _opened(path) as stream:
            head = b""
            if tars:
                from fairdeal.files.tars import HEAD_BYTES, is_tar, untar

                if is_tar(head := stream.read(HEAD_BYTES)):
                    yield from untar(str(path), head, stream)
                    return
            file = stream if str(path) != "-" and stream.seekable() else _held(head, stream)
            yield from Unpacker(limit_each).given(str(path), file)
    except FileNotFoundError:
        raise InputError(_MISSING) from None
    except OSError as error:
        raise InputError(_FOLDER if path.is_dir() else _UNREADABLE.fill(cause=error.strerror)) from None


def _opened(path: Path) -> AbstractContextManager[IO[bytes]]:
    if str(path) != "-":
        return path.open("rb")
    return nullcontext(sys.stdin.buffer if sys.stdin else io.BytesIO())


def _held(head: bytes, stream: IO[bytes]) -> io.BytesIO:
    """Piece by piece, since one read reserves all that it is asked for, and a device may never end."""
    held = io.BytesIO()
    held.write(head)
    while piece := stream.read(2**16):
        held.write(piece)
        if held.tell() > MAX_FILE_BYTES:
            raise InputError(TOO_BIG)
    held.seek(0)
    return held


def _start(file: IO[bytes]) -> bytes:
    start = file.read(4)
    file.seek(0)
    return start


class Unpacker:
    """Keeps count of what one given file has unpacked to."""

    def __init__(self, limit_each: bool) -> None:
        self._limit_each = limit_each
        self._reset()

    def _reset(self) -> None:
        self._members = MAX_MEMBERS
        # Inner archives, under `True`, have their own allowance, so that no content is counted twice.
        self._left = {False: MAX_FILE_BYTES, True: MAX_FILE_BYTES}

    def given(self, name: str, file: IO[bytes]) -> Iterator[SavedFile]:
        size = file.seek(0, io.SEEK_END)
        file.seek(0)
        streamed = self._limit_each and _start(file) in _ZIP
        if size > MAX_FILE_BYTES and not streamed:
            raise InputError(TOO_BIG)
        return self._zip(name, file, 1, streamed=True) if streamed else self._any(name, file, 0, zipped=False)

    def _any(self, name: str, file: IO[bytes], layers: int, *, zipped: bool) -> Iterator[SavedFile]:
        while (start := _start(file)).startswith(_PACKED):
            from fairdeal.files.archives import gunzip

            layers += 1
            if layers > MAX_LAYERS:
                raise InputError(_LAYERS)
            if start in _ZIP:
                yield from self._zip(name, file, layers, streamed=self._limit_each and not zipped)
                return
            with file:
                file = self._unpacked(gunzip(file, self._count))
        with file:
            data = (file if isinstance(file, io.BytesIO) else _held(b"", file)).getvalue()
        try:
            data, maybe_gb18030 = to_utf8(data)
            data = unfenced(data)
        except InputError as error:
            # A wallet's times are read line by line, so that a stray byte costs only the line that it is in.
            yield SavedFile(name, data if is_named_saved_times(name) else b"", error.text, zipped)
        else:
            yield SavedFile(name, data, None, zipped, maybe_gb18030)

    def _zip(self, name: str, file: IO[bytes], layers: int, *, streamed: bool) -> Iterator[SavedFile]:
        from fairdeal.files.archives import unzip

        members, entries = unzip(file, MAX_AUDITED_MEMBERS if streamed else self._members)
        if not members:
            raise InputError(EMPTY_ARCHIVE)
        if not streamed:
            self._count(entries)
            if sum(size for _, size, _ in members) > MAX_FILE_BYTES:
                raise InputError(_TOO_BIG_UNPACKED)
        for member, _, content in members:
            inner = f"{name}/{member}"
            if not streamed:
                with naming(member):
                    yield from self._any(inner, self._unpacked(content()), layers, zipped=True)
                continue
            self._reset()
            try:
                yield from self._any(inner, self._unpacked(content()), layers, zipped=True)
            except InputError as error:
                yield SavedFile(inner, b"", error.text, zipped=True)

    def _unpacked(self, pieces: Iterable[bytes]) -> IO[bytes]:
        file, start = io.BytesIO(), b""
        for piece in pieces:
            file.write(piece)
            start += piece[: 4 - len(start)]
            if len(start) == 4 and file.tell() > self._left[start.startswith(_PACKED)]:
                raise InputError(_TOO_BIG_UNPACKED)
        self._left[start.startswith(_PACKED)] -= file.tell()
        if min(self._left.values()) < 0:
            raise InputError(_TOO_BIG_UNPACKED)
        file.seek(0)
        return file

    def _count(self, members: int = 1) -> None:
        from fairdeal.files.archives import CROWDED

        self._members -= members
        if self._members < 0:
            raise InputError(CROWDED)
