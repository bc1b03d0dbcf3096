"""Replays a deal once more, to note what each entry brings one seat and where an export contradicts itself.

It decides nothing. The core has judged the deal already, and keeps none of this so as to stay small.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, get_args

from fairdeal.core.blind_log import start_log
from fairdeal.core.blind_view import BlindView
from fairdeal.core.checks import Fault
from fairdeal.core.follow import Follower
from fairdeal.core.log import DealLog
from fairdeal.core.match import Match
from fairdeal.core.messages import Entry, ExportedDeal, Update
from fairdeal.core.views import ExportView, LiveView
from fairdeal.games.table import Card

CardKind = Literal["dealt", "drawn", "received", "glimpsed"]
CARD_KINDS: tuple[CardKind, ...] = get_args(CardKind)


class Gain(NamedTuple):
    """A card that reached the seat. `face` is what was known of it just after its entry."""

    kind: CardKind
    slot: int
    face: str | None


class Watch:
    """`gains` has an item for each entry that was taken. `log` stands where the replay stopped."""

    def __init__(self, seat: int | None) -> None:
        self.log: DealLog | None = None
        self.gains: list[list[Gain]] = []
        self._seat = seat
        self._counts = dict.fromkeys(CARD_KINDS, 0)

    def _taken(self, log: DealLog) -> None:
        self.log = log
        self.gains.append(list(self._new_cards(log)))

    def _new_cards(self, log: DealLog) -> Iterator[Gain]:
        for kind, seen in self._counts.items():
            cards: Sequence[Card] = getattr(log.table, kind).get(self._seat, ())
            yield from (Gain(kind, card.slot, card.face) for card in cards[seen:])
            self._counts[kind] = len(cards)


class FollowWatch(Watch):
    def __init__(self, match: Match, updates: Sequence[Update]) -> None:
        super().__init__(updates[0]["seat"])
        self._view = _RememberingView(match, updates[0]["seat"])
        with suppress(Fault):
            follower = Follower(match, updates[0], self._view)
            self._taken(follower.log)
            for update in updates[1:]:
                follower.take(update)
                self._taken(follower.log)

    def _new_cards(self, log: DealLog) -> Iterator[Gain]:
        for gain in super()._new_cards(log):
            yield gain._replace(face=gain.face or self._view.forgotten.get(gain.slot))


class _RememberingView(LiveView):
    """A follower at once forgets a card that it is shown in a face-down pile, but its player did see it."""

    def __init__(self, match: Match, seat: int) -> None:
        super().__init__(match, seat)
        self.forgotten: dict[int, str] = {}

    def begin(self, deal: int, entry: Entry) -> None:
        self.forgotten = {}

    def forget(self, cards: Sequence[Card]) -> None:
        self.forgotten |= {card.slot: card.face for card in cards if card.face}
        super().forget(cards)


class ExportWatch(Watch):
    """`told` has the slots that each entry tells the seat, in the order of its note."""

    def __init__(self, match: Match, deal: ExportedDeal, seat: int | None) -> None:
        super().__init__(seat)
        self.entries = deal["log"]
        self.view = _WatchedBlindView(match, deal) if match.blind else _WatchedView(match, deal)
        self.told: list[list[int]] = []
        with suppress(Fault):
            log = start_log(match, self.view, self.entries[0])
            self._taken(log)
            for entry in self.entries[1:]:
                log.append(entry)
                self._taken(log)

    def _taken(self, log: DealLog) -> None:
        super()._taken(log)
        told = () if self._seat is None else self.view.told.get(self._seat, ())
        self.told.append([card.slot for card in told])


class _WatchedView(ExportView):
    """`not_held` are the faces that fail check 18, and `misnamed` the logged and known face of check 19."""

    not_held: Sequence[str] = ()
    misnamed: tuple[str, str] | None = None
    _named: Sequence[str] = ()

    def begin(self, deal: int, entry: Entry) -> None:
        super().begin(deal, entry)
        self._named = entry["cards"] if entry["type"] == "move" else ()

    def held(self, seat: int, hand: Sequence[Card], slots: Sequence[int]) -> list[Card]:
        held = {card.slot for card in hand}
        self.not_held = [face for face, slot in zip(self._named, slots, strict=False) if slot not in held]
        return super().held(seat, hand, slots)

    def _shown_as(self, card: Card, face: str, seat: int | None = None) -> None:
        if card.face is not None and card.face != face:
            self.misnamed = face, card.face
        super()._shown_as(card, face, seat)


class _WatchedBlindView(_WatchedView, BlindView):
    pass
