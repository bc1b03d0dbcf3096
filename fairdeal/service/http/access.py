"""Whose token a request has, and what that token opens."""

import time
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from fairdeal.service.http.refusals import Refusal
from fairdeal.service.recent import Recent
from fairdeal.service.room import sittings, tokens
from fairdeal.service.store import Store

NAME_SECONDS = 1
SEAT_SECONDS = 60
_MOST_KNOWN = 20_000
_LONGEST_KEPT = 200


class Holder(NamedTuple):
    """`kind` is `operator`, a narrower token's rights, `seat`, `sitting`, or `stranger`.

    `name` is the id of that token, match or sitting, or the stranger's address.
    """

    kind: str
    name: str = ""
    seat: int | None = None

    @property
    def is_staff(self) -> bool:
        return self.kind not in ("seat", "sitting", "stranger")


class Access(NamedTuple):
    """Who may call a route, besides the operator. `player` is the path's part that must be a player's."""

    rights: tuple[str, ...] = ()
    player: str | None = None
    anyone: bool = False


class Doorkeeper:
    """A token is known to be real before the database is asked about it. Used from the event loop alone."""

    def __init__(self, store: Store, run: Callable[..., Awaitable[Any]]) -> None:
        self._folder, self._database, self._run = store._folder, store._database, run
        self._holders: Recent[str, Holder] = Recent(_MOST_KNOWN)
        self._names: Recent[str, tuple[float, str | None]] = Recent(_MOST_KNOWN)
        self._seats: Recent[tuple[str, str], tuple[float, int]] = Recent(_MOST_KNOWN)
        self._sittings: Recent[tuple[str, int], Holder] = Recent(_MOST_KNOWN)

    def holder(self, authorization: str, address: str) -> Holder:
        if (holder := self._holders.get(authorization)) is None:
            scheme, _, token = authorization.partition(" ")
            holder = self._holder_of(token.strip()) if scheme.lower() == "bearer" else None
            if holder and len(authorization) < _LONGEST_KEPT:
                self._holders.put(authorization, holder)
        return holder or Holder("stranger", address[:64])

    def player_at(self, match: str, seat: int) -> Holder:
        """The token that has been following a seat."""
        return self._sittings.get((match, seat)) or Holder("seat", match, seat)

    def name_of(self, holder: Holder) -> str | None:
        """The name of a narrower token that has been let in."""
        known = self._names.get(holder.name) if holder.is_staff else None
        return known[1] if known else None

    async def require(self, holder: Holder, access: Access, path: dict[str, str]) -> None:
        if access.anyone or holder.kind == "operator":
            return
        if holder.kind == "stranger" or (holder.is_staff and await self._is_revoked(holder)):
            raise Refusal(401, "this needs a valid bearer token", {"WWW-Authenticate": "Bearer"})
        if not (holder.kind in access.rights or await self._is_own(holder, access.player, path)):
            raise Refusal(403, "that token does not allow this")

    def _holder_of(self, token: str) -> Holder | None:
        if self._folder.is_operator(token):
            return Holder("operator")
        if seat := self._folder.seat_of(token):
            return Holder("seat", *seat)
        named = self._folder.read_token(token)
        return Holder(*named) if named else None

    async def _is_revoked(self, holder: Holder) -> bool:
        asked, name = self._names.get(holder.name) or (-NAME_SECONDS, None)
        if (now := time.monotonic()) - asked >= NAME_SECONDS:
            name = await self._run(holder, self._read, tokens.name_of, holder.name)
            self._names.put(holder.name, (now, name))
        return name is None

    async def _is_own(self, holder: Holder, what: str | None, path: dict[str, str]) -> bool:
        if what is None or holder.is_staff:
            return False
        if what == "sitting":
            return holder == Holder("sitting", path["sitting"])
        match = path["match"]
        if holder.kind == "seat":
            seat = holder.seat if holder.name == match else None
        else:
            seat = await self._seat_in(holder, match)
        return seat is not None and (what == "match" or path["seat"] == str(seat))

    async def _seat_in(self, sitting: Holder, match: str) -> int | None:
        """A match's seats never change, but the sitting may be deleted."""
        known, now = self._seats.get((sitting.name, match)), time.monotonic()
        if known and now - known[0] < SEAT_SECONDS:
            return known[1]
        seat: int | None = await self._run(sitting, self._read, sittings.seat_in, sitting.name, match)
        if seat is not None:
            self._seats.put((sitting.name, match), (now, seat))
            self._sittings.put((match, seat), sitting)
        return seat

    def _read(self, query: Callable[..., Any], *args: str) -> Any:
        with self._database.reading() as connection:
            return query(connection, *args)
