"""How much a caller may send, and how often."""

import asyncio
import math
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from starlette.types import Receive

from fairdeal.errors import InputError
from fairdeal.parsing import parse_json
from fairdeal.service.http.refusals import Refusal, too_many

MOST_BODY_BYTES = 262_144
"""Also for a player at a blind table, where a shuffle of the largest deck takes about 220,000."""
MOST_PLAYER_BYTES = 4_096
BODY_SECONDS = 10
MOST_CALLERS = 50_000


class Rate(NamedTuple):
    per_second: float
    burst: int


RATES = {"operator": Rate(2_000, 10_000), "seat": Rate(50, 500), "stranger": Rate(20, 200)}
REQUESTS_A_STEP = 2
"""A seat follows each step with a poll and perhaps a message. It earns those, or a fast table would stall."""


class Buckets:
    """A token bucket for each caller. When there are too many, the one idle the longest is forgotten."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = rate
        self._clock = clock
        self._levels: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def spend(self, caller: Hashable) -> None:
        (per_second, burst), now = self._rate, self._clock()
        level, then = self._levels.pop(caller, (burst, now))
        level = min(burst, level + (now - then) * per_second)
        self._levels[caller] = level - (level >= 1), now
        if len(self._levels) > MOST_CALLERS:
            self._levels.popitem(last=False)
        if level < 1:
            raise too_many(
                f"the limit is {per_second} requests a second", math.ceil((1 - level) / per_second)
            )

    def earn(self, caller: Hashable, requests: int) -> None:
        # A caller that is not listed has a full bucket, and `spend` takes off what overflows.
        if caller in self._levels:
            level, then = self._levels[caller]
            self._levels[caller] = level + requests, then


async def read_json(receive: Receive, announced: int, most: int) -> Any:
    """The body, of which no more than `most` bytes are ever held. An empty one is `{}`."""
    _require_small(announced, most)
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while more:
                message = await receive()
                if message["type"] != "http.request":
                    raise TimeoutError
                chunk, more = message.get("body", b""), message.get("more_body", False)
                _require_small(len(body) + len(chunk), most)
                body += chunk
        return parse_json(body.decode()) if body else {}
    except TimeoutError:
        raise Refusal(400, f"the body did not arrive within {BODY_SECONDS} seconds") from None
    except UnicodeError:
        raise Refusal(400, "the body is not UTF-8") from None
    except InputError as error:
        # The advice after a semicolon is meant for a file.
        raise Refusal(400, f"the body cannot be read: {str(error).partition(';')[0]}") from None


def _require_small(size: int, most: int) -> None:
    if size > most:
        raise Refusal(413, f"a body has at most {most} bytes")
