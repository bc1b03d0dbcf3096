"""Streams a tar or tar.gz, one member at a time. It never seeks, so a pipe will do, and it writes nothing."""

import gzip
import io
import tarfile
import zlib
from collections.abc import Iterator
from typing import IO, Any, Self

from fairdeal.errors import InputError
from fairdeal.files.archives import CUT, is_litter
from fairdeal.files.decoding import MAX_FILE_BYTES, TOO_BIG
from fairdeal.files.opening import EMPTY_ARCHIVE, GZIP, SavedFile, Unpacker, within_memory

HEAD_BYTES = 2**16
"""So much of a file's start tells whether it is a tar."""

_DAMAGE = (tarfile.TarError, zlib.error, EOFError, OSError, ValueError, RecursionError)
_PIECE = 2**20
_BLANK = bytes(tarfile.BLOCKSIZE)


class _StrictMember(tarfile.TarInfo):
    """`tarfile` takes a damaged or missing header for the end, which would drop bundles without a word."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise tarfile.ReadError from None

    def _proc_member(self, archive: tarfile.TarFile) -> Any:
        # This is tarfile's hook for subclasses. It would read a long name of any length into memory.
        if not self.isreg() and self.size > _PIECE:
            raise tarfile.ReadError
        return super()._proc_member(archive)  # type: ignore[misc]


class _Rejoined(io.RawIOBase):
    """A stream with the head that was read from it put back, since a pipe can be read only once."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any, /) -> int:
        piece = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(piece)] = piece
        return len(piece)


def is_tar(head: bytes) -> bool:
    try:
        block = _content(head, io.BytesIO()).read(tarfile.BLOCKSIZE)
        if block == _BLANK:
            # A tar with no member is short, whereas a device may give zeros for ever.
            return len(head) < HEAD_BYTES
        # A label in a bundle may happen to spell a tar's mark at the very place, so the checksum counts too.
        return block[257:262] == b"ustar" and bool(tarfile.TarInfo.frombuf(block, "utf-8", "surrogateescape"))
    except _DAMAGE:
        return False


def untar(name: str, head: bytes, rest: IO[bytes]) -> Iterator[SavedFile]:
    """Links are passed over, since what they point to is a member of its own."""
    empty = True
    try:
        with tarfile.open(fileobj=_content(head, rest), mode="r|", tarinfo=_StrictMember) as archive:
            for member in _members(archive):
                empty = False
                if member.isreg() and not is_litter(member.name):
                    yield from _member(archive, member, f"{name}/{member.name.removeprefix('./')}")
            _require_end(archive)
    except _DAMAGE:
        raise InputError(CUT) from None
    if empty:
        raise InputError(EMPTY_ARCHIVE)


def _members(archive: tarfile.TarFile) -> Iterator[tarfile.TarInfo]:
    # With no member, `tarfile` has met the end already on opening, and would read on past it.
    while archive.offset and (member := archive.next()):
        # The list of members seen would grow with the archive.
        archive.members.clear()  # type: ignore[attr-defined]
        yield member


def _require_end(archive: tarfile.TarFile) -> None:
    """Two blank blocks end a tar, and only they tell it from one that was cut. `tarfile` has read the first.

    Reading on also checks gzip's checksum, and that nothing follows a header that was blanked.
    """
    size = 0
    while archive.fileobj and (rest := archive.fileobj.read(_PIECE)):
        if rest.strip(b"\0"):
            raise tarfile.ReadError
        size += len(rest)
    if not size or size % tarfile.BLOCKSIZE:
        raise tarfile.ReadError


def _member(archive: tarfile.TarFile, member: tarfile.TarInfo, name: str) -> Iterator[SavedFile]:
    try:
        content = archive.extractfile(member)
        if content is None or member.size > MAX_FILE_BYTES:
            raise InputError(TOO_BIG)
        with within_memory():
            for saved in Unpacker(limit_each=True).given(name, io.BytesIO(content.read())):
                yield saved._replace(zipped=True)
    except InputError as error:
        yield SavedFile(name, b"", error.text, zipped=True)


def _content(head: bytes, rest: IO[bytes]) -> io.BufferedIOBase:
    stream = io.BufferedReader(_Rejoined(head, rest))
    return gzip.GzipFile(fileobj=stream, mode="rb") if head.startswith(GZIP) else stream
