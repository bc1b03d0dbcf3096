"""The back end that is always there: ristretto255 over libsodium's edwards25519 operations.

PyNaCl exposes no ristretto255, and its multiplication refuses zero, the identity and points outside the
prime-order subgroup. A decoded point may lie outside it by a point of order four, so it is doubled twice,
and 1/4 is put into every scalar that multiplies it.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple, cast

from nacl import bindings as sodium

from fairdeal.crypto import ristretto
from fairdeal.crypto.hashing import split
from fairdeal.crypto.interface import HALF, ORDER, Merlin, Point

_IDENTITY = (1).to_bytes(32, "little")
_QUARTER = pow(4, -1, ORDER)


class _Scaled(NamedTuple):
    """The group element `factor · edwards`, where `edwards` is in the prime-order subgroup."""

    edwards: bytes
    factor: int = 1


class PortableBackend:
    """See `interface.Backend` for what each method promises."""

    name = "portable"

    def decode(self, data: bytes) -> list[Point] | None:
        points: list[Point] = []
        for encoding in split(data, 32):
            point = ristretto.decode(encoding)
            if point is None:
                return None
            points.append(_into_subgroup(point))
        return points

    def encode(self, points: Sequence[Point]) -> bytes:
        return b"".join(ristretto.encode(ristretto.from_edwards(_unscaled(point))) for point in points)

    def generators(self, uniform: bytes) -> list[Point]:
        return [_into_subgroup(ristretto.from_uniform(data)) for data in split(uniform, 64)]

    def base_multiples(self, scalars: Sequence[int]) -> list[Point]:
        return [_Scaled(_multiply_base(scalar)) for scalar in scalars]

    def encode_base_multiples(self, scalars: Sequence[int]) -> bytes:
        halves = (ristretto.from_edwards(_multiply_base(scalar * HALF)) for scalar in scalars)
        return b"".join(map(ristretto.encode_double, halves))

    def multiples(self, scalars: Sequence[int], point: Point) -> list[Point]:
        return [self.multiscalar([scalar], [point]) for scalar in scalars]

    def signed_sum(self, added: Sequence[Point], taken: Sequence[Point]) -> Point:
        total = reduce(sodium.crypto_core_ed25519_add, map(_unscaled, added), _IDENTITY)
        return _Scaled(reduce(sodium.crypto_core_ed25519_sub, map(_unscaled, taken), total))

    def multiscalar(self, scalars: Sequence[int], points: Sequence[Point]) -> Point:
        terms = zip(scalars, cast(Sequence[_Scaled], points), strict=True)
        products = [_multiply(scalar, point) for scalar, point in terms]
        return _Scaled(reduce(sodium.crypto_core_ed25519_add, products or [_IDENTITY]))

    def multiscalar_vartime(self, scalars: Sequence[int], points: Sequence[Point]) -> Point:
        # libsodium offers nothing faster for public scalars.
        return self.multiscalar(scalars, points)

    def merlin(self, label: bytes) -> Merlin:
        from fairdeal.crypto.merlin import PortableMerlin

        return PortableMerlin(label)


def _into_subgroup(point: ristretto.Affine) -> _Scaled:
    doubled = ristretto.add(point, point)
    return _Scaled(ristretto.to_edwards(ristretto.add(doubled, doubled)), _QUARTER)


def _unscaled(point: Point) -> bytes:
    scaled = cast(_Scaled, point)
    return scaled.edwards if scaled.factor == 1 else _multiply(1, scaled)


def _multiply(scalar: int, point: _Scaled) -> bytes:
    # The branch betrays only a zero, which a secret scalar is with negligible probability.
    scalar = scalar * point.factor % ORDER
    if scalar == 0 or point.edwards == _IDENTITY:
        return _IDENTITY
    return sodium.crypto_scalarmult_ed25519_noclamp(scalar.to_bytes(32, "little"), point.edwards)


def _multiply_base(scalar: int) -> bytes:
    scalar %= ORDER
    if scalar == 0:
        return _IDENTITY
    return sodium.crypto_scalarmult_ed25519_base_noclamp(scalar.to_bytes(32, "little"))
