"""The command on a machine that is not the usual one: Windows, closed streams, or little memory."""

import json
import shutil
import subprocess
import sys

import pytest

from fairdeal_cli import dispatch
from fairdeal_cli.arguments.patterns import with_patterns_expanded
from fairdeal_cli.main import main

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and a cap on the address space")


def test_windows_expands_the_patterns_that_were_typed(match, run, monkeypatch, capsys):
    args = ["verify", str(match / "deal-*.json"), "--receipt", str(match / "0.json?")]
    assert run("verify", match / "0.json", "--receipt", match / "0.jsonl").code == 0
    monkeypatch.setattr(sys, "argv", ["fairdeal", *args])
    for platform, code in (("linux", 2), ("win32", 0)):
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
            patch.setattr(dispatch, "sys", type("System", (), {**vars(sys), "platform": platform}))
            main()
        assert stop.value.code == code, capsys.readouterr().err


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "verify --json ?.json --seen * --salt ~ --seen=*",
            "verify --json a.json b.json --seen * --salt ~ --seen=*",
        ),
        ("verify [a].json none* - --receipt", "verify [a].json none* - --receipt"),
        ("verify *.txt", "verify ./--seat=1.txt"),
        ("audit -- **/c.* $FOLDER/*", "audit -- in/c.json in/c.json"),
        ("games *", "games *"),
        ("unknown *", "unknown *"),
    ],
)
def test_only_the_names_of_files_are_expanded(tmp_path, monkeypatch, typed, meant):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOLDER", "in")
    (tmp_path / "in").mkdir()
    for name in ("b.json", "a.json", "[a].json", "--seat=1.txt", "in/c.json"):
        (tmp_path / name).touch()
    expanded = with_patterns_expanded(dispatch._fairdeal, typed.split())
    assert [word.replace("\\", "/") for word in expanded] == meant.split()


def test_a_panic_in_native_code_is_no_verdict(run, monkeypatch):
    class Panic(BaseException):
        pass

    def panic(*_, **__):
        raise Panic

    monkeypatch.setattr(dispatch, "run", panic)
    result = run("games")
    assert (result.code, result.err) == (2, "fairdeal: stopped with no verdict: Panic\n")


@pytest.fixture
def shell(match, tmp_path):
    for name in ("0.json", "0.jsonl"):
        shutil.copy(match / name, tmp_path)

    def shell(line, megabytes=None):
        cap = f"ulimit -v {megabytes * 1000}; " if megabytes else ""
        command = ["sh", "-c", f'{cap}exec "$0" -m fairdeal_cli {line}', sys.executable]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        return done.returncode, done.stderr

    return shell


@on_linux
@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("verify 0.json --receipt 0.jsonl --lang en <&- 2>&-", 0, ""),
        ("verify 0.json --receipt 0.jsonl --lang en >&-", 2, "standard output is closed"),
        ("verify 0.json --receipt 0.jsonl --json <&- >&- 2>&-", 2, ""),
        ("verify - --lang en <&-", 2, "empty"),
        ("player receive --wallet wallet <&-", 2, "standard input"),
    ],
)
def test_a_closed_stream_is_no_accident(shell, line, code, words):
    got, error = shell(line)
    assert (got, words in error) == (code, True), error


@on_linux
@pytest.mark.exhaustive
def test_a_small_file_needs_little_memory(shell):
    assert shell("verify 0.json --receipt 0.jsonl", 200)[0] == 0


@on_linux
@pytest.mark.exhaustive
def test_a_long_receipt_is_read_or_refused_within_a_cap(shell, tmp_path):
    receipt = (tmp_path / "0.jsonl").read_text()
    row = receipt.splitlines()[-1] + "\n"
    count, line = 40 * 2**20 // len(row), "verify 0.json --receipt long.jsonl --lang en"
    (tmp_path / "long.jsonl").write_text(receipt + row * count)
    assert shell(line, 220)[0] == 0
    rows = (row.replace('"index":', f'"index":{number + 1}', 1) for number in range(count))
    (tmp_path / "long.jsonl").write_text(receipt + "".join(rows))
    for megabytes in (170, 195, 220):
        code, error = shell(line, megabytes)
        assert (code, "long.jsonl: there is not enough memory" in error) == (2, True), error


@on_linux
@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("fault", "words"), [('"shown":["x",', "deals.1.shown.0 is malformed"), ('"shown":[,', "not valid JSON")]
)
def test_a_huge_bundle_is_refused_at_its_fault(shell, tmp_path, fault, words):
    text = (tmp_path / "0.json").read_text()
    deal = json.dumps(json.loads(text)["deals"][0], separators=(",", ":"))
    deals = [deal, deal.replace('"shown":[', fault), *[deal] * (60 * 2**20 // len(deal))]
    (tmp_path / "huge.json").write_text(text[: text.index('"deals":[')] + f'"deals":[{",".join(deals)}]}}')
    code, error = shell("verify huge.json --lang en", 200)
    assert (code, words in error) == (2, True), error
