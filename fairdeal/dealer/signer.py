"""Signs through the operator's own hook, for a key that stays in an HSM or a KMS. The hook is not trusted."""

import importlib
import os
import re
import threading
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from fairdeal.crypto.errors import ProofError
from fairdeal.crypto.hashing import frame
from fairdeal.crypto.signing import verify_signature
from fairdeal.errors import FairdealError

Hook = Callable[[list[bytes]], Iterable[bytes]]

VARIABLE = "FAIRDEAL_SIGNER"
# A step signs inside its transaction, which PostgreSQL ends after 5 seconds of silence.
SECONDS = 4.0
LONGEST_SECONDS = 600
_MOST_A_CALL = 100
_MOST_OVERDUE = 16
# A short deal's export is about this long, and some devices take far less.
_PROBE_BYTES = 16_384

# A thread cannot be stopped, so those whose hook has not returned are counted, and kept few.
_overdue: set[threading.Thread] = set()


class SigningError(FairdealError):
    """The signing hook gave no valid signatures. The step has changed nothing, and may be repeated."""


class _BadSetting(Exception):
    """Unlike a hook's own exceptions, its text may be shown."""


class Signer:
    """`failure` is the error to raise, since a store's callers expect one of the store's."""

    def __init__(
        self, public: bytes, hook: Hook, seconds: float, failure: type[SigningError] = SigningError
    ) -> None:
        self.public = public
        self._hook = hook
        self._seconds = seconds
        self._failure = failure

    def sign_all(self, messages: Sequence[bytes]) -> list[bytes]:
        signatures: list[bytes] = []
        for first in range(0, len(messages), _MOST_A_CALL):
            signatures += self._checked(messages[first : first + _MOST_A_CALL])
        return signatures

    def probe(self) -> None:
        """No statement of the protocol has this label, so these signatures can pass for nothing else."""
        for size in (32, _PROBE_BYTES):
            self.sign_all([frame("signer-probe", os.urandom(size))])

    def _checked(self, messages: Sequence[bytes]) -> list[bytes]:
        answer = self._call(messages)
        signatures = [bytes(each) for each in answer if isinstance(each, bytes | bytearray)]
        if not len(answer) == len(signatures) == len(messages) or {*map(len, signatures)} != {64}:
            raise self._error("did not return one signature of 64 bytes for each message")
        try:
            for message, signature in zip(messages, signatures, strict=True):
                verify_signature(self.public, message, signature)
        except ProofError:
            raise self._error(
                "returned a signature that is not valid; it must sign the whole message with that key, "
                "in plain Ed25519"
            ) from None
        return signatures

    def _call(self, messages: Sequence[bytes]) -> list[object]:
        _overdue.difference_update([thread for thread in _overdue.copy() if not thread.is_alive()])
        if len(_overdue) >= _MOST_OVERDUE:
            raise self._error(f"has {_MOST_OVERDUE} calls that never returned; restart if they never will")
        outcome: list[list[object] | str] = []

        def call() -> None:
            try:
                # The answer may be lazy, so it is read here, where time is bounded.
                outcome.append(list(islice(self._hook(list(messages)), len(messages) + 1)))
            except _BadSetting as error:
                outcome.append(str(error))
            except BaseException as error:
                # Its text could hold a PIN, or a message, which names hidden cards.
                longest = max(map(len, messages))
                outcome.append(f"raised {type(error).__name__} on messages of up to {longest:,} bytes")

        thread = threading.Thread(target=call, name="fairdeal-signer", daemon=True)
        thread.start()
        thread.join(self._seconds)
        if not outcome:
            _overdue.add(thread)
            raise self._error(f"did not answer within {self._seconds:g} seconds")
        if isinstance(outcome[0], str):
            raise self._error(outcome[0])
        return outcome[0]

    def _error(self, cause: str) -> SigningError:
        return self._failure(f"the signing hook for the key {self.public.hex()} {cause}")


class NamedSigner(Signer):
    """Calls the hook that the environment names. That is looked up late, since only signing needs it."""

    def __init__(self, public: bytes, key_id: str, failure: type[SigningError]) -> None:
        super().__init__(public, lambda messages: _named_hook()(key_id, messages), SECONDS, failure)
        self.key_id = key_id

    def sign_all(self, messages: Sequence[bytes]) -> list[bytes]:
        seconds = os.environ.get(f"{VARIABLE}_SECONDS") or str(SECONDS)
        if not (re.fullmatch(r"[0-9]+(\.[0-9]+)?", seconds) and 0 < float(seconds) <= LONGEST_SECONDS):
            raise self._error(f"needs {VARIABLE}_SECONDS to be more than 0 and at most {LONGEST_SECONDS}")
        self._seconds = float(seconds)
        return super().sign_all(messages)


def _named_hook() -> Callable[[str, list[bytes]], Iterable[bytes]]:
    named = re.fullmatch(r"(\w+(?:\.\w+)*):(\w+)", os.environ.get(VARIABLE, ""))
    if not named:
        raise _BadSetting(f"is missing: set {VARIABLE} to module:function")
    try:
        module = importlib.import_module(named[1])
    except BaseException as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        cause = f"Python finds no module {missing!r}" if missing else f"it raised {type(error).__name__}"
        raise _BadSetting(f"cannot be imported from {named[1]}, which {VARIABLE} names: {cause}") from None
    hook: Callable[[str, list[bytes]], Iterable[bytes]] | None = getattr(module, named[2], None)
    if hook is None or not callable(hook):
        raise _BadSetting(f"is missing: {named[1]}, which {VARIABLE} names, has no function {named[2]}")
    return hook
