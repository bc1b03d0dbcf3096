"""A definition in plain words."""

import pytest

from fairdeal.games import GAMES, create_game
from fairdeal.reporting import summarise_definition
from tests.reporting.own_games import LOOSE, PEEK, move


def words(definition=PEEK, *, full=True, language="en", **changes):
    game = create_game(definition if isinstance(definition, str) else {**definition, **changes}, {})
    return summarise_definition(game, full=full).to_json(language)["words"]


def test_only_a_version_2_definition_has_a_summary_and_each_language_has_all_of_it():
    for name, about in GAMES.items():
        summary = summarise_definition(create_game(name, {}), full=True)
        assert (summary is None) == (about.definition is None)
        for line in (line for part in summary.parts for line in part.lines) if summary else ():
            assert line.en.isascii() or "♥" in line.en
            assert not line.zh.isascii() and "{" not in line.en + line.zh


@pytest.mark.parametrize(
    ("deck", "said"),
    [
        ([{"set": "standard", "copies": 2}], "104 cards in all: 2 sets of the 52 playing cards"),
        ([{"set": "standard"}, {"faces": ["As"], "copies": 5}], "playing cards, exactly 5 of A♠"),
        ([{"set": "standard"}, {"faces": ["2h", "As"], "copies": 0}], "playing cards, without 2♥ A♠"),
        ([{"set": "jokers"}, {"set": "flowers"}, {"set": "jokers", "copies": 0}], "in all: the 8 flowers"),
        ([{"set": "color-cards"}], "108 cards in all: the 108 colour cards"),
    ],
)
def test_the_deck_is_told_as_it_comes_out(deck, said):
    assert words(deck=deck)["deck"][0].endswith(said)


@pytest.mark.parametrize(
    ("opening", "said"),
    [
        ([], ["no seat gets a card"]),
        (
            [move("stock", "hand", seat="each", count=n, public=n == 1) for n in (2, 1)],
            ["each seat gets 2 cards and 1 card face up"],
        ),
        (
            [move("stock", "hand", seat="each", count="all")],
            ["at a table of 2, each seat gets 6 cards", "at a table of 3, each seat gets 4 cards"],
        ),
        (
            [move("stock", "hand", seat=-1, count=2)],
            [
                f"at a table of {seats}, NOT equal: the seats in a deal, from the lowest up, "
                f"get {sizes} cards"
                for seats, sizes in ((2, "0 and 2"), (3, "0, 0 and 2"))
            ],
        ),
        (
            [move("stock", "hand", seat=seat, count=1, public=seat == 1) for seat in (1, 2, 3)],
            [
                "at a table of 2, NOT equal: the seats in a deal, from the lowest up, get 2 and 1 cards",
                "at a table of 3, NOT alike: each seat gets 1 card, but some get them face up or "
                "in other places",
            ],
        ),
    ],
)
def test_what_each_seat_is_dealt(opening, said):
    assert words(opening=opening)["dealt"] == said


def test_cards_that_lie_before_a_seat_are_dealt_to_it_and_are_not_shared():
    said = words("zha-jin-hua")
    assert said["dealt"] == ['each seat gets 3 cards face down in its "cards not looked at"']
    assert said["left_to_table"] == ["nothing"]


def test_an_action_says_who_how_often_when_and_what():
    action = {
        "name": "pass",
        "title": "passes",
        "by": "any",
        "per_seat": 1,
        "per_deal": 3,
        "args": {"why": "word"},
        "when": [{"before_own": ["done"], "stock": {"least": 1, "most": 4}}, {"seats_in": {"most": 1}}],
        "effects": [
            move("hand", "hand", to_seat=-1, choose=2),
            move("board", "hand", count=1, or_fewer=True),
            {"type": "roll", "name": "coin", "sides": ["heads", "tails"]},
            {"type": "rest", "seat": "each"},
        ],
    }
    assert words(actions=[{"name": "done", "by": "table"}, action])["actions"] == [
        "done: by the table, any number of times. When: at any time. Effect: it is only logged, and moves no "
        "card.",
        'pass ("passes"): by any seat, even one that is out, at most once by each seat and at most 3 times '
        "in a deal. It gives: why (a word). When: before the seat's own done and the stock has 1 to 4 cards; "
        "or at most 1 seat is in. Effect: move exactly 2 cards of the mover's choice from the hand of the "
        "mover to the hand of seat number 1 before the mover, hidden; then move the top 1 card (or as many "
        'as there are) from "board" to the hand of the mover, for all to see; then roll a die for "coin", '
        'with the sides "heads", "tails"; then for each seat that is in, put that seat at rest, so that no '
        "round waits for it.",
    ]


def test_the_piles_the_end_and_the_reshuffle():
    said = words(reshuffle={"pile": "board", "keep": 1})
    assert said["piles"] == ["muck: the table's, face down", "board: the table's, face up"]
    assert (said["end"], words()["reshuffle"]) == (["after done"], ["none"])
    assert said["reshuffle"][0].endswith('"board" is shuffled into a new stock, but for its top 1 card')


def test_what_is_left_to_the_table():
    strict, loose = (summarise_definition(create_game(each, {})) for each in (PEEK, LOOSE))
    assert (strict.left_to_table, strict.parts[-1].lines[0]) == ([], ("nothing", "无"))
    assert loose.left_to_table == ["optional-draw", "table-picks-seat", "unguarded-end", "play-decided-cards"]
    assert loose.dealt == {2: [3, 2], 3: [3, 2, 2]}
    optional, picks, _, shared = (line.en for line in loose.parts[-1].lines)
    assert all(line.endswith(': "x\'. Key pinned: yes\\n"') for line in (optional, picks))
    assert '"muck"' in shared


def test_a_report_stays_brief_whatever_the_definition():
    gifts = [{**LOOSE["actions"][-1], "name": f"gift-{number}"} for number in range(60)]
    deck = [{"faces": [f"{copies}-{n}" for n in range(10)], "copies": copies} for copies in range(1, 14)]
    brief, full = (str(words(LOOSE, full=full, actions=gifts, deck=deck)) for full in (False, True))
    assert len(brief) < 2000 and "and 52 more" in brief
    assert "13-9" in full and "gift-59" in full
