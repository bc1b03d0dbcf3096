"""The routes of one match: its steps, and what its seats may read."""

from collections.abc import Callable
from functools import partial
from typing import Any

from fairdeal.core.messages import Bundle, PlayerMessage
from fairdeal.dealer.dealer import Seat
from fairdeal.files.opening import naming
from fairdeal.games.catalog import check_definition, versions_of
from fairdeal.service import answers, asking
from fairdeal.service.http import shapes
from fairdeal.service.http.access import Access
from fairdeal.service.http.refusals import Refusal
from fairdeal.service.http.route import Call, Query, Route
from fairdeal.service.http.running import Service

DEALING = Access(("deal",))
_MATCH = "/v1/matches/{match}"
_SEAT = _MATCH + "/seats/{seat}"
# Cards in play are for their own seat and the game's server alone.
_LIVE = Access(("deal",), "seat")
_LONGEST_QUOTED = 50


def vet_game(body: Any) -> None:
    game = body.get("game") if isinstance(body, dict) else None
    with naming("game"):
        if isinstance(game, dict):
            versions_of(check_definition(game))
        elif isinstance(game, str):
            versions_of(game[:_LONGEST_QUOTED])


async def _create(service: Service, call: Call) -> object:
    seats = [seat if isinstance(seat, str) else Seat(**seat) for seat in call.given["seats"]]
    given = {**call.given, "seats": seats}
    return await service.run(call.holder, partial(service.store.create, **given, request_id=call.request_id))


def _step(ask: Callable[..., asking.Asked], path: str, summary: str, body: Any, *query: Query) -> Route:
    """One of the operator's steps, whose body's fields are the arguments of `ask`."""

    async def handler(service: Service, call: Call) -> object:
        return await _make(service, call, ask(**call.given), call.request_id)

    answer = answers.StepAnswer if query or ask is asking.stall else answers.Status
    where = f"{_MATCH}/{path}"
    return Route(ask.__name__, where, DEALING, summary, handler, answer, body, query, takes_request_id=True)


async def _make(service: Service, call: Call, asked: asking.Asked, request_id: str | None) -> object:
    wait = call.query.get("wait")
    span = await service.step(
        call.holder, asked.job(service.store._folder, call.match, request_id, wait or 0)
    )
    # A caller that has not asked for the cards may well pass the answer on to a seat.
    return span.status if wait is None else await service.tell(call.holder, lambda: span, wait)


async def _moved(service: Service, call: Call) -> object:
    start, wait = call.query.get("start", 0), call.query.get("wait", 0)
    return await service.tell(call.holder, partial(service.store._teller.since, call.match, start), wait)


async def _status(service: Service, call: Call) -> object:
    return await service.run(call.holder, service.store.status, call.match)


async def _message(service: Service, call: Call) -> object:
    assert call.seat is not None
    asked = asking.receive(call.seat, call.given)
    if not call.holder.is_staff and call.given["type"] == "move":
        raise Refusal(403, "only the operator may forward a move")
    # A seat's reveal is often the step that deals.
    if not call.holder.is_staff and "wait" in call.query:
        raise Refusal(403, "only the operator may wait for the cards")
    return await _make(service, call, asked, None)


async def _updates(service: Service, call: Call) -> object:
    assert call.seat is not None
    start, wait = call.query.get("start", 0), call.query.get("wait", 0)
    updates = await service.updates(call.holder, call.match, call.seat, start, wait)
    return b'{"updates":[%b]}\n' % b",".join(updates)


async def _hand(service: Service, call: Call) -> object:
    assert call.seat is not None
    return {"cards": await service.run(call.holder, service.store.hand, call.match, call.seat)}


async def _bundle(service: Service, call: Call) -> object:
    return service.download(call.holder, "bundle", call.match, call.seat, call.query.get("deal"))


_DEAL = (Query("deal", "One deal. The default is all that have ended.", (1, 2**31 - 1)),)
_START = Query("start", "The first entry wanted. The default is 0.", (0, 2**31 - 1))
_POLL = (
    _START,
    Query("wait", "The seconds to wait for that entry. The default is 0.", (0, 30), fractions=True),
)
_WAIT = Query(
    "wait",
    "For the operator: answer with the cards that moved, and wait so many seconds for them at most.",
    (0, 30),
    fractions=True,
)

# The busiest come first, since routes are tried in order.
MATCH_ROUTES = (
    Route(
        "updates", f"{_SEAT}/updates", _LIVE, "Follow a seat's updates", _updates, shapes.Updates, query=_POLL
    ),
    _step(asking.move, "moves", "Log a move", shapes.NewMove, _WAIT),
    Route(
        "message",
        f"{_SEAT}/messages",
        _LIVE,
        "Send a player's message. Only the operator is told what moved",
        _message,
        answers.StepAnswer,
        PlayerMessage,
        (_WAIT,),
    ),
    Route(
        "create",
        "/v1/matches",
        DEALING,
        "Start a match",
        _create,
        answers.Created,
        shapes.NewMatch,
        vet=vet_game,
        takes_request_id=True,
    ),
    _step(asking.lock, "lock", "Lock the next deal's deck", shapes.NewLock, _WAIT),
    _step(asking.seal, "seal", "Stop waiting for commitments", shapes.Empty, _WAIT),
    _step(asking.order, "order", "Stop waiting for reveals", shapes.Empty, _WAIT),
    _step(asking.close, "close", "Close the deal", shapes.Empty),
    _step(asking.abort, "abort", "Give up the deal", shapes.NewAbort),
    _step(asking.stall, "stall", "End a blind deal whose seats do not answer", shapes.NewStall),
    _step(asking.hand_over, "hand-over", "Hand a seat to a bot, or back", shapes.HandOver),
    Route(
        "moved",
        f"{_MATCH}/moved",
        DEALING,
        "Read what has moved in the latest deal",
        _moved,
        answers.StepAnswer,
        query=(_START, _WAIT),
    ),
    Route("status", _MATCH, Access(("deal", "support"), "match"), "Read a match's status", _status),
    Route(
        "public_bundle",
        f"{_MATCH}/bundle",
        Access(("deal", "support", "export"), "match"),
        "Export the public bundle",
        _bundle,
        Bundle,
        query=_DEAL,
    ),
    Route(
        "seat_bundle",
        f"{_SEAT}/bundle",
        Access(("deal", "support"), "seat"),
        "Export a seat's bundle",
        _bundle,
        Bundle,
        query=_DEAL,
    ),
    Route("hand", f"{_SEAT}/hand", _LIVE, "Read a seat's cards", _hand, shapes.Hand),
)
