"""Compares the moves logged as a seat's own with those that its device saved."""

from collections.abc import Sequence

from fairdeal.protocol import checks
from fairdeal.protocol.checks import Check
from fairdeal.protocol.messages import MoveEntry, SentMove


class SentMoves:
    """The moves of one deal that a seat has sent and not yet seen logged."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.waiting: list[SentMove] = []

    def check(self, entry: MoveEntry, note: Sequence[str]) -> None:
        """A move marked as the seat's own must be waiting. Moves sent before it were refused or lost."""
        if entry["seat"] != self.seat or entry["auto"]:
            return
        for place, sent in enumerate(self.waiting):
            # The seat's note starts with the cards of its hidden move.
            cards = note[: len(sent["cards"])] if entry["hidden"] and sent["cards"] else entry["cards"]
            logged = (entry["action"], entry["args"], sorted(cards))
            if logged == (sent["action"], sent["args"], sorted(sent["cards"])):
                del self.waiting[: place + 1]
                return
        checks.require(False, Check.OWN_MOVE, self.seat)
