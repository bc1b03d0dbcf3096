"""The games by name."""

from fairdeal.errors import InputError
from fairdeal.games.base import About, Game, Options
from fairdeal.games.color_cards import COLOR_CARDS
from fairdeal.games.custom import Definition, describe
from fairdeal.games.doudizhu import DOUDIZHU
from fairdeal.games.guandan import GUANDAN
from fairdeal.games.mahjong import MAHJONGS
from fairdeal.games.poker import HOLDEM, SHORT_DECK
from fairdeal.text import Text, printable

GAMES: dict[str, About] = {
    about.name: about for about in (GUANDAN, HOLDEM, SHORT_DECK, DOUDIZHU, COLOR_CARDS, *MAHJONGS)
}

_UNKNOWN = Text(
    "this version of fairdeal has no game {name}; it has: {known}",
    "此版本的 fairdeal 不支持游戏 {name}；支持的有：{known}",
)


def create_game(game: str | Definition, options: Options) -> Game:
    """A built-in game by its name, or an operator's own from a definition whose shape has been checked."""
    if not isinstance(game, str):
        return describe(game).create(options)
    if game not in GAMES:
        raise InputError(_UNKNOWN.fill(name=printable(game), known=", ".join(GAMES)))
    return GAMES[game].create(options)
