"""What the dishonest tables share. Each deals honestly until `cheat` is called, which ends its match."""

from collections.abc import Collection
from typing import ClassVar

from fairdeal.games.base import Game
from fairdeal.games.table import Card, Table
from fairdeal.protocol.batch import Batch
from fairdeal.protocol.checks import Check
from fairdeal.protocol.dealer import Step
from fairdeal.protocol.dealing import Dealing
from fairdeal.protocol.export import Exporter
from fairdeal.protocol.messages import BatchProofs
from fairdeal.protocol.views import PositionView
from fairdeal.simulation.table import SimulatedDealer, SimulatedTable
from fairdeal.text import Text

VICTIM = 0
ACCOMPLICE = 1


class LenientView(PositionView):
    """Lets the dealer's own log pass the checks that it means to break, and no others."""

    overlooked: Collection[Check] = ()

    def require(
        self,
        holds: object,
        check: Check,
        seat: int | None = None,
        batch: int | None = None,
        detail: Text | None = None,
    ) -> None:
        super().require(holds or check in self.overlooked, check, seat, batch, detail)


class CheatingDealing(Dealing):
    overlooked: ClassVar[Collection[Check]] = ()

    def new_view(self) -> PositionView:
        view = LenientView(self.match, self.cards_of)
        view.overlooked = self.overlooked
        return view


class RiggedTable(Table):
    """Stands between the game's honest script and the cards, on the dealer's side only."""

    def __init__(self, dealing: Dealing) -> None:
        super().__init__(dealing.log.table.seats, dealing.view)
        self.dealing = dealing
        self.cheated = False

    def due(self, seat: int) -> set[int]:
        """The slots that a seat's verifier will expect to be opened."""
        return {card.slot for card in self.cards.values() if seat in card.seen_by}


class DueExporter(Exporter):
    """Opens to each seat the cards that the rules gave it, so that no proof is lacking."""

    def proofs(self, batch: Batch, seat: int | None) -> BatchProofs:
        proofs, table = super().proofs(batch, seat), self.dealing.log.table
        if seat is not None and isinstance(table, RiggedTable):
            closed = table.due(seat) - {slot for slot, card in table.cards.items() if card.public}
            proofs["own"] = self.opening(batch, [slot for slot in closed if slot in batch.slots])
        return proofs


class CheatingDealer(SimulatedDealer):
    """Once `armed`, it deals with `dealing_type` and exports those deals with `exporter_type`."""

    armed = False
    dealing_type: type[CheatingDealing] = CheatingDealing
    exporter_type: type[Exporter] = Exporter
    table_type: type[RiggedTable] | None = None

    def order(self) -> Step:
        log = self.dealing.log
        if self.armed and self.table_type and log.deal is None:
            log.table = self.table_type(self.dealing)
        return super().order()

    def _new_dealing(self) -> Dealing:
        return self.dealing_type(self._match) if self.armed else super()._new_dealing()

    def _new_exporter(self, dealing: Dealing) -> Exporter:
        if isinstance(dealing, CheatingDealing):
            return self.exporter_type(dealing, self._key, self._random)
        return super()._new_exporter(dealing)

    def _replayed(self, deal: int) -> Dealing:
        # An earlier deal was dealt honestly, and only honest code makes its records come out the same.
        armed, self.armed = self.armed, self.armed and deal == self.status.deal
        try:
            return super()._replayed(deal)
        finally:
            self.armed = armed


class CheatingTable(SimulatedTable):
    description: ClassVar[Text]
    span: ClassVar[int] = 1
    """How many deals `cheat` plays."""
    honest_before: ClassVar[int] = 0
    """How many honest deals must come first."""
    least_deals: ClassVar[int] = 1
    """The shortest match that may be asked for."""
    least_seats: ClassVar[int] = 1
    """A cheat with an accomplice needs two. An operator's own game may have one."""

    dealer_type: type[CheatingDealer] = CheatingDealer
    dealer: CheatingDealer

    @classmethod
    def applies_to(cls, game: Game) -> bool:
        """False if the cheat can never happen in this game."""
        return True

    def cheat(self) -> bool:
        """Play the dishonest deal. False if the cards did not allow the cheat: drop the match then."""
        self.dealer.armed = True
        return self.play_dishonestly()

    def play_dishonestly(self) -> bool:
        self.play_deal()
        table = self.dealer.dealing.log.table
        return table.cheated if isinstance(table, RiggedTable) else True

    def finish_deal(self) -> None:
        while self.advance():
            pass


def victims_cards(dealing: Dealing) -> list[Card]:
    """The cards that the victim was told, with those that stayed private first."""
    seen = [card for card in dealing.log.table.cards.values() if VICTIM in card.seen_by]
    return sorted(seen, key=lambda card: card.public)
