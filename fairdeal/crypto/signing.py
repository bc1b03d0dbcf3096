"""Ed25519 under a strict rule, so that every implementation accepts the same signatures.

The key and the signature's R are canonical, not the identity and in the prime-order subgroup, and S < l.
"""

from functools import lru_cache

from nacl import bindings as sodium
from nacl.exceptions import BadSignatureError

from fairdeal.crypto import errors


class SigningKey:
    """A dealer's long-lived key, from its 32-byte seed."""

    def __init__(self, seed: bytes) -> None:
        if len(seed) != 32:
            raise ValueError("a signing key's seed must be 32 bytes")
        public, self._secret = sodium.crypto_sign_seed_keypair(seed)
        self.public: bytes = public

    def sign(self, message: bytes) -> bytes:
        """The 64-byte signature of `message`."""
        return sodium.crypto_sign(message, self._secret)[:64]

    def __repr__(self) -> str:
        return f"SigningKey(public={self.public.hex()})"


@lru_cache(maxsize=256)
def is_valid_key(key: bytes) -> bool:
    """Whether `key` is the canonical encoding of a point of prime order."""
    return len(key) == 32 and sodium.crypto_core_ed25519_is_valid_point(key)


def verify_signature(key: bytes, message: bytes, signature: bytes) -> None:
    """Raise `ProofError("signature")` unless `key` signed `message` under the strict rule."""
    ok = len(signature) == 64 and is_valid_key(key) and _satisfies_equation(key, message, signature)
    errors.require(ok, "signature")


def _satisfies_equation(key: bytes, message: bytes, signature: bytes) -> bool:
    # libsodium refuses S >= l and an R of small order, and compares R's bytes with those of S·G - h·key.
    # With a key of prime order, that makes R canonical and puts it in the subgroup.
    try:
        sodium.crypto_sign_open(signature + message, key)
    except BadSignatureError:
        return False
    return True
