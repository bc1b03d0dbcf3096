"""Checks 23 to 35: the deck that the dealer shuffles, and its proofs."""

from base64 import b64decode
from itertools import pairwise

from fairdeal.core import checks, hashes
from fairdeal.core.batch import Batch, BatchPhase
from fairdeal.core.checks import Check
from fairdeal.core.messages import BatchProofs, Opening
from fairdeal.crypto.batch import add_batch
from fairdeal.crypto.decryption import Opened
from fairdeal.crypto.equations import Equations
from fairdeal.crypto.shuffle import ShuffleStatement


def openings_of(proofs: BatchProofs) -> list[Opening]:
    return [opening for opening in (proofs["public"], proofs["own"]) if opening]


class DealerShuffledDeck:
    """The dealer shuffles and encrypts the deck before the lock, and the joint seed orders it again."""

    phases: tuple[BatchPhase, ...] = ("commit", "reveal", "ordered")

    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    @property
    def fits_lock(self) -> bool:
        return (self._batch.lock["deck"] is None) == (not self._batch.cards)

    def claimed_cards(self, proofs: BatchProofs) -> dict[int, int]:
        cards = set(self._batch.cards)
        return {
            position: card
            for opening in openings_of(proofs)
            for position, card in zip(opening["positions"], opening["cards"], strict=False)
            if position < len(cards) and card in cards
        }

    def add_equations(self, equations: Equations, proofs: BatchProofs) -> None:
        batch, key, deck = self._batch, bytes.fromhex(proofs["key"]), b64decode(proofs["deck"])
        # 23. The key and the encrypted deck are the ones that were locked.
        checks.require(hashes.deck_hash(key, deck) == batch.lock["deck"], Check.DECK_HASH, batch=batch.number)

        # 24. Each opening lists ascending positions with a card of this batch, and no position is in both.
        # A batch that never got its order has no positions, so what it claims is neither checked nor used.
        openings = openings_of(proofs) if batch.phase == "ordered" else []
        well_formed = all(
            len(opening["cards"]) == len(opening["positions"])
            and all(a < b for a, b in pairwise(opening["positions"]))
            for opening in openings
        )
        count = sum(len(opening["positions"]) for opening in openings)
        all_claimed = not openings or len(self.claimed_cards(proofs)) == count
        checks.require(well_formed and all_claimed, Check.OPENING_FORM, batch=batch.number)

        # 25 to 35, in `crypto`. The input deck comes from the rules and the order from the joint seed,
        # never from the file.
        statement = ShuffleStatement(bytes.fromhex(batch.hash), key, tuple(batch.cards), deck)
        opened = [(self._opened(opening), b64decode(opening["proof"])) for opening in openings]
        add_batch(equations, statement, b64decode(proofs["shuffle"]), opened)

    def _opened(self, opening: Opening) -> list[Opened]:
        claims = zip(opening["positions"], opening["cards"], strict=True)
        return [Opened(position, self._batch.order[position], card) for position, card in claims]
