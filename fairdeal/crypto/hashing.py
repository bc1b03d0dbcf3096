"""The bytes that hashes and signatures cover."""

import hashlib
import json
from collections.abc import Callable
from functools import cache

Random = Callable[[int], bytes]
"""A source of random bytes, such as `os.urandom`."""

_PREFIX = "fairdeal/v1/"
_ENCODER = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, check_circular=False, sort_keys=True, separators=(",", ":")
)


def canonical(value: object) -> bytes:
    """The RFC 8785 form of a JSON value whose keys are ASCII and whose numbers are safe integers.

    The caller's schema must ensure both: outside them, Python sorts keys and spells numbers differently.
    """
    return _ENCODER.encode(value).encode()


def frame(label: str, *parts: bytes) -> bytes:
    """The full label and the parts, each behind its length, so that no two inputs give the same bytes."""
    framed = _framed_label(label)
    for part in parts:
        framed += len(part).to_bytes(8, "big") + part
    return framed


@cache
def _framed_label(label: str) -> bytes:
    full = (_PREFIX + label).encode()
    return len(full).to_bytes(8, "big") + full


def digest(label: str, *parts: bytes) -> bytes:
    """SHA-256 of the frame."""
    return hashlib.sha256(frame(label, *parts)).digest()


def u32(n: int) -> bytes:
    """Four big-endian bytes."""
    return n.to_bytes(4, "big")


def split(data: bytes, size: int) -> list[bytes]:
    """Cut `data` into pieces of `size` bytes."""
    return [data[start : start + size] for start in range(0, len(data), size)]
