import base64
import gzip
import hashlib
import json
import re

import pytest

from fairdeal.errors import InputError
from fairdeal.legacy import recognise
from fairdeal.legacy.checking import stories
from fairdeal.legacy.games import TILES
from tests.legacy.records import TENHOU_SEED, check, outcome, tenhou_hash, tenhou_log, tenhou_walls
from tests.support import exhaustive_except, outside_data

LOG = tenhou_log()
THREE = tenhou_log(seats=3)
_TILES = re.compile(
    r'<[TUVWDEFG](\d+)|(?:hai\d?|machi|doraHai|doraHaiUra| m)="([\d,]+)"|INIT seed="(?:\d+,){3}([\d,]+)'
)


def changes(text):
    """Each tile, die or call changed in turn. A discard becomes the indicator, which no seat holds."""
    for match in _TILES.finditer(text):
        for number in re.compile(r"\d+").finditer(text, *match.span(match.lastindex)):
            new = int(number[0]) ^ (1024 if match[0].startswith(" m") else 1)
            if re.match("<[DEFG]", match[0]):
                new = re.findall(r'INIT seed="[\d,]*,(\d+)"', text[: match.start()])[-1]
            yield f"{text[: number.start()]}{new}{text[number.end() :]}"


@pytest.mark.parametrize("stride", exhaustive_except([1, 7], 7))
def test_every_changed_tile_die_or_call_fails(stride):
    assert outcome(check(LOG)) == ("incomplete", {"no-receipt"})
    reports = [check(text) for text in list(changes(LOG))[::stride]]
    assert {report.verdict for report in reports} == {"failed"}
    codes = {code for report in reports for code in outcome(report)[1]}
    # Few changes reach an indicator, so a sample may miss that code.
    rare = {"wrong-public-card"} if stride > 1 else set()
    assert codes | rare == {"wrong-card", "wrong-roll", "wrong-public-card", "card-not-held"}


def test_every_kind_of_call_and_four_kongs_are_followed():
    text = tenhou_log(60)
    codes = [int(code) for code in re.findall(r'<N who="." m="(\d+)', text)]
    assert {4 if m & 4 else m & 24 or bool(m & 3) for m in codes} == {4, 8, 16, True, False}
    assert re.search(r'doraHai="(\d+,){4}', text)
    assert outcome(check(text)) == ("incomplete", {"no-receipt"})


@pytest.mark.parametrize("name", ["game-1.mjlog", "game-2.xml", "game-3.mjlog", "game-4.xml"])
def test_real_matches(name):
    data = outside_data(f"tenhou/{name}").read_bytes()
    text = (gzip.decompress(data) if name.endswith("mjlog") else data).decode()
    assert outcome(check(text)) == ("incomplete", {"no-receipt"})
    assert {check(changed).verdict for changed in list(changes(text))[::97]} == {"failed"}


def test_a_draw_by_the_wrong_seat_fails():
    assert outcome(check(LOG.replace("/><T", "/><U", 1))) == ("failed", {"illegal-move"})


def test_a_commitment_leaves_the_site_as_the_only_chooser():
    assert outcome(check(LOG, commitment=tenhou_hash())) == ("incomplete", {"own-contribution-missing"})
    report = check(LOG, commitment="0" * 128)
    assert outcome(report) == ("failed", {"deck-not-locked"})
    assert "own-contribution-missing" not in report.advice


def test_a_seat_has_its_own_tiles():
    hands = [[TILES[int(t)] for t in hand.split(",")] for hand in re.findall(r'hai2="([\d,]+)', LOG)]
    assert [story.dealt for _, story in stories(recognise(LOG), 2)] == hands
    assert check(LOG, seat=2, deal=2, seen=hands[1]).verdict == "incomplete"
    assert outcome(check(LOG, seat=2, deal=1, seen=["1m"] * 4 + ["7z"] * 4)) == ("failed", {"seen-mismatch"})


@pytest.mark.parametrize("real", [False, True])
def test_a_seed_with_its_first_wall(real):
    seed = {
        "seed_base64": base64.b64encode(TENHOU_SEED).decode(),
        "published_sha512": tenhou_hash(),
        "first_wall": next(tenhou_walls(TENHOU_SEED))[0],
    }
    if real:
        seed = json.loads(outside_data("tenhou/commitment.json").read_text())
    assert outcome(check(json.dumps(seed))) == ("incomplete", {"no-receipt"})
    report = check(json.dumps(seed), commitment=seed["published_sha512"])
    assert outcome(report) == ("incomplete", {"own-contribution-missing"})
    assert outcome(check(json.dumps(seed | {"seat_digits": "0123"}))) == ("failed", {"deck-not-locked"})
    seed["first_wall"][70] ^= 1
    assert outcome(check(json.dumps(seed))) == ("failed", {"wrong-card"})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("-base64,", ",", "seed format mt19937ar-sha512-n288,"),
        ("-base64,", "-base64,é", "SHUFFLE seed"),
        ('type="169"', 'type="185"', "INIT hai3"),
        ("<SHUFFLE", "<BYE", "has no seed.*mjlog"),
        (' oya="0"', ' oya="0" oya="1"', "oya twice in one <INIT>"),
        ('type="169"', """type="169" type='185'""", "type twice"),
        (' machi="', ' machi="135" machi="', "machi twice"),
        ("<mjloggm", '<!DOCTYPE mjloggm [<!ENTITY a "b">]><mjloggm', "DTD"),
        ("</mjloggm>", "", "cut off"),
        ("<GO", "<BYE", "GO"),
        ("<INIT", "<T1/><INIT", "INIT"),
        ("<INIT", "<X1/><INIT", "<X1>"),
        (' oya="0"', ' oya="4"', "INIT oya"),
        ('hai0="', 'hai0="136,', "INIT hai0"),
        ('INIT seed="0,', 'INIT seed="', "INIT seed"),
    ],
)
def test_refusals_name_the_cause(old, new, cause):
    with pytest.raises(InputError, match=cause):
        recognise(LOG.replace(old, new, 1))


def test_a_real_log_in_the_older_format_is_refused():
    with pytest.raises(InputError, match="seed format mt19937ar-sha512-n288,"):
        recognise(outside_data("tenhou/older-seed-format.xml").read_text())


def test_tenhou_takes_no_seed():
    with pytest.raises(InputError, match="--my-seed"):
        check(LOG, my_seed="0" * 64)
    assert "--my-seed" not in str(check(LOG, commitment=tenhou_hash()).advice["own-contribution-missing"])


@pytest.mark.parametrize("repeat", [' oya="0" oya="0"', """ oya='0' oya="0\"""", ' oya="0" ten="1" ten="2"'])
def test_a_repeat_that_changes_nothing_checked_is_passed_over(repeat):
    assert outcome(check(LOG.replace(' oya="0"', repeat, 1))) == ("incomplete", {"no-receipt"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<mjloggm><GO type="1"/><INIT shuffle="mt19937ar,AB,CD"/></mjloggm>', "seed format mt19937ar,"),
        ('{"ver": 2.3, "name": ["A"], "rule": {"aka": 1}, "log": [[1.5]]}', "no seed.*mjlog"),
        ("https://tenhou.net/6/#json=%7B%7D", "no seed.*mjlog"),
        ("https://tenhou.net/0/?log=2020010100gm-00a9-0000-00000000&tw=1", "a link.*mjlog"),
    ],
)
def test_forms_without_a_usable_seed_say_so(text, cause):
    with pytest.raises(InputError, match=cause):
        recognise(text)


def test_files_as_players_saved_them():
    def saved(name):
        return outside_data(f"as-saved/tenhou-{name}").read_text()

    for name in ("three.xml", "repeated-attribute.xml"):
        assert outcome(check(saved(name))) == ("incomplete", {"no-receipt"})
        assert {check(changed).verdict for changed in list(changes(saved(name)))[::9]} == {"failed"}
    for name, cause in (("round-seeds.xml", "seed format mt19937ar,"), ("viewer.json", "no seed")):
        with pytest.raises(InputError, match=cause):
            recognise(saved(name))


@pytest.mark.parametrize("stride", exhaustive_except([1, 61], 61))
def test_no_change_to_a_three_player_log_goes_unremarked(stride):
    assert outcome(check(THREE)) == ("incomplete", {"no-receipt"})
    for text in list(changes(THREE))[::stride]:
        verdict, codes = outcome(check(text))
        assert verdict == "failed" or "place-unconfirmed" in codes


@pytest.mark.exhaustive
def test_three_players_norths_and_kongs_are_followed():
    text = tenhou_log(30, seats=3)
    assert re.search(r'doraHai="(\d+,){2}', text) and f'm="{120 << 8 | 32}"' in text
    assert outcome(check(text)) == ("incomplete", {"no-receipt"})


def laid_out(monkeypatch, one, other):
    """A three-player log from a site that uses these two places of the wall the other way round."""

    def swapped(*arguments):
        for wall, *dice in tenhou_walls(*arguments):
            wall[one], wall[other] = wall[other], wall[one]
            yield wall, *dice

    monkeypatch.setattr("tests.legacy.records.tenhou_walls", swapped)
    return tenhou_log(12, seats=3)


@pytest.mark.parametrize(("one", "other"), exhaustive_except([(2, 5), (11, 7), (10, 6)], (2, 5)))
def test_an_unconfirmed_place_never_fails_a_log(monkeypatch, one, other):
    report = check(laid_out(monkeypatch, one, other))
    assert outcome(report) == ("incomplete", {"no-receipt", "place-unconfirmed"})
    assert "place-unconfirmed" in report.advice


@pytest.mark.parametrize(("one", "other"), exhaustive_except([(1, 0), (9, 7), (8, 7), (40, 7)], (1, 0)))
def test_a_confirmed_place_does(monkeypatch, one, other):
    assert check(laid_out(monkeypatch, one, other)).verdict == "failed"


def test_an_unconfirmed_place_cannot_give_a_tile_that_was_dealt():
    text = tenhou_log(12, seats=3)
    assert check(text).verdict == "incomplete"
    turned = re.search(r'<DORA hai="(\d+)', text)
    dealt = re.findall(r'hai0="(\d+)', text[: turned.start()])[-1]
    changed = text[: turned.start(1)] + dealt + text[turned.end(1) :]
    assert outcome(check(changed)) == ("failed", {"wrong-public-card"})


def test_a_three_player_commitment_that_differs_accuses_nobody():
    for commitment in (tenhou_hash(), hashlib.sha512(b"201" + TENHOU_SEED.hex().encode()).hexdigest()):
        assert outcome(check(THREE, commitment=commitment)) == ("incomplete", {"own-contribution-missing"})
    with pytest.raises(InputError, match="no verdict"):
        check(THREE, commitment="0" * 128)
    assert check(next(changes(THREE)), commitment="0" * 128).verdict == "failed"
    with pytest.raises(InputError, match="no seat 3"):
        check(THREE, seat=3)
