import re

from fairdeal import verify
from fairdeal.games.catalog import GAMES
from fairdeal.simulation.bots.base import Choice
from fairdeal.simulation.table import SimulatedTable
from tests.support import ROOT


class DrawingTable(SimulatedTable):
    def choose(self):
        (seat,) = self.dealer.status.moves
        return Choice(seat, "draw")


def test_the_example_game_deals_and_verifies(monkeypatch):
    page = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
    example = {}
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], example)
    monkeypatch.setitem(GAMES, "draw-one", example["DRAW_ONE"])
    table = DrawingTable("draw-one", seed="docs").play(1)
    assert len(table.players[0].hand) == 2
    assert verify(table.dealer.export(0), table.receipts[0]).verdict == "verified"
