"""A cheat of the house, in blackjack and baccarat."""

from fairdeal.core.checks import Check
from fairdeal.games.base import Game
from fairdeal.games.shoes import baccarat, blackjack
from fairdeal.games.shoes.shoe import ShoeGame, ShoeProcedure
from fairdeal.simulation.bots.base import Choice
from fairdeal.simulation.cheats.base import VICTIM, CheatingDeal, CheatingDealer, CheatingTable
from fairdeal.text import Text


class _AnyDraw(CheatingDeal):
    overlooked = (Check.RULE,)


class _GreedyHouse(CheatingDealer):
    deal_type = _AnyDraw


class HouseDraws(CheatingTable):
    description = Text(
        "the house takes a card where its rules make it stand", "按规则庄家必须停牌，它却补了一张牌"
    )
    dealer_type = _GreedyHouse
    drew = False

    @classmethod
    def applies_to(cls, game: Game) -> bool:
        return isinstance(game, ShoeGame)

    def play_dishonestly(self) -> bool:
        self.play_deal()
        return self.drew

    def choose(self) -> Choice:
        choice, deal = super().choose(), self.dealer.private.log.procedure
        assert isinstance(deal, ShoeProcedure)
        stands = (choice.seat, choice.action) == (None, blackjack.STAND.name)
        if self.drew or not (
            self.dealer.armed and stands and deal.bets.get(VICTIM) and deal.stock.available()
        ):
            return choice
        self.drew = True
        return Choice(None, (blackjack.DRAW if deal.bet is blackjack.BET else baccarat.BANKER_DRAWS).name)
