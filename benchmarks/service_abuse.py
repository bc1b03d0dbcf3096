"""One seat that calls each route that it may, in turn, as often as its rate limit allows."""

import asyncio
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from typing import Self

import uvloop
from service_client import Connection

from fairdeal.service.http.limits import RATES

DEALS = 1_000
_CONNECTIONS = 24
_SEAT = "/v1/matches/{match}/seats/0"
_REVEAL = {"type": "reveal", "deal": DEALS, "batch": 1, "value": "0" * 64}
# `n` counts the requests, so that no one answer can serve them all.
ABUSES = {
    "`updates` from 0": f"{_SEAT}/updates?start=0",
    "`updates` from all over the log": _SEAT + "/updates?start={n}1",
    "`hand` between deals": f"{_SEAT}/hand",
    "the status": "/v1/matches/{match}",
    "a refused reveal": f"{_SEAT}/messages",
    "its bundle of all deals": f"{_SEAT}/bundle",
    "one deal's public bundle": "/v1/matches/{match}/bundle?deal={n}",
    "its sitting": "/v1/sittings/{sitting}",
    "its sitting's zip": "/v1/sittings/{sitting}/bundles",
    "the key": "/v1/key",
    "`/health`": "/health",
    "`/metrics`": "/metrics",
    "`/openapi.json`": "/openapi.json",
}
ABUSE_METHOD = (
    f"The seat has played {DEALS:,} hands of hold'em in one match, none of them exported yet. From a process "
    f"of its own it asks {RATES['seat'].per_second:.0f} times a second, on up to {_CONNECTIONS} connections, "
    "and reads every answer. Each ratio is to the 99th percentile of the time before any abuse."
)


class Abuser:
    def __init__(self, port: int, operator: str) -> None:
        self._port, self._operator = port, operator

    def __enter__(self) -> Self:
        self._process = ProcessPoolExecutor(1, get_context("spawn"))
        self._seat = self._process.submit(_sit_down, self._port, self._operator).result()
        return self

    def __exit__(self, *_: object) -> None:
        self._process.shutdown()

    def begin(self, start: float, seconds: int) -> None:
        self._answers = self._process.submit(_abuse_all, self._port, self._seat, start, seconds)

    def answers(self) -> list[Counter[str]]:
        return self._answers.result()


def _sit_down(port: int, operator: str) -> dict[str, str]:
    async def play() -> dict[str, str]:
        link = Connection(port, operator)
        seats = [{"seat": seat, "player": f"abuser-{seat}", "bot": True} for seat in (0, 1)]
        seating = await link.call("/v1/tables", {"table": "abused", "game": "holdem", "seats": seats})
        for _ in range(DEALS):
            for step, body in (("lock", {}), ("moves", {"seat": 1, "action": "fold"}), ("close", {})):
                await link.fetch(f"/v1/matches/{seating['match']}/{step}", body)
        return {**seating["seats"][0], "match": seating["match"]}

    return uvloop.run(play())


def _abuse_all(port: int, seat: dict[str, str], start: float, seconds: int) -> list[Counter[str]]:
    return [
        uvloop.run(_abuse(port, seat, path, start + phase * seconds, seconds))
        for phase, path in enumerate(ABUSES.values())
    ]


async def _abuse(port: int, seat: dict[str, str], path: str, start: float, seconds: int) -> Counter[str]:
    statuses, rate = Counter[str](), RATES["seat"].per_second
    body = {**_REVEAL, "match": seat["match"]} if path.endswith("messages") else None
    numbers = iter(range(int(seconds * rate)))

    async def ask_on() -> None:
        link = Connection(port, seat["token"])
        try:
            for number in numbers:
                await asyncio.sleep(start + number / rate - time.monotonic())
                status, _ = await link.ask(path.format(**seat, n=1 + number * 37 % 499), body)
                statuses[status.decode()] += 1
        finally:
            link.close()

    with suppress(TimeoutError):
        async with asyncio.timeout(start + seconds - time.monotonic()):
            await asyncio.gather(*(ask_on() for _ in range(_CONNECTIONS)))
    return statuses
