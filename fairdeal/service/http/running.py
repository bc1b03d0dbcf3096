"""What runs beside the requests: the store's threads, the clock, and the watch on other processes."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, nullcontext, suppress
from functools import partial
from typing import TypeVar

from fairdeal.core.messages import Update
from fairdeal.dealer.dealer import Dealer, Step
from fairdeal.errors import InputError
from fairdeal.service.answers import StepAnswer
from fairdeal.service.errors import StoreError
from fairdeal.service.http.access import Doorkeeper, Holder
from fairdeal.service.http.batching import Batches
from fairdeal.service.http.health import Health
from fairdeal.service.http.limits import MOST_CALLERS, RATES, REQUESTS_A_STEP, Buckets
from fairdeal.service.http.metrics import Metrics
from fairdeal.service.http.proving import Download, Provers
from fairdeal.service.http.refusals import cause, log, too_many
from fairdeal.service.http.request_log import RequestLog
from fairdeal.service.http.turns import Turn, Turns
from fairdeal.service.http.waiting import Waiting
from fairdeal.service.recent import Recent
from fairdeal.service.records import MatchRow, Span
from fairdeal.service.room.shapes import Sitting
from fairdeal.service.stepping import Act, Job
from fairdeal.service.store import Store

T = TypeVar("T")

CLOCK_SECONDS = 0.5
WATCH_SECONDS = 0.4
LOG_SECONDS = 0.1
WORK_SECONDS = 20
MOST_EXPORTS = 1_000
MOST_EXPORTS_A_SEAT = 4
# An ordinary read costs less than this, and the rate limit is enough to bound those.
FREE_SECONDS = 0.001
# About what this process spends on passing a download's byte on.
SECONDS_A_BYTE = 5e-9
_THREADS = 12


class Service:
    def __init__(self, store: Store, provers: Provers, request_log: RequestLog | None = None) -> None:
        self.store = store
        self.request_log = request_log
        self.door = Doorkeeper(store, self.run)
        self.waiting = Waiting()
        self.buckets = {name: Buckets(rate) for name, rate in RATES.items()}
        self.metrics = Metrics()
        self.health = Health(store)
        self._provers = provers
        self._exporting: Counter[Holder] = Counter()
        self._turns, self._step_turns, self._download_turns = Turns(), Turns(), Turns()
        self._blind: Recent[str, bool] = Recent(MOST_CALLERS)
        self._batches = Batches(store._stepper)
        self._threads = ThreadPoolExecutor(_THREADS, "fairdeal-store")
        # These are apart, so that no queue of requests is taken for downtime.
        self._background = ThreadPoolExecutor(3, "fairdeal-background")
        self._aside = ThreadPoolExecutor(1, "fairdeal-aside")
        self._lengthy = ThreadPoolExecutor(1, "fairdeal-lengthy")
        self.metrics.polls.set_function(lambda: sum(map(len, list(self.waiting.polls.values()))))
        self.metrics.exports.set_function(lambda: sum(list(self._exporting.values())))

    def spend(self, holder: Holder) -> None:
        kind = "operator" if holder.is_staff else "stranger" if holder.kind == "stranger" else "seat"
        self.buckets[kind].spend(holder)

    async def run(self, holder: Holder, work: Callable[..., T], *args: object) -> T:
        """Run some of the store's work for a caller, who waits if it is a player that is over its share."""
        return await self._run(self._threads, holder, partial(work, *args))

    async def run_aside(self, holder: Holder, work: Callable[[], T]) -> T:
        """For work that needs no database, and must be answered while that is stuck."""
        return await self._run(self._aside, holder, work)

    async def run_for_long(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._lengthy, work)

    async def step(self, holder: Holder, job: Job) -> Span:
        """A player's steps queue apart from its reads, so that a slowed read cannot cost it a deadline."""
        async with nullcontext() if holder.is_staff else self._step_turns.take(holder) as turn:
            job = job._replace(act=partial(_charging_waste, turn, job.act)) if turn else job
            if span := await self._in_time(self._batches.step(job)):
                return span
            loop = asyncio.get_running_loop()
            return await self._in_time(loop.run_in_executor(self._threads, self.store._stepper.step, job))

    async def is_blind(self, match: str) -> bool:
        """It takes no turn among a player's reads, since a shuffle waits for it."""
        if (blind := self._blind.get(match)) is None:
            found = asyncio.get_running_loop().run_in_executor(self._threads, self.store._row, match)
            self._blind.put(match, blind := (await self._in_time(found)).is_blind)
        return blind

    async def updates(self, holder: Holder, match: str, seat: int, start: int, wait: float) -> list[bytes]:
        read = partial(self.run, holder, self.store._reader.updates, match, seat, start)
        # A player's token shows that the seat exists, so its poll needs no query if it is up to date.
        vouched = bool(wait) and not holder.is_staff
        heard = self.waiting.recent(match, seat, start) if vouched else []
        if not heard:
            if not (vouched and self.waiting.is_next(match, start)) and ((found := await read()) or not wait):
                return found
            heard = await self.waiting.wait(match, seat, start, wait)
        return heard or await read()

    async def sitting(self, holder: Holder, sitting: str, start: int, wait: float) -> Sitting:
        found = await self.run(holder, self.store.sitting, sitting, start)
        if found["matches"] or found["ended"] or not wait:
            return found
        # The watch wakes a poll that has missed the news by a moment.
        await self.waiting.wait(sitting, None, start, wait)
        return await self.run(holder, self.store.sitting, sitting, start)

    async def tell(self, holder: Holder, begin: Callable[[], Span], wait: float) -> StepAnswer:
        """The operator's answer for the span that `begin` gives, once the seats have answered."""
        teller, end = self.store._teller, time.monotonic() + wait

        def look(find: Callable[[], Span]) -> tuple[Span, StepAnswer]:
            span = find()
            return span, teller.tell(span)

        span, answer = await self.run(holder, look, begin)
        while span.awaits_seats and (left := end - time.monotonic()) > 0:
            seen = answer["next_index"]
            await self.waiting.wait(answer["match"], None, seen, left)
            span, answer = await self.run(holder, look, partial(teller.follow, span))
            if answer["next_index"] == seen:
                # No entry ended the poll, so its time is up, or it gave way, or the service is stopping.
                break
        return answer

    async def download(
        self, holder: Holder, kind: str, *args: object
    ) -> AsyncGenerator[tuple[bytes, bool], None]:
        """Each stretch of a download, and whether it is the last."""
        greedy = not holder.is_staff and self._exporting[holder] >= MOST_EXPORTS_A_SEAT
        if greedy or self._exporting.total() >= MOST_EXPORTS:
            raise too_many("too many exports are waiting")
        self._exporting[holder] += 1
        try:
            with closing(Download(self._provers, kind, args)) as download:
                while not download.ended:
                    if holder.is_staff:
                        stretch = await download.next()
                    else:
                        async with self._download_turns.take(holder) as turn:
                            stretch = await download.next()
                            turn.charge(len(stretch) * SECONDS_A_BYTE)
                    if stretch or download.ended:
                        yield stretch, download.ended
        finally:
            self._exporting -= Counter([holder])

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def from_a_thread(tell: Callable[[T], None], news: T) -> None:
            # The step is stored, and must be answered even if the loop has closed.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(tell, news)

        async def keep_time() -> None:
            due = await loop.run_in_executor(self._background, self.store.enforce_deadlines)
            self.metrics.deadlines.inc(len(due))

        async def watch() -> None:
            self.waiting.forget_old()
            if wanted := list(self.waiting.polls):
                found = await loop.run_in_executor(self._background, self.store._next_indexes, wanted)
                self.waiting.reached(found)

        self.store._listen(partial(from_a_thread, self._stepped))
        self.store._on_seating = partial(from_a_thread, self.waiting.wake)
        self.store._stepper.on_mishap = self.metrics.count_mishaps
        tasks = [
            loop.create_task(self._repeat("enforcing deadlines", keep_time, CLOCK_SECONDS)),
            loop.create_task(self._repeat("watching for updates", watch, WATCH_SECONDS)),
        ]
        if self.request_log:
            write = partial(loop.run_in_executor, self._background, self.request_log.write)
            tasks.append(loop.create_task(self._repeat("writing the request log", write, LOG_SECONDS)))
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            self.health.close()
            self._batches.close()
            for threads in (self._background, self._threads, self._aside, self._lengthy):
                threads.shutdown(cancel_futures=True)
            self._provers.close()
            if self.request_log:
                with suppress(InputError):
                    self.request_log.write()

    async def _run(self, threads: Executor, holder: Holder, work: Callable[[], T]) -> T:
        loop = asyncio.get_running_loop()
        if holder.is_staff:
            return await self._in_time(loop.run_in_executor(threads, work))
        async with self._turns.take(holder) as turn:

            def charged() -> T:
                began = time.thread_time()
                try:
                    return work()
                finally:
                    turn.charge(max(0, time.thread_time() - began - FREE_SECONDS))

            return await self._in_time(loop.run_in_executor(threads, charged))

    async def _in_time(self, work: Awaitable[T]) -> T:
        """Work that is still queued when its time is up is dropped. Work that has begun goes on unheard."""
        try:
            async with asyncio.timeout(WORK_SECONDS):
                return await work
        except TimeoutError:
            self.health.note_stall()
            raise StoreError(f"the store did not answer within {WORK_SECONDS} seconds") from None

    def _stepped(self, updates: Sequence[Update]) -> None:
        for seat in {update["seat"] for update in updates}:
            self.buckets["seat"].earn(self.door.player_at(updates[0]["match"], seat), REQUESTS_A_STEP)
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


def _charging_waste(turn: Turn, act: Act, dealer: Dealer, row: MatchRow) -> Step:
    """A message that the table takes is free, whatever its proof costs. A refused or repeated one is not."""
    began, step = time.thread_time(), Step()
    try:
        step = act(dealer, row)
    finally:
        if not step.save:
            turn.charge(max(0, time.thread_time() - began - FREE_SECONDS))
    return step
