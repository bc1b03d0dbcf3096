"""Verifies every match in a wallet, as `spec/wallet.md` says."""

import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

from fairdeal.core.blind_log import BlindLog
from fairdeal.core.checks import Check
from fairdeal.core.saved import follow_unexported
from fairdeal.errors import InputError
from fairdeal.files.kinds import Kind, kind_of
from fairdeal.files.opening import SavedFile, naming
from fairdeal.files.paths import AnyPath, path_list
from fairdeal.files.reading import bundle_of, receipt_in
from fairdeal.files.saved_times import Times, times_in
from fairdeal.games.limits import MAX_SEATS
from fairdeal.player.following import STAYS_OPEN, FollowedMatch
from fairdeal.player.wallet_folder import INDEX_FOLDER
from fairdeal.reporting.report import WORST_FIRST, Report, unmet_checks
from fairdeal.reporting.times import with_times
from fairdeal.reporting.wallet_report import KeyCounts, WalletReport
from fairdeal.text import Text
from fairdeal.verification.bundles import Progress, verify_parsed
from fairdeal.verification.histories import contradicted, contradiction
from fairdeal.verification.processes import cores_for
from fairdeal.verification.saved_files import hash_option, key_option
from fairdeal.verification.sources import files_in

# A stray file is passed over, but one with such a name was meant to be read.
_MEANT = re.compile(r"\.(jsonl?|zip|gz|tgz|tar)(\.txt)?$", re.IGNORECASE)
_COUNTED_AS = {"aborted": "aborted", "open": "abandoned", "cut-short": "cut_short"}

_NO_RECEIPTS = Text("it holds no receipt, so it is no wallet", "其中没有任何回执，不是回执夹")
_PACKED_WITH_BUNDLES = Text(
    "it holds bundles too, so the dealer could have made it; give the wallet that your own device saved",
    "其中还有证明文件，可能出自发牌方；请提供你自己设备保存的回执夹",
)

_Owner = tuple[str, int | None]
"""A match, and a seat or the public."""


def verify_wallet(
    wallet: AnyPath,
    bundles: AnyPath | Iterable[AnyPath] = (),
    *,
    dealer_key: str | None = None,
    game_hash: str | None = None,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> WalletReport:
    """Check a wallet's folder or zip against bundles, and folders or archives of them.

    With `game_hash`, a match of any other game fails. `progress` counts matches. Only one match's files are
    in memory at a time.
    """
    key, game, cores = key_option(dealer_key), hash_option(game_hash), cores_for(jobs)
    with tempfile.TemporaryFile() as spool:
        files = _Sorted(spool)
        files.add_wallet(Path(wallet))
        files.add_bundles(path_list(bundles))
        pairs = list(files.pairs())
        reports, counts = [], defaultdict[str, dict[tuple[str, int | None, int], set[str]]](dict)
        bare, only_lacking = [], []
        for done, (receipt_file, bundle_files) in enumerate(pairs, 1):
            try:
                receipt = receipt_in(files.load(receipt_file)) if receipt_file else None
                parsed = [bundle_of(files.load(each)) for each in bundle_files]
                with naming((receipt_file or bundle_files[0]).file.name):
                    report = with_times(
                        verify_parsed(parsed, receipt, None, key, None, cores, game), files.times
                    )
                    if receipt:
                        if check := files.contradiction_in(report.match, report.dealer_key):
                            report = contradicted(report, check)
                        followed = FollowedMatch.read(receipt)
                        report = _with_states(report, followed)
                        counts[receipt.header["dealer_key"]].update(_own_deals(followed, report))
                        if not parsed:
                            bare.append(report)
                            only_lacking += [report] if _shows_nothing_amiss(followed, report) else []
                    reports.append(report)
            except InputError as error:
                files.unreadable.append(error.text)
            if progress:
                progress(done, len(pairs))
    by_key = [
        KeyCounts(dealer, **Counter(way for ways in deals.values() for way in ways))
        for dealer, deals in counts.items()
    ]
    by_key.sort(key=lambda each: (each.verified - each.deals, each.dealer_key))
    reports.sort(key=_gravity)
    return WalletReport(reports, by_key, files.unreadable, files.skipped, bare, only_lacking)


def _with_states(report: Report, followed: FollowedMatch) -> Report:
    states = {number: own.state for number, own in followed.own_deals.items()}
    return replace(report, deals=[replace(deal, state=states.get(deal.deal)) for deal in report.deals])


def _shows_nothing_amiss(followed: FollowedMatch, report: Report) -> bool:
    """Whether a match with no bundle lacks only that.

    Its findings do not settle this, since an abort or a dropped contribution is reported from a bundle alone.
    """
    if unmet_checks(report) != {Check.EXPORTED.number}:
        return False
    for number, deal in followed.deals.items():
        log = follow_unexported(followed.match, deal)[1] if number and followed.match.blind else None
        if isinstance(log, BlindLog):
            if log.called_off:
                continue
            if not deal.messages.all_logged(log, [update["entry"] for update in deal.updates], ()):
                return False
        if deal.updates[-1]["entry"]["type"] == "abort":
            return False
        if deal.lock and followed.seat in deal.lock["seats"]:
            own = followed.own_deals.get(number)
            if own is None or own.state in STAYS_OPEN or not own.answers:
                return False
    return True


def _own_deals(
    followed: FollowedMatch, report: Report
) -> Iterator[tuple[tuple[str, int | None, int], set[str]]]:
    """Each deal in which the device took part, with the counts that it belongs to."""
    verified = {deal.deal for deal in report.deals if deal.verdict == "verified"}
    unexported = {finding.deal for finding in report.findings if finding.check == Check.EXPORTED.number}
    for number, own in followed.own_deals.items():
        ways = {"deals", *([_COUNTED_AS[own.state]] if own.state in _COUNTED_AS else [])}
        ways |= {
            way for way, deals in (("verified", verified), ("not_exported", unexported)) if number in deals
        }
        yield (report.match, report.seat, number), ways


def _gravity(report: Report) -> tuple[int, bool, str, int]:
    calm = all(finding.severity != "warning" for finding in report.findings)
    return WORST_FIRST.index(report.verdict), calm, report.match, report.seat or 0


class _Spooled:
    """A file whose content waits on the disk."""

    def __init__(self, saved: SavedFile, start: int) -> None:
        self.file, self.start, self.size = saved._replace(data=b""), start, len(saved.data)


class _Sorted:
    """The given files by match and seat."""

    def __init__(self, spool: IO[bytes]) -> None:
        self.unreadable: list[Text] = []
        self.skipped = 0
        self.times: Times = {}
        self._spool = spool
        self._contradictions: dict[tuple[str, str], Check | None] = {}
        self._receipts: dict[_Owner, list[_Spooled]] = defaultdict(list)
        self._bundles: dict[_Owner, list[_Spooled]] = defaultdict(list)

    def add_wallet(self, wallet: Path) -> None:
        for saved in files_in([wallet], [wallet / INDEX_FOLDER]):
            if saved.zipped and kind_of(saved) == "bundle":
                with naming(saved.name):
                    raise InputError(_PACKED_WITH_BUNDLES)
            if kind_of(saved) == "saved-times":
                self.times = times_in([saved]) | self.times
            self._add(saved, "receipt", [wallet])
        if not self._receipts:
            if self.unreadable:
                raise InputError(self.unreadable[0])
            with naming(wallet):
                raise InputError(_NO_RECEIPTS)

    def add_bundles(self, paths: list[Path]) -> None:
        for saved in files_in(paths, [path / INDEX_FOLDER for path in paths]):
            self._add(saved, "bundle", paths)

    def pairs(self) -> Iterator[tuple[_Spooled | None, list[_Spooled]]]:
        """Each receipt with its bundles, and then the bundles of matches that have no receipt."""
        used = set()
        for (match, seat), receipts in self._receipts.items():
            owner = (match, seat) if (match, seat) in self._bundles else (match, None)
            used.add(owner)
            yield from ((receipt, self._bundles.get(owner, [])) for receipt in receipts)
        held = {match for match, _ in self._receipts}
        for owner, bundles in self._bundles.items():
            if owner[0] not in held:
                yield None, bundles
            elif owner not in used:
                self.skipped += len(bundles)

    def contradiction_in(self, match: str, key: str) -> Check | None:
        if (match, key) not in self._contradictions:
            held = [each for seat in range(MAX_SEATS) for each in self._receipts.get((match, seat), ())]
            receipts = (receipt_in(self.load(each)) for each in held)
            self._contradictions[match, key] = contradiction(receipts, key) if len(held) > 1 else None
        return self._contradictions[match, key]

    def load(self, spooled: _Spooled) -> SavedFile:
        self._spool.seek(spooled.start)
        return spooled.file._replace(data=self._spool.read(spooled.size))

    def _add(self, saved: SavedFile, wanted: Kind, given: list[Path]) -> None:
        kind = kind_of(saved)
        if kind == "saved-times":
            # Only the wallet's own are read, and no such file is ever held against the verdict.
            return
        if (
            kind != wanted
            and Path(saved.name) not in given
            and (kind != "other" or not _MEANT.search(saved.name))
        ):
            self.skipped += kind not in ("receipt", "bundle")
            return
        try:
            if wanted == "receipt":
                receipt = receipt_in(saved)
                files = self._receipts[receipt.header["match"], receipt.seat]
            else:
                bundle = bundle_of(saved)
                files = self._bundles[bundle["header"]["match"], bundle["seat"]]
        except InputError as error:
            self.unreadable.append(error.text)
            return
        files.append(_Spooled(saved, self._spool.seek(0, 2)))
        self._spool.write(saved.data)
