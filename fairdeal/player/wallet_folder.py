"""A wallet's files, and the order of writes that keeps its index true to them through any crash."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fairdeal.core.messages import WALLET_VERSION, EndedDeal
from fairdeal.errors import InputError
from fairdeal.files.opening import naming
from fairdeal.files.paths import SAVED_TIMES
from fairdeal.files.saved_times import note_times, times_at
from fairdeal.files.writing import append_lines, make_private_folder, place_whole
from fairdeal.parsing import to_line
from fairdeal.player import receipt_file
from fairdeal.player.following import FollowedMatch
from fairdeal.player.receipt_tail import deal_started_by
from fairdeal.player.recent_receipts import stamp_of
from fairdeal.player.wallet_index import Indexed, WalletIndex, open_index
from fairdeal.text import Text, printable

INDEX_FOLDER = ".index"

_TWO_RECEIPTS = Text(
    "the wallet already has a receipt of this match, in {other}; keep only one",
    "回执夹里已有这场比赛的回执（{other}），请只保留一份",
)
_IN_THE_WAY = Text("it is in the way of this match's receipt", "它占用了这场比赛的回执的文件名")


class WalletFolder:
    """It exists only while the wallet's lock is held."""

    def __init__(self, path: Path, index: WalletIndex) -> None:
        self.path = path
        self.index = index

    def file_of(self, known: Indexed) -> Path:
        return self.path / known.name

    def receipts(self, *, in_deal: bool = False) -> list[Indexed]:
        """Those whose file is still there. The open deals of the others go on counting."""
        return [known for known in self.index.receipts(in_deal=in_deal) if self.file_of(known).exists()]

    def save(self, saved: FollowedMatch, lines: str) -> Path:
        """Add a step's lines to their receipt, and pass on what they tell of deals that others list."""
        match, known = saved.match.id, self.index.receipt(saved.match.id)
        path = self.file_of(known) if known else self.path / f"{match}.seat-{saved.seat}.receipt.jsonl"
        # If the process dies before the index has these lines, this mark makes the next one read them.
        self.index.put_setting("latest", match)
        self.index.commit()
        if known:
            # Even with nothing to add, this syncs what an earlier run wrote just before it died.
            append_lines(path, lines)
        else:
            if os.path.lexists(path):
                with naming(path):
                    raise InputError(_IN_THE_WAY)
            place_whole(path, lines, scratch=self.path / INDEX_FOLDER)
        note_times(
            self.path, match, saved.seat, filter(None, map(deal_started_by, lines.encode().splitlines()))
        )
        if not known:
            self.index.put_setting("folder changed", self._changed())
        saved.stamp = stamp_of(path)
        self.index.record(path.name, path.stat().st_size, saved)
        self._pass_on_ends()
        return path

    def recover(self) -> None:
        """Take in what the index lacks: a step that was cut off, or files that somebody put in the folder."""
        if (changed := self._changed()) != self.index.setting("folder changed"):
            by_name = {known.name: known for known in self.index.receipts()}
            for path in receipt_paths(self.path):
                self._take_in(path, by_name.get(path.name))
            self.index.put_setting("folder changed", changed)
        latest = self.index.receipt(self.index.setting("latest"))
        if latest and self.file_of(latest).exists():
            self._take_in(self.file_of(latest), latest)
        self._pass_on_ends()

    def _changed(self) -> int:
        return self.path.stat().st_mtime_ns

    def _take_in(self, path: Path, known: Indexed | None) -> None:
        size = path.stat().st_size
        if known and known.size == size:
            return
        try:
            saved = receipt_file.read(path, before=known.size if known else 0)
        except InputError:
            # Unpacking one wallet into another may leave a second file of times, under another name.
            if times_at(path):
                return
            raise
        other = self.index.receipt(saved.match.id)
        if other and other.name != path.name and self.file_of(other).exists():
            with naming(path):
                raise InputError(_TWO_RECEIPTS.fill(other=printable(other.name)))
        self.index.record(path.name, size, saved)

    def _pass_on_ends(self) -> None:
        for lister, (match, deal), state in self.index.to_tell():
            known = self.index.receipt(lister)
            if known and self.file_of(known).exists():
                line: EndedDeal = {
                    "type": "ended",
                    "version": WALLET_VERSION,
                    "match": match,
                    "deal": deal,
                    "state": state,
                }
                append_lines(self.file_of(known), to_line(line))
            self.index.told(lister, (match, deal))
        self.index.commit()


def receipt_paths(folder: Path) -> list[Path]:
    """A name that starts with a dot is the litter of some file manager."""
    paths = folder.glob("*.jsonl")
    return sorted(path for path in paths if not path.name.startswith(".") and path.name != SAVED_TIMES)


@contextmanager
def open_folder(path: Path) -> Iterator[WalletFolder]:
    """Make the folder if need be, and wait for other threads and processes to finish their step."""
    inner = path / INDEX_FOLDER
    make_private_folder(path)
    make_private_folder(inner)
    with receipt_file.locked(inner / "lock", os.O_CREAT), open_index(inner / "index.sqlite") as index:
        folder = WalletFolder(path, index)
        folder.recover()
        yield folder
