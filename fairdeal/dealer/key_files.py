"""Key files: a dealer's signing key, and the key that encrypts a database's secrets."""

import os
from pathlib import Path
from typing import Annotated, Literal, TypedDict

from fairdeal.core.messages import VERSION, Hex32, Version
from fairdeal.dealer.keys import DealerKey, key_of, public_bytes
from fairdeal.dealer.signer import NamedSigner, SigningError
from fairdeal.errors import InputError
from fairdeal.files.opening import naming
from fairdeal.files.reading import read_small
from fairdeal.files.writing import write_new
from fairdeal.parsing import parse_json, to_line
from fairdeal.shapes import Limits, Shape

Kind = Literal["fairdeal-dealer-key", "fairdeal-storage-key"]
SIGNER_KEY = "fairdeal-signer-key"


class _KeyFile(TypedDict):
    format: Kind
    version: Version
    secret: Hex32


class _SignerKeyFile(TypedDict):
    """It names no code, or whoever could write a data file could run some."""

    format: Literal["fairdeal-signer-key"]
    version: Version
    public: Hex32
    key_id: Annotated[str, Limits(least=1, most=2_048)]


_KEY_FILE: Shape[_KeyFile] = Shape(_KeyFile)
_SIGNER_KEY_FILE: Shape[_SignerKeyFile] = Shape(_SignerKeyFile)


def new_key_text(kind: Kind) -> str:
    return to_line({"format": kind, "version": VERSION, "secret": os.urandom(32).hex()})


def read_secret(path: Path, kind: Kind) -> bytes:
    with naming(path):
        return _secret(_content(path), kind)


def read_key(path: str | os.PathLike[str]) -> DealerKey:
    """The dealer key in a file that `fairdeal keygen` wrote.

    If the file holds no secret, the key signs through the hook that FAIRDEAL_SIGNER names.
    """
    return load_key(Path(path), SigningError)


def load_key(path: Path, failure: type[SigningError]) -> DealerKey:
    with naming(path):
        return key_in(_content(path), failure)


def key_in(content: object, failure: type[SigningError] = SigningError) -> DealerKey:
    if isinstance(content, dict) and content.get("format") == SIGNER_KEY:
        checked = _SIGNER_KEY_FILE.check(content)
        return key_of(NamedSigner(public_bytes(checked["public"]), checked["key_id"], failure))
    return DealerKey(_secret(content, "fairdeal-dealer-key"))


def write_key(
    path: str | os.PathLike[str], *, public: str | None = None, key_id: str | None = None
) -> DealerKey:
    """Make a new dealer key, readable by its owner alone, and never over an existing file.

    With `public`, the file holds no secret, and stands for a key that the hook in FAIRDEAL_SIGNER signs
    with. The hook is given `key_id`, which is the public key unless you choose another.
    """
    if public is not None:
        public = public_bytes(public).hex()
        fields = {"public": public, "key_id": public if key_id is None else key_id}
        text = to_line(_SIGNER_KEY_FILE.check({"format": SIGNER_KEY, "version": VERSION, **fields}))
    elif key_id is not None:
        raise InputError("a key id is only for a key that a hook signs with, so give its public key too")
    else:
        text = new_key_text("fairdeal-dealer-key")
    write_new(path, text, private=True)
    return read_key(path)


def _content(path: Path) -> object:
    try:
        return parse_json(read_small(path))
    except InputError:
        if not path.is_file():
            raise
        return None


def _secret(content: object, kind: Kind) -> bytes:
    if not isinstance(content, dict) or content.get("format") != kind:
        raise InputError(f"it is not a {kind.replace('-', ' ')}")
    return bytes.fromhex(_KEY_FILE.check(content)["secret"])
