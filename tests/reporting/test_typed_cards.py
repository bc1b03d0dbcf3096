"""The ways that people write cards."""

import pytest

from fairdeal.errors import InputError
from fairdeal.games.catalog import GAMES, create_game
from fairdeal.reporting.typed_cards import read_faces
from tests.reporting.own_games import MIXED, PEEK
from tests.support import exhaustive_except


def own_game(*faces):
    layout = {"seats": {"least": 1, "most": 1}, "hands": [[0]], "stages": []}
    return create_game({"format": "fairdeal-game", "version": 1, "title": "t", "faces": faces, **layout}, {})


WAYS = {
    "guandan": [
        ("As Kd|AsKd|as,KD|Ａｓ　Ｋｄ|♠A ♦K|♠A♦K|A♠K♦|A♠\ufe0f K♦\ufe0f|♤A、♢K|A ♠ K ♦|♠ A ♦ K", "As Kd"),
        ("黑桃A方片K|黑桃a，方塊k|[As]/[Kd]|As-Kd|A♠ ♦K|ace of spades; King of Diamonds", "As Kd"),
        ("10h|Th|红心10|紅桃１０|❤\ufe0f10|10♡", "Th"),
        ("梅花2 草花2|2c2c|♣22", "2c 2c"),
        ("♠AK10 ♥2", "As Ks Ts 2h"),
        ("大王小王|BJ sj|Big Joker, small joker", "BJ SJ"),
        ("2s|♠2", "2s"),
        ("JsJd|js jd", "Js Jd"),
    ],
    "mahjong-beijing": [
        ("123m|1m2m3m|一万 二萬 3万|一二三万|１２３Ｍ|1-characters 2m 3M", "1m 2m 3m"),
        ("0m|赤5万|伍萬", "5m"),
        ("406p", "4p 5p 6p"),
        ("五筒|五饼|5餅", "5p"),
        ("2s|二条|2索|二條", "2s"),
        ("東南西北|1234z|东风 南風 west North", "1z 2z 3z 4z"),
        ("紅中发白|中 發財 白板|red dragon, Green, white", "7z 6z 5z"),
        ("1s South 1m West", "1s 2z 1m 3z"),
    ],
    "riichi": [
        ("0m|赤5万|红五万|red-5-characters|赤五萬", "0m"),
        ("4056p", "4p 0p 5p 6p"),
        ("Red 5-characters|红中 五万", "7z 5m"),
        ("2s|2S|二条", "2s"),
    ],
    "house-mahjong": [
        ("1f 6f|16f|Spring orchid|春蘭|春 兰花", "1f 6f"),
        ("2-bamboo Bamboo|二条 竹", "2s 7f"),
        ("0m|赤5万", "5m"),
    ],
    "house-color-cards": [("红5 +4|red 5, wild+4", "red-5 wild-draw4")],
    "color-cards": [
        ("red-5 blue-skip|Red 5, BLUE skip|红5蓝禁止|紅色５ 藍跳過|r5 b skip", "red-5 blue-skip"),
        ("green+2|green-draw2|绿+2|綠加二|green draw 2", "green-draw2"),
        ("wild+4 wild|变色+4 变色|+4、萬能牌|wild-draw4 wild", "wild-draw4 wild"),
        ("wild, +4", "wild wild-draw4"),
    ],
}


@pytest.mark.parametrize(
    ("game", "typed", "faces"),
    [(game, way, faces) for game, rows in WAYS.items() for ways, faces in rows for way in ways.split("|")],
)
def test_ways_of_writing(game, typed, faces):
    assert read_faces(typed, create_game(game, {})) == faces.split()


@pytest.mark.parametrize(
    "name", exhaustive_except(GAMES, "guandan", "color-cards", "house-mahjong", "riichi")
)
def test_whatever_a_report_prints_is_read_back(name):
    game = create_game(name, {})
    faces = list(dict.fromkeys(game.faces))
    assert read_faces(" ".join(faces), game) == faces
    for language in ("en", "zh"):
        assert read_faces(" ".join(game.face_name(face).say(language) for face in faces), game) == faces


@pytest.mark.parametrize(
    ("game", "typed", "message"),
    [
        ("holdem", "As Xq Kd 11h", 'cannot read "Xq", "11h"'),
        ("holdem", "As K", 'cannot read "K"'),
        ("holdem", "As ♠", 'cannot read "♠"'),
        ("holdem", "As 🂡", 'cannot read "🂡"'),
        ("holdem", "一万", 'cannot read "一万"'),
        ("holdem", "x\x1by", r'cannot read "x\\x1by"'),
        ("holdem", "As 大王", 'deck has no "大王"'),
        ("short-deck", "2s", 'deck has no "2s"'),
        ("mahjong-beijing", "♠2", 'cannot read "♠2"'),
        ("mahjong-beijing", "8z", 'deck has no "8z"'),
        ("mahjong-xueliu", "1m 東", 'deck has no "东"'),
        ("riichi", "♠2", 'cannot read "♠2"'),
        ("riichi", "1f", 'deck has no "1f"'),
        ("color-cards", "red 12", "cannot read"),
        ("holdem", "As" * 1001, "more than 2000"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_cannot_be_used_is_named(game, typed, message):
    with pytest.raises(InputError, match=message):
        read_faces(typed, create_game(game, {}))


def test_an_operators_own_faces():
    game = own_game("Fire", "Fire Dragon", "龍", "*", "1", "3", "12", "As", "(a|b")
    typed = "fire dragon, FIRE 龍龍 * 12 1 黑桃A (a|b"
    assert read_faces(typed, game) == ["Fire Dragon", "Fire", "龍", "龍", "*", "12", "1", "As", "(a|b"]
    with pytest.raises(InputError, match='cannot read "13"'):
        read_faces("13", game)


def test_faces_that_are_ranks_may_run_together():
    assert read_faces("33410k", own_game("3", "4", "10", "K")) == ["3", "3", "4", "10", "K"]


def test_faces_that_differ_only_in_case_are_never_guessed():
    game = own_game("ab", "AB")
    assert read_faces("AB ab", game) == ["AB", "ab"]
    with pytest.raises(InputError, match="more than one card"):
        read_faces("Ab", game)


@pytest.mark.parametrize(("sets", "its_name", "other"), [(MIXED, "♠2", "二条"), (MIXED[::-1], "二条", "♠2")])
def test_in_a_deck_of_cards_and_tiles_a_face_is_of_the_first_set_that_has_it(sets, its_name, other):
    game = create_game({**PEEK, "deck": sets}, {})
    assert read_faces(f"{its_name} 2s 2S 一条 ♠A", game) == ["2s", "2s", "2s", "1s", "As"]
    with pytest.raises(InputError, match=f'deck has no "{other}"'):
        read_faces(other, game)
