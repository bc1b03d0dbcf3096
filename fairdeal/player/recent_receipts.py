"""Keeps a receipt's latest deal in memory between steps, for as long as its file does not change.

With fresh draws one deal has thousands of lines, and a step for every few. Reading them again at each step
would make a shoe slower with every card.
"""

import os
from pathlib import Path

from fairdeal.player.following import FollowedMatch

_MOST_RECEIPTS = 16
# The header counts as one. Beyond this the file's end is read again, so that memory stays bounded.
_MOST_DEALS = 3


def stamp_of(path: Path) -> object:
    """A receipt is only appended to, so any step of another process changes this."""
    try:
        status = os.stat(path)
    except OSError:
        return object()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


class RecentReceipts:
    """A step takes its receipt out, and puts it back once all is saved. A failed one leaves nothing."""

    def __init__(self) -> None:
        self._kept: dict[Path, FollowedMatch] = {}

    def take(self, path: Path, stamp: object, index: int | None) -> FollowedMatch | None:
        """None if the file must be read: it has changed, or entry `index` lies further back."""
        kept = self._kept.pop(path, None)
        if kept is None or kept.stamp != stamp or (index and index < kept.first_index):
            return None
        return kept

    def keep(self, path: Path, saved: FollowedMatch) -> None:
        """The caller must have done with it, since another thread may take it at once."""
        if len(saved.deals) <= _MOST_DEALS:
            self._kept[path] = saved
        for oldest in list(self._kept)[:-_MOST_RECEIPTS]:
            self._kept.pop(oldest, None)

    def __reduce__(self) -> tuple[type["RecentReceipts"], tuple[()]]:
        """A copy that is sent to another process starts empty."""
        return RecentReceipts, ()
