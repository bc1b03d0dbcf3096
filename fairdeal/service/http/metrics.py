"""Prometheus metrics. Every label comes from the table of routes, never from a request."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 35)


class Metrics:
    def __init__(self) -> None:
        self._registry = own = CollectorRegistry()
        ProcessCollector(registry=own)
        self.requests = Counter("fairdeal_requests", "Requests answered.", ["route", "status"], registry=own)
        self.seconds = Histogram(
            "fairdeal_request_seconds", "Time taken to answer.", ["route"], registry=own, buckets=_BUCKETS
        )
        self.polls = Gauge("fairdeal_waiting_polls", "Long polls now waiting.", registry=own)
        self.exports = Gauge("fairdeal_waiting_exports", "Exports queued or in progress.", registry=own)
        self.deadlines = Counter("fairdeal_deadlines_passed", "Waits for a seat that ran out.", registry=own)
        self.errors = Counter("fairdeal_background_errors", "Failed rounds of background work.", registry=own)

    def text(self) -> str:
        return generate_latest(self._registry).decode()
