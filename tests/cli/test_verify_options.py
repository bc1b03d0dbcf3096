"""`verify` with what players really bring: archives, typed cards, older records, and a page to share."""

import gzip
import hashlib
import io
import json
import sys
import zipfile

import pytest

from tests.legacy.records import MY_SEED, holdem_hand, tenhou_hash, tenhou_log


def test_a_zip_of_per_deal_bundles_on_standard_input(run, match, monkeypatch):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for deal in (1, 2, 3):
            archive.write(match / f"deal-{deal}.json", f"对局 ({deal}).json.txt")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(packed.getvalue())))
    assert run("verify", "-", "--receipt", match / "0.jsonl").code == 0
    assert "only one file" in run("verify", "-", "--receipt", "-").err


def test_typed_cards_can_fail_a_deal_but_never_verify_one(run, match):
    files = (match / "0.json", "--receipt", match / "0.jsonl")
    own = " ".join(run("verify", *files, "--json").json["deals"][1]["cards"]["dealt"])
    assert run("verify", *files, "--seen", f"2: {own}").code == 0
    assert run("verify", files[0], "--seen", f"2: {own}").code == 3
    assert run("verify", *files, "--seen", f"2: {own} {own}").code == 1
    unreadable = run("verify", *files, "--seen", "2: banana")
    assert (unreadable.code, "banana" in unreadable.err) == (2, True)


def test_the_page_is_written_once_and_keeps_the_exit_code(run, match, tmp_path):
    page = tmp_path / "report.html"
    assert run("verify", match / "0.json", "--html", page, "--lang", "zh").code == 3
    written = page.read_text(encoding="utf-8")
    assert "无法完全验证" in written
    assert run("verify", match / "0.json", "--html", page).code == 2
    assert page.read_text(encoding="utf-8") == written


def test_older_records_get_their_verdicts(run, tmp_path):
    hand = holdem_hand()
    (tmp_path / "hand").write_text(json.dumps(hand), encoding="utf-16")
    saved = ("--commitment", hand["seed_commit"], "--my-seed", MY_SEED)
    assert run("verify", "hand").code == 3
    assert run("verify", "hand", *saved, "--seen", " ".join(hand["hole_cards"]["2"])).code == 0
    (tmp_path / "log").write_bytes(gzip.compress(tenhou_log().encode()))
    assert run("verify", "log", "--commitment", tenhou_hash()).code == 3
    assert run("verify", "log", "--commitment", "0" * 128).code == 1
    wall = "".join(f"{number}{suit}" for number in range(1, 10) for suit in "mps") * 4
    digest = hashlib.sha256(f"{wall}salt".encode()).hexdigest()
    assert run("verify", "--wall", wall, "--salt", "salt", "--commitment", digest).code == 3
    assert run("verify", "--wall", wall, "--salt", "other", "--commitment", digest).code == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ((), "give the file"),
        (("bundle", "--commitment", "00"), "--commitment is for other sites' records"),
        (("bundle", "--salt", "x"), "go with --wall"),
        (("hand", "--receipt", "bundle"), "--receipt is for fairdeal bundles"),
        (("hand", "bundle"), "verified alone"),
    ],
)
def test_an_option_that_does_not_apply_is_never_ignored(run, match, tmp_path, words, cause):
    (tmp_path / "hand").write_text(json.dumps(holdem_hand()))
    (tmp_path / "bundle").write_bytes((match / "0.json").read_bytes())
    result = run("verify", *words)
    assert result.code == 2
    assert cause in " ".join(result.err.split())
