"""Blackjack and baccarat on a stacked shoe: the house has no choice."""

from functools import partial
from itertools import product
from random import Random

import pytest

from fairdeal.conformance.rules import OpenDeal, Refused
from fairdeal.games import create_game
from fairdeal.games.table import WantsBatch
from fairdeal.simulation import bots
from tests.games.scripted_table import Scripted


class Shoe(OpenDeal):
    """Its cards come in the order of `ranks`, and then at random."""

    def __init__(self, name, ranks="", seats=1, **options):
        game, self.rng = create_game(name, options), Random(ranks)
        self.coming, self.left = list(ranks), list(game.faces)
        super().__init__(game, range(seats), game.first_state(), game.faces, self.chance)
        self.bet = {"amount": 1, **({"on": "tie"} if name == "baccarat" else {})}

    def chance(self, request):
        if isinstance(request, WantsBatch):
            self.left += request.faces
            return list(request.faces)
        ranks = [face[0] for face in self.left]
        place = ranks.index(self.coming.pop(0)) if self.coming else self.rng.randrange(len(ranks))
        del self.left[place]
        return [place]

    def do(self, seat, *actions, **args):
        for action in actions:
            self.make({"seat": seat, "action": action, "cards": [], "args": args})
        return self

    def dealt(self):
        for seat in self.table.seats:
            self.do(seat, "bet", **self.bet)
        return self.do(None, "deal")

    def open(self, seat=0):
        return [action.name for action in self.offers.get(seat, ())]


def only_move(make_shoe, actions):
    """The one of the table's actions that the rules allow."""

    def allows(action):
        try:
            make_shoe().do(None, action)
        except Refused:
            return False
        return True

    [allowed] = filter(allows, actions)
    return allowed


@pytest.mark.parametrize(
    ("ranks", "moves", "options", "due"),
    [
        ("T69T", ["stand"], {}, "draw"),
        ("T79T", ["stand"], {}, "stand"),
        ("T69A", ["stand"], {}, "stand"),
        ("T69A", ["stand"], {"hit_soft_17": True}, "draw"),
        ("T79T", ["stand"], {"hit_soft_17": True}, "stand"),
        ("T79A", ["stand"], {"hit_soft_17": True}, "stand"),
        ("T69T5", ["hit"], {}, "stand"),
        ("T69T2", ["hit"], {}, "draw"),
        ("T66T", ["surrender"], {}, "stand"),
        ("T6AT", [], {}, "stand"),
        ("T6AT", ["stand"], {"hit_on_21": True}, "draw"),
        ("A6ATTT", ["split"], {}, "draw"),
        ("868TTTT", ["split", "hit", "stand"], {}, "draw"),
    ],
)
def test_the_house_draws_or_stands_by_its_rules(ranks, moves, options, due):
    assert (
        only_move(lambda: Shoe("blackjack", ranks, **options).dealt().do(0, *moves), ("draw", "stand")) == due
    )


@pytest.mark.parametrize(
    ("ranks", "due"), [("9A9K", "blackjack"), ("9Q9A", "blackjack"), ("9A99", "no-blackjack")]
)
def test_the_peek_must_be_true(ranks, due):
    assert only_move(lambda: Shoe("blackjack", ranks).dealt(), ("blackjack", "no-blackjack")) == due


def test_a_peeked_blackjack_ends_the_round_and_without_a_peek_the_seat_plays():
    shoe = Shoe("blackjack", "9A9K").dealt()
    assert shoe.open() == ["insure"]
    assert shoe.do(0, "insure", amount=1).open() == []
    assert shoe.do(None, "blackjack").open() == ["bet", "pass", "leave"]
    assert Shoe("blackjack", "9A8K", peek=False).dealt().open() == [
        "stand",
        "hit",
        "double",
        "surrender",
        "insure",
    ]


@pytest.mark.parametrize(
    ("ranks", "moves", "options", "offered"),
    [
        ("56T9", [], {}, ["stand", "hit", "double", "surrender"]),
        ("K6T9", [], {}, ["stand", "hit", "double", "split", "surrender"]),
        ("26392", ["hit"], {}, ["stand", "hit"]),
        ("26392", ["double"], {}, []),
        ("868938", ["split"], {}, ["stand", "hit", "double"]),
        ("868938", ["split", "stand"], {}, ["stand", "hit", "double", "split"]),
        ("8689888888", ["split"] * 3, {}, ["stand", "hit", "double"]),
        ("A6A9A2", ["split"], {}, []),
        ("A6A9A2", ["split"], {"play_split_aces": True}, ["stand", "hit", "double", "split"]),
        ("5669T", ["hit"], {}, []),
        ("5669T", ["hit"], {"hit_on_21": True}, ["stand", "hit"]),
    ],
)
def test_splits_and_doubles(ranks, moves, options, offered):
    assert Shoe("blackjack", ranks, **options).dealt().do(0, *moves).open() == offered


def test_seats_play_in_order_and_one_that_passes_gets_no_cards():
    shoe = Shoe("blackjack", "236459", seats=3).do(0, "bet", amount=1).do(2, "bet", amount=1)
    assert shoe.open(None) == []
    shoe.do(1, "pass").do(None, "deal")
    assert [[card.face[0] for card in hand] for hand in shoe.table.hands.values()] == [
        ["2", "4"],
        [],
        ["3", "5"],
    ]
    assert list(shoe.offers) == [0] and list(shoe.do(0, "stand").offers) == [2]


# Banker's total down the side, and Player's third card along the top: D to draw, S to stand.
TABLEAU = """
  0123456789
0 DDDDDDDDDD
1 DDDDDDDDDD
2 DDDDDDDDDD
3 DDDDDDDDSD
4 SSDDDDDDSS
5 SSSSDDDDSS
6 SSSSSSDDSS
7 SSSSSSSSSS
"""
RANK = "KA23456789"
THIRD_CARDS = ("player-draws", "banker-draws", "stand")


def dealt_baccarat(ranks):
    return Shoe("baccarat", ranks, decks=2).dealt()


def test_baccarats_first_move_by_both_totals():
    for player, banker in product(range(10), repeat=2):
        due = only_move(partial(dealt_baccarat, f"{RANK[player]}{RANK[banker]}TJ"), THIRD_CARDS)
        natural = player > 7 or banker > 7
        assert due == (
            "stand"
            if natural
            else "player-draws"
            if player < 6
            else "banker-draws"
            if banker < 6
            else "stand"
        )


def test_bankers_third_card_follows_the_tableau():
    for row in TABLEAU.split("\n")[2:-1]:
        for third, mark in enumerate(row[2:]):
            shoe = dealt_baccarat(f"Q{RANK[int(row[0])]}TJ{RANK[third]}").do(None, "player-draws")
            shoe.do(None, *(["banker-draws"] if mark == "D" else []), "stand")
            assert shoe.open() == ["bet", "pass", "leave"]


def play_out(shoe):
    """Nobody leaves, so the cut card ends the shoe. Gives the cards drawn before each round."""
    starts = []
    while shoe.result is None:
        choice = bots.choose(shoe.deal, shoe.offers, shoe.rng)
        starts += [shoe.deal.drawn] * (choice.action == "deal")
        shoe.do(choice.seat, "pass" if choice.action == "leave" else choice.action, **choice.args)
    return starts


@pytest.mark.parametrize("name", ["blackjack", "baccarat"])
def test_a_shoe_lasts_up_to_its_cut_card_or_for_one_round(name):
    shoe = Shoe(name, decks=2, cut=50)
    assert play_out(shoe)[-1] < 52 <= shoe.deal.drawn and shoe.result == {"cut": 52}
    assert play_out(Shoe(name, one_round=True)) == [0]
    assert not create_game(name, {"decks": 2, "cut": 50}).allows_state({"cut": 53})


def test_a_round_that_empties_the_shoe_goes_on_with_the_discards():
    shoe = Shoe("blackjack", seats=7, decks=1, cut=95)
    play_out(shoe)
    on_table = [card.face for cards in shoe.deal.places.values() for card in cards]
    assert shoe.deal.drawn > 52 and len(set(on_table)) == len(on_table)


def test_a_seat_that_leaves_is_not_waited_for_and_the_shoe_ends_when_none_is_in():
    table = Scripted("baccarat", 2, decks=1)
    table.do(0, "leave")
    table.do(1, "bet", on="banker", amount=5)
    table.refuses(1, "bet", on="banker", amount="five", why="must be a number")
    assert [target for _, _, target in table.do(None, "deal")] == ["player", "banker", "player", "banker"]
    while "deal" not in table.dealer.status.moves.get(None, ("deal",)):
        table.advance()
        table.settle()
    table.cannot_close()
    table.do(1, "leave")
    assert table.verified() == {0: {"drawn-without-you"}, 1: set()}


def test_the_hole_card_reaches_no_device_until_it_is_turned_up():
    table = Scripted("blackjack", 1, decks=1, peek=False, hit_on_21=True)
    table.do(0, "bet", amount=5)
    *seen, ([hole], _, place) = table.do(None, "deal")
    assert place == "house" and table.told(0) == {face for [face], _, _ in seen}
    table.do(0, "stand")
    assert hole in table.told(0)
