"""The operator's own ids, and the times that it asks about."""

import math
import re
from datetime import UTC, date, datetime

from fairdeal.errors import InputError

LONGEST_ID = 100
ID_PATTERN = r"^[^\x00-\x1f\x7f-\x9f]*$"
_ID = re.compile(rf"[^\x00-\x1f\x7f-\x9f\ud800-\udfff]{{1,{LONGEST_ID}}}")
_SECONDS = re.compile(r"[0-9]{1,11}(\.[0-9]{1,20})?")
# The year 5138. A larger number is in milliseconds.
_LATEST = 10**11

Time = float | datetime | str


def check_id(kind: str, given: object) -> str:
    if not (isinstance(given, str) and _ID.fullmatch(given)):
        raise InputError(f"a {kind}'s id is text of 1 to {LONGEST_ID} characters, with no control characters")
    return given


def seconds_of(name: str, given: Time | None) -> float | None:
    """A time of day must name its zone, since the caller's may not be the server's."""
    if given is None:
        return None
    try:
        moment = _read(given) if isinstance(given, str) else given
        if isinstance(moment, datetime):
            if moment.utcoffset() is not None:
                return moment.timestamp()
        elif math.isfinite(moment) and 0 <= moment < _LATEST:
            return float(moment)
    except (ValueError, OverflowError, TypeError):
        pass
    raise InputError(
        f"{name} must be a time with its zone, such as 2026-03-01T21:43+08:00, a date such as 2026-03-01, "
        "which starts at midnight UTC, or seconds since 1970"
    )


def _read(text: str) -> float | datetime:
    if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        return datetime.combine(date.fromisoformat(text), datetime.min.time(), UTC)
    # 2026, 202603 and 20260301 are more likely dates than moments in 1970, and would select everything.
    if _SECONDS.fullmatch(text) and not re.fullmatch("(19|20)([0-9]{2}){1,3}", text):
        return float(text)
    # A plus sign in a URL's query arrives as a space.
    return datetime.fromisoformat(re.sub(r"(:[0-9.]+) ([0-9]{2}(:?[0-9]{2})?)$", r"\1+\2", text))
