"""Guandan's patterns and what beats what, at level 7, so that `7h` is wild."""

from itertools import combinations

import pytest

from fairdeal.games.guandan import strength
from fairdeal.games.guandan.patterns import ALL_RANKS, PATTERNS, judge


def declarations(cards, longest=10):
    return {
        f"{pattern} {rank}": made
        for pattern in PATTERNS
        for rank in ALL_RANKS
        if (made := judge(cards.split(), pattern, rank, "7", longest))
    }


@pytest.mark.parametrize(
    ("cards", "allowed"),
    [
        ("3s", "single 3"),
        ("7h", "single 7"),
        ("7h 7h", "pair 7"),
        ("7h 3s", "pair 3"),
        ("SJ SJ", "pair SJ"),
        ("SJ BJ", ""),
        ("BJ 7h", ""),
        ("3s 4s", ""),
        ("Ks 7h 7h", "triple K"),
        ("BJ BJ 7h", ""),
        ("3s 3c 3d As Ac", "full-house 3"),
        ("3s 3c 3d BJ BJ", "full-house 3"),
        ("3s 3c 7h BJ BJ", "full-house 3"),
        ("3s 3c 3d BJ SJ", ""),
        ("3s 3c 3d BJ 7h", ""),
        ("3s 3c 3d 3h As", ""),
        ("3s 3c 9d 9c 7h", "full-house 3,full-house 9"),
        ("3s 3c 3d 7h 7h", "full-house 3,bomb 3"),
        ("As 2c 3d 4s 5s", "straight 5"),
        ("Ts Jc Qd Ks As", "straight A"),
        ("5s 6c 7d 8s 9s", "straight 9"),
        ("Qs Kc Ad 2s 3s", ""),
        ("Js Qc Kd As SJ", ""),
        ("3s 4c 5d 6s", ""),
        ("3s 4c 5d 6s 7s 8s", ""),
        ("9s Tc Jd Qs 7h", "straight Q,straight K"),
        ("2s 3s 4s 5s 6s", "straight 6,straight-flush 6"),
        ("2s 3s 7h 5s 6s", "straight 6,straight-flush 6"),
        ("As Ac 2s 2c 3s 3c", "three-pairs 3"),
        ("Ks Kc As Ac 2s 2c", ""),
        ("3s 3c 4s 4c", ""),
        ("3s 3c 3d 4s 4c 5s", ""),
        ("As Ac Ad 2s 2c 2d", "two-triples 2"),
        ("As Ac Ad Ks Kc Kd", "two-triples A"),
        ("3s 3c 3d 5s 5c 5d", ""),
        ("3s 3c 4s 4c 7h 7h", "three-pairs 4,three-pairs 5,two-triples 4"),
        ("3s 3c 3d 7h", "bomb 3"),
        ("SJ SJ BJ BJ", "four-jokers BJ"),
        ("SJ SJ BJ 7h", ""),
        ("SJ SJ 7h 7h", ""),
    ],
)
def test_what_cards_may_be_declared_as(cards, allowed):
    assert declarations(cards).keys() == set(allowed.split(",")) - {""}


def test_the_longest_bomb():
    bomb = ["3s", "3h", "3d", "3c"] * 2 + ["7h"] * 2
    for size, longest, allowed in ((8, 8, True), (9, 8, False), (10, 10, True)):
        assert ("bomb 3" in declarations(" ".join(bomb[:size]), longest)) is allowed


def test_the_level_card_stands_between_the_ace_and_the_jokers():
    rising = ["2s", "6s", "8s", "Ts", "Ks", "As", "7c", "SJ", "BJ"]
    assert all(strength(low, "7") < strength(high, "7") for low, high in combinations(rising, 2))
    assert strength("7h", "7") == strength("7c", "7")


@pytest.mark.parametrize(
    "rising",
    [
        [
            ("2s 2c 2d As Ac", "full-house 2"),
            ("As Ac Ad 2s 2c", "full-house A"),
            ("7s 7c 7d 2s 2c", "full-house 7"),
        ],
        [
            ("As 2c 3d 4s 5s", "straight 5"),
            ("3s 4c 5d 6s 7s", "straight 7"),
            ("4c 5d 6s 7s 8s", "straight 8"),
        ],
        [
            ("BJ BJ", "pair BJ"),
            ("2s 2c 2d 2h", "bomb 2"),
            ("7s 7s 7c 7d", "bomb 7"),
            ("2s 2s 2c 2d 2h", "bomb 2"),
            ("7s 7s 7c 7d 7h", "bomb 7"),
            ("As 2s 3s 4s 5s", "straight-flush 5"),
            ("Ts Js Qs Ks As", "straight-flush A"),
            ("As As Ac Ac Ad Ah", "bomb A"),
            ("2s 2s 2c 2c 2d 2d 2h", "bomb 2"),
            ("2s 2s 2c 2c 2d 2d 2h 2h 7h 7h", "bomb 2"),
            ("SJ SJ BJ BJ", "four-jokers BJ"),
        ],
    ],
)
def test_only_a_higher_combination_beats(rising):
    made = [declarations(cards)[declared] for cards, declared in rising]
    for i, one in enumerate(made):
        assert [one.beats(other) for other in made] == [j < i for j in range(len(made))]


def test_different_patterns_do_not_beat_each_other():
    pair, single = declarations("As Ac")["pair A"], declarations("3s")["single 3"]
    assert not pair.beats(single) and not single.beats(pair)
