"""A move that the victim did save is logged as its own after that turn has passed."""

from fairdeal.games.base import Game
from fairdeal.games.defined.game import DefinedGame
from fairdeal.games.defined.procedure import DefinedProcedure
from fairdeal.games.layout import FOLD, SHOW, LayoutProcedure
from fairdeal.games.shoes.shoe import ShoeGame
from fairdeal.simulation.bots.base import Choice
from fairdeal.simulation.cheats.base import ACCOMPLICE, VICTIM, CheatingTable
from fairdeal.text import Text


def _repeatable(game: Game) -> list[str]:
    """The actions that name no cards, and that a seat can make again whenever they are on offer."""
    if not isinstance(game, DefinedGame):
        return ["pass", "bet" if isinstance(game, ShoeGame) else "draw"]
    return [
        name
        for name, rule in game.rules.actions.items()
        if rule.by != "table" and "seat" not in rule.args.values()
        if not (rule.effects or rule.per_seat or rule.per_deal)
    ]


class StaleMove(CheatingTable):
    description = Text(
        "a spare move of seat 0, as from a double tap, is logged as its own a round later",
        "座位 0 多发出的一步操作（比如连点两下），在一轮之后被记为它本人的操作",
    )
    least_seats = 2
    _spare: Choice | None = None
    _turn_passed = _logged = False

    @classmethod
    def applies_to(cls, game: Game) -> bool:
        return bool(_repeatable(game))

    def suits(self, rehearsed: DefinedProcedure) -> bool:
        names = _repeatable(self.dealer.private.match.game)
        # Another seat's move and the end must still follow.
        return any(m.mover == VICTIM and m.action.name in names for m in rehearsed.table.moves[:-2])

    def play_dishonestly(self) -> bool:
        self.start_deal()
        self.advance()
        self.advance()
        if isinstance(self.dealer.private.log.procedure, LayoutProcedure):
            self._fold_later()
        self.finish_deal()
        return self._logged

    def make(self, choice: Choice) -> None:
        if not self.dealer.armed or self._logged:
            super().make(choice)
        elif self._spare is None:
            if choice.seat == VICTIM and choice.action in _repeatable(self.dealer.private.match.game):
                self._spare = self._save(choice)
            super().make(choice)
        elif self._turn_passed and self._spare.action in self.dealer.status.moves.get(VICTIM, ()):
            if choice.seat == VICTIM and choice.action != self._spare.action:
                self._save(choice)
            self._log_spare(self._spare)
        else:
            self._turn_passed |= choice.seat != VICTIM
            super().make(choice)

    def _fold_later(self) -> None:
        """No move can be made twice in a fixed layout, so the spare one is sent together with another."""
        show = self._save(Choice(VICTIM, SHOW.name, self.dealer.hand(VICTIM)[:1]))
        fold = self._save(Choice(VICTIM, FOLD.name))
        self.deliver(self.dealer.move(VICTIM, show.action, show.cards, auto=False))
        super().make(Choice(ACCOMPLICE, SHOW.name, self.dealer.hand(ACCOMPLICE)[:1]))
        self._log_spare(fold)

    def _save(self, choice: Choice) -> Choice:
        self.receipts[VICTIM] += self.players[VICTIM].move(choice.action, choice.cards, choice.args).save
        return choice

    def _log_spare(self, spare: Choice) -> None:
        self._logged = True
        self.deliver(self.dealer.move(VICTIM, spare.action, args=spare.args, auto=False))
