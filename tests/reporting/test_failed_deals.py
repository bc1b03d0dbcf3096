"""What a report shows of a deal that went wrong."""

import re
from dataclasses import replace

import pytest

from fairdeal import verify
from fairdeal.core.checks import Check, Fault, Observation, Remark
from fairdeal.reporting import report_page, summarise, summarise_wallet
from fairdeal.reporting.explanations import explain_observation
from fairdeal.reporting.report import DealReport, finding_of
from fairdeal.reporting.wallet_report import WalletReport
from fairdeal.simulation.demo import play_match
from fairdeal.simulation.table import SimulatedTable
from fairdeal.text import plain
from tests.cli.test_html import MARKUP, Page
from tests.support import exhaustive_except
from vector_builders.cases import CASES

BY_NAME = {case.name: case for case in CASES}


def cheated(game, cheat, deals=2):
    played = play_match(game, deals, cheat=cheat, seed="failed deals")
    return verify(played.bundles[0], played.receipts[0])


def lines(report):
    return [line.en for line in summarise(report).deals[0].lines]


@pytest.fixture(scope="module")
def wrong_card():
    return cheated("holdem", "wrong-card")


def test_the_wrong_card_stands_beside_the_true_one(wrong_card):
    honest = play_match("holdem", 2, seed="failed deals")
    true_hand = verify(honest.bundles[0], honest.receipts[0]).deals[1].story.dealt
    deal = wrong_card.deals[1]
    [wrong] = [card for card in deal.shown if card.proof == "wrong"]
    assert [card.true_face or card.face for card in deal.shown] == list(true_hand)
    assert (deal.fault.check, deal.fault.logged, deal.fault.due) == (45, [wrong.face], [wrong.true_face])
    shown, true = (wrong_card.game.face_name(face).en for face in (wrong.face, wrong.true_face))
    assert lines(wrong_card)[:2] == [f"You were shown: {shown}", f"The deck had: {true}"]
    assert f"{shown}!" in lines(wrong_card)[2]
    # Programs that read `cards` take them as proven.
    assert deal.to_json()["cards"]["dealt"] == [] and len(deal.to_json()["shown"]) == 2
    assert wrong.face not in repr((deal, deal.shown, deal.fault)).replace("dealt", "")


def test_the_page_opens_with_the_failed_deal(wrong_card):
    markup = report_page(wrong_card)
    assert markup.index("Deal 2: failed") < markup.index("What is wrong") < markup.index("Deal 1: verified")
    assert sum(name.endswith(", wrong") for name in Page(markup).cards) == 1


def test_a_roll_is_told_as_dice_show_it():
    report = cheated("mahjong-beijing", "loaded-dice", 1)
    step = report.deals[0].fault
    logged, due = (", ".join(str(value + 1) for value in values) for values in (step.logged, step.due))
    assert logged != due
    assert lines(report)[1:3] == [f"The dealer logged: {logged}", f"The players' randomness gives: {due}"]


def test_the_public_bundle_leaves_kept_cards_unproven_and_drops_none():
    table = SimulatedTable("guandan", seed="kept cards").play(1)
    own, public = (
        {seat: verify(table.dealer.export(owner(seat)), table.receipts[seat]) for seat in range(4)}
        for owner in (lambda seat: seat, lambda seat: None)
    )
    assert {report.verdict for report in own.values()} == {"verified"}
    for seat, report in public.items():
        assert [card.face for card in report.deals[0].shown] == list(own[seat].deals[0].story.dealt)
        assert len(report.deals[0].shown) == 27
    kept = next(report for report in public.values() if None in report.deals[0].story.dealt)
    count = kept.deals[0].story.dealt.count(None)
    assert sum(card.proof == "unproven" for card in kept.deals[0].shown) == count
    assert sum(name.endswith(", unproven") for name in Page(report_page(kept)).cards) == count


def test_draws_are_told_in_their_order():
    table = SimulatedTable("mahjong-hongzhong", seed="draws").play(1)
    report = verify(table.dealer.export(0), table.receipts[0])
    names = " ".join(report.game.face_name(face).en for face in report.deals[0].story.drawn)
    assert f"You drew: {names}" in lines(report) and names.split() != sorted(names.split())


def test_a_late_failed_deal_is_never_cut(wrong_card):
    good, bad = wrong_card.deals[0], wrong_card.deals[1]
    failing = range(101, 400, 2)
    deals = [replace(bad if n in failing else good, deal=n) for n in range(1, 400)]
    findings = [replace(wrong_card.findings[0], deal=n) for n in failing]
    summary = summarise(replace(wrong_card, deals=deals, findings=findings))
    told = [int(re.search(r"\d+", deal.title.en)[0]) for deal in summary.deals]
    named = map(int, re.findall(r"\d+", summary.deals_left_out.en.partition("failed")[0]))
    assert [*told, *named] == list(failing)


def test_a_wallet_tells_every_failed_match_with_its_cards(wrong_card):
    matches = [replace(wrong_card, match=f"{number:032x}") for number in range(30)]
    sections = summarise_wallet(WalletReport(matches, [], [], 0, [], [])).sections
    failed = [section for section in sections if section.verdict == "failed"]
    assert len(failed) == 30 and all(any("You were shown" in line.en for line in s.lines) for s in failed)


def test_no_deal_is_an_empty_box(wrong_card):
    report = replace(wrong_card, deals=[DealReport(2, "failed")])
    assert lines(report) == ["These files show no card of yours in this deal."]


@pytest.mark.parametrize("kind", [*Check, *Remark])
def test_the_reader_is_you_and_no_other_seat_is(wrong_card, kind):
    found = Observation(kind, 1, seat=3, detail=plain("rule"))
    own, other = (explain_observation(found, wrong_card.game, reader) for reader in (3, 0))
    assert "3" not in own.en + own.zh and not re.search("[{}]|you was|You was", own.en + own.zh + other.en)
    assert (own != other) == ("eat 3" in other.en) == ("座位 3" in other.zh)
    if kind.severity == "failed":
        assert not re.match("Seat|You |座位 3 (使用|有|公开)", own.en + other.en + other.zh)


def test_findings_of_a_report_say_you(wrong_card):
    assert wrong_card.findings[0].message.startswith("The dealer showed you ")
    assert "seat 0" in finding_of(Fault(Check.NOTE, 0).observed_in(1), wrong_card.game).message


@pytest.mark.parametrize("name", exhaustive_except(BY_NAME, "face-of-no-card", "other-log-in-bundle"))
def test_every_case_can_be_told(name):
    report = BY_NAME[name].build().verify()
    for language in ("en", "zh"):
        assert report.verdict in report_page(report, language)
    assert all(deal.lines for deal in summarise(report).deals)


def test_a_face_that_the_dealer_made_up_stays_text(wrong_card):
    deal = wrong_card.deals[1]
    cards = [card._replace(face=MARKUP) for card in deal.shown]
    story = deal.story._replace(disputed=cards, fault=deal.fault._replace(logged=[MARKUP]))
    report = replace(wrong_card, deals=[replace(deal, story=story)])
    assert "<img" not in report_page(report) and "\x1b" not in "".join(lines(report))
