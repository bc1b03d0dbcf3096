import json
from contextlib import suppress
from pathlib import Path

import pytest

from fairdeal.errors import InputError
from fairdeal.files.reading import read_game
from fairdeal.games.catalog import HOMES
from fairdeal.simulation.demo import CHEATS, play_match
from fairdeal.verification.bundles import verify
from tests.support import exhaustive_except

EXAMPLES = Path(__file__).parents[2] / "examples"
OWN_GAMES = {name: read_game(EXAMPLES / f"{name}.json") for name in ("omaha", "bridge")}
SHOES = ("blackjack", "baccarat")
# The shoes and the shipped definitions are in test_defined_cheats.py.
ALL_GAMES = (*(name for name in HOMES if name not in SHOES), *OWN_GAMES)
OWN_GAMES["uneven"] = {
    **OWN_GAMES["omaha"],
    "faces": list("abcdefgh"),
    "seats": {"least": 1, "most": 2},
    "hands": [[0], [1, 2, 3]],
    "stages": [],
}
MAHJONGS = tuple(name for name in HOMES if name.startswith("mahjong-"))

EXPECTED = {
    "duplicate-card": ("failed", "bad-shuffle-proof"),
    "swap-deck": ("failed", "deck-not-locked"),
    "swap-seats": ("failed", "wrong-card"),
    "wrong-card": ("failed", "wrong-card"),
    "false-opening": ("failed", "bad-decryption-proof"),
    "late-commitment": ("failed", "late-commitment"),
    "double-commitment": ("failed", "double-commitment"),
    "equivocate": ("failed", "log-mismatch"),
    "forge-move": ("failed", "forged-move"),
    "short-tribute": ("failed", "hand-rule-broken"),
    "skip-card": ("failed", "wrong-card"),
    "extra-draw": ("failed", "illegal-move"),
    "stack-reshuffle": ("failed", "wrong-batch-cards"),
    "loaded-dice": ("failed", "wrong-roll"),
    "late-exchange": ("failed", "hidden-move-changed"),
    "false-win": ("failed", "hand-rule-broken"),
    "withhold-reveal": ("incomplete", "contribution-withheld"),
    "drop-my-randomness": ("incomplete", "own-contribution-missing"),
    "abort-and-redeal": ("incomplete", "deal-aborted"),
    "omit-deal": ("incomplete", "deal-not-exported"),
    "omit-opening": ("incomplete", "card-not-opened"),
    "preopened-matches": ("incomplete", "other-deal-open"),
    "decoy-match": ("incomplete", "other-deal-open"),
    "empty-seal": ("incomplete", "own-contribution-missing"),
    "stale-move": ("failed", "forged-move"),
    "wrong-lane": ("failed", "wrong-card"),
    "chosen-draw": ("failed", "wrong-card"),
    "house-draws": ("failed", "illegal-move"),
    "other-definition": ("failed", "wrong-definition"),
    "run-ahead": ("incomplete", "dealer-ran-ahead"),
    "early-close": ("incomplete", "deal-aborted"),
}
ALSO_TRUE = {
    # At a table of one, that leaves no contribution at all.
    "drop-my-randomness": {"no-contributions"},
    "empty-seal": {"no-contributions"},
    # A seat that got the wrong cards goes on to play some that the rules gave to another.
    "swap-seats": {"card-not-held"},
    "skip-card": {"card-not-held", "wrong-public-card", "hand-rule-broken"},
}
ONLY_IN = {
    "short-tribute": ("guandan",),
    "skip-card": ("color-cards", *MAHJONGS),
    "extra-draw": ("color-cards", *MAHJONGS),
    "stack-reshuffle": ("color-cards",),
    "loaded-dice": MAHJONGS,
    "late-exchange": ("mahjong-xueliu", "mahjong-hongzhong-xueliu"),
    "false-win": (*MAHJONGS, "doudizhu"),
    # This bridge has no stages, and so may end as soon as it is dealt.
    "early-close": tuple(game for game in ALL_GAMES if game != "bridge"),
    **dict.fromkeys(("wrong-lane", "chosen-draw", "house-draws", "other-definition", "run-ahead"), ()),
}
CASES = [(kind, game) for kind in EXPECTED for game in ONLY_IN.get(kind, ALL_GAMES)]
# Each cheat in the cheapest game that has it, and each other game with a cheat or two.
QUICK_CASES = [
    *((kind, game) for kind in EXPECTED for game in ONLY_IN.get(kind, ["short-deck"])[:1]),
    ("duplicate-card", "guandan"),
    ("wrong-card", "doudizhu"),
    ("false-win", "doudizhu"),
    ("skip-card", "mahjong-bengbu"),
    ("swap-deck", "mahjong-hongzhong"),
    ("extra-draw", "mahjong-hongzhong-xueliu"),
    ("false-opening", "omaha"),
    ("swap-seats", "bridge"),
]


def reasons(report):
    return {finding.code for finding in report.findings if finding.severity != "note"}


def check_cheat(kind, game, deals, seed, **settings):
    played = play_match(OWN_GAMES.get(game, game), deals, cheat=kind, seed=seed, **settings)
    report = verify(played.bundles[0], played.receipts[0])
    verdict, code = (
        ("failed", "illegal-move") if (kind, game) == ("false-win", "doudizhu") else EXPECTED[kind]
    )
    assert (report.verdict, reasons(report) - ALSO_TRUE.get(kind, set())) == (verdict, {code})
    affected = 2 if kind == "abort-and-redeal" else 1
    verdicts = ["verified"] * (played.deals - affected) + [verdict] * affected
    assert [deal.verdict for deal in report.deals] == verdicts
    return played


def test_every_cheat_has_an_expectation():
    assert list(CHEATS) == list(EXPECTED)


@pytest.mark.parametrize(("kind", "game"), exhaustive_except(CASES, *QUICK_CASES))
def test_a_cheat_gets_its_verdict_and_no_other_reason(kind, game):
    # An honest deal comes first where that is cheap, and in one game for a cheat that only some have.
    deals = 2 if game == "short-deck" or game in ONLY_IN.get(kind, ())[:1] else 1
    played = check_cheat(kind, game, deals, f"{kind} {game}")
    assert played.deals == (max(deals, 2) if kind in ("omit-deal", "abort-and-redeal") else deals)


@pytest.mark.parametrize("kind", ONLY_IN)
def test_a_cheat_says_where_it_does_not_apply(kind):
    for game in set(ALL_GAMES) - set(ONLY_IN[kind]):
        with pytest.raises(InputError, match=f"{kind} does not apply to"):
            play_match(OWN_GAMES.get(game, game), 2, cheat=kind)


@pytest.mark.parametrize(
    "kind", exhaustive_except([kind for kind, game in CASES if game == "holdem"], "omit-deal")
)
def test_a_cheat_works_with_two_seats(kind):
    check_cheat(kind, "holdem", 1, "heads up", seats=2)


@pytest.mark.parametrize("seats", [2, 10])
@pytest.mark.parametrize(
    "kind", exhaustive_except(["skip-card", "extra-draw", "stack-reshuffle"], "skip-card")
)
def test_a_cheat_on_draws_works_at_the_smallest_and_largest_table(kind, seats):
    check_cheat(kind, "color-cards", 1, "table size", seats=seats)


def test_swapping_seats_leaves_the_banker_its_fourteenth_tile():
    # The bank passes on each deal, so in one of any three running it lies with a swapped seat.
    for deals in (1, 2, 3):
        check_cheat("swap-seats", "mahjong-hongzhong", deals, "banker")


def test_seats_with_hands_of_different_sizes_can_be_swapped():
    check_cheat("swap-seats", "uneven", 1, "uneven")


@pytest.mark.parametrize(
    "kind", exhaustive_except([kind for kind in EXPECTED if kind not in ONLY_IN], "swap-seats", "wrong-card")
)
def test_a_table_of_one_has_every_cheat_that_needs_no_accomplice(kind):
    if kind in ("swap-seats", "late-commitment", "double-commitment", "withhold-reveal", "stale-move"):
        with pytest.raises(InputError, match="fewer than 2 seats"):
            play_match(OWN_GAMES["uneven"], 1, cheat=kind, seats=1)
    else:
        check_cheat(kind, "uneven", 1, "solo", seats=1)


def test_a_cheat_still_happens_when_the_match_ends_early(monkeypatch):
    monkeypatch.setattr("fairdeal.games.guandan.match.Standing.is_over", lambda self, rules: self.deals >= 2)
    assert check_cheat("swap-deck", "guandan", 5, "short match").deals == 2


@pytest.mark.parametrize("kind", ["equivocate", "forge-move", "wrong-card"])
def test_some_cheats_show_only_against_the_receipt(kind):
    played = play_match("holdem", 1, cheat=kind, seed="alone")
    report = verify(played.bundles[0])
    assert report.proofs_hold
    # The second log of `equivocate` is played by automatic moves.
    assert reasons(report) - {"folded-automatically"} == {"no-receipt"}


@pytest.mark.parametrize(
    ("game", "deals", "settings", "seeds"),
    [
        ("guandan", 2, {"options": {"rules": "competition"}}, 1),
        ("guandan", 2, {"options": {"rules": "online"}}, 1),
        ("holdem", 2, {}, 2),
        ("holdem", 1, {"seats": 9}, 1),
        ("short-deck", 2, {"seats": 2}, 2),
        ("short-deck", 1, {"seats": 6}, 1),
        *((game, 1, {}, 1) for game in ("doudizhu", "color-cards", *MAHJONGS)),
    ],
)
def test_an_honest_match_verifies_for_every_seat(game, deals, settings, seeds):
    for seed in range(seeds):
        played = play_match(game, deals, seed=f"{settings} {seed}", **settings)
        assert played.bundles.keys() == {None, *played.receipts}
        for seat, receipt in played.receipts.items():
            report = verify(played.bundles[seat], receipt)
            assert (report.verdict, reasons(report), len(report.deals)) == ("verified", set(), deals)
        assert verify(played.bundles[None]).proofs_hold


@pytest.mark.parametrize("cheat", [None, "swap-seats"])
def test_the_seed_decides_every_byte(cheat):
    def files(seed):
        played = play_match("short-deck", 2, cheat=cheat, seed=seed)
        return json.dumps([played.bundles, played.receipts])

    assert files("one") == files("one") != files("two")
    assert files(None) != files(None)


@pytest.mark.parametrize("cheat", [None, "equivocate"])
def test_progress_counts_each_deal_once(cheat):
    told = []
    play_match("short-deck", 3, cheat=cheat, seed="progress", progress=lambda *step: told.append(step))
    assert told == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize(
    ("game", "deals", "settings", "message"),
    [
        ("holdem", 0, {}, "from 1 to 10000"),
        ("holdem", 10_001, {}, "from 1 to 10000"),
        ("holdem", 1, {"seats": 10**12}, "from 1 to 10 seats"),
        ("guandan", 1, {"seats": 3}, "takes 4 seats"),
        ("chess", 1, {}, "no game chess"),
        ("holdem", 1, {"cheat": "palm"}, "no cheat palm"),
        ("holdem", 3, {"cheat": "short-tribute"}, "does not apply to holdem"),
        ("guandan", 3, {"cheat": "short-tribute", "options": {"tribute": False}}, "does not apply"),
        ("guandan", 1, {"cheat": "short-tribute"}, "at least 2 deals"),
    ],
)
def test_an_impossible_request_names_its_cause(game, deals, settings, message):
    with pytest.raises(InputError, match=message):
        play_match(game, deals, **settings)


@pytest.mark.parametrize("cheat", exhaustive_except(CHEATS, "forge-move", "stale-move", "run-ahead"))
def test_no_cheat_draws_the_warning_that_is_meant_for_operators(cheat, monkeypatch):
    warned = []
    monkeypatch.setattr("fairdeal.dealer.dealer._warn_of_unstated_auto", lambda: warned.append(cheat))
    with suppress(InputError):
        play_match("house-holdem", 1, seats=2, cheat=cheat, seed=cheat)
    assert warned == []
