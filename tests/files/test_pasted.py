"""Text that was copied from a chat is read, and a slip in it is named for what it is."""

import gzip
import json

import pytest

from fairdeal.core.receipt import parse_receipt
from fairdeal.errors import InputError
from fairdeal.files.fences import unfenced
from fairdeal.files.reading import parse_bundle, parse_saved_receipt, read_bundle, read_receipt
from fairdeal.simulation.table import SimulatedTable

FENCES = [
    "```json\n%s\n```",
    "\n  ``` JSON \r\n%s\r\n  ```\r\n\r\n",
    "````\n%s\n`````\n",
    "~~~jsonl\n%s\n~~~",
    "```%s```",
    '[12:01] 小明："好的"，给你：\n```json\n%s\n```\n帮我看看',
]


@pytest.fixture(scope="module")
def played():
    table = SimulatedTable("short-deck", seed="pasted").play(1)
    bundle = table.dealer.export(0)
    bundle["header"]["roster"][0]["label"] = "```json ~~~ ````"
    return bundle, table.receipts[0]


@pytest.mark.parametrize("fence", FENCES)
def test_a_fenced_file_reads_the_same(played, tmp_path, fence):
    (bundle, receipt), path = played, tmp_path / "pasted"
    assert parse_bundle(fence % json.dumps(bundle, indent=1)) == bundle
    for save in (str.encode, lambda text: gzip.compress(text.encode("utf-16"))):
        path.write_bytes(save(fence % json.dumps(bundle)))
        assert read_bundle(path) == bundle
        path.write_bytes(save(fence % receipt))
        assert read_receipt(path) == parse_receipt(receipt)


def test_xml_keeps_its_declaration_first():
    assert unfenced(b"```xml\n<?xml version='1.0'?><a/>\n```") == b"<?xml version='1.0'?><a/>\n"


@pytest.mark.parametrize(
    "text", ['{"a":"```x```"}', '["```x```"]', "<p>```\n{}\n```</p>", "{}\n```\n{}\n```"]
)
def test_a_fence_within_or_after_a_file_is_left_alone(text):
    assert unfenced(text.encode()) == text.encode()


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("```json\nBUNDLE", "cut off"),
        ("```\nBUNDLE\n```\nBUNDLE", "follow its code block"),
        ("```\nBUNDLE\n```\n```\nBUNDLE\n```", "several code blocks"),
        ("```\n```", "empty"),
        ("Here:\n```json\nBUNDLE,\n```", "line 3"),
    ],
)
def test_a_bad_paste_is_refused_by_its_cause(played, form, cause):
    with pytest.raises(InputError, match=cause):
        parse_bundle(form.replace("BUNDLE", json.dumps(played[0])))


def test_a_trailing_comma_is_named_in_every_layout(played):
    bundle, receipt = played
    rows = receipt.splitlines()
    for parse, text in (
        (parse_bundle, json.dumps(bundle)),
        (parse_saved_receipt, f"[{','.join(rows)}]"),
        (parse_saved_receipt, json.dumps(json.loads(rows[0]), indent=1)),
    ):
        assert parse(text)
        with pytest.raises(InputError, match="a comma stands before a closing bracket"):
            parse(f"{text[:-1]},{text[-1]}")
