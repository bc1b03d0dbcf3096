"""A deal on a stacked deck, with every card known and no cryptography."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from fairdeal.games.base import Procedure, State
from fairdeal.games.table import (
    Action,
    Card,
    LoggedMove,
    Offers,
    Table,
    WantsBatch,
    WantsFaces,
    WantsMove,
    WantsRoll,
)
from fairdeal.text import Text


class Refused(Exception):
    """The rules do not allow a move. The deal cannot go on."""


class Startable(Protocol):
    def start(self, table: Table, state: State) -> Procedure: ...


class OpenDeal:
    """A deal, and its table's `View`. `chance` gives each later batch's faces and each roll's values."""

    def __init__(
        self,
        game: Startable,
        seats: Sequence[int],
        state: State,
        deck: Sequence[str],
        chance: Callable[[WantsBatch | WantsRoll], list[Any]],
    ) -> None:
        self.deck, self._chance = list(deck), chance
        self.offers: Offers = {}
        self.result: State | None = None
        self.table = Table(seats, self)
        self.deal = game.start(self.table, state)
        self._script = self.deal.play()
        self._resume(None)

    def hides(self, move: Mapping[str, Any]) -> Action | None:
        """The move's action, if it is on offer and hides its cards."""
        return next(
            (a for a in self.offers.get(move["seat"], ()) if a.name == move["action"] and a.hidden), None
        )

    def make(self, move: Mapping[str, Any]) -> None:
        if self.result is not None:
            raise Refused
        hiding, self._named = self.hides(move), move["cards"]
        args = hiding.logged_args(move["args"], len(self._named)) if hiding else move["args"]
        self._resume(
            LoggedMove(move["seat"], move["action"], [] if hiding else self._named, args, bool(hiding))
        )

    def _resume(self, reply: object) -> None:
        try:
            while not isinstance(request := self._script.send(reply), WantsMove):
                if isinstance(request, WantsFaces):
                    reply = [card.face for card in request.cards]
                elif isinstance(request, WantsRoll):
                    reply = self._chance(request)
                else:
                    start = len(self.deck)
                    self.deck += self._chance(request)
                    reply = range(start, len(self.deck))
            self.offers = request.offers
        except StopIteration as end:
            self.offers, self.result = {}, end.value

    def face(self, slot: int) -> str:
        return self.deck[slot]

    def locate(self, seat: int, hand: Sequence[Card], faces: Sequence[str]) -> list[Card]:
        left, found = list(hand), []
        for face in faces:
            held = [card.face for card in left]
            if face not in held:
                raise Refused
            found.append(left.pop(held.index(face)))
        return found

    def locate_hidden(self, seat: int, hand: Sequence[Card], count: int) -> list[Card]:
        if len(self._named) != count:
            raise Refused
        return sorted(self.locate(seat, hand, self._named), key=lambda card: card.slot)

    def tell(self, seat: int, cards: Sequence[Card]) -> None:
        """Every card is known already."""

    def confirm(self, cards: Sequence[Card], faces: Sequence[str], *, held: bool) -> None:
        """The faces came from the deck itself."""

    def announce(self, cards: Sequence[Card]) -> None:
        pass

    def forget(self, cards: Sequence[Card]) -> None:
        """No card is ever lost track of."""

    def impossible(self) -> None:
        raise Refused

    def rule(self, holds: bool, rule: Text, seat: int | None) -> None:
        if not holds:
            raise Refused

    claim = rule
