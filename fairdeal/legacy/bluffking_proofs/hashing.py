"""The site's hashes, its transcripts, and the public order that the players' seeds give."""

import hashlib
import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from uuid import UUID

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms

from fairdeal.crypto import group
from fairdeal.crypto.interface import ORDER, Backend, Point

Pick = Callable[[Callable[[int], int], int], int]


def tagged(label: str, *parts: bytes) -> bytes:
    framed = [u64(len(label)), label.encode(), u64(len(parts))]
    for part in parts:
        framed += (u64(len(part)), part)
    return hashlib.sha256(b"".join(framed)).digest()


def u64(number: int) -> bytes:
    return number.to_bytes(8, "little")


def uuid(text: str) -> bytes:
    return UUID(text).bytes


def deck_hash(deck: Sequence[bytes]) -> bytes:
    """`deck` has the two points of each ciphertext in turn."""
    return tagged("mp:deck-hash:v2", *deck)


def seed_hash(seed: str, hand_id: str, seat: int) -> str:
    return tagged("pf:client-seed-commit:v1", bytes.fromhex(seed), uuid(hand_id), bytes([seat])).hex()


def seed_parts(seeds: Mapping[int, str]) -> Iterator[bytes]:
    for seat, seed in sorted(seeds.items()):
        yield from (bytes([seat]), bytes.fromhex(seed))


def start_deck(ids: Sequence[int]) -> list[bytes]:
    """Card `m` is the point `(m + 1)·G`, and starts out with no encryption."""
    cards = _card_points(group.backend(), max(ids) + 1)
    return [point for card in ids for point in (group.IDENTITY, cards[32 * card : 32 * card + 32])]


@cache
def _card_points(backend: Backend, count: int) -> bytes:
    return backend.encode_base_multiples(range(1, count + 1))


def blinding_base() -> Point:
    """The generator H."""
    return _blinding_base(group.backend())


@cache
def _blinding_base(backend: Backend) -> Point:
    halves = tagged("mp:h2g:v1", b"mp:gen-H:v1") + tagged("mp:h2g:v1", b"mp:gen-H:v1", b"\x01")
    return backend.generators(hashlib.sha512(halves).digest())[0]


class Transcript:
    def __init__(self, label: bytes) -> None:
        self._merlin = group.backend().merlin(label)
        self.put = self._merlin.append

    def put_each(self, label: bytes, messages: Sequence[bytes]) -> None:
        for message in messages:
            self.put(label, message)

    def number(self, label: bytes, value: int) -> None:
        self.put(label, u64(value))

    def challenge(self, label: bytes) -> int:
        return int.from_bytes(self._merlin.challenge(label, 64), "little") % ORDER


def public_order(key: bytes, count: int, pick: Pick) -> list[int]:
    """Position `k` of the dealt deck holds the ciphertext whose number is item `k`."""
    stream = Cipher(algorithms.ChaCha20(key, bytes(16)), None).encryptor()
    order = list(range(count))
    for last in range(count - 1, 0, -1):
        other = pick(lambda size: int.from_bytes(stream.update(bytes(size)), "little"), last + 1)
        order[last], order[other] = order[other], order[last]
    return order


def pick32(read: Callable[[int], int], choices: int) -> int:
    """As Rust's `rand` 0.8 does it, which tries again far more often than it needs to."""
    zone = choices << (32 - choices.bit_length())
    while True:
        picked, low = divmod(read(4) * choices, 2**32)
        if low < zone:
            return picked


def pick64(read: Callable[[int], int], choices: int) -> int:
    zone = (2**64 - 1) // choices * choices
    while (value := read(8)) >= zone:
        pass
    return value % choices


def packed_ids(ids: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(ids)}H", *ids)
