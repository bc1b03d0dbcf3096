"""What a route is: who may call it, what it takes and answers, and its handler."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from fairdeal.service import answers
from fairdeal.service.http.access import Access, Holder
from fairdeal.service.http.refusals import Refusal
from fairdeal.service.http.running import Service

_WHOLE = re.compile("[0-9]{1,10}")
_FRACTION = re.compile(r"[0-9]{1,10}(\.[0-9]{1,20})?")


class Query(NamedTuple):
    """A number within `bounds`, or without them a text, which the store checks."""

    name: str
    meaning: str
    bounds: tuple[int, int] | None = None
    fractions: bool = False

    def read(self, text: str) -> float | str:
        if self.bounds is None:
            return text
        least, most = self.bounds
        if (_FRACTION if self.fractions else _WHOLE).fullmatch(text):
            value = float(text) if self.fractions else int(text)
            if least <= value <= most:
                return value
        kind = "number" if self.fractions else "whole number"
        raise Refusal(400, f"{self.name} must be a {kind} from {least} to {most}")


class Call(NamedTuple):
    """A request that has been let in and checked. `given` is its body."""

    holder: Holder
    match: str
    seat: int | None
    sitting: str
    given: dict[str, Any]
    query: dict[str, Any]
    request_id: str | None


@dataclass(frozen=True)
class Route:
    """A route with a `body` is a POST. Its handler returns a value for JSON, the finished bytes, or a stream.

    `vet` sees the body before its shape is checked, to refuse it in better words.
    """

    name: str
    path: str
    access: Access
    summary: str
    handler: Callable[[Service, Call], Awaitable[object]]
    answer: Any = answers.Status
    body: Any = None
    query: tuple[Query, ...] = ()
    media_type: str = "application/json"
    vet: Callable[[Any], None] | None = None
    takes_request_id: bool = False

    @cached_property
    def queries(self) -> dict[str, Query]:
        return {query.name: query for query in self.query}

    @cached_property
    def method(self) -> str:
        return "GET" if self.body is None else "POST"
