"""The shape of everything that is sent, signed or saved.

Messages are plain dictionaries, so that they go to JSON as they are. Their `Shape` checks them on the way
in: unknown fields and values of the wrong type are refused, never coerced.
"""

import base64
from typing import Annotated, Literal, NotRequired, TypedDict

from fairdeal.games.catalog import AnyDefinition
from fairdeal.games.limits import MAX_CARDS, MAX_SEATS
from fairdeal.shapes import Limits, Name, Shape, Word

VERSION = 1
WALLET_VERSION = 2
"""Of the receipt lines that a wallet adds."""
HEADER_VERSIONS = {"dealer": VERSION, "blind": 2}
"""By the header's `mode`."""
MAX_DEALS = 10_000
MAX_UPDATES = 20_000
"""In one evidence file."""


def to_base64(data: bytes) -> str:
    return base64.b64encode(data).decode("ascii")


def _canonical_base64(text: str) -> str:
    if to_base64(base64.b64decode(text, validate=True)) != text:
        raise ValueError("not canonical base64")
    return text


Version = Annotated[int, Limits(least=VERSION, most=VERSION)]
Number = Annotated[int, Limits(least=0, most=2**31 - 1)]
Ordinal = Annotated[int, Limits(least=1, most=2**31 - 1)]
SeatNumber = Annotated[int, Limits(least=0, most=MAX_SEATS - 1)]
MatchId = Annotated[str, Limits(pattern="^[0-9a-f]{32}$")]
Hex32 = Annotated[str, Limits(pattern="^[0-9a-f]{64}$")]
Signature = Annotated[str, Limits(pattern="^[0-9a-f]{128}$")]
Base64 = Annotated[str, Limits(most=262_144, check=_canonical_base64)]
Label = Annotated[str, Limits(most=200)]
Faces = Annotated[list[Word], Limits(most=MAX_CARDS)]
Numbers = Annotated[list[Number], Limits(most=MAX_CARDS)]
Args = Annotated[dict[Name, Number | Word], Limits(most=16)]
Seats = Annotated[list[SeatNumber], Limits(most=MAX_SEATS)]
Mode = Literal["dealer", "blind"]


class RosterSeat(TypedDict):
    seat: SeatNumber
    label: Label
    bot: bool


class GameChoice(TypedDict):
    name: Name
    version: Ordinal
    options: Annotated[dict[Name, bool | Number | Word], Limits(most=32)]
    definition: AnyDefinition | None


class Header(TypedDict):
    type: Literal["header"]
    version: Annotated[int, Limits(least=VERSION, most=HEADER_VERSIONS["blind"])]
    mode: Mode
    match: MatchId
    dealer_key: Hex32
    game: GameChoice
    roster: Annotated[list[RosterSeat], Limits(most=MAX_SEATS)]


class Lock(TypedDict):
    type: Literal["lock"]
    header: Hex32
    index: Ordinal
    previous: Hex32
    parent: Hex32 | None
    deal: Ordinal
    batch: Ordinal
    seats: Seats
    state: Annotated[dict[Name, Number | Numbers], Limits(most=32)]
    retry: bool
    cards: Numbers | None
    deck: Hex32 | None


class SeatValue(TypedDict):
    seat: SeatNumber
    value: Hex32


# Longer than an honest list, so that a seal with too many commitments is named as that.
SeatValues = Annotated[list[SeatValue], Limits(most=MAX_CARDS)]


class Seal(TypedDict):
    type: Literal["seal"]
    commitments: SeatValues


class Reveals(TypedDict):
    type: Literal["reveals"]
    reveals: SeatValues


class Roll(TypedDict):
    type: Literal["roll"]
    name: Name
    values: Numbers


class TurnUp(TypedDict):
    type: Literal["turn"]
    cards: Faces


class Choice(TypedDict):
    """At a blind table: where a move's cards lay, with the mover's shares of those that it shows."""

    slots: Numbers
    points: Base64
    proofs: Base64


class MoveEntry(TypedDict):
    type: Literal["move"]
    seat: SeatNumber | None
    action: Name
    cards: Faces
    args: Args
    hidden: Hex32 | None
    auto: bool
    choice: NotRequired[Choice]


class Control(TypedDict):
    type: Literal["control"]
    seat: SeatNumber
    bot: bool


class Close(TypedDict):
    type: Literal["close"]


class Abort(TypedDict):
    type: Literal["abort"]
    reason: Label


class ProvenKey(TypedDict):
    seat: SeatNumber
    key: Hex32
    proof: Base64


class Keys(TypedDict):
    type: Literal["keys"]
    keys: Annotated[list[ProvenKey], Limits(most=MAX_SEATS)]


class Shuffle(TypedDict):
    type: Literal["shuffle"]
    seat: SeatNumber
    deck: Base64
    proof: Base64


class Shares(TypedDict):
    type: Literal["shares"]
    seat: SeatNumber
    slots: Numbers
    points: Base64
    proofs: Base64


class Stall(TypedDict):
    type: Literal["stall"]
    seats: Seats
    fold: bool


BlindEntry = Keys | Shuffle | Shares | Stall
Entry = Header | Lock | Seal | Reveals | Roll | TurnUp | MoveEntry | Control | Close | Abort | BlindEntry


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


class Contribution(TypedDict):
    """A player's commitment, or the randomness behind it."""

    type: Literal["commit", "reveal"]
    match: MatchId
    deal: Ordinal
    batch: Ordinal
    value: Hex32


class SentMove(TypedDict):
    """A move as the player sends and saves it. Hidden cards are named too, unless the table is blind.

    `index` is the first entry that the player had not seen, so that a message cannot be logged twice.
    """

    type: Literal["move"]
    match: MatchId
    deal: Ordinal
    index: Ordinal
    action: Name
    cards: Faces
    args: Args
    choice: NotRequired[Choice]


class SentKey(TypedDict):
    type: Literal["key"]
    match: MatchId
    deal: Ordinal
    batch: Ordinal
    key: Hex32
    proof: Base64


class SentShuffle(TypedDict):
    type: Literal["shuffle"]
    match: MatchId
    deal: Ordinal
    batch: Ordinal
    deck: Base64
    proof: Base64


class SentShares(TypedDict):
    type: Literal["shares"]
    match: MatchId
    deal: Ordinal
    slots: Numbers
    points: Base64
    proofs: Base64


BlindMessage = SentKey | SentShuffle | SentShares
PlayerMessage = Contribution | SentMove | BlindMessage


class Opening(TypedDict):
    positions: Annotated[Numbers, Limits(least=1)]
    cards: Numbers
    proof: Base64


class BatchProofs(TypedDict):
    key: Hex32
    deck: Base64
    shuffle: Base64
    public: Opening | None
    own: Opening | None


class HiddenMove(TypedDict):
    slots: Numbers
    salt: Hex32


class ExportedDeal(TypedDict):
    log: Annotated[list[Entry], Limits(least=1)]
    shown: list[Number]
    hidden: list[HiddenMove]
    batches: list[BatchProofs]
    signature: Signature


class Bundle(TypedDict):
    format: Literal["fairdeal-bundle"]
    version: Version
    header: Header
    seat: SeatNumber | None
    deals: Annotated[list[ExportedDeal], Limits(least=1, most=MAX_DEALS)]


class DealName(TypedDict):
    match: MatchId
    deal: Ordinal


class ReceiptStart(TypedDict):
    """A receipt's first line. `update` carries the header."""

    format: Literal["fairdeal-receipt"]
    version: Version
    unfinished: Annotated[list[DealName], Limits(most=MAX_DEALS)]
    update: Update


class SavedUpdate(TypedDict):
    type: Literal["update"]
    late: bool
    update: Update


class SavedRandomness(TypedDict):
    type: Literal["randomness"]
    lock: Hex32
    value: Hex32


class SavedSecret(TypedDict):
    """What a device's key for one batch of a blind table follows from. It is never sent."""

    type: Literal["secret"]
    lock: Hex32
    value: Hex32


EndState = Literal["left", "aborted", "cut-short", "closed"]
WalletVersion = Annotated[int, Limits(least=WALLET_VERSION, most=WALLET_VERSION)]


class ListedDeals(TypedDict):
    """Other deals that were open when the device revealed in this one."""

    type: Literal["listed"]
    version: WalletVersion
    deals: Annotated[list[DealName], Limits(least=1, most=MAX_DEALS)]


class EndedDeal(TypedDict):
    """What became of a listed deal."""

    type: Literal["ended"]
    version: WalletVersion
    match: MatchId
    deal: Ordinal
    state: EndState


ReceiptLine = (
    SavedUpdate
    | SavedRandomness
    | SentMove
    | ListedDeals
    | EndedDeal
    | SavedSecret
    | SentShuffle
    | SentShares
)


def is_blind_only(message: Entry | ReceiptLine | PlayerMessage) -> bool:
    """Whether only a blind table has such an entry, line or message."""
    return message["type"] in ("keys", "key", "secret", "shuffle", "shares", "stall") or "choice" in message


HEADER: Shape[Header] = Shape(Header)
ENTRY: Shape[Entry] = Shape(Entry)
UPDATE: Shape[Update] = Shape(Update)
PLAYER_MESSAGE: Shape[PlayerMessage] = Shape(PlayerMessage)
BUNDLE: Shape[Bundle] = Shape(Bundle)
RECEIPT_START: Shape[ReceiptStart] = Shape(ReceiptStart)
RECEIPT_LINE: Shape[ReceiptLine] = Shape(ReceiptLine)
