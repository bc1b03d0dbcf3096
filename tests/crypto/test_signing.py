import hashlib

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from nacl import bindings as sodium

from fairdeal.crypto.errors import ProofError
from fairdeal.crypto.interface import ORDER
from fairdeal.crypto.signing import SigningKey, is_valid_key, verify_signature

P = 2**255 - 19
SEED, MESSAGE = bytes(range(32)), b"a deal"
SECRET, NONCE = 1234567, 7654321


def little(number):
    return number.to_bytes(32, "little")


def times_base(scalar):
    return sodium.crypto_scalarmult_ed25519_base_noclamp(little(scalar))


IDENTITY = little(1)
TORSION = {"order 2": little(P - 1), "order 4": little(0)}
KEY = times_base(SECRET)


def challenge(r, key):
    return int.from_bytes(hashlib.sha512(r + key + MESSAGE).digest(), "little") % ORDER


def sign_with(r, nonce, key=KEY, secret=SECRET):
    return r + little((nonce + challenge(r, key) * secret) % ORDER)


def assert_refused(key, signature, message=MESSAGE):
    with pytest.raises(ProofError, match="signature"):
        verify_signature(key, message, signature)


def test_signatures_agree_with_openssl():
    ours, theirs = SigningKey(SEED), Ed25519PrivateKey.from_private_bytes(SEED)
    assert ours.public == theirs.public_key().public_bytes_raw()
    assert ours.sign(MESSAGE) == theirs.sign(MESSAGE)


def test_a_signature_holds_only_as_it_was_made():
    signature = sign_with(times_base(NONCE), NONCE)
    verify_signature(KEY, MESSAGE, signature)
    assert_refused(KEY, signature, b"another deal")
    assert_refused(times_base(2), signature)
    assert_refused(KEY[:31], signature)
    assert_refused(KEY, signature[:32] + little(int.from_bytes(signature[32:], "little") + ORDER))
    # libsodium reads the two as one string, so the boundary between them must not be free to move.
    assert_refused(KEY, signature + MESSAGE[:1], MESSAGE[1:])
    assert_refused(KEY, signature[:63], signature[63:] + MESSAGE)


@pytest.mark.parametrize("r", [IDENTITY, little(P + 1), little(1 + 2**255)])
def test_r_is_not_the_identity_in_any_spelling(r):
    assert_refused(KEY, sign_with(r, 0))


@pytest.mark.parametrize("torsion", TORSION)
def test_r_is_in_the_prime_order_subgroup(torsion):
    r = sodium.crypto_core_ed25519_add(times_base(NONCE), TORSION[torsion])
    assert_refused(KEY, sign_with(r, NONCE))


@pytest.mark.parametrize("torsion", TORSION)
def test_a_key_of_mixed_order_is_refused_although_the_equation_holds(torsion):
    key = sodium.crypto_core_ed25519_add(KEY, TORSION[torsion])
    nonce = next(n for n in range(1, 200) if challenge(times_base(n), key) % 8 == 0)
    signature = sign_with(times_base(nonce), nonce, key)
    assert sodium.crypto_sign_open(signature + MESSAGE, key) == MESSAGE
    assert_refused(key, signature)


@pytest.mark.parametrize("key", [IDENTITY, *TORSION.values(), little(P + 1), little(P + 3), little(2), b""])
def test_weak_and_malformed_keys_are_invalid(key):
    assert not is_valid_key(key)
    assert_refused(key, sign_with(times_base(NONCE), NONCE, key, 0))


def test_a_key_shows_only_its_public_half():
    key = SigningKey(SEED)
    assert repr(key) == f"SigningKey(public={key.public.hex()})"
    with pytest.raises(ValueError, match="32 bytes"):
        SigningKey(SEED[:31])
