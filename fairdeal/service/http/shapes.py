"""The bodies of requests and answers. Requests are checked against them, and OpenAPI describes both."""

from typing import Annotated, Literal, NotRequired, TypedDict

from fairdeal.core.messages import (
    Args,
    Faces,
    Hex32,
    Label,
    Mode,
    Number,
    SeatNumber,
    Seats,
    Update,
)
from fairdeal.games.catalog import AnyDefinition
from fairdeal.games.limits import MAX_SEATS
from fairdeal.service.answers import KnownFaces
from fairdeal.service.room.shapes import ListedToken, Occupants, OwnId, Rights
from fairdeal.service.starting import LONGEST_WAIT
from fairdeal.shapes import Limits, Name, Word, open_ended

Seconds = Annotated[int, Limits(least=1, most=LONGEST_WAIT)]


class NewSeat(TypedDict):
    label: Label
    bot: NotRequired[bool]
    number: NotRequired[SeatNumber | None]


class _Game(TypedDict):
    game: Name | AnyDefinition
    options: NotRequired[Annotated[dict[Name, bool | Number | Word], Limits(most=32)] | None]
    mode: NotRequired[Mode]
    commit_seconds: NotRequired[Seconds]
    reveal_seconds: NotRequired[Seconds]


class NewMatch(_Game):
    seats: Annotated[list[Label | NewSeat], Limits(most=MAX_SEATS)]
    table: NotRequired[OwnId]
    players: NotRequired[Annotated[list[OwnId | None], Limits(most=MAX_SEATS)]]
    strict_auto: NotRequired[bool]


class NewSeating(_Game):
    table: OwnId
    seats: Occupants


class Deletion(TypedDict):
    """Give one of the two."""

    older_than_days: NotRequired[Number]
    player: NotRequired[OwnId]


class NewToken(TypedDict):
    name: OwnId
    rights: Rights


class Revocation(TypedDict):
    name: OwnId


class NewLock(TypedDict):
    hand: NotRequired[OwnId]
    seats: NotRequired[Annotated[list[SeatNumber], Limits(most=MAX_SEATS)] | None]


class Empty(TypedDict):
    pass


class NewAbort(TypedDict):
    reason: NotRequired[Label]


class NewStall(TypedDict):
    fold: NotRequired[bool]
    seats: NotRequired[Seats]


class HandOver(TypedDict):
    seat: SeatNumber
    bot: bool


class NewMove(TypedDict):
    seat: SeatNumber | None
    action: Name
    cards: NotRequired[Faces]
    args: NotRequired[Args]
    auto: NotRequired[bool]


@open_ended
class Health(TypedDict):
    status: Literal["ok"]


@open_ended
class Key(TypedDict):
    dealer_key: Hex32


@open_ended
class Updates(TypedDict):
    updates: list[Update]


@open_ended
class Hand(TypedDict):
    cards: KnownFaces


@open_ended
class Tokens(TypedDict):
    tokens: list[ListedToken]


@open_ended
class Problem(TypedDict):
    code: str
    message: str


@open_ended
class Failure(TypedDict):
    error: Problem
