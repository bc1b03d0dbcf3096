"""Games with a fixed layout: hands dealt once, then cards turned up in stages. Seats may fold or show."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from fairdeal.games.base import Game, Procedure, State, showdown_at
from fairdeal.games.limits import MAX_CARDS
from fairdeal.games.table import END, Action, Script, Table
from fairdeal.text import Text

FOLD = Action("fold", Text("folds", "弃牌"), puts_out=True)
SHOW = Action("show", Text("shows", "亮牌"), least=1, most=MAX_CARDS, bares_hand=True)
STAGE = Action("stage", Text("turns up the next cards", "翻开下一轮公共牌"))


class Stage(NamedTuple):
    title: Text
    slots: Sequence[int]


class Layout(NamedTuple):
    hands: Sequence[Sequence[int]]
    """The slots of the first dealt seat, the second, and so on."""
    stages: Sequence[Stage]


class LayoutGame(Game):
    @abstractmethod
    def layout(self, seats: int) -> Layout: ...

    def start(self, table: Table, state: State) -> "LayoutProcedure":
        return LayoutProcedure(table, self.layout(len(table.seats)))


class LayoutProcedure(Procedure):
    def __init__(self, table: Table, layout: Layout) -> None:
        super().__init__(table)
        self.layout = layout
        self.stages_out = 0

    def play(self) -> Script[State]:
        table = self.table
        for seat, slots in zip(table.seats, self.layout.hands, strict=True):
            table.deal(seat, slots)
        if len(set(map(len, self.layout.hands))) > 1:
            table.warn("unequal-hands")
        while True:
            move = yield from table.move(self._offers())
            if move.action is END:
                if len(table.seats) == 1 and self.stages_out < len(self.layout.stages):
                    table.warn("stages-undealt")
                return {}
            if move.action is FOLD:
                table.put_out(move.seat)
            elif move.action is SHOW:
                table.remark(Text("Seat {n} showed", "座位 {n} 亮牌").fill(n=move.seat), faces=move.faces)
            elif move.action is STAGE:
                stage = self.layout.stages[self.stages_out]
                self.stages_out += 1
                table.remark(stage.title, faces=(yield from table.turn_up(stage.slots)))

    @property
    def staying(self) -> list[int]:
        return self.table.seats_in()

    def showdown(self) -> Sequence[int]:
        return showdown_at(self.table)

    def _offers(self) -> dict[int | None, Sequence[Action]]:
        staying = self.staying
        contested = len(staying) > 1
        offers: dict[int | None, Sequence[Action]] = {
            seat: (FOLD, SHOW) if contested and seat in staying else (SHOW,) for seat in self.table.seats
        }
        offers[None] = (STAGE,) if contested and self.stages_out < len(self.layout.stages) else (END,)
        return offers
