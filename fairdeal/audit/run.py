"""An audit from start to end: find the files, have the new bundles checked, and sum up."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from fairdeal.audit.checking import Checked, Item
from fairdeal.audit.cluster import ClusterWorkers
from fairdeal.audit.index import Index, open_index, own_files
from fairdeal.audit.result import AuditResult
from fairdeal.audit.summing import sum_up
from fairdeal.audit.workers import LocalWorkers, Workers, check_tasks
from fairdeal.core.match import pinned_game, pinned_key
from fairdeal.files.paths import AnyPath, path_list
from fairdeal.text import Text
from fairdeal.verification.bundles import Progress
from fairdeal.verification.processes import cores_for
from fairdeal.verification.sources import estimate_files, files_in, sort_out

_BYTES_A_TASK = 300_000
_FILES_A_TASK = 24
# Each share parses the whole bundle again, so beyond this many the parsing would outweigh the proofs.
_MOST_SHARES = 8


@contextmanager
def audit(
    paths: AnyPath | Iterable[AnyPath],
    *,
    state: AnyPath | None = None,
    dealer_key: str | None = None,
    game_hash: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Iterator[AuditResult]:
    """The result's findings can be read until the `with` block ends. `progress` counts files."""
    cores = cores_for(jobs)
    pinned = None if dealer_key is None else pinned_key(dealer_key)
    pinned_hash = None if game_hash is None else pinned_game(game_hash)
    state_file = None if state is None else Path(state)
    with open_index(state_file) as index:
        workers = LocalWorkers(cores) if scheduler is None else ClusterWorkers(scheduler)
        with closing(workers):
            _Run(index, workers, progress).check(path_list(paths), own_files(state_file))
        index.save()
        yield sum_up(index.db, pinned, pinned_hash)


class _Run:
    def __init__(self, index: Index, workers: Workers, progress: Progress | None) -> None:
        self._index, self._workers, self._progress = index, workers, progress
        self._expected = self._found = self._done = 0

    def check(self, paths: Sequence[Path], left_out: Sequence[Path]) -> None:
        self._expected = estimate_files(paths, left_out) if self._progress else 0
        unfinished: dict[bytes, list[Checked]] = {}
        for item, checked in check_tasks(self._workers, self._tasks(self._new_bundles(paths, left_out))):
            unfinished.setdefault(item.digest, []).append(checked)
            if len(unfinished[item.digest]) == item.shares:
                self._index.add(item.digest, unfinished.pop(item.digest))
                self._count_done()

    def _new_bundles(self, paths: Sequence[Path], left_out: Sequence[Path]) -> Iterator[Item]:
        for saved in files_in(paths, left_out):
            self._found += 1
            kind = sort_out(saved)
            if isinstance(kind, Text):
                self._index.list_unreadable(saved.name, kind)
            elif kind == "skipped":
                self._index.list_skipped(saved.name)
            else:
                digest = hashlib.sha256(saved.data).digest() + bytes([saved.maybe_gb18030])
                if self._index.list_bundle(saved.name, digest):
                    yield Item(digest, saved.data, saved.maybe_gb18030)
                    continue
            self._count_done()

    def _tasks(self, items: Iterator[Item]) -> Iterator[list[Item]]:
        """Small bundles travel together, and a big one is shared out."""
        task: list[Item] = []
        for item in items:
            shares = min(len(item.data) // (2 * _BYTES_A_TASK), self._workers.size, _MOST_SHARES)
            if shares > 1:
                yield from ([replace(item, share=share, shares=shares)] for share in range(shares))
                continue
            task.append(item)
            if len(task) == _FILES_A_TASK or sum(len(each.data) for each in task) >= _BYTES_A_TASK:
                yield task
                task = []
        if task:
            yield task

    def _count_done(self) -> None:
        self._done += 1
        if self._progress:
            self._progress(self._done, max(self._expected, self._found))
