"""An audit of defined games and shoes."""

import pytest

from fairdeal.core.hashes import game_hash
from tests.audit.sites import audited, codes, played, save
from tests.reporting.own_games import LOOSE, PEEK, PEEK_HASH
from vector_builders.cases.script_rig import ScriptRig


def counts(report, name):
    """For the key, and then for each seat."""
    return [rates[name] for rates in report["by_key"] + report["by_seat"]]


def test_a_seat_that_is_out_misses_no_commitment_and_one_that_is_in_does(tmp_path):
    rig = ScriptRig(PEEK, 3, draws="fresh").plays("2 fold, 1 flip, 0 done")
    report = audited(save(tmp_path, a=rig.bundle()))
    assert (codes(report), counts(report, "missing_commitments")) == ([], [0] * 4)
    rig.follows("2 fold").moved(1, "flip").contributed().sealed([0]).revealed().plays("0 done")
    assert counts(audited(save(tmp_path, a=rig.bundle())), "missing_commitments") == [1, 0, 1, 0]


def test_what_many_batches_of_a_deal_share_is_listed_once(tmp_path):
    rig = ScriptRig(PEEK, draws="fresh").dealt()
    for _ in range(5):
        rig.moved(0, "flip").contributed().sealed().revealed([0])
    [finding] = audited(save(tmp_path, a=rig.plays("0 done").bundle()))["findings"]
    assert (finding["code"], finding["seat"], finding["batch"]) == ("contribution-withheld", 1, 2)
    assert finding["message"].startswith("In each of 5 batches: The randomness that seat 1")


def test_a_definitions_warnings_are_listed_once_a_match_and_automatic_draws_are_counted(run, tmp_path):
    rig = ScriptRig(LOOSE).plays("0 draw").dealt().timed_out("draw").plays()
    report = audited(save(tmp_path, a=rig.bundle()))
    assert codes(report) == ["optional-draw", "table-picks-seat", "unequal-hands", "unguarded-end"]
    assert all("in 2 deals" in finding["message"] for finding in report["findings"])
    assert (report["status"], counts(report, "drawn_automatically")) == ("holds", [1, 1, 0])
    assert "drawn for automatically in 1" in run("audit", ".", "--jobs", 1).words


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    other, borrowed = {**PEEK, "seats": {"least": 2, "most": 2}}, {"name": "stud-2", "version": 1}
    rigs = {
        "lanes": ScriptRig(PEEK, seed="a").plays("0 done"),
        "named": ScriptRig(PEEK, seed="b", header=borrowed).plays("0 done").plays("0 done"),
        "fresh": ScriptRig(PEEK, seed="c", draws="fresh").plays("0 done"),
        "other": ScriptRig(other, seed="d").plays("0 done"),
        "built-in": played(1),
    }
    return save(tmp_path_factory.mktemp("games"), **{name: rig.bundle() for name, rig in rigs.items()}), other


def test_each_definition_and_kind_of_draws_is_a_game_of_its_own(run, tmp_path, games):
    folder, other = games
    listed = [[game[n] for n in ("name", "game_hash", "draws", "deals")] for game in audited(folder)["games"]]
    assert listed[0] == ["custom", PEEK_HASH, "lanes", 3] and len(listed) == 4
    assert ["custom", PEEK_HASH, "fresh", 1] in listed and ["custom", game_hash(other), "lanes", 1] in listed
    text = run("audit", folder, "--jobs", 1, "--html", "page").words
    for words in (text, (tmp_path / "page").read_text()):
        assert f"3 deal(s) in 2 match(es); draws fixed by the shuffle; definition {PEEK_HASH}" in words
        assert "Short deck: 1 deal(s)" in words and "stud-2" not in words


def test_a_pinned_hash_fails_every_other_game_even_from_a_kept_state(run, games):
    command = "audit", games[0], "--jobs", 1, "--state", "state", "--json"
    assert run(*command).code == 0
    result = run(*command, "--game-hash", PEEK_HASH)
    found = sorted((f["code"], f["file"].removeprefix(str(games[0]))[1:]) for f in result.json["findings"])
    assert found == [("wrong-game", "built-in.json"), ("wrong-game", "other.json")]
    assert (result.code, result.json["pinned_game_hash"]) == (1, PEEK_HASH)


def test_an_impostor_fails_and_is_not_counted_as_the_shipped_game(tmp_path):
    rig = ScriptRig(PEEK, header={"name": "stud", "version": 1}).plays("0 done")
    report = audited(save(tmp_path, a=rig.bundle()))
    assert (codes(report), [game["name"] for game in report["games"]]) == (["wrong-definition"], ["custom"])
