"""What `render` does for every kind of page."""

import ast
import re
import shutil
from html import unescape

import pytest

from fairdeal.audit import AuditFinding, AuditResult, Totals, audit_page
from fairdeal.text import plain
from tests.legacy.records import tenhou_log
from tests.support import ROOT, exhaustive_except

KINDS = {
    "verify": "verify rigged/seat-0.bundle.json --receipt rigged/seat-0.receipt.jsonl",
    "public": "verify rigged/public.bundle.json",
    "wallet": "verify rigged/seat-0.bundle.json --wallet wallet",
    "record": "verify log.xml",
    "audit": "audit rigged",
    "luck": "luck rigged/seat-0.bundle.json",
}


def page_with(words, file="a.json"):
    finding = AuditFinding("c", "warning", plain(words), file)
    return audit_page(AuditResult(Totals(), [], [], {("warning", "c"): 1}, [finding]))


@pytest.mark.parametrize("kind", exhaustive_except(KINDS, "verify"))
def test_no_page_has_backticks(run, tmp_path, kind):
    if kind == "luck":
        pytest.importorskip("scipy")
    run("demo", "--game", "holdem", "--cheat", "duplicate-card", "--deals", 3, "--seed", 1, "--out", "rigged")
    (tmp_path / "log.xml").write_text(tenhou_log(1))
    (tmp_path / "wallet").mkdir()
    shutil.copy(tmp_path / "rigged/seat-0.receipt.jsonl", tmp_path / "wallet")
    for language in ("en", "zh"):
        result = run(*KINDS[kind].split(), "--html", f"{language}.html", "--lang", language)
        assert result.code != 2, result.err
        page = (tmp_path / f"{language}.html").read_text(encoding="utf-8")
        assert "`" not in page and '<code class="command">fairdeal ' in page


@pytest.mark.exhaustive
def test_every_command_in_the_words_that_pages_draw_on_is_set_as_code():
    words = [
        part.value
        for package in ("reporting", "audit", "legacy", "games")
        for path in (ROOT / "fairdeal" / package).rglob("*.py")
        if "`" in (source := path.read_text(encoding="utf-8")) and "Text(" in source
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Text"
        for part in node.args
        if isinstance(part, ast.Constant) and "`" in part.value
    ]
    assert words and "`" not in page_with(" ".join(words))


def test_other_peoples_backticks_stay_text():
    theirs = '`rm -r` `<b>` `fairdeal verify <i>` `fairdeal lies` </code><svg "'
    page = page_with(f"{theirs} Use `fairdeal verify --help` or --json.", file="`fairdeal verify` --json")
    [item] = re.findall("(?s)<li>(.*?)<span", page)
    ours = ' Use <code class="command">fairdeal verify --help</code> or <code class="option">--json</code>.'
    assert item.endswith(ours) and "<" not in item.removesuffix(ours)
    assert unescape(item.removesuffix(ours)) == theirs
    assert "<bdi>`fairdeal verify` --json</bdi>" in page
