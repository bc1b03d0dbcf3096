"""The committed vectors are current, complete, and able to tell a verifier that lacks a check."""

import json
import re
from functools import cache
from typing import get_args

import pytest

from fairdeal.conformance import vectors
from fairdeal.conformance.runner import run_own
from fairdeal.core.checks import Check, Remark
from fairdeal.games.catalog import GAMES
from fairdeal.player.following import DealState
from tests.core.test_cases import take_away
from tests.support import ROOT, exhaustive_except
from vector_builders import build
from vector_builders.cases import CASES
from vector_builders.draft import Draft


@cache
def layer(name):
    return vectors.load([name])


@pytest.mark.parametrize(
    "name", exhaustive_except(build.FILES, "group.json", "shuffle.json", "verify/files.json", "wallet.json")
)
def test_a_rebuild_gives_the_committed_bytes(name):
    current = build.build(name) == (ROOT / "vectors" / name).read_bytes()
    assert current, "rebuild with: python -m fairdeal.conformance.build vectors"


def test_the_installed_files_are_the_built_ones_and_small():
    files = dict(vectors.installed())
    assert list(files) == list(build.FILES)
    assert sum(map(len, files.values())) < 15_750_000


@pytest.mark.parametrize("name", vectors.LAYERS)
def test_each_vector_has_its_own_name_and_says_what_it_catches(name):
    found = layer(name)
    assert len({vector.name for vector in found}) == len(found) > 0
    assert all(vector.catches for vector in found)


def test_every_verdict_code_and_case_comes_up():
    outputs = [vector.output for vector in layer("verify")]
    assert {output["verdict"] for output in outputs} == {"verified", "failed", "incomplete", "refused"}
    codes = {finding["code"] for output in outputs for finding in output["findings"]}
    assert codes == {check.code for check in Check} | {"cards-exposed"}
    assert {case.name for case in CASES} <= {vector.name for vector in layer("verify")}
    assert {vector.output["result"] for vector in layer("evidence")} == {"holds", "unproven", "refused"}


def test_every_warning_note_and_state_comes_up():
    remarks = {remark["code"] for vector in layer("remarks") for remark in vector.output["remarks"]}
    assert remarks == {remark.code for remark in Remark}
    states = {deal["state"] for vector in layer("wallet") for deal in vector.output["deals"]}
    assert states == set(get_args(DealState))


def test_every_game_is_verified_and_has_moves_allowed_and_refused():
    honest = [vector for vector in layer("verify") if vector.output["verdict"] == "verified"]
    verified = {json.loads(vector.input["bundles"][0])["header"]["game"]["name"] for vector in honest}
    assert verified > set(GAMES)
    tried = {(v.input["game"], allowed) for v in layer("rules") for allowed in v.output["allowed"]}
    assert tried == {(game, allowed) for game in (*GAMES, "custom") for allowed in (True, False)}


@pytest.mark.parametrize("check", Check, ids=lambda check: str(check.number))
def test_the_vectors_fail_a_verifier_that_lacks_one_check(check, monkeypatch):
    alone = {case.name for case in CASES if case.check is check and not case.also}
    own = [vector for vector in layer("verify") if vector.check == check.number and vector.name in alone]
    assert run_own(own).conforms
    take_away(monkeypatch, {check})
    result = run_own(own)
    assert [item.vector for item in result.disagreements] == own
    assert not result.conforms


def test_a_rebuild_stops_at_an_answer_that_the_input_was_not_made_for():
    draft = Draft("identity", "Nothing.", {"op": "decode-point", "bytes": "00" * 32}, {"valid": False})
    with pytest.raises(AssertionError, match="group/identity"):
        draft.finish("group")


@pytest.mark.parametrize("name", vectors.LAYERS)
def test_the_specification_names_every_field_and_operation(name):
    page = (ROOT / "spec" / "conformance.md").read_text(encoding="utf-8")
    section = page.split(f"### `{name}`\n")[1].split("\n#")[0]
    used = {word for v in layer(name) for word in (*v.input, *v.output, v.input.get("op", "op"))} - {"op"}
    assert used <= set(re.findall("`([a-z_-]+)`", section))
