"""Dishonest or lacking files, at least one for each numbered check. The same bytes come out on every run."""

from types import ModuleType

from vector_builders.cases import (
    batches,
    blind_logs,
    blind_receipts,
    defined,
    gaps,
    logs,
    matches,
    proofs,
    receipts,
)
from vector_builders.cases.catalogue import Case, Files

_MODULES = (matches, logs, proofs, receipts, gaps, batches, defined, blind_logs, blind_receipts)

CASES: tuple[Case, ...] = tuple(
    sorted((case for module in _MODULES for case in module.case.cases), key=lambda case: case.check.number)
)


def cases_in(*modules: ModuleType) -> list[Case]:
    return [case for case in CASES if any(case in module.case.cases for module in modules)]


__all__ = ["CASES", "Case", "Files", "cases_in"]
