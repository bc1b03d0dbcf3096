"""A cheat on a roll: mahjong's break, or the first roll of a defined game."""

from collections.abc import Sequence

from fairdeal.core.checks import Check
from fairdeal.core.messages import Entry
from fairdeal.dealer.private_deal import PrivateDeal
from fairdeal.games.base import Game
from fairdeal.games.defined.game import DefinedGame
from fairdeal.games.defined.procedure import DefinedProcedure
from fairdeal.games.defined.rules import Roll
from fairdeal.games.mahjong.game import Mahjong
from fairdeal.games.table import WantsRoll
from fairdeal.simulation.cheats.base import CheatingDeal, CheatingDealer, CheatingTable, later_effects
from fairdeal.text import Text


class _AnyRoll(CheatingDeal):
    overlooked = (Check.ROLL,)


class _DiceLoader(CheatingDealer):
    deal_type = _AnyRoll
    loaded = False

    def _log(
        self, private: PrivateDeal, entry: Entry, slots: Sequence[int] = (), secret: str | None = None
    ) -> None:
        if self.armed and not self.loaded and entry["type"] == "roll":
            request = private.log.request
            assert isinstance(request, WantsRoll)
            # A die for the seats has one side at a table of one.
            if request.bounds[0] > 1 and (entry["name"] == "break" or private.match.game.definition):
                entry["values"][0], self.loaded = (entry["values"][0] + 1) % request.bounds[0], True
        super()._log(private, entry, slots, secret)


class LoadedDice(CheatingTable):
    description = Text(
        "a roll, such as mahjong's break, is not the one that the joint seed gives",
        "掷骰的结果（如麻将的开牌点数）不是由共同随机数得出的",
    )
    dealer_type = _DiceLoader
    dealer: _DiceLoader

    @classmethod
    def applies_to(cls, game: Game) -> bool:
        if isinstance(game, DefinedGame):
            return any(isinstance(effect, Roll) for effect in (*game.rules.opening, *later_effects(game)))
        return isinstance(game, Mahjong)

    def suits(self, rehearsed: DefinedProcedure) -> bool:
        return self.dealer.loaded or any(
            isinstance(effect, Roll)
            for move in rehearsed.table.moves[:-1]
            for effect in rehearsed.rules.actions[move.action.name].effects
        )

    def play_dishonestly(self) -> bool:
        self.play_deal()
        return self.dealer.loaded
