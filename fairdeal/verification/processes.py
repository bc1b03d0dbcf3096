"""Shares a match's deals out: a few to each multiplication, and over several processes where that pays."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from fairdeal.core.match import Match
from fairdeal.core.messages import Header
from fairdeal.core.outcomes import Audience, ExportAndSaved, Outcome, outcomes_of_exports
from fairdeal.crypto import group
from fairdeal.errors import InputError
from fairdeal.reporting.stories import Story, exported_story
from fairdeal.text import Text

# Beyond this a fold gains little, while memory grows and a failure takes longer to find.
_DEALS_A_FOLD = 6
# A forked process is ready at once. One that is spawned must import everything first.
_FORKS = sys.platform == "linux"
_LEAST_CARDS_A_PROCESS = {"native": 2_500, "portable": 200}

_BAD_JOBS = Text("jobs must be 1 or more", "jobs 不能小于 1")


def cores_for(jobs: int | None) -> int:
    """The number of processes that a caller allows. `None` allows one a core."""
    if jobs is not None:
        if jobs < 1:
            raise InputError(_BAD_JOBS)
        return jobs
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def check_all(
    match: Match, audience: Audience, pairs: Sequence[ExportAndSaved], cores: int
) -> Iterator[tuple[Outcome, Story]]:
    """Each export's outcome and story, in order."""
    parts = [pairs[start : start + _DEALS_A_FOLD] for start in range(0, len(pairs), _DEALS_A_FOLD)]
    worth_it = _LEAST_CARDS_A_PROCESS[group.backend().name] * (1 if _FORKS else 10)
    processes = min(cores, len(parts), len(pairs) * len(match.game.faces) // worth_it)
    done = 0
    if processes > 1:
        for outcomes in _in_processes(match.header, audience, parts, processes):
            done += 1
            yield from outcomes
    for part in parts[done:]:
        yield from _told(match, audience, part)


def _in_processes(
    header: Header, audience: Audience, parts: Sequence[Sequence[ExportAndSaved]], processes: int
) -> Iterator[list[tuple[Outcome, Story]]]:
    """Stops early if processes cannot be started or one dies, and leaves the rest to the caller."""
    import multiprocessing
    import signal
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    context = multiprocessing.get_context("fork" if _FORKS else "spawn")
    try:
        # Ctrl-C is left to this process, so that the others print no traceback.
        pool = ProcessPoolExecutor(processes, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
        try:
            yield from pool.map(partial(_check_part, header, audience), parts)
        finally:
            pool.shutdown(cancel_futures=True)
    except (BrokenExecutor, NotImplementedError, OSError):
        return


def _check_part(
    header: Header, audience: Audience, pairs: Sequence[ExportAndSaved]
) -> list[tuple[Outcome, Story]]:
    return _told(Match(header), audience, pairs)


def _told(match: Match, audience: Audience, pairs: Sequence[ExportAndSaved]) -> list[tuple[Outcome, Story]]:
    """A replay is too big to keep or to send to another process, so its story takes its place."""
    return [
        (replace(outcome, replay=None), exported_story(match, audience.seat, pair, outcome))
        for pair, outcome in zip(pairs, outcomes_of_exports(match, audience, pairs), strict=True)
    ]
