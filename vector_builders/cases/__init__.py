"""Dishonest or lacking files, at least one for each numbered check. The same bytes come out on every run."""

from vector_builders.cases import batches, defined, gaps, logs, matches, proofs, receipts
from vector_builders.cases.catalogue import Case, Files

_MODULES = (matches, logs, proofs, receipts, gaps, batches, defined)

CASES: tuple[Case, ...] = tuple(
    sorted((case for module in _MODULES for case in module.case.cases), key=lambda case: case.check.number)
)

__all__ = ["CASES", "Case", "Files"]
