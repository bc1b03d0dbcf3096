"""The `rules` layer: a deal on a stacked deck, with every card known and no cryptography."""

from collections.abc import Callable, Sequence
from typing import Any

from fairdeal.conformance.vectors import Json
from fairdeal.games.base import Game, State
from fairdeal.games.catalog import game_in_header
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


class OpenDeal:
    """A deal, and its table's `View`. `chance` gives each later batch's faces and each roll's values."""

    def __init__(
        self,
        game: Game,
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

    def hides(self, move: Json) -> Action | None:
        """The move's action, if it is on offer and hides its cards."""
        return next(
            (a for a in self.offers.get(move["seat"], ()) if a.name == move["action"] and a.hidden), None
        )

    def make(self, move: Json) -> None:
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

    def forget(self, cards: Sequence[Card]) -> None:
        """No card is ever lost track of."""

    def impossible(self) -> None:
        raise Refused

    def rule(self, holds: bool, rule: Text, seat: int | None) -> None:
        if not holds:
            raise Refused

    claim = rule


class Unstacked(LookupError):
    """The deal asks for a batch or a roll that the input does not hold."""


def game_of(given: Json) -> Game:
    about = game_in_header(given["game"], given.get("game_version", 1), given["definition"]).about
    return about.create(given["options"])


def replay(given: Json, count: int) -> OpenDeal:
    """The deal after its first `count` moves."""
    batches, rolls = iter(given["batches"][1:]), iter(given["rolls"])

    def chance(request: WantsBatch | WantsRoll) -> list[Any]:
        if isinstance(request, WantsRoll):
            roll = next(rolls, None)
            if roll is None or roll["name"] != request.name:
                raise Unstacked
            return list(roll["values"])
        faces = next(batches, None)
        if faces is None or sorted(faces) != sorted(request.faces):
            raise Unstacked
        return list(faces)

    deal = OpenDeal(game_of(given), given["seats"], given["state"], given["batches"][0], chance)
    for move in given["moves"][:count]:
        deal.make(move)
    return deal


def allows(given: Json, attempt: Json) -> bool:
    deal = replay(given, attempt["after"])
    try:
        deal.make(attempt["move"])
    except Refused:
        return False
    return True


def answer(given: Json) -> Json:
    deal = replay(given, len(given["moves"]))
    return {
        "allowed": [allows(given, attempt) for attempt in given["tries"]],
        "hands": [sorted(deal.face(card.slot) for card in deal.table.hands[seat]) for seat in given["seats"]],
        "state": deal.result,
        "over": deal.result is not None and game_of(given).is_over(deal.result),
    }
