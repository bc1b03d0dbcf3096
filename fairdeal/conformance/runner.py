"""Compares an implementation's answers with the vectors'."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import SystemRandom

from fairdeal.conformance.answer import answer
from fairdeal.conformance.exchange import Replies, ask
from fairdeal.conformance.vectors import VERSION, Vector
from fairdeal.text import Text


@dataclass(frozen=True)
class Disagreement:
    """`got` is `None` where no answer came."""

    vector: Vector
    got: object


@dataclass(frozen=True)
class Result:
    vectors: Sequence[Vector]
    disagreements: Sequence[Disagreement]
    problems: Sequence[Text]
    stderr: str

    @property
    def conforms(self) -> bool:
        return bool(self.vectors) and not self.disagreements and not self.problems


def run_own(vectors: Sequence[Vector], progress: Callable[[int, int], None] | None = None) -> Result:
    replies = Replies()
    for number, vector in enumerate(vectors):
        replies.outputs[number] = answer(vector.layer, vector.input)
        if progress:
            progress(number + 1, len(vectors))
    return _compare(vectors, range(len(vectors)), replies)


def run_program(vectors: Sequence[Vector], command: Sequence[str], timeout: float) -> Result:
    # The files are sorted by check, so neither a request's id nor its place may follow their order.
    ids = SystemRandom().sample(range(len(vectors)), len(vectors))
    requests = [
        {"version": VERSION, "id": number, "layer": vector.layer, "input": vector.input}
        for number, vector in sorted(zip(ids, vectors, strict=True), key=lambda pair: pair[0])
    ]
    return _compare(vectors, ids, ask(command, requests, timeout))


def same(first: object, second: object) -> bool:
    """Equality as JSON has it, where `true` is not 1."""
    return first == second and json.dumps(first, sort_keys=True) == json.dumps(second, sort_keys=True)


def _compare(vectors: Sequence[Vector], ids: Sequence[int], replies: Replies) -> Result:
    answered = zip(vectors, map(replies.outputs.get, ids), strict=True)
    wrong = [Disagreement(vector, got) for vector, got in answered if not same(got, vector.output)]
    return Result(vectors, wrong, replies.problems, replies.stderr)
