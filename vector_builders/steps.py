"""Moves written as a script: steps such as `0 discard 1m` or `1 bet amount=5`, with commas between.

The seat `-` is the table. A step after `+` is only tried, and must be allowed. One after `!` is only tried,
and must be refused. One after `@` is made automatically.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Step(NamedTuple):
    mark: str
    seat: int | None
    action: str
    words: list[str]
    args: dict[str, int | str]

    @property
    def is_try(self) -> bool:
        return self.mark in ("+", "!")


def steps(script: str) -> Iterator[Step]:
    for step in filter(None, map(str.strip, script.split(","))):
        mark = step[0] if step[0] in "+!@" else ""
        mover, action, *words = step.removeprefix(mark).split()
        pairs = [word.split("=") for word in words if "=" in word]
        args = {name: int(value) if value.isdecimal() else value for name, value in pairs}
        yield Step(
            mark, None if mover == "-" else int(mover), action, [w for w in words if "=" not in w], args
        )


def faces_of(words: Sequence[str], hand: Sequence[str]) -> list[str]:
    """Each word is a face, or `*` for the whole hand, or `?3` for its first three cards."""
    named = (hand if word == "*" else hand[: int(word[1:])] if word[0] == "?" else [word] for word in words)
    return [face for faces in named for face in faces]
