"""What a step tells the operator's engine: the cards that moved, and the rolls."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

HIDDEN = ""
"""Stands for a card that the dealer of a blind table does not know. No face is empty."""


@dataclass(frozen=True)
class Moved:
    """Cards that went from one place to another at the log's entry `index`. They may be hidden ones.

    A place is `"stock"`, `"hand"` or a pile's name, with its seat unless it is the table's.
    """

    index: int
    cards: tuple[str, ...] = field(repr=False)
    source: str
    source_seat: int | None
    target: str
    target_seat: int | None


@dataclass(frozen=True)
class Rolled:
    """A roll at the log's entry `index`. Its values count from 0."""

    index: int
    name: str
    values: tuple[int, ...]


_Event = TypeVar("_Event", Moved, Rolled)


def since(events: Sequence[_Event], start: int) -> list[_Event]:
    return list(events[bisect_left(events, start, key=lambda event: event.index) :])
