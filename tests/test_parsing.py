import pytest

from fairdeal import InputError
from fairdeal.core.messages import ENTRY, UPDATE
from fairdeal.parsing import parse_json


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a":1,"b":2,"a":1}', "a appears twice"),
        ('{"a":1,"\\u0061":1}', "a appears twice"),
        ("[1.0]", "plain integer"),
        ("[1e2]", "plain integer"),
        ("[NaN]", "plain integer"),
        ("[" + "9" * 5000 + "]", "plain integer"),
        ('["\\ud800"]', "surrogate"),
        ("[" * 100_000, "nested"),
        ('{"a":[1,2', "cut off"),
        ('{"a":"abcdefghij', "cut off"),
        ('{"a":fals', "cut off"),
        ("hello", "not valid JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_json_with_no_single_reading_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_json(text)


@pytest.mark.parametrize(
    "entry",
    [
        {"type": "control", "seat": "1", "bot": True},
        {"type": "control", "seat": True, "bot": True},
        {"type": "control", "seat": 1, "bot": 1},
        {"type": "control", "seat": 10, "bot": True},
        {"type": "control", "seat": 1},
        {"type": "close", "extra": None},
        {"type": "shrug"},
        {"type": "seal", "commitments": [{"seat": 0, "value": "a" * 64 + "\n"}]},
    ],
)
def test_nothing_is_coerced_or_ignored(entry):
    with pytest.raises(InputError, match="malformed"):
        ENTRY.check(entry)


def test_a_newer_version_and_deep_nesting_are_named():
    with pytest.raises(InputError, match="newer format"):
        UPDATE.check({"version": 2})
    with pytest.raises(InputError, match="nested"):
        UPDATE.check(parse_json("[" * 33 + "]" * 33))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a":1,}', r"comma .*line 1, column 7"),
        ('{"a":[1 ,\r\n  ]}\n', r"comma .*line 1, column 9"),
        ('{"a":[1,],"long":"enough"}', r"comma .*column 8"),
        ('{"a":1]', r"not valid JSON \(line 1, column 7"),
        ('{"a":",""}', r"not valid JSON \("),
        ('{"a":1;}', r"not valid JSON \("),
        ('{"a":1，}', r"not valid JSON \("),
        ('{"a":no}', r"not valid JSON \("),
    ],
)
def test_a_fault_near_the_end_is_not_called_a_cut(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_json(text)


@pytest.mark.parametrize("after", ["", "\r\n"])
def test_a_cut_anywhere_is_called_a_cut(after):
    text = r'{"a": [true, false, null, -12, 1.5e+3, {}], "b": "x\"\\\u724c\ud83c\udc04y"}'
    assert parse_json(text, fractions=True)
    for end in range(1, len(text)):
        with pytest.raises(InputError, match="cut off"):
            parse_json(text[:end] + after, fractions=True)
