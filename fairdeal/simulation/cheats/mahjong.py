"""A cheat on mahjong's three-tile exchange."""

from fairdeal.games.base import Game
from fairdeal.games.mahjong.game import Mahjong
from fairdeal.games.table import Card, Script
from fairdeal.simulation.cheats.base import (
    ACCOMPLICE,
    CheatingDealer,
    CheatingTable,
    RiggedTable,
)
from fairdeal.text import Text


class _SwitchingTable(RiggedTable):
    def roll(self, name: str, *bounds: int) -> Script[list[int]]:
        values = yield from super().roll(name, *bounds)
        if name == "direction":
            self._switch(next(move.cards for move in self.moves if move.mover == ACCOMPLICE))
        return values

    def _switch(self, passed: list[Card]) -> None:
        """Trade a passed tile for another of its suit, so that the three still obey the rules."""
        hand = self.hands[ACCOMPLICE]
        taken, *others = passed
        for place, card in enumerate(hand):
            face, old = self.private.faces([card, taken])
            if face != old and face[1] == old[1]:
                logged = [held.slot for held in passed]
                # The script holds this very list, and so hands over the new tiles.
                hand[place], passed[:] = taken, sorted([card, *others], key=lambda held: held.slot)
                for record in self.private.records:
                    if record["type"] == "entry" and record["slots"] == logged:
                        record["slots"] = [held.slot for held in passed]
                self.cheated = True
                return


class _Switcher(CheatingDealer):
    table_type = _SwitchingTable


class LateExchange(CheatingTable):
    description = Text(
        "a seat's three tiles are changed after the direction is known",
        "换三张的方向确定之后，一个座位换出的牌被更改",
    )
    dealer_type = _Switcher

    @classmethod
    def applies_to(cls, game: Game) -> bool:
        return isinstance(game, Mahjong) and game.rules.exchange
