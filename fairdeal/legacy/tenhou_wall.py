"""Tenhou's shuffle: from a match's seed to each round's wall and dice."""

import hashlib
import random
import struct
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

WORDS = 624
_MASK = 0xFFFFFFFF


class Shuffle(NamedTuple):
    wall: Sequence[int]
    dice: Sequence[int]
    seats: int

    def hand(self, place: int) -> list[int]:
        """The starting hand of the seat that sits `place` after the banker."""
        order = self.wall[::-1]
        blocks = [order[4 * (self.seats * turn + place) + step] for turn in range(3) for step in range(4)]
        return [*blocks, order[12 * self.seats + place]]


def _twister(seed: bytes) -> random.Random:
    """MT19937 after `init_by_array`. Python's own seeding would drop zero words from the key's end."""
    state = [19650218]
    for index in range(1, WORDS):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + index) & _MASK)
    key = struct.unpack(f"<{WORDS}I", seed)
    for step in range(2 * WORDS - 1):
        index = step % (WORDS - 1) + 1
        factor, added = (1664525, key[step] + step) if step < WORDS else (1566083941, -index)
        before = state[index - 1]
        state[index] = ((state[index] ^ (before ^ before >> 30) * factor) + added) & _MASK
        if index == WORDS - 1:
            state[0] = state[index]
    twister = random.Random()
    twister.setstate((3, (0x80000000, *state[1:], WORDS), None))
    return twister


def shuffles(seed: bytes, seats: int = 4) -> Iterator[Shuffle]:
    twister = _twister(seed)
    while True:
        blocks = (struct.pack("<32I", *(twister.getrandbits(32) for _ in range(32))) for _ in range(9))
        words = struct.unpack("<144I", b"".join(hashlib.sha512(block).digest() for block in blocks))
        # Three players leave out 2m to 8m.
        wall = [tile for tile in range(136) if seats == 4 or not 4 <= tile < 32]
        for index in range(len(wall) - 1):
            other = index + words[index] % (len(wall) - index)
            wall[index], wall[other] = wall[other], wall[index]
        yield Shuffle(wall, [words[135] % 6, words[136] % 6], seats)


def commitments(seed: bytes, seats: int = 4) -> dict[str, str]:
    """The published hash for each order of the seat digits, which a log leaves out."""
    orders = ("".join(order) for order in permutations("0123"[:seats]))
    return {order: hashlib.sha512((order + seed.hex()).encode()).hexdigest() for order in orders}
