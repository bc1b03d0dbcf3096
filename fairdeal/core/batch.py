"""One batch on its way from the lock to the final order, and the interface of its deck."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Literal, Protocol

from fairdeal.core.hashes import commitment, lock_hash
from fairdeal.core.messages import BatchProofs, Lock, SeatValue
from fairdeal.crypto.equations import Equations
from fairdeal.crypto.rolls import permutation

BatchPhase = Literal["keys", "shuffle", "commit", "reveal", "ordered"]
"""What a batch waits for: its seats' keys and shuffles if it is blind, the seal, the reveals, or nothing."""


class Deck(Protocol):
    """All that depends on who shuffles a batch's cards. The header's `mode` chooses one."""

    @property
    def phases(self) -> Sequence[BatchPhase]:
        """The phases that the batch goes through. The last is "ordered"."""

    @property
    def fits_lock(self) -> bool:
        """Whether the lock says of the deck what it must, and no more."""

    def claimed_cards(self, proofs: BatchProofs) -> dict[int, int]:
        """The card that an export claims for each position, leaving out any that the batch cannot have."""

    def add_equations(self, equations: Equations, proofs: BatchProofs) -> None:
        """Add what must hold for the deck to be whole and those claims true. A malformed proof raises."""


class Batch:
    """`commitments`, `reveals` and `seed` are filled in as the log gives them.

    `seats` are asked for their keys and randomness: the dealt seats that are not out.
    """

    def __init__(
        self,
        lock: Lock,
        seats: Sequence[int],
        cards: Sequence[int],
        first_slot: int,
        deck_type: Callable[["Batch"], Deck],
    ) -> None:
        self.lock = lock
        self.seats = seats
        self.hash = lock_hash(lock)
        self.number = lock["batch"]
        self.cards = cards
        self.first_slot = first_slot
        self.slots = range(first_slot, first_slot + len(cards))
        self.commitments: list[SeatValue] | None = None
        self.reveals: list[SeatValue] | None = None
        self.seed: bytes | None = None
        self.deck = deck_type(self)
        self.phase = self.deck.phases[0]

    def finish(self, phase: BatchPhase) -> None:
        phases = self.deck.phases
        self.phase = phases[phases.index(phase) + 1]

    @cached_property
    def order(self) -> list[int]:
        """For each position, its place in the encrypted deck."""
        if self.seed is None:
            raise ValueError("a batch has no order before its reveals")
        return permutation(self.seed, len(self.cards))

    def commitment_of(self, seat: int) -> str | None:
        return next((item["value"] for item in self.commitments or () if item["seat"] == seat), None)

    def has_sealed(self, seat: int, value: str | None) -> bool:
        """Whether the seal holds this seat's commitment to this randomness."""
        return value is not None and commitment(self.hash, seat, value) == self.commitment_of(seat)

    def withheld(self) -> list[int]:
        """The seats that committed but are not among the logged reveals."""
        if self.commitments is None or self.reveals is None:
            return []
        revealed = {item["seat"] for item in self.reveals}
        return [item["seat"] for item in self.commitments if item["seat"] not in revealed]
