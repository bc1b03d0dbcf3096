"""Signing hooks, sound and faulty. A process finds `named` as tests.dealer.hooks:named."""

import hashlib
import os
import threading
from pathlib import Path

from nacl import bindings as sodium

from fairdeal.crypto.signing import SigningKey

SEED = bytes(range(32))
KEY, OTHER_KEY = SigningKey(SEED), SigningKey(bytes(32))
PUBLIC = KEY.public.hex()
PIN = "pin-271828"
ORDER = 2**252 + 27742317777372353535851937790883648493
release = threading.Event()


def sound(messages):
    return map(KEY.sign, messages)


def randomised(messages):
    """Valid Ed25519 with a random nonce, as a device makes that is hardened against fault attacks."""
    secret = int.from_bytes(hashlib.sha512(SEED).digest()[:32], "little") & (2**254 - 8) | 2**254
    for message in messages:
        nonce = int.from_bytes(os.urandom(64)) % ORDER
        point = sodium.crypto_scalarmult_ed25519_base_noclamp(nonce.to_bytes(32, "little"))
        challenge = int.from_bytes(hashlib.sha512(point + KEY.public + message).digest(), "little")
        yield point + ((nonce + challenge * secret) % ORDER).to_bytes(32, "little")


def raises(messages):
    raise ConnectionError(f"{PIN} {messages}")


def exits(messages):
    raise SystemExit(PIN)


def hangs(messages):
    release.wait()
    return sound(messages)


def hangs_lazily(messages):
    yield from hangs(messages)


def wrong_key(messages):
    return map(OTHER_KEY.sign, messages)


def last_unreduced(messages):
    """A lax verifier takes this signature, and the strict rule does not."""
    *good, last = sound(messages)
    return [*good, last[:32] + (int.from_bytes(last[32:], "little") + ORDER).to_bytes(32, "little")]


def changes_messages(messages):
    messages[:] = [hashlib.sha512(message).digest() for message in messages]
    return sound(messages)


def too_few(messages):
    return sound(messages[1:])


def endless(messages):
    while True:
        yield from sound(messages)


def in_hex(messages):
    return [signature.hex() for signature in sound(messages)]


def nothing(messages):
    return None


def short_only(messages):
    if max(map(len, messages)) > 4_096:
        raise ValueError(PIN)
    return sound(messages)


def named(key_id, messages):
    """The key's id is a file that names the behaviour, so that a test can change it under other processes."""
    return globals()[Path(key_id).read_text()](messages)
