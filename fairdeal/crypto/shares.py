"""What anybody can check at a blind table: each seat's key, and its shares of cards. See `spec/blind.md`.

A seat with the key X = x·G proves that it knows x (Schnorr). Its share of a ciphertext (A, B) is x·A, and a
batched Chaum-Pedersen proof shows that the same x gave both. B less every seat's share is the card.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from fairdeal.crypto import elgamal, group
from fairdeal.crypto.equations import Equations, Sum
from fairdeal.crypto.hashing import digest, split, u32
from fairdeal.crypto.transcript import Transcript

PROOF_BYTES = 96


def seat_context(lock: bytes, seat: int) -> bytes:
    return digest("seat", lock, u32(seat))


def shuffler_context(lock: bytes, keys: Sequence[bytes], seat: int) -> bytes:
    return digest("shuffler", lock, b"".join(keys), u32(seat))


@dataclass(frozen=True)
class KeyStatement:
    """The claim that whoever speaks in `context` knows the logarithm of `key`."""

    context: bytes
    key: bytes

    def transcript(self) -> Transcript:
        transcript = Transcript("key")
        transcript.absorb("context", self.context)
        transcript.absorb("key", self.key)
        return transcript


@dataclass(frozen=True)
class SharesStatement:
    """The claim that each of `shares` is the logarithm of `key` times its ciphertext's first point."""

    context: bytes
    key: bytes
    positions: tuple[int, ...]
    ciphertexts: bytes
    shares: bytes

    def transcript(self) -> tuple[Transcript, list[int]]:
        """With the weight of each position."""
        transcript = Transcript("shares")
        transcript.absorb("context", self.context)
        transcript.absorb("key", self.key)
        transcript.absorb("positions", b"".join(map(u32, self.positions)))
        transcript.absorb("ciphertexts", self.ciphertexts)
        transcript.absorb("shares", self.shares)
        return transcript, [transcript.challenge("w") for _ in self.positions]


def last_challenge(transcript: Transcript, masks: bytes) -> int:
    transcript.absorb("masks", masks)
    return transcript.challenge("c")


def first_points(ciphertexts: bytes) -> bytes:
    return b"".join([ciphertext[:32] for ciphertext in split(ciphertexts, 64)])


def add_key_equation(equations: Equations, statement: KeyStatement, proof: bytes) -> None:
    (r,), (s,) = group.decode_points(proof[:32], 1), group.decode_scalars(proof[32:], 1)
    key, c = elgamal.decode_key(statement.key), last_challenge(statement.transcript(), proof[:32])
    # 68. s·G = R + c·X: the seat knows its key's secret, so the key was not made from the others'.
    equations.add("key-proof", [(s, group.base())], [(1, r), (c, key)])


def add_share_equations(equations: Equations, statement: SharesStatement, proof: bytes) -> None:
    count = len(statement.positions)
    shares = group.decode_points(statement.shares, count)
    (r_1, r_2), (s,) = group.decode_points(proof[:64], 2), group.decode_scalars(proof[64:], 1)
    key, *firsts = group.decode_points(statement.key + first_points(statement.ciphertexts), count + 1)
    transcript, weights = statement.transcript()
    c = last_challenge(transcript, proof[:64])
    # 72, equation 1. s·G = R₁ + c·X: the response was made with the seat's key.
    equations.add("share-1", [(s, group.base())], [(1, r_1), (c, key)])
    # 73, equation 2. s·A = R₂ + c·S: that key turns the ciphertexts into these shares.
    equations.add("share-2", [(s, Sum(weights, firsts))], [(1, r_2), (c, Sum(weights, shares))])


def joint_key(keys: Sequence[bytes]) -> bytes:
    return group.encode_sum(b"".join(keys))


def card_of(ciphertext: bytes, shares: Sequence[bytes], cards: tuple[int, ...]) -> int | None:
    """Which of `cards` a ciphertext holds, given every seat's share of it."""
    return _card_points(cards).get(group.encode_sum(ciphertext[32:], less=b"".join(shares)))


@lru_cache(maxsize=16)
def _card_points(cards: tuple[int, ...]) -> Mapping[bytes, int]:
    ciphertexts = split(elgamal.public_deck(cards), 64)
    return {ciphertext[32:]: card for ciphertext, card in zip(ciphertexts, cards, strict=True)}
