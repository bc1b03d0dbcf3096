"""The dealer learns a fresh draw's cards, keeps them from the victim, and then takes the victim's move."""

from collections.abc import Iterable, Sequence

from fairdeal.core.messages import Update
from fairdeal.games.base import Game
from fairdeal.games.defined.procedure import DefinedProcedure
from fairdeal.games.defined.rules import THE_STOCK, Cards, Effect, Roll
from fairdeal.games.shoes.baccarat import Baccarat
from fairdeal.games.shoes.shoe import ShoeGame
from fairdeal.simulation.bots.base import Choice
from fairdeal.simulation.cheats.base import VICTIM, CheatingTable, later_effects
from fairdeal.text import Text

_NEED_THE_VICTIM = ("lock", "close")


def _renews(effects: Iterable[Effect]) -> bool:
    return any(isinstance(e, Roll) or (isinstance(e, Cards) and e.source is THE_STOCK) for e in effects)


class RunAhead(CheatingTable):
    description = Text(
        "the dealer logs a fresh draw, and then a move that seat 0 made before it saw those cards",
        "发牌方先记下一次现摸现定的摸牌，再记下座位 0 在看到这些牌之前就发出的操作",
    )
    draws = "fresh"
    _held: Sequence[Update] = ()
    _ran_ahead = False

    @classmethod
    def applies_to(cls, game: Game) -> bool:
        if isinstance(game, ShoeGame):
            # Nobody moves after the cards of baccarat's only round.
            return not (isinstance(game, Baccarat) and game.options["one_round"])
        return game.fresh and _renews(later_effects(game))

    def suits(self, rehearsed: DefinedProcedure) -> bool:
        drawn = False
        for move in rehearsed.table.moves[:-1]:
            if move.mover == VICTIM and drawn and not (move.faces or move.cards):
                return True
            effects = rehearsed.rules.actions[move.action.name].effects
            drawn = _renews(effects) or (drawn and move.mover != VICTIM)
        return False

    def play_dishonestly(self) -> bool:
        self.play_deal()
        return self._ran_ahead

    def send(self, seat: int, updates: Sequence[Update], *, late: bool = False) -> None:
        if seat != VICTIM or not self.dealer.armed or self._ran_ahead:
            super().send(seat, updates, late=late)
            return
        self._held = [*self._held, *updates]
        kinds = [update["entry"]["type"] for update in self._held]
        drawn = kinds[0] == "reveals" and self.dealer.status.batch > 1
        if not drawn or any(kind in _NEED_THE_VICTIM for kind in kinds):
            self._release()

    def make(self, choice: Choice) -> None:
        # A move that names cards may need one that the victim has not been shown.
        if choice.seat == VICTIM and self._held and not choice.cards:
            self.receipts[VICTIM] += self.players[VICTIM].move(choice.action, args=choice.args).save
            self._ran_ahead = True
            self._release()
            self.deliver(self.dealer.move(VICTIM, choice.action, args=choice.args, auto=False))
            return
        if choice.seat == VICTIM and self._held:
            self._release()
        super().make(choice)

    def _release(self) -> None:
        held, self._held = self._held, ()
        super().send(VICTIM, held)
