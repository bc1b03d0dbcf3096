"""The joint seed, and the unbiased orders and rolls that come from it."""

import hashlib
import struct
from collections.abc import Iterator, Sequence

from fairdeal.crypto.hashing import digest, frame, u32

_WORD_RANGE = 2**32


def commitment(lock_hash: bytes, seat: int, value: bytes) -> bytes:
    """What a seat sends to bind itself to `value` without showing it."""
    return digest("commitment", lock_hash, u32(seat), value)


def joint_seed(
    lock_hash: bytes, commitments: Sequence[tuple[int, bytes]], reveals: Sequence[tuple[int, bytes]]
) -> bytes:
    """Hash the lock, the commitments and the reveals, and nothing else that a dealer could vary.

    Each list is taken in seat order as one part, in which every item is a seat, a length and the bytes.
    """
    lists = (
        b"".join(u32(seat) + u32(len(value)) + value for seat, value in sorted(items))
        for items in (commitments, reveals)
    )
    return digest("joint-seed", lock_hash, *lists)


def permutation(seed: bytes, n: int) -> list[int]:
    """A uniform order by Fisher-Yates: item p is the index in the encrypted deck of position p."""
    words = _words(frame("permutation", seed))
    order = list(range(n))
    for last in range(n - 1, 0, -1):
        chosen = _below(last + 1, words)
        order[last], order[chosen] = order[chosen], order[last]
    return order


def roll(seed: bytes, name: str, bounds: Sequence[int]) -> list[int]:
    """One uniform value in `range(bound)` for each bound, from the stream that `name` labels."""
    words = _words(frame("roll", seed, name.encode()))
    return [_below(bound, words) for bound in bounds]


def _words(source: bytes) -> Iterator[int]:
    """The endless SHAKE-256 output of `source`, as big-endian 32-bit words."""
    shake = hashlib.shake_256(source)
    start, end = 0, 512
    while True:
        # hashlib cannot continue an output, so a longer one is made and its known beginning dropped.
        yield from struct.unpack(f">{(end - start) // 4}I", shake.digest(end)[start:])
        start, end = end, 2 * end


def _below(bound: int, words: Iterator[int]) -> int:
    if not 1 <= bound <= _WORD_RANGE:
        raise ValueError(f"a roll's bound must be from 1 to 2^32, not {bound}")
    # Words in the last, partial run of `bound` values would favour small results.
    limit = _WORD_RANGE - _WORD_RANGE % bound
    word = next(words)
    while word >= limit:
        word = next(words)
    return word % bound
