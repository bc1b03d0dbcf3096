"""One deal as the dealer knows it: the log, with every deck's secret and every card's slot."""

import weakref
from collections.abc import Iterable, Sequence
from random import Random as Chooser

from fairdeal.core.batch import Batch
from fairdeal.core.blind_log import start_log
from fairdeal.core.checks import Check, Fault
from fairdeal.core.log import DealLog
from fairdeal.core.match import Match
from fairdeal.core.messages import VERSION, Entry, ProvenKey
from fairdeal.core.views import PositionView
from fairdeal.crypto.deck import SecretDeck
from fairdeal.crypto.hashing import Random
from fairdeal.dealer.journal import JournalRecord, Logged
from fairdeal.dealer.movements import HIDDEN, Moved, Rolled
from fairdeal.games.table import Card, WantsMove


class DealerView(PositionView):
    """The dealer knows every card."""

    def __init__(self, private: "PrivateDeal") -> None:
        super().__init__(private.match)
        # With no cycle, a deal's memory is freed as soon as the deal is dropped.
        self._private: PrivateDeal = weakref.proxy(private)

    def known_cards(self, batch: Batch) -> dict[int, int]:
        return self._private.cards_of(batch)


class PrivateDeal:
    log: DealLog

    def __init__(self, match: Match) -> None:
        self.match = match
        self.view = self.new_view()
        self.records: list[JournalRecord] = []
        self.received: dict[str, dict[int, str]] = {"commit": {}, "reveal": {}}
        self.keys: dict[int, ProvenKey] = {}
        self.appends = 0
        """How many entries have been tried. One that is refused leaves the log unusable."""
        self.moved: list[Moved] = []
        self.rolled: list[Rolled] = []
        self._transfers_told = 0
        self._last_moves: dict[int | None, int] = {}
        self._last_reveals = 0
        self._secrets: list[str | None] = []
        self._decks: dict[int, SecretDeck] = {}

    def new_view(self) -> PositionView:
        return DealerView(self)

    def new_deck(self, secret: bytes, cards: Sequence[int]) -> SecretDeck:
        return SecretDeck(secret, cards)

    def lock_deck(self, number: int, secret: str, cards: Sequence[int]) -> SecretDeck:
        """The deck of the batch that is about to be locked, kept so that it is encrypted only once."""
        self._decks[number] = self.new_deck(bytes.fromhex(secret), cards)
        return self._decks[number]

    def deck(self, batch: Batch) -> SecretDeck:
        if batch.number not in self._decks:
            self.lock_deck(batch.number, self._secrets[batch.number - 1] or "", batch.cards)
        return self._decks[batch.number]

    def cards_of(self, batch: Batch) -> dict[int, int]:
        """The card id at each position of an ordered batch."""
        if not batch.cards:
            return {}
        shuffled = self.deck(batch).order
        return {position: shuffled[place] for position, place in enumerate(batch.order)}

    def append(self, entry: Entry, slots: Sequence[int] = (), secret: str | None = None) -> Logged:
        self.appends += 1
        if entry["type"] == "lock":
            self._secrets.append(secret)
            self.received, self.keys = {"commit": {}, "reveal": {}}, {}
        elif secret is not None:
            self.view.hidden.append({"slots": list(slots), "salt": secret})
        else:
            self.view.shown.extend(slots)
        if self.records:
            self.log.append(entry)
        else:
            self.log = start_log(self.match, self.view, entry)
        record: Logged = {
            "version": VERSION,
            "type": "entry",
            "index": self.log.next_index - 1,
            "head": self.log.head,
            "entry": entry,
            "notes": {str(seat): self.faces(cards) for seat, cards in self.view.told.items()},
            "slots": list(slots),
            "secret": secret,
        }
        self.records.append(record)
        self._take_note(entry, record["index"])
        return record

    def _take_note(self, entry: Entry, index: int) -> None:
        if entry["type"] == "move":
            self._last_moves[entry["seat"]] = index
        elif entry["type"] == "reveals" and self.log.batch.number > 1:
            self._last_reveals = index
        elif entry["type"] == "roll":
            self.rolled.append(Rolled(index, entry["name"], tuple(entry["values"])))
        transfers = self.log.table.transfers
        for cards, source, target in transfers[self._transfers_told :]:
            if cards:
                self.moved.append(Moved(index, tuple(self.faces(cards)), *source, *target))
        self._transfers_told = len(transfers)

    def replay(self, records: Iterable[JournalRecord]) -> None:
        """Take records again. Each must come out as it was, or they are not one whole history."""
        for record in records:
            if record["type"] == "entry":
                if self.append(record["entry"], record["slots"], record["secret"]) != record:
                    raise ValueError("a record does not come out as it was")
            else:
                self.records.append(record)
                if record["type"] == "key":
                    self.keys[record["seat"]] = {
                        "seat": record["seat"],
                        "key": record["key"],
                        "proof": record["proof"],
                    }
                elif record["type"] != "control":
                    self.received[record["type"]][record["seat"]] = record["value"]

    def answered(self) -> frozenset[int]:
        """The seats whose message waits for the entry that lists them all."""
        return frozenset(self.keys if self.log.phase == "keys" else self.received.get(self.log.phase, ()))

    def has_moved(self, seat: int, *, since: int) -> bool:
        return self._last_moves.get(seat, 0) >= since

    def has_drawn_fresh(self, *, since: int) -> bool:
        return self.match.game.fresh and self._last_reveals >= since

    def faces(self, cards: Iterable[Card]) -> list[str]:
        return [self.view.faces.get(card.slot, HIDDEN) for card in cards]

    def pick(self, seat: int | None, faces: Sequence[str], random: Random) -> list[int]:
        """The slots of the cards that a seat names by face.

        Among twins, the one that most seats already know goes first: were its closed twin picked, the
        bundle would tell them that the seat held both. Otherwise the choice is random.
        """
        hand = list(self.log.table.hands.get(seat, ()) if seat is not None else ())
        if isinstance(request := self.log.request, WantsMove) and request.among is not None:
            hand = [card for card in hand if card in request.among]
        slots = []
        for face in faces:
            twins = [card for card in hand if card.face == face]
            if not twins:
                raise Fault(Check.CARD_HELD, seat)
            if len(twins) > 1:
                Chooser(random(32)).shuffle(twins)
            card = max(twins, key=lambda twin: (twin.public, len(twin.seen_by)))
            hand.remove(card)
            slots.append(card.slot)
        return slots
