"""Long polls. A waiting poll is a future on the event loop, and holds no thread or connection."""

import asyncio
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fairdeal.protocol.messages import Update

MOST_POLLS_A_SEAT = 8
_KNOWN_MATCHES = 20_000


class Poll(NamedTuple):
    seat: int
    start: int
    answer: asyncio.Future[list[Update]]
    """The updates, or an empty list, which means to ask the store."""

    def wake(self, updates: Sequence[Update] = ()) -> None:
        if not self.answer.done():
            self.answer.set_result(list(updates))


class Waiting:
    """Used from the event loop alone."""

    def __init__(self) -> None:
        self.polls: dict[str, list[Poll]] = {}
        self._next_index: OrderedDict[str, int] = OrderedDict()
        self._stopping = False

    def is_next(self, match: str, start: int) -> bool:
        """Whether the log ends just before `start`, as far as this process has heard."""
        return self._next_index.get(match) == start

    async def wait(self, match: str, seat: int, start: int, seconds: float) -> list[Update]:
        if self._stopping or self._next_index.get(match, 0) > start:
            return []
        loop, polls = asyncio.get_running_loop(), self.polls.setdefault(match, [])
        poll = Poll(seat, start, loop.create_future())
        polls.append(poll)
        # The oldest give way, since their clients have most likely gone.
        for old in [other for other in polls if other.seat == seat][:-MOST_POLLS_A_SEAT]:
            old.wake()
        timer = loop.call_later(seconds, poll.wake)
        try:
            return await poll.answer
        finally:
            timer.cancel()
            polls.remove(poll)
            if not polls:
                del self.polls[match]

    def stepped(self, updates: Sequence[Update]) -> None:
        """Hand a step that this process stored straight to those who wait for exactly that step."""
        match = updates[0]["match"]
        for poll in self.polls.get(match, ()):
            if poll.start == updates[0]["index"]:
                poll.wake([update for update in updates if update["seat"] == poll.seat])
        self.reached({match: updates[-1]["index"] + 1})

    def reached(self, next_indexes: Mapping[str, int]) -> None:
        for match, next_index in next_indexes.items():
            self._next_index[match] = max(next_index, self._next_index.pop(match, 0))
            if len(self._next_index) > _KNOWN_MATCHES:
                self._next_index.popitem(last=False)
            for poll in self.polls.get(match, ()):
                if poll.start < next_index:
                    poll.wake()

    def stop(self) -> None:
        self._stopping = True
        for polls in self.polls.values():
            for poll in polls:
                poll.wake()
