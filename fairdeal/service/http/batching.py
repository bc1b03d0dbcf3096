"""Steps that arrive while others are being stored wait, and then share one transaction and its disk syncs."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from fairdeal.service.records import Span
from fairdeal.service.stepping import Job, Stepper

MOST_TOGETHER = 64
REST_A_STEP = 0.001
LONGEST_REST = 0.005

_Queued = tuple[Job, asyncio.Future[Span | None]]


class Batches:
    """Used from the event loop alone."""

    def __init__(self, stepper: Stepper) -> None:
        self._stepper = stepper
        self._thread = ThreadPoolExecutor(1, "fairdeal-steps")
        self._queue: list[_Queued] = []
        self._working: asyncio.Task[None] | None = None

    def step(self, job: Job) -> asyncio.Future[Span | None]:
        """The result is None if the step was not tried, and must be made by itself."""
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[Span | None] = loop.create_future()
        self._queue.append((job, answer))
        self._working = self._working or loop.create_task(self._work())
        return answer

    def close(self) -> None:
        self._queue.clear()
        self._thread.shutdown()

    async def _work(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while batch := self._take():
                jobs = [job for job, _ in batch]
                try:
                    outcomes = await loop.run_in_executor(self._thread, self._stepper.step_together, jobs)
                except Exception as error:
                    outcomes = [error] * len(batch)
                for (_, answer), outcome in zip(batch, outcomes, strict=True):
                    if answer.done():
                        continue
                    if isinstance(outcome, Exception):
                        answer.set_exception(outcome)
                    else:
                        answer.set_result(outcome)
                if len(batch) > 1:
                    # The answers go out meanwhile, with no other thread after the interpreter's lock.
                    await asyncio.sleep(min(REST_A_STEP * len(batch), LONGEST_REST))
        finally:
            self._working = None

    def _take(self) -> list[_Queued]:
        """The first step of each match, so that a busy match delays only itself."""
        batch: dict[str, _Queued] = {}
        waiting, self._queue = self._queue, []
        for job, answer in waiting:
            if answer.done():
                # Its time ran out.
                continue
            if job.match in batch or len(batch) == MOST_TOGETHER:
                self._queue.append((job, answer))
            else:
                batch[job.match] = job, answer
        return list(batch.values())
