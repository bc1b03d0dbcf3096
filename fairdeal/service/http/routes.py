"""The table of routes: who may call each, what it takes and answers, and what it asks of the store."""

import json
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

from fairdeal.core.messages import Bundle, PlayerMessage
from fairdeal.dealer.dealer import Seat
from fairdeal.files.opening import naming
from fairdeal.games.catalog import check_definition, versions_of
from fairdeal.service import answers, asking
from fairdeal.service.http import shapes
from fairdeal.service.http.refusals import Refusal
from fairdeal.service.http.running import Service

Holder = Literal["operator"] | tuple[str, int] | None
Access = Literal["anyone", "operator", "match", "seat"]

MATCH = "/v1/matches/{match}"
SEAT = MATCH + "/seats/{seat}"
_LONGEST_QUOTED = 50


class Query(NamedTuple):
    name: str
    least: int
    most: int
    meaning: str
    fractions: bool = False

    def read(self, text: str) -> float:
        if re.fullmatch(r"[0-9]{1,10}(\.[0-9]{1,20})?" if self.fractions else "[0-9]{1,10}", text):
            value = float(text) if self.fractions else int(text)
            if self.least <= value <= self.most:
                return value
        kind = "number" if self.fractions else "whole number"
        raise Refusal(400, f"{self.name} must be a {kind} from {self.least} to {self.most}")


class Call(NamedTuple):
    """A request that has been let in and checked. `given` is its body."""

    holder: Holder
    match: str
    seat: int | None
    given: dict[str, Any]
    query: dict[str, Any]
    request_id: str | None


@dataclass(frozen=True)
class Route:
    """A route with a `body` is a POST. Its handler returns a value for JSON, or the finished text.

    `vet` sees the body before its shape is checked, to refuse it in better words.
    """

    name: str
    path: str
    access: Access
    summary: str
    handler: Callable[[Service, Call], Awaitable[object]]
    answer: Any = answers.Status
    body: Any = None
    query: tuple[Query, ...] = ()
    media_type: str = "application/json"
    vet: Callable[[Any], None] | None = None

    @property
    def method(self) -> str:
        return "GET" if self.body is None else "POST"

    def admits(self, holder: Holder, match: str, seat: str) -> bool:
        if self.access == "anyone" or holder == "operator":
            return True
        if holder is None or self.access == "operator" or holder[0] != match:
            return False
        return self.access == "match" or str(holder[1]) == seat


async def _health(service: Service, _: Call) -> object:
    await service.health.require()
    return {"status": "ok"}


async def _metrics(service: Service, _: Call) -> object:
    return service.metrics.text()


async def _key(service: Service, _: Call) -> object:
    return {"dealer_key": await service.run(lambda: service.store.dealer_key)}


def _vet_game(body: Any) -> None:
    game = body.get("game") if isinstance(body, dict) else None
    with naming("game"):
        if isinstance(game, dict):
            versions_of(check_definition(game))
        elif isinstance(game, str):
            versions_of(game[:_LONGEST_QUOTED])


async def _create(service: Service, call: Call) -> object:
    seats = [seat if isinstance(seat, str) else Seat(**seat) for seat in call.given["seats"]]
    given = {**call.given, "seats": seats}
    return await service.run(service.store.create, **given, request_id=call.request_id)


def _step(ask: Callable[..., asking.Asked], path: str, summary: str, body: Any, *query: Query) -> Route:
    """One of the operator's steps, whose body's fields are the arguments of `ask`."""

    async def handler(service: Service, call: Call) -> object:
        return await _operators_step(service, call, ask(**call.given), call.request_id)

    answer = answers.StepAnswer if query else answers.Status
    return Route(ask.__name__, f"{MATCH}/{path}", "operator", summary, handler, answer, body, query)


async def _operators_step(
    service: Service, call: Call, asked: asking.Asked, request_id: str | None
) -> object:
    if (wait := call.query.get("wait")) is None:
        # A caller that has not asked for the cards may well pass the answer on to a seat.
        return (await service.run(service.store._make, call.match, asked, request_id)).status
    return await service.tell(partial(service.store._make, call.match, asked, request_id, wait), wait)


async def _moved(service: Service, call: Call) -> object:
    start, wait = call.query.get("start", 0), call.query.get("wait", 0)
    return await service.tell(partial(service.store._teller.since, call.match, start), wait)


async def _status(service: Service, call: Call) -> object:
    return await service.run(service.store.status, call.match)


async def _message(service: Service, call: Call) -> object:
    assert call.seat is not None
    asked = asking.receive(call.seat, call.given)
    if call.holder != "operator" and call.given["type"] == "move":
        raise Refusal(403, "only the operator may forward a move")
    # A seat's reveal is often the step that deals.
    if call.holder != "operator" and "wait" in call.query:
        raise Refusal(403, "only the operator may wait for the cards")
    return await _operators_step(service, call, asked, None)


async def _updates(service: Service, call: Call) -> object:
    assert call.seat is not None
    start, wait = call.query.get("start", 0), call.query.get("wait", 0)
    updates = await service.updates(call.match, call.seat, start, wait, vouched=call.holder != "operator")
    # Sorting makes an update the same to the byte, whether it came from its step or from the database.
    return json.dumps({"updates": updates}, separators=(",", ":"), sort_keys=True) + "\n"


async def _hand(service: Service, call: Call) -> object:
    assert call.seat is not None
    return {"cards": await service.run(service.store.hand, call.match, call.seat)}


async def _bundle(service: Service, call: Call) -> object:
    return await service.export(call.holder, call.match, call.seat, call.query.get("deal"))


_DEAL = (Query("deal", 1, 2**31 - 1, "One deal. The default is all that have ended."),)
_START = Query("start", 0, 2**31 - 1, "The first entry wanted. The default is 0.")
_POLL = (
    _START,
    Query("wait", 0, 30, "The seconds to wait for that entry. The default is 0.", fractions=True),
)
_WAIT = Query(
    "wait",
    0,
    30,
    "For the operator: answer with the cards that moved, and wait so many seconds for them at most.",
    fractions=True,
)

# The busiest come first, since routes are tried in order.
ROUTES = (
    Route(
        "updates", f"{SEAT}/updates", "seat", "Follow a seat's updates", _updates, shapes.Updates, query=_POLL
    ),
    Route(
        "message",
        f"{SEAT}/messages",
        "seat",
        "Send a player's message. Only the operator is told what moved",
        _message,
        answers.StepAnswer,
        PlayerMessage,
        (_WAIT,),
    ),
    _step(asking.move, "moves", "Log a move", shapes.NewMove, _WAIT),
    Route(
        "create",
        "/v1/matches",
        "operator",
        "Start a match",
        _create,
        answers.Created,
        shapes.NewMatch,
        vet=_vet_game,
    ),
    _step(asking.lock, "lock", "Lock the next deal's deck", shapes.NewLock, _WAIT),
    _step(asking.seal, "seal", "Stop waiting for commitments", shapes.Empty, _WAIT),
    _step(asking.order, "order", "Stop waiting for reveals", shapes.Empty, _WAIT),
    _step(asking.close, "close", "Close the deal", shapes.Empty),
    _step(asking.abort, "abort", "Give up the deal", shapes.NewAbort),
    _step(asking.hand_over, "hand-over", "Hand a seat to a bot, or back", shapes.HandOver),
    Route(
        "moved",
        f"{MATCH}/moved",
        "operator",
        "Read what has moved in the latest deal",
        _moved,
        answers.StepAnswer,
        query=(_START, _WAIT),
    ),
    Route("status", MATCH, "match", "Read a match's status", _status),
    Route(
        "public_bundle", f"{MATCH}/bundle", "match", "Export the public bundle", _bundle, Bundle, query=_DEAL
    ),
    Route("seat_bundle", f"{SEAT}/bundle", "seat", "Export a seat's bundle", _bundle, Bundle, query=_DEAL),
    Route("hand", f"{SEAT}/hand", "seat", "Read a seat's cards", _hand, shapes.Hand),
    Route("key", "/v1/key", "anyone", "Read the public key of new matches", _key, shapes.Key),
    Route("health", "/health", "anyone", "Check the database", _health, shapes.Health),
    Route("metrics", "/metrics", "anyone", "Read Prometheus metrics", _metrics, str, media_type="text/plain"),
)
