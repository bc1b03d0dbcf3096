"""ElGamal decks: card c is (c+1)·G, and Enc(M; r) = (r·G, M + r·Q), which is 64 bytes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from fairdeal.crypto import errors, group
from fairdeal.crypto.interface import Backend, Point


class Ciphertexts(NamedTuple):
    """A decoded deck: each ciphertext's first point, and each one's second."""

    first: list[Point]
    second: list[Point]


def decode_deck(data: bytes, n: int) -> Ciphertexts:
    """Exactly `n` ciphertexts, or `ProofError("encoding")`."""
    points = group.decode_points(data, 2 * n)
    return Ciphertexts(points[0::2], points[1::2])


def decode_recent_deck(data: bytes, n: int) -> Ciphertexts:
    """The same, remembered. At a blind table each deck is one shuffle's output and the next one's input."""
    return _decoded(group.backend(), data, n)


@lru_cache(maxsize=8)
def _decoded(owner: Backend, data: bytes, n: int) -> Ciphertexts:
    return decode_deck(data, n)


def decode_key(key: bytes) -> Point:
    """The key Q."""
    (point,) = group.decode_points(key, 1)
    # 26. The key is not the identity, which would hide nothing.
    errors.require(key != group.IDENTITY, "identity-key")
    return point


def encrypt_again(deck: bytes, key: bytes, sources: Sequence[int], randomisers: Sequence[int]) -> bytes:
    """Each source's ciphertext plus Enc(identity; its randomiser). Both may be secret."""
    backend, inputs = group.backend(), decode_recent_deck(deck, len(sources))
    masks = zip(
        backend.base_multiples(randomisers), backend.multiples(randomisers, decode_key(key)), strict=True
    )
    return backend.encode(
        [
            backend.signed_sum([half[source], mask], [])
            for source, pair in zip(sources, masks, strict=True)
            for half, mask in zip(inputs, pair, strict=True)
        ]
    )


def card_scalar(card: int) -> int:
    """The discrete logarithm of a card's point."""
    return card + 1


def public_deck(cards: Sequence[int]) -> bytes:
    """The cards encrypted with r = 0, which anyone can build and which is the same under every key."""
    return b"".join([_public_ciphertext(card) for card in cards])


@lru_cache(maxsize=1024)
def _public_ciphertext(card: int) -> bytes:
    return group.IDENTITY + group.encode_base_multiples([card_scalar(card)])
