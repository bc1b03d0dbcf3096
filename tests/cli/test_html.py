import base64
import hashlib
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from fairdeal.core.checks import Check, Fault
from fairdeal.files.reading import read_bundle, read_receipt
from fairdeal.games.catalog import GAMES, create_game
from fairdeal.games.table import Fact
from fairdeal.reporting import report_page
from fairdeal.reporting.report import DealReport, finding_of
from fairdeal.reporting.stories import Story
from fairdeal.text import plain
from fairdeal.verification.bundles import verify_parsed
from tests.reporting.own_games import MIXED, PEEK
from tests.support import exhaustive_except

DECKS = ("guandan", "color-cards", "mahjong-beijing", "house-color-cards", "house-mahjong", "riichi")
MARKUP = '<img src=x onerror="a()">\u202e\x1b\udcff'


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(re.sub("(?s)(?<=<style>).*?(?=</style>)", "", markup))
        self.cards = [attrs["aria-label"] for _, attrs in self.tags if attrs.get("role") == "img"]

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def report(match):
    return verify_parsed([read_bundle(match / "0.json")], read_receipt(match / "0.jsonl"))


@pytest.mark.parametrize(
    ("language", "verdict", "notice"),
    [("en", "VERIFIED", "a report and no proof"), ("zh", "验证通过", "不是证明")],
)
def test_the_page_gives_the_verdict_and_is_no_proof(report, language, verdict, notice):
    markup = report_page(report, language, ["对局 (1).json"])
    text = Page(markup).text
    assert f"<h1>{verdict}</h1>" in markup
    assert all(part in text for part in (notice, "对局 (1).json", report.dealer_key))


def test_only_the_pages_own_style_is_allowed(report):
    markup = report_page(report, "en", [])
    css = re.search("(?s)<style>(.*)</style>", markup)[1]
    digest = base64.b64encode(hashlib.sha256(css.encode()).digest()).decode()
    assert f"default-src 'none'; style-src 'sha256-{digest}';" in markup
    assert not re.search(r"url\(|@import|<script|href=|src=|style=", markup)


def test_other_peoples_text_stays_text(report):
    story = Story(facts=[Fact(plain(MARKUP), plain(MARKUP), [MARKUP])])
    hostile = replace(report, labels={0: MARKUP + "שלום עולם"}, deals=[DealReport(1, "verified", story)])
    markup = report_page(hostile, "en", [MARKUP])
    page, spelled = Page(markup.encode().decode()), '<img src=x onerror="a()">\\u202e\\x1b\\udcff'
    assert page.text.count(spelled) == 5 and page.cards == [spelled]
    assert not any(tag == "img" or "onerror" in attrs for tag, attrs in page.tags)
    assert "<bdi>שלום עולם</bdi>" in markup


def test_cards_are_drawn_in_order_with_names(report):
    deals = [DealReport(1, "incomplete", Story(dealt=["As", None, "Th"]))]
    page = Page(report_page(replace(report, deals=deals), "en", []))
    assert page.cards == ["10 of hearts", "ace of spades", "a card, unproven"]
    assert "(+1 unproven)" in page.text


def showing(report, name, faces, language):
    deals = [DealReport(1, "verified", Story(facts=[Fact(plain("Cards"), None, faces)]))]
    return report_page(replace(report, game=create_game(name, {}), deals=deals), language)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", exhaustive_except(GAMES, *DECKS))
def test_every_face_has_its_own_picture_and_name(report, name, language):
    faces = sorted(set(create_game(name, {}).faces))
    markup = showing(report, name, faces, language)
    pictures = (
        markup.partition('<div class="cards">')[2].partition("</div>")[0].split('<span class="card ')[1:]
    )
    assert not any(picture.startswith("other") for picture in pictures)
    assert len({Page("<span " + picture.partition('"')[2]).text for picture in pictures}) == len(faces)
    assert len(set(Page(markup).cards)) == len(faces)


@pytest.mark.parametrize("name", DECKS)
def test_no_card_of_an_english_page_is_in_chinese(report, name):
    markup = showing(report, name, sorted(set(create_game(name, {}).faces)), "en")
    assert not re.search("[一-鿿]", markup.partition('<div class="cards">')[2].partition("</div>")[0])


def test_one_spelling_is_a_card_or_a_tile_by_its_game(report):
    assert Page(showing(report, "holdem", ["2s"], "zh")).cards == ["黑桃2"]
    assert Page(showing(report, "mahjong-beijing", ["2s"], "zh")).cards == ["二条"]
    for sets, names in ((MIXED, ["黑桃2", "一条"]), (MIXED[::-1], ["二条", "一条"])):
        assert Page(showing(report, {**PEEK, "deck": sets}, ["2s", "1s"], "zh")).cards == names


def test_a_long_failed_match_stays_short(report):
    deals = [DealReport(n, "failed", report.deals[0].story) for n in range(1, 10_001)]
    findings = [finding_of(Fault(Check.ROLL).observed_in(deal.deal), report.game) for deal in deals]
    failed = replace(report, verdict="failed", deals=deals, findings=findings)
    markup = report_page(failed, "en", ["name"] * 10_000)
    assert len(markup) < 250_000
    assert all(part in markup for part in ("<h1>FAILED", "wrong-roll", "What to do", "9900 more"))
    assert "Deal 100: failed" in markup and "Deals 101-10000 failed too." in markup
