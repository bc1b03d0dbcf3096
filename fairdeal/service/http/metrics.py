"""Prometheus metrics. Every label comes from the table of routes, never from a request."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 35)


class Metrics:
    def __init__(self) -> None:
        self._registry = own = CollectorRegistry()
        ProcessCollector(registry=own)
        self._requests = Counter("fairdeal_requests", "Requests answered.", ["route", "status"], registry=own)
        self._seconds = Histogram(
            "fairdeal_request_seconds", "Time taken to answer.", ["route"], registry=own, buckets=_BUCKETS
        )
        self.polls = Gauge("fairdeal_waiting_polls", "Long polls now waiting.", registry=own)
        self.exports = Gauge("fairdeal_waiting_exports", "Exports queued or in progress.", registry=own)
        self.deadlines = Counter("fairdeal_deadlines_passed", "Waits for a seat that ran out.", registry=own)
        self.errors = Counter("fairdeal_background_errors", "Failed rounds of background work.", registry=own)
        self._mishaps = {
            "abort": Counter("fairdeal_aborts", "Deals aborted.", registry=own),
            "seal": Counter("fairdeal_missing_commitments", "Players who did not commit.", registry=own),
            "reveals": Counter("fairdeal_withheld_reveals", "Seats that did not reveal.", registry=own),
        }
        self._series: dict[tuple[str, int], tuple[Counter, Histogram]] = {}

    def count(self, route: str, status: int, seconds: float) -> None:
        # Looking a series up by its labels costs more than counting.
        if not (series := self._series.get((route, status))):
            series = self._requests.labels(route, status), self._seconds.labels(route)
            self._series[route, status] = series
        series[0].inc()
        series[1].observe(seconds)

    def count_mishaps(self, kind: str, number: int) -> None:
        self._mishaps[kind].inc(number)

    def text(self) -> bytes:
        return generate_latest(self._registry)
