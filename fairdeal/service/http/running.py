"""What runs beside the requests: the store's threads, the clock, and the watch on other processes."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import ParamSpec, TypeVar

from fairdeal.core.messages import Update
from fairdeal.service.answers import StepAnswer
from fairdeal.service.errors import StoreError
from fairdeal.service.http.health import Health
from fairdeal.service.http.limits import RATES, REQUESTS_A_STEP, Buckets
from fairdeal.service.http.metrics import Metrics
from fairdeal.service.http.proving import Provers
from fairdeal.service.http.refusals import cause, log, too_many
from fairdeal.service.http.waiting import Waiting
from fairdeal.service.records import Span
from fairdeal.service.store import Store

P = ParamSpec("P")
T = TypeVar("T")

CLOCK_SECONDS = 0.5
WATCH_SECONDS = 0.4
WORK_SECONDS = 20
MOST_EXPORTS = 1_000
MOST_EXPORTS_A_SEAT = 4
_THREADS = 12


class Service:
    def __init__(self, store: Store, provers: Provers) -> None:
        self.store = store
        self.waiting = Waiting()
        self.buckets = {name: Buckets(rate) for name, rate in RATES.items()}
        self.metrics = Metrics()
        self.health = Health(store)
        self._provers = provers
        self._exporting: Counter[Hashable] = Counter()
        self._threads = ThreadPoolExecutor(_THREADS, "fairdeal-store")
        # These are apart, so that no queue of requests is taken for downtime.
        self._background = ThreadPoolExecutor(2, "fairdeal-background")
        self.metrics.polls.set_function(lambda: sum(map(len, self.waiting.polls.values())))
        self.metrics.exports.set_function(lambda: self._exporting.total())

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Work that is still queued when its time is up is dropped. Work that has begun goes on unheard."""
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(WORK_SECONDS):
                return await loop.run_in_executor(self._threads, partial(work, *args, **kwargs))
        except TimeoutError:
            self.health.note_stall()
            raise StoreError(f"the store did not answer within {WORK_SECONDS} seconds") from None

    async def updates(self, match: str, seat: int, start: int, wait: float, *, vouched: bool) -> list[Update]:
        """`vouched` says that the seat is known to exist, so that an up-to-date poll needs no query."""
        if wait and vouched and (found := self.waiting.recent(match, seat, start)):
            return found
        if not (wait and vouched and self.waiting.is_next(match, start)):
            found = await self.run(self.store.updates, match, seat, start)
            if found or not wait:
                return found
        found = await self.waiting.wait(match, seat, start, wait)
        return found or await self.run(self.store.updates, match, seat, start)

    async def tell(self, begin: Callable[[], Span], wait: float) -> StepAnswer:
        """The operator's answer to the step or the read that `begin` makes, once its batch has its order."""
        teller, end = self.store._teller, time.monotonic() + wait

        def look(find: Callable[[], Span]) -> tuple[Span, StepAnswer]:
            span = find()
            return span, teller.tell(span)

        span, answer = await self.run(look, begin)
        while span.awaits_order and (left := end - time.monotonic()) > 0:
            seen = answer["next_index"]
            await self.waiting.wait(answer["match"], None, seen, left)
            span, answer = await self.run(look, partial(teller.follow, span))
            if answer["next_index"] == seen:
                # No entry ended the poll, so its time is up, or it gave way, or the service is stopping.
                break
        return answer

    async def export(self, holder: Hashable, match: str, seat: int | None, deal: int | None) -> str:
        greedy = holder != "operator" and self._exporting[holder] >= MOST_EXPORTS_A_SEAT
        if greedy or self._exporting.total() >= MOST_EXPORTS:
            raise too_many("too many exports are waiting")
        self._exporting[holder] += 1
        try:
            return await self._provers.export(match, seat, deal)
        finally:
            self._exporting -= Counter([holder])

    @asynccontextmanager
    async def lifespan(self, _: object) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def stepped(updates: Sequence[Update]) -> None:
            # The step is stored, and must be answered even if the loop has closed.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._stepped, updates)

        async def keep_time() -> None:
            due = await loop.run_in_executor(self._background, self.store.enforce_deadlines)
            self.metrics.deadlines.inc(len(due))

        async def watch() -> None:
            self.waiting.forget_old()
            if wanted := list(self.waiting.polls):
                found = await loop.run_in_executor(self._background, self.store._next_indexes, wanted)
                self.waiting.reached(found)

        self.store._listen(stepped)
        tasks = [
            loop.create_task(self._repeat("enforcing deadlines", keep_time, CLOCK_SECONDS)),
            loop.create_task(self._repeat("watching for updates", watch, WATCH_SECONDS)),
        ]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            self.health.close()
            self._background.shutdown()
            self._threads.shutdown(cancel_futures=True)
            self._provers.close()

    def _stepped(self, updates: Sequence[Update]) -> None:
        for holder in {(update["match"], update["seat"]) for update in updates}:
            self.buckets["seat"].earn(holder, REQUESTS_A_STEP)
        self.waiting.stepped(updates)

    async def _repeat(self, name: str, work: Callable[[], Awaitable[None]], seconds: float) -> None:
        failing = False
        while True:
            try:
                await work()
            except Exception as error:
                self.metrics.errors.inc()
                if not failing:
                    log.error("%s failed, and will be tried until it works: %s", name, cause(error))
                failing = True
            else:
                if failing:
                    log.warning("%s works again", name)
                failing = False
            await asyncio.sleep(seconds)
