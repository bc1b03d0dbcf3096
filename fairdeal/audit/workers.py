"""Hands bundles to workers, a bounded number at a time, and outlives a worker's death."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from typing import Any, Protocol

from fairdeal.audit.checking import Checked, Item, check_items
from fairdeal.text import Text

_TASKS_A_WORKER = 3
_MOST_BYTES_IN_FLIGHT = 64 * 2**20

_KILLS = Text(
    "the process that checked it died, perhaps for want of memory", "检查该文件的进程意外终止，可能是内存不足"
)


class Workers(Protocol):
    """A ticket is whatever `submit` returns."""

    size: int

    def submit(self, task: list[Item]) -> Any: ...

    def some_done(self, tickets: Collection[Any]) -> Iterable[Any]: ...

    def result(self, ticket: Any) -> list[Checked] | None:
        """Waits for it. None if its worker died."""

    def close(self) -> None: ...


class LocalWorkers:
    """Even one job gets a process of its own, so that no file can kill the audit."""

    def __init__(self, size: int) -> None:
        # Windows allows a pool no more than 61 processes.
        self.size = min(size, 61) if sys.platform == "win32" else size
        self._pool = self._start()
        # The first task forks the workers. Forked later, each would keep a copy of the first file read.
        self._pool.submit(os.getpid)

    def submit(self, task: list[Item]) -> Future[list[Checked]]:
        try:
            return self._pool.submit(check_items, task)
        except BrokenExecutor:
            self._pool.shutdown()
            self._pool = self._start()
            return self._pool.submit(check_items, task)

    def some_done(self, tickets: Collection[Future[list[Checked]]]) -> Iterable[Future[list[Checked]]]:
        return wait(tickets, return_when=FIRST_COMPLETED).done

    def result(self, ticket: Future[list[Checked]]) -> list[Checked] | None:
        try:
            return ticket.result()
        except BrokenExecutor:
            return None

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _start(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        return ProcessPoolExecutor(self.size, context, _prepare_worker)


def _prepare_worker() -> None:
    """Ctrl-C is left to the parent. If the parent is killed, the worker must not stay behind."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent

    def watch() -> None:
        parent.join()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def check_tasks(workers: Workers, tasks: Iterable[list[Item]]) -> Iterator[tuple[Item, Checked]]:
    """Every item with its result, in no fixed order."""
    flying: dict[Any, list[Item]] = {}

    def full() -> bool:
        # The shares of a bundle are one object in memory.
        held = sum({item.digest: len(item.data) for task in flying.values() for item in task}.values())
        all_busy = len(flying) >= workers.size
        return len(flying) >= workers.size * _TASKS_A_WORKER or (all_busy and held > _MOST_BYTES_IN_FLIGHT)

    for task in tasks:
        flying[workers.submit(task)] = task
        while full():
            yield from _collect(workers, flying)
    while flying:
        yield from _collect(workers, flying)


def _collect(workers: Workers, flying: dict[Any, list[Item]]) -> Iterator[tuple[Item, Checked]]:
    tickets = list(workers.some_done(flying))
    lost: list[Item] = []
    while tickets:
        ticket = tickets.pop()
        task, results = flying.pop(ticket), workers.result(ticket)
        if results is None:
            # One death may take other tasks with it, so all are waited for and the lost ones run alone.
            lost += task
            tickets = list(flying)
        else:
            yield from zip(task, results, strict=True)
    for item in lost:
        alone = workers.result(workers.submit([item])) or workers.result(workers.submit([item]))
        yield item, alone[0] if alone else Checked(_KILLS)
