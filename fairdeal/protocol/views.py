"""What each party knows of the cards while it replays a log."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence

from fairdeal.games.table import Card
from fairdeal.protocol import checks
from fairdeal.protocol.batch import Batch
from fairdeal.protocol.checks import Check
from fairdeal.protocol.hashes import hidden_hash
from fairdeal.protocol.match import Match
from fairdeal.protocol.messages import Entry, HiddenMove
from fairdeal.text import Text


class LogView:
    """The part of a table's `View` that all parties share."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.deal = 0
        self.sealed_choice: str | None = None

    def begin(self, deal: int, entry: Entry) -> None:
        """The log is about to take this entry."""
        self.deal = deal
        self.sealed_choice = entry["hidden"] if entry["type"] == "move" else None

    def ordered(self, batch: Batch) -> None:
        """A batch has got its final order."""

    def require(
        self,
        holds: object,
        check: Check,
        seat: int | None = None,
        batch: int | None = None,
        detail: Text | None = None,
    ) -> None:
        checks.require(holds, check, seat, batch, detail)

    def impossible(self) -> None:
        self.require(False, Check.PUBLIC_FACE)

    def rule(self, holds: bool, rule: Text, seat: int | None) -> None:
        self.require(holds, Check.RULE, seat, detail=rule)

    def claim(self, holds: bool, rule: Text, seat: int) -> None:
        self.require(holds, Check.CLAIM, seat, detail=rule)

    def _shown_as(self, card: Card, face: str, seat: int | None = None) -> None:
        self.require(card.face in (None, face), Check.PUBLIC_FACE, seat)
        card.face = face


class PositionView(LogView):
    """The dealer's and the verifier's view. They know the slot of every card that moves.

    `opened` gives the card id at each known position of a batch: all for the dealer, some for a verifier.
    """

    def __init__(
        self,
        match: Match,
        opened: Callable[[Batch], Mapping[int, int]],
        shown: Iterable[int] = (),
        hidden: Iterable[HiddenMove] = (),
    ) -> None:
        super().__init__(match)
        self.shown = deque(shown)
        self.hidden = deque(hidden)
        self.faces: dict[int, str] = {}
        self.told: dict[int, list[Card]] = {}
        self._opened = opened

    def begin(self, deal: int, entry: Entry) -> None:
        super().begin(deal, entry)
        self.told = {}

    def ordered(self, batch: Batch) -> None:
        faces = self.match.game.faces
        for position, card in self._opened(batch).items():
            self.faces[batch.first_slot + position] = faces[card]

    def face(self, slot: int) -> str | None:
        return self.faces.get(slot)

    def locate(self, seat: int, hand: Sequence[Card], faces: Sequence[str]) -> list[Card]:
        self.require(len(self.shown) >= len(faces), Check.EXPORT_FITS)
        cards = self._held(seat, hand, [self.shown.popleft() for _ in faces])
        for card, face in zip(cards, faces, strict=True):
            self._shown_as(card, face, seat)
        return cards

    def locate_hidden(self, seat: int, hand: Sequence[Card], count: int) -> list[Card]:
        self.require(self.hidden, Check.EXPORT_FITS)
        choice = self.hidden.popleft()
        slots = choice["slots"]
        self.require(len(slots) == count and slots == sorted(slots), Check.EXPORT_FITS)
        logged = hidden_hash(self.match.id, self.deal, seat, slots, choice["salt"])
        self.require(logged == self.sealed_choice, Check.HIDDEN_MOVE, seat)
        cards = self._held(seat, hand, slots)
        self.tell(seat, cards)
        return cards

    def tell(self, seat: int, cards: Sequence[Card]) -> None:
        self.told.setdefault(seat, []).extend(cards)

    def confirm(self, cards: Sequence[Card], faces: Sequence[str], *, held: bool) -> None:
        for card, face in zip(cards, faces, strict=True):
            self._shown_as(card, face)

    def _held(self, seat: int, hand: Sequence[Card], slots: Sequence[int]) -> list[Card]:
        left = {card.slot: card for card in hand}
        cards = []
        for slot in slots:
            self.require(slot in left, Check.CARD_HELD, seat)
            cards.append(left.pop(slot) if slot in left else Card(slot, self.face(slot)))
        return cards


class LiveView(LogView):
    """A player's view during play, or with no seat an onlooker's: faces, but not where they came from.

    When another seat shows a face, any closed card of its hand stands in for it. Slots therefore mean
    nothing here once a move has been made, but every face known to be in a hand really is.
    """

    def __init__(self, match: Match, seat: int | None) -> None:
        super().__init__(match)
        self.seat = seat
        self.note: deque[str] = deque()

    def face(self, slot: int) -> str | None:
        return None

    def locate(self, seat: int, hand: Sequence[Card], faces: Sequence[str]) -> list[Card]:
        left = list(hand)
        cards = []
        for face in faces:
            fitting = [c for c in left if c.face == face] or [c for c in left if c.face is None]
            self.require(fitting, Check.CARD_HELD, seat)
            fitting[0].face = face
            left.remove(fitting[0])
            cards.append(fitting[0])
        return cards

    def locate_hidden(self, seat: int, hand: Sequence[Card], count: int) -> list[Card]:
        if seat == self.seat:
            return self.locate(seat, hand, self._read_note(count))
        # Any card of that hand may be among those that left it.
        for card in hand:
            card.face = None
        return list(hand[:count])

    def tell(self, seat: int, cards: Sequence[Card]) -> None:
        if seat == self.seat:
            self._settle(cards, self._read_note(len(cards)), Check.NOTE, seat)

    def confirm(self, cards: Sequence[Card], faces: Sequence[str], *, held: bool) -> None:
        if held:
            self._settle(cards, faces, Check.PUBLIC_FACE, None)
        else:
            for card, face in zip(cards, faces, strict=True):
                self._shown_as(card, face)

    def _read_note(self, count: int) -> list[str]:
        self.require(
            len(self.note) >= count and self.match.faces.issuperset(self.note), Check.NOTE, self.seat
        )
        return [self.note.popleft() for _ in range(count)]

    def _settle(self, cards: Sequence[Card], faces: Sequence[str], check: Check, seat: int | None) -> None:
        """Match faces to cards in any order: the known cards must be among them, and the rest fill in."""
        left = list(faces)
        for card in cards:
            if card.face is not None:
                self.require(card.face in left, check, seat)
                left.remove(card.face)
        for card, face in zip([c for c in cards if c.face is None], left, strict=True):
            card.face = face
