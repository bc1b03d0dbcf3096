"""The whole table of routes, with the few that anyone may call."""

from fairdeal.service.http import shapes
from fairdeal.service.http.access import Access
from fairdeal.service.http.match_routes import MATCH_ROUTES
from fairdeal.service.http.room_routes import ROOM_ROUTES
from fairdeal.service.http.route import Call, Route
from fairdeal.service.http.running import Service

ANYONE = Access(anyone=True)


async def _health(service: Service, _: Call) -> object:
    await service.health.require()
    return {"status": "ok"}


async def _metrics(service: Service, call: Call) -> object:
    return await service.run_aside(call.holder, service.metrics.text)


async def _key(service: Service, call: Call) -> object:
    return {"dealer_key": await service.run(call.holder, lambda: service.store.dealer_key)}


ROUTES = (
    *MATCH_ROUTES,
    *ROOM_ROUTES,
    Route("key", "/v1/key", ANYONE, "Read the public key of new matches", _key, shapes.Key),
    Route("health", "/health", ANYONE, "Check the database", _health, shapes.Health),
    Route("metrics", "/metrics", ANYONE, "Read Prometheus metrics", _metrics, str, media_type="text/plain"),
)
