"""The dealer's long-lived signing key."""

import os
import re
from collections.abc import Callable, Iterable, Sequence

from fairdeal.crypto.signing import SigningKey, is_valid_key
from fairdeal.dealer.signer import LONGEST_SECONDS, SECONDS, NamedSigner, Signer
from fairdeal.errors import InputError
from fairdeal.text import Text

_BAD_SEED = Text("a dealer key's secret must be 32 bytes", "发牌方私钥必须是 32 字节")
_BAD_PUBLIC = Text(
    "a dealer's public key must be an Ed25519 key, as 64 hex digits",
    "发牌方公钥必须是 Ed25519 公钥，写作 64 位十六进制数字",
)


class DealerKey:
    """An Ed25519 key, made from a 32-byte secret. Publish `public`, so that players can pin it."""

    _key: SigningKey | Signer

    def __init__(self, secret: bytes) -> None:
        if not isinstance(secret, bytes) or len(secret) != 32:
            raise InputError(_BAD_SEED)
        self._key = SigningKey(secret)
        self.public = self._key.public.hex()

    @classmethod
    def generate(cls) -> "DealerKey":
        """A key that lasts as long as this process. A real server keeps its secret."""
        return cls(os.urandom(32))

    @classmethod
    def from_signer(
        cls, public: str, sign: Callable[[list[bytes]], Iterable[bytes]], *, seconds: float = SECONDS
    ) -> "DealerKey":
        """A key whose secret stays elsewhere, as in an HSM. `sign` gives a signature for each message.

        Each call has a thread of its own, and so many `seconds`. Each signature is verified before it is
        used. If `sign` fails in any way, the step raises `SigningError` and has changed nothing.
        """
        if not callable(sign):
            raise InputError("a signing hook must be a function")
        if not 0 < seconds <= LONGEST_SECONDS:
            raise InputError(f"a signing hook gets more than 0 and at most {LONGEST_SECONDS} seconds")
        return key_of(Signer(public_bytes(public), sign, seconds))

    def __repr__(self) -> str:
        return f"DealerKey(public={self.public!r})"


def public_bytes(public: str) -> bytes:
    is_hex = isinstance(public, str) and re.fullmatch("[0-9a-fA-F]{64}", public)
    if not (is_hex and is_valid_key(bytes.fromhex(public))):
        raise InputError(_BAD_PUBLIC)
    return bytes.fromhex(public)


def key_of(signer: Signer) -> DealerKey:
    key = DealerKey.__new__(DealerKey)
    key._key, key.public = signer, signer.public.hex()
    return key


def key_id_of(key: DealerKey) -> str | None:
    """What the environment's hook knows the key by, if that hook signs for it."""
    return key._key.key_id if isinstance(key._key, NamedSigner) else None


def is_local(key: DealerKey) -> bool:
    """Whether this process holds the secret, so that signing waits for nothing."""
    return not isinstance(key._key, Signer)


def probe(key: DealerKey) -> None:
    """Raise `SigningError` unless the key can sign."""
    if isinstance(key._key, Signer):
        key._key.probe()


def sign_all(key: DealerKey, messages: Sequence[bytes]) -> list[str]:
    if isinstance(key._key, Signer):
        return [signature.hex() for signature in key._key.sign_all(messages)]
    return [key._key.sign(message).hex() for message in messages]


def sign(key: DealerKey, message: bytes) -> str:
    return sign_all(key, [message])[0]
