"""Writes an archive that comes in pieces to a new file, or to a pipe."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import click

from fairdeal import InputError
from fairdeal.files import naming, refuse_existing

_PIPE = "-"


def _usable(_: click.Context, __: click.Parameter, file: str) -> str:
    if file == _PIPE:
        if sys.stdout.isatty():
            raise InputError("an archive is not written to a terminal; name a file, or use a pipe")
    elif not os.path.basename(file):
        raise InputError("FILE must be the name of a new file, or -")
    else:
        refuse_existing(file)
    return file


archive_argument = click.argument("file", callback=_usable)


def save_archive(file: str, pieces: Iterable[bytes], *, private: bool) -> object:
    """Give the step's answer. On standard output the archive is the whole answer, so the command ends."""
    if file == _PIPE:
        sys.stdout.buffer.writelines(pieces)
        raise click.exceptions.Exit(0)
    # The file gets its name only once it is whole, so even a kill leaves nothing that could be taken for it.
    unfinished = Path(file).with_name(f".fairdeal-{os.urandom(8).hex()}.part")
    try:
        mode = 0o600 if private else 0o666
        with open(unfinished, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as target:
            target.writelines(pieces)
            target.flush()
            os.fsync(target.fileno())
        _name(unfinished, file)
    except OSError as error:
        with naming(file):
            raise InputError(f"it cannot be written ({error.strerror})") from None
    finally:
        with suppress(OSError):
            unfinished.unlink()
    return {"file": file}


def _name(unfinished: Path, file: str) -> None:
    try:
        # Unlike renaming, linking never replaces a file that has appeared meanwhile.
        os.link(unfinished, file)
    except OSError:
        refuse_existing(file)
        # Some file systems have no links.
        unfinished.rename(file)
