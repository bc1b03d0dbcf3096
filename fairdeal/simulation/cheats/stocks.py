"""Cheats on lanes and on fresh draws: a draw brings another card of the stock than the one that is due."""

from collections.abc import Iterable, Sequence

from fairdeal.games.base import Game
from fairdeal.games.defined.game import DefinedGame
from fairdeal.games.defined.procedure import DefinedProcedure
from fairdeal.games.defined.rules import THE_STOCK, Cards
from fairdeal.games.shoes.shoe import ShoeGame, ShoeProcedure
from fairdeal.games.stock import Fresh, Lanes, Stock
from fairdeal.games.table import Card, Move, Offers, Script
from fairdeal.simulation.bots.defined import blank_deal
from fairdeal.simulation.cheats.base import VICTIM, CheatingDealer, CheatingTable, RiggedTable, later_effects
from fairdeal.text import Text


def longest_lanes(game: Game, seats: int) -> list[int]:
    """The two highest bounds of a lane. They are 0 in a game with no lanes."""
    if not isinstance(game, DefinedGame) or game.fresh:
        return [0, 0]
    freedoms = game.freedoms(seats)
    return sorted([0, *[freedoms.seat_lane] * seats, *freedoms.pile_lanes.values()], reverse=True)[:2]


class SwitchingTable(RiggedTable):
    """Switches the first card from the stock that the victim gets to see, if a substitute looks different."""

    lanes: Sequence[Sequence[int]] = ()
    """As they were before the latest move."""
    _first_drawn = 0
    """How many cards were in play before that move."""

    @property
    def stock(self) -> Stock | None:
        deal = self.private.log.procedure
        return deal.stock if isinstance(deal, DefinedProcedure | ShoeProcedure) else None

    def substitutes(self, slot: int) -> Iterable[int]:
        raise NotImplementedError

    def move(self, offers: Offers, among: Sequence[Card] | None = None) -> Script[Move]:
        self._first_drawn = len(self.cards)
        if isinstance(stock := self.stock, Lanes):
            self.lanes = [list(lane) for lane in stock._lanes.values()]
        return super().move(offers, among)

    def tell(self, seat: int, cards: Sequence[Card]) -> None:
        if seat == VICTIM:
            self._switch_one(cards)
        super().tell(seat, cards)

    def publish(self, cards: Sequence[Card], *, held: bool) -> Script[list[str]]:
        self._switch_one(cards)
        return super().publish(cards, held=held)

    def _switch_one(self, cards: Sequence[Card]) -> None:
        if self.cheated or not self.moves:
            return
        faces, just_drawn = self.private.view.faces, list(self.cards)[self._first_drawn :]
        seen = {card.slot for card in self.cards.values() if card.public or card.seen_by}
        for slot in (card.slot for card in cards if card.slot in just_drawn and card.slot not in seen):
            for other in self.substitutes(slot):
                if other not in seen and faces[other] != faces[slot]:
                    self.switch(slot, other)
                    self.cheated = True
                    return


class SwitchedDraw(CheatingTable):
    def suits(self, rehearsed: DefinedProcedure) -> bool:
        table = rehearsed.table
        opened = len(blank_deal(rehearsed.rules, table.seats).table.cards)
        return any(card.public or VICTIM in card.seen_by for card in list(table.cards.values())[opened:])


class _OtherLane(SwitchingTable):
    def substitutes(self, slot: int) -> Iterable[int]:
        return sorted(other for lane in self.lanes if slot not in lane for other in lane)


class _LaneCrosser(CheatingDealer):
    table_type = _OtherLane


class WrongLane(SwitchedDraw):
    description = Text(
        "a draw takes a card that the shuffle set aside for another seat or pile",
        "摸到的牌本是洗牌时分给另一个座位或牌堆的",
    )
    dealer_type = _LaneCrosser
    draws = "lanes"

    @classmethod
    def applies_to(cls, game: Game) -> bool:
        return all(longest_lanes(game, game.about.most_seats))

    def suits(self, rehearsed: DefinedProcedure) -> bool:
        return all(longest_lanes(self.dealer.private.match.game, len(self.players))) and super().suits(
            rehearsed
        )


class _AnyCard(SwitchingTable):
    def substitutes(self, slot: int) -> Iterable[int]:
        return stock._slots if isinstance(stock := self.stock, Fresh) else ()


class _Chooser(CheatingDealer):
    table_type = _AnyCard


class ChosenDraw(SwitchedDraw):
    description = Text(
        "a fresh draw brings a card that the dealer chose, and not the one that the joint seed picks",
        "现摸现定的牌是发牌方挑的，而不是共同随机数选出的那一张",
    )
    dealer_type = _Chooser
    draws = "fresh"

    @classmethod
    def applies_to(cls, game: Game) -> bool:
        draws = any(
            isinstance(effect, Cards) and effect.source is THE_STOCK for effect in later_effects(game)
        )
        return game.fresh and (draws or isinstance(game, ShoeGame))
