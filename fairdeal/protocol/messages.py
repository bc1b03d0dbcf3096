"""The shape of everything that is sent, signed or saved.

Messages are plain dictionaries, so that they go to JSON as they are. pydantic checks them on the way in:
unknown fields and values of the wrong type are refused, never coerced.
"""

import base64
from typing import Annotated, Literal

from pydantic import AfterValidator, ConfigDict, Field, with_config
from typing_extensions import TypedDict

from fairdeal.games.custom import Definition
from fairdeal.games.limits import MAX_CARDS, MAX_SEATS

VERSION = 1
MAX_DEALS = 10_000
MAX_UPDATES = 20_000
"""In one evidence file."""

strict = with_config(ConfigDict(extra="forbid", strict=True))


def to_base64(data: bytes) -> str:
    return base64.b64encode(data).decode("ascii")


def _canonical_base64(text: str) -> str:
    if to_base64(base64.b64decode(text, validate=True)) != text:
        raise ValueError("not canonical base64")
    return text


Version = Annotated[int, Field(ge=VERSION, le=VERSION)]
Number = Annotated[int, Field(ge=0, le=2**31 - 1)]
Ordinal = Annotated[int, Field(ge=1, le=2**31 - 1)]
SeatNumber = Annotated[int, Field(ge=0, lt=MAX_SEATS)]
MatchId = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
Hex32 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Signature = Annotated[str, Field(pattern="^[0-9a-f]{128}$")]
Base64 = Annotated[str, Field(max_length=262_144), AfterValidator(_canonical_base64)]
Name = Annotated[str, Field(pattern="^[a-z][a-z0-9_-]{0,39}$")]
Word = Annotated[str, Field(min_length=1, max_length=40)]
Label = Annotated[str, Field(max_length=200)]
Faces = Annotated[list[Word], Field(max_length=MAX_CARDS)]
Numbers = Annotated[list[Number], Field(max_length=MAX_CARDS)]
Args = Annotated[dict[Name, Number | Word], Field(max_length=16)]


@strict
class RosterSeat(TypedDict):
    seat: SeatNumber
    label: Label
    bot: bool


@strict
class GameChoice(TypedDict):
    name: Name
    version: Ordinal
    options: Annotated[dict[Name, bool | Number | Word], Field(max_length=32)]
    definition: Definition | None


@strict
class Header(TypedDict):
    type: Literal["header"]
    version: Version
    mode: Literal["dealer"]
    match: MatchId
    dealer_key: Hex32
    game: GameChoice
    roster: Annotated[list[RosterSeat], Field(max_length=MAX_SEATS)]


@strict
class Lock(TypedDict):
    type: Literal["lock"]
    header: Hex32
    index: Ordinal
    previous: Hex32
    parent: Hex32 | None
    deal: Ordinal
    batch: Ordinal
    seats: Annotated[list[SeatNumber], Field(max_length=MAX_SEATS)]
    state: Annotated[dict[Name, Number | Numbers], Field(max_length=32)]
    retry: bool
    cards: Numbers | None
    deck: Hex32 | None


@strict
class SeatValue(TypedDict):
    seat: SeatNumber
    value: Hex32


# Longer than an honest list, so that a seal with too many commitments is named as that.
SeatValues = Annotated[list[SeatValue], Field(max_length=MAX_CARDS)]


@strict
class Seal(TypedDict):
    type: Literal["seal"]
    commitments: SeatValues


@strict
class Reveals(TypedDict):
    type: Literal["reveals"]
    reveals: SeatValues


@strict
class Roll(TypedDict):
    type: Literal["roll"]
    name: Name
    values: Numbers


@strict
class TurnUp(TypedDict):
    type: Literal["turn"]
    cards: Faces


@strict
class MoveEntry(TypedDict):
    type: Literal["move"]
    seat: SeatNumber | None
    action: Name
    cards: Faces
    args: Args
    hidden: Hex32 | None
    auto: bool


@strict
class Control(TypedDict):
    type: Literal["control"]
    seat: SeatNumber
    bot: bool


@strict
class Close(TypedDict):
    type: Literal["close"]


@strict
class Abort(TypedDict):
    type: Literal["abort"]
    reason: Label


Entry = Annotated[
    Header | Lock | Seal | Reveals | Roll | TurnUp | MoveEntry | Control | Close | Abort,
    Field(discriminator="type"),
]


@strict
class Update(TypedDict):
    """One log entry as one seat is sent it. `note` holds the cards that only this seat is told."""

    version: Version
    match: MatchId
    seat: SeatNumber
    index: Number
    head: Hex32
    entry: Entry
    note: Faces
    signature: Signature


@strict
class Contribution(TypedDict):
    """A player's commitment, or the randomness behind it."""

    type: Literal["commit", "reveal"]
    match: MatchId
    deal: Ordinal
    batch: Ordinal
    value: Hex32


@strict
class SentMove(TypedDict):
    """A move as the player sends and saves it. Hidden cards are named too.

    `index` is the first entry that the player had not seen, so that a message cannot be logged twice.
    """

    type: Literal["move"]
    match: MatchId
    deal: Ordinal
    index: Ordinal
    action: Name
    cards: Faces
    args: Args


PlayerMessage = Annotated[Contribution | SentMove, Field(discriminator="type")]


@strict
class Opening(TypedDict):
    positions: Annotated[Numbers, Field(min_length=1)]
    cards: Numbers
    proof: Base64


@strict
class BatchProofs(TypedDict):
    key: Hex32
    deck: Base64
    shuffle: Base64
    public: Opening | None
    own: Opening | None


@strict
class HiddenMove(TypedDict):
    slots: Numbers
    salt: Hex32


@strict
class ExportedDeal(TypedDict):
    # A long list stops at its first bad item, since collecting every error can take gigabytes.
    log: Annotated[list[Entry], Field(min_length=1, fail_fast=True)]
    shown: Annotated[list[Number], Field(fail_fast=True)]
    hidden: Annotated[list[HiddenMove], Field(fail_fast=True)]
    batches: Annotated[list[BatchProofs], Field(fail_fast=True)]
    signature: Signature


@strict
class Bundle(TypedDict):
    format: Literal["fairdeal-bundle"]
    version: Version
    header: Header
    seat: SeatNumber | None
    deals: Annotated[list[ExportedDeal], Field(min_length=1, max_length=MAX_DEALS, fail_fast=True)]


@strict
class DealName(TypedDict):
    match: MatchId
    deal: Ordinal


@strict
class ReceiptStart(TypedDict):
    """A receipt's first line. `update` carries the header."""

    format: Literal["fairdeal-receipt"]
    version: Version
    unfinished: Annotated[list[DealName], Field(max_length=MAX_DEALS, fail_fast=True)]
    update: Update


@strict
class SavedUpdate(TypedDict):
    type: Literal["update"]
    late: bool
    update: Update


@strict
class SavedRandomness(TypedDict):
    type: Literal["randomness"]
    lock: Hex32
    value: Hex32


ReceiptLine = Annotated[SavedUpdate | SavedRandomness | SentMove, Field(discriminator="type")]
