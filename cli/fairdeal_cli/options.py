"""Options that several commands share."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from fairdeal.errors import InputError
from fairdeal.files.reading import read_game
from fairdeal.games.base import Options, OptionValue
from fairdeal.games.catalog import GAMES, create_game
from fairdeal.games.custom import Definition
from fairdeal.text import Text, printable

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

# The readers explain an unreadable file themselves, in both languages.
PATH = click.Path(path_type=Path, readable=False)

_BAD_OPTION = Text("--option takes NAME=VALUE, not {typed}", "--option 应写成 名称=值，而不是 {typed}")
_REPEATED = Text("{name} can be given only once", "{name} 只能指定一次")


def _to_console(ctx: click.Context, param: click.Parameter, value: object) -> None:
    if value is not None:
        setattr(ctx.obj, str(param.name), value)


def output_options(function: Callable[..., int]) -> Callable[..., int]:
    """Add --json and --lang, and pass the `Console` that they set up as the first argument."""
    shared: dict[str, Any] = {"expose_value": False, "callback": _to_console}
    as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.", **shared)
    language = click.option(
        "--lang",
        "language",
        type=click.Choice(["en", "zh"]),
        help="English or Chinese. The default follows the locale.",
        **shared,
    )
    return as_json(language(click.pass_obj(function)))


def only_once(_: click.Context, param: click.Parameter, values: Sequence[T]) -> T | None:
    """Click keeps the last of a repeated option, and the user would believe that all had been checked."""
    if len(values) > 1:
        raise InputError(_REPEATED.fill(name=param.opts[0]))
    return values[0] if values else None


def once(flag: str, metavar: str, words: str, kind: Any = None) -> Callable[[F], F]:
    """An option that may be given once."""
    return click.option(flag, metavar=metavar, help=words, type=kind, multiple=True, callback=only_once)


def database_extras(database: str | None) -> list[str]:
    """The extra that this database needs, so that one command installs all that is missing."""
    return ["postgres"] if database and database.startswith("postgres") else []


def game_named(typed: str) -> str | Definition:
    """A built-in game's name, or the definition in a file. What looks like a file name is taken as one."""
    if typed in GAMES or not (os.path.exists(typed) or "." in typed or os.sep in typed):
        return typed
    return read_game(Path(typed))


def game_options(game: str | Definition, typed: Sequence[str]) -> Options:
    about = create_game(game, {}).about
    choices = {
        (option.name, word): choice
        for option in about.options
        for word, choice in zip(option.spelled(), option.choices, strict=True)
    }
    options: dict[str, OptionValue] = {}
    for setting in typed:
        name, equals, word = setting.partition("=")
        if not equals:
            raise InputError(_BAD_OPTION.fill(typed=printable(setting)))
        options[name] = choices.get((name, word.lower()), word)
        # The game refuses an unknown name or value, and lists the known ones.
        about.create(options)
    return options
