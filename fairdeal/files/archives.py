"""Unpacks gzip and zip in bounded time and memory. Nothing is written to the disk."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO

from fairdeal.errors import InputError
from fairdeal.files.decoding import DOCUMENT
from fairdeal.text import Text

_CHUNK = 2**20
_LITTER = ("__macosx", ".ds_store", "thumbs.db", "desktop.ini")
_OFFICE_PARTS = ("[Content_Types].xml", "META-INF/manifest.xml")
_INDEX_BYTES_EACH = 200
_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800

CROWDED = Text("the archive holds too many files", "压缩包里的文件太多")
CUT = Text(
    "the archive is cut off before its end or damaged; download it again",
    "压缩包不完整（中途被截断）或已损坏，请重新下载",
)
_ENCRYPTED = Text("it is encrypted with a password; unpack it first", "已用密码加密，请先解压")
_METHOD = Text(
    "it is compressed by a method that fairdeal does not read; unpack it first",
    "不支持这种压缩方式，请先解压",
)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except NotImplementedError:
        raise InputError(_METHOD) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, OSError):
        raise InputError(CUT) from None


def gunzip(file: IO[bytes], count_part: Callable[[], None]) -> Iterator[bytes]:
    """The content, in pieces. The `gzip` module would follow millions of empty parts without a word."""
    waiting = b""
    with _explained():
        while waiting := waiting or file.read(_CHUNK // 64):
            waiting = waiting.lstrip(b"\0")
            if not waiting:
                continue
            count_part()
            part = zlib.decompressobj(wbits=31)
            while not part.eof:
                waiting = waiting or file.read(_CHUNK // 64)
                piece = part.decompress(waiting, _CHUNK)
                if not (piece or waiting or part.eof):
                    raise EOFError
                waiting = part.unused_data if part.eof else part.unconsumed_tail
                yield piece


class _Guarded:
    """`zipfile` reads a whole index at once and builds an object for each entry, so one read is capped."""

    def __init__(self, file: IO[bytes], most: int) -> None:
        self._file, self._most = file, most
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1, /) -> bytes:
        if size > self._most:
            raise InputError(CROWDED)
        return self._file.read(size)


Member = tuple[str, int, Callable[[], Iterator[bytes]]]
"""A name, the size that the content cannot pass, and a way to get the content in pieces."""


def unzip(file: IO[bytes], most_entries: int) -> tuple[list[Member], int]:
    """The files that a person put in a zip, and the count of its entries with folders and litter."""
    with _explained():
        archive = zipfile.ZipFile(_Guarded(file, max(most_entries * _INDEX_BYTES_EACH, 2 * _CHUNK)))
    entries = archive.infolist()
    if len(entries) > most_entries:
        raise InputError(CROWDED)
    if any(entry.filename in _OFFICE_PARTS for entry in entries):
        raise InputError(DOCUMENT)
    named = ((_name(entry), entry) for entry in entries)
    members: list[Member] = [
        (name, entry.file_size, partial(_content, archive, entry))
        for name, entry in named
        if not name.endswith("/") and not is_litter(name)
    ]
    return members, len(entries)


def is_litter(name: str) -> bool:
    """Whether macOS or Windows added the file on its own."""
    parts = name.lower().split("/")
    return parts[-1].startswith("._") or any(part in _LITTER for part in parts)


def _name(entry: zipfile.ZipInfo) -> str:
    name = entry.orig_filename
    if not entry.flag_bits & _UTF8_FLAG and not name.isascii():
        for encoding in ("utf-8", "gb18030"):
            with suppress(UnicodeError):
                name = name.encode("cp437").decode(encoding)
                break
    return name.replace("\\", "/")


def _content(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[bytes]:
    if entry.flag_bits & _ENCRYPTED_FLAG:
        raise InputError(_ENCRYPTED)
    # With its other methods, `zipfile` puts no bound on what one read unpacks.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(_METHOD)
    with _explained(), archive.open(entry) as member:
        yield from iter(partial(member.read, _CHUNK), b"")
