"""Every cheat against the shipped definitions, blackjack and baccarat, and against awkward definitions."""

import pytest

from fairdeal.errors import InputError
from fairdeal.games.catalog import GAMES, SHIPPED
from fairdeal.simulation.demo import CHEATS, play_match
from fairdeal.verification.bundles import verify
from tests.simulation.test_demo import EXPECTED, SHOES
from tests.support import exhaustive_except
from vector_builders.defined.writing import SMALL, action, between, definition, draw, move, roll

ALL_GAMES = (*SHIPPED, *SHOES)
MAHJONGS = ("house-mahjong", "riichi", "riichi-three")
LONG_LANES = ("house-holdem", "omaha", "stud", "five-card-draw", "sheng-ji", "house-color-cards", *MAHJONGS)


def all_but(*games):
    return [game for game in ALL_GAMES if game not in games]


ONLY_IN = {
    "swap-seats": all_but("sheng-ji", *SHOES),
    "wrong-card": SHIPPED,
    "skip-card": LONG_LANES,
    "stack-reshuffle": ("house-color-cards",),
    "loaded-dice": ("niu-niu", "house-doudizhu", "pao-de-kuai", "house-color-cards", *MAHJONGS),
    "stale-move": all_but("niu-niu"),
    "wrong-lane": (*LONG_LANES, "niu-niu"),
    "chosen-draw": (*LONG_LANES, "niu-niu", *SHOES),
    "house-draws": SHOES,
    "other-definition": SHIPPED,
    "run-ahead": all_but("zha-jin-hua"),
    **dict.fromkeys(("short-tribute", "extra-draw", "late-exchange", "false-win"), ()),
}
CASES = [(kind, game) for kind in CHEATS for game in ONLY_IN.get(kind, ALL_GAMES)]
QUICK_CASES = [
    ("wrong-lane", "niu-niu"),
    ("chosen-draw", "house-holdem"),
    ("house-draws", "blackjack"),
    ("run-ahead", "stud"),
    ("swap-seats", "zha-jin-hua"),
]
SWITCHES = ("swap-seats", "skip-card", "wrong-lane", "chosen-draw")


def check_cheat(kind, game, deals=1, **settings):
    played = play_match(game, deals, cheat=kind, seed=kind, **settings)
    report = verify(played.bundles[0], played.receipts[0])
    verdict, code = EXPECTED[kind]
    codes = {finding.code for finding in report.findings if finding.check}
    assert report.verdict == verdict
    # A switched card may be told to the seat, or turned up, or both.
    assert codes <= {code, "wrong-public-card"} if kind in SWITCHES else codes == {code}
    return played, [deal.verdict for deal in report.deals]


@pytest.mark.parametrize(("kind", "game"), exhaustive_except(CASES, *QUICK_CASES))
def test_a_cheat_gets_its_verdict_and_no_other_finding(kind, game):
    options = {"decks": 1, "cut": 50} if game in SHOES else {}
    check_cheat(kind, game, seats=max(2, GAMES[game].least_seats), options=options)


@pytest.mark.parametrize("kind", ONLY_IN)
def test_a_cheat_says_where_it_does_not_apply_before_any_deal(kind, monkeypatch):
    monkeypatch.delattr("fairdeal.dealer.dealer.Dealer.start")
    for game in all_but(*ONLY_IN[kind]):
        with pytest.raises(InputError, match=f"{kind} does not apply to {game}"):
            play_match(game, 2, cheat=kind)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "kind", [kind for kind, game in CASES if game == "stud" and kind not in ("skip-card", "wrong-lane")]
)
def test_a_cheat_works_with_fresh_draws(kind):
    check_cheat(kind, "stud", seats=3, options={"draws": "fresh"})


@pytest.mark.parametrize(
    ("kind", "needed", "other"),
    exhaustive_except(
        [
            ("wrong-lane", "lanes", "fresh"),
            ("chosen-draw", "fresh", "lanes"),
            ("run-ahead", "fresh", "lanes"),
        ],
        ("chosen-draw", "fresh", "lanes"),
    ),
)
def test_a_cheat_picks_its_draws_unless_the_user_has(kind, needed, other):
    played, verdicts = check_cheat(kind, SMALL, 2)
    assert played.bundles[0]["header"]["game"]["options"] == {"draws": needed}
    assert verdicts == ["verified", EXPECTED[kind][0]]
    with pytest.raises(InputError, match="does not apply"):
        play_match(SMALL, 1, cheat=kind, options={"draws": other})


def test_another_definition_fails_every_deal_and_leaves_the_shipped_one_as_it_is():
    assert check_cheat("other-definition", "zha-jin-hua", 2, seats=2)[1] == ["failed", "failed"]
    honest = play_match("zha-jin-hua", 1, seats=2, seed="afterwards")
    assert verify(honest.bundles[0], honest.receipts[0]).verdict == "verified"
    assert honest.bundles[0]["header"]["game"]["definition"]["deck"] == [{"set": "standard"}]


NEVER = {"when": [{"stock": {"least": 99}}]}
NO_OPPORTUNITY = {
    "early-close": definition(end=[{}]),
    "forge-move": definition(actions=[], end=[{}]),
    "wrong-card": definition(opening=[move("stock", "own-down", 1, seat="each")]),
    "swap-seats": definition(opening=[draw(seat=1)]),
    "omit-opening": definition(opening=[]),
    "loaded-dice": definition(action("toss", roll("coin", 2), **NEVER)),
    "chosen-draw": definition(action("draw", draw(), **NEVER)),
    "wrong-lane": definition(action("draw", draw()), cards="aaaaaa", seats=between(2, 2)),
    "run-ahead": definition(action("draw", draw(), **NEVER)),
    "stack-reshuffle": definition(
        action("flip", move("stock", "up", 1)), reshuffle={"pile": "up", "keep": 11}
    ),
}


@pytest.mark.parametrize("kind", exhaustive_except(NO_OPPORTUNITY, "early-close", "forge-move"))
def test_a_definition_that_never_gives_a_cheat_its_opportunity_is_said_to_be_one(kind):
    honest = play_match(NO_OPPORTUNITY[kind], 1, seed=kind)
    assert verify(honest.bundles[0], honest.receipts[0]).verdict == "verified"
    with pytest.raises(InputError, match=f"{kind} does not apply to custom"):
        play_match(NO_OPPORTUNITY[kind], 1, cheat=kind, seed=kind)
