"""Works out from counts alone what a move's effects will do, or which rule forbids them.

A fresh draw waits for other entries between two effects. So a move is planned whole when it is logged, and
nothing can be refused halfway.
"""

from collections.abc import Mapping, Sequence, Sized
from typing import NamedTuple

from fairdeal.games.defined.rules import EACH, MOVER, THE_HAND, THE_STOCK, Cards, Effect, Refill, Roll, Rule
from fairdeal.games.limits import MAX_CARDS
from fairdeal.games.stock import spare
from fairdeal.games.table import STOCK, Place, Table
from fairdeal.text import Text

_BAD_ARG = {
    "seat": Text("{name} must be a seat that is in", "{name} 必须是仍在局中的座位"),
    "number": Text("{name} must be a number", "{name} 必须是数字"),
    "word": Text("{name} must be a word", "{name} 必须是文字"),
}
_TOO_FEW = Text("there are too few cards for that", "剩下的牌不够")
_NOBODY = Text("no seat is in", "已没有座位在局中")
_IS_OUT = Text("a seat that is out gets no cards", "已出局的座位不能再得到牌")
_TOO_MUCH = Text("one move cannot tell seats more than 1,024 cards", "一次操作告知的牌不能超过 1024 张")


class Forbidden(Exception):
    def __init__(self, rule: Text) -> None:
        super().__init__(rule.en)
        self.rule = rule


class Leg(NamedTuple):
    """What an effect does for one seat. `receiver` gets the cards, or alone is shown them."""

    seat: int | None
    receiver: int | None
    cards: int = 0


class Planned(NamedTuple):
    effect: Effect
    legs: Sequence[Leg]


def check_args(rule: Rule, args: Mapping[str, int | str], table: Table) -> None:
    for name, kind in rule.args.items():
        fits = isinstance(args[name], str if kind == "word" else int)
        if not fits or (kind == "seat" and args[name] not in table.seats_in()):
            raise Forbidden(_BAD_ARG[kind].fill(name=name))


class Planner:
    """Plans one move, or the opening. `places` holds the cards as they lie before it, and is not changed."""

    def __init__(self, places: Mapping[Place, Sized], seats_in: Sequence[int], refill: Refill | None) -> None:
        self._places = places
        self._seats_in = seats_in
        self._refill = refill
        self._sizes: dict[Place, int] = {}
        self._mover: int | None = None
        self._args: Mapping[str, int | str] = {}
        self._latest = 0
        """How many cards the latest effect took, or else how many the mover chose."""
        self._told = 0

    def size(self, place: Place) -> int:
        """How many cards a place holds after what has been planned."""
        return self._sizes[place] if place in self._sizes else len(self._places.get(place, ()))

    def move(
        self, rule: Rule, mover: int | None, args: Mapping[str, int | str], chosen: int
    ) -> list[Planned]:
        self._mover, self._args, self._latest = mover, args, chosen
        self._told = chosen if rule.action.hidden else 0
        planned = [self.effect(effect) for effect in rule.effects]
        if self._told > MAX_CARDS:
            raise Forbidden(_TOO_MUCH)
        return planned

    def effect(self, effect: Effect) -> Planned:
        if isinstance(effect, Roll):
            return Planned(effect, ())
        seats = self._seats(effect.seat)
        if not isinstance(effect, Cards):
            if effect.kind == "out":
                self._seats_in = [seat for seat in self._seats_in if seat not in seats]
            return Planned(effect, [Leg(seat, None) for seat in seats])
        counts = self._draw(effect, len(seats)) if effect.source is THE_STOCK else self._take(effect, seats)
        legs = [Leg(seat, self._receiver(effect, seat), n) for seat, n in zip(seats, counts, strict=True)]
        for _, receiver, count in legs:
            if effect.target:
                if receiver is not None and receiver not in self._seats_in:
                    raise Forbidden(_IS_OUT)
                place = effect.target.of(receiver)
                self._sizes[place] = self.size(place) + count
            if not effect.public and effect.target in (None, THE_HAND):
                self._told += count
        self._latest = sum(counts)
        return Planned(effect, legs)

    def _seats(self, whose: str | int | None) -> Sequence[int | None]:
        if whose == EACH:
            return self._seats_in
        return [None if whose is None else self._seat(whose, self._mover)]

    def _seat(self, whose: str | int, start: int | None) -> int:
        if isinstance(whose, str):
            seat = self._mover if whose == MOVER else self._args[whose]
            assert isinstance(seat, int)
            return seat
        seats = self._seats_in
        if not seats:
            raise Forbidden(_NOBODY)
        # With no seat to count from, 1 is the lowest seat and -1 the highest.
        origin = -1 if start is None else start
        if whose > 0:
            return seats[(sum(seat <= origin for seat in seats) + whose - 1) % len(seats)]
        return seats[(sum(seat < origin for seat in seats) + whose) % len(seats)]

    def _receiver(self, effect: Cards, seat: int | None) -> int | None:
        if effect.to_seat is not None:
            return self._seat(effect.to_seat, seat)
        return seat if effect.target and effect.target.per_seat else None

    def _wanted(self, effect: Cards) -> int:
        return effect.how_many if isinstance(effect.how_many, int) else self._latest

    def _take(self, effect: Cards, seats: Sequence[int | None]) -> list[int]:
        counts = []
        for seat in seats:
            place = effect.source.of(seat)
            there = self.size(place)
            wanted = there if effect.how_many == "all" else self._wanted(effect)
            if wanted > there and not effect.or_fewer:
                raise Forbidden(_TOO_FEW)
            counts.append(min(wanted, there))
            if effect.target:
                self._sizes[place] = there - counts[-1]
        return counts

    def _draw(self, effect: Cards, takers: int) -> list[int]:
        """The takers get one card at a time, in turn."""
        if not takers:
            return []
        there = self.size(STOCK)
        wanted = there if effect.how_many == "all" else self._wanted(effect) * takers
        if wanted > there and self._refill:
            pile = self._refill.place
            shuffled = spare(self.size(pile), self._refill.keep)
            self._sizes[pile] = self.size(pile) - shuffled
            there += shuffled
        if wanted > there and not effect.or_fewer:
            raise Forbidden(_TOO_FEW)
        total = min(wanted, there)
        self._sizes[STOCK] = there - total
        return [len(range(place, total, takers)) for place in range(takers)]
