"""Fiat-Shamir: every challenge and every nonce comes from this class."""

import hashlib
from functools import cache

from fairdeal.crypto import group
from fairdeal.crypto.hashing import Random, frame
from fairdeal.crypto.interface import ORDER


@cache
def _request(name: str) -> bytes:
    return frame("challenge", name.encode())


class Transcript:
    """A running SHA-512 of frames, each of which holds one label and one part."""

    def __init__(self, proof: str) -> None:
        self._hash = hashlib.sha512(frame("transcript", proof.encode()))

    def absorb(self, label: str, data: bytes) -> None:
        """Make every later challenge depend on `data`."""
        self._hash.update(frame(label, data))

    def challenge(self, name: str) -> int:
        """A scalar that depends on everything so far. Asking is itself absorbed, so no two are alike."""
        self._hash.update(_request(name))
        return int.from_bytes(self._hash.digest(), "little") % ORDER

    def nonces(self, count: int, secret: bytes, random: Random) -> list[int]:
        """The prover's secret scalars, to be drawn once the whole statement has been absorbed.

        One nonce used for two statements gives the secret away. These depend on the secret and on the
        statement too, so they stay unknown and distinct even if `random` is stuck.
        """
        return group.derive_scalars(count, "nonces", secret, self._hash.digest(), random(32))
