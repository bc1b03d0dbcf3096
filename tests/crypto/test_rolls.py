import hashlib
from collections import Counter
from itertools import permutations

import pytest

from fairdeal.crypto import rolls
from fairdeal.crypto.deck import SecretDeck
from fairdeal.crypto.hashing import digest, frame, u32

SEED = bytes(range(32))
# A quarter of all 32-bit words lie beyond this bound, so taking remainders would double its first third.
AWKWARD_BOUND = 3 * 2**30


def seeds(count):
    return [digest("test", u32(i)) for i in range(count)]


def looks_uniform(samples, outcomes):
    """A chi-square test at the 0.1% level, with Wilson and Hilferty's critical value."""
    counts, outcomes = Counter(samples), list(outcomes)
    assert set(counts) <= set(outcomes)
    expected, freedom = counts.total() / len(outcomes), len(outcomes) - 1
    statistic = sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)
    variance = 2 / (9 * freedom)
    return statistic < freedom * (1 - variance + 3.09 * variance**0.5) ** 3


@pytest.mark.parametrize(
    "order", [lambda seed: rolls.permutation(seed, 4), lambda seed: SecretDeck(seed, range(4)).order]
)
def test_every_order_is_equally_likely(order):
    assert looks_uniform((tuple(order(seed)) for seed in seeds(6000)), permutations(range(4)))


def test_a_card_is_equally_likely_anywhere_in_a_full_deck():
    orders = [rolls.permutation(seed, 108) for seed in seeds(2000)]
    assert all(sorted(order) == list(range(108)) for order in orders)
    for card in (0, 53, 107):
        assert looks_uniform((order.index(card) for order in orders), range(108))


def test_two_dice_are_uniform_and_independent():
    throws = (tuple(rolls.roll(seed, "dice", [6, 6])) for seed in seeds(4000))
    assert looks_uniform(throws, [(a, b) for a in range(6) for b in range(6)])


def test_there_is_no_modulo_bias_and_this_test_would_see_one(monkeypatch):
    def thirds():
        return [value >> 30 for value in rolls.roll(SEED, "wide", [AWKWARD_BOUND] * 3000)]

    assert looks_uniform(thirds(), range(3))
    monkeypatch.setattr(rolls, "_below", lambda bound, words: next(words) % bound)
    assert not looks_uniform(thirds(), range(3))


def test_a_long_roll_reads_one_unbroken_stream_of_its_own():
    values = rolls.roll(SEED, "long", [2**32] * 1000)
    assert b"".join(map(u32, values)) == hashlib.shake_256(frame("roll", SEED, b"long")).digest(4000)


@pytest.mark.parametrize("bound", [0, -1, 2**32 + 1])
def test_an_impossible_bound_is_refused(bound):
    with pytest.raises(ValueError, match="bound"):
        rolls.roll(SEED, "dice", [bound])


def test_a_commitment_binds_the_lock_the_seat_and_the_value():
    inputs = [(b"l", 0, b"v"), (b"m", 0, b"v"), (b"l", 1, b"v"), (b"l", 0, b"w")]
    assert len({rolls.commitment(*each) for each in inputs}) == 4


def test_the_joint_seed_binds_every_input_and_offers_no_choice_of_order():
    a, b = (0, b"a"), (1, b"b")
    inputs = [
        (b"l", [a, b], [a]),
        (b"m", [a, b], [a]),
        (b"l", [a, b], [(1, b"a")]),
        (b"l", [a, b], [(0, b"c")]),
        (b"l", [a, (1, b"c")], [a]),
        (b"l", [a, b], []),
        (b"l", [a], [b]),
        (b"l", [(0, b"a" + u32(1) + b"b")], []),
    ]
    assert len({rolls.joint_seed(*each) for each in inputs}) == len(inputs)
    assert rolls.joint_seed(b"l", [b, a], [b, a]) == rolls.joint_seed(b"l", [a, b], [a, b])
