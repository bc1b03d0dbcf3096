"""Long polls. A waiting poll is a future on the event loop, and holds no thread or connection."""

import asyncio
import math
import time
from collections import OrderedDict, deque
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from fairdeal.core.messages import Update
from fairdeal.service.reading import MOST_UPDATES, encode_updates

MOST_POLLS_A_SEAT = 8
_TICK_SECONDS = 0.05
_KNOWN_MATCHES = 20_000
# A poll that comes just after its step is answered from memory. Were it to ask the store, a busy service
# would have more work for each step the further it fell behind.
RECENT_SECONDS = 5


class Poll(NamedTuple):
    seat: int | None
    """None is given no updates. It waits for the operator's cards, or for a sitting's next match."""
    start: int
    answer: asyncio.Future[list[bytes]]
    """The updates as JSON, or an empty list, which means to ask the store."""

    def wake(self, updates: Sequence[bytes] = ()) -> None:
        if not self.answer.done():
            self.answer.set_result(list(updates))


class Waiting:
    """Used from the event loop alone."""

    def __init__(self) -> None:
        self.polls: dict[str, list[Poll]] = {}
        self._next_index: OrderedDict[str, int] = OrderedDict()
        self._recent: dict[tuple[str, int], dict[int, list[bytes]]] = {}
        self._expiry: deque[tuple[float, tuple[str, int]]] = deque()
        self._ending: dict[int, set[Poll]] = {}
        self._stopping = False

    def is_next(self, match: str, start: int) -> bool:
        """Whether the log ends just before `start`, as far as this process has heard."""
        return self._next_index.get(match) == start

    def recent(self, match: str, seat: int, start: int) -> list[bytes]:
        """A seat's updates from `start` to the log's known end, or none unless all are still in memory."""
        found: list[bytes] = []
        while step := self._recent.get((match, start)):
            found += step[seat]
            start += len(step[seat])
        return found[:MOST_UPDATES] if self.is_next(match, start) else []

    def forget_old(self) -> None:
        now = time.monotonic()
        while self._expiry and self._expiry[0][0] <= now:
            self._recent.pop(self._expiry.popleft()[1], None)

    async def wait(self, match: str, seat: int | None, start: int, seconds: float) -> list[bytes]:
        if self._stopping or self._next_index.get(match, 0) > start:
            return []
        loop, polls = asyncio.get_running_loop(), self.polls.setdefault(match, [])
        poll = Poll(seat, start, loop.create_future())
        polls.append(poll)
        # The oldest give way, since their clients have most likely gone.
        if len(polls) > MOST_POLLS_A_SEAT:
            for old in [other for other in polls if other.seat == seat][:-MOST_POLLS_A_SEAT]:
                old.wake()
        # Polls that end within the same tick share one timer, which costs more than the rest of a poll.
        tick = math.ceil((loop.time() + seconds) / _TICK_SECONDS)
        if (ending := self._ending.get(tick)) is None:
            ending = self._ending[tick] = set()
            loop.call_at(tick * _TICK_SECONDS, self._end, tick)
        ending.add(poll)
        try:
            return await poll.answer
        finally:
            ending.discard(poll)
            polls.remove(poll)
            if not polls:
                del self.polls[match]

    def stepped(self, updates: Sequence[Update]) -> None:
        """Hand a step that this process stored straight to those who wait for exactly that step."""
        match, first = updates[0]["match"], updates[0]["index"]
        by_seat = self._recent[match, first] = {}
        for update, encoded in zip(updates, encode_updates(updates), strict=True):
            by_seat.setdefault(update["seat"], []).append(encoded)
        self._expiry.append((time.monotonic() + RECENT_SECONDS, (match, first)))
        for poll in self.polls.get(match, ()):
            if poll.start == first:
                poll.wake(() if poll.seat is None else by_seat.get(poll.seat, ()))
        self.reached({match: updates[-1]["index"] + 1})

    def reached(self, next_indexes: Mapping[str, int]) -> None:
        for match, next_index in next_indexes.items():
            self._next_index[match] = max(next_index, self._next_index.pop(match, 0))
            if len(self._next_index) > _KNOWN_MATCHES:
                self._next_index.popitem(last=False)
            for poll in self.polls.get(match, ()):
                if poll.start < next_index:
                    poll.wake()

    def wake(self, awaited: Iterable[str]) -> None:
        """End the polls of these matches or sittings."""
        for each in awaited:
            for poll in self.polls.get(each, ()):
                poll.wake()

    def stop(self) -> None:
        self._stopping = True
        self.wake(self.polls)

    def _end(self, tick: int) -> None:
        for poll in self._ending.pop(tick):
            poll.wake()
