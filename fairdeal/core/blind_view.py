"""Checks 71, 74 and 75: who owes which shares at a blind table, and the cards that the shares open.

Every slot is public there, so the dealer, a player and a verifier all have this one view.
"""

from base64 import b64decode
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from fairdeal.core.batch import Batch
from fairdeal.core.checks import Check
from fairdeal.core.hashes import NO_SALT
from fairdeal.core.joint_deck import JointDeck, joint_deck
from fairdeal.core.match import Match
from fairdeal.core.messages import Choice, Entry, ExportedDeal, MoveEntry, Shares
from fairdeal.core.views import ExportView
from fairdeal.crypto.hashing import split
from fairdeal.crypto.shares import PROOF_BYTES
from fairdeal.games.table import Action, Card


class BlindView(ExportView):
    """`owed` has the slots whose share each seat has yet to give, and `private` who alone has seen a slot."""

    def __init__(self, match: Match, deal: ExportedDeal | None = None) -> None:
        super().__init__(
            match, deal or {"log": [], "shown": [], "hidden": [], "batches": [], "signature": ""}
        )
        self.owed: dict[int, set[int]] = {}
        self.private: dict[int, int] = {}
        self._batches: dict[int, Batch] = {}
        self._closed: dict[int, Card] = {}
        """The cards that somebody is to see, until this party can read them."""
        self._move: MoveEntry | None = None

    def begin(self, deal: int, entry: Entry) -> None:
        super().begin(deal, entry)
        if entry["type"] == "move":
            self._move = entry

    def locked(self, batch: Batch) -> None:
        """No proofs come beside the log."""

    def ordered(self, batch: Batch) -> None:
        self._batches.update(dict.fromkeys(batch.slots, batch))

    def batch_of(self, slot: int) -> Batch | None:
        return self._batches.get(slot)

    def deck_of(self, slot: int) -> JointDeck:
        return joint_deck(self._batches[slot])

    def tell(self, seat: int, cards: Sequence[Card]) -> None:
        for card in cards:
            self._owe(card, but=seat)
            if seat in self.deck_of(card.slot).lacking(card.slot):
                self.private.setdefault(card.slot, seat)

    def announce(self, cards: Sequence[Card]) -> None:
        for card in cards:
            self._owe(card, but=None)

    def take_shares(self, entry: Shares, *, is_out: bool) -> None:
        seat, slots = entry["seat"], entry["slots"]
        owed = self.owed.get(seat, set())
        ascend = all(a < b for a, b in pairwise(slots))
        allowed = all(slot in owed or (is_out and self.may_part_with(seat, slot)) for slot in slots)
        # 71. The seat owes these shares. One that is out may give others, but none of a card that it saw.
        self.require(slots and ascend and allowed, Check.SHARE_SLOTS, seat)
        self._give(seat, slots, entry)

    def may_part_with(self, seat: int, slot: int) -> bool:
        held = self.batch_of(slot) and seat in self.deck_of(slot).lacking(slot)
        return bool(held) and self.private.get(slot) != seat

    def check_move(self, move: MoveEntry, action: Action) -> None:
        # 74. A move has a choice exactly if it takes cards from the hand.
        self.require(("choice" in move) == action.chooses_from_hand, Check.CHOICE, move["seat"])
        # 75. Only the user can agree to open the seat's cards, even those that it has not looked at.
        self.require(not (move["auto"] and action.opens_unnamed), Check.OWN_SHOW, move["seat"])

    def locate(self, seat: int, hand: Sequence[Card], faces: Sequence[str]) -> list[Card]:
        choice = self._choice()
        # 74. The move says where each of its cards lay.
        self.require(len(choice["slots"]) == len(faces), Check.CHOICE, seat)
        cards = self.held(seat, hand, choice["slots"])
        closed = self.not_given(seat, choice["slots"])
        if closed:
            self._require_own_move(seat)
        self._give(seat, closed, choice)
        self.confirm(cards, faces, held=True, seat=seat)
        return cards

    def locate_hidden(self, seat: int, hand: Sequence[Card], count: int) -> list[Card]:
        choice = self._choice()
        slots, opens = choice["slots"], choice["points"] or choice["proofs"]
        # 74. A hidden move gives its slots in order, and opens none of them.
        self.require(len(slots) == count and slots == sorted(slots) and not opens, Check.CHOICE, seat)
        self._check_hidden(seat, slots, NO_SALT)
        return self.held(seat, hand, slots)

    def confirm(
        self, cards: Sequence[Card], faces: Sequence[str], *, held: bool, seat: int | None = None
    ) -> None:
        for card, face in zip(cards, faces, strict=True):
            if card.slot not in self.faces:
                # The shares give no card of the batch.
                self.impossible(seat)
            self._shown_as(card, face, seat)

    def not_given(self, seat: int, slots: Sequence[int]) -> list[int]:
        return sorted(slot for slot in slots if seat in self.deck_of(slot).lacking(slot))

    def by_batch(self, slots: Sequence[int]) -> list[tuple[Batch, list[int]]]:
        """Ascending slots, cut into those of each batch."""
        return [(batch, list(own)) for batch, own in groupby(slots, self.batch_of) if batch]

    def read_own(self, seat: int, secrets: Mapping[str, str]) -> None:
        """Learn the cards that a device can read with its secrets. No verdict depends on them."""
        readable = [slot for slot in sorted(self._closed) if self.deck_of(slot).lacking(slot) == [seat]]
        for batch, slots in self.by_batch([slot for slot in readable if self.private.get(slot) == seat]):
            if own := joint_deck(batch).own_key(seat, secrets.get(batch.hash)):
                for slot in slots:
                    self._learn(slot, joint_deck(batch).card(slot, own))

    def _choice(self) -> Choice:
        none: Choice = {"slots": [], "points": "", "proofs": ""}
        return self._move.get("choice", none) if self._move else none

    def _owe(self, card: Card, but: int | None) -> None:
        if card.slot not in self.faces:
            self._closed[card.slot] = card
        for seat in self.deck_of(card.slot).lacking(card.slot):
            if seat != but:
                if self.private.get(card.slot) == seat:
                    self._require_own_move(seat)
                self.owed.setdefault(seat, set()).add(card.slot)
        self._open_if_whole(card.slot)

    def _require_own_move(self, seat: int) -> None:
        # 75. Only a seat's own move makes public a card that it has seen privately.
        move = self._move
        self.require(move and move["seat"] == seat and not move["auto"], Check.OWN_SHOW, seat)

    def _give(self, seat: int, slots: Sequence[int], shares: Shares | Choice) -> None:
        points, proofs, groups = (
            b64decode(shares["points"]),
            b64decode(shares["proofs"]),
            self.by_batch(slots),
        )
        # 25. There is a point for each slot, and a proof for each batch.
        fits = (len(points), len(proofs)) == (32 * len(slots), PROOF_BYTES * len(groups))
        self.require(fits, Check.ENCODING, seat)
        by_slot = dict(zip(slots, split(points, 32), strict=True))
        for (batch, own), proof in zip(groups, split(proofs, PROOF_BYTES), strict=True):
            joint_deck(batch).check_shares(seat, own, b"".join(by_slot[slot] for slot in own), proof)
        for slot, point in by_slot.items():
            self.deck_of(slot).given[seat][slot] = point
            self._open_if_whole(slot)
        if still := self.owed.pop(seat, set()).difference(slots):
            self.owed[seat] = still

    def _open_if_whole(self, slot: int) -> None:
        deck = self.deck_of(slot)
        if slot in self._closed and not deck.lacking(slot):
            self._learn(slot, deck.card(slot))

    def _learn(self, slot: int, card: int | None) -> None:
        if card is not None:
            self.faces[slot] = self._closed.pop(slot).face = self.match.game.faces[card]
