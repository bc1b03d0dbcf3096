"""The group as the proofs use it: the back end, encodings, fixed generators and commitments."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import starmap
from operator import mul

from fairdeal.crypto import backends, errors
from fairdeal.crypto.hashing import frame, u32
from fairdeal.crypto.interface import ORDER, Backend, Point
from fairdeal.crypto.interface import encode_scalars as encode_scalars

IDENTITY = bytes(32)
"""The encoding of the identity."""

_GENERATORS_PER_BLOCK = 16


@cache
def backend() -> Backend:
    """The back end in use. It is loaded on first use, so that importing the package stays quick."""
    return backends.choose()


def decode_points(data: bytes, count: int) -> list[Point]:
    """Exactly `count` canonical points, or `ProofError("encoding")`."""
    points = backend().decode(data) if len(data) == 32 * count else None
    # 25. Each point is canonical.
    if points is None:
        raise errors.ProofError("encoding")
    return points


def decode_scalars(data: bytes, count: int) -> list[int]:
    """Exactly `count` canonical scalars, or `ProofError("encoding")`."""
    # 25. Each scalar is canonical.
    errors.require(len(data) == 32 * count, "encoding")
    scalars = _integers(data, 32)
    errors.require(max(scalars, default=0) < ORDER, "encoding")
    return scalars


def encode_base_multiples(scalars: Sequence[int]) -> bytes:
    """The encoding of each scalar times G. The scalars may be secret."""
    return backend().encode_base_multiples(scalars)


def encode_sum(points: bytes, less: bytes = b"") -> bytes:
    """The sum of encoded points, less some others."""
    added, taken = len(points) // 32, len(less) // 32
    return backend().encode([backend().signed_sum(decode_points(points, added), decode_points(less, taken))])


def derive_scalars(count: int, label: str, *parts: bytes) -> list[int]:
    """Uniform scalars from the SHAKE-256 output of a frame, 64 bytes to each."""
    stream = hashlib.shake_256(frame(label, *parts)).digest(64 * count)
    return [number % ORDER for number in _integers(stream, 64)]


def inner(left: Iterable[int], right: Iterable[int]) -> int:
    """The inner product of two vectors of scalars."""
    return sum(starmap(mul, zip(left, right, strict=True))) % ORDER


def base() -> Point:
    """The base point G."""
    return _base(backend())


def generators(n: int) -> Sequence[Point]:
    """H and G₁ to Gₙ. Each is hashed from its number (0 for H), so nobody knows a relation among them."""
    return _generators(backend(), n)


def commit(values: Sequence[int], blinding: int) -> Point:
    """The Pedersen commitment `blinding·H + Σ valuesᵢ·Gᵢ`. The scalars may be secret."""
    return backend().multiscalar([blinding, *values], generators(len(values)))


def _integers(data: bytes, size: int) -> list[int]:
    read = int.from_bytes
    return [read(data[start : start + size], "little") for start in range(0, len(data), size)]


@lru_cache(maxsize=32)
def _generators(owner: Backend, n: int) -> tuple[Point, ...]:
    blocks = range(n // _GENERATORS_PER_BLOCK + 1)
    return tuple(point for block in blocks for point in _generator_block(owner, block))[: n + 1]


@cache
def _base(owner: Backend) -> Point:
    return owner.base_multiples([1])[0]


@cache
def _generator_block(owner: Backend, block: int) -> list[Point]:
    numbers = range(block * _GENERATORS_PER_BLOCK, (block + 1) * _GENERATORS_PER_BLOCK)
    return owner.generators(b"".join(hashlib.sha512(frame("generator", u32(i))).digest() for i in numbers))
