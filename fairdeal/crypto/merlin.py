"""Merlin transcripts (https://merlin.cool) in plain Python. Only other sites' proofs use them.

`hashlib` does not give out Keccak's permutation, so it is here too, from FIPS 202.
"""

import struct

_RATE = 166
_LANES = struct.Struct("<25Q")
_MASK = 2**64 - 1
_META, _DATA, _CHALLENGE = 0x12, 0x02, 0x07


def _round_constants() -> list[int]:
    constants, register = [], 1
    for _ in range(24):
        constant = 0
        for bit in range(7):
            constant |= (register & 1) << (2**bit - 1)
            register = (register << 1) ^ (0x171 if register & 0x80 else 0)
        constants.append(constant)
    return constants


def _moves() -> list[tuple[int, int, int]]:
    """For each lane after the steps rho and pi: the lane that it comes from, its column, and its turn."""
    moves, (x, y) = {0: (0, 0, 0)}, (1, 0)
    for step in range(24):
        moves[y + 5 * ((2 * x + 3 * y) % 5)] = x + 5 * y, x, (step + 1) * (step + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return [moves[lane] for lane in range(25)]


_CONSTANTS, _MOVES = _round_constants(), _moves()
_NEIGHBOURS = [
    (lane, lane - lane % 5 + (lane + 1) % 5, lane - lane % 5 + (lane + 2) % 5) for lane in range(25)
]


def keccak_f(state: bytes | bytearray) -> bytearray:
    a = list(_LANES.unpack(state))
    for constant in _CONSTANTS:
        c = [a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20] for x in range(5)]
        d = [c[x - 1] ^ ((c[x - 4] << 1 | c[x - 4] >> 63) & _MASK) for x in range(5)]
        b = [((v := (a[lane] ^ d[x]) << turn) | v >> 64) & _MASK for lane, x, turn in _MOVES]
        a = [b[lane] ^ (~b[one] & b[two]) for lane, one, two in _NEIGHBOURS]
        a[0] ^= constant
    return bytearray(_LANES.pack(*a))


class PortableMerlin:
    """See `interface.Merlin`."""

    def __init__(self, label: bytes) -> None:
        self._state = keccak_f(b"\x01\xa8\x01\x00\x01\x60STROBEv1.0.2".ljust(200, b"\0"))
        self._position = self._begin = 0
        self._operate(_META, b"Merlin v1.0")
        self.append(b"dom-sep", label)

    def append(self, label: bytes, message: bytes) -> None:
        self._operate(_META, label + len(message).to_bytes(4, "little"))
        self._operate(_DATA, message)

    def challenge(self, label: bytes, size: int) -> bytes:
        self._operate(_META, label + size.to_bytes(4, "little"))
        self._operate(_CHALLENGE, b"")
        if self._position:
            self._permute()
        taken = b""
        while count := min(size - len(taken), _RATE):
            taken += self._state[:count]
            self._state[:count], self._position = bytes(count), count
            if count == _RATE:
                self._permute()
        return taken

    def _operate(self, flags: int, data: bytes) -> None:
        data, self._begin = bytes([self._begin, flags]) + data, self._position + 1
        while data:
            start, count = self._position, min(len(data), _RATE - self._position)
            mixed = int.from_bytes(self._state[start : start + count]) ^ int.from_bytes(data[:count])
            self._state[start : start + count] = mixed.to_bytes(count)
            self._position, data = start + count, data[count:]
            if self._position == _RATE:
                self._permute()

    def _permute(self) -> None:
        self._state[self._position] ^= self._begin
        self._state[self._position + 1] ^= 0x04
        self._state[_RATE + 1] ^= 0x80
        self._state, self._position, self._begin = keccak_f(self._state), 0, 0
