"""A table for trying out a game engine: a real dealer and a real player for each seat, in one process."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from fairdeal.core.messages import Mode
from fairdeal.dealer.dealer import Dealer, Step
from fairdeal.dealer.keys import DealerKey
from fairdeal.errors import IllegalStep
from fairdeal.games.base import Options
from fairdeal.player.player import Player
from fairdeal.reporting.report import Report
from fairdeal.verification.bundles import verify


class LocalTable:
    """One match for the seats `0` to `seats - 1`, under a key of its own. Nothing is stored.

    It is for development alone: players whose randomness is drawn by the server have proof of nothing.

    `deal` and `move` run every exchange with the players that they need. Each returns one `Step` with all
    that `moved` and was `rolled`, and with nothing left to save or send.
    """

    def __init__(
        self,
        game: str | Mapping[str, Any],
        seats: int,
        options: Options | None = None,
        *,
        mode: Mode = "dealer",
    ) -> None:
        self._key = DealerKey.generate()
        self.dealer = Dealer(self._key, game, [f"Seat {seat}" for seat in range(seats)], options, mode=mode)
        self.players = {seat: Player(seat, dealer_key=self._key.public) for seat in range(seats)}
        self.receipts = dict.fromkeys(self.players, "")
        self._deliver(self.dealer.start())

    def deal(self, seats: Iterable[int] | None = None) -> Step:
        """Lock the next deal's deck, and deal to these seats or to all."""
        return self._finish(self.dealer.lock(seats))

    def move(
        self,
        seat: int | None,
        action: str,
        cards: Sequence[str] = (),
        args: Mapping[str, int | str] | None = None,
        *,
        auto: bool = False,
    ) -> Step:
        """Make a move. The seat `None` is the table.

        Unless it is `auto`, a seat's move is saved and sent by its `Player`, as on a device. So one that the
        dealer refuses with `IllegalStep` stays in the receipt, and the seat's report has a note of it.
        """
        if seat is None or auto:
            return self._finish(self.dealer.move(seat, action, cards, args, auto=True))
        if seat not in self.players:
            raise IllegalStep("there is no such seat")
        reply = self.players[seat].move(action, cards, args)
        self.receipts[seat] += reply.save
        return self._finish(self.dealer.receive(seat, reply.send[0]))

    def close(self) -> None:
        """Close a deal that has reached its end."""
        self._deliver(self.dealer.close())

    def reports(self) -> dict[int, Report]:
        """Verify the deals that have ended as each seat would: with its receipt, and the key pinned."""
        return {
            seat: verify(self.dealer.export(seat), receipt, dealer_key=self._key.public)
            for seat, receipt in self.receipts.items()
        }

    def _finish(self, first: Step) -> Step:
        """Deliver a step, and those that follow until no batch is waited for."""
        steps = self._deliver(first)
        while (phase := self.dealer.status.phase) in ("commit", "reveal"):
            steps += self._deliver(self.dealer.seal() if phase == "commit" else self.dealer.order())
        return Step(
            moved=[moved for step in steps for moved in step.moved],
            rolled=[rolled for step in steps for rolled in step.rolled],
        )

    def _deliver(self, first: Step) -> list[Step]:
        """Deliver a step, and pass the players' answers on until they have no more. Return every step."""
        steps, updates = [first], first.updates
        while updates:
            answers = []
            for seat, player in self.players.items():
                reply = player.receive(update for update in updates if update["seat"] == seat)
                self.receipts[seat] += reply.save
                answers += [(seat, message) for message in reply.send]
            taken = [self.dealer.receive(seat, message) for seat, message in answers]
            steps += taken
            updates = [update for step in taken for update in step.updates]
        return steps
