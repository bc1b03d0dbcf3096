"""Cards, decks and the rules that decide who gets which card."""

from typing import TYPE_CHECKING

from fairdeal.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from fairdeal.games.base import Game as Game
    from fairdeal.games.base import GameInfo as GameInfo
    from fairdeal.games.base import Option as Option
    from fairdeal.games.catalog import GAMES as GAMES
    from fairdeal.games.catalog import AnyDefinition as AnyDefinition
    from fairdeal.games.catalog import create_game as create_game
    from fairdeal.games.custom import Definition as Definition
    from fairdeal.games.defined.form import DefinitionV2 as DefinitionV2
else:
    __all__, __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "fairdeal.games.base": ["Game", "GameInfo", "Option"],
            "fairdeal.games.catalog": ["GAMES", "AnyDefinition", "create_game"],
            "fairdeal.games.custom": ["Definition"],
            "fairdeal.games.defined.form": ["DefinitionV2"],
        },
    )
