"""Typed cards against the proven ones."""

from functools import cache

import pytest

from fairdeal.errors import InputError
from fairdeal.games.catalog import create_game
from fairdeal.reporting.remembered_cards import compare_seen, with_seen
from fairdeal.reporting.report import DealReport
from fairdeal.reporting.stories import Story
from fairdeal.simulation.demo import play_match
from fairdeal.verification.bundles import verify
from vector_builders.cases.script_rig import ScriptRig

HOLDEM = create_game("holdem", {})
STORY = Story(dealt=["As", "Kd"], public=["2c", "3c", "4c", "Qh"], board=["2c", "3c", "4c"])


@cache
def played(game="holdem", deals=2, cheat=None, seed="1"):
    return play_match(game, deals, cheat=cheat, seed=seed)


def report_of(match, seat=0):
    return verify(match.bundles[seat], match.receipts[seat])


def compared(*typed, story=STORY, verdict="verified"):
    [finding] = compare_seen(typed, HOLDEM, [DealReport(3, verdict, story)])
    return finding


def unseen(report, deal):
    story = report.deals[deal - 1].story
    return next(face for face in report.game.faces if face not in (*story.dealt, *story.public))


@pytest.mark.parametrize(
    "typed",
    [
        "Kd As",
        "As",
        "As 2c",
        "3: As",
        "Deal 3 : As",
        "第3局：As",
        "第３局 As",
        "table: Qh",
        "3: As 桌面：Qh Kd",
    ],
)
def test_a_match_is_a_note(typed):
    finding = compared(typed)
    assert (finding.code, finding.severity, finding.deal) == ("seen-matches", "note", 3)


@pytest.mark.parametrize("typed", [["Ah"], ["As As"], ["As", "3: As"], ["table: Ah"], ["table: Qh Qh"]])
def test_a_mismatch_fails_on_the_players_word(typed):
    finding = compared(*typed)
    assert (finding.code, finding.severity, finding.signed) == ("seen-mismatch", "failed", False)
    assert "your word" in finding.text.en
    assert "table:" not in finding.text.en


def test_another_seats_card_is_a_mismatch_that_says_how_to_type_it():
    finding = compared("As Qh")
    assert finding.code == "seen-mismatch"
    assert "showed or played Q♥" in finding.text.en
    assert "桌面：" in finding.text.zh


def test_drawn_and_received_cards_are_the_seats_own():
    assert compared("As 5d 6d", story=Story(["As"], ["5d"], ["6d"])).code == "seen-matches"


@pytest.mark.parametrize(
    ("story", "verdict"),
    [
        (Story(dealt=["As", None]), "incomplete"),
        (Story(dealt=["As", "Kd"], unproven_public=1), "incomplete"),
        (Story(), "incomplete"),
        (STORY, "failed"),
    ],
)
def test_a_card_that_may_be_unproven_accuses_nobody(story, verdict):
    finding = compared("Ah", story=story, verdict=verdict)
    assert (finding.code, finding.severity) == ("card-not-opened", "incomplete")


@pytest.mark.parametrize(
    ("typed", "message"),
    [("As", '"1: As"'), ("9: As", "deal 9 is not"), ("1:", "no card"), ("1: As zz", 'cannot read "zz"')],
)
def test_unusable_text_gets_no_verdict(typed, message):
    with pytest.raises(InputError, match=message):
        with_seen(report_of(played()), [typed])


def test_a_mismatch_fails_its_deal_and_the_match():
    report = report_of(played())
    typed = ["1: " + " ".join(report.deals[0].story.dealt), f"2: {unseen(report, 2)}"]
    assert with_seen(report, typed[:1]).verdict == "verified"
    after = with_seen(report, typed)
    assert [after.verdict, *(deal.verdict for deal in after.deals)] == ["failed", "verified", "failed"]
    assert [(f.code, f.seat) for f in after.findings[-2:]] == [("seen-matches", 0), ("seen-mismatch", 0)]
    assert after.proofs_hold


def test_typed_cards_do_not_stand_in_for_a_receipt():
    report = verify(played().bundles[0])
    after = with_seen(report, ["1: " + " ".join(report.deals[0].story.dealt)])
    assert after.findings[-1].code == "seen-matches"
    assert after.verdict == after.deals[0].verdict == "incomplete"


@pytest.mark.parametrize("cheat", ["omit-opening", "omit-deal", "duplicate-card"])
def test_a_deal_without_proven_cards_keeps_its_verdict(cheat):
    report = report_of(played(cheat=cheat))
    after = with_seen(report, [f"2: {unseen(report, 2)}"])
    assert (after.findings[-1].code, after.verdict) == ("card-not-opened", report.verdict)


@pytest.mark.parametrize(
    ("game", "size"), [("holdem", 3), ("doudizhu", 3), ("guandan", 1), ("mahjong-beijing", 1)]
)
def test_the_board_is_what_was_turned_up_from_the_deck(game, size):
    story = verify(played(game, 1, seed="2" if game == "doudizhu" else "1").bundles[None]).deals[0].story
    assert len(story.board) == size < len(story.public)


def test_a_turned_card_in_the_seats_own_hand_counts_once():
    match = played("guandan", 1)
    assert sorted(len(report_of(match, seat).deals[0].story.board) for seat in range(4)) == [0, 1, 1, 1]


def test_a_glimpsed_card_was_seen_but_only_once():
    story = Story(dealt=["As"], glimpsed=["Kd", "Kd"])
    assert [compared(typed, story=story).code for typed in ("As Kd", "Kd Kd")] == [
        "seen-matches",
        "seen-mismatch",
    ]
    assert compared("Kd", story=Story(dealt=["As"], glimpsed=[None])).code == "card-not-opened"


@pytest.mark.parametrize(
    ("held", "typed", "code"),
    [
        ("0m 5m", "55m", "matches"),
        ("0m 5m", "50m", "matches"),
        ("5m 5m", "0m", "mismatch"),
        ("0m 1m", "05m", "mismatch"),
    ],
)
def test_a_red_five_may_be_typed_as_a_five_but_no_five_as_a_red_one(held, typed, code):
    deals = [DealReport(1, "verified", Story(dealt=held.split()))]
    assert compare_seen([typed], create_game("riichi", {}), deals)[0].code == f"seen-{code}"


def test_cards_that_were_shown_without_being_picked_up_can_be_typed():
    rig = ScriptRig("zha-jin-hua").plays("0 show, 1 fold")
    report = verify(rig.bundle(), rig.receipt)
    shown = " ".join(report.deals[0].story.public)
    assert (report.deals[0].story.dealt, len(shown.split())) == ([], 3)
    assert [with_seen(report, [typed]).verdict for typed in (shown, unseen(report, 1))] == [
        "verified",
        "failed",
    ]


def by_rank(typed, game="doudizhu"):
    story = Story(dealt=["3s", "3h", "4s", "4d", "5s", "5c", "6s", "6h", "6d", "Th", "BJ"], public=["Kd"])
    [finding] = compare_seen([typed], create_game(game, {}), [DealReport(3, "verified", story)])
    return finding


@pytest.mark.parametrize(
    "typed",
    [
        "666",
        "334455",
        "3: 3 3 10",
        "第3局66大王",
        "3:t",
        "66 6s",
        "6 ♠5",
        "大王33",
        "table: K666",
        "３３，４",
    ],
)
def test_ranks_may_stand_alone_where_players_ignore_suits(typed):
    assert by_rank(typed).code == "seen-matches"


@pytest.mark.parametrize(("typed", "lacking"), [("6666", "6"), ("666 6s", "6"), ("6c", "6♣"), ("1010", "10")])
def test_a_rank_is_matched_by_a_card_of_its_own(typed, lacking):
    finding = by_rank(typed)
    assert finding.code == "seen-mismatch" and f"times: {lacking}." in finding.text.en


def test_a_rank_that_another_seat_played_says_how_to_type_it():
    assert "showed or played K:" in by_rank("K").text.en


@pytest.mark.parametrize("game", ["house-doudizhu", "pao-de-kuai", "guandan", "blackjack", "niu-niu"])
def test_other_games_go_by_rank(game):
    assert [by_rank(typed, game).code for typed in ("666", "6666")] == ["seen-matches", "seen-mismatch"]


@pytest.mark.parametrize(
    ("game", "typed"), [("doudizhu", "44♠5"), ("doudizhu", "11"), ("holdem", "66"), ("riichi", "666")]
)
def test_ranks_are_not_guessed_at(game, typed):
    with pytest.raises(InputError, match="cannot read"):
        by_rank(typed, game)
