"""Cheats on what happened at the table."""

from itertools import takewhile

from fairdeal.dealer.dealer import Step
from fairdeal.dealer.journal import JournalRecord
from fairdeal.games.defined.procedure import DefinedProcedure
from fairdeal.games.shoes.shoe import ShoeProcedure
from fairdeal.games.table import END
from fairdeal.simulation.bots.base import Choice
from fairdeal.simulation.cheats.base import VICTIM, CheatingDealer, CheatingTable, NoOpportunity
from fairdeal.text import Text

# How often the bots are asked for a move, in the hope that it is the victim's.
_ASKS = 30


def _is_no_move(record: JournalRecord) -> bool:
    return record["type"] != "entry" or record["entry"]["type"] != "move"


class _Rewriter(CheatingDealer):
    def rewind(self) -> None:
        """Forget the latest deal from its first move on."""
        deal = self.status.deal
        self._deals[deal] = list(takewhile(_is_no_move, self._deals[deal]))
        self._current = self._replayed(deal)


class Equivocate(CheatingTable):
    description = Text(
        "the bundle's log differs from the one that seat 0 saw", "证明文件中的记录与座位 0 当时看到的不同"
    )
    dealer_type = _Rewriter
    dealer: _Rewriter

    def play_dishonestly(self) -> bool:
        self.play_deal()
        seen = self.dealer.private.log.head
        # The same cards are played again behind the players' backs, which gives a second, valid log.
        self.dealer.rewind()
        self.offline = set(self.players)
        self.finish_deal()
        return self.dealer.private.log.head != seen


class ForgeMove(CheatingTable):
    description = Text(
        "a move is logged as seat 0's own, which it did not send",
        "座位 0 并未发出的操作被记为它本人的操作",
    )
    forged = False

    def play_dishonestly(self) -> bool:
        self.play_deal()
        return self.forged

    def suits(self, rehearsed: DefinedProcedure) -> bool:
        return any(move.mover == VICTIM for move in rehearsed.table.moves)

    def choose(self) -> Choice:
        if self.dealer.armed and not self.forged and VICTIM in self.dealer.status.moves:
            for _ in range(_ASKS):
                if (choice := super().choose()).seat == VICTIM:
                    return choice
        return super().choose()

    def make(self, choice: Choice) -> None:
        if self.dealer.armed and not self.forged and choice.seat == VICTIM:
            self.forged = True
            self.deliver(self.dealer.move(VICTIM, choice.action, choice.cards, choice.args, auto=False))
        else:
            super().make(choice)


class AbortAndRedeal(CheatingTable):
    description = Text(
        "the dealer aborts after the reveals and deals again", "发牌方在随机数公开之后中止本局并重新发牌"
    )
    span = 2

    def play_dishonestly(self) -> bool:
        self.start_deal()
        self.advance()
        # With the reveals in hand the dealer knows the order, and no player has seen a card yet.
        self.collect()
        self.deliver(self.dealer.abort("server restart"))
        self.play_deal()
        return True


class _EarlyCloser(CheatingDealer):
    def close_now(self) -> Step:
        return self._step(lambda private: self._log(private, {"type": "close"}))


class EarlyClose(CheatingTable):
    description = Text(
        "the dealer closes a deal that has not reached its end", "一局还没满足结束条件，发牌方就把它结束了"
    )
    dealer_type = _EarlyCloser
    dealer: _EarlyCloser

    def play_dishonestly(self) -> bool:
        self.start_deal()
        log = self.dealer.private.log
        # A shoe shows no card until its first round.
        while log.phase != "play" or (isinstance(log.procedure, ShoeProcedure) and not log.table.cards):
            if not self.advance():
                return False
        if END.name in self.dealer.status.moves.get(None, ()):
            raise NoOpportunity
        self.deliver(self.dealer.close_now())
        return True
