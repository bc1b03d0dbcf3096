"""The routes of a card room: tables and sittings, search, bulk export, deletion and tokens."""

from functools import partial

from fairdeal.service.http import shapes
from fairdeal.service.http.access import Access
from fairdeal.service.http.match_routes import DEALING, vet_game
from fairdeal.service.http.route import Call, Query, Route
from fairdeal.service.http.running import Service
from fairdeal.service.room import shapes as room
from fairdeal.service.room.searching import MOST_DEALS

_SITTING = "/v1/sittings/{sitting}"
_OWN = Access(("deal", "support"), "sitting")
_OPERATOR = Access()


async def _seat(service: Service, call: Call) -> object:
    return await service.run(
        call.holder, partial(service.store.seat, **call.given, request_id=call.request_id)
    )


async def _sitting(service: Service, call: Call) -> object:
    return await service.sitting(
        call.holder, call.sitting, call.query.get("start", 0), call.query.get("wait", 0)
    )


async def _sitting_bundles(service: Service, call: Call) -> object:
    return service.download(call.holder, "sitting", call.sitting)


async def _deals(service: Service, call: Call) -> object:
    return await service.run(call.holder, partial(service.store.deals, **call.query))


async def _bundles(service: Service, call: Call) -> object:
    return service.download(call.holder, "public", *map(call.query.get, ("since", "until", "table")))


async def _delete(service: Service, call: Call) -> object:
    return await service.run_for_long(partial(service.store.delete, **call.given))


async def _tokens(service: Service, call: Call) -> object:
    return {"tokens": await service.run(call.holder, service.store.tokens)}


async def _issue(service: Service, call: Call) -> object:
    return await service.run(call.holder, partial(service.store.issue_token, **call.given))


async def _revoke(service: Service, call: Call) -> object:
    await service.run(call.holder, service.store.revoke_token, call.given["name"])
    return await _tokens(service, call)


_TIME = "a time with its zone, a date, or seconds since 1970"
_WHEN = (
    Query("since", f"From then on: {_TIME}."),
    Query("until", f"Before then: {_TIME}."),
    Query("table", "Your id of a table."),
)
_SEARCH = (
    *_WHEN,
    Query("hand", "Your id of a hand."),
    Query("player", "Your id of a player who was dealt in."),
    Query("match", "A match's id."),
    Query("after", "The `next` of the page before."),
    Query("limit", "The most deals on the page. The default is 100.", (1, MOST_DEALS)),
)
_POLL = (
    Query("start", "The number of the first match wanted. The default is 0.", (0, 2**31 - 1)),
    Query("wait", "The seconds to wait for that match. The default is 0.", (0, 30), fractions=True),
)

ROOM_ROUTES = (
    Route("sitting", _SITTING, _OWN, "Follow a sitting's matches", _sitting, room.Sitting, query=_POLL),
    Route(
        "seat",
        "/v1/tables",
        DEALING,
        "Say who sits where for a table's next deal",
        _seat,
        room.Seating,
        shapes.NewSeating,
        vet=vet_game,
        takes_request_id=True,
    ),
    Route(
        "sitting_bundles",
        f"{_SITTING}/bundles",
        _OWN,
        "Export a player's bundles of a whole sitting",
        _sitting_bundles,
        bytes,
        media_type="application/zip",
    ),
    Route("deals", "/v1/deals", Access(("support",)), "Find deals", _deals, room.FoundDeals, query=_SEARCH),
    Route(
        "public_bundles",
        "/v1/bundles",
        Access(("export",)),
        "Export the public bundles of a span of time, as a tar.gz",
        _bundles,
        bytes,
        query=_WHEN,
        media_type="application/gzip",
    ),
    Route(
        "delete",
        "/v1/deletions",
        _OPERATOR,
        "Delete by age or by player",
        _delete,
        room.Deleted,
        shapes.Deletion,
    ),
    Route("tokens", "/v1/tokens", _OPERATOR, "List the narrower tokens", _tokens, shapes.Tokens),
    Route(
        "issue_token",
        "/v1/tokens",
        _OPERATOR,
        "Issue a narrower token",
        _issue,
        room.IssuedToken,
        shapes.NewToken,
    ),
    Route(
        "revoke_token",
        "/v1/tokens/revocations",
        _OPERATOR,
        "Revoke a token",
        _revoke,
        shapes.Tokens,
        shapes.Revocation,
    ),
)
