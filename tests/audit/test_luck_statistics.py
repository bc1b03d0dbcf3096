import random
import subprocess
import sys
from collections import Counter
from itertools import combinations
from math import comb

import pytest

pytest.importorskip("scipy")

from scipy.stats import binom, hypergeom

from fairdeal.audit.luck.hands import Hand
from fairdeal.audit.luck.questions import _sets, questions_for
from fairdeal.audit.luck.report import Luck
from fairdeal.audit.luck.statistics import LEVEL, answer, holm, tally
from fairdeal.games.catalog import GAMES, create_game
from fairdeal.games.defined.analysis import opening_for
from fairdeal.legacy.games import RIICHI
from tests.support import ROOT, exhaustive_except

HOLDEM = create_game("holdem", {})
SIZES = {"guandan": 27, "holdem": 2, "short-deck": 2, "doudizhu": 17, "color-cards": 7, "blackjack": 2}
WITH_HANDS = [name for name in GAMES if name not in ("baccarat", "zha-jin-hua", "sheng-ji")]


def questions(name):
    game = create_game(name, {})
    return {question.name: question for question in questions_for(game, game.first_state())}


def mean(law):
    return sum(value * chance for value, chance in enumerate(law))


def test_holdem_has_the_textbook_chances():
    ways = {name: [round(p * 1326, 6) for p in q.law(2)] for name, q in questions("holdem").items()}
    assert ways == {"pairs": [1248, 78], "suited": [1014, 312], "aces": [1128, 192, 6], "premium": [1286, 40]}


def test_bombs_have_the_expectation_that_each_rank_gives():
    assert mean(questions("guandan")["bombs"].law(27)) == pytest.approx(
        13 * hypergeom.sf(3, 108, 8, 27) + hypergeom.pmf(4, 108, 4, 27)
    )
    assert mean(questions("doudizhu")["bombs"].law(17)) == pytest.approx(
        (13 * comb(50, 13) + comb(52, 15)) / comb(54, 17)
    )
    assert questions("guandan")["jokers"].law(27) == pytest.approx(hypergeom.pmf(range(5), 108, 4, 27))


@pytest.mark.parametrize("or_all", [False, True])
def test_a_law_of_sets_agrees_with_every_hand_of_a_small_deck(or_all):
    deck = tuple("aaaabbbbcccdde")
    question = _sets(deck, "triplets", str, 3, or_all)
    counts = Counter(map(question.count, combinations(deck, 7)))
    assert question.law(7) == pytest.approx([counts[n] / comb(14, 7) for n in range(max(counts) + 1)])


@pytest.mark.parametrize(
    "name", exhaustive_except([*WITH_HANDS, "tenhou"], "guandan", "holdem", "blackjack", "riichi", "tenhou")
)
def test_counts_follow_their_laws_in_every_game(name):
    game, rng = RIICHI if name == "tenhou" else create_game(name, {}), random.Random(1)
    size = opening_for(game.rules, game.about.least_seats).hands[0] if game.definition else SIZES.get(name)
    hands = [Hand(game, rng.sample(game.faces, size or 13 + n % 2), game.first_state()) for n in range(1500)]
    answers = answer(tally(hands))
    assert len(answers) >= 2 and "first-half" not in [a.tally.question.name for a in answers]
    assert min(a.p_value for a in answers) > 0.001


def test_a_blackjack_has_the_textbook_chance():
    natural = questions("blackjack")["blackjacks"]
    assert natural.law(2)[1] == pytest.approx(2 * 24 * 96 / (312 * 311))
    assert [natural.count(hand.split()) for hand in ("As Kd", "Th Ac", "As 9d", "Kd Qd")] == [1, 1, 0, 0]


def test_a_red_five_pairs_with_a_five_and_a_flower_is_no_terminal():
    riichi, house = questions("riichi"), questions("house-mahjong")
    assert [riichi[name].count(["0p", "5p", "5p", "0s"]) for name in ("triplets", "red-fives")] == [1, 2]
    assert [house[name].count(["1f", "1m", "2f"]) for name in ("terminals", "flowers")] == [1, 2]


def test_wilds_follow_the_level_of_the_deal():
    game = create_game("guandan", {})
    state = {**game.first_state(), "deals": 1, "levels": [2, 5], "order": [1, 3, 0, 2]}
    [wilds] = [q for q in questions_for(game, state) if q.name == "wilds"]
    assert (wilds.count(["5h", "5h", "5s", "2h"]), wilds.count(["2h"])) == (2, 0)


@pytest.mark.parametrize("pairs", [0, 40, 59, 80, 130])
def test_a_p_value_is_twice_the_exact_tail(pairs):
    hands = [Hand(HOLDEM, ["2s", "2h"])] * pairs + [Hand(HOLDEM, ["2s", "3h"])] * (1000 - pairs)
    found = answer(tally(hands))[0]
    tail = min(binom.cdf(pairs, 1000, 1 / 17), binom.sf(pairs - 1, 1000, 1 / 17))
    assert found.p_value == pytest.approx(min(1, 2 * tail), rel=1e-6, abs=0)
    assert (found.usual[0] <= pairs <= found.usual[1]) == (found.p_value > LEVEL / 4)


def test_holm_steps_down_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_honest_hands_with_random_aborts_keep_to_the_level():
    rng, alarms = random.Random(2), 0
    for _ in range(400):
        hands = [Hand(HOLDEM, rng.sample(HOLDEM.faces, 2), {}, rng.random() < 0.3) for _ in range(100)]
        alarms += any(found.unusual for found in answer(tally(hands)))
    assert 0 < alarms <= LEVEL * 400


def test_aborting_a_tenth_of_the_best_hands_shows_in_the_aborted_hands():
    rng, premium = random.Random(3), questions("holdem")["premium"].count
    dealt = [rng.sample(HOLDEM.faces, 2) for _ in range(3000)]
    hands = [Hand(HOLDEM, cards, {}, bool(premium(cards)) and rng.random() < 0.1) for cards in dealt]
    assert Luck(answer(tally(hands)), {}).result == "unusual-aborts"


def test_the_overall_answer_follows_the_played_hands():
    def result(hands):
        return Luck(answer(tally(Hand(HOLDEM, cards) for cards in hands)), {}).result

    every = list(combinations(HOLDEM.faces, 2))
    assert result(every) == "normal"
    assert result(every[::200]) == "too-few"
    assert result(cards for cards in every if cards[0][0] != cards[1][0]) == "unusual"


@pytest.mark.exhaustive
def test_the_benchmark_runs():
    script = ROOT / "benchmarks" / "luck.py"
    done = subprocess.run([sys.executable, script, "--runs", "8"], capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout, done.stderr
