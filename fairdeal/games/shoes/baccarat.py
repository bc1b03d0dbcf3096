"""Baccarat (punto banco). Nobody chooses: the third-card rules are checked."""

from collections.abc import Sequence

from fairdeal.games.base import GameInfo, State
from fairdeal.games.shoes.shoe import ShoeGame, ShoeProcedure, faces_of, shoe_options
from fairdeal.games.table import Action, Place, Script, Table
from fairdeal.text import Text

BET = Action("bet", Text("bets", "下注"), args=("on", "amount"))
PLAYER_DRAWS = Action("player-draws", Text("draws a third card for Player", "闲家补牌"))
BANKER_DRAWS = Action("banker-draws", Text("draws a third card for Banker", "庄家补牌"))
STAND = Action("stand", Text("ends the round", "结束本轮"))

PLAYER = Place("player")
BANKER = Place("banker")

_BANKER_DRAWS_AGAINST = {
    3: {0, 1, 2, 3, 4, 5, 6, 7, 9},
    4: range(2, 8),
    5: range(4, 8),
    6: range(6, 8),
    7: (),
}
"""By Banker's total, the values of Player's third card. Below 3 it always draws."""

_THIRD_CARD = Text("that is against the rules for third cards", "这不符合补牌规则")
_PLAYER_CARDS = Text("Round {n}, Player", "第 {n} 轮，闲家")
_BANKER_CARDS = Text("Round {n}, Banker", "第 {n} 轮，庄家")


def total_of(faces: Sequence[str]) -> int:
    return sum(1 if face[0] == "A" else int(face[0]) if face[0].isdigit() else 0 for face in faces) % 10


class BaccaratProcedure(ShoeProcedure):
    bet = BET
    deals_without_bets = True

    def due(self) -> Action:
        """The table's next move, by the rules for third cards."""
        player, banker = faces_of(self.places[PLAYER]), faces_of(self.places[BANKER])
        own = total_of(banker)
        if len(banker) > 2 or max(total_of(player[:2]), own) >= 8:
            return STAND
        if len(player) > 2:
            return BANKER_DRAWS if own < 3 or total_of(player[2:]) in _BANKER_DRAWS_AGAINST[own] else STAND
        return PLAYER_DRAWS if total_of(player) <= 5 else BANKER_DRAWS if own <= 5 else STAND

    def play_round(self, seats: Sequence[int]) -> Script[None]:
        table = self.table
        yield from self.draw(PLAYER, BANKER, PLAYER, BANKER)
        while True:
            action = (yield from self.move({None: (PLAYER_DRAWS, BANKER_DRAWS, STAND)})).action
            table.require(action is self.due(), _THIRD_CARD)
            if action is STAND:
                break
            yield from self.draw(PLAYER if action is PLAYER_DRAWS else BANKER)
        table.remark(_PLAYER_CARDS.fill(n=self.round), faces=faces_of(self.places[PLAYER]))
        table.remark(_BANKER_CARDS.fill(n=self.round), faces=faces_of(self.places[BANKER]))


class Baccarat(ShoeGame):
    def start(self, table: Table, state: State) -> BaccaratProcedure:
        return BaccaratProcedure(table, self)


_CHECKED = Text(
    "the shoe and its cut card, that each card was picked after its draw was logged, and every third card",
    "牌靴及切牌位置、每张牌都是在记下发牌之后才随机选出的，以及每次补牌",
)
_UNCHECKED = Text("what was bet on, the sizes of bets, and payouts", "下注的对象、金额和赔付")

VERSIONS = (
    GameInfo(
        "baccarat", Text("Baccarat", "百家乐"), 1, 10, _CHECKED, _UNCHECKED, Baccarat, shoe_options(decks=8)
    ),
)
