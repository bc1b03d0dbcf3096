"""Fiat-Shamir: every challenge and every nonce comes from this class."""

import hashlib

from fairdeal.crypto import group
from fairdeal.crypto.hashing import Random, frame
from fairdeal.crypto.interface import ORDER


class Transcript:
    """A running SHA-512 of frames, each of which holds one label and one part."""

    def __init__(self, proof: str) -> None:
        self._hash = hashlib.sha512(frame("transcript", proof.encode()))

    def absorb(self, label: str, data: bytes) -> None:
        """Make every later challenge depend on `data`."""
        self._hash.update(frame(label, data))

    def challenge(self, name: str) -> int:
        """A scalar that depends on everything so far. Asking is itself absorbed, so no two are alike."""
        return self.challenges(name, 1)[0]

    def challenges(self, name: str, count: int) -> list[int]:
        """`count` challenges of one name, one after another."""
        request, state = frame("challenge", name.encode()), self._hash
        scalars = []
        for _ in range(count):
            state.update(request)
            scalars.append(int.from_bytes(state.digest(), "little") % ORDER)
        return scalars

    def nonces(self, count: int, secret: bytes, random: Random) -> list[int]:
        """The prover's secret scalars, to be drawn once the whole statement has been absorbed.

        One nonce used for two statements gives the secret away. These depend on the secret and on the
        statement too, so they stay unknown and distinct even if `random` is stuck.
        """
        return group.derive_scalars(count, "nonces", secret, self._hash.digest(), random(32))
