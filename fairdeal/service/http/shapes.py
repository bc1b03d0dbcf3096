"""The bodies of requests and answers. Requests are checked against them, and OpenAPI describes both."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from fairdeal.games.custom import Definition
from fairdeal.games.limits import MAX_SEATS
from fairdeal.protocol.messages import (
    Args,
    Faces,
    Hex32,
    Label,
    MatchId,
    Name,
    Number,
    SeatNumber,
    Update,
    Word,
    strict,
)
from fairdeal.service.store import LONGEST_WAIT

Seconds = Annotated[int, Field(ge=1, le=LONGEST_WAIT)]


@strict
class NewSeat(TypedDict):
    label: Label
    bot: NotRequired[bool]
    number: NotRequired[SeatNumber | None]


@strict
class NewMatch(TypedDict):
    game: Name | Definition
    seats: Annotated[list[Label | NewSeat], Field(max_length=MAX_SEATS)]
    options: NotRequired[Annotated[dict[Name, bool | Number | Word], Field(max_length=32)] | None]
    commit_seconds: NotRequired[Seconds]
    reveal_seconds: NotRequired[Seconds]


@strict
class NewLock(TypedDict):
    seats: NotRequired[Annotated[list[SeatNumber], Field(max_length=MAX_SEATS)] | None]


@strict
class Empty(TypedDict):
    pass


@strict
class NewAbort(TypedDict):
    reason: NotRequired[Label]


@strict
class HandOver(TypedDict):
    seat: SeatNumber
    bot: bool


@strict
class NewMove(TypedDict):
    seat: SeatNumber | None
    action: Name
    cards: NotRequired[Faces]
    args: NotRequired[Args]
    auto: NotRequired[bool]


class Health(TypedDict):
    status: Literal["ok"]


class Key(TypedDict):
    dealer_key: Hex32


class SeatToken(TypedDict):
    seat: SeatNumber
    token: str


class Created(TypedDict):
    match: MatchId
    dealer_key: Hex32
    seats: list[SeatToken]


class Offer(TypedDict):
    seat: SeatNumber | None
    actions: list[Name]


class Status(TypedDict):
    """`deadline` is in seconds since 1970, and is set while commitments or reveals are awaited."""

    match: MatchId
    phase: Literal["lock", "commit", "reveal", "play", "close", "over", "retired"]
    deal: Number
    batch: Number
    next_index: Number
    waiting: list[SeatNumber]
    moves: list[Offer]
    deadline: float | None


class Updates(TypedDict):
    updates: list[Update]


class Hand(TypedDict):
    cards: Faces


class Problem(TypedDict):
    code: str
    message: str


class Failure(TypedDict):
    error: Problem
