"""Finds the files in folders and archives, and tells the bundles from the rest."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from fairdeal.errors import InputError
from fairdeal.files.archives import is_litter, unzip
from fairdeal.files.kinds import kind_of, mistaken_download
from fairdeal.files.opening import MAX_AUDITED_MEMBERS, SavedFile, unpack
from fairdeal.legacy.recognition import recognise
from fairdeal.text import Text

# BluffKing's proofs may hold 8 MiB of hex.
_LARGEST_OLDER_RECORD = 9 * 2**20

_UNLISTED = Text("the folder cannot be read ({cause})", "无法读取文件夹（{cause}）")
_SPECIAL = Text("it is a broken link, a pipe or a device, not a file", "这是失效的链接、管道或设备，不是文件")
_UNKNOWN = Text("it is not a fairdeal bundle", "不是 fairdeal 证明文件")


def files_in(paths: Sequence[Path], left_out: Collection[Path]) -> Iterator[SavedFile]:
    """Every file, one at a time. What cannot be read comes with a `fault`."""
    for found in _walk(paths, left_out):
        if isinstance(found, SavedFile):
            yield found
            continue
        try:
            yield from unpack(found, limit_each=True, tars=True)
        except InputError as error:
            yield SavedFile(str(found), b"", error.text)


def estimate_files(paths: Sequence[Path], left_out: Collection[Path]) -> int:
    """For showing progress. A tar has no index, so it counts as one."""
    total = 0
    for found in _walk(paths, left_out):
        members = 1
        if isinstance(found, Path) and found.suffix.lower() == ".zip" and os.path.isfile(found):
            with suppress(OSError, InputError), found.open("rb") as file:
                members = len(unzip(file, MAX_AUDITED_MEMBERS)[0])
        total += members
    return total


def sort_out(saved: SavedFile) -> Literal["bundle", "skipped"] | Text:
    """What a file is, or why it is unreadable. Only bundles go to workers: the others may hold secrets."""
    kind = kind_of(saved)
    if kind != "other":
        return "bundle" if kind == "bundle" else "skipped"
    try:
        saved.require_text()
    except InputError as error:
        return error.text
    with suppress(InputError):
        if len(saved.data) <= _LARGEST_OLDER_RECORD and recognise(saved.decode()):
            return "skipped"
    return mistaken_download(saved) or _UNKNOWN


def _walk(paths: Sequence[Path], left_out: Collection[Path]) -> Iterator[Path | SavedFile]:
    """Links are followed, but no folder is entered twice. Folders go in order, so that names are stable."""
    own = {os.path.realpath(path) for path in left_out}
    given = sorted(path for path in set(paths) if not own or os.path.realpath(path) not in own)
    folders = [path for path in reversed(given) if os.path.isdir(path)]
    yield from (path for path in given if not os.path.isdir(path))
    entered: set[str] = set()
    while folders:
        folder = folders.pop()
        real = os.path.realpath(folder)
        if real in entered:
            continue
        entered.add(real)
        inner = []
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    path = folder / entry.name
                    if is_litter(entry.name) or os.path.join(real, entry.name) in own:
                        continue
                    if os.path.isfile(path):
                        # A file that is called "-" must not be taken for standard input.
                        yield path.absolute() if str(path) == "-" else path
                    elif os.path.isdir(path):
                        inner.append(path)
                    else:
                        yield SavedFile(str(path), b"", _SPECIAL)
        except OSError as error:
            yield SavedFile(str(folder), b"", _UNLISTED.fill(cause=error.strerror))
        folders += sorted(inner, reverse=True)
