"""A bundle that is parsed deal by deal is accepted, and refused, exactly as one that is parsed whole."""

import json
import random

import pytest

from fairdeal.core.messages import BUNDLE
from fairdeal.errors import InputError
from fairdeal.files import large, reading
from fairdeal.files.opening import SavedFile
from fairdeal.simulation.table import SimulatedTable


@pytest.fixture(scope="module")
def bundle():
    bundle = SimulatedTable("short-deck", seed="large").play(3).dealer.export(0)
    bundle["header"]["roster"][0]["label"] = '小明🀄"deals":[{\\'
    return bundle


def outcome(data, lazy=False):
    try:
        return json.dumps(reading.bundle_of(SavedFile("", data), lazy=lazy), default=list)
    except InputError as error:
        return error.text


def is_accepted_both_ways(data):
    whole = outcome(data)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading, "_LARGE_BYTES", 0)
        patch.setattr(large, "_FIRST_WINDOW", 64)
        # Neither a good file nor a bad one falls back on being parsed whole.
        patch.setattr(reading, "parse_json", None)
        assert outcome(data) == outcome(data, lazy=True) == whole
    return isinstance(whole, str)


@pytest.mark.parametrize(
    "layout",
    [{}, {"sort_keys": True}, {"indent": "\t\r"}, {"separators": (" , ", " : "), "ensure_ascii": False}],
)
def test_any_layout_is_read(bundle, layout):
    text = f" {json.dumps(bundle, **layout)}\r\n"
    assert is_accepted_both_ways(text.encode())
    assert is_accepted_both_ways(text.replace('"deals"', '"de\\u0061ls"').encode())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"shown":', b'"shown":[],"shown":'),
        (b'"shown":', b'"more":0,"shown":'),
        (b'"shown":[', b'"shown":[1.0,'),
        (b'"shown":', b'"\\ud800":0,"shown":'),
        (b'"shown":', b'"\xff":0,"shown":'),
        (b',{"log":', b',\f{"log":'),
        (b',{"log":', b',,{"log":'),
        (b',{"log":', b' {"log":'),
        (b',{"log":', b',null,{"log":'),
        (b',{"log":', b'],"deals":[{"log":'),
        (b"]}", b",]}"),
        (b"]}", b'],"more":0}'),
        (b"]}", b"]}{}"),
        (b"]}", b""),
        (b'"fairdeal-bundle"', b'"other"'),
    ],
)
def test_a_fault_is_named_alike(bundle, old, new):
    data = json.dumps(bundle, separators=(",", ":")).encode()
    assert not is_accepted_both_ways(new.join(data.rsplit(old, 1)))


def test_changes_to_punctuation_are_judged_alike(bundle):
    data, chance = json.dumps(bundle).encode(), random.Random(1)
    for at in chance.sample([at for at, byte in enumerate(data) if byte in b"[]{},: "], 200):
        is_accepted_both_ways(data[:at] + chance.choice([b"", b" ", b",", b"]", b"}", b'"']) + data[at + 1 :])


@pytest.mark.parametrize("indent", [None, 1])
def test_a_fault_keeps_its_line_and_column_after_wide_characters(bundle, indent):
    text = json.dumps(bundle, ensure_ascii=False, indent=indent)
    assert is_accepted_both_ways(text.encode())
    assert not is_accepted_both_ways('"shown"；'.join(text.rsplit('"shown":', 1)).encode())


@pytest.mark.parametrize(
    ("start", "end", "cause"),
    [
        ('"deal":[', "]}", "deal is malformed: there is no such field"),
        ('"deals":{"all":[', "]}}", "deals is malformed"),
    ],
)
def test_deals_in_a_wrong_place_are_not_parsed(bundle, monkeypatch, start, end, cause):
    monkeypatch.setattr(reading, "_LARGE_BYTES", 0)
    text = json.dumps(bundle).partition('"deals": [')[0] + start
    # The parser would refuse the fraction.
    assert cause in outcome((text + "0.5" + " " * 2**20 + end).encode()).en


def test_the_number_of_deals_is_limited(bundle, monkeypatch):
    data = json.dumps(bundle).encode()
    monkeypatch.setattr(large, "MAX_DEALS", 3)
    assert large.deal_by_deal(data, BUNDLE.check) == bundle
    monkeypatch.setattr(large, "MAX_DEALS", 2)
    with pytest.raises(InputError, match="deals is past the limit of 2"):
        large.deal_by_deal(data, BUNDLE.check)


def test_lazy_deals_can_be_shared_out(bundle):
    deals = large.deal_by_deal(json.dumps(bundle).encode(), BUNDLE.check, lazy=True)["deals"]
    assert [list(deals[share::2]) for share in (0, 1)] == [bundle["deals"][::2], bundle["deals"][1::2]]
