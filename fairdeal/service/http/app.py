"""The application. A request is judged in one order: its rate, its token, its path, and then its body."""

import re
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware

from fairdeal.errors import InputError
from fairdeal.parsing import to_line
from fairdeal.service.http.describing import document
from fairdeal.service.http.limits import read_json
from fairdeal.service.http.refusals import Refusal, refusal_for
from fairdeal.service.http.routes import ROUTES, Call, Holder, Route
from fairdeal.service.http.running import Service
from fairdeal.shapes import Shape

Endpoint = Callable[[Request], Awaitable[Response]]

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def create_app(service: Service, origins: Sequence[str] = ()) -> FastAPI:
    # With no `openapi_url` there are no documentation pages either, which would load scripts from elsewhere.
    app = FastAPI(openapi_url=None, redirect_slashes=False, lifespan=service.lifespan)
    gate = _Gate(service)
    for route in (*ROUTES, Route("openapi", "/openapi.json", "anyone", "", _openapi)):
        app.add_route(route.path, gate.endpoint(route), [route.method])
    for status in (404, 405):
        app.add_exception_handler(status, gate.no_route)
    if origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization", "Idempotency-Key"],
            expose_headers=["Retry-After"],
        )
    return app


def check_origins(origins: Sequence[str]) -> None:
    if not all(map(_ORIGIN.fullmatch, origins)):
        raise InputError("an origin looks like https://example.com: in lower case, with no path or wildcard")


async def _openapi(_: Service, __: Call) -> object:
    return document()


class _Gate:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._buckets = service.buckets

    def endpoint(self, route: Route) -> Endpoint:
        shape: Shape[dict[str, Any]] = Shape(route.body)

        async def work(request: Request, holder: Holder) -> Response:
            match, seat = request.path_params.get("match", ""), request.path_params.get("seat")
            if not route.admits(holder, match, seat or ""):
                if holder is None:
                    raise Refusal(401, "this needs a valid bearer token", {"WWW-Authenticate": "Bearer"})
                raise Refusal(403, "that token does not allow this")
            if seat is not None and not re.fullmatch("[0-9]", seat):
                raise Refusal(404, "there is no such seat in this match")
            body = await read_json(request) if route.body else None
            if route.vet:
                await self._service.run(route.vet, body)
            given, query = shape.check(body) if route.body else {}, _query(route, request)
            request_id = request.headers.get("idempotency-key")
            call = Call(holder, match, None if seat is None else int(seat), given, query, request_id)
            return _response(await route.handler(self._service, call), media_type=route.media_type)

        async def endpoint(request: Request) -> Response:
            return await self._answer(route.name, request, work)

        return endpoint

    async def no_route(self, request: Request, error: Any) -> Response:
        async def work(_: Request, __: Holder) -> Response:
            raise Refusal(error.status_code, "there is no such route; see /openapi.json", error.headers)

        return await self._answer("unknown", request, work)

    async def _answer(
        self, name: str, request: Request, work: Callable[[Request, Holder], Awaitable[Response]]
    ) -> Response:
        began = time.perf_counter()
        try:
            response = await work(request, self._holder(request))
        except Exception as error:
            refusal = refusal_for(error)
            response = _response(refusal.body, refusal.status, refusal.headers)
        self._service.metrics.requests.labels(name, response.status_code).inc()
        self._service.metrics.seconds.labels(name).observe(time.perf_counter() - began)
        return response

    def _holder(self, request: Request) -> Holder:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        holder = self._service.store._holder(token.strip()) if scheme.lower() == "bearer" else None
        if holder is None:
            self._buckets["stranger"].spend(request.client and request.client.host[:64])
        else:
            self._buckets["operator" if holder == "operator" else "seat"].spend(holder)
        return holder


def _query(route: Route, request: Request) -> dict[str, Any]:
    known, given = {query.name: query for query in route.query}, {}
    for name, text in request.query_params.multi_items() if known else ():
        if name not in known and route.body:
            # Clients may rely on a POST to pass over the rest of its query.
            continue
        if name not in known or name in given:
            raise Refusal(400, f"this route takes only {' and '.join(known)}, at most once")
        given[name] = known[name].read(text)
    return given


def _response(
    answer: object,
    status: int = 200,
    headers: Mapping[str, str] | None = None,
    media_type: str = "application/json",
) -> Response:
    text = answer if isinstance(answer, str) else to_line(answer)
    return Response(text, status, {**_HEADERS, **(headers or {})}, media_type)
