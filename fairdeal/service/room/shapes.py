"""What a card room gives and gets, as plain JSON values."""

from typing import Annotated, Literal, NotRequired, TypedDict

from fairdeal.core.messages import Hex32, Label, MatchId, Number, SeatNumber
from fairdeal.games.limits import MAX_SEATS
from fairdeal.service.room.ids import ID_PATTERN, LONGEST_ID
from fairdeal.shapes import Limits, open_ended

OwnId = Annotated[str, Limits(least=1, most=LONGEST_ID, pattern=ID_PATTERN)]
SittingId = MatchId
Rights = Literal["deal", "support", "export"]


class Occupant(TypedDict):
    """Who sits in a seat. Only `label` enters the match's header."""

    seat: SeatNumber
    player: OwnId
    label: NotRequired[Label]
    bot: NotRequired[bool]


Occupants = Annotated[list[Occupant], Limits(most=MAX_SEATS)]


@open_ended
class Seated(TypedDict):
    seat: SeatNumber
    player: OwnId
    sitting: SittingId
    token: str


@open_ended
class Seating(TypedDict):
    """A table's match, and each player's sitting. With too few players for the game there is no match."""

    table: OwnId
    match: MatchId | None
    dealer_key: Hex32
    seats: list[Seated]


@open_ended
class SatMatch(TypedDict):
    match: MatchId
    seat: SeatNumber


@open_ended
class Sitting(TypedDict):
    """Some of a sitting's matches, in order. A deleted one is None. With `ended`, no more will come."""

    sitting: SittingId
    table: OwnId
    player: OwnId
    matches: list[SatMatch | None]
    ended: bool


@open_ended
class DealtSeat(TypedDict):
    seat: SeatNumber
    player: OwnId | None
    sitting: SittingId | None


@open_ended
class FoundDeal(TypedDict):
    """The times are in seconds since 1970. A deal that ended under version 1 has the outcome `unknown`."""

    match: MatchId
    deal: Number
    table: OwnId | None
    hand: OwnId | None
    locked: float
    ended: float | None
    outcome: Literal["open", "closed", "aborted", "called-off", "unknown"]
    seats: list[DealtSeat]


@open_ended
class FoundDeals(TypedDict):
    """A page of deals, oldest first. Give `next` as `after` for the next page. The last page has None."""

    deals: list[FoundDeal]
    next: str | None


@open_ended
class Deleted(TypedDict):
    """How many matches and sittings were deleted."""

    matches: Number
    sittings: Number


@open_ended
class ListedToken(TypedDict):
    name: OwnId
    rights: Rights
    issued: float


@open_ended
class IssuedToken(TypedDict):
    name: OwnId
    rights: Rights
    token: str
