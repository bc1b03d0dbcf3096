"""The step commands at a blind table."""

import json
from pathlib import Path

import pytest

from fairdeal import HIDDEN


@pytest.fixture
def answer(step, monkeypatch):
    """Locks a blind deal. It gives a function that lets one seat look, and answer."""
    seating = step("dealer seat --table t --game house-holdem --mode blind --player 0=a --player 1=b")
    monkeypatch.setenv("FAIRDEAL_MATCH", seating["match"])
    assert step("dealer lock")["phase"] == "keys"

    def answer(seat, flags=""):
        kept = "--wallet wallet" if seat else "--receipt receipt"
        reply = step(f"player receive {kept} {flags}", step(f"dealer updates --seat {seat}"))
        step(f"dealer receive --seat {seat}", reply)
        return reply

    return answer


@pytest.mark.exhaustive
def test_a_hand_with_a_held_share_a_show_and_a_fold(step, answer, run):
    for seat in (0, 1, 0, 1):
        answer(seat)
    for seat in (0, 1):
        assert answer(seat, "--hold")["send"] == []
        assert [message["type"] for message in answer(seat)["send"]] == ["shares"]
    mine, theirs = answer(0), answer(1)
    assert mine["table_code"] == theirs["table_code"] is not None and mine["may_leave"] is False
    assert step("dealer hand --seat 0")["cards"] == [HIDDEN, HIDDEN]
    show = step(f"player move --receipt receipt --action show --card {mine['hand'][0]}")
    assert step("dealer receive --seat 0 --wait 0", show)["shown"][0]["cards"] == mine["hand"][:1]
    step("dealer receive --seat 1", step("player move --wallet wallet --action fold"))
    assert [answer(1)["may_leave"] for _ in range(2)] == [False, True]
    step("dealer close")
    answer(0)
    Path("bundle").write_text(json.dumps(step("dealer export --seat 0")))
    assert run("verify", "bundle", "--receipt", "receipt").code == 0


@pytest.mark.parametrize(
    ("turns", "flags", "outcome"),
    [
        ([0], "", "called-off"),
        pytest.param([0, 1, 0, 1, 0], "", "folded", marks=pytest.mark.exhaustive),
        pytest.param([0, 1, 0, 1, 0], "--no-fold", "aborted", marks=pytest.mark.exhaustive),
    ],
)
def test_a_stall(step, answer, turns, flags, outcome):
    for seat in turns:
        answer(seat)
    assert step("dealer stall --seat 0", exits=4)["code"] == "illegal-step"
    assert step(f"dealer stall --seat 1 {flags}")["stall"] == {"seats": [1], "outcome": outcome}


def test_a_game_that_cannot_be_blind_is_refused_with_its_action(step):
    assert (
        "compare"
        in step("dealer create --game zha-jin-hua --mode blind --seat A --seat B", exits=2)["message"]
    )
