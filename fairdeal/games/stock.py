"""The cards that are still to be drawn, and two ways to draw them that no order of play can steer."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from fairdeal.games.table import STOCK, Card, Place, Script, Table, Transfer
from fairdeal.text import Text

_RESHUFFLE = Text("Reshuffled into the stock", "重洗入牌库")
_CARDS = Text("{count} cards", "{count} 张")


def spare(pile: int, keep: int) -> int:
    """How many cards a reshuffle takes from a pile of this size. One card alone cannot be shuffled."""
    return pile - keep if pile - keep >= 2 else 0


def lane_of(place: Place) -> int | str:
    """All of a seat's places share one lane, and each of the table's has its own."""
    return place.name if place.seat is None else place.seat


class Discards(NamedTuple):
    """A pile of public cards that refills the stock when it is empty. Its top `keep` cards stay."""

    place: Place
    cards: list[Card]
    keep: int


class Stock(ABC):
    def __init__(self, table: Table, slots: range, discards: Discards | None = None) -> None:
        self._table = table
        self._discards = discards
        self._size = len(slots)
        self._absent: Sequence[int] = ()
        self._fill(slots)

    def __len__(self) -> int:
        return self._size

    def available(self) -> int:
        """How many cards can be drawn now, with a reshuffle if need be."""
        discards = self._discards
        return self._size + (spare(len(discards.cards), discards.keep) if discards else 0)

    def draw(self, place: Place) -> Script[Card]:
        """The next card for a place. One must be available."""
        table = self._table
        if not self._size:
            yield from self._reshuffle()
        card = table.card((yield from self._take(place)))
        self._size -= 1
        for seat in self._absent:
            table.drawn_without[seat].append(card)
        return card

    def _reshuffle(self) -> Script[None]:
        assert self._discards is not None
        table, (place, pile, _), count = self._table, self._discards, self.available()
        cards, pile[:count] = pile[:count], []
        table.transfers.append(Transfer(cards, place, STOCK))
        slots = yield from table.shuffle([card.face or "" for card in cards])
        table.remark(_RESHUFFLE, _CARDS.fill(count=count))
        self._size, self._absent = count, table.absent
        self._fill(slots)

    @abstractmethod
    def _fill(self, slots: range) -> None: ...

    @abstractmethod
    def _take(self, place: Place) -> Script[int]: ...


class Lanes(Stock):
    """The slots are shared out in turn among the lanes, so each one's cards are fixed by the joint seed.

    `bounds` gives the lanes in their order, each with the most that it can ever draw.
    """

    def __init__(
        self, table: Table, slots: range, discards: Discards | None, bounds: Mapping[int | str, int]
    ) -> None:
        self._bounds = bounds
        self.borrowed: list[int] = []
        self.may_run_short = sum(bounds.values()) > len(slots)
        super().__init__(table, slots, discards)

    def left(self, but: Container[int | str]) -> list[int]:
        """The slots that are still in the lanes, leaving some lanes out."""
        return [slot for lane, slots in self._lanes.items() if lane not in but for slot in slots]

    def _fill(self, slots: range) -> None:
        self._lanes: dict[int | str, deque[int]] = {lane: deque() for lane in self._bounds}
        turns = (lane for held in range(len(slots)) for lane, most in self._bounds.items() if held < most)
        # Slots are left over only if every lane has its bound, and then no draw can want them.
        for slot, lane in zip(slots, turns, strict=False):
            self._lanes[lane].append(slot)

    def _take(self, place: Place) -> Script[int]:
        yield from ()
        if own := self._lanes[lane_of(place)]:
            return own.popleft()
        self.borrowed.append(max(self._lanes.values(), key=len).pop())
        return self.borrowed[-1]


class Fresh(Stock):
    """Each card is picked from the whole stock, by randomness that is exchanged after its draw is logged."""

    _picked = 0

    def _fill(self, slots: range) -> None:
        self._slots = list(slots)

    def _take(self, place: Place) -> Script[int]:
        yield from self._table.renew_randomness()
        self._absent = self._table.absent
        self._picked += 1
        return self._slots.pop((yield from self._table.pick(f"pick {self._picked}", len(self._slots))))


class Top(Stock):
    """The slots in their order. It serves an opening deal, which no move can come before."""

    def _fill(self, slots: range) -> None:
        self.slots = slots

    def _take(self, place: Place) -> Script[int]:
        yield from ()
        slot, self.slots = self.slots[0], self.slots[1:]
        return slot
