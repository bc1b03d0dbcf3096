"""What `fairdeal luck` says, from hands that are drawn with no cryptography."""

import random
import re
from functools import cache

import pytest

pytest.importorskip("scipy")

from fairdeal.audit import Luck
from fairdeal.audit.luck.hands import Hand
from fairdeal.audit.luck.statistics import answer, tally
from fairdeal.games import create_game
from fairdeal.legacy import bluffking_games
from tests.support import exhaustive_except

SIZES = {"holdem": 2, "guandan": 27, "doudizhu": 17, "mahjong-xueliu": 13, "blackjack": 2}


@cache
def drawn(name, count):
    game, rng = create_game(name, {}), random.Random(1)
    return [Hand(game, rng.sample(game.faces, SIZES[name])) for _ in range(count)]


def luck_of(hands):
    return Luck(answer(tally(hands)), {})


@pytest.mark.parametrize("count", [1, 20, 200, 2000])
@pytest.mark.parametrize("name", exhaustive_except(SIZES, "holdem"))
def test_the_headline_claims_only_what_was_answered(name, count):
    luck = luck_of(drawn(name, count))
    questions = luck.to_json()["questions"]
    waiting = [question["hands_needed"] for question in questions if question["result"] == "too-few"]
    assert luck.result == ("normal" if len(waiting) < len(questions) else "too-few")
    assert ("look like ordinary luck" in luck.headline.en) == (not waiting)
    if 0 < len(waiting) < len(questions):
        assert f"only {len(questions) - len(waiting)} of {len(questions)}" in luck.headline.en
    assert all(needed > count for needed in waiting)
    if waiting:
        assert (
            f"about {max(waiting):,} hands" in luck.summary.en and f"{max(waiting):,} 局" in luck.summary.zh
        )
    sentences = [luck.headline, *luck.scope, *(each.text for each in luck.answers)]
    assert sum("too few" in sentence.en for sentence in sentences) == (luck.result == "too-few")


@pytest.mark.parametrize("name", exhaustive_except(SIZES, "doudizhu"))
def test_the_hands_needed_are_enough_and_not_many_more(name):
    def waits(count):
        tallies = tally(drawn(name, 1) * count)
        for total, each in zip(tallies, answer(tallies), strict=True):
            total.observed = round(each.spread.mean)
        return any(each.result == "too-few" for each in answer(tallies))

    needed = max(each.hands_needed for each in answer(tally(drawn(name, 1))))
    assert not waits(needed) and waits(int(needed * 0.9) - 1)


def test_an_unusual_total_is_named_under_the_headline():
    luck = luck_of([Hand(create_game("holdem", {}), ["2s", "2h"])] * 5)
    assert luck.result == "unusual" and luck.scope[0].en.startswith("Unusual: pairs. Not answered yet: ")


def test_aborted_hands_do_not_count_towards_the_headline():
    [hand] = drawn("holdem", 1)
    luck = luck_of([*drawn("holdem", 200), Hand(hand.game, hand.cards, aborted=True)])
    assert "of 4 questions" in luck.headline.en
    assert (
        luck.scope[1].en.startswith("Texas hold'em, aborted deals. Not") and "about" not in luck.scope[1].en
    )


def test_only_a_shoe_is_titled_as_one():
    shoe = drawn("blackjack", 1)
    recorded = [Hand(bluffking_games._game("blackjack", shoe[0].game.faces[::6]), ["As", "9h"])]
    headings = [luck_of(hands).answers[0].heading for hands in (shoe, recorded, shoe + recorded)]
    assert [("shoe" in heading.en, "靴" in heading.zh) for heading in headings] == [
        (True, True),
        (False, False),
        (False, False),
    ]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_plot_of_the_page_has_its_conclusion_and_holds_the_total(language):
    luck = luck_of([*drawn("holdem", 20), *[Hand(create_game("holdem", {}), ["2s", "2h"])] * 30])
    figures = re.findall("(?s)<figure.*?</figure>", luck.page(language))
    assert [each.unusual for each in luck.answers] == ["warning" in figure for figure in figures]
    for figure, each in zip(figures, luck.answers, strict=True):
        caption = re.sub("<.*?>| ", "", re.search("<figcaption>.*</figcaption>", figure)[0])
        assert caption == each.text.say(language).replace(" ", "")
        assert 0 < float(re.search('class="total" x1="(.*?)%', figure)[1]) < 100
