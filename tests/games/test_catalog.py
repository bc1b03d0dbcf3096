"""A second version of a game leaves the first readable, and is written only where it is needed."""

import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from fairdeal import InputError, verify
from fairdeal.games import catalog
from fairdeal.games.base import Option
from fairdeal.games.poker import HOLDEM
from fairdeal.simulation.table import SimulatedTable
from fairdeal.text import plain
from vector_builders.versions import header_only

STRADDLE = Option("straddle", (False, True), plain(""), words=dict.fromkeys((False, True), plain("")))
SECOND = replace(HOLDEM, version=2, options=(STRADDLE,))


@pytest.fixture
def release(monkeypatch):
    def release(*versions):
        monkeypatch.setitem(sys.modules, "later_holdem", SimpleNamespace(VERSIONS=versions))
        monkeypatch.setitem(catalog.HOMES, "holdem", "later_holdem")

    return release


def played(options):
    table = SimulatedTable("holdem", 2, options, seed="versions").play(1)
    return table.dealer.export(0), table.receipts[0]


@pytest.mark.parametrize(
    ("options", "version", "written"),
    [({}, 1, {}), ({"straddle": False}, 1, {}), ({"straddle": True}, 2, {"straddle": True})],
)
def test_a_match_is_written_in_the_oldest_version_that_says_it(release, options, version, written):
    release(HOLDEM, SECOND)
    bundle, receipt = played(options)
    assert (bundle["header"]["game"]["version"], bundle["header"]["game"]["options"]) == (version, written)
    assert verify(bundle, receipt).verdict == "verified"


def test_a_corrected_version_is_read_but_not_dealt(release):
    old = played({})
    release(replace(HOLDEM, corrected_later=True), SECOND)
    assert verify(*old).verdict == "verified"
    assert played({})[0]["header"]["game"]["version"] == 2


@pytest.mark.parametrize(
    ("game", "options", "version"),
    [
        *((game, {}, 2 if game == "mahjong-beijing" else 1) for game in catalog.GAMES),
        ("guandan", {"rules": "online"}, 1),
        ("guandan", {"rules": "online", "both_at_ace": "either-team"}, 2),
        ("mahjong-hongzhong", {"birds": 5, "judge_wins": False}, 1),
        ("mahjong-hongzhong", {"several_winners": True}, 2),
    ],
)
def test_the_built_in_games_are_dealt_in_the_oldest_version_that_is_right(game, options, version):
    assert catalog.create_game(game, options).about.version == version


def test_a_later_version_than_the_options_need_is_refused():
    assert header_only("doudizhu", 2, {"judge_plays": True}).verify().verdict == "incomplete"
    with pytest.raises(InputError, match="version 2 of doudizhu, but its options belong in version 1"):
        header_only("doudizhu", 2, {"judge_plays": False}).verify()


def test_an_old_reader_refuses_a_later_version(release):
    release(HOLDEM, SECOND)
    files = played({"straddle": True})
    assert verify(*files).verdict == "verified"
    release(HOLDEM)
    with pytest.raises(InputError, match="newer rules of holdem"):
        verify(*files)
