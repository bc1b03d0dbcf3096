"""Many equations between points, checked with one multi-scalar multiplication."""

import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fairdeal.crypto import errors, group
from fairdeal.crypto.interface import ORDER, Point


class Sum(NamedTuple):
    """Σ scalarsᵢ·pointsᵢ, not yet computed. A term may hold one in place of a point."""

    scalars: Sequence[int]
    points: Sequence[Point]


Term = tuple[int, Point | Sum]


class Equations:
    """Collects claims that a sum of multiples of points is the identity. Any number of proofs may share one.

    Nothing has been verified until `check` returns or `holds` is true.
    """

    def __init__(self) -> None:
        self._equations: list[tuple[str, list[Term]]] = []

    def add(self, check: str, left: Iterable[Term], right: Iterable[Term]) -> None:
        """Claim, under the name `check`, that the two sums are equal. Every scalar must be public."""
        self._equations.append((check, [*left, *[(-scalar, point) for scalar, point in right]]))

    def holds(self) -> bool:
        """Whether every equation is true, by one multiplication that cannot say which is not."""
        # Errors cancel with probability 2^-128, because the weights are drawn after the proofs are fixed.
        # They are used once, so what the multiplication's timing shows of them comes too late to help.
        folded: list[Term] = []
        for _, terms in self._equations:
            weight = secrets.randbits(128)
            folded += [(weight * scalar % ORDER, point) for scalar, point in terms]
        return _sums_to_identity(folded)

    def check(self) -> None:
        """Raise a `ProofError` that names the first false equation, if there is one."""
        if not self.holds():
            for check, terms in self._equations:
                errors.require(_sums_to_identity(terms), check)


def _sums_to_identity(terms: Iterable[Term]) -> bool:
    merged: dict[Point, int] = {}
    so_far = merged.get
    for factor, part in terms:
        if isinstance(part, Sum):
            for scalar, point in zip(part.scalars, part.points, strict=True):
                merged[point] = so_far(point, 0) + factor * scalar
        else:
            merged[part] = so_far(part, 0) + factor
    backend = group.backend()
    total = backend.multiscalar_vartime(list(merged.values()), list(merged))
    return backend.encode([total]) == group.IDENTITY
