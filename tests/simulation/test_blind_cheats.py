"""The dishonest parties of a blind table, against seat 0's real device."""

import json

import pytest

from fairdeal import InputError, verify
from fairdeal.simulation import BLIND_CHEATS, CHEATS, play_match
from fairdeal.simulation.cheats import blind
from fairdeal.simulation.cheats.blind.peeking import Peek
from tests.support import exhaustive_except
from vector_builders.defined.writing import action, definition, draw

GAMES = (
    *("house-holdem", "omaha", "stud", "five-card-draw"),
    *("niu-niu", "house-doudizhu", "pao-de-kuai", "house-color-cards"),
)
NO_FOLDING = ("niu-niu", "house-doudizhu", "pao-de-kuai")
PEEKS = {"automatic show": "forced-show", "forged show": "bad-share-proof", "forbidden draw": "illegal-move"}
EXPECTED = {
    "rogue-key": ("failed", {"bad-key-proof"}),
    "bad-shuffle": ("failed", {"bad-shuffle-proof"}),
    "skip-my-shuffle": ("failed", {"shuffle-skipped"}),
    "false-share": ("failed", {"bad-share-proof"}),
    "peek": ("failed", set(PEEKS.values())),
    "drop-my-share": ("incomplete", {"share-not-logged"}),
    "stall": ("incomplete", {"deal-aborted"}),
    "abandon-and-redeal": ("incomplete", {"other-deal-open"}),
}


def codes(report):
    return {finding.code for finding in report.findings if finding.check}


def watched(table_type, game, seats=2, seed="watched"):
    """Plays the cheat. Seat 0's report comes with each message that it sent, and how many updates it had."""
    sent = []

    class Watched(table_type):
        def send(self, seat, updates, *, late=False):
            super().send(seat, updates, late=late)
            sent.extend((updates[-1]["index"], message) for by, message in self._inbox if by == seat == 0)

    table = Watched(game, seats, {}, seed, mode="blind")
    assert table.cheat()
    return table, verify(table.dealer.export(0), table.receipts[0]), sent


def assert_stopped_at_the_fault(table, report, sent):
    fault, last = report.deals[-1].fault, json.loads(table.receipts[0].splitlines()[-1])
    assert 0 in table.gone
    assert (last["type"], last["update"]["index"]) == ("update", fault.log_index)
    assert sent and max(index for index, _ in sent) < fault.log_index


def test_every_cheat_has_an_expectation():
    assert list(BLIND_CHEATS) == list(EXPECTED)
    assert not BLIND_CHEATS.keys() & CHEATS.keys()


@pytest.mark.parametrize(
    ("kind", "game"),
    exhaustive_except(
        [(kind, game) for kind in EXPECTED for game in GAMES], *((kind, "house-holdem") for kind in EXPECTED)
    ),
)
def test_a_cheat_gets_its_verdict_after_an_honest_deal(kind, game):
    deals = 2 if game == "house-holdem" else 1
    seats = 3 if game in ("house-holdem", "house-doudizhu") else 2
    played = play_match(game, deals, seats=seats, cheat=kind, seed=kind, mode="blind")
    report, (verdict, expected) = verify(played.bundles[0], played.receipts[0]), EXPECTED[kind]
    assert [deal.verdict for deal in report.deals] == ["verified"] * (deals - 1) + [verdict]
    if kind == "peek":
        assert len(codes(report)) == 1 and codes(report) < expected
    elif kind == "drop-my-share" and game in NO_FOLDING:
        assert codes(report) == expected | {"deal-aborted"}
    else:
        assert codes(report) == expected
    assert all(finding.signed for finding in report.findings if finding.severity == "failed")


@pytest.mark.parametrize("game", exhaustive_except(GAMES, "niu-niu"))
def test_an_honest_blind_match_is_verified(game):
    played = play_match(game, 1, seats=3 if game == "house-doudizhu" else 2, seed=game, mode="blind")
    assert verify(played.bundles[0], played.receipts[0]).verdict == "verified"


@pytest.mark.parametrize(
    ("kind", "given"),
    [
        ("rogue-key", {"key"}),
        ("skip-my-shuffle", {"key", "shuffle"}),
        ("bad-shuffle", {"key", "shuffle"}),
        ("false-share", {"key", "shuffle", "shares"}),
    ],
)
def test_the_device_saves_and_sends_nothing_after_the_fault(kind, given):
    table, report, sent = watched(blind.TABLES[kind], "house-holdem")
    assert_stopped_at_the_fault(table, report, sent)
    assert {message["type"] for _, message in sent} == given
    assert table.players[0].hand == []


SHOWN_WHOLE = definition(
    action("open", {"type": "show", "from": "hand", "count": "all"}), opening=[draw(seat="each")]
)


@pytest.mark.parametrize(
    ("way", "game", "code"),
    [
        *((way, "house-holdem", code) for way, code in PEEKS.items()),
        ("automatic show", SHOWN_WHOLE, "forced-show"),
        ("forged show", SHOWN_WHOLE, "forged-move"),
    ],
)
def test_a_peek_gets_no_share_of_the_seats_cards_or_of_the_stock(way, game, code):
    table, report, sent = watched(type("OneWay", (Peek,), {"ways": (way,)}), game)
    assert (report.verdict, codes(report)) == ("failed", {code})
    assert_stopped_at_the_fault(table, report, sent)
    shared = {slot for _, message in sent if message["type"] == "shares" for slot in message["slots"]}
    assert shared == {card.slot for card in table.log.table.hands[1]}


def test_a_dropped_share_of_the_river_folds_the_seat():
    table, report, sent = watched(blind.TABLES["drop-my-share"], "house-holdem", seats=3)
    log = table.dealer.export(0)["deals"][0]["log"]
    assert [entry for entry in log if entry["type"] == "move"][-1]["action"].endswith("river")
    assert log[-2:] == [{"type": "stall", "seats": [0], "fold": True}, {"type": "close"}]
    assert sent[-1][1]["points"] not in json.dumps(log)
    assert {"share-not-logged", "folded-automatically"} <= {finding.code for finding in report.findings}


def test_a_stall_comes_after_seat_0_has_given_its_share():
    table, _, _ = watched(blind.TABLES["stall"], "house-holdem")
    *_, shares, stall, end = table.dealer.export(0)["deals"][0]["log"]
    assert (shares["type"], shares["seat"], stall["seats"], end["type"]) == ("shares", 0, [1], "abort")


@pytest.mark.parametrize(
    ("kind", "mode", "needed"), [("peek", "dealer", "blind"), ("swap-deck", "blind", "dealer")]
)
def test_a_cheat_of_the_other_mode_says_which_it_needs(kind, mode, needed):
    with pytest.raises(InputError, match=f"the cheat {kind} needs --mode {needed}"):
        play_match("house-holdem", 1, cheat=kind, mode=mode)


def test_the_blind_demo_plays_holdem_unless_told_otherwise(run):
    result = run("demo", "--mode", "blind", "--cheat", "rogue-key", "--deals", 1, "--json")
    assert (result.code, result.json["game"], result.json["verdict"]) == (1, "house-holdem", "failed")
