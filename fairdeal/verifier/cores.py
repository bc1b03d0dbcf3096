"""Shares a match's deals out: a few to each multiplication, and over several processes where that pays."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from functools import partial

from fairdeal.crypto import group
from fairdeal.protocol.match import Match
from fairdeal.protocol.messages import Header
from fairdeal.verifier.deals import Job, Outcome, Reader, check_exports

# Beyond this a fold gains little, while memory grows and a failure takes longer to find.
_DEALS_A_FOLD = 6
# A forked process is ready at once. One that is spawned must import everything first.
_FORKS = sys.platform == "linux"
_LEAST_CARDS_A_PROCESS = {"native": 2_500, "portable": 200}


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def check_all(match: Match, reader: Reader, jobs: Sequence[Job], cores: int) -> Iterator[Outcome]:
    """Each job's outcome, in order."""
    parts = [jobs[start : start + _DEALS_A_FOLD] for start in range(0, len(jobs), _DEALS_A_FOLD)]
    worth_it = _LEAST_CARDS_A_PROCESS[group.backend().name] * (1 if _FORKS else 10)
    processes = min(cores, len(parts), len(jobs) * len(match.game.faces) // worth_it)
    done = 0
    if processes > 1:
        for outcomes in _in_processes(match.header, reader, parts, processes):
            done += 1
            yield from outcomes
    for part in parts[done:]:
        yield from check_exports(match, reader, part)


def _in_processes(
    header: Header, reader: Reader, parts: Sequence[Sequence[Job]], processes: int
) -> Iterator[list[Outcome]]:
    """Stops early if processes cannot be started or one dies, and leaves the rest to the caller."""
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    context = multiprocessing.get_context("fork" if _FORKS else "spawn")
    try:
        # Ctrl-C is left to this process, so that the others print no traceback.
        pool = ProcessPoolExecutor(processes, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
        try:
            yield from pool.map(partial(_check_part, header, reader), parts)
        finally:
            pool.shutdown(cancel_futures=True)
    except (BrokenExecutor, NotImplementedError, OSError):
        return


def _check_part(header: Header, reader: Reader, jobs: Sequence[Job]) -> list[Outcome]:
    return check_exports(Match(header), reader, jobs)
