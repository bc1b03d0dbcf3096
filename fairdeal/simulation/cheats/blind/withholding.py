"""Cheats that break no rule. The others see some cards, and then keep the deal from going on."""

from collections.abc import Iterator
from typing import ClassVar

from fairdeal.core.messages import PlayerMessage
from fairdeal.games.defined.procedure import DefinedProcedure
from fairdeal.games.table import END
from fairdeal.simulation.bots.base import Choice
from fairdeal.simulation.bots.defined import rehearse
from fairdeal.simulation.cheats.base import ACCOMPLICE, VICTIM, NoOpportunity
from fairdeal.simulation.cheats.blind.base import BlindCheat, draws_cards
from fairdeal.simulation.cheats.restarts import PreopenedMatches
from fairdeal.simulation.table import SimulatedTable
from fairdeal.text import Text


class _LastShareMissing(BlindCheat):
    """The `silent` seat's share of the last card that is drawn never reaches the log.

    Where nothing is drawn after the opening, its share of the opening is left out.
    """

    silent: ClassVar[int]
    folds: ClassVar[bool]
    _moves_before: int | None = None

    def play_dishonestly(self) -> bool:
        self.start_deal()
        while not (self.log.waiting == [self.silent] and self._is_time()):
            if not self.advance():
                return False
        self.deliver(self.dealer.stall(fold=self.folds))
        return True

    def accepts(self, seat: int, message: PlayerMessage) -> bool:
        return not (seat == self.silent and self.dealer.armed and self._is_time())

    def choose(self) -> Choice:
        deal = self.log.procedure
        assert isinstance(deal, DefinedProcedure)
        if self.dealer.armed and self._moves_before is None:
            # A stall folds a seat only if one other is in, so the rest fold first.
            if self.folds and (fold := next(_bystanders_folds(deal), None)):
                return fold
            if not rehearse(deal, self.rng, self.suits, steadfast=(VICTIM, ACCOMPLICE)):
                raise NoOpportunity
        return SimulatedTable.choose(self)

    def suits(self, rehearsed: DefinedProcedure) -> bool:
        rules = rehearsed.rules.actions
        draws = [
            number
            for number, move in enumerate(rehearsed.table.moves, 1)
            if move.mover != self.silent and move.action is not END and draws_cards(rules[move.action.name])
        ]
        self._moves_before = max(draws, default=None)
        return bool(draws)

    def _is_time(self) -> bool:
        deal = self.log.procedure
        if self.log.phase != "share" or not isinstance(deal, DefinedProcedure):
            return False
        if not any(map(draws_cards, deal.rules.actions.values())):
            return True
        return self._moves_before is not None and len(deal.table.moves) >= self._moves_before


def _bystanders_folds(deal: DefinedProcedure) -> Iterator[Choice]:
    for seat in sorted(set(deal.table.seats_in()) - {VICTIM, ACCOMPLICE}):
        for action in deal.offers[seat]:
            if action.puts_out and not (action.args or action.most):
                yield Choice(seat, action.name)


class DropMyShare(_LastShareMissing):
    description = Text(
        "the dealer drops seat 0's share of the last card, and folds the seat as silent if it can",
        "发牌方丢弃座位 0 对最后一张牌的解密份额，并尽可能以未响应为由让它弃牌",
    )
    silent = VICTIM
    folds = True


class Stall(_LastShareMissing):
    description = Text(
        "a seat sees the last card first, and keeps its share back to void the deal",
        "某个座位先看到最后一张牌，再扣下自己的解密份额，让这一局作废",
    )
    silent = ACCOMPLICE
    folds = False


class AbandonAndRedeal(PreopenedMatches, BlindCheat):
    description = Text(
        "the others look at their hands, abandon that match and start another",
        "其他人看过自己的手牌后放弃那场比赛，另开一场",
    )

    def restart(self) -> None:
        abandoned = self.other_table("abandoned")
        abandoned.start_deal()
        while abandoned.dealer.status.phase != "play" and abandoned.advance():
            pass
        self.start_deal()
