"""Checks 16 to 20, 22 and 45: what each party knows of the cards while it replays a log."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from fairdeal.core import checks
from fairdeal.core.batch import Batch
from fairdeal.core.checks import Check
from fairdeal.core.decks import openings_of
from fairdeal.core.hashes import hidden_hash
from fairdeal.core.match import Match
from fairdeal.core.messages import BatchProofs, Entry, ExportedDeal, HiddenMove, Update
from fairdeal.games.table import Card
from fairdeal.text import Text


class LogView:
    """The part of a table's `View` that all parties share."""

    def __init__(self, match: Match) -> None:
        self.match = match

    def begin(self, deal: int, entry: Entry) -> None:
        """The log is about to take this entry."""

    def locked(self, batch: Batch) -> None:
        """The log has taken a batch's lock."""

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
        """What this party does about a check on the log."""
        checks.require(holds, check, seat, batch, detail)

    def rule(self, holds: bool, rule: Text, seat: int | None) -> None:
        # 16. A move is on offer, has its shape, and keeps the game's rules.
        self.require(holds, Check.RULE, seat, detail=rule)

    def claim(self, holds: bool, rule: Text, seat: int) -> None:
        # 17. A claim about hidden cards holds of the faces that are known.
        self.require(holds, Check.CLAIM, seat, detail=rule)

    def check_faces(self, faces: Sequence[str], count: int, seat: int | None) -> None:
        # 19. Public faces are the game's, and as many as are due.
        self.require(len(faces) == count and self.match.faces.issuperset(faces), Check.PUBLIC_FACE, seat)

    def forget(self, cards: Sequence[Card]) -> None:
        """A party that knows the slots keeps track of every card."""

    def announce(self, cards: Sequence[Card]) -> None:
        """A dealer that knows the cards needs no notice."""

    def impossible(self, seat: int | None = None) -> None:
        # 19. Some order of the deck gives the faces that the log has named.
        self.require(False, Check.PUBLIC_FACE, seat)

    def _shown_as(self, card: Card, face: str, seat: int | None = None) -> None:
        # 19. A public face agrees with what is known of its slot.
        self.require(card.face in (None, face), Check.PUBLIC_FACE, seat)
        card.face = face


class PositionView(LogView):
    """The dealer's and the verifier's view. They know the slot of every card that moves.

    `faces` has the slots that they know the card of, and `told` what the latest entry tells each seat.
    """

    def __init__(self, match: Match, shown: Iterable[int] = (), hidden: Iterable[HiddenMove] = ()) -> None:
        super().__init__(match)
        self.shown = deque(shown)
        self.hidden = deque(hidden)
        self.faces: dict[int, str] = {}
        self.told: dict[int, list[Card]] = {}
        self._deal = 0
        self._hidden_hash: str | None = None

    def known_cards(self, batch: Batch) -> Mapping[int, int]:
        """The card id at each position of an ordered batch that this party knows."""
        raise NotImplementedError

    def begin(self, deal: int, entry: Entry) -> None:
        self._deal, self.told = deal, {}
        self._hidden_hash = entry["hidden"] if entry["type"] == "move" else None

    def ordered(self, batch: Batch) -> None:
        faces = self.match.game.faces
        for position, card in self.known_cards(batch).items():
            self.faces[batch.first_slot + position] = faces[card]

    def face(self, slot: int) -> str | None:
        return self.faces.get(slot)

    def locate(self, seat: int, hand: Sequence[Card], faces: Sequence[str]) -> list[Card]:
        # 22. `shown` has a slot for each face.
        self.require(len(self.shown) >= len(faces), Check.EXPORT_FITS)
        cards = self.held(seat, hand, [self.shown.popleft() for _ in faces])
        for card, face in zip(cards, faces, strict=True):
            self._shown_as(card, face, seat)
        return cards

    def locate_hidden(self, seat: int, hand: Sequence[Card], count: int) -> list[Card]:
        # 22. `hidden` has an item for this move, with as many slots as it needs, in order.
        self.require(self.hidden, Check.EXPORT_FITS)
        choice = self.hidden.popleft()
        slots = choice["slots"]
        self.require(len(slots) == count and slots == sorted(slots), Check.EXPORT_FITS)
        self._check_hidden(seat, slots, choice["salt"])
        cards = self.held(seat, hand, slots)
        self.tell(seat, cards)
        return cards

    def _check_hidden(self, seat: int, slots: Sequence[int], salt: str) -> None:
        # 20. Those slots and the salt give the hash that was logged.
        opened = hidden_hash(self.match.id, self._deal, seat, slots, salt)
        self.require(opened == self._hidden_hash, Check.HIDDEN_MOVE, seat)

    def held(self, seat: int, hand: Sequence[Card], slots: Sequence[int]) -> list[Card]:
        # 18. The slots are distinct, and in the hand.
        by_slot = {card.slot: card for card in hand}
        self.require(len(by_slot.keys() & slots) == len(slots), Check.CARD_HELD, seat)
        return [by_slot[slot] for slot in slots]

    def tell(self, seat: int, cards: Sequence[Card]) -> None:
        self.told.setdefault(seat, []).extend(cards)

    def confirm(self, cards: Sequence[Card], faces: Sequence[str], *, held: bool) -> None:
        for card, face in zip(cards, faces, strict=True):
            self._shown_as(card, face)


class ExportView(PositionView):
    """The verifier's view: the slots and cards that an export claims, until its proofs are checked.

    `proofs` pairs each batch of cards that the log has reached with its proofs.
    """

    def __init__(self, match: Match, deal: ExportedDeal) -> None:
        super().__init__(match, deal["shown"], deal["hidden"])
        self.proofs: dict[Batch, BatchProofs] = {}
        self._exported = deal["batches"]
        self._decks = 0

    def locked(self, batch: Batch) -> None:
        if batch.cards:
            if self._decks < len(self._exported):
                self.proofs[batch] = self._exported[self._decks]
            self._decks += 1

    def known_cards(self, batch: Batch) -> Mapping[int, int]:
        return batch.deck.claimed_cards(self.proofs[batch]) if batch in self.proofs else {}

    def opened(self, cards: Iterable[Card]) -> list[str | None]:
        """Each card's face if the export opens it. A face that only the log gives is not proven."""
        return [self.faces.get(card.slot) for card in cards]

    def check_used_up(self) -> None:
        # 22. Nothing is left over or lacking, and nothing is opened in a batch that never got its order.
        exact = self._decks == len(self._exported) and not self.shown and not self.hidden
        early = any(openings_of(proofs) for batch, proofs in self.proofs.items() if batch.phase != "ordered")
        self.require(exact and not early, Check.EXPORT_FITS)

    def check_note(self, update: Update, told: Mapping[int, Sequence[Card]]) -> None:
        # 45. The note has as many cards as the rules tell its seat, and each is the opened one.
        note, due = update["note"], self.opened(told.get(update["seat"], ()))
        agree = all(face in (None, noted) for face, noted in zip(due, note, strict=False))
        self.require(agree and len(note) == len(due), Check.NOTE, update["seat"])


class LiveView(LogView):
    """A player's view during play: faces, but not where they came from. `note` is what it has yet to read.

    When another seat shows a face, any closed card of its hand stands in for it. Slots therefore mean
    nothing here once a move has been made, but every face known to be in a hand really is.
    """

    def __init__(self, match: Match, seat: int) -> None:
        super().__init__(match)
        self.seat = seat
        self.note: deque[str] = deque()

    def face(self, slot: int) -> str | None:
        return None

    def locate(self, seat: int, hand: Sequence[Card], faces: Sequence[str]) -> list[Card]:
        left = list(hand)
        cards = []
        for face in faces:
            # 18. The hand has a card of that face, or one that could be.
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
        self.forget(hand)
        return list(hand[:count])

    def tell(self, seat: int, cards: Sequence[Card]) -> None:
        if seat == self.seat:
            # 45. The note agrees with what is known of these cards.
            self._settle(cards, self._read_note(len(cards)), Check.NOTE, seat)

    def confirm(self, cards: Sequence[Card], faces: Sequence[str], *, held: bool) -> None:
        if held:
            # 19. Exposed faces agree with what is known of these cards.
            self._settle(cards, faces, Check.PUBLIC_FACE, None)
        else:
            for card, face in zip(cards, faces, strict=True):
                self._shown_as(card, face)

    def forget(self, cards: Sequence[Card]) -> None:
        for card in cards:
            card.face = None

    def check_note_used_up(self) -> None:
        # 45. The note has no more cards than the rules tell the seat.
        self.require(not self.note, Check.NOTE, self.seat)

    def _read_note(self, count: int) -> list[str]:
        # 45. The note has enough cards, and only faces of the game.
        enough = len(self.note) >= count and self.match.faces.issuperset(self.note)
        self.require(enough, Check.NOTE, self.seat)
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
