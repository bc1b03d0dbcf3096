import json
import sys

import pytest

pytest.importorskip("scipy")
pytest.importorskip("matplotlib")

from fairdeal.audit.luck import plot
from fairdeal.core.hashes import game_hash
from fairdeal.simulation.table import SimulatedTable
from fairdeal.verification.bundles import verify
from tests.cli.conftest import match  # noqa: F401
from tests.legacy.records import holdem_hand, tenhou_log
from tests.reporting.own_games import PEEK, move
from tests.support import ROOT
from vector_builders.cases.script_rig import ScriptRig

# The imported fixtures are named again as arguments.
# ruff: noqa: F811


def column(result, name):
    assert result.code == 0, result.err
    return {(q["question"], q["aborted"]): q[name] for q in result.json["questions"]}


def saved(folder, name, content):
    (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))
    return name


def test_each_own_hand_counts_once(run, match):
    result = run("luck", match / "0.json", match / "deal-2.json", match / "public.json", "--json")
    hands = [deal.story.dealt for deal in verify(json.loads((match / "0.json").read_text())).deals]
    assert set(column(result, "hands").values()) == {3}
    assert column(result, "observed")["suited", False] == sum(a[1] == b[1] for a, b in hands)
    assert column(result, "expected")["pairs", False] == pytest.approx(3 / 17)
    assert (result.json["result"], result.json["left_out"]) == ("too-few", {"public": 1})


def test_it_speaks_both_languages(run, match):
    words = run("luck", match / "0.json", match / "public.json").words
    assert "too few deals" in words and "never change a verdict" in words and "Left out: public" in words
    assert "局数太少" in run("luck", match / "0.json", "--lang", "zh").out


def test_several_seats_need_a_choice(run, match):
    files = (match / "0.json", match / "1.json")
    refused = run("luck", *files)
    assert refused.code == 2 and "--seat" in refused.err
    assert run("luck", *files, "--seat", 1, "--json").json["left_out"] == {"other-seat": 1}


def test_a_failed_deal_is_left_out(run, match, tmp_path):
    bundle = json.loads((match / "0.json").read_text())
    bundle["deals"][2]["signature"] = bundle["deals"][0]["signature"]
    result = run("luck", saved(tmp_path, "bad.json", bundle), "--json")
    assert (set(column(result, "hands").values()), result.json["left_out"]) == ({2}, {"failed": 1})


def test_aborted_hands_are_asked_about_apart(run, match, tmp_path):
    table = SimulatedTable("guandan", seed="luck").play(1)
    for steps in (2, 1):
        table.start_deal()
        for _ in range(steps):
            table.advance()
        table.deliver(table.dealer.abort())
    bundle = table.dealer.export(0)
    result = run("luck", saved(tmp_path, "g.json", bundle), match / "0.json", "--json")
    hands = column(result, "hands")
    assert (hands["bombs", True], hands["bombs", False], hands["pairs", False]) == (1, 1, 3)
    assert result.json["left_out"] == {"aborted-unseen": 1}


def test_wilds_are_counted_at_each_deals_level(run, tmp_path):
    bundle = SimulatedTable("guandan", seed="levels").play(4).dealer.export(0)
    stories = [deal.story for deal in verify(bundle).deals]
    wilds = sum(s.dealt.count(s.facts[0].value.en.replace("10", "T") + "h") for s in stories)
    assert wilds != sum(story.dealt.count("2h") for story in stories)
    result = run("luck", saved(tmp_path, "g.json", bundle), "--json")
    assert column(result, "observed")["wilds", False] == wilds


def test_a_partly_opened_hand_is_not_used(run):
    run("demo", "--game", "holdem", "--cheat", "omit-opening", "--deals", 1, "--seed", "luck", "--out", "h")
    result = run("luck", "h/seat-0.bundle.json")
    assert result.code == 2 and "does not open the whole hand" in result.err


def test_an_operators_game_gets_a_general_question(run):
    run("demo", "--game", ROOT / "examples" / "omaha.json", "--deals", 1, "--seed", "luck", "--out", "o")
    expected = column(run("luck", "o/seat-0.bundle.json", "--json"), "expected")
    assert expected == {("first-half", False): pytest.approx(2)}


def test_bluffking_gives_a_hand_that_was_never_shown(run, tmp_path):
    name = saved(tmp_path, "hand.json", holdem_hand())
    assert holdem_hand()["hole_cards"]["0"] == []
    assert set(column(run("luck", name, name, "--seat", 0, "--json"), "hands").values()) == {1}
    refused = run("luck", name)
    assert refused.code == 2 and "hand.json" in refused.err and "--seat" in refused.err


def test_tenhou_counts_and_a_bare_wall_does_not(run, tmp_path):
    log, wall = saved(tmp_path, "log.xml", tenhou_log(3)), {"wall": "1m2m3m", "md5": "0" * 32}
    result = run("luck", log, log, saved(tmp_path, "wall.json", wall), "--seat", 2, "--json")
    assert column(result, "expected")["terminals", False] == pytest.approx(3 * 13 * 52 / 136)
    assert result.json["left_out"] == {"no-seats": 1}


def test_each_tenhou_log_has_its_own_seat(run, tmp_path):
    def observed(*arguments):
        return column(run("luck", *arguments, "--json"), "observed")

    four = saved(tmp_path, "a&tw=1.mjlog", tenhou_log(3, names=["A", "小明", "C", "D"]))
    three = saved(tmp_path, "b&tw=2.mjlog", tenhou_log(3, seats=3, names=["A", "B", "小明"]))
    apart = [run("luck", name, "--seat", seat, "--json").json for name, seat in ((four, 1), (three, 2))]
    wanted = [(q["game"], q["observed"]) for answer in apart for q in answer["questions"]]
    for options in ([], ["--player", "小明"], ["--player", "小明", "--seat", 0]):
        questions = run("luck", four, three, *options, "--json").json["questions"]
        assert [(q["game"], q["observed"]) for q in questions] == wanted
    assert observed(four, "--player", "C") == observed(four, "--seat", 2) != observed(four)
    assert column(run("luck", three, "--json"), "expected")["terminals", False] == pytest.approx(
        39 * 52 / 108
    )


def test_files_that_cannot_be_used_are_skipped_and_named(run, tmp_path):
    (tmp_path / "logs").mkdir()
    saved(tmp_path, "logs/good.xml", tenhou_log(1))
    saved(tmp_path, "logs/cut.xml", tenhou_log(1)[:-5])
    saved(tmp_path, "logs/guests.xml", tenhou_log(2, names="AABC"))
    saved(tmp_path, "logs/others.xml", tenhou_log(2, names="WXYZ"))
    arguments = ("luck", "logs", "gone.xml", "--player", "A")
    result = run(*arguments, "--json")
    assert set(column(result, "hands").values()) == {1}
    causes = [
        "cut.xml: this Tenhou log is cut",
        "guests.xml: several",
        "others.xml: nobody",
        "gone.xml: there",
    ]
    assert all(cause in line for cause, line in zip(causes, result.json["skipped"], strict=True))
    assert "Skipped gone.xml" in run(*arguments).words
    refused = run("luck", "logs/good.xml")
    assert refused.code == 2 and "--player" in refused.err


def test_the_headline_comes_with_the_hands_that_are_needed(run, match, tmp_path):
    result = run("luck", match / "0.json", "--html", "a.html")
    needed = max(column(run("luck", match / "0.json", "--json"), "hands_needed").values())
    for words in (result.words, (tmp_path / "a.html").read_text(encoding="utf-8")):
        assert words.count("too few deals") == 1
        assert f"about {needed:,} hands in all, and these files hold 3." in words
    for files in (["--html", "a.html"], ["--html", "b.svg", "--plot", "b.svg"]):
        assert run("luck", match / "0.json", *files).code == 2


def test_a_plot_is_written_once(run, match, tmp_path):
    assert run("luck", match / "0.json", "--plot", "a.svg").code == 0
    picture = (tmp_path / "a.svg").read_text()
    assert "<svg" in picture and all(
        words in picture for words in ("Suited hands", "too few deals", "needs about")
    )
    assert [run("luck", match / "1.json", "--plot", name).code for name in ("a.svg", "a.gif")] == [2, 2]
    assert (tmp_path / "a.svg").read_text() == picture


def test_a_plot_is_in_english_without_a_chinese_font(run, match, tmp_path, monkeypatch):
    own = [font for font in plot.fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(plot.fontManager, "ttflist", own)
    for language in ("en", "zh"):
        assert run("luck", match / "0.json", "--plot", f"{language}.png", "--lang", language).code == 0
    assert (tmp_path / "zh.png").read_bytes() == (tmp_path / "en.png").read_bytes()


def test_a_missing_extra_gives_the_command(run, match, monkeypatch):
    monkeypatch.delitem(sys.modules, "fairdeal.audit.luck.statistics")
    monkeypatch.setitem(sys.modules, "scipy.special", None)
    result = run("luck", match / "0.json")
    assert result.code == 2 and 'pip install ".[stats]"' in result.err


def test_a_receipt_is_not_sent_to_a_flag_that_luck_lacks(run, match):
    result = run("luck", match / "0.json", match / "0.jsonl")
    assert result.code == 2 and "0.jsonl: it is a receipt" in result.err and "--receipt" not in result.err


def test_own_games_with_one_title_are_not_pooled_nor_asked_a_shipped_games_questions(run, tmp_path):
    games = [PEEK, {**PEEK, "deck": [{"set": "standard"}]}]
    rigs = [
        ScriptRig(g, seed=str(n), header={"name": "holdem-2"}).plays("0 done") for n, g in enumerate(games)
    ]
    files = [saved(tmp_path, f"{rig.match}.json", rig.bundle()) for rig in rigs]
    asked = [(q["game"], q["game_hash"], q["hands"]) for q in run("luck", *files, "--json").json["questions"]]
    assert sorted(asked) == sorted(("custom", game_hash(game), 1) for game in games)
    assert run("luck", *files).words.count("1 hand played out") == 2


def test_only_the_cards_that_the_opening_puts_in_the_hand_count(run, tmp_path):
    take = {"name": "take", "by": "seat", "effects": [move("offer", "hand", choose=1)]}
    game = {
        **PEEK,
        "piles": [*PEEK["piles"], {"name": "offer", "face": "up", "per_seat": True}],
        "opening": [move("stock", "offer", seat="each", count=2), *PEEK["opening"]],
        "actions": [*PEEK["actions"], take],
    }
    rig = ScriptRig(game).follows("0 draw")
    bundle = rig.moved(0, "take", rig.saved("turn")["entry"]["cards"][:1]).plays("0 done").bundle()
    assert len(verify(bundle).deals[0].story.dealt) == 3
    result = run("luck", saved(tmp_path, "g.json", bundle), "--json")
    assert column(result, "expected") == {("first-half", False): pytest.approx(1)}


@pytest.mark.parametrize(
    ("game", "script", "why"),
    [
        ("zha-jin-hua", "0 look", "opening puts no card into the seat's hand"),
        ("baccarat", "0 pass, 1 pass, - deal", "no seat has cards of its own"),
        ("blackjack", "0 bet amount=1, 0 pass, 1 bet amount=1, - deal", "first round the seat did not bet"),
    ],
)
def test_cards_that_depend_on_choices_are_left_out_with_the_reason(run, tmp_path, game, script, why):
    rig = ScriptRig(game, **({} if game == "zha-jin-hua" else {"decks": 1})).follows(script).aborted()
    result = run("luck", saved(tmp_path, "g.json", rig.bundle()))
    assert result.code == 2 and why in result.err


def test_a_blackjack_shoe_gives_its_first_two_cards(run, tmp_path):
    rig = ScriptRig("blackjack", decks=1).follows("0 pass, 0 bet amount=1, 1 bet amount=1, - deal").aborted()
    turned = rig.saved("turn")["entry"]["cards"]
    observed = column(run("luck", saved(tmp_path, "g.json", rig.bundle()), "--json"), "observed")
    ranks = turned[0][0] + turned[3][0]
    assert (observed["aces", True], observed["tens", True]) == (
        ranks.count("A"),
        sum(r in "TJQK" for r in ranks),
    )


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["house-holdem", "stud", "house-doudizhu", "blackjack"])
def test_honest_deals_of_the_later_games_raise_no_alarm(run, tmp_path, name):
    options = {"decks": 1, "one_round": True} if name == "blackjack" else {}
    bundle = SimulatedTable(name, 3, options, seed="honest").play(40).dealer.export(0)
    result = run("luck", saved(tmp_path, "g.json", bundle), "--json")
    assert min(column(result, "hands").values()) > 25 and result.json["result"] in ("normal", "too-few")
