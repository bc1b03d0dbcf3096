import pytest

from fairdeal.errors import InputError
from fairdeal.games.catalog import create_game
from tests.games.harness import Bench, Refused

HOLDEM = create_game("holdem", {})


def bench(seats=(1, 4, 7)):
    """The deck in card order: 2s 2h 2d 2c 3s 3h 3d 3c 4s 4h 4d ..."""
    return Bench(HOLDEM, HOLDEM.faces, seats=seats)


def test_hole_cards_go_round_the_dealt_seats_twice():
    table = bench()
    assert [table.hand(seat) for seat in (1, 4, 7)] == [["2s", "2c"], ["2h", "3s"], ["2d", "3h"]]


def test_the_board_follows_without_burns_and_the_river_ends_the_deal():
    table = bench()
    for _ in range(3):
        assert [action.name for action in table.offers[None]] == ["stage"]
        table.move(None, "stage")
    assert table.turned == [["3d", "3c", "4s"], ["4h"], ["4d"]]
    table.move(None, "end")
    assert table.result == {}


def test_the_last_fold_ends_the_deal_and_closes_the_board():
    table = bench()
    table.move(1, "fold")
    table.move(7, "fold")
    assert [action.name for action in table.offers[None]] == ["end"]
    with pytest.raises(Refused):
        table.move(4, "fold")


def test_a_seat_shows_one_card_or_both_but_only_its_own():
    table = bench()
    table.move(1, "show", ["2c"])
    table.move(4, "show", ["2h", "3s"])
    with pytest.raises(Refused, match="does not hold"):
        table.move(7, "show", ["2s"])


@pytest.mark.parametrize(
    ("seat", "action", "cards"),
    [(None, "end", []), (2, "fold", []), (1, "stage", []), (1, "fold", ["2s"]), (1, "show", [])],
)
def test_moves_that_are_not_on_offer(seat, action, cards):
    with pytest.raises(Refused):
        bench().move(seat, action, cards)


def test_short_deck_runs_from_six_to_ace():
    game = create_game("short-deck", {})
    assert (len(game.faces), game.faces[0], game.faces[-1]) == (36, "6s", "Ac")
    assert [game.allows_seats(range(n)) for n in (1, 2, 6, 7)] == [False, True, True, False]


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("snap", {}, "no game snap"),
        ("holdem", {"x": 1}, "no option x"),
        ("guandan", {"tribute": 1}, "tribute"),
    ],
)
def test_unknown_games_and_options_are_named(game, options, cause):
    with pytest.raises(InputError, match=cause):
        create_game(game, options)
