"""Lanes and fresh draws deal each card with equal chance, by real shuffles and real joint seeds."""

from collections import Counter
from itertools import permutations

import pytest
from scipy.stats import chisquare

from fairdeal.games.table import Table
from fairdeal.simulation.bots.base import Choice
from fairdeal.simulation.table import SimulatedTable
from tests.support import exhaustive_except

FACES = "abcd"
GAME = {
    "format": "fairdeal-game",
    "version": 2,
    "title": "Four cards",
    "seats": {"least": 2, "most": 2},
    "deck": [{"faces": list(FACES)}],
    "opening": [],
    "actions": [
        {
            "name": "draw",
            "by": "seat",
            "effects": [{"type": "move", "from": "stock", "to": "hand", "count": 1}],
        }
    ],
    "end": [{"stock": {"most": 1}}],
}


def three_draws(table):
    """Seat 0 draws first. Who draws next depends on that card, so that a lane runs out and borrows."""
    table.start_deal()
    seat = 0
    for _ in range(3):
        while table.dealer.status.phase != "play":
            table.advance()
        seat = 0 if table.dealer.hand(0)[:1] in ([], ["a"], ["b"]) else 1 - seat
        table.make(Choice(seat, "draw"))
    while table.dealer.status.phase != "play":
        table.advance()
    cards = tuple(face for moved in table.dealer.moved_since(0) for face in moved.cards)
    slots = tuple(cards[0].slot for cards, _, _ in table.dealer.private.log.table.transfers)
    table.deliver(table.dealer.close())
    return cards, slots


def many_draws(draws, deals):
    tables = (SimulatedTable(GAME, 2, {"draws": draws}, f"uniform {n}") for n in range(deals // 20))
    return zip(*(three_draws(table) for table in tables for _ in range(20)), strict=True)


def p_value(seen, outcomes):
    counts = Counter(seen)
    assert counts.keys() <= set(outcomes)
    return chisquare([counts[outcome] for outcome in outcomes]).pvalue


CASES = [(draws, deals) for draws in ("lanes", "fresh") for deals in (120, 720)]


@pytest.mark.parametrize(("draws", "deals"), exhaustive_except(CASES, ("lanes", 120)))
def test_every_run_of_three_cards_is_as_likely(draws, deals):
    cards, slots = many_draws(draws, deals)
    assert p_value(cards, list(permutations(FACES, 3))) > 0.01
    if draws == "fresh":
        # The dealer knows the face in each slot, so it is the slots that must be beyond its guess.
        assert p_value(slots, list(permutations(range(4), 3))) > 0.01
    else:
        assert set(slots) == {(0, 2, 3), (0, 1, 2)}


@pytest.mark.exhaustive
def test_the_test_finds_a_pick_that_favours_low_slots(monkeypatch):
    honest = Table.pick

    def biased(self, name, bound):
        return (yield from honest(self, name, 5)) % bound

    monkeypatch.setattr(Table, "pick", biased)
    _, slots = many_draws("fresh", 400)
    assert p_value(slots, list(permutations(range(4), 3))) < 0.001
