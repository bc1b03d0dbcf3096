import errno
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from fairdeal import Dealer, DealerKey, Player
from fairdeal.files.reading import read_receipt
from fairdeal.player import receipt_file
from tests.service.tables import CHANGE_TWO, hands_after
from tests.support import ROOT

CREATE = "dealer create --game holdem --seat A --seat B"
RECEIVE = "player receive --receipt mine"
MINE = Path("mine")


@pytest.fixture
def locked(step, monkeypatch):
    """Seat 0's updates in a stored match that waits for commitments."""
    monkeypatch.setenv("FAIRDEAL_MATCH", step(CREATE)["match"])
    step("dealer lock")
    return step("dealer updates --seat 0")


def exchange(step, flags=""):
    for seat in (0, 1):
        reply = step(f"player receive --receipt seat{seat}", step(f"dealer updates --seat {seat}"))
        status = step(f"dealer receive --seat {seat} {flags}", reply)
    return status


@pytest.mark.skipif(not shutil.which("sh"), reason="the example is for a POSIX shell")
@pytest.mark.exhaustive
def test_a_shell_script_plays_and_verifies_a_hand(tmp_path):
    environment = {**os.environ, "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    script = ["sh", ROOT / "examples/hand.sh"]
    done = subprocess.run(script, cwd=tmp_path, env={**environment, "LC_ALL": "C.UTF-8"}, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count(b"You took part in 1 deal(s). Verified: 1") == 2
    assert re.search(rb"^The flop is( \w\w){3}\.$", done.stdout, re.M)


def test_moves_and_hands(step, locked, run):
    assert [exchange(step)["phase"] for _ in range(3)] == ["reveal", "play", "play"]
    cards = step("dealer hand --seat 0")["cards"]
    assert len(cards) == 2 and step("player status --receipt seat0")["hand"] == cards
    shown = step(f"player move --receipt seat0 --action show --card {cards[0]}")
    assert step("dealer receive --seat 0", shown) == step("dealer receive --seat 0", shown["send"][0])
    step("dealer hand-over --seat 1 --to bot")
    fold = "dealer move --seat 1 --action fold --auto --request-id one"
    assert step(fold) == step(fold)
    step("dealer close")
    entries = [update["entry"] for update in step("dealer updates --seat 0 --start 4")["updates"]]
    assert {"type": "control", "seat": 1, "bot": True} in entries
    exchange(step)
    Path("bundle").write_text(json.dumps(step("dealer export --seat 0 --deal 1")))
    assert run("verify", "bundle", "--receipt", "seat0").code == 0
    assert step("dealer export")["seat"] is None


@pytest.mark.exhaustive
def test_a_definition_with_fresh_draws_tells_what_moved(step, monkeypatch):
    Path("game.json").write_text(json.dumps(CHANGE_TWO))
    created = step("dealer create --game game.json --option draws=fresh --seat A --seat B")
    monkeypatch.setenv("FAIRDEAL_MATCH", created["match"])
    assert step("dealer lock --wait 0.01")["moved"] == exchange(step, "--wait 0")["moved"] == []
    dealt = exchange(step, "--wait 0")["moved"]
    assert [moved["target_seat"] for moved in dealt] == [0, 1]
    exchange(step)
    sent = step(f"player move --receipt seat0 --action change --card {dealt[0]['cards'][0]}")["send"]
    begun = step("dealer receive --seat 0 --wait 0", sent)
    assert (begun["phase"], [moved["target"] for moved in begun["moved"]]) == ("commit", ["muck"])
    exchange(step)
    drawn = exchange(step, "--wait 0")["moved"]
    assert step(f"dealer moved --start {begun['next_index']} --wait 20")["moved"] == drawn != []
    assert step("dealer receive --seat 0 --wait 20", sent * 2)["moved"] == begun["moved"] + drawn
    assert hands_after(step("dealer moved")["moved"])[0] == sorted(step("dealer hand --seat 0")["cards"])
    assert step("dealer receive --seat 0 --wait 0", [])["moved"] == []
    assert "moved" not in step("dealer receive --seat 0", sent)


def test_a_step_that_waits_enforces_the_deadline(step):
    match = step("dealer create --game omaha --seat A --seat B --commit-seconds 0.05")["match"]
    dealt = step(f"dealer lock --match {match} --wait 20")
    assert (dealt["phase"], [len(moved["cards"]) for moved in dealt["moved"]]) == ("play", [4, 4])


def test_a_bad_definition_is_refused_with_its_file_and_field(step):
    Path("game.json").write_text(json.dumps({**CHANGE_TWO, "pile": []}))
    refusal = step("dealer create --game game.json --seat A --seat B", exits=2)["message"]
    assert refusal.startswith("game.json: ") and "pile: " in refusal and "did you mean piles?" in refusal


def test_going_on_without_silent_seats(step, locked):
    step("dealer receive --seat 0", step(RECEIVE, locked))
    assert step("dealer status")["waiting"] == [1]
    assert step("dealer seal")["phase"] == "reveal"
    assert step("dealer order")["phase"] == "play"
    assert step("dealer abort --reason closing")["phase"] == "lock"


def test_a_roster_with_gaps_and_bots(step):
    line = f"{CREATE} --number 2 --number 5 --bot 5 --request-id one"
    created = step(line)
    assert step(line) == created
    header = step(f"dealer updates --match {created['match']} --seat 2")["updates"][0]["entry"]
    assert [(seat["seat"], seat["bot"]) for seat in header["roster"]] == [(2, False), (5, True)]


def test_upkeep(step, locked, run):
    public = run("keygen", "new.key").out.strip()
    assert step("dealer key") != step("dealer rotate --key-file new.key") == {"dealer_key": public}
    assert step("dealer backup copy") == {"backup": "copy"}
    assert step("dealer recover --database sqlite:///copy") == {"retired": 1}
    assert step("dealer status")["phase"] == "commit"
    assert step("dealer purge --older-than-days 1") == {"purged": 0}
    assert step("dealer purge --older-than-days 0") == {"purged": 1}


def test_a_second_recovery_must_be_forced(step, locked):
    assert step("dealer recover") == {"retired": 1}
    step(CREATE)
    assert step("dealer recover") == {"retired": 0}
    assert step("dealer recover --force") == {"retired": 1}


def test_lost_keys_are_named_and_replaced_only_on_purpose(step, locked, run):
    old = step("dealer key")["dealer_key"]
    os.unlink("data/dealer.key")
    for line in ("dealer key", CREATE):
        assert "dealer.key is missing" in step(line, exits=5)["message"]
    public = run("keygen", "new.key").out.strip()
    assert step("dealer rotate --key-file new.key") == {"dealer_key": public}
    assert step(CREATE)["dealer_key"] == public
    os.unlink(f"data/keys/{old}.key")
    purge = step("dealer purge --older-than-days 0")
    (skipped,) = purge["skipped"]
    assert (purge["purged"], skipped["match"]) == (1, os.environ["FAIRDEAL_MATCH"]) and old in skipped[
        "cause"
    ]


@pytest.mark.parametrize(
    ("line", "given", "exits", "code"),
    [
        ("dealer lock", b"", 4, "illegal-step"),
        ("dealer status --match nothing", b"", 2, "not-found"),
        ("dealer status --database sqlite:///nowhere/file", b"", 5, "unavailable"),
        ("dealer moved --wait nan", b"", 2, "bad-input"),
        ("dealer moved --start 9", b"", 4, "illegal-step"),
        ("dealer hand", b"", 2, "bad-input"),
        ("dealer nonsense", b"", 2, "bad-input"),
        ("dealer move --action stage --args []", b"", 2, "bad-input"),
        ("dealer receive --seat 0", b"", 2, "bad-input"),
        ("dealer receive --seat 0", b"\xff", 2, "bad-input"),
        ("dealer receive --seat 0", {"send": 3}, 2, "bad-input"),
        ("dealer receive --seat 0", {"error": {}}, 2, "bad-input"),
        (f"{CREATE} --bot 2", b"", 2, "bad-input"),
        ("dealer move --seat 0 --action fold --auto --saved-by-device", b"", 2, "bad-input"),
        (f"{CREATE} --number 2", b"", 2, "bad-input"),
        (f"{CREATE} --data ''", b"", 2, "bad-input"),
        (f"{CREATE} --option nothing=1", b"", 2, "bad-input"),
    ],
)
def test_errors_change_nothing(step, locked, line, given, exits, code):
    assert step(line, given, exits)["code"] == code
    assert step("dealer updates --seat 0") == locked


@pytest.mark.parametrize("line", ["key", "key --data .", "recover", "rotate --key-file nothing"])
def test_a_mistyped_name_makes_no_key(step, line):
    step(f"dealer {line}", exits=2)
    assert os.listdir() == []


def test_only_a_dealer_step_needs_the_extra(tmp_path):
    script = "import sys; sys.modules['sqlalchemy'] = None; from fairdeal_cli.main import main; main()"

    def without(*args):
        return subprocess.run([sys.executable, "-c", script, *args], cwd=tmp_path, capture_output=True)

    assert without("--help").returncode == 0
    refused = without("dealer", "rotate", "--data", "data")
    assert refused.returncode == 2
    assert 'pip install ".[store]"' in json.loads(refused.stdout)["error"]["message"]


def test_a_crash_at_any_part_of_the_receipt_is_survived(step, locked):
    sent = step(RECEIVE, locked)["send"]
    whole = MINE.read_bytes()
    assert os.name != "posix" or MINE.stat().st_mode & 0o777 == 0o600
    first = whole.index(b"\n")
    for size in (0, 1, 40, first - 1, first, first + 1, first + 9, len(whole) - 5, len(whole) - 1):
        MINE.write_bytes(whole[:size])
        again = step(RECEIVE, locked)["send"]
        assert [line["type"] for line in read_receipt(MINE).lines] == ["update", "randomness"]
        assert (again == sent) == (size == len(whole) - 1)
        assert step(RECEIVE, [])["send"] == again


@pytest.mark.parametrize(
    "content",
    [
        b"notes",
        b"notes\n",
        b"\0\0",
        b"{}",
        b'{"format":"fairdeal-bundle"',
        b'{"format":"fairdeal-receipt",\nx',
    ],
)
def test_another_file_is_never_damaged(step, locked, content):
    MINE.write_bytes(content)
    assert step(RECEIVE, locked, 2)["message"].startswith("mine: ")
    step("player move --receipt mine --action fold", exits=2)
    assert MINE.read_bytes() == content


def test_a_damaged_draw_is_not_drawn_again(step, locked):
    step(RECEIVE, locked)
    MINE.write_bytes(damaged := MINE.read_bytes()[:-9] + b"\n")
    assert "damaged" in step(RECEIVE, locked, 2)["message"]
    assert MINE.read_bytes() == damaged


def test_refused_updates_leave_no_receipt(step, locked):
    step(RECEIVE, [], 2)
    step(RECEIVE, locked["updates"][1:], 4)
    step("player move --receipt mine --action fold", exits=2)
    assert not MINE.exists()


def test_the_key_is_pinned_on_every_run(step, locked):
    wrong = f"{RECEIVE} --dealer-key {DealerKey.generate().public}"
    for _ in ("new", "resumed"):
        assert "pinned" in step(wrong, locked, 2)["message"]
        step(f"{RECEIVE} --dealer-key {step('dealer key')['dealer_key']}", locked)


def test_nothing_is_sent_until_the_receipt_is_on_the_disk(step, locked, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    step(RECEIVE, locked["updates"][0])
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        # The second run finds the draw in the file, and still may not trust it.
        for _ in range(2):
            assert "No space" in step(RECEIVE, locked, 2)["message"]
    assert step(RECEIVE, locked)["send"][0]["type"] == "commit"


def test_two_runs_at_once_draw_once(locked, monkeypatch):
    receipt_file.receive(MINE, locked["updates"][:1])
    both_drawing = threading.Barrier(2)

    def draw(_, count):
        with suppress(threading.BrokenBarrierError):
            both_drawing.wait(0.3)
        return os.urandom(count)

    monkeypatch.setattr(Player, "_random", draw)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: receipt_file.receive(MINE, locked["updates"])[1].send, range(2))
    assert first == second != []


def test_a_fault_is_saved_and_ends_play(step):
    key = DealerKey.generate()
    started = Dealer(key, "holdem", ["A", "B"]).start()
    locks = [Dealer.restore(key, started.save).lock().updates[0] for _ in range(2)]
    step(RECEIVE, [started.updates[0], locks[0]])
    assert step(RECEIVE, locks[1], 1)["code"] == "dealer-fault"
    assert list(read_receipt(MINE).updates())[1:] == locks
    step(RECEIVE, [], 1)
    step("player status --receipt mine", exits=1)


def test_earlier_and_late_reach_the_receipt(step, locked):
    exchange(step)
    exchange(step)
    match = step(CREATE)["match"]
    step(f"dealer lock --match {match}")
    step(f"{RECEIVE} --earlier seat0 --late", step(f"dealer updates --match {match} --seat 0"))
    receipt = read_receipt(MINE)
    assert receipt.start["unfinished"] == [{"match": locked["updates"][0]["match"], "deal": 1}]
    assert receipt.lines[0]["late"] is True


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_a_receipt_saved_in_another_encoding_is_not_appended_to(run, match, tmp_path, encoding):
    receipt, content = tmp_path / "resaved", (match / "0.jsonl").read_text().encode(encoding)
    receipt.write_bytes(content)
    result = run("player", "move", "--receipt", receipt, "--action", "fold")
    assert (result.code, receipt.read_bytes()) == (2, content)
    assert "plain UTF-8" in result.err
