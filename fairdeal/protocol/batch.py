"""One locked deck and its exchange of randomness, as the log records it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from fairdeal.crypto.rolls import permutation
from fairdeal.protocol.hashes import commitment
from fairdeal.protocol.messages import Lock, SeatValue


@dataclass(eq=False)
class Batch:
    lock: Lock
    hash: str
    cards: Sequence[int]
    first_slot: int
    commitments: list[SeatValue] | None = None
    reveals: list[SeatValue] | None = None
    seed: bytes | None = None

    @property
    def number(self) -> int:
        return self.lock["batch"]

    @property
    def slots(self) -> range:
        return range(self.first_slot, self.first_slot + len(self.cards))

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
