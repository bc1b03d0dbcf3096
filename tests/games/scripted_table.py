"""A real dealer and real players, whose moves a test makes one by one."""

import pytest

from fairdeal import IllegalStep, verify
from fairdeal.simulation.bots.base import Choice
from fairdeal.simulation.table import SimulatedTable


class Scripted(SimulatedTable):
    """It is dealt from the start. Each move answers with what moved, as `(cards, source, target)`."""

    def __init__(self, game, seats, seed="scripted", **options):
        super().__init__(game, seats, options, seed)
        self.start_deal()
        self.settle()

    def settle(self):
        while self.dealer.status.phase in ("commit", "reveal"):
            self.advance()

    def hand(self, seat):
        """As the seat's own device has it."""
        assert sorted(self.players[seat].hand) == sorted(self.dealer.hand(seat))
        return self.dealer.hand(seat)

    def do(self, seat, action, cards=(), **args):
        start = self.dealer.status.next_index
        self.make(Choice(seat, action, cards, args))
        self.settle()
        return [(list(moved.cards), moved.source, moved.target) for moved in self.dealer.moved_since(start)]

    def each(self, action, seats=None, **args):
        for seat in self.players if seats is None else seats:
            self.do(seat, action, **args)

    def refuses(self, seat, action, cards=(), *, why="not open", **args):
        with pytest.raises(IllegalStep, match=why):
            self.dealer.move(seat, action, cards, args, auto=True)

    def cannot_close(self):
        with pytest.raises(IllegalStep, match="has not reached its end"):
            self.dealer.close()

    def told(self, seat):
        """Every face that the seat's updates have named so far."""
        updates = self.dealer.updates(seat, 1)
        named = (
            update["entry"]["cards"] for update in updates if update["entry"]["type"] in ("turn", "move")
        )
        return {face for faces in (*named, *(update["note"] for update in updates)) for face in faces}

    def verified(self):
        """Close the deal, and give the codes of each seat's warnings and notes."""
        self.deliver(self.dealer.close())
        self.reports = {seat: verify(self.dealer.export(seat), text) for seat, text in self.receipts.items()}
        assert [report.verdict for report in self.reports.values()] == ["verified"] * len(self.players)
        return {seat: {finding.code for finding in report.findings} for seat, report in self.reports.items()}
