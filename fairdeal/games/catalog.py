"""The games by name."""

from fairdeal.errors import InputError
from fairdeal.games.base import About, Game, Options
from fairdeal.games.guandan import GUANDAN
from fairdeal.games.poker import HOLDEM, SHORT_DECK
from fairdeal.text import Text, printable

GAMES: dict[str, About] = {about.name: about for about in (GUANDAN, HOLDEM, SHORT_DECK)}

_UNKNOWN = Text(
    "this version of fairdeal has no game {name}; it has: {known}",
    "此版本的 fairdeal 不支持游戏 {name}；支持的有：{known}",
)


def create_game(name: str, options: Options) -> Game:
    if name not in GAMES:
        raise InputError(_UNKNOWN.fill(name=printable(name), known=", ".join(GAMES)))
    return GAMES[name].create(options)
