"""Guandan's deals and matches, on stacked decks."""

from collections import Counter
from random import Random

import pytest

from fairdeal.games.catalog import create_game
from fairdeal.games.guandan.patterns import PATTERNS, rank_of
from fairdeal.simulation.bots.guandan import choose
from tests.games.harness import Bench, Refused

ONE_TWO, ONE_THREE, ONE_FOUR = [0, 2, 3, 1], [0, 1, 2, 3], [0, 1, 3, 2]
# At level 7 these are above an ace. Seat 0 gets those that an example does not place.
TOP = ["BJ", "SJ", "7s", "7h", "7d", "7c"]


def state_after(order, levels=(7, 7), **rest):
    return {"deals": 1, "levels": list(levels), "failures": [0, 0], "order": order, "winners": []} | rest


def stacked(held=None, state=None, closed=(), rolls=None, **options):
    """A bench where each seat holds the cards named for it, and others to make 27."""
    game = create_game("guandan", options)
    hands = [(held or {}).get(seat, "").split() for seat in range(4)]
    rest = Counter(game.faces) - Counter(face for hand in hands for face in hand)
    spare = sorted(rest.elements(), key=lambda face: face in TOP)
    for hand in hands:
        hand += [spare.pop() for _ in range(27 - len(hand))]
    deck = [face for row in zip(*hands, strict=True) for face in row]
    return Bench(game, deck, state=state, closed=closed, rolls=rolls)


def single(bench, seat, face):
    bench.move(seat, "play", [face], pattern="single", rank=rank_of(face))


def passes(bench, *seats):
    for seat in seats:
        bench.move(seat, "pass")


def offered(bench):
    return {seat: [action.name for action in actions] for seat, actions in bench.offers.items()}


def facts(bench):
    return {fact.title.en: fact.value.en if fact.value else list(fact.faces) for fact in bench.table.facts}


def finish(order, state=None, **options):
    """A whole deal in which the seats go out in this order."""
    bench = stacked(state=state, judge_plays=False, tribute=False, **options)
    for seat in order:
        if bench.offers:
            bench.move(seat, "play", bench.hand(seat), pattern="other", rank="other")
    return bench


def test_cards_go_round_from_seat_0_and_the_marked_cards_holder_leads():
    bench = stacked(rolls=lambda name, bounds: [bounds[0] - 2])
    assert bench.hand(1) == bench.deck[1::4]
    assert bench.turned == [[bench.deck[106]]]
    assert offered(bench) == {2: ["play"]}
    assert facts(bench) == {"Level": "2", "Marked card, held by seat 2": [bench.deck[106]]}


def test_without_tribute_first_place_leads_at_its_teams_level():
    bench = stacked(state=state_after([1, 0, 2, 3], (5, 10)), tribute=False)
    assert (offered(bench), bench.turned, bench.deal.level) == ({1: ["play"]}, [], "T")


def test_a_pass_does_not_bar_a_later_turn_and_the_last_player_leads():
    bench = stacked({0: "3s", 1: "9s", 2: "4s"})
    single(bench, 0, "3s")
    passes(bench, 1)
    single(bench, 2, "4s")
    passes(bench, 3, 0)
    single(bench, 1, "9s")
    passes(bench, 2, 3, 0)
    assert offered(bench) == {1: ["play"]}


def test_the_partner_leads_once_every_other_seat_has_passed_a_last_card():
    bench = stacked()
    for face in bench.hand(0):
        single(bench, 0, face)
        passes(bench, 1, 2)
        assert offered(bench) == {3: ["play", "pass"]}
        passes(bench, 3)
    assert offered(bench) == {2: ["play"]}
    single(bench, 2, bench.hand(2)[0])
    passes(bench, 3, 1)
    assert offered(bench) == {2: ["play"]}


@pytest.mark.parametrize(
    ("seat", "cards", "pattern", "rank", "why"),
    [
        (2, "As", "single", "A", "not open"),
        (1, "9c", "single", "9", "does not beat"),
        (1, "Ks Kc", "pair", "K", "does not beat"),
        (1, "Ks", "single", "A", "do not make"),
        (1, "Ks", "other", "K", "known pattern"),
        (1, "Ks", "single", 13, "known pattern"),
        (1, "Ks", "single", "", "known pattern"),
        (1, "Ks", 1, "K", "known pattern"),
    ],
)
def test_a_bad_play_is_refused(seat, cards, pattern, rank, why):
    bench = stacked({0: "9s", 1: "9c Ks Kc", 2: "As"})
    single(bench, 0, "9s")
    with pytest.raises(Refused, match=why):
        bench.move(seat, "play", cards.split(), pattern=pattern, rank=rank)


def test_unjudged_plays_may_be_anything_but_declare_no_free_text():
    bench = stacked({2: "3s 9c 4s"}, judge_plays=False)
    bench.move(2, "play", ["3s", "9c"], pattern="pair", rank="A")
    with pytest.raises(Refused, match="known pattern"):
        bench.move(2, "play", ["4s"], pattern="<b>", rank="4")


@pytest.mark.parametrize(("order", "level"), [(ONE_TWO, 5), (ONE_THREE, 4), (ONE_FOUR, 3)])
def test_the_partners_place_decides_the_gain(order, level):
    assert finish(order).result == state_after(order, (level, 2))


@pytest.mark.parametrize(
    ("levels", "order", "after", "failures", "winners"),
    [
        ((13, 5), ONE_TWO, [14, 5], [0, 0], []),
        ((14, 5), ONE_TWO, [14, 5], [0, 0], [0, 2]),
        ((14, 5), ONE_THREE, [14, 5], [0, 0], [0, 2]),
        ((14, 5), ONE_FOUR, [14, 5], [1, 0], []),
        ((14, 5), [1, 3, 0, 2], [14, 8], [1, 0], []),
        # The deal is at team 0's level, so it is not team 1's own A.
        ((5, 14), [1, 3, 0, 2], [5, 14], [0, 0], []),
        ((14, 14), [1, 3, 0, 2], [14, 14], [1, 0], []),
    ],
)
def test_ace_must_be_played(levels, order, after, failures, winners):
    bench = finish(order, state_after(ONE_THREE, levels), rules="online")
    assert bench.result == state_after(order, after, deals=2, failures=failures, winners=winners)
    assert facts(bench).get("Match result") == ("seats 0 and 2 win" if winners else None)


def test_only_online_sends_a_third_failure_back_to_two():
    result = finish(ONE_FOUR, state_after(ONE_TWO, (14, 5), failures=[2, 0]), rules="online").result
    assert (result["levels"], result["failures"]) == ([2, 5], [0, 0])
    assert finish(ONE_FOUR, state_after(ONE_TWO, (14, 5))).result["failures"] == [0, 0]


@pytest.mark.parametrize(
    ("rules", "other", "result"),
    [("competition", 9, "seats 1 and 3 win"), ("competition", 8, "a draw"), ("online", 9, None)],
)
def test_the_24th_deal(rules, other, result):
    bench = finish(ONE_FOUR, state_after(ONE_TWO, (7, other), deals=23), rules=rules)
    game = create_game("guandan", {"rules": rules})
    assert facts(bench).get("Match result") == result
    assert game.is_over(bench.result) is bool(result)
    assert game.allows_state(bench.result) is not bool(result)


@pytest.mark.parametrize(
    "change",
    [
        *(
            {key: junk}
            for key in state_after([])
            for junk in (None, "1", True, -1, [[0], [1]], {}, [0, 2, 1])
        ),
        {"deals": 0},
        {"levels": [1, 7]},
        {"levels": [7, 15]},
        {"failures": [1, 0]},
        {"levels": [14, 7], "failures": [3, 0]},
        {"order": [0, 1, 1, 3]},
        {"order": [0, True, 2, 3]},
        {"order": [0, 2, 1, 3]},
        {"winners": [0, 2]},
        {"extra": 1},
    ],
)
def test_a_malformed_or_finished_state_is_rejected(change):
    game = create_game("guandan", {"rules": "online"})
    assert game.allows_state(state_after(ONE_THREE))
    assert not game.allows_state(state_after(ONE_THREE) | change)


def test_a_row_can_be_set_against_its_preset():
    assert create_game("guandan", {"rules": "online", "longest_bomb": 10}).options == {
        "rules": "online",
        "deal_limit": "none",
        "failing_at_ace": "back-to-two",
        "longest_bomb": 10,
        "refusal": "allowed",
        "equal_tributes": "third-place",
        "judge_plays": True,
        "tribute": True,
    }


@pytest.mark.parametrize("order", [ONE_THREE, ONE_FOUR])
def test_last_place_pays_its_highest_card_wilds_excepted_and_leads(order):
    payer = order[3]
    bench = stacked({0: "Ts", payer: "7h As"}, state_after(order))
    bench.move(payer, "tribute", ["As"])
    bench.move(0, "return", ["Ts"])
    assert (bench.hand(0)[-1], bench.hand(payer)[-1]) == ("As", "Ts")
    assert offered(bench) == {payer: ["play"]}


@pytest.mark.parametrize(
    ("held", "action", "cards", "why"),
    [
        ("7h As", "tribute", "7h", "wild"),
        ("7s As", "tribute", "As", "highest card"),
        ("BJ BJ", "tribute", "BJ", "must refuse"),
        ("BJ", "refuse", "BJ", "both big jokers"),
        ("BJ SJ", "refuse", "BJ SJ", "both big jokers"),
    ],
)
def test_a_bad_tribute_is_refused(held, action, cards, why):
    with pytest.raises(Refused, match=why):
        stacked({3: held}, state_after(ONE_THREE)).move(3, action, cards.split())


def test_a_higher_card_that_stays_closed_is_only_noted():
    bench = stacked({3: "SJ As"}, state_after(ONE_THREE), closed=[3], refusal="allowed")
    bench.move(3, "tribute", ["As"])
    [(seat, rule)] = bench.table.unchecked
    assert seat == 3 and "highest card" in rule.en


@pytest.mark.parametrize(
    ("order", "held"), [(ONE_THREE, {3: "BJ BJ"}), (ONE_TWO, {1: "BJ BJ"}), (ONE_TWO, {1: "BJ", 3: "BJ"})]
)
def test_both_big_jokers_refuse_and_first_place_leads(order, held):
    bench = stacked(held, state_after(order))
    for seat, cards in held.items():
        bench.move(seat, "refuse", cards.split())
        assert len(bench.hand(seat)) == 27
    assert offered(bench) == {0: ["play"]}


def test_two_payers_with_a_big_joker_each_may_pay_only_online():
    with pytest.raises(Refused, match="must refuse"):
        stacked({1: "BJ", 3: "BJ"}, state_after(ONE_TWO)).move(1, "tribute", ["BJ"])
    bench = stacked({1: "BJ", 3: "BJ"}, state_after(ONE_TWO), rules="online")
    bench.move(1, "tribute", ["BJ"])
    assert offered(bench) == {3: ["tribute"]}


def test_one_big_joker_refuses_nothing_however_often_it_is_shown():
    bench = stacked({1: "BJ"}, state_after(ONE_TWO))
    bench.move(1, "refuse", ["BJ"])
    assert offered(bench) == {1: ["tribute", "refuse"], 3: ["tribute", "refuse"]}
    with pytest.raises(Refused, match="both big jokers"):
        bench.move(1, "refuse", ["BJ"])


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("rules", "one", "three", "pays_first"),
    [
        ("competition", "7s", "SJ", 3),
        ("online", "SJ", "7s", 1),
        ("competition", "7s", "7c", 1),
        ("online", "7s", "7c", 3),
    ],
)
def test_two_tributes_and_two_returns_come_in_either_order(step, rules, one, three, pays_first):
    paid, back = {1: one, 3: three}, {0: "3s", 2: "4s"}
    bench = stacked(paid | back, state_after(ONE_TWO), rules=rules)
    for seat in (1, 3)[::step]:
        bench.move(seat, "tribute", [paid[seat]])
    for seat in (0, 2)[::step]:
        assert bench.turned == []
        bench.move(seat, "return", [back[seat]])
        assert not bench.table.moves[-1].faces
    last = [bench.hand(seat)[-1] for seat in (0, 2, pays_first, 4 - pays_first)]
    assert last == [paid[pays_first], paid[4 - pays_first], "3s", "4s"]
    assert (bench.turned, offered(bench)) == ([["3s"], ["4s"]], {pays_first: ["play"]})


def ready_to_return(order, held, closed=()):
    bench = stacked({0: held, 1: "7c", 3: "SJ"}, state_after(order), closed)
    for seat in list(bench.offers):
        bench.move(seat, "tribute", ["SJ" if seat == 3 else "7c"])
    return bench


@pytest.mark.parametrize("order", [ONE_THREE, ONE_TWO])
@pytest.mark.parametrize("card", ["Js", "7s"])
def test_a_high_or_level_card_is_refused_at_once_while_a_low_one_is_held(order, card):
    with pytest.raises(Refused, match="10 or lower"):
        ready_to_return(order, "Js 7s 3s").move(0, "return", [card])


def test_a_hand_with_no_low_card_returns_its_lowest():
    held = "Js " + " ".join(rank + suit for rank in "QKA" for suit in "shdc" * 2)[3:]
    with pytest.raises(Refused, match="lowest"):
        ready_to_return(ONE_THREE, held + " 7s 7s 7d").move(0, "return", ["Ks"])
    bench = ready_to_return(ONE_THREE, held + " 7s 7s 7d")
    bench.move(0, "return", ["Js"])
    assert bench.hand(3)[-1] == "Js"


def test_an_unseen_return_is_judged_when_exposed():
    bench = ready_to_return(ONE_TWO, "Js 3s", closed=[0])
    bench.move(0, "return", ["Js"])
    with pytest.raises(Refused, match="10 or lower"):
        bench.move(2, "return", [min(bench.hand(2))])


def test_a_low_return_leaves_nothing_unchecked_though_the_hand_is_closed():
    bench = ready_to_return(ONE_TWO, "Js 3s", closed=range(0, 108, 4))
    bench.move(0, "return", ["3s"])
    bench.move(2, "return", [min(bench.hand(2))])
    assert not bench.table.unchecked


def bot_match(seed, **options):
    """Play a match to its end, and count the kinds of move in it."""
    game, rng, seen = create_game("guandan", options), Random(seed), Counter()
    state = game.first_state()
    while not game.is_over(state):
        bench = Bench(game, rng.sample(game.faces, 108), state=state)
        while bench.offers:
            choice = choose(bench.deal, bench.offers, rng)
            bench.play(choice)
            seen[choice.args.get("pattern", choice.action)] += 1
            seen["wild"] += bench.deal.level + "h" in choice.cards
        seen[f"{sum(move.action.name == 'tribute' for move in bench.table.moves)} paid"] += 1
        state = bench.result
    assert "Match result" in facts(bench)
    return seen


@pytest.mark.parametrize("rules", ["competition", "online"])
def test_bots_finish_matches_and_reach_every_kind_of_move(rules):
    seen = sum((bot_match(seed, rules=rules) for seed in range(6)), Counter())
    assert seen.keys() >= {*PATTERNS, "wild", "pass", "refuse", "return", "1 paid", "2 paid"}


def test_bots_finish_matches_under_house_rules():
    assert bot_match(1, judge_plays=False).keys() >= {"other", "tribute"}
    assert not bot_match(1, tribute=False).keys() & {"tribute", "refuse", "return"}
