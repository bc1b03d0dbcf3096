"""What the store answers. These are plain JSON values, which the HTTP service and the commands pass on."""

from typing import Literal, NotRequired, TypedDict

from fairdeal.core.messages import Faces, Hex32, MatchId, Number, Numbers, SeatNumber
from fairdeal.shapes import Name, open_ended

KnownFaces = list[str]
"""As the dealer knows them, so at a blind table some are `HIDDEN`."""


@open_ended
class SeatToken(TypedDict):
    seat: SeatNumber
    token: str


@open_ended
class Created(TypedDict):
    match: MatchId
    dealer_key: Hex32
    seats: list[SeatToken]


@open_ended
class Offer(TypedDict):
    seat: SeatNumber | None
    actions: list[Name]


class Progress(TypedDict):
    """The part of a status that follows from the log, and is stored with the match."""

    match: MatchId
    phase: Literal["lock", "keys", "shuffle", "commit", "reveal", "share", "play", "close", "over", "retired"]
    deal: Number
    batch: Number
    next_index: Number
    waiting: list[SeatNumber]
    moves: list[Offer]


@open_ended
class Status(Progress):
    """`deadline` is in seconds since 1970, and is set while commitments or reveals are awaited."""

    deadline: float | None


@open_ended
class Moved(TypedDict):
    """Cards that went from one place to another. A place of the table has no seat."""

    index: Number
    cards: KnownFaces
    source: Name
    source_seat: SeatNumber | None
    target: Name
    target_seat: SeatNumber | None


@open_ended
class Rolled(TypedDict):
    """A roll, whose values count from 0."""

    index: Number
    name: Name
    values: Numbers


@open_ended
class Shown(TypedDict):
    """The faces that an entry of a blind table names, whether or not those cards moved."""

    index: Number
    cards: Faces


@open_ended
class Stalled(TypedDict):
    """The seats that did not answer, and what became of the deal. If they were `folded`, it has closed."""

    seats: list[SeatNumber]
    outcome: Literal["folded", "aborted", "called-off"]


@open_ended
class StepAnswer(Status):
    """The status, and with a `wait` what led to it. `moved` names hidden cards: never pass it to a seat.

    At a blind table each hidden card is the empty string, and `shown` is there if any card was made
    public. `stall` is there if a stall was the step, or ended its wait.
    """

    moved: NotRequired[list[Moved]]
    rolled: NotRequired[list[Rolled]]
    shown: NotRequired[list[Shown]]
    stall: NotRequired[Stalled]
