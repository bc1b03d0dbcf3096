"""The games by name and version. A game's module is loaded only when that game is asked for."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any, NamedTuple, cast

from fairdeal.errors import InputError
from fairdeal.games import custom
from fairdeal.games.base import Game, GameInfo, Options
from fairdeal.games.defined.form import VERSION, DefinitionV2
from fairdeal.shapes import Shape
from fairdeal.text import Text, printable

HOMES = {
    "guandan": "fairdeal.games.guandan.game",
    "holdem": "fairdeal.games.poker",
    "short-deck": "fairdeal.games.poker",
    "doudizhu": "fairdeal.games.doudizhu",
    "color-cards": "fairdeal.games.color_cards",
    "mahjong-beijing": "fairdeal.games.mahjong.game",
    "mahjong-bengbu": "fairdeal.games.mahjong.game",
    "mahjong-xueliu": "fairdeal.games.mahjong.game",
    "mahjong-hongzhong-xueliu": "fairdeal.games.mahjong.game",
    "mahjong-hongzhong": "fairdeal.games.mahjong.game",
    "blackjack": "fairdeal.games.shoes.blackjack",
    "baccarat": "fairdeal.games.shoes.baccarat",
}
"""Each of these modules lists in `VERSIONS` every released version of its games, oldest first."""

SHIPPED = (
    "house-holdem",
    "omaha",
    "stud",
    "five-card-draw",
    "zha-jin-hua",
    "niu-niu",
    "house-doudizhu",
    "pao-de-kuai",
    "sheng-ji",
    "house-color-cards",
    "house-mahjong",
    "riichi",
    "riichi-three",
)
"""The definitions in `defined/shipped/`, which are used by name like a built-in game."""

AnyDefinition = custom.Definition | DefinitionV2
DEFINITION: Shape[AnyDefinition] = Shape(AnyDefinition)

_NAMES = (*HOMES, *SHIPPED)
_FIRST_FORM: Shape[custom.Definition] = Shape(custom.Definition)

_UNKNOWN = Text(
    "this version of fairdeal has no game {name}; it has: {known}",
    "此版本的 fairdeal 不支持游戏 {name}；支持的有：{known}",
)
_NEWER = Text(
    "it uses newer rules of {game} than this fairdeal knows; update fairdeal",
    "其中 {game} 的规则版本比当前 fairdeal 更新，请升级 fairdeal",
)
_MISNAMED = Text(
    "the header gives its own definition a built-in game's name", "比赛信息给自定义玩法用了别的名称"
)
_UNDEFINED = Text("the header leaves out the definition of {game}", "比赛信息中缺少 {game} 的定义")
_OTHER_VERSION = Text(
    "the header gives the game another version than its definition has",
    "比赛信息中的玩法版本与其定义的版本不一致",
)
_NEEDLESSLY_NEW = Text(
    "it is marked with version {version} of {game}, but its options belong in version {needed}",
    "其中 {game} 的规则标为第 {version} 版，但这些选项应写作第 {needed} 版",
)


class _NewestVersions(Mapping[str, GameInfo]):
    def __getitem__(self, name: str) -> GameInfo:
        if name not in _NAMES:
            raise KeyError(name)
        return versions_of(name)[-1]

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)


GAMES: Mapping[str, GameInfo] = _NewestVersions()
"""The newest version of each built-in game and shipped definition, by name."""


class NamedGame(NamedTuple):
    """The rules that a header gives. An `impostor` has a shipped name and version, on other content."""

    about: GameInfo
    impostor: bool = False


def check_definition(value: object) -> AnyDefinition:
    """A checked copy of a definition's form. An error names the field at fault."""
    given = value if isinstance(value, dict) else {}
    version = given["version"] if type(given.get("version")) is int else 0
    # A file whose version is missing or wrong is known by its deck, so that the hint is about the version.
    if version != VERSION and (version > VERSION or "deck" not in given or "faces" in given):
        return _FIRST_FORM.check(value)
    from fairdeal.games.defined.mistakes import check_form

    return check_form(value)


def versions_of(game: str | Mapping[str, Any]) -> list[GameInfo]:
    """Every version of a named game, oldest first, or the one game that a definition gives."""
    if isinstance(game, str) and game in HOMES:
        return [info for info in import_module(HOMES[game]).VERSIONS if info.name == game]
    if isinstance(game, str) and game not in SHIPPED:
        raise InputError(_UNKNOWN.fill(name=printable(game), known=", ".join(_NAMES)))
    if not isinstance(game, str) and game.get("version") == 1:
        return [custom.describe(cast(custom.Definition, game))]
    from fairdeal.games.defined.game import describe, shipped

    return [shipped(game) if isinstance(game, str) else describe(cast(DefinitionV2, check_definition(game)))]


def find_game(name: str, version: int) -> GameInfo:
    """One version of a named game."""
    for info in versions_of(name):
        if info.version == version:
            return info
    raise InputError(_NEWER.fill(game=name))


def game_in_header(name: str, version: int, definition: Mapping[str, Any] | None) -> NamedGame:
    if definition is None:
        if name in SHIPPED:
            raise InputError(_UNDEFINED.fill(game=name))
        return NamedGame(find_game(name, version))
    if name == custom.NAME:
        if version != definition["version"]:
            raise InputError(_NEWER.fill(game=name) if version > VERSION else _OTHER_VERSION)
    elif name in HOMES or definition["version"] != VERSION:
        raise InputError(_MISNAMED)
    known = (
        next((info for info in versions_of(name) if info.version == version), None)
        if name in SHIPPED
        else None
    )
    if known and known.definition == definition:
        return NamedGame(known)
    return NamedGame(versions_of(definition)[0], impostor=known is not None)


def check_version_needed(game: Game) -> None:
    """Refuse a header whose options an earlier version could have said. A match has one spelling."""
    about = game.about
    if about.version == 1 or about.definition:
        return
    if (needed := create_game(about.name, game.options).about.version) < about.version:
        raise InputError(_NEEDLESSLY_NEW.fill(game=about.name, version=about.version, needed=needed))


def create_game(game: str | Mapping[str, Any], options: Options) -> Game:
    """The game for a new match: the oldest version that can play these options, so that old readers work."""
    *older, newest = versions_of(game)
    wanted = newest.create(options)
    for info in older:
        shared = {option.name: wanted.options[option.name] for option in info.options}
        can_say = all(shared[option.name] in option.choices for option in info.options)
        if can_say and not info.corrected_later and newest.create(shared).options == wanted.options:
            return info.create(shared)
    return wanted
