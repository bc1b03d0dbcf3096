"""What a back end must offer: ristretto255 (RFC 9496) in a few batch-shaped calls."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Protocol, TypeAlias

ORDER = 2**252 + 27742317777372353535851937790883648493
HALF = pow(2, -1, ORDER)
"""Doubles are quicker to encode than other points, so back ends halve a scalar and encode the double."""

Point: TypeAlias = Hashable
"""A group element, opaque outside the back end that made it. Compare encodings, never points."""


def encode_scalars(scalars: Iterable[int]) -> bytes:
    """Each scalar reduced, as 32 little-endian bytes."""
    return b"".join([(scalar % ORDER).to_bytes(32, "little") for scalar in scalars])


class Merlin(Protocol):
    """A Merlin v1.0 transcript. Labels are constants of the code, and never come from a file."""

    def append(self, label: bytes, message: bytes) -> None: ...

    def challenge(self, label: bytes, size: int) -> bytes: ...


class Backend(Hashable, Protocol):
    """Scalars are any Python integers, taken modulo `ORDER`. Zero and the identity work everywhere."""

    name: str

    def decode(self, data: bytes) -> list[Point] | None:
        """One point for each 32 bytes, or None if any encoding is not canonical."""

    def encode(self, points: Sequence[Point]) -> bytes:
        """The canonical encodings, end to end, of points that are public or about to be."""

    def generators(self, uniform: bytes) -> list[Point]:
        """Map each 64 bytes to a point. These are kept and used often, so tables for them may pay."""

    def base_multiples(self, scalars: Sequence[int]) -> list[Point]:
        """Each scalar times the base point. The scalars may be secret."""

    def encode_base_multiples(self, scalars: Sequence[int]) -> bytes:
        """The encodings of those multiples, which may be quicker to make together."""

    def multiples(self, scalars: Sequence[int], point: Point) -> list[Point]:
        """Each scalar times one point. The scalars may be secret."""

    def signed_sum(self, added: Sequence[Point], taken: Sequence[Point]) -> Point:
        """The sum of some points, less some others."""

    def multiscalar(self, scalars: Sequence[int], points: Sequence[Point]) -> Point:
        """The sum of each scalar times its point. The scalars may be secret."""

    def multiscalar_vartime(self, scalars: Sequence[int], points: Sequence[Point]) -> Point:
        """The same sum, in a time that may betray the scalars."""

    def merlin(self, label: bytes) -> Merlin:
        """A new transcript, for other sites' proofs."""
