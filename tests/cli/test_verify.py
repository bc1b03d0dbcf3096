import json
import os
import subprocess
import sys

import pytest


def own(match, seat=0):
    return "verify", match / f"{seat}.json", "--receipt", match / f"{seat}.jsonl"


def process(*args, stdout=subprocess.PIPE, **env):
    command = [sys.executable, "-m", "fairdeal_cli", *map(str, args)]
    env = {**os.environ, "LC_ALL": "C.UTF-8", **env}
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=env, timeout=120)


@pytest.mark.parametrize("seat", range(3))
def test_each_seat_verifies_in_a_new_process(match, seat):
    done = process(*own(match, seat))
    assert done.returncode == 0
    assert done.stdout.startswith(b"VERIFIED: 3 of 3 deals verified\n")
    assert b"\x1b" not in done.stdout


def test_what_is_missing_is_named(run, match, tmp_path):
    lines = (match / "0.jsonl").read_text().splitlines(keepends=True)
    (tmp_path / "half").write_text("".join(lines[: len(lines) // 2]))
    for args, reason in [
        ([match / "0.json"], "[no-receipt] Deals 1-3: No receipt was given"),
        ([match / "0.json", "--receipt", "half"], "[no-receipt]"),
        ([match / "public.json"], "[no-receipt]"),
        ([match / "public.json", "--receipt", match / "0.jsonl"], "[card-not-opened]"),
        ([match / "deal-1.json", "--receipt", match / "0.jsonl"], "[deal-not-exported] Deals 2-3"),
    ]:
        result = run("verify", *args)
        assert result.code == 3
        assert result.out.startswith("INCOMPLETE") and reason in result.words and "What to do" in result.out


def test_per_deal_bundles_and_one_deal(run, match):
    assert run("verify", *match.glob("deal-*.json"), "--receipt", match / "0.jsonl").code == 0
    assert run(*own(match), "--deal", 2).out.startswith("VERIFIED: 1 of 1 deal verified (deal 2 only)")
    assert run(*own(match), "--deal", 9).code == 2


@pytest.mark.parametrize(("name", "cause"), [("other.jsonl", "another match"), ("1.jsonl", "seat 1's")])
def test_somebody_elses_receipt(run, match, name, cause):
    result = run("verify", match / "0.json", "--receipt", match / name)
    assert (result.code, result.out) == (2, "")
    assert all(part in result.err for part in (cause, name, "0.json"))


@pytest.mark.parametrize(
    ("kind", "english", "chinese"),
    [
        ("missing", "no such file", "文件不存在"),
        ("empty", "empty", "空的"),
        ("cut", "cut off", "截断"),
        ("receipt", "it is a receipt", "这是回执"),
    ],
)
def test_unusable_files(run, match, tmp_path, kind, english, chinese):
    content = {
        "empty": "",
        "cut": (match / "0.json").read_text()[:999],
        "receipt": (match / "0.jsonl").read_text(),
    }
    if kind in content:
        (tmp_path / "given").write_text(content[kind])
    for language, cause in (("en", english), ("zh", chinese)):
        result = run("verify", "given", "--json", "--lang", language)
        assert result.code == 2 and "given" in result.err and cause in result.err
        assert cause in result.json["error"]
        assert (result.json["verdict"], result.json["findings"], result.json["deals"]) == (None, [], [])


@pytest.mark.parametrize(
    "args", [[], ["x", "--nope"], ["x", "--deal", "0"], ["x", "--receipt", "a", "--receipt", "b"]]
)
def test_bad_usage_still_prints_an_object(run, args):
    result = run("verify", *args, "--json", "--lang", "zh")
    assert result.code == 2 and result.json["verdict"] is None
    assert result.err.startswith("错误") and "不存在" not in result.err


def test_pinning_the_key(run, match):
    key = run(*own(match), "--json").json["dealer_key"]
    assert "Key pinned: no." in run(*own(match)).out
    assert "Key pinned: yes" in run(*own(match), "--dealer-key", key).out
    wrong = run(*own(match), "--dealer-key", "0" * 64)
    assert wrong.code == 1 and "NOT the key" in wrong.out
    empty = run(*own(match), "--dealer-key", "")
    assert empty.code == 2 and "--dealer-key" in empty.err


def test_a_damaged_file_accuses_nobody(run, match, tmp_path):
    bundle = json.loads((match / "0.json").read_text())
    bundle["deals"][1]["signature"] = bundle["deals"][0]["signature"]
    (tmp_path / "b").write_text(json.dumps(bundle))
    result = run("verify", "b", "--receipt", match / "0.jsonl")
    assert result.code == 1
    assert "may simply be damaged" in result.words and "do not all hold" in result.words


def test_language_follows_the_locale(run, match, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert run(*own(match)).out.startswith("验证通过：共 3 局，3 局通过验证")
    assert run(*own(match), "--lang", "en").out.startswith("VERIFIED")


@pytest.mark.parametrize(
    ("encoding", "start", "cards"), [("gbk", "验证通过", "起手牌："), ("ascii", "VERIFIED", "Dealt to you: ")]
)
def test_narrow_encodings(match, encoding, start, cards):
    done = process(*own(match), "--lang", "zh", PYTHONIOENCODING=encoding)
    text = done.stdout.decode(encoding)
    assert done.returncode == 0 and text.startswith(start) and "\\u" not in text
    assert set(text.split(cards)[1].splitlines()[0]) & set("桃块花" if encoding == "gbk" else "SHDC")


def test_a_broken_pipe_is_no_verdict(match):
    reader, writer = os.pipe()
    os.close(reader)
    done = process(*own(match), stdout=writer)
    os.close(writer)
    assert done.returncode == 2 and b"Traceback" not in done.stderr and b"Exception" not in done.stderr


@pytest.mark.parametrize(
    ("error", "code"), [(KeyError("secret"), 2), (EOFError(), 2), (KeyboardInterrupt(), 130)]
)
def test_accidents_are_no_verdict(run, match, monkeypatch, error, code):
    def crash(*_):
        raise error

    monkeypatch.setattr("fairdeal.verification.saved_files.verify_parsed", crash)
    result = run(*own(match))
    assert (result.code, result.out) == (code, "")
    assert (type(error).__name__ in result.err) == (code == 2)
    assert "secret" not in result.err and "Traceback" not in result.err


def test_a_hostile_file_name_stays_text(run):
    assert "a\\x1b[2J\\nb{x}" in run("verify", "a\x1b[2J\nb{x}").err
