"""Plays other people's engines under fairdeal, through the adapters in examples/engines."""

import re
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from fairdeal import HIDDEN
from fairdeal.simulation import LocalTable
from tests.support import ROOT, exhaustive_except

FOLDER = ROOT / "examples" / "engines"
PACKAGES = {"pokerkit": "pokerkit", "rlcard": "rlcard", "openspiel": "pyspiel"}
ADAPTERS = [path.stem for path in sorted(FOLDER.glob("*.py")) if "main(play)\n" in path.read_text("utf-8")]


def need_engine(adapter):
    package = PACKAGES[adapter.partition("_")[0]]
    if find_spec(package) is None:
        pytest.skip(f'needs {package}: pip install -e ".[engines]"')


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    return import_module


def what_happened(table):
    entries = [update["entry"] for update in table.dealer.updates(0)]
    reshuffles = {"reshuffle" for entry in entries if entry["type"] == "lock" and entry["cards"]}
    return reshuffles | {entry["action"] for entry in entries if entry["type"] == "move"}


def play_until(missing, adapter, **settings):
    # The cards are really random. The rarest event comes in about one game in ten, so 300 are plenty.
    for _ in range(300):
        table = adapter.play("lanes", **settings)
        assert {report.verdict for report in table.reports().values()} == {"verified"}
        missing -= what_happened(table)
        if not missing:
            break
    assert missing == set()


@pytest.mark.parametrize(
    ("adapter", "draws"),
    exhaustive_except(
        [(adapter, draws) for adapter in ADAPTERS for draws in ("lanes", "fresh")], ("rlcard_uno", "lanes")
    ),
)
def test_an_adapter_runs_as_a_command_and_every_seat_verifies(adapter, draws, tmp_path):
    need_engine(adapter)
    command = [sys.executable, FOLDER / f"{adapter}.py", "2", "--draws", draws]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("2 of 2 games verified for every seat")
    assert re.findall(r"warning (\S+):", done.stdout) == []


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("adapter", "events"),
    [
        ("pokerkit_holdem", "all-in fold show twice-from-flop second-flop second-river"),
        ("pokerkit_stud", "all-in fold show seventh"),
        ("pokerkit_draw", "all-in fold show draw"),
        ("rlcard_uno", "wild draw-two draw-four reshuffle"),
        ("rlcard_mahjong", "flower claim pass"),
        ("openspiel_doudizhu", "bid take play"),
        ("openspiel_blackjack", "hit stand draw"),
        ("openspiel_gin_rummy", "draw take knock lay show"),
        ("openspiel_hearts", "keep pass-left pass-across pass-right"),
    ],
)
def test_the_agents_reach_the_rarer_moves(adapter, events, load):
    need_engine(adapter)
    play_until(set(events.split()), load(adapter))


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("adapter", "events"),
    [("pokerkit_holdem", "river show"), ("pokerkit_stud", "seventh show"), ("pokerkit_draw", "draw show")],
)
def test_pokerkit_plays_to_a_showdown_without_the_hidden_cards(adapter, events, load, monkeypatch):
    need_engine(adapter)
    module = load(adapter)
    monkeypatch.setattr(module, "uneven_stacks", lambda most_seats: [20, 40])
    play_until(set(events.split()), module, mode="blind")


@pytest.mark.exhaustive
def test_a_mahjong_win_is_shown_and_ends_the_deal(load, monkeypatch):
    def keep_neighbours(actions):
        """Random agents all but never win, so this one claims what it can and discards its loneliest tile."""
        if "stand" in actions:
            return actions[0]
        return min(
            actions,
            key=lambda tile: sum(
                max(0, 3 - abs(tile.index_num - other.index_num))
                for other in actions
                if other.type == tile.type
            ),
        )

    need_engine("rlcard_mahjong")
    adapter = load("rlcard_mahjong")
    monkeypatch.setattr(adapter, "random", SimpleNamespace(choice=keep_neighbours))
    play_until({"win"}, adapter)


def test_a_hand_that_has_drifted_is_caught(load):
    table = LocalTable("holdem", 2)
    table.deal()
    load("runner").check_hand(table, 0, table.dealer.hand(0)[::-1])
    with pytest.raises(AssertionError, match="another hand for seat 0"):
        load("runner").check_hand(table, 0, table.dealer.hand(1))


def test_an_engine_that_knows_a_hidden_card_at_a_blind_table_is_caught(load):
    table = LocalTable("house-holdem", 2, mode="blind")
    table.deal()
    load("runner").check_hand(table, 0, [HIDDEN, HIDDEN])
    with pytest.raises(AssertionError, match="another hand for seat 0"):
        load("runner").check_hand(table, 0, table.players[0].hand)


@pytest.mark.parametrize(("lost", "code"), [(False, 0), (True, 1)])
def test_a_game_counts_only_if_every_seat_verifies(lost, code, load, monkeypatch, capsys):
    def play(_draws):
        table = LocalTable("holdem", 2)
        table.deal()
        unfinished = table.receipts[1]
        table.move(1, "fold")
        table.close()
        if lost:
            table.receipts[1] = unfinished.splitlines(keepends=True)[0]
        return table

    monkeypatch.setattr(sys, "argv", ["adapter", "1"])
    with pytest.raises(SystemExit) as stop:
        load("runner").main(play)
    assert stop.value.code == code
    assert capsys.readouterr().out.startswith(f"{1 - lost} of 1 games verified")
