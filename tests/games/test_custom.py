import json

import pytest

from fairdeal import Dealer, DealerKey, InputError, verify
from fairdeal.files.reading import read_game
from fairdeal.games.catalog import create_game
from fairdeal.simulation.table import SimulatedTable
from tests.games.harness import Bench
from tests.support import ROOT

OMAHA, BRIDGE = (read_game(ROOT / "examples" / f"{name}.json") for name in ("omaha", "bridge"))


def test_hands_go_to_the_dealt_seats_in_order_and_stages_follow():
    game = create_game(OMAHA, {})
    table = Bench(game, game.faces, seats=(2, 5))
    assert (table.hand(2), table.hand(5)) == (["2s", "2h", "2d", "2c"], ["3s", "3h", "3d", "3c"])
    for _ in range(3):
        table.move(None, "stage")
    assert table.turned == [["Js", "Jh", "Jd"], ["Jc"], ["Qs"]]


def test_bridge_deals_the_whole_deck_round_the_table():
    game = create_game(BRIDGE, {})
    assert Bench(game, game.faces).hand(1) == [rank + "h" for rank in "23456789TJQKA"]


@pytest.mark.parametrize(("game", "seats"), [(OMAHA, 2), (OMAHA, 9), (BRIDGE, 4)], ids=["2", "9", "bridge"])
def test_every_seat_verifies_from_the_header_alone(game, seats):
    table = SimulatedTable(game, seats, seed="own").play(3)
    for seat in table.players:
        assert verify(table.dealer.export(seat), table.receipts[seat]).verdict == "verified"


def test_twins_and_any_faces_can_be_dealt():
    game = {**BRIDGE, "faces": ["<b>", "竹", "{x}", "竹"] * 13}
    table = SimulatedTable(game, seed="twins").play(2)
    assert verify(table.dealer.export(0), table.receipts[0]).verdict == "verified"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"stages": [{"title": "x", "positions": [3]}]}, "stages.0.positions uses position 3, which hands.0"),
        ({"hands": [[0, 0], *OMAHA["hands"][1:]]}, "hands.0 uses position 0"),
        ({"faces": OMAHA["faces"][:40]}, "stages.2.positions uses position 40, but faces has too few"),
        ({"faces": ["a"]}, "faces is malformed"),
        ({"faces": ["a"] * 1025}, "faces is past the limit of 1024"),
        ({"draws": True}, "draws is malformed: there is no such field"),
        ({"seats": {"least": 3, "most": 2}}, "seats.least"),
        ({"seats": {"least": 2, "most": 11}}, "seats.most"),
        ({"seats": {"least": 2, "most": 8}}, "hands must list"),
        ({"version": 3}, "newer format"),
    ],
)
def test_a_bad_definition_is_refused_with_the_fields_name(tmp_path, changes, cause):
    path = tmp_path / "mine.json"
    path.write_text(json.dumps({**OMAHA, **changes}))
    with pytest.raises(InputError, match=f"mine.json: .*{cause}"):
        read_game(path)
    with pytest.raises(InputError, match=cause):
        Dealer(DealerKey.generate(), {**OMAHA, **changes}, ["a", "b"])


def test_a_definition_cannot_pass_for_a_built_in_game():
    bundle = SimulatedTable(OMAHA, 2, seed="name").play(1).dealer.export(0)
    bundle["header"]["game"]["name"] = "holdem"
    with pytest.raises(InputError, match="built-in"):
        verify(bundle)
