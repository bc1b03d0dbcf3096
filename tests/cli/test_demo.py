import os
import shlex
from pathlib import Path

import pytest

from fairdeal import __version__
from fairdeal.games.catalog import GAMES

QUICK = ("demo", "--game", "holdem", "--deals", 1, "--seats", 2, "--seed", "s")


def test_the_suggested_command_works(run):
    result = run(*QUICK, "--out=-my files")
    assert result.code == 0
    assert run(*shlex.split(result.out.splitlines()[-1])[1:]).code == 0
    assert len(os.listdir("-my files")) == 5
    if os.name == "posix":
        assert Path("-my files/seat-1.receipt.jsonl").stat().st_mode & 0o777 == 0o600


def test_each_run_gets_a_fresh_folder(run):
    assert run(*QUICK).code == 0
    assert Path(run(*QUICK, "--json").json["demo"]["files"][0]).parent.name == "fairdeal-demo-2"


def test_an_existing_file_is_refused_before_playing(run, monkeypatch):
    monkeypatch.setattr("fairdeal_cli.commands.demo.play_match", None)
    kept = Path("seat-1.receipt.jsonl")
    kept.write_text("mine")
    for out, cause in ((".", "already exists"), (kept / "below", "not a folder")):
        result = run(*QUICK, "--out", out)
        assert result.code == 2 and cause in result.err and kept.name in result.err
    assert os.listdir() == [kept.name] and kept.read_text() == "mine"


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--game", "chess"], "chess"),
        (["--cheat", "nope"], "nope"),
        (["--option", "rules"], "NAME=VALUE"),
        (["--option", "tribute=maybe"], "true, false"),
        (["--seats", 3], "seat"),
    ],
)
def test_bad_settings_leave_nothing_behind(run, args, cause):
    result = run("demo", *args)
    assert result.code == 2 and cause in result.err and not os.listdir()


def test_guandan_with_options(run):
    result = run(
        "demo", "--deals", 1, "--seed", "s", "--option", "longest_bomb=8", "--option", "tribute=False"
    )
    assert result.code == 0 and "bombs of up to 8 cards" in result.words and "no tribute" in result.words


def test_a_cheat_is_caught_and_signed(run):
    result = run(*QUICK, "--cheat", "duplicate-card")
    assert result.code == 1
    assert "[bad-shuffle-proof]" in result.out and "signature covers this fault" in result.words


def test_games(run):
    assert [game["name"] for game in run("games", "--json").json["games"]] == list(GAMES)
    one = run("games", "guandan", "--lang", "zh").out
    assert "掼蛋" in one and "rules=competition|online" in one and "short-deck" not in one
    assert run("games", "chess").code == 2


def test_version_and_help(run):
    assert run("--version").out.startswith(f"fairdeal {__version__} (back end: ")
    assert "verify" in run("--help").out
    assert run().code == 2


@pytest.mark.parametrize(
    ("cheat", "verified", "audited"),
    [
        (None, 0, 0),
        ("empty-seal", 3, 3),
        ("preopened-matches", 3, 0),
        ("decoy-match", 3, 0),
        ("stale-move", 1, 0),
    ],
)
def test_the_kept_matchs_files_are_written_and_only_some_cheats_show_in_an_audit(
    run, cheat, verified, audited
):
    cheating = ["--cheat", cheat] if cheat else []
    assert (
        run("demo", "--game", "short-deck", "--deals", 1, "--out", "out", "--seed", 1, *cheating).code
        == verified
    )
    assert run("verify", "out/seat-0.bundle.json", "--receipt", "out/seat-0.receipt.jsonl").code == verified
    assert run("audit", "out", "--jobs", 1).code == audited
