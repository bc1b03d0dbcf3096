"""From a player's files to the answers about their luck."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from fairdeal.audit.luck.hands import Content, gather
from fairdeal.audit.luck.report import Luck
from fairdeal.audit.luck.seats import Whose
from fairdeal.core.messages import Bundle
from fairdeal.core.receipt import Receipt
from fairdeal.errors import InputError
from fairdeal.extras import needs_extra
from fairdeal.files.kinds import kind_of
from fairdeal.files.opening import SavedFile, open_file
from fairdeal.files.paths import AnyPath, path_list
from fairdeal.files.reading import receipt_in
from fairdeal.legacy.record import Record
from fairdeal.player.wallet_folder import INDEX_FOLDER
from fairdeal.reporting.phrases import SENTENCES
from fairdeal.text import Text, printable
from fairdeal.verification.bundles import Progress
from fairdeal.verification.processes import cores_for
from fairdeal.verification.saved_files import bundle_or_record

_IS_RECEIPT = Text(
    "{name}: it is a receipt; this command takes your bundles alone, except for a blind table",
    "{name}：这是回执；除盲发牌桌外，此命令只需要你的证明文件",
)
_NO_HANDS = Text("these files give no starting hand. {why}", "这些文件中没有可供统计的起手牌。{why}")


def assess_luck(
    files: AnyPath | Iterable[AnyPath],
    *,
    seat: int | None = None,
    player: str | None = None,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Luck:
    """Compare the starting hands in one player's bundles and other sites' records with what chance gives.

    A blind table's bundles need their receipts among the `files`. It needs the extra `stats`. `player` is a
    name in Tenhou logs. `progress` counts matches.
    """
    with needs_extra("stats"):
        from fairdeal.audit.luck.statistics import answer, tally

    sample = gather(_read(path_list(files)), Whose(seat, player), progress, cores_for(jobs))
    luck = Luck(answer(tally(sample.hands)), sample.left_out, sample.skipped)
    if not sample.hands:
        raise InputError(_NO_HANDS.fill(why=SENTENCES.join(luck.warnings)))
    return luck


def _read(paths: Sequence[Path]) -> Iterator[tuple[str, Content]]:
    """One file at a time, so that those which hold no hand of the seat's are never in memory together."""
    for given in paths:
        for path in _files_in(given):
            for saved in _opened(path):
                if isinstance(saved, InputError):
                    yield str(path), saved
                elif (kind := kind_of(saved)) == "saved-times" and saved.name != str(given):
                    # They come with a wallet.
                    continue
                elif kind != "receipt":
                    yield saved.name, _content(saved)
                elif receipt := _blind_receipt(saved):
                    yield saved.name, receipt
                else:
                    # The reader's own advice is to use --receipt, which has no place here.
                    error = InputError(_IS_RECEIPT.fill(name=printable(saved.name)))
                    if saved.name == str(given):
                        raise error
                    yield saved.name, error


def _blind_receipt(saved: SavedFile) -> Receipt | None:
    with suppress(InputError):
        if (receipt := receipt_in(saved)).header["mode"] == "blind":
            return receipt
    return None


def _files_in(path: Path) -> list[Path]:
    """An empty folder stays as it is, and so is named among the files that cannot be read."""
    found = sorted(filter(os.path.isfile, path.rglob("[!.]*"))) if os.path.isdir(path) else []
    return [each for each in found if each.parent.name != INDEX_FOLDER] or [path]


def _opened(path: Path) -> Iterator[SavedFile | InputError]:
    try:
        yield from open_file(path, limit_each=True, tars=True)
    except InputError as error:
        yield error


def _content(saved: SavedFile) -> Bundle | Record | InputError:
    try:
        return bundle_or_record(saved)
    except InputError as error:
        return error
