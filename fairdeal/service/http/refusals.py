"""Turns whatever went wrong into an answer and a log line, neither of which quotes a request."""

import logging
import traceback
from collections.abc import Mapping
from pathlib import Path

from fairdeal.errors import FairdealError, IllegalStep, InputError
from fairdeal.service.errors import NotFound, StoreError

log = logging.getLogger("fairdeal")

CODES = {
    400: "bad-input",
    401: "no-token",
    403: "wrong-token",
    404: "not-found",
    405: "wrong-method",
    409: "illegal-step",
    413: "too-large",
    429: "too-many-requests",
    431: "too-large",
    500: "internal",
    503: "unavailable",
}


class Refusal(Exception):
    def __init__(self, status: int, message: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(status, message, headers)
        self.status = status
        self.body = {"error": {"code": CODES[status], "message": message}}
        self.headers = headers


def too_many(message: str, seconds: int = 1) -> Refusal:
    return Refusal(429, message, {"Retry-After": str(seconds)})


def unavailable() -> Refusal:
    # The cause may name the database's host, which is no business of a player's.
    return Refusal(503, "the store is unavailable; repeat the request later", {"Retry-After": "1"})


def refusal_for(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    for kind, status in ((NotFound, 404), (InputError, 400), (IllegalStep, 409)):
        if isinstance(error, kind):
            return Refusal(status, str(error))
    log.error("a request failed: %s", cause(error))
    if isinstance(error, StoreError):
        return unavailable()
    return Refusal(500, "fairdeal met a fault of its own; please report it, with the service's log")


def cause(error: BaseException) -> str:
    """An unexpected exception's own message is left out, since it could quote a secret."""
    if isinstance(error, FairdealError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    return " at ".join([type(error).__name__, *(f"{Path(f.filename).name}:{f.lineno}" for f in frames[::-1])])
