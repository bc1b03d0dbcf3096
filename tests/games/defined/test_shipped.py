"""Each shipped definition allows the house rules that it is there for, and keeps its cards hidden."""

import re
from collections import Counter

import pytest

from fairdeal.core.hashes import game_hash
from fairdeal.games import GAMES, create_game
from fairdeal.games.catalog import SHIPPED, check_definition
from fairdeal.games.defined.rules import MOVER, THE_HAND
from fairdeal.text import plain
from tests.games.scripted_table import Scripted
from tests.support import ROOT, exhaustive_except

both_draws = pytest.mark.parametrize("draws", exhaustive_except(("lanes", "fresh"), "lanes"))
NOTHING = {0: set(), 1: set()}


def test_each_is_the_one_that_the_specification_lists_and_is_valid():
    page = (ROOT / "spec" / "defined-games.md").read_text(encoding="utf-8")
    listed = dict(re.findall(r"^\| `([a-z-]+)` \| 1 \| `([0-9a-f]{64})` \|$", page, re.M))
    assert listed == {name: game_hash(GAMES[name].definition) for name in SHIPPED}
    for name in SHIPPED:
        assert create_game(check_definition(GAMES[name].definition), {}).about.name == "custom"


def test_the_manual_names_each_ones_moves():
    page = (ROOT / "docs" / "games.md").read_text(encoding="utf-8")
    bets = re.search(r"Poker's \*bets\* are (.*?)\.", page)[1]
    for name in SHIPPED:
        [row] = re.findall(rf"^\| [^|]*`{name}`[^|]*\|(.*)", page, re.M)
        listed = set(re.findall("`(.*?)`", row.replace("the bets", bets)))
        assert listed - {"north"} == create_game(name, {}).rules.actions.keys() - {"north"}


@pytest.mark.parametrize("name", SHIPPED)
def test_each_has_both_languages_and_an_end_that_needs_the_seats(name):
    game = create_game(name, {})
    rules = game.rules
    titles = [
        rules.title,
        *(pile.title for pile in rules.piles),
        *(r.action.title for r in rules.actions.values()),
    ]
    assert all(re.search("[一-龥]", title.zh) and title.en.isascii() for title in titles)
    assert [face for face in game.faces if game.face_name(face) == plain(face)] == []
    for seats in rules.seats:
        freedoms = game.freedoms(seats)
        assert not (freedoms.unguarded_end or freedoms.unequal_hands or freedoms.seat_choices)
        assert not freedoms.optional_draws


@pytest.mark.parametrize("name", [name for name in SHIPPED[:10] if name not in ("zha-jin-hua", "sheng-ji")])
def test_only_a_seat_shows_its_own_cards(name):
    for rule in create_game(name, {}).rules.actions.values():
        for effect in rule.card_effects:
            if effect.source is THE_HAND:
                assert (effect.seat, effect.to_seat) == (MOVER, None)
            elif effect.source.face == "down":
                assert effect.source.name == "kitty"


@pytest.mark.parametrize(
    ("name", "size", "counts"),
    [
        ("pao-de-kuai", 48, {"2s": 1, "2h": 0, "As": 0, "Ah": 1}),
        ("sheng-ji", 108, {"2s": 2, "BJ": 2}),
        ("house-color-cards", 108, {"red-0": 1, "red-1": 2, "wild": 4}),
        ("house-mahjong", 144, {"5m": 4, "8f": 1}),
        ("riichi", 136, {"0m": 1, "5m": 3, "0s": 1, "7z": 4}),
        ("riichi-three", 108, {"1m": 4, "2m": 0, "0m": 0, "5m": 0, "0p": 1, "5p": 3}),
    ],
)
def test_the_decks(name, size, counts):
    deck = Counter(create_game(name, {}).faces)
    assert (deck.total(), {face: deck[face] for face in counts}) == (size, counts)


@both_draws
def test_holdem_at_ten_seats_runs_it_twice_after_an_all_in(draws):
    table = Scripted("house-holdem", 10, draws=draws)
    table.each("fold", range(2, 10))
    table.do(0, "raise", amount=20)
    table.refuses(None, "flop")
    table.do(1, "call", amount=20)
    [(flop, source, target)] = table.do(None, "flop")
    assert (len(flop), source, target) == (3, "stock", "board")
    table.do(1, "all-in", amount=80)
    table.refuses(None, "turn")
    table.do(0, "call", amount=80)
    table.refuses(None, "second-turn")
    table.refuses(1, "twice-from-flop")
    table.do(1, "twice-from-turn")
    # Seat 0 has chips left, but nobody to bet against.
    boards = [table.do(None, street)[0][0][0] for street in ("turn", "river")]
    # Neither an extra street nor a missing one lets the table choose among the second board's cards.
    table.refuses(None, "second-flop")
    table.refuses(None, "second-river")
    boards += table.do(None, "second-turn")[0][0]
    table.cannot_close()
    boards += table.do(None, "second-river")[0][0]
    assert len({*flop, *boards}) == 7
    codes = table.verified()
    assert codes[0] == set()
    assert codes[9] == ({"drawn-without-you"} if draws == "fresh" else set())


def test_the_rabbit_is_the_board_that_would_have_come_and_one_card_can_be_shown():
    played, folded = Scripted("house-holdem", 2), Scripted("house-holdem", 2)
    folded.do(0, "fold")
    folded.refuses(1, "fold")
    folded.refuses(None, "flop")
    folded.do(0, "rabbit")
    for street in ("flop", "turn", "river"):
        played.each("check")
        assert folded.do(None, street) == played.do(None, street)
    shown, kept = folded.hand(0)
    folded.do(0, "show", [shown])
    assert folded.verified() == NOTHING
    assert shown in folded.told(1) and kept not in folded.told(1)


@both_draws
def test_omaha_deals_four_cards_to_ten_seats(draws):
    table = Scripted("omaha", 10, draws=draws)
    for street in ("flop", "turn", "river"):
        table.each("check")
        table.do(None, street)
    table.each("check")
    assert {len(table.hand(seat)) for seat in range(10)} == {4}
    assert not any(table.verified().values())


@both_draws
def test_studs_cards_arrive_street_by_street(draws):
    table = Scripted("stud", 7, draws=draws)
    for held, street in enumerate(("fourth", "fifth", "sixth", "seventh"), 3):
        assert len(table.hand(0)) == held
        table.each("check")
        table.do(None, street)
    table.each("check")
    assert [face in table.told(1) for face in table.hand(0)] == [False, False, True, True, True, True, False]
    assert not any(table.verified().values())


@both_draws
def test_a_draw_replaces_as_many_as_were_discarded(draws):
    table = Scripted("five-card-draw", 5, draws=draws)
    table.refuses(0, "draw")
    table.each("check")
    table.do(None, "open-draw")
    for seat, count in enumerate((5, 0, 2, 5, 5)):
        old = table.hand(seat)
        moved = table.do(seat, "draw", old[:count])
        assert [len(cards) for cards, _, _ in moved] == [count, count] * (count > 0)
        assert len(table.hand(seat)) == 5 and set(old) & set(table.hand(seat)) == set(old[count:])
        assert not set(old) & table.told((seat + 1) % 5)
    table.refuses(0, "draw")
    table.each("check")
    assert not any(table.verified().values())


def test_zha_jin_huas_cards_reach_the_device_only_when_it_looks_and_a_compare_is_private():
    table = Scripted("zha-jin-hua", 3)
    table.do(0, "call", amount=1)
    assert table.told(0) == set() and table.hand(0) == []
    table.do(0, "look")
    assert table.told(0) == set(table.hand(0)) and len(table.hand(0)) == 3
    table.do(0, "compare", opponent=1)
    assert len(table.told(0)) == 6 and table.told(1) == set(table.hand(0)) and table.told(2) == set()
    table.do(None, "beaten", loser=1)
    assert not any(table.verified().values())
    story = table.reports[0].deals[0].story
    assert (story.dealt, set(story.glimpsed)) == (table.hand(0), table.told(0) - set(table.hand(0)))


@both_draws
def test_niu_nius_fifth_card_comes_after_the_bid_for_the_bank(draws):
    table = Scripted("niu-niu", 10, draws=draws)
    table.refuses(None, "bank", banker=0)
    table.each("bid", multiple=2)
    table.refuses(None, "fifth")
    table.do(3, "toss")
    table.do(None, "bank", banker=3)
    table.each("bet", range(3), amount=5)
    assert len(table.told(0)) == 4
    table.do(None, "fifth")
    for seat in range(10):
        table.do(seat, "show", table.hand(seat))
    assert not any(table.verified().values())


@pytest.mark.parametrize("name", ["house-doudizhu", "pao-de-kuai"])
def test_any_bidding_open_hands_and_a_wild_rank(name):
    table = Scripted(name, 3)
    for seat in (2, 0, 1, 2):
        table.do(seat, "bid", points=seat + 1)
    table.do(1, "show", table.hand(1))
    if name == "house-doudizhu":
        [(kitty, _, _)] = table.do(2, "take")
        assert set(kitty) <= table.told(0) and len(table.hand(2)) == 20
        table.refuses(0, "take")
    table.do(2, "wild")
    # The first batch's seed is public from the start, so the wild rank needs one of its own.
    assert table.dealer.status.batch == 2 and table.dealer.rolled_since(0)[-1].name == "wild"
    table.refuses(2, "wild")
    table.do(2, "play", table.hand(2)[1:])
    table.cannot_close()
    table.do(2, "play", table.hand(2))
    assert table.verified()[0] == ({"play-decided-cards"} if name == "house-doudizhu" else set())


@both_draws
def test_sheng_ji_takes_bids_during_the_deal_and_buries_the_kitty(draws):
    table = Scripted("sheng-ji", 4, draws=draws)
    for dealt in range(1, 26):
        table.refuses(1, "take")
        table.do(None, "deal")
        assert len(table.hand(1)) == dealt
        if dealt == 3:
            table.do(1, "bid", table.hand(1)[:1])
    table.refuses(None, "deal")
    table.do(1, "take")
    buried = table.hand(1)[4:12]
    table.refuses(1, "bury", buried[:7], why="exactly 8")
    table.do(1, "bury", buried)
    assert len(table.told(0) - set(table.hand(0))) <= 1
    table.refuses(None, "show-kitty")
    for seat in range(4):
        table.do(seat, "play", table.hand(seat))
    table.do(None, "show-kitty")
    assert table.verified()[0] == {"play-decided-cards"}
    assert sorted(table.reports[0].deals[0].story.facts[-1].faces) == sorted(buried)


@both_draws
def test_colour_cards_stack_jump_in_quit_and_reshuffle(draws):
    table = Scripted("house-color-cards", 10, draws=draws)
    for seat in (4, 4, 7, 2):
        table.do(seat, "play", table.hand(seat)[:2])
    table.do(3, "quit")
    table.refuses(3, "draw")
    for seat in (0, 0, 0, 1, 1, 2, 2, 4, 5):
        table.do(seat, "draw-four")
    moved = table.do(6, "draw-two")
    assert [(len(cards), source, target) for cards, source, target in moved] == [
        (8, "discards", "stock"),
        (2, "stock", "hand"),
    ]
    table.do(7, "play", table.hand(7))
    codes = table.verified()
    assert "drawn-without-you" in codes[3] - codes[0]
    assert ("play-decided-cards" in codes[0]) == (draws == "lanes")


@both_draws
def test_mahjong_has_flowers_replacements_and_any_claim(draws):
    table = Scripted("house-mahjong", 4, draws=draws)
    table.do(0, "draw")
    assert [target for _, _, target in table.do(0, "flower", table.hand(0)[:2])] == ["flowers", "hand"]
    table.do(0, "concealed-kong", kong := table.hand(0)[:4])
    table.do(0, "draw")
    table.do(0, "discard", discard := table.hand(0)[:1])
    assert table.do(2, "claim", table.hand(2)[:2])[1] == (discard, "discards", "melds")
    table.refuses(3, "claim", table.hand(3)[:2], why="too few cards")
    table.cannot_close()
    table.do(0, "win")
    assert set(kong) <= table.told(3)
    assert not any(table.verified().values())


@pytest.mark.parametrize(("name", "seats", "live"), [("riichi", 4, 70), ("riichi-three", 3, 55)])
@pytest.mark.exhaustive
def test_riichi_ends_with_the_live_wall(name, seats, live):
    table = Scripted(name, seats)
    for turn in range(live):
        table.cannot_close()
        table.do(turn % seats, "draw")
        table.do(turn % seats, "discard", table.hand(turn % seats)[:1])
    table.refuses(0, "draw")
    assert not any(table.verified().values())


def test_riichi_turns_up_dora_after_a_kan_and_ura_after_a_win_in_riichi():
    table = Scripted("riichi", 4)
    table.refuses(0, "dora")
    table.do(0, "kan", table.hand(0)[:4])
    assert table.do(0, "dora")[0][2] == "dora"
    table.do(0, "riichi", table.hand(0)[:1])
    table.refuses(0, "ura")
    table.each("win", (0, 1))
    table.refuses(1, "ura")
    assert table.do(0, "ura")[0][2] == "ura"
    assert not any(table.verified().values())
