"""Each case is rejected by its check, and by no other."""

from functools import cache

import pytest

from fairdeal.core import checks, joint_deck
from fairdeal.core.checks import Check
from fairdeal.core.views import PositionView
from fairdeal.crypto import errors
from fairdeal.games.table import Table
from vector_builders import lenient
from vector_builders.cases import CASES

each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.check.number}-{case.name}")


@cache
def files_of(case):
    return case.build()


def take_away(monkeypatch, removed):
    require, require_proof = checks.require, errors.require
    names = {check.name.lower().replace("_", "-") for check in removed}

    monkeypatch.setattr(
        checks,
        "require",
        lambda holds, check, *args, **named: require(holds or check in removed, check, *args, **named),
    )
    monkeypatch.setattr(errors, "require", lambda ok, check: require_proof(ok or check in names, check))
    # The cache of proofs that hold must neither learn from this verifier, nor teach it.
    monkeypatch.setattr(joint_deck, "_holds", joint_deck._holds.__wrapped__)
    if Check.CARD_HELD in removed:
        monkeypatch.setattr(PositionView, "held", lenient.any_card)
    if Check.RULE in removed:
        monkeypatch.setattr(Table, "offered", lenient.any_action)


def test_every_check_has_a_case_that_it_alone_rejects():
    assert {case.check for case in CASES if not case.also} == set(Check)


def test_names_are_unique():
    assert len({case.name for case in CASES}) == len(CASES)


@each_case
def test_a_case_gives_its_findings(case):
    report = files_of(case).verify()
    decisive = [finding for finding in report.findings if finding.severity == case.verdict]
    assert report.verdict == case.verdict
    assert {finding.check for finding in decisive} == {check.number for check in (case.check, *case.beside)}
    assert sorted({finding.code for finding in decisive}) == case.codes


@each_case
def test_a_verifier_without_the_check_misses_its_case(case, monkeypatch):
    files = files_of(case)
    take_away(monkeypatch, {case.check, *case.also})
    report = files.verify()
    assert report.verdict == case.without, [(finding.check, finding.deal) for finding in report.findings]
    if case.check.severity == "incomplete":
        left = {finding.check for finding in report.findings if finding.check}
        assert left == {check.number for check in case.beside}


@pytest.mark.parametrize("case", CASES[::12], ids=lambda case: case.name)
def test_a_case_is_built_the_same_every_time(case):
    assert case.build() == files_of(case)
