"""A definition as the engine uses it: with its defaults filled in, and its names looked up."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from fairdeal.games.defined.decks import Deck
from fairdeal.games.defined.form import ArgKind, Mover
from fairdeal.games.limits import MAX_CARDS
from fairdeal.games.table import HAND, STOCK, Action, Place
from fairdeal.text import Text

MOVER = "mover"
EACH = "each"
ANY_NUMBER = range(MAX_CARDS + 1)


class Pile(NamedTuple):
    """A kind of place. The stock and the hands are piles too, which are neither face up nor face down."""

    name: str
    title: Text
    face: Literal["up", "down"] | None
    per_seat: bool

    def of(self, seat: int | None) -> Place:
        return Place(self.name, seat if self.per_seat else None)


THE_STOCK = Pile(STOCK.name, Text("the stock", "牌库"), None, per_seat=False)
THE_HAND = Pile(HAND, Text("hand", "手牌"), None, per_seat=True)


class Cards(NamedTuple):
    """Moves cards to `target`, or with no target shows them where they lie.

    `seat` is None if the effect is about no seat. `how_many` is a range if the mover chooses.
    """

    source: Pile
    target: Pile | None
    seat: str | int | None
    to_seat: str | int | None
    how_many: int | range | Literal["all", "same"]
    or_fewer: bool
    public: bool
    """Whether all see the cards, for whatever reason."""

    @property
    def draws(self) -> bool:
        return self.target is not None and (self.source is THE_STOCK or self.source.face == "down")


class Roll(NamedTuple):
    name: str
    title: Text
    sides: int | Literal["seats"] | Sequence[str]
    dice: int


class Standing(NamedTuple):
    """Puts a seat out, or at rest."""

    kind: Literal["out", "rest"]
    seat: str | int


Effect = Cards | Roll | Standing


class Guards(NamedTuple):
    """One condition. A guard that the definition leaves out is one that always holds."""

    after: frozenset[str]
    before: frozenset[str]
    after_own: frozenset[str]
    before_own: frozenset[str]
    seats_in: range
    empty_hands: range
    stock: range
    all_moved: bool


class Rule(NamedTuple):
    """One of the definition's actions. With no `when` it has no guards."""

    action: Action
    by: Mover
    per_seat: int | None
    per_deal: int | None
    args: Mapping[str, ArgKind]
    when: Sequence[Guards]
    effects: Sequence[Effect]

    @property
    def card_effects(self) -> list[Cards]:
        return [effect for effect in self.effects if isinstance(effect, Cards)]


class Refill(NamedTuple):
    """The table's face-up pile that refills the stock, and how many of its top cards stay."""

    place: Place
    keep: int


class Rules(NamedTuple):
    title: Text
    seats: range
    deck: Deck
    piles: Sequence[Pile]
    """The definition's own, in its order."""
    opening: Sequence[Effect]
    actions: Mapping[str, Rule]
    end: Sequence[Guards]
    refill: Refill | None
