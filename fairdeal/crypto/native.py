"""The fast back end: curve25519-dalek, through the optional extension that is built from `native/`."""

from collections.abc import Sequence

import fairdeal.crypto._native as extension
from fairdeal.crypto.interface import HALF, Merlin, Point, encode_scalars

INTERFACE = 3
"""The version of the extension's functions that this module calls."""


class NativeBackend:
    """See `interface.Backend` for what each method promises."""

    name = "native"

    def __init__(self) -> None:
        # A failed or skipped build leaves the library of an earlier one in place.
        found = getattr(extension, "INTERFACE", None)
        if found != INTERFACE:
            raise ImportError(f"its library is stale, with interface {found} in place of {INTERFACE}")

    def decode(self, data: bytes) -> list[Point] | None:
        return extension.decode(data)

    def encode(self, points: Sequence[Point]) -> bytes:
        return extension.encode(points)

    def generators(self, uniform: bytes) -> list[Point]:
        return extension.from_uniform(uniform)

    def base_multiples(self, scalars: Sequence[int]) -> list[Point]:
        return extension.base_multiples(encode_scalars(scalars))

    def encode_base_multiples(self, scalars: Sequence[int]) -> bytes:
        return extension.encode_doubles(self.base_multiples([scalar * HALF for scalar in scalars]))

    def multiples(self, scalars: Sequence[int], point: Point) -> list[Point]:
        return extension.multiples(encode_scalars(scalars), point)

    def signed_sum(self, added: Sequence[Point], taken: Sequence[Point]) -> Point:
        return extension.signed_sum(added, taken)

    def multiscalar(self, scalars: Sequence[int], points: Sequence[Point]) -> Point:
        return extension.multiscalar(encode_scalars(scalars), points)

    def multiscalar_vartime(self, scalars: Sequence[int], points: Sequence[Point]) -> Point:
        return extension.multiscalar_vartime(encode_scalars(scalars), points)

    def merlin(self, label: bytes) -> Merlin:
        return extension.Merlin(label)
