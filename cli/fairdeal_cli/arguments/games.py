"""A game and its options, as they are typed."""

import os
from collections.abc import Sequence
from pathlib import Path

from fairdeal import InputError, Text
from fairdeal.files import read_game
from fairdeal.games import GAMES, AnyDefinition, GameInfo, create_game
from fairdeal.reporting import printable

_BAD_OPTION = Text("--option takes NAME=VALUE, not {typed}", "--option 应写成 名称=值，而不是 {typed}")


def game_named(typed: str) -> str | AnyDefinition:
    """A game's name, or the definition in a file. What looks like a file name is taken as one."""
    if typed in GAMES or not (os.path.exists(typed) or "." in typed or os.sep in typed):
        return typed
    return read_game(Path(typed))


def game_info(game: str | AnyDefinition) -> GameInfo:
    """A built-in game's newest version, which has all of its options."""
    return GAMES[game] if isinstance(game, str) and game in GAMES else create_game(game, {}).about


def game_options(game: str | AnyDefinition, typed: Sequence[str]) -> dict[str, bool | int | str]:
    about = game_info(game)
    choices = {
        (option.name, word): choice
        for option in about.options
        for word, choice in zip(option.spelled(), option.choices, strict=True)
    }
    options: dict[str, bool | int | str] = {}
    for setting in typed:
        name, equals, word = setting.partition("=")
        if not equals:
            raise InputError(_BAD_OPTION.fill(typed=printable(setting)))
        options[name] = choices.get((name, word.lower()), word)
        # The game refuses an unknown name or value, and lists the known ones.
        create_game(game, options)
    return options
