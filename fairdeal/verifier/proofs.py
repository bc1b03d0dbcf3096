"""Checks 23 to 35: one batch's deck, shuffle proof and decryption proofs."""

from base64 import b64decode
from collections.abc import Iterable
from itertools import pairwise

from fairdeal.crypto import shuffle
from fairdeal.crypto.batch import add_batch
from fairdeal.crypto.deck import Opened
from fairdeal.crypto.equations import Equations
from fairdeal.crypto.errors import ProofError
from fairdeal.protocol import checks, hashes
from fairdeal.protocol.batch import Batch
from fairdeal.protocol.checks import Check, Fault
from fairdeal.protocol.messages import BatchProofs, Opening


def openings_of(proofs: BatchProofs) -> list[Opening]:
    return [opening for opening in (proofs["public"], proofs["own"]) if opening]


def claimed_cards(batch: Batch, proofs: BatchProofs) -> dict[int, int]:
    """The card that a bundle claims for each position, leaving out any that the batch cannot have."""
    cards = set(batch.cards)
    return {
        position: card
        for opening in openings_of(proofs)
        for position, card in zip(opening["positions"], opening["cards"], strict=False)
        if position < len(cards) and card in cards
    }


def all_proofs_hold(batches: Iterable[tuple[Batch, BatchProofs]]) -> bool:
    """Fold every equation of many batches into one. If it does not hold, `check_proofs` finds the fault."""
    equations = Equations()
    try:
        for batch, proofs in batches:
            add_equations(equations, batch, proofs)
    except (Fault, ProofError):
        return False
    return equations.holds()


def check_proofs(batches: Iterable[tuple[Batch, BatchProofs]]) -> None:
    """Check each batch alone, in order, so that a failure names its batch and its check."""
    for batch, proofs in batches:
        equations = Equations()
        try:
            add_equations(equations, batch, proofs)
            equations.check()
        except ProofError as error:
            # Checks 25 to 35 are the cryptographic ones, under the same names.
            raise Fault(Check[error.check.upper().replace("-", "_")], batch=batch.number) from None


def add_equations(equations: Equations, batch: Batch, proofs: BatchProofs) -> None:
    key, deck = bytes.fromhex(proofs["key"]), b64decode(proofs["deck"])
    # 23. The key and the encrypted deck are the ones that were locked.
    checks.require(hashes.deck_hash(key, deck) == batch.lock["deck"], Check.DECK_HASH, batch=batch.number)

    # 24. Each opening lists ascending positions with a card of this batch, and no position is in both.
    # A batch that never got its order has no positions, so what it claims is neither checked nor used.
    openings = openings_of(proofs) if batch.seed else []
    well_formed = all(
        len(opening["cards"]) == len(opening["positions"])
        and all(a < b for a, b in pairwise(opening["positions"]))
        for opening in openings
    )
    count = sum(len(opening["positions"]) for opening in openings)
    all_claimed = not openings or len(claimed_cards(batch, proofs)) == count
    checks.require(well_formed and all_claimed, Check.OPENING_FORM, batch=batch.number)

    # 25 to 35. The input deck comes from the rules and the order from the joint seed, never from the file.
    opened = [
        (
            [
                Opened(p, batch.order[p], c)
                for p, c in zip(opening["positions"], opening["cards"], strict=True)
            ],
            b64decode(opening["proof"]),
        )
        for opening in openings
    ]
    statement = shuffle.Statement(bytes.fromhex(batch.hash), key, tuple(batch.cards), deck)
    add_batch(equations, statement, b64decode(proofs["shuffle"]), opened)
