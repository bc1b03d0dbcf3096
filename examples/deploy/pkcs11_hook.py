"""A signing hook for an HSM that has Ed25519 through PKCS#11. It needs `pip install python-pkcs11`.

Set FAIRDEAL_SIGNER=pkcs11_hook:sign, put this folder on PYTHONPATH, and set:

    PKCS11_MODULE    the HSM's library, such as /usr/lib/softhsm/libsofthsm2.so
    PKCS11_TOKEN     the token's label
    PKCS11_PIN_FILE  a file that holds the user's PIN

`python pkcs11_hook.py LABEL` prints the public key of that label, and first makes the key if there is none.
Try the PIN that way: a service would repeat a wrong one until the HSM locks it.
"""

import os
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

import pkcs11
from pkcs11 import Attribute, KeyType, Mechanism, ObjectClass

# The object identifier 1.3.101.112, in DER.
_ED25519 = bytes.fromhex("06032b6570")

# fairdeal calls from several threads, and a session does one thing at a time.
_turn = threading.Lock()


def sign(key_id: str, messages: list[bytes]) -> list[bytes]:
    with _turn:
        session = _session()
        try:
            key = session.get_key(ObjectClass.PRIVATE_KEY, KeyType.EC_EDWARDS, label=key_id)
            return [key.sign(message, mechanism=Mechanism.EDDSA) for message in messages]
        except pkcs11.PKCS11Error:
            # The HSM may have restarted, so the next call logs in again.
            _session.cache_clear()
            with suppress(pkcs11.PKCS11Error):
                session.close()
            raise


def public_key(label: str) -> str:
    session = _session(rw=True)
    try:
        key = session.get_key(ObjectClass.PUBLIC_KEY, KeyType.EC_EDWARDS, label=label)
    except pkcs11.NoSuchKey:
        key, _ = session.generate_keypair(
            KeyType.EC_EDWARDS,
            label=label,
            store=True,
            mechanism=Mechanism.EC_EDWARDS_KEY_PAIR_GEN,
            public_template={Attribute.EC_PARAMS: _ED25519},
            private_template={Attribute.SENSITIVE: True, Attribute.EXTRACTABLE: False},
        )
    # Some tokens put a DER header before the point.
    return bytes(key[Attribute.EC_POINT][-32:]).hex()


@cache
def _session(*, rw: bool = False) -> pkcs11.Session:
    token = pkcs11.lib(os.environ["PKCS11_MODULE"]).get_token(token_label=os.environ["PKCS11_TOKEN"])
    return token.open(rw=rw, user_pin=Path(os.environ["PKCS11_PIN_FILE"]).read_text().strip())


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(public_key(sys.argv[1]))
