"""What the dishonest tables share. Each deals honestly until `cheat` is called, which ends its match."""

from collections.abc import Collection, Iterator
from typing import ClassVar

from fairdeal.core.batch import Batch
from fairdeal.core.checks import Check
from fairdeal.core.messages import BatchProofs
from fairdeal.dealer.dealer import Step
from fairdeal.dealer.export import Exporter
from fairdeal.dealer.private_deal import DealerView, PrivateDeal
from fairdeal.games.base import Game
from fairdeal.games.defined.game import DefinedGame
from fairdeal.games.defined.procedure import DefinedProcedure
from fairdeal.games.defined.rules import Effect
from fairdeal.games.table import Card, Table
from fairdeal.simulation.bots.base import Choice
from fairdeal.simulation.bots.defined import rehearse
from fairdeal.simulation.table import SimulatedDealer, SimulatedTable
from fairdeal.text import Text

VICTIM = 0
ACCOMPLICE = 1


class NoOpportunity(Exception):
    """Other cards would not allow the cheat either, so no further match need be tried."""


class LenientView(DealerView):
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


class CheatingDeal(PrivateDeal):
    overlooked: ClassVar[Collection[Check]] = ()

    def new_view(self) -> DealerView:
        view = LenientView(self)
        view.overlooked = self.overlooked
        return view


class RiggedTable(Table):
    """Stands between the game's honest script and the cards, on the dealer's side only."""

    def __init__(self, private: PrivateDeal) -> None:
        super().__init__(private.log.table.seats, private.view)
        self.private = private
        self.cheated = False

    def switch(self, slot: int, other: int) -> None:
        """Pass each of two slots' cards off as the other's. The export still opens the true ones."""
        faces = self.private.view.faces
        faces[slot], faces[other] = faces[other], faces[slot]
        for changed in self.cards.keys() & {slot, other}:
            self.cards[changed].face = faces[changed]

    def due(self, seat: int) -> set[int]:
        """The slots that a seat's verifier will expect to be opened."""
        return {card.slot for card in self.cards.values() if seat in card.seen_by}


class DueExporter(Exporter):
    """Opens to each seat the cards that the rules gave it, so that no proof is lacking."""

    def proofs(self, batch: Batch, seat: int | None) -> BatchProofs:
        proofs, table = super().proofs(batch, seat), self.private.log.table
        if seat is not None and isinstance(table, RiggedTable):
            closed = table.due(seat) - {slot for slot, card in table.cards.items() if card.public}
            proofs["own"] = self.opening(batch, [slot for slot in closed if slot in batch.slots])
        return proofs


class CheatingDealer(SimulatedDealer):
    """Once `armed`, it deals with `deal_type` and exports those deals with `exporter_type`."""

    armed = False
    deal_type: type[CheatingDeal] = CheatingDeal
    exporter_type: type[Exporter] = Exporter
    table_type: type[RiggedTable] | None = None

    def order(self) -> Step:
        log = self.private.log
        if self.armed and self.table_type and log.procedure is None:
            log.table = self.table_type(self.private)
        return super().order()

    def _new_deal(self) -> PrivateDeal:
        return self.deal_type(self._match) if self.armed else super()._new_deal()

    def _new_exporter(self, private: PrivateDeal) -> Exporter:
        if isinstance(private, CheatingDeal):
            return self.exporter_type(private, self._key, self._random)
        return super()._new_exporter(private)

    def _replayed(self, deal: int) -> PrivateDeal:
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
    draws: ClassVar[str | None] = None
    """What a defined game's option `draws` is, unless the user sets it."""

    dealer_type: type[CheatingDealer] = CheatingDealer
    dealer: CheatingDealer

    @classmethod
    def applies_to(cls, game: Game) -> bool:
        """False if the cheat can never happen in this game."""
        return True

    def suits(self, rehearsed: DefinedProcedure) -> bool:
        """Whether a defined game's deal, played out with blank cards, has an opportunity for the cheat."""
        return True

    def choose(self) -> Choice:
        deal = self.dealer.private.log.procedure
        at_the_start = self.dealer.armed and not self.dealer.private.log.table.moves
        if at_the_start and isinstance(deal, DefinedProcedure) and not rehearse(deal, self.rng, self.suits):
            # If no deal at all can be played out, the players say so here.
            super().choose()
            raise NoOpportunity
        return super().choose()

    def cheat(self) -> bool:
        """Play the dishonest deal. False if the cards did not allow the cheat: drop the match then."""
        self.dealer.armed = True
        return self.play_dishonestly()

    def play_dishonestly(self) -> bool:
        self.play_deal()
        table = self.dealer.private.log.table
        return table.cheated if isinstance(table, RiggedTable) else True

    def finish_deal(self) -> None:
        while self.advance():
            pass


def victims_cards(table: Table) -> list[Card]:
    """The cards that the victim was told, with those that stayed private first, or else the public ones."""
    seen = [card for card in table.cards.values() if VICTIM in card.seen_by]
    return sorted(seen, key=lambda card: card.public) or [
        card for card in table.cards.values() if card.public
    ]


def later_effects(game: Game) -> Iterator[Effect]:
    """The effects of all the actions of a defined game. Any other game has none."""
    rules = game.rules.actions.values() if isinstance(game, DefinedGame) else ()
    return (effect for rule in rules for effect in rule.effects)
