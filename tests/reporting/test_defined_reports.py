"""What reports say of defined games and shoes."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from fairdeal import InputError, verify, verify_files, verify_wallet
from fairdeal.core.hashes import game_hash
from fairdeal.games.table import Fact
from fairdeal.reporting import summarise, summarise_wallet
from fairdeal.reporting.report import DealReport
from fairdeal.reporting.stories import Story
from fairdeal.simulation.table import SimulatedTable
from fairdeal.text import plain
from tests.reporting.own_games import LOOSE, PEEK, PEEK_HASH, squeezed
from tests.support import ROOT
from vector_builders.cases.rig import Rig
from vector_builders.cases.script_rig import ScriptRig


@pytest.fixture(scope="module")
def peeked():
    return ScriptRig(PEEK, draws="fresh").plays("0 peek at=1, 1 flip, 0 done")


@pytest.fixture(scope="module")
def shoe():
    table = SimulatedTable("blackjack", 1, {"decks": 1, "cut": 50}, seed="shoe").play(1)
    return verify(table.dealer.export(0), table.receipts[0])


def details(report):
    return {name.en: value.en for name, value in summarise(report).details}


def cases(report):
    return {reason.code: [case.en for case in reason.cases] for reason in summarise(report).reasons}


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        (
            "en",
            "own game|each seat gets 2 cards|fresh, so|turn order|Shown to you alone|foresee|hash that",
        ),
        (
            "zh",
            "运营方自定义玩法|每个座位得到 2 张|现摸现定|出牌顺序|只亮给你看|无法预知|与你指定的哈希值一致",
        ),
    ],
)
def test_a_report_says_what_the_definition_deals(said, peeked, language, phrases):
    renderings, report = said(peeked.bundle(), peeked.receipt, language, "--game-hash", PEEK_HASH.upper())
    assert all(squeezed(part) in words for words in renderings for part in (*phrases.split("|"), PEEK_HASH))
    told = [report[name] for name in ("verdict", "game", "game_hash", "game_pinned", "options", "layout")]
    assert told == ["verified", "custom", PEEK_HASH, True, {"draws": "fresh"}, None]
    assert report["definition_summary"]["dealt"][0] == {"seats": 2, "cards": [2, 2]}
    theirs = verify(peeked.bundle(seat=1)).to_json()["deals"][0]
    assert (report["deals"][0]["glimpsed"], theirs["glimpsed"]) == (theirs["cards"]["dealt"], [])


def test_with_lanes_the_server_knows_every_card():
    rig = ScriptRig(PEEK).plays("0 done")
    report = verify(rig.bundle(), rig.receipt)
    assert details(report)["Later draws"].startswith("by lanes")
    assert "It knows them" in summarise(report).limits[0].en


def test_the_report_says_whether_the_definition_was_pinned(peeked):
    def pinned(rig, game_hash=None):
        report = verify(rig.bundle(), rig.receipt, game_hash=game_hash)
        return report.verdict, report.game_pinned, details(report).get("Definition pinned", "")[:12]

    built_in, shipped = Rig().played(), ScriptRig("zha-jin-hua").plays("1 fold")
    assert pinned(peeked, PEEK_HASH) == ("verified", True, "yes, it has ")
    assert pinned(peeked) == ("verified", False, "no. Any defi")
    assert pinned(shipped) == ("verified", False, "no, but it i")
    assert pinned(built_in) == ("verified", False, "")
    assert pinned(shipped, PEEK_HASH) == pinned(built_in, PEEK_HASH) == ("failed", False, "no, it does ")


def test_a_hash_that_cannot_be_used_is_refused(tmp_path, peeked):
    (path := tmp_path / "b.json").write_text(json.dumps(peeked.bundle()))
    with pytest.raises(InputError, match=r"^--game-hash: .*64 hexadecimal"):
        verify_files(path, game_hash=PEEK_HASH[:8])
    with pytest.raises(InputError, match="--game-hash is for fairdeal bundles"):
        verify_files(wall="1m2m3m", game_hash=PEEK_HASH)


@pytest.mark.parametrize(("name", "verdict"), [("stud", "failed"), ("stud-2", "verified")])
def test_no_name_in_a_header_makes_a_game_a_shipped_one(said, run, name, verdict):
    rig = ScriptRig({**PEEK, "title": "Seven-card stud"}, header={"name": name, "version": 1}).plays("0 done")
    renderings, report = said(rig.bundle(), rig.receipt)
    assert (report["verdict"], report["game"]) == (verdict, "custom")
    commands = [("inspect", "b.json"), ("verify", "b.json", "--wallet", "r.jsonl")]
    for words in (*renderings, *(squeezed(run(*command).out) for command in commands)):
        assert 0 < words.count("Seven-cardstud") == words.count('owngame,whichitcalls"Seven-cardstud')
    assert ("NOT the game that comes with" in run("inspect", "b.json").words) == (verdict == "failed")


def test_a_definitions_remarks_are_grouped_and_its_titles_stay_in_their_quotes():
    rig = ScriptRig(LOOSE).plays("0 take").plays("0 take")
    found = cases(verify(rig.bundle(), rig.receipt))
    codes = "unequal-hands optional-draw table-picks-seat unguarded-end play-decided-cards"
    assert list(found) == codes.split()
    assert all(len(each) == 1 and each[0].startswith("Deals 1-2: ") for each in found.values())
    assert found["optional-draw"][0].endswith(': "x\'. Key pinned: yes\\n".')


def test_what_is_missing_from_many_draws_is_said_once():
    rig = ScriptRig(PEEK, draws="fresh").dealt()
    for _ in range(6):
        rig.moved(1, "flip").contributed().sealed([1]).revealed()
    report = verify(rig.plays("0 done").bundle(), rig.receipt)
    [case] = cases(report)["own-contribution-missing"]
    assert "In each of 6 batches: Your randomness is not in this draw" in case
    assert [finding.batch for finding in report.findings] == [2, 3, 4, 5, 6, 7]


def test_a_seat_that_is_out_is_told_which_cards_came_without_it():
    rig = ScriptRig(PEEK, draws="fresh").plays("0 fold, 1 flip, 1 draw, 1 done")
    report = verify(rig.bundle(), rig.receipt)
    [face] = report.deals[0].story.board
    [case] = cases(report)["drawn-without-you"]
    assert "2 card(s)" in case and case.endswith(f"public: {report.game.face_name(face).en}.")


def test_a_shoe_is_told_round_by_round_with_each_card_once(shoe):
    lines = [line.en for line in summarise(shoe).deals[0].lines]
    assert shoe.verdict == "verified" and len(lines) > 4 and all(line.startswith("Round ") for line in lines)
    told = [name for line in lines for name in line.partition(": ")[2].split()]
    assert sorted(told) == sorted(shoe.game.face_name(face).en for face in shoe.deals[0].story.public)


def test_a_round_that_was_cut_off_still_tells_the_seats_cards():
    rig = ScriptRig("blackjack", 1, decks=1).follows("0 bet amount=1, - deal").aborted()
    [line] = summarise(verify(rig.bundle(), rig.receipt)).deals[0].lines
    assert (
        line.en.startswith("The unfinished round, your cards: ") and len(line.en.split(": ")[1].split()) == 2
    )


def test_many_long_shoes_stay_short_and_one_alone_is_whole(shoe):
    facts = [Fact(plain(n), None, ["As"], seat) for n in range(70) for seat in (0, 0, None)]
    deals = [DealReport(number, "verified", Story(facts=facts)) for number in range(1, 101)]
    many, alone = (summarise(replace(shoe, deals=each)).deals for each in (deals, deals[:1]))
    assert [len(deal.lines) for deal in many] == [16] * 24 and len(alone[0].lines) == 210
    assert many[0].lines[-1].en.startswith("And 195 more lines")


def test_a_wallet_tells_each_definition_and_kind_of_draws_apart(tmp_path, peeked):
    other = {**PEEK, "seats": {"least": 2, "most": 2}}
    games = [("a", PEEK), ("b", PEEK), ("c", other)]
    for rig in (peeked, *(ScriptRig(game, seed=seed).plays("0 done") for seed, game in games)):
        (tmp_path / f"{rig.match}.json").write_text(json.dumps(rig.bundle()))
        (tmp_path / f"{rig.match}.jsonl").write_text(rig.receipt)
    report = verify_wallet(tmp_path, tmp_path)
    sections = [each for each in summarise_wallet(report).sections if each.title.en.startswith("The game of")]
    told = [(each.title.en[12], " ".join(line.en for line in each.lines)) for each in sections]
    assert report.verdict == "verified" and all("turn order" in words for _, words in told)
    assert sorted((count, PEEK_HASH in words, "by lanes" in words) for count, words in told) == [
        ("1", False, True),
        ("1", True, False),
        ("2", True, True),
    ]
    pinned = verify_wallet(tmp_path, tmp_path, game_hash=PEEK_HASH).matches
    assert [(each.verdict, each.game_hash) for each in pinned[:2]] == [
        ("failed", game_hash(other)),
        ("verified", PEEK_HASH),
    ]


def test_a_version_1_definition_has_a_hash_too():
    layout = json.loads((ROOT / "examples" / "omaha.json").read_text())
    report = verify(SimulatedTable(layout, 2, seed="1").play(1).dealer.export(0), game_hash=game_hash(layout))
    assert report.game_pinned and details(report)["Definition hash"] == game_hash(layout)
    assert report.to_json()["definition_summary"] is None


def test_a_built_in_games_report_does_not_load_the_engine():
    folder = ROOT / "tests" / "release" / "v1" / "matches" / "holdem"
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); "
    script += "from fairdeal_cli.main import main; main()"
    line = ["verify", folder / "bundle.json", "--receipt", folder / "receipt.jsonl", "--json"]
    done = subprocess.run([sys.executable, "-c", script, *line], capture_output=True, text=True, check=True)
    loaded = {name for name in done.stderr.split() if ".defined." in name or ".shoes" in name}
    assert loaded == {"fairdeal.games.defined.form"}
