"""`fairdeal games`, and a definition's way from there to a verified deal."""

import json
from pathlib import Path

import pytest

from fairdeal.games import GAMES
from tests.reporting.own_games import LOOSE, PEEK, PEEK_HASH
from tests.support import ROOT


def saved(content):
    Path("game.json").write_text(
        content if isinstance(content, str) else json.dumps(content), encoding="utf-8"
    )
    return "game.json"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_list_has_a_line_for_each_game(run, language):
    lines = run("games", "--lang", language).out.splitlines()
    assert [line.split()[0] for line in lines if line.startswith("  ")] == list(GAMES)


def test_a_shipped_definition_is_printed_as_it_is_and_is_then_the_operators_own(run):
    printed = run("games", "stud", "--definition").out
    assert printed == (ROOT / "fairdeal/games/defined/shipped/stud.json").read_text(encoding="utf-8")
    shipped, own = (run("games", name, "--json").json["games"][0] for name in ("stud", saved(printed)))
    assert (own["name"], own["game_hash"]) == ("custom", shipped["game_hash"])
    assert own["definition_summary"] == shipped["definition_summary"]
    assert own["game_hash"] in (ROOT / "spec" / "defined-games.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["blackjack"], "it is built in"),
        (["chess"], "no game chess"),
        ([], "name"),
        (["game.json"], "no file"),
    ],
)
def test_only_a_shipped_game_has_a_definition_to_print(run, names, cause):
    saved(PEEK)
    result = run("games", *names, "--definition")
    assert (result.code, result.out) == (2, "") and cause in result.err


@pytest.mark.parametrize("command", ["games", "inspect"])
@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        (
            "en",
            'own game|12 cards in all|NOT equal|muck: the table\'s|swap ("swaps"): by|before any seat has',
        ),
        ("zh", "运营方自定义玩法|共 12 张|各座位牌数不同|muck：全桌共用|swap（“换牌”）：由|不等任何座位操作"),
    ],
)
def test_a_file_is_told_in_plain_words(run, command, language, phrases):
    result = run(command, saved(LOOSE), "--lang", language)
    assert result.code == 0 and "draws=lanes " not in result.words
    assert all("".join(phrase.split()) in "".join(result.out.split()) for phrase in phrases.split("|"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({**PEEK, "end": [{"after": ["don"]}]}, "end.0.after.0: there is no such action; did you mean done?"),
        ({**PEEK, "actions": PEEK["actions"] * 11}, "actions is past the limit of 64"),
        ({"format": "fairdeal-bundle"}, "it is a bundle, not a game's definition"),
        ({"format": "fairdeal-dealer-key"}, "it is a secret key"),
        ("<html><body>", "web page"),
    ],
)
def test_a_mistake_is_refused_with_the_file_and_the_cause(run, content, cause):
    result = run("games", saved(content))
    assert result.code == 2 and result.err.startswith("Error: game.json: ") and cause in result.err


def test_a_file_is_played_with_fresh_draws_and_pinned_by_the_hash_that_was_printed(run):
    assert PEEK_HASH in run("games", saved(PEEK)).out
    played = run(
        "demo", "--game", "game.json", "--option", "draws=fresh", "--deals", 1, "--seed", 1, "--out", "o"
    )
    assert played.code == 0 and "Later draws: fresh" in played.out
    verify = "verify", "o/seat-0.bundle.json", "--receipt", "o/seat-0.receipt.jsonl", "--game-hash"
    assert [run(*verify, pinned).code for pinned in (PEEK_HASH, "0" * 64, "0")] == [0, 1, 2]
    assert all(words in run("demo", "--help").words for words in ("FILE.json", "draws=fresh"))
