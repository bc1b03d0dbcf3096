"""The health check. Anyone may ask for it, so it writes nothing, and all who ask share one read."""

import asyncio
import math
import time
from concurrent.futures import ThreadPoolExecutor

from fairdeal.service.http.refusals import cause, log, unavailable
from fairdeal.service.store import Store

READ_SECONDS = 3
# A small write may fit where a step did not, so one success does not make up for a failure.
FAILURE_SECONDS = 5
# The clock writes twice a second, though it may have to outwait the lock of a process that has stopped.
UNWRITTEN_SECONDS = 8


class Health:
    """Used from the event loop alone."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # With a thread of its own, the check does not queue behind requests that are stuck.
        self._thread = ThreadPoolExecutor(1, "fairdeal-health")
        self._read: asyncio.Future[str | None] | None = None
        self._read_by = self._stalled_at = -math.inf
        self._failing = False

    async def require(self) -> None:
        fault = await self._reading_fault() or self._writing_fault()
        # Only a change is logged, or callers could fill the log.
        if fault and not self._failing:
            log.error("the health check fails: %s", fault)
        self._failing = bool(fault)
        if fault:
            raise unavailable()

    def note_stall(self) -> None:
        self._stalled_at = time.monotonic()

    def close(self) -> None:
        self._thread.shutdown()

    async def _reading_fault(self) -> str | None:
        if self._read is None or self._read.done():
            self._read = asyncio.get_running_loop().run_in_executor(self._thread, self._try_reading)
            self._read_by = time.monotonic() + READ_SECONDS
        read = self._read
        await asyncio.wait([read], timeout=max(0, self._read_by - time.monotonic()))
        return read.result() if read.done() else f"the database did not answer within {READ_SECONDS} seconds"

    def _try_reading(self) -> str | None:
        try:
            self._store._check()
        except Exception as error:
            return cause(error)
        return None

    def _writing_fault(self) -> str | None:
        database, now = self._store._database, time.monotonic()
        if now - database.failed_at < FAILURE_SECONDS:
            return "a write could not be stored"
        if now - database.stored_at > UNWRITTEN_SECONDS:
            return f"nothing has been stored for {UNWRITTEN_SECONDS} seconds"
        if now - self._stalled_at < FAILURE_SECONDS:
            return "the store did not answer a request in time"
        return None
