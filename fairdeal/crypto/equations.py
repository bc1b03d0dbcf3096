"""Many equations between points, checked with one multi-scalar multiplication."""

import secrets
from collections.abc import Iterable

from fairdeal.crypto import errors, group
from fairdeal.crypto.interface import Point

Term = tuple[int, Point]


class Equations:
    """Collects claims that a sum of multiples of points is the identity. Any number of proofs may share one.

    Nothing has been verified until `check` returns or `holds` is true.
    """

    def __init__(self) -> None:
        self._equations: list[tuple[str, list[Term]]] = []

    def add(self, check: str, left: Iterable[Term], right: Iterable[Term]) -> None:
        """Claim, under the name `check`, that the two sums are equal. Every scalar must be public."""
        self._equations.append((check, [*left, *((-scalar, point) for scalar, point in right)]))

    def holds(self) -> bool:
        """Whether every equation is true, by one multiplication that cannot say which is not."""
        # Errors cancel with probability 2^-128, because the weights are drawn after the proofs are fixed.
        # They are used once, so what the multiplication's timing shows of them comes too late to help.
        folded: list[Term] = []
        for _, terms in self._equations:
            weight = secrets.randbits(128)
            folded += [(weight * scalar, point) for scalar, point in terms]
        return _sums_to_identity(folded)

    def check(self) -> None:
        """Raise a `ProofError` that names the first false equation, if there is one."""
        if not self.holds():
            for check, terms in self._equations:
                errors.require(_sums_to_identity(terms), check)


def _sums_to_identity(terms: Iterable[Term]) -> bool:
    merged: dict[Point, int] = {}
    for scalar, point in terms:
        merged[point] = merged.get(point, 0) + scalar
    backend = group.backend()
    total = backend.multiscalar_vartime(list(merged.values()), list(merged))
    return backend.encode([total]) == group.IDENTITY
