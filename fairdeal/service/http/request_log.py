"""The optional log of requests. A line is made of checked values alone, and never of what a caller wrote."""

import os
import sys
import time
from collections import deque
from datetime import UTC, datetime
from ipaddress import ip_address
from pathlib import Path

from fairdeal.errors import InputError
from fairdeal.files.opening import naming
from fairdeal.parsing import to_line

MOST_UNWRITTEN = 100_000


class RequestLog:
    """`add` only queues, so a slow disk holds up no table. The file is opened anew for each `write`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._queued: deque[tuple[float, str, dict[str, object]]] = deque(maxlen=MOST_UNWRITTEN)
        self._append(b"")

    def add(self, address: str, fields: dict[str, object]) -> None:
        self._queued.append((time.time(), address, fields))

    def write(self) -> None:
        if lines := [_line(*self._queued.popleft()) for _ in range(len(self._queued))]:
            self._append("".join(lines).encode())

    def _append(self, content: bytes) -> None:
        try:
            if str(self._path) == "-":
                sys.stderr.buffer.write(content)
                sys.stderr.buffer.flush()
                return
            with open(self._path, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(content)
        except OSError as error:
            with naming(self._path):
                raise InputError(f"the request log cannot be written ({error.strerror})") from None


def _line(when: float, address: str, fields: dict[str, object]) -> str:
    try:
        # A proxy may pass on any text as the address, and an IPv6 zone is free text too.
        checked = str(ip_address(address.partition("%")[0]))
    except ValueError:
        checked = None
    moment = datetime.fromtimestamp(when, UTC).isoformat(timespec="milliseconds")
    return to_line({"version": 1, "time": moment, "address": checked, **fields})
