"""Paths as callers give them, and the one file name that has a meaning."""

import os
from collections.abc import Iterable
from pathlib import Path

AnyPath = str | os.PathLike[str]

SAVED_TIMES = "saved-times.jsonl"


def path_list(paths: AnyPath | Iterable[AnyPath]) -> list[Path]:
    """One path or several. A string is never taken for a list of letters."""
    return [Path(paths)] if isinstance(paths, (str, os.PathLike)) else [Path(path) for path in paths]


def is_named_saved_times(name: str) -> bool:
    return os.path.basename(name) == SAVED_TIMES
