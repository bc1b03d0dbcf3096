"""The shape of a version 2 definition. People write these by hand, so most fields may be left out."""

from typing import Annotated, Literal, NotRequired, TypedDict

from fairdeal.games.custom import SeatRange
from fairdeal.games.limits import MAX_CARDS, MAX_SEATS
from fairdeal.shapes import Limits, Name, Word

VERSION = 2

_Amount = Annotated[int, Limits(least=0, most=MAX_CARDS)]
_Positive = Annotated[int, Limits(least=1, most=MAX_CARDS)]
_Names = Annotated[list[Name], Limits(least=1, most=16)]

Whose = Name | Annotated[int, Limits(least=1 - MAX_SEATS, most=MAX_SEATS - 1)]
"""`mover`, `each`, the name of an arg, or a number of places on."""
ArgKind = Literal["seat", "number", "word"]
Mover = Literal["seat", "any", "table"]


class BothLanguages(TypedDict):
    en: Word
    zh: Word


Title = Word | BothLanguages


class Bounds(TypedDict):
    least: NotRequired[_Amount]
    most: NotRequired[_Amount]


class DeckPart(TypedDict):
    set: NotRequired[
        Literal["standard", "jokers", "suited-tiles", "honour-tiles", "red-fives", "flowers", "color-cards"]
    ]
    faces: NotRequired[Annotated[list[Word], Limits(least=1, most=MAX_CARDS)]]
    copies: NotRequired[_Amount]


class PileForm(TypedDict):
    name: Name
    title: NotRequired[Title]
    face: Literal["up", "down"]
    per_seat: NotRequired[bool]


CardsEffect = TypedDict(
    "CardsEffect",
    {
        "type": Literal["move", "show"],
        "from": Name,
        "to": NotRequired[Name],
        "seat": NotRequired[Whose],
        "to_seat": NotRequired[Whose],
        "count": NotRequired[_Positive | Literal["all", "same"]],
        "choose": NotRequired[_Positive | Bounds],
        "or_fewer": NotRequired[bool],
        "public": NotRequired[bool],
    },
)


class RollEffect(TypedDict):
    type: Literal["roll"]
    name: Name
    title: NotRequired[Title]
    sides: (
        Annotated[int, Limits(least=2, most=1_000_000)]
        | Literal["seats"]
        | Annotated[list[Word], Limits(least=2, most=64)]
    )
    dice: NotRequired[Annotated[int, Limits(least=1, most=16)]]


class SeatEffect(TypedDict):
    type: Literal["out", "rest"]
    seat: NotRequired[Whose]


EffectForm = CardsEffect | RollEffect | SeatEffect
_Effects = Annotated[list[EffectForm], Limits(most=16)]


class Condition(TypedDict):
    """Guards that must all hold."""

    after: NotRequired[_Names]
    before: NotRequired[_Names]
    after_own: NotRequired[_Names]
    before_own: NotRequired[_Names]
    seats_in: NotRequired[Bounds]
    empty_hands: NotRequired[Bounds]
    stock: NotRequired[Bounds]
    all_moved: NotRequired[bool]


_Conditions = Annotated[list[Condition], Limits(least=1, most=8)]
"""Any one of them will do."""


class ActionForm(TypedDict):
    name: Name
    title: NotRequired[Title]
    by: Mover
    per_seat: NotRequired[_Positive]
    per_deal: NotRequired[_Positive]
    args: NotRequired[Annotated[dict[Name, ArgKind], Limits(most=8)]]
    when: NotRequired[_Conditions]
    effects: NotRequired[_Effects]


class Reshuffle(TypedDict):
    pile: Name
    keep: _Amount


class DefinitionV2(TypedDict):
    format: Literal["fairdeal-game"]
    version: Annotated[int, Limits(least=VERSION, most=VERSION)]
    title: Title
    seats: SeatRange
    deck: Annotated[list[DeckPart], Limits(least=1, most=64)]
    piles: NotRequired[Annotated[list[PileForm], Limits(most=16)]]
    opening: _Effects
    actions: Annotated[list[ActionForm], Limits(most=64)]
    end: _Conditions
    reshuffle: NotRequired[Reshuffle]
