"""What a report says that a verdict does not: table codes, layouts, automatic folds and limits."""

import json

import pytest

from fairdeal import verify
from fairdeal.games import GAMES, create_game
from fairdeal.reporting import layout_of, summarise
from fairdeal.simulation.table import SimulatedTable
from tests.reporting.own_games import squeezed
from vector_builders.cases.rig import Rig

LOPSIDED = {
    "format": "fairdeal-game",
    "version": 1,
    "title": "Texas hold'em",
    "faces": [f"c{number}" for number in range(52)],
    "seats": {"least": 2, "most": 2},
    "hands": [list(range(40)), [40, 41]],
    "stages": [{"title": "Flop", "positions": [42, 43, 44]}, {"title": "Turn", "positions": [45]}],
}


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("en", ["sat together should compare", "other matches", "--wallet", "saw the same table"]),
        ("zh", ["互相核对每一局的牌桌码", "其他比赛", "--wallet 指定回执夹", "同一张牌桌"]),
    ],
)
def test_each_deal_has_its_table_code_and_the_limits_say_why(said, language, phrases):
    rig = Rig().played().played()
    renderings, report = said(rig.bundle(), rig.receipt, language)
    codes = [deal["table_code"] for deal in report["deals"]]
    assert codes == [deal.table_code for deal in verify(rig.bundle(seat=1)).deals] and len(set(codes)) == 2
    assert all(squeezed(part) in words for words in renderings for part in (*codes, *phrases))
    assert all(phrase in "".join(report["limits"]) for phrase in phrases[1:])


def test_a_deal_with_no_order_has_no_code_to_compare():
    summary = summarise(verify(Rig().locked().aborted().bundle()))
    assert "code" not in summary.deals[0].title.en + "".join(name.en for name, _ in summary.details)


@pytest.mark.parametrize(
    ("language", "words"), [("en", "FOLDED AUTOMATICALLY in 2 deals"), ("zh", "2 局你被自动弃牌")]
)
def test_automatic_folds_are_in_the_headline(said, language, words):
    rig = Rig().dealt().moved(0, "fold").finished()
    honest = verify(rig.bundle(), rig.receipt)
    assert summarise(honest).headline.en == "VERIFIED: 1 of 1 deal verified"
    assert honest.to_json()["folded_automatically"] == 0
    for _ in range(2):
        rig.dealt().timed_out("fold").finished()
    (text, page), report = said(rig.bundle(), rig.receipt, language)
    assert (report["verdict"], report["folded_automatically"]) == ("verified", 2)
    meaning = squeezed(summarise(honest).meaning.say(language))
    assert all(squeezed(words) in each.partition(meaning)[0] for each in (text, page))
    assert verify(rig.bundle(), rig.receipt, deal=2).folded_automatically == 1
    assert verify(rig.bundle(seat=1)).folded_automatically == 0


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("en", ['own game, which it calls "Texas', "40 and 2 cards", '3 cards for "Flop", then 1 card for']),
        ("zh", ["运营方自定义玩法，运营方称之为“Texas", "依次发 40、2 张", "“Flop”翻开 3 张，然后“Turn”"]),
    ],
)
def test_an_own_games_layout_is_shown_wherever_its_title_is(run, said, tmp_path, language, phrases):
    table = SimulatedTable(LOPSIDED, 2, seed="lopsided").play(1)
    renderings, report = said(table.dealer.export(0), table.receipts[0], language)
    (tmp_path / "game.json").write_text(json.dumps(LOPSIDED))
    commands = [("games", "game.json"), *(("inspect", name) for name in ("game.json", "b.json", "r.jsonl"))]
    renderings += [squeezed(run(*command, "--lang", language).out) for command in commands]
    assert all(squeezed(phrase) in words for words in renderings for phrase in phrases)
    stages = [{"title": "Flop", "cards": 3}, {"title": "Turn", "cards": 1}]
    assert report["layout"] == {"cards": 52, "hands": [40, 2], "stages": stages}
    assert run("games", "game.json", "--json").json["games"][0]["layout"] == report["layout"]


def test_a_built_in_game_has_no_layout():
    assert [layout_of(create_game(name, {})) for name in GAMES] == [None] * len(GAMES)


@pytest.mark.parametrize("title", ["Texas hold'em" + " " * 27, "德州扑克", '"\x1b[2J\r\u202e{x}'])
def test_no_title_comes_before_our_words(title):
    shown = create_game({**LOPSIDED, "title": title}, {}).about.title
    assert shown.en.startswith("The operator's own game") and shown.zh.startswith("运营方自定义玩法")
    assert (shown.en + shown.zh).isprintable()


@pytest.mark.parametrize(("count", "words"), [(0, "no card is turned up"), (50, "then 38 cards in 38 more")])
def test_a_layout_stays_short_and_stays_text(count, words):
    stages = [{"title": "\x1b{x}", "positions": [2 + number]} for number in range(count)]
    _, hands, told = layout_of(create_game({**LOPSIDED, "hands": [[0], [1]], "stages": stages}, {})).details
    assert hands[1].en == "each seat is dealt 1 card"
    assert told[1].en.endswith(words) and told[1].en.isprintable()
