"""Gives each player a small share of the processor. A request may cost a thousand times what another does."""

import asyncio
import time
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from fairdeal.service.http.limits import MOST_CALLERS
from fairdeal.service.http.refusals import too_many
from fairdeal.service.recent import Recent

SHARE = 0.02
# This lets a device catch up with a few thousand entries at once.
BURST_SECONDS = 1.0
MOST_QUEUED = 16


class Turn:
    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.queued = 0
        self.paid_until = -float("inf")

    def charge(self, seconds: float) -> None:
        """Count this much of the processor's time against the caller."""
        self.paid_until = max(self.paid_until, time.monotonic() - BURST_SECONDS / SHARE) + seconds / SHARE


class Turns:
    """A caller's work runs one piece at a time, and waits while it is over its share."""

    def __init__(self) -> None:
        self._turns: Recent[Hashable, Turn] = Recent(MOST_CALLERS)

    @asynccontextmanager
    async def take(self, caller: Hashable) -> AsyncIterator[Turn]:
        if (turn := self._turns.get(caller)) is None:
            self._turns.put(caller, turn := Turn())
        if turn.queued >= MOST_QUEUED:
            raise too_many("too many of this token's requests are waiting")
        turn.queued += 1
        try:
            async with turn.lock:
                if (early := turn.paid_until - time.monotonic()) > 0:
                    await asyncio.sleep(early)
                yield turn
        finally:
            turn.queued -= 1
