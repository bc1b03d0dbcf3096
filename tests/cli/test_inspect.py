import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from fairdeal.dealer.key_files import new_key_text
from fairdeal.evidence.checking import evidence_text
from fairdeal.parsing import to_line
from fairdeal.simulation.table import SimulatedTable
from tests.reporting.own_games import PEEK
from tests.support import outside_data
from vector_builders.cases.script_rig import ScriptRig


def steps(result):
    return result.json["story"]["steps"]


def own_cards(result):
    return sorted(
        card for step in steps(result) if step["text"].startswith("You get") for card in step["cards"]
    )


def test_a_bundle_is_told_with_no_verdict(run, match):
    result = run("inspect", match / "0.json")
    assert result.code == 0 and result.out.startswith("Nothing was checked")
    parts = [
        "Deals 1-3",
        "Deal 1, as",
        "locks batch 1",
        "Committed",
        "Revealed",
        "You get",
        "closes the deal",
    ]
    places = [result.words.index(part) for part in parts]
    assert places == sorted(places) and not re.search("(?i)verified|failed|incomplete", result.out)


def test_the_cards_are_the_readers_own(run, match):
    deals = run("verify", match / "1.json", "--json").json["deals"]
    assert len(deals[1]["cards"]["dealt"]) == 2
    assert own_cards(run("inspect", match / "1.json", "--deal", 2, "--json")) == sorted(
        deals[1]["cards"]["dealt"]
    )
    assert own_cards(run("inspect", match / "public.json", "--json")) == []


def test_a_receipt_and_its_bundle_tell_one_story(run):
    table = SimulatedTable("mahjong-xueliu", 4, seed="inspect").play(1)
    Path("bundle").write_text(to_line(table.dealer.export(2)))
    Path("receipt").write_text(table.receipts[2])
    told = steps(run("inspect", "receipt", "--json"))
    assert told == steps(run("inspect", "bundle", "--json"))
    passed = {step["text"][:6]: len(step["cards"]) for step in told if "passes three" in step["text"]}
    assert passed == {"Seat 0": 0, "Seat 1": 0, "Seat 2": 3, "Seat 3": 0}
    assert any(step["text"].startswith("Roll") for step in told)


@pytest.mark.parametrize("options", [[], ["--json"], ["--lang", "zh"]])
def test_no_randomness_or_secret_is_printed(run, match, options):
    lines = map(json.loads, (match / "0.jsonl").read_text().splitlines())
    values = [line["value"] for line in lines if line.get("type") == "randomness"]
    public = run("keygen", "key").out.strip()
    Path("storage").write_text(new_key_text("fairdeal-storage-key"))
    Path("cut").write_text(Path("key").read_text()[:-5])
    values += [json.loads(Path(name).read_text())["secret"] for name in ("key", "storage")]
    results = [run("inspect", name, *options) for name in (match / "0.jsonl", "key", "storage", "cut")]
    assert (
        [result.code for result in results] == [0, 0, 0, 2] and public in results[1].out and len(values) == 5
    )
    assert not any(value[:12] in result.out + result.err for value in values for result in results)


def test_a_zip_tells_its_lowest_deal(run, match):
    with zipfile.ZipFile("all.zip", "w") as archive:
        for name, deal in (("a", 3), ("b", 2)):
            archive.write(match / f"deal-{deal}.json", name)
    told = run("inspect", "all.zip", "--json").json
    assert [file["deals"] for file in told["files"]] == [[3], [2]] and told["story"]["deal"] == 2
    assert run("inspect", "all.zip", "--deal", 3, "--json").json["story"]["deal"] == 3
    missing = run("inspect", "all.zip", "--deal", 1)
    assert missing.code == 2 and "all.zip: it holds no deal 1" in missing.err


def test_evidence_and_a_game_are_named(run):
    game = {
        "format": "fairdeal-game",
        "version": 1,
        "title": "High card",
        "faces": ["a", "b", "c"],
        "seats": {"least": 2, "most": 2},
        "hands": [[0], [1]],
        "stages": [],
    }
    for kind, text in (("evidence", evidence_text("1" * 64, "2" * 32)), ("game", json.dumps(game))):
        Path("file").write_text(text)
        told = run("inspect", "file", "--json").json
        assert (told["files"][0]["kind"], told["story"], told["checked"]) == (kind, None, False)


@pytest.mark.parametrize(
    ("text", "cause"), [("", "empty"), ("<html><form>", "page"), ("hello", "not a fairdeal")]
)
def test_an_unreadable_file(run, text, cause):
    Path("given").write_text(text)
    result = run("inspect", "given")
    assert (result.code, result.out) == (2, "") and result.err.count("given") == 1 and cause in result.err


def test_a_log_that_breaks_the_rules_is_still_told(run, match):
    bundle = json.loads((match / "deal-1.json").read_text())
    log = bundle["deals"][0]["log"]
    odd = [{"type": "turn", "cards": ["\x1b[2J"]}, {"type": "abort", "reason": "\u202e{x}"}]
    for place in range(len(log) - 1):
        bundle["deals"][0]["log"] = [*log[:place], *odd, *log[place + 1 :]]
        Path("broken").write_text(json.dumps(bundle))
        result = run("inspect", "broken")
        assert (
            result.code == 0 and "could not be followed" in result.words and "closes the deal" in result.out
        )
        assert "\\x1b[2J" in result.out and "\\u202e{x}" in result.out


def test_a_receipt_with_a_line_missing_is_still_told(run, match):
    lines = (match / "0.jsonl").read_text().splitlines(keepends=True)
    for place in range(1, 12):
        Path("gap").write_text("".join(lines[:place] + lines[place + 1 :]))
        assert run("inspect", "gap").code == 0
    Path("short").write_text("".join(lines[:4]))
    assert "no more of this deal" in run("inspect", "short").out


@pytest.mark.parametrize(("encoding", "start"), [("gbk", "未做任何核对"), ("ascii", "Nothing was checked")])
def test_narrow_consoles_and_the_locale(match, tmp_path, encoding, start):
    path = tmp_path / "对局🀄.txt"
    path.write_bytes((match / "0.json").read_bytes())
    env = {**os.environ, "LC_ALL": "zh_CN.UTF-8", "PYTHONIOENCODING": encoding}
    done = subprocess.run(
        [sys.executable, "-m", "fairdeal_cli", "inspect", path], env=env, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"") and done.stdout.decode(encoding).startswith(start)


def test_an_older_protocols_record(run):
    Path("wall").write_text(json.dumps({"wall": "1m2p3s7z", "salt": "salt"}))
    result = run("inspect", "wall")
    assert result.code == 0 and "another site's record" in result.out and "Mahjong Soul" in result.out
    assert steps(run("inspect", "wall", "--json"))[-1]["cards"] == ["1m", "2p", "3s", "7z"]
    assert "--seat is only for" in run("inspect", "wall", "--seat", 0).err


def test_a_seat_is_chosen_only_in_an_older_record(run, match):
    assert "--seat is only for" in run("inspect", match / "0.json", "--seat", 1).err
    hand = outside_data("bluffking-v1/hand-04.json")
    assert "--seat N" in run("inspect", hand).words
    assert len(steps(run("inspect", hand, "--seat", 3, "--json"))[0]["cards"]) == 2


def both_tell(run, rig):
    """The story in a rig's receipt, which must be that in its bundle."""
    Path("bundle").write_text(to_line(rig.bundle()))
    Path("receipt").write_text(rig.receipt)
    told = steps(run("inspect", "receipt", "--json"))
    assert told == steps(run("inspect", "bundle", "--json"))
    return [(step["text"].partition(":")[0], sorted(step["cards"])) for step in told], told


def test_a_defined_games_story_tells_hidden_moves_glimpses_and_piles(run):
    rig = ScriptRig(PEEK).dealt()
    dealt, theirs = sorted(rig.hand(0)), sorted(rig.hand(1))
    rig.moved(0, "swap", dealt).plays("0 peek at=1, 1 flip, 0 done")
    told, whole = both_tell(run, rig)
    assert told[3:10] == [
        ("You get", dealt),
        ('Seat 0 makes the move "swaps"', dealt),
        ("You get", sorted(rig.private.view.faces[card.slot] for card in rig.private.log.table.hands[0])),
        ('Seat 0 makes the move "peek"', []),
        ("You alone are shown", theirs),
        ('Seat 1 makes the move "flip"', []),
        ('Turned up for "board"', [rig.private.log.table.board[0].face]),
    ]
    assert whole[6]["text"].endswith("(at=1)") and told[-1][0] == "The dealer closes the deal"


def test_fresh_draws_are_told_only_when_their_seats_change(run):
    rig = ScriptRig(PEEK, 3, draws="fresh").follows("1 flip, 1 flip, 2 fold, 1 flip, 1 flip")
    rig.moved(1, "flip").contributed().sealed().revealed([0]).moved(1, "flip").aborted()
    texts = [step["text"] for step in both_tell(run, rig)[1]]
    assert [
        text.partition(" gets fresh randomness from: ")[::2] for text in texts if "From batch" in text
    ] == [
        ("From batch 2 on, each draw", "seats 0, 1, 2"),
        ("From batch 4 on, each draw", "seats 0, 1"),
        ("From batch 6 on, each draw", "seat 0, though there are commitments of seats 0, 1"),
    ]
    assert [text[:24] for text in texts if "locks batch" in text] == [
        f"The dealer locks batch {n}" for n in (1, 7)
    ]
    assert "exchanged 5 time(s)" in texts[-1]


def test_a_shoe_tells_each_round_as_it_ends_and_no_other_seats_hand_as_yours(run):
    table = SimulatedTable("blackjack", 2, {"decks": 1, "one_round": True}, seed="shoe").play(1)
    Path("bundle").write_text(to_line(table.dealer.export(1)))
    told = steps(run("inspect", "bundle", "--json"))
    own = [card for step in told if "your hand" in step["text"] for card in step["cards"]]
    assert own and sorted(own) == sorted(run("verify", "bundle", "--json").json["deals"][0]["cards"]["drawn"])
    assert told[-3]["text"].startswith("Round 1, the house")
