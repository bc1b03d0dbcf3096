"""Prometheus metrics. Every label comes from the table of routes, never from a request."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 35, math.inf)


class _Requests(Collector):
    """Counts in plain numbers, from the event loop alone. The library's counters take a lock for each."""

    def __init__(self) -> None:
        self._answered: defaultdict[tuple[str, int], int] = defaultdict(int)
        self._seconds: defaultdict[str, float] = defaultdict(float)
        self._within: defaultdict[str, list[int]] = defaultdict(lambda: [0] * len(_BUCKETS))

    def count(self, route: str, status: int, seconds: float) -> None:
        self._answered[route, status] += 1
        self._seconds[route] += seconds
        self._within[route][bisect_left(_BUCKETS, seconds)] += 1

    def collect(self) -> Iterator[Metric]:
        answered = CounterMetricFamily("fairdeal_requests", "Requests answered.", labels=["route", "status"])
        for (route, status), count in self._answered.copy().items():
            answered.add_metric([route, str(status)], count)
        taken = HistogramMetricFamily("fairdeal_request_seconds", "Time taken to answer.", labels=["route"])
        for route, counts in self._within.copy().items():
            buckets = zip(map(floatToGoString, _BUCKETS), accumulate(counts), strict=True)
            taken.add_metric([route], list(buckets), self._seconds[route])
        yield from (answered, taken)


class Metrics:
    def __init__(self) -> None:
        self._registry = own = CollectorRegistry()
        ProcessCollector(registry=own)
        self.requests = _Requests()
        own.register(self.requests)
        self.polls = Gauge("fairdeal_waiting_polls", "Long polls now waiting.", registry=own)
        self.exports = Gauge("fairdeal_waiting_exports", "Exports queued or in progress.", registry=own)
        self.deadlines = Counter("fairdeal_deadlines_passed", "Waits for a seat that ran out.", registry=own)
        self.errors = Counter("fairdeal_background_errors", "Failed rounds of background work.", registry=own)
        self._mishaps = {
            "abort": Counter("fairdeal_aborts", "Deals aborted.", registry=own),
            "stall": Counter("fairdeal_stalled_seats", "Seats that a stall named.", registry=own),
            "seal": Counter("fairdeal_missing_commitments", "Players who did not commit.", registry=own),
            "reveals": Counter("fairdeal_withheld_reveals", "Seats that did not reveal.", registry=own),
        }

    def count_mishaps(self, kind: str, number: int) -> None:
        self._mishaps[kind].inc(number)

    def text(self) -> bytes:
        return generate_latest(self._registry)
