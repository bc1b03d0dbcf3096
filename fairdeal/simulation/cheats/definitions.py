"""A cheat on the game itself. It is in the header, and so spoils every deal of the match."""

from typing import Any

from fairdeal.core.checks import Check
from fairdeal.core.messages import Header
from fairdeal.dealer.keys import DealerKey
from fairdeal.dealer.private_deal import PrivateDeal
from fairdeal.games.base import Game
from fairdeal.games.catalog import SHIPPED, create_game
from fairdeal.simulation.cheats.base import CheatingDeal, CheatingDealer, CheatingTable
from fairdeal.text import Text


class _AnyContent(CheatingDeal):
    overlooked = (Check.SHIPPED_CONTENT,)


class _Impostor(CheatingDealer):
    def _begin(self, key: DealerKey, header: Header) -> None:
        game = header["game"]
        faces = create_game(game["name"], game["options"]).faces
        # One card takes another's place, so that the deck keeps its size and the game stays playable.
        changes = ((faces[0], -1), (faces[-1], 1))
        parts = [{"faces": [face], "copies": faces.count(face) + change} for face, change in changes]
        definition: Any = game["definition"]
        definition["deck"] = [*definition["deck"], *parts]
        super()._begin(key, header)

    def _new_deal(self) -> PrivateDeal:
        return _AnyContent(self._match)


class OtherDefinition(CheatingTable):
    description = Text(
        "the game has a shipped definition's name, but its deck was changed",
        "玩法用的是自带玩法定义的名称，牌组却被改过",
    )
    dealer_type = _Impostor

    @classmethod
    def applies_to(cls, game: Game) -> bool:
        return game.about.name in SHIPPED
