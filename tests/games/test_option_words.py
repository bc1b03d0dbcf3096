"""A player reads a game's options in words, and a program gets them as they are typed."""

import re

import pytest

from fairdeal.games import GAMES, Option
from fairdeal.games.catalog import versions_of
from fairdeal.reporting.phrases import game_details, limits_in
from fairdeal.simulation.table import SimulatedTable
from fairdeal.text import plain
from tests.audit.sites import save

ENGLISH = re.compile("[a-z]{2}")


@pytest.mark.parametrize("choices", [(1, 2), ()])
def test_an_option_needs_words_for_just_its_choices(choices):
    assert Option("a", (1,), plain(""), words={1: plain("one")}).words[1] == plain("one")
    with pytest.raises(ValueError, match="option a needs words"):
        Option("a", choices, plain(""), words={1: plain("one")})


def test_every_choice_of_every_game_reads_as_chinese_and_differs_from_the_others():
    versions = [about for name in GAMES for about in versions_of(name)]
    for about in versions:
        assert not ENGLISH.search(about.checked.zh + about.unchecked.zh)
        for option in about.options:
            assert not ENGLISH.search("".join(words.zh for words in (option.help, *option.words.values())))
            for language in zip(*option.words.values(), strict=True):
                assert len(set(language)) == len(option.choices)


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", GAMES)
def test_no_report_shows_an_option_as_it_is_typed(name):
    for option in GAMES[name].options:
        for choice in option.choices:
            game = GAMES[name].create({option.name: choice})
            told = [*(value for _, value in game_details(game)), *limits_in(game)]
            assert game.definition or option.words[choice].zh in told[1].zh
            assert not re.search("=|lanes|fresh|true|false|judge", "".join(text.zh for text in told))


def test_inspect_has_words_for_people_and_names_for_programs(run, tmp_path):
    bundle = SimulatedTable("doudizhu", 3, {"judge_plays": True}, seed="words").play(1).dealer.export(0)
    file = save(tmp_path, a=bundle) / "a.json"
    assert "规则选项：检查出牌是否合规" in run("inspect", file, "--lang", "zh").out
    details = run("inspect", file, "--json").json["files"][0]["details"]
    assert {"name": "Options", "value": "judge_plays=true"} in details
    assert "true：检查出牌是否合规" in run("games", "doudizhu", "--lang", "zh").out
