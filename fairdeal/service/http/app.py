"""The application. A request is judged in one order: its rate, its token, its path, and then its body.

It is plain ASGI. A framework's layers would cost more than the whole answer to a poll.
"""

import re
import time
from collections.abc import Mapping, Sequence
from contextlib import aclosing
from functools import cache
from typing import Any
from urllib.parse import unquote_plus

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from fairdeal.errors import InputError
from fairdeal.games.limits import MAX_SEATS
from fairdeal.parsing import is_id, to_line
from fairdeal.service.http.access import Holder
from fairdeal.service.http.connections import DRAIN
from fairdeal.service.http.describing import document
from fairdeal.service.http.limits import MOST_BODY_BYTES, MOST_PLAYER_BYTES, read_json
from fairdeal.service.http.refusals import Refusal, refusal_for
from fairdeal.service.http.route import Call, Route
from fairdeal.service.http.routes import ANYONE, ROUTES
from fairdeal.service.http.running import Service
from fairdeal.shapes import Shape

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")
_HEADERS = ((b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff"))
_SEATS = {str(seat): seat for seat in range(MAX_SEATS)}
# Only these answers show that the path named a real match or sitting.
_FOUND = (200, 409)
_JSON = "application/json"


def create_app(service: Service, origins: Sequence[str] = ()) -> ASGIApp:
    if not origins:
        return _App(service)
    return CORSMiddleware(
        _App(service),
        allow_origins=origins,
        allow_methods=["GET", "POST"],
        allow_headers=["Authorization", "Idempotency-Key"],
        expose_headers=["Retry-After"],
    )


def check_origins(origins: Sequence[str]) -> None:
    if not all(map(_ORIGIN.fullmatch, origins)):
        raise InputError("an origin looks like https://example.com: in lower case, with no path or wildcard")


async def _openapi(service: Service, call: Call) -> object:
    return await service.run_aside(call.holder, _document_bytes)


@cache
def _document_bytes() -> bytes:
    return to_line(document()).encode()


class _App:
    def __init__(self, service: Service) -> None:
        self._service = service
        routes = (*ROUTES, Route("openapi", "/openapi.json", ANYONE, "", _openapi))
        self._routes = [(re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", r.path)), r) for r in routes]
        self._shapes: dict[str, Shape[dict[str, Any]]] = {r.name: Shape(r.body) for r in routes if r.body}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await receive()
            async with self._service.running():
                await send({"type": "lifespan.startup.complete"})
                await receive()
            await send({"type": "lifespan.shutdown.complete"})
            return
        service, began = self._service, time.perf_counter()
        # Of a repeated header, the first counts.
        headers: dict[bytes, bytes] = dict(reversed(scope["headers"]))
        address = scope["client"][0] if scope.get("client") else ""
        holder = service.door.holder(headers.get(b"authorization", b"").decode("latin-1"), address)
        route, path = self._find(scope["method"], scope["path"])
        answer, status, let_in = _Answer(scope, send), 200, False
        try:
            service.spend(holder)
            if route is None:
                raise self._no_route(scope["path"])
            await service.door.require(holder, route.access, path)
            let_in = True
            call = await self._call(route, holder, path, headers, scope, receive)
            await answer.give(await route.handler(service, call), route.media_type)
        except Exception as error:
            refusal = refusal_for(error)
            # Its frames would otherwise be cyclic garbage, with all that they hold.
            error.__traceback__ = error.__context__ = None
            status = refusal.status
            # A download that has begun can only be cut off, which its client notices.
            if not answer.begun:
                await answer.give(refusal.body, _JSON, status, refusal.headers)
        name, seconds = route.name if route else "unknown", time.perf_counter() - began
        service.metrics.requests.count(name, status, seconds)
        if service.request_log:
            fields = {"route": name, "status": status, "ms": round(1000 * seconds, 1), "by": holder.kind}
            service.request_log.add(address, fields | self._concerned(holder, path if let_in else {}, status))

    def _find(self, method: str, path: str) -> tuple[Route | None, dict[str, str]]:
        wanted = "GET" if method == "HEAD" else method
        for pattern, route in self._routes:
            if (found := pattern.fullmatch(path)) and route.method == wanted:
                return route, found.groupdict()
        return None, {}

    def _no_route(self, path: str) -> Refusal:
        methods = {route.method for pattern, route in self._routes if pattern.fullmatch(path)}
        allowed = {"Allow": ", ".join(sorted(methods)).replace("GET", "GET, HEAD")}
        message = "there is no such route; see /openapi.json"
        return Refusal(405, message, allowed) if methods else Refusal(404, message)

    async def _call(
        self,
        route: Route,
        holder: Holder,
        path: dict[str, str],
        headers: dict[bytes, bytes],
        scope: Scope,
        receive: Receive,
    ) -> Call:
        if "seat" in path and path["seat"] not in _SEATS:
            raise Refusal(404, "there is no such seat in this match")
        given = {}
        if route.body:
            announced = int(headers.get(b"content-length", 0))
            is_small = 0 < announced <= MOST_PLAYER_BYTES
            is_roomy = holder.is_staff or (not is_small and await self._service.is_blind(path["match"]))
            body = await read_json(receive, announced, MOST_BODY_BYTES if is_roomy else MOST_PLAYER_BYTES)
            if route.vet:
                await self._service.run(holder, route.vet, body)
            given = self._shapes[route.name].check(body)
        request_id = headers[b"idempotency-key"].decode("latin-1") if b"idempotency-key" in headers else None
        place = path.get("match", ""), _SEATS.get(path.get("seat", "")), path.get("sitting", "")
        return Call(holder, *place, given, _query(route, scope["query_string"]), request_id)

    def _concerned(self, holder: Holder, path: dict[str, str], status: int) -> dict[str, object]:
        """For the log. A careless client may put its token in a path, so only well-formed ids are taken."""
        if holder.kind not in ("seat", "sitting") and status not in _FOUND:
            # Staff are let in with any path. What only looks like an id may be a player's, or even a token.
            path = {}
        found: dict[str, object] = {
            part: path[part] for part in ("match", "sitting") if is_id(path.get(part, ""))
        }
        if path.get("seat") in _SEATS:
            found["seat"] = _SEATS[path["seat"]]
        if holder.kind == "sitting":
            found["sitting"] = holder.name
        if name := self._service.door.name_of(holder):
            found["token_name"] = name
        return found


def _query(route: Route, text: bytes) -> dict[str, Any]:
    known, given = route.queries, {}
    for pair in text.decode(errors="replace").split("&") if known and text else ():
        name, _, value = pair.partition("=")
        if "%" in pair or "+" in pair:
            name, value = unquote_plus(name), unquote_plus(value)
        if not pair or (name not in known and route.body):
            # Clients may rely on a POST to pass over the rest of its query.
            continue
        if name not in known or name in given:
            raise Refusal(400, f"this route takes only {' and '.join(known)}, at most once")
        given[name] = known[name].read(value)
    return given


class _Answer:
    def __init__(self, scope: Scope, send: Send) -> None:
        self._scope, self._send = scope, send
        self.begun = False

    async def give(
        self, content: Any, media_type: str, status: int = 200, headers: Mapping[str, str] | None = None
    ) -> None:
        listed = [*_HEADERS, (b"content-type", _content_type(media_type))]
        if headers:
            listed += [(name.lower().encode(), value.encode()) for name, value in headers.items()]
        if isinstance(content, (bytes, dict)):
            body = content if isinstance(content, bytes) else to_line(content).encode()
            await self._part(status, listed, body, last=True)
            return
        async with aclosing(content) as stream:
            async for body, last in stream:
                await self._part(status, listed, body, last=last)
                # Nothing more is made until the client has taken this.
                if not last and (drain := self._scope.get(DRAIN)) and not await drain():
                    return

    async def _part(
        self, status: int, headers: list[tuple[bytes, bytes]], body: bytes, *, last: bool
    ) -> None:
        if not self.begun:
            self.begun = True
            if last:
                headers.append((b"content-length", b"%d" % len(body)))
            await self._send({"type": "http.response.start", "status": status, "headers": headers})
        await self._send({"type": "http.response.body", "body": body, "more_body": not last})


@cache
def _content_type(media_type: str) -> bytes:
    return (f"{media_type}; charset=utf-8" if media_type.startswith("text/") else media_type).encode()
