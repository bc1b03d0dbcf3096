"""The simulated players close any definition that can be closed, and play the shipped ones plausibly."""

from functools import cache
from random import Random
from statistics import median

import pytest

from fairdeal.errors import InputError
from fairdeal.games.catalog import GAMES, SHIPPED, create_game
from fairdeal.games.table import STOCK, WantsRoll
from fairdeal.simulation import bots
from fairdeal.simulation.demo import play_match
from fairdeal.simulation.open_deal import OpenDeal
from fairdeal.verification.bundles import verify
from tests.simulation.test_demo import SHOES
from tests.support import exhaustive_except
from vector_builders.defined.writing import OUT, action, between, definition, draw, move, of_table

MOST_DEALS = 400
TABLES = [(name, n) for name in SHIPPED for n in range(GAMES[name].least_seats, GAMES[name].most_seats + 1)]


def play(game, seats, seed):
    rng = Random(seed)

    def chance(request):
        if isinstance(request, WantsRoll):
            return [rng.randrange(bound) for bound in request.bounds]
        return rng.sample(request.faces, len(request.faces))

    deal = OpenDeal(game, range(seats), {}, rng.sample(game.faces, len(game.faces)), chance)
    while deal.result is None:
        deal.make(vars(bots.choose(deal.deal, deal.offers, rng)))
    return deal.table


def actions(table):
    return {move.action.name for move in table.moves}


@cache
def usual_deals(name):
    game = create_game(name, {})
    return [play(game, min(4, game.about.most_seats), seed) for seed in range(30)]


@pytest.mark.parametrize(("name", "seats"), exhaustive_except(TABLES, ("five-card-draw", 5), ("stud", 2)))
def test_every_action_comes_up_at_every_table(name, seats):
    game = create_game(name, {})
    missing = set(game.rules.actions)
    for seed in range(MOST_DEALS):
        missing -= actions(play(game, seats, seed))
        if not missing:
            break
    assert missing == set()


@pytest.mark.exhaustive
def test_the_shipped_games_look_like_themselves():
    def share(name, holds):
        return sum(map(holds, usual_deals(name))) / len(usual_deals(name))

    assert share("house-doudizhu", lambda table: not all(table.hands.values())) > 0.8
    assert share("house-holdem", lambda table: "river" in actions(table)) > 0.7
    assert 0 < share("house-holdem", lambda table: "second-river" in actions(table)) < 0.4
    assert 0 < share("house-color-cards", lambda t: any(each.target == STOCK for each in t.transfers)) < 0.6
    for name in ("house-mahjong", "riichi"):
        assert 40 < median(len(table.moves) for table in usual_deals(name)) < 110


@pytest.mark.parametrize("name", exhaustive_except([*SHIPPED, *SHOES], "zha-jin-hua"))
def test_an_honest_match_verifies_for_every_seat_with_no_warning(name):
    for options in [{"decks": 1}] if name in SHOES else [{"draws": "lanes"}, {"draws": "fresh"}]:
        played = play_match(name, 1, seats=max(2, GAMES[name].least_seats), options=options, seed=name)
        for seat, receipt in played.receipts.items():
            report = verify(played.bundles[seat], receipt)
            assert report.verdict == "verified"
            assert {finding.severity for finding in report.findings} <= {"note"}


def ending(*each, **fields):
    *moves, condition = each
    return definition(*moves, **fields) | {"actions": moves, "end": [condition]}


TRAPS = [action(f"trap{n}") for n in range(6)]
CHAIN = [action(f"step{n}", when=[{"after_own": [f"step{n - 1}"]} if n else {}]) for n in range(30)]
PLAY = action("play", move("hand", "up", choose=between(1, 5)))
AWKWARD = {
    "most moves shut the way": ending(
        *TRAPS, *CHAIN[:4], {"after": ["step3"], "before": [trap["name"] for trap in TRAPS]}
    ),
    "a long chain for one seat": ending(*CHAIN, action("fold", OUT), {"after": ["step29"]}),
    "the stock at one size": ending(
        action("two", draw(2)), action("three", draw(3)), {"stock": between(1, 1)}
    ),
    "nobody may fold": ending(PLAY, action("fold", OUT), {"empty_hands": {"least": 2}}, hand=4),
    "everybody must fold": ending(
        PLAY, action("draw", draw()), action("fold", OUT), {"seats_in": {"most": 0}}
    ),
    "a seat must name itself": ending(
        action("leave", OUT | {"seat": "who"}, args={"who": "seat"}), {"seats_in": {"most": 0}}
    ),
    "all cards in one hand": ending(
        action("draw", draw()),
        action("lay", move("hand", "up", choose=10)),
        {"after": ["lay"]},
    ),
    "the largest deck, a card at a time": ending(
        of_table("flip", move("stock", "up", 1)),
        action("pass"),
        {"stock": {"most": 0}},
        deck=[{"set": "jokers", "copies": 512}],
    ),
}


@pytest.mark.parametrize("name", exhaustive_except(AWKWARD, "the stock at one size"))
def test_an_awkward_definition_is_played_to_its_end(name):
    game = create_game(AWKWARD[name], {})
    for seed in range(1 if "largest" in name else 3):
        assert play(game, 3, seed).moves[-1].action.name == "end"


@pytest.mark.parametrize("cheat", [None, "swap-deck"])
def test_a_definition_that_cannot_end_is_said_to_be_one(cheat):
    def needing(cards):
        return ending(action("lay", move("hand", "up", choose=cards)), {"after": ["lay"]})

    assert play_match(needing(1), 1, cheat=cheat, seed="end").deals == 1
    with pytest.raises(InputError, match="could not reach the end"):
        play_match(needing(2), 1, cheat=cheat, seed="end")
