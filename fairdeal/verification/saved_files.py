"""Verifies files on disk, whatever they turn out to be."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from fairdeal import legacy
from fairdeal.core.match import pinned_game, pinned_key
from fairdeal.core.messages import Bundle
from fairdeal.errors import InputError
from fairdeal.files.kinds import kind_of
from fairdeal.files.opening import SavedFile, naming, open_file
from fairdeal.files.paths import SAVED_TIMES, AnyPath, path_list
from fairdeal.files.reading import bundle_of, read_receipt_with_times
from fairdeal.files.saved_times import times_at, times_in
from fairdeal.reporting.report import AnyReport
from fairdeal.reporting.times import with_times
from fairdeal.text import Text
from fairdeal.verification.bundles import Progress, verify_parsed
from fairdeal.verification.processes import cores_for

if TYPE_CHECKING:
    from fairdeal.legacy.record import Record

_MOST_NAMES = 5

_NO_FILE = Text(
    "give the file to verify; see `fairdeal verify --help`",
    "请指定要验证的文件，用法见 `fairdeal verify --help`",
)
_STDIN_TWICE = Text("only one file can come from standard input", "只能有一个文件来自标准输入")
_ALONE = Text(
    "another site's record is verified alone, one at a time", "其他网站的记录只能单独验证，一次一份"
)
_ONLY_RECORDS = Text(
    "{option} is for other sites' records, and this is a fairdeal bundle",
    "{option} 只适用于其他网站的记录，而这是 fairdeal 证明文件",
)
_ONLY_BUNDLES = Text(
    "{option} is for fairdeal bundles; for this record, give what you saved before play with --commitment",
    "{option} 只适用于 fairdeal 证明文件；对于这份记录，请用 --commitment 提供开局前保存的哈希值",
)
_NEEDS_WALL = Text("--salt and --salt-hash go with --wall", "--salt 和 --salt-hash 须与 --wall 一起使用")


def verify_files(
    files: AnyPath | Iterable[AnyPath] = (),
    receipt: AnyPath | None = None,
    *,
    deal: int | None = None,
    dealer_key: str | None = None,
    game_hash: str | None = None,
    seen: Sequence[str] = (),
    commitment: str | Sequence[str] | None = None,
    my_seed: str | Sequence[str] | None = None,
    seat: int | None = None,
    wall: str | None = None,
    salt: str | None = None,
    salt_hash: str | None = None,
    jobs: int | None = 1,
    progress: Progress | None = None,
    reading_progress: Progress | None = None,
) -> AnyReport:
    """Check a match's bundles against a receipt, or another site's record, however they were saved.

    The arguments are the options of `fairdeal verify`. One that does not apply to the files is refused.
    `progress` counts deals, and `reading_progress` counts files.
    """
    paths, cores = path_list(files), cores_for(jobs)

    def check_record(record: "Record") -> AnyReport:
        _refuse(_ONLY_BUNDLES, receipt=receipt, dealer_key=dealer_key, game_hash=game_hash)
        return legacy.check_record(
            record, commitment=commitment, my_seed=my_seed, seat=seat, deal=deal, seen=seen
        )

    if [*map(str, paths), str(receipt)].count("-") > 1:
        raise InputError(_STDIN_TWICE)
    if wall is not None:
        if paths:
            raise InputError(_ALONE)
        with naming("--wall"):
            return check_record(legacy.wall_record(wall, salt, salt_hash))
    _refuse(_NEEDS_WALL, salt=salt, salt_hash=salt_hash)

    found = _read(paths, reading_progress)
    bundles = [content for _, content in found if isinstance(content, dict)]
    if records := [(name, content) for name, content in found if not isinstance(content, dict)]:
        record = legacy.join_records(records)
        with naming(records[0][0]):
            if bundles:
                raise InputError(_ALONE)
            return check_record(record)

    _refuse(_ONLY_RECORDS, commitment=commitment, my_seed=my_seed, seat=seat)
    key, game = key_option(dealer_key), hash_option(game_hash)
    saved, times = (None, []) if receipt is None else read_receipt_with_times(Path(receipt))
    with naming(_names_for_errors([name for name, _ in found], bundles, receipt)):
        report = verify_parsed(bundles, saved, deal, key, progress, cores, game)
    if receipt is not None and str(receipt) != "-":
        times += times_at(Path(receipt).with_name(SAVED_TIMES))
    report = with_times(report, times_in(times, report.match))
    if not seen:
        return report
    from fairdeal.reporting.remembered_cards import with_seen

    return with_seen(report, seen)


def bundle_or_record(saved: SavedFile) -> "Bundle | Record":
    if kind_of(saved) == "other":
        with naming(saved.name):
            record = legacy.recognise(saved.decode())
        if record is not None:
            return record
    return bundle_of(saved)


def key_option(dealer_key: str | None) -> str | None:
    """The pinned key, read apart from the files so that its error blames none of them."""
    with naming("--dealer-key"):
        return None if dealer_key is None else pinned_key(dealer_key)


def hash_option(game_hash: str | None) -> str | None:
    """The same for a definition's hash."""
    with naming("--game-hash"):
        return None if game_hash is None else pinned_game(game_hash)


def _refuse(why: Text, **options: object) -> None:
    """An option that is ignored would let the user believe that it had been checked."""
    for name, value in options.items():
        if value not in (None, (), []):
            raise InputError(why.fill(option="--" + name.replace("_", "-")))


def _read(paths: Sequence[Path], progress: Progress | None) -> list[tuple[str, "Bundle | Record"]]:
    if not paths:
        raise InputError(_NO_FILE)
    found = []
    for done, path in enumerate(paths, 1):
        # An archive is unpacked whole first, so that one past the limit is refused before any parsing.
        found += [(saved.name, bundle_or_record(saved)) for saved in list(open_file(path))]
        if progress:
            progress(done, len(paths))
    return found


def _names_for_errors(names: Sequence[str], bundles: Sequence[Bundle], receipt: AnyPath | None) -> str:
    """Of many bundles, an error names the first and those that do not belong with it."""
    owners = [(bundle["header"]["match"], bundle["seat"]) for bundle in bundles]
    strays = [name for name, owner in zip(names, owners, strict=True) if owner != owners[0]]
    named = [names[0], *strays] if strays else names
    shown = [*named[:_MOST_NAMES], *["..."] * (len(named) > _MOST_NAMES)]
    if receipt is not None and not strays:
        shown.append(str(Path(receipt)))
    return ", ".join(shown)
