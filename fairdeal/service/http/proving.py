"""Makes downloads in processes of their own. A thread would share the interpreter's lock with the tables.

A worker is asked for one short stretch of a download at a time, so long ones take turns with short ones.
"""

import asyncio
import itertools
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

from fairdeal.service.errors import StoreError
from fairdeal.service.store import Store

STRETCH_SECONDS = 0.01
STRETCH_BYTES = 131_072
_WORKERS = 1 if (os.cpu_count() or 1) < 4 else 2

_numbers = itertools.count()
# A worker's unfinished downloads, each with the piece that comes next.
_begun: dict[int, tuple[Iterator[bytes], bytes | None]] = {}


class Download:
    """Runs one of the methods of `Downloads`. Close it in any case."""

    def __init__(self, provers: "Provers", kind: str, args: Sequence[object]) -> None:
        self._provers, self._asked, self._number = provers, (kind, args), next(_numbers)
        self._worker: Executor | None = None
        self.ended = False

    async def next(self) -> bytes:
        asked = None if self._worker else (self._provers.place, *self._asked)
        worker = self._worker = self._worker or self._provers.worker(self._number)
        try:
            stretch, self.ended = await asyncio.wrap_future(worker.submit(_stretch, self._number, asked))
        except BrokenExecutor:
            self._provers.discard(worker)
            raise StoreError("the process that exports bundles ended, and will be started again") from None
        return stretch

    def close(self) -> None:
        if self._worker and not self.ended:
            with suppress(RuntimeError):
                self._worker.submit(_drop, self._number)


class Provers:
    def __init__(self, data: Path, database: str | None) -> None:
        self.place = data, database
        self._workers: dict[int, Executor] = {}

    def worker(self, download: int) -> Executor:
        if download % _WORKERS not in self._workers:
            self._workers[download % _WORKERS] = self._start()
        return self._workers[download % _WORKERS]

    def discard(self, broken: Executor) -> None:
        self._workers = {number: worker for number, worker in self._workers.items() if worker is not broken}

    def close(self) -> None:
        for worker in self._workers.values():
            worker.shutdown(cancel_futures=True)

    def _start(self) -> Executor:
        return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin)


def _begin() -> None:
    """A worker leaves Ctrl-C to the service, and ends with it even if that is killed."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    if hasattr(os, "nice"):
        # When processors are short, tables come first.
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


@cache
def _store(data: Path, database: str | None) -> Store:
    return Store(data, database)


def _stretch(
    number: int, asked: tuple[tuple[Path, str | None], str, Sequence[object]] | None
) -> tuple[bytes, bool]:
    """The next bytes of a download, and whether they are its last."""
    end, taken = time.monotonic() + STRETCH_SECONDS, bytearray()
    if asked:
        place, kind, args = asked
        pieces: Iterator[bytes] = getattr(_store(*place)._downloads, kind)(*args)
        ahead = next(pieces, None)
    else:
        pieces, ahead = _begun.pop(number)
    while ahead is not None:
        taken += ahead
        # Looking ahead lets a download of one piece be sent whole, with its length.
        ahead = next(pieces, None)
        if ahead is not None and (len(taken) >= STRETCH_BYTES or time.monotonic() >= end):
            _begun[number] = pieces, ahead
            break
    return bytes(taken), ahead is None


def _drop(number: int) -> None:
    _begun.pop(number, None)
