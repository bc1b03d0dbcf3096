"""`fairdeal games`."""

from typing import Any

import click

from fairdeal import InputError, Language, Text
from fairdeal.files import shipped_game_text
from fairdeal.games import GAMES, AnyDefinition, Option, create_game
from fairdeal.reporting import (
    DefinitionPart,
    blind_obstacle,
    game_hash_of,
    layout_of,
    plain,
    summarise_definition,
)
from fairdeal_cli.arguments.games import game_info, game_named
from fairdeal_cli.arguments.options import output_options
from fairdeal_cli.output.console import LABELLED, Console
from fairdeal_cli.output.reports import show_details

_TITLE = Text("{name}: {title}, {seats} seats", "{name}：{title}，{seats} 人")
_LISTED = Text("{name}  {title}, {seats} seats", "{name}  {title}，{seats} 人")
_MARKED = plain("{line} *")
_BLIND = Text(
    "Blind table: yes, it can be dealt so that the server never knows the cards.",
    "盲发牌桌：可用，服务器始终不知道牌面。",
)
_NOT_BLIND = Text("Blind table: no; {why}.", "盲发牌桌：不可用；{why}。")
_BUILT_IN = Text(
    "Built-in games, whose rules are in fairdeal's code", "内置玩法（规则写在 fairdeal 的程序里）"
)
_SHIPPED = Text(
    "Games that come as definitions, which say only how the cards move",
    "自带的玩法定义（只规定牌怎么移动）",
)
_HINTS = (
    Text(
        "* can also be dealt at a blind table, where the server never knows the cards.",
        "标有 * 的玩法也可用于盲发牌桌，服务器始终不知道牌面。",
    ),
    Text(
        "`fairdeal games NAME` tells a game's options, and what is checked.",
        "用 `fairdeal games 名称` 查看某个玩法的选项和核对范围。",
    ),
    Text(
        "To make a game of your own, save `fairdeal games NAME --definition` as a file, edit it, and check "
        "it with `fairdeal games FILE.json`.",
        "要自定义玩法，可把 `fairdeal games 名称 --definition` 的输出存为文件，修改后用 "
        "`fairdeal games 文件.json` 检查。",
    ),
)
_WHICH = Text(
    "--definition takes a game's name from `fairdeal games`, and no file",
    "--definition 须与 `fairdeal games` 列出的某个名称同用，不能用于文件",
)
_HASH = Text("Definition hash", "玩法定义的哈希值")
_BULLET = plain("- {text}")
_CHECKED = Text("Checked: {what}.", "核对：{what}。")
_UNCHECKED = Text("Not checked: {what}.", "不核对：{what}。")
_OPTIONS = Text("Options (the first value is the default):", "选项（第一个值为默认值）：")
_NO_OPTIONS = Text("No options.", "没有选项。")
_PRESET = Text("{words}, which sets {settings}", "{words}，即 {settings}")


@click.command("games")
@click.argument("game", metavar="[NAME | FILE.json]", required=False)
@click.option(
    "--definition", is_flag=True, help="Print NAME's definition, as a start for a game of your own."
)
@output_options
def command(console: Console, game: str | None, definition: bool) -> int:
    """List the games, or tell one's options and what is checked.

    Given a definition's file, it checks that, and says in plain words what it deals and what its hash is.
    """
    named = None if game is None else game_named(game)
    if definition:
        if not isinstance(named, str):
            raise InputError(_WHICH)
        console.file(shipped_game_text(named))
    elif console.as_json:
        games = [_to_json(each, console.language) for each in (GAMES if named is None else [named])]
        console.json({"version": 1, "games": games})
    elif named is None:
        _list(console)
    else:
        _show(console, named)
    return 0


def _list(console: Console) -> None:
    width = max(map(len, GAMES))
    for heading, defined in ((_BUILT_IN, False), (_SHIPPED, True)):
        console.say(heading, bold=True)
        for about in GAMES.values():
            if (about.definition is not None) == defined:
                name = about.name.ljust(width)
                line = _LISTED.fill(name=name, title=about.title, seats=about.seat_range)
                console.say(line if blind_obstacle(about.create({})) else _MARKED.fill(line=line), 2, hang=2)
        console.blank()
    for hint in _HINTS:
        console.say(hint)


def _show(console: Console, named: str | AnyDefinition) -> None:
    about, game = game_info(named), create_game(named, {})
    layout, summary = layout_of(game), summarise_definition(game, full=True)
    console.say(_TITLE.fill(name=about.name, title=about.title, seats=about.seat_range), bold=True)
    show_details(console, layout.details if layout else ())
    for part in summary.parts if summary else ():
        _show_part(console, part)
    console.say(_CHECKED.fill(what=about.checked), 2, hang=2)
    console.say(_UNCHECKED.fill(what=about.unchecked), 2, hang=2)
    obstacle = blind_obstacle(game)
    console.say(_NOT_BLIND.fill(why=obstacle) if obstacle else _BLIND, 2, hang=2)
    console.say(_OPTIONS if about.options else _NO_OPTIONS, 2)
    for option in about.options:
        name = plain(f"{option.name}={'|'.join(option.spelled())}")
        console.say(LABELLED.fill(name=name, value=option.help), 4, hang=2)
        _show_choices(console, option)
    if digest := game_hash_of(about):
        show_details(console, [(_HASH, plain(digest))])


def _show_choices(console: Console, option: Option) -> None:
    for choice in option.choices:
        words = option.words[choice]
        if preset := option.presets.get(choice):
            settings = ", ".join(f"{name}={_spelled(value)}" for name, value in preset.items())
            words = _PRESET.fill(words=words, settings=settings)
        # A number needs no gloss.
        if preset or type(choice) is not int:
            console.say(LABELLED.fill(name=_spelled(choice), value=words), 8, hang=2)


def _show_part(console: Console, part: DefinitionPart) -> None:
    if len(part.lines) == 1:
        console.say(LABELLED.fill(name=part.title, value=part.lines[0]), 2, hang=2)
        return
    console.say(LABELLED.fill(name=part.title, value=""), 2)
    for line in part.lines:
        console.say(_BULLET.fill(text=line), 4, hang=2)


def _to_json(named: str | AnyDefinition, language: Language) -> dict[str, Any]:
    about, game = game_info(named), create_game(named, {})
    layout, summary = layout_of(game), summarise_definition(game, full=True)
    obstacle = blind_obstacle(game)
    return {
        "name": about.name,
        "title": about.title.say(language),
        "seats": {"least": about.least_seats, "most": about.most_seats},
        "checked": about.checked.say(language),
        "unchecked": about.unchecked.say(language),
        "options": [
            {
                "name": option.name,
                "choices": option.choices,
                "default": option.choices[0],
                "presets": {_spelled(choice): dict(preset) for choice, preset in option.presets.items()},
                "help": option.help.say(language),
                "words": {_spelled(choice): option.words[choice].say(language) for choice in option.choices},
            }
            for option in about.options
        ],
        "layout": layout.to_json() if layout else None,
        "definition_summary": summary.to_json(language) if summary else None,
        "game_hash": game_hash_of(about),
        "blind": obstacle is None,
        "blind_obstacle": obstacle.say(language) if obstacle else None,
    }


def _spelled(value: object) -> str:
    """An option's value as it is typed."""
    return str(value).lower()
