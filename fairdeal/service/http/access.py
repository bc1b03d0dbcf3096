"""Whose token a request has, and what that token opens."""

import time
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from fairdeal.service.http.refusals import Refusal
from fairdeal.service.recent import Recent
from fairdeal.service.room import sittings, tokens
from fairdeal.service.store import Store

NAME_SECONDS = 1
_MOST_KNOWN = 50_000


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
        self._names: Recent[str, tuple[float, str | None]] = Recent(_MOST_KNOWN)
        self._seats: Recent[tuple[str, str], int] = Recent(_MOST_KNOWN)
        self._sittings: Recent[tuple[str, int], Holder] = Recent(_MOST_KNOWN)

    def holder(self, authorization: str, address: str) -> Holder:
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() == "bearer":
            token = token.strip()
            if self._folder.is_operator(token):
                return Holder("operator")
            if seat := self._folder.seat_of(token):
                return Holder("seat", *seat)
            if named := self._folder.read_token(token):
                return Holder(*named)
        return Holder("stranger", address[:64])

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
        elif (seat := self._seats.get((holder.name, match))) is None:
            # A match's seats never change, so an answer holds for good.
            seat = await self._run(holder, self._read, sittings.seat_in, holder.name, match)
            if seat is not None:
                self._seats.put((holder.name, match), seat)
                self._sittings.put((match, seat), holder)
        return seat is not None and (what == "match" or path["seat"] == str(seat))

    def _read(self, query: Callable[..., Any], *args: str) -> Any:
        with self._database.reading() as connection:
            return query(connection, *args)
