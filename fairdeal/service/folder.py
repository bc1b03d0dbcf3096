"""The data folder: everything that must stay outside the database."""

import hmac
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from fairdeal.crypto.hashing import frame
from fairdeal.dealer.key_files import load_key, new_key_text, read_secret
from fairdeal.dealer.keys import DealerKey, key_id_of, probe
from fairdeal.dealer.signer import VARIABLE, SigningError
from fairdeal.errors import InputError
from fairdeal.files.opening import naming
from fairdeal.files.reading import read_small
from fairdeal.files.writing import place_whole
from fairdeal.service.errors import DamagedMatch, StoreError
from fairdeal.text import printable

_SEALED_VERSION = b"\x01"
_LEAST_TOKEN = 20
_TOKEN = re.compile(r"(sitting|deal|support|export)\.([0-9a-f]{32})\.[0-9a-f]{64}")
_SEAT_TOKEN = re.compile(r"seat\.([0-9a-f]{32})\.([0-9])\.[0-9a-f]{64}")


class CannotSign(StoreError, SigningError):
    """The signing hook failed, so nothing was stored."""


class Folder:
    """Sets a fresh folder up, and never makes a key in place of one that was lost.

    Several processes may start at once, and end up with the same files. Each looks for signs of earlier use
    before it looks for a key, since the key is written before any such sign.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        _make_folder(path)
        if not any(any(path.glob(sign)) for sign in ("keys/*.key", "last-step-*", "dealer.sqlite3")):
            place_whole(path / "storage.key", new_key_text("fairdeal-storage-key"))
        self._require(
            "storage.key",
            "put it back, since no other key can read the database, or start with a new folder and database",
        )
        place_whole(path / "operator.token", secrets.token_urlsafe(32) + "\n")
        self._storage_key = read_secret(path / "storage.key", "fairdeal-storage-key")
        with naming(path / "operator.token"):
            self._operator_token = read_small(path / "operator.token").strip().encode()
            if len(self._operator_token) < _LEAST_TOKEN:
                raise InputError(f"a token needs at least {_LEAST_TOKEN} characters")
        self._keys: dict[str, DealerKey] = {}

    def set_up_key(self, *, has_matches: bool) -> None:
        """Make the first dealer key, unless the folder or its database shows that there has been one."""
        if not (has_matches or any(self.path.glob("keys/*.key")) or (self.path / "dealer.key").exists()):
            place_whole(self.path / "dealer.key", self._new_secret_key())
        self.current_key()

    def current_key(self) -> DealerKey:
        """The key for new matches. It is read each time, so that a new one takes over with no restart."""
        self._require(
            "dealer.key",
            "put it back from a backup or from keys/, which has each key under its public key, or run "
            "`fairdeal dealer rotate` and publish the new key",
        )
        key = load_key(self.path / "dealer.key", CannotSign)
        if key.public not in self._keys:
            # Its matches need it to their end, whatever becomes of dealer.key. A read-only folder has its
            # keys changed from outside, and the old ones kept likewise.
            if os.access(self.path, os.W_OK):
                _make_folder(self.path / "keys")
                place_whole(self.path / "keys" / f"{key.public}.key", read_small(self.path / "dealer.key"))
            self._keys[key.public] = key
        return key

    def key(self, public: str) -> DealerKey:
        for path in () if public in self._keys else (f"keys/{public}.key", "dealer.key"):
            with suppress(InputError):
                if (key := load_key(self.path / path, CannotSign)).public == public:
                    return self._keys.setdefault(public, key)
        if public not in self._keys:
            raise DamagedMatch(
                f"the data folder lacks this match's key, keys/{public}.key, or cannot read it"
            )
        return self._keys[public]

    def rotate(self, key_file: Path | None) -> DealerKey:
        if (self.path / "dealer.key").exists():
            self.current_key()
        if key_file:
            self._require_usable(load_key(key_file, CannotSign))
        text = read_small(key_file) if key_file else self._new_secret_key()
        place_whole(self.path / "dealer.key", text, replace=True)
        return self.current_key()

    def check_signing(self) -> None:
        """Raise `StoreError` unless the key for new matches can sign."""
        probe(self.current_key())

    def _require_usable(self, key: DealerKey) -> None:
        with suppress(DamagedMatch):
            # The file in keys/ would go on being used, and with it a secret that is thought to be gone.
            if key_id_of(self.key(key.public)) != key_id_of(key):
                raise InputError(
                    f"the data folder has this key in another form; to change that, stop every dealer "
                    f"process, and copy the file over keys/{key.public}.key and dealer.key"
                )
        probe(key)

    def _new_secret_key(self) -> str:
        """An operator who keeps the key in an HSM must never get one on the disk by a slip."""
        current, hooked = self.path / "dealer.key", bool(os.environ.get(VARIABLE))
        for path in [current] if current.exists() else self.path.glob("keys/*.key"):
            with suppress(InputError):
                hooked |= key_id_of(load_key(path, CannotSign)) is not None
        if hooked:
            raise InputError(
                f"no secret key is made while {VARIABLE} is set or the data folder's key is a signing "
                "hook's; run `fairdeal dealer rotate --key-file` with a file from `fairdeal keygen`"
            )
        return new_key_text("fairdeal-dealer-key")

    @property
    def storage_key_check(self) -> str:
        """Kept in the database, so that a process with another storage key is stopped before it writes."""
        return self._derive("storage-check").hex()

    def seal(self, match: str, place: str, text: str) -> bytes:
        """Encrypt under the match's own key, bound to one place in the database."""
        nonce = os.urandom(12)
        return _SEALED_VERSION + nonce + self._cipher(match).encrypt(nonce, text.encode(), place.encode())

    def unseal(self, match: str, place: str, sealed: bytes) -> str:
        try:
            if sealed[:1] == _SEALED_VERSION:
                return self._cipher(match).decrypt(sealed[1:13], sealed[13:], place.encode()).decode()
        except (InvalidTag, ValueError):
            pass
        raise DamagedMatch(f"the database's record of match {match} ({place}) is damaged")

    def seat_token(self, match: str, seat: int) -> str:
        return f"seat.{match}.{seat}.{self._derive('seat-token', match, str(seat)).hex()}"

    def seat_of(self, token: str) -> tuple[str, int] | None:
        """The match and seat that a token is for, if it is a real one."""
        found = _SEAT_TOKEN.fullmatch(token)
        if found and hmac.compare_digest(token, self.seat_token(found[1], int(found[2]))):
            return found[1], int(found[2])
        return None

    def token(self, kind: str, name: str) -> str:
        """The token of a sitting, or one with these rights. `name` is its id in the database."""
        return f"{kind}.{name}.{self._derive('token', kind, name).hex()}"

    def read_token(self, token: str) -> tuple[str, str] | None:
        """What was given to `token` to make this one, if it is a real one."""
        found = _TOKEN.fullmatch(token)
        if found and hmac.compare_digest(token, self.token(found[1], found[2])):
            return found[1], found[2]
        return None

    def is_operator(self, token: str) -> bool:
        return hmac.compare_digest(token.encode(errors="replace"), self._operator_token)

    def fingerprint(self, text: str) -> str:
        """A keyed hash. A plain one of a request would let a reader of the database guess hidden cards."""
        return self._derive("request", text).hex()

    def _require(self, name: str, advice: str) -> None:
        if not os.path.exists(self.path / name):
            raise StoreError(f"{printable(str(self.path / name))} is missing; {advice}")

    def _derive(self, label: str, *parts: str) -> bytes:
        return hmac.digest(self._storage_key, frame(label, *(part.encode() for part in parts)), "sha256")

    def _cipher(self, match: str) -> AESGCM:
        return AESGCM(self._derive("storage", match))


def rotate_key(data: str | os.PathLike[str], key_file: str | os.PathLike[str] | None = None) -> str:
    """`Store.rotate` for a data folder that no `Store` will open, because it has lost its `dealer.key`."""
    return Folder(Path(data)).rotate(None if key_file is None else Path(key_file)).public


def _make_folder(path: Path) -> None:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        with naming(path):
            raise InputError(f"the data folder cannot be made ({error.strerror})") from None
