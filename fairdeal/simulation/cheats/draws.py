"""Cheats on the cards that are drawn during play."""

from collections import Counter
from collections.abc import Iterable, Sequence

from fairdeal.games.base import Game, Procedure
from fairdeal.games.color_cards import ColorCards, ColorCardsProcedure
from fairdeal.games.defined.game import DefinedGame
from fairdeal.games.defined.procedure import DefinedProcedure
from fairdeal.games.mahjong.game import Mahjong
from fairdeal.games.mahjong.procedure import MahjongProcedure
from fairdeal.games.table import STOCK, Action, Card, LoggedMove, Move, Offers, Script
from fairdeal.simulation.bots.base import Choice
from fairdeal.simulation.cheats.base import (
    ACCOMPLICE,
    VICTIM,
    CheatingDealer,
    CheatingTable,
    DueExporter,
    RiggedTable,
)
from fairdeal.simulation.cheats.stocks import SwitchedDraw, SwitchingTable, longest_lanes
from fairdeal.text import Text

# Both games give a draw this name.
_OUT_OF_TURN = Action("draw", Text("draws out of turn", "抢先摸牌"))


def _has_spare(deal: Procedure | None) -> bool:
    """Whether a card can vanish from the head of the stock, with another left for the next draw."""
    if isinstance(deal, MahjongProcedure):
        # Until the first kong, every tile has come from the head.
        return not deal.kongs and deal.wall.left(0) > 1
    return isinstance(deal, ColorCardsProcedure) and not deal.reshuffles and len(deal.stock) > 1


def _take_next(deal: Procedure | None) -> int:
    if isinstance(deal, MahjongProcedure):
        return deal.wall.head(1)[0]
    assert isinstance(deal, ColorCardsProcedure)
    slot, deal.stock = deal.stock[0], deal.stock[1:]
    return slot


class _SkippingTable(SwitchingTable):
    skipped: int | None = None

    def substitutes(self, slot: int) -> Iterable[int]:
        return [other for lane in self.lanes if slot in lane for other in lane if other > slot][:1]

    def deal(self, seat: int, slots: Iterable[int]) -> None:
        deal, slots = self.private.log.procedure, list(slots)
        if self.skipped is None and seat == VICTIM and self.moves and len(slots) == 1 and _has_spare(deal):
            self.skipped, slots = slots[0], [_take_next(deal)]
            # Passing over a card for its twin would change nothing that the victim sees.
            self.cheated = self._view.face(self.skipped) != self._view.face(slots[0])
        super().deal(seat, slots)

    def due(self, seat: int) -> set[int]:
        return super().due(seat) | ({self.skipped} if seat == VICTIM and self.skipped is not None else set())


class _Skipper(CheatingDealer):
    table_type = _SkippingTable
    exporter_type = DueExporter


class SkipCard(SwitchedDraw):
    description = Text("a draw passes over the next card", "摸牌时跳过了本该摸到的那张牌")
    dealer_type = _Skipper
    draws = "lanes"

    @classmethod
    def applies_to(cls, game: Game) -> bool:
        return isinstance(game, ColorCards | Mahjong) or longest_lanes(game, game.about.most_seats)[0] > 1


class _IntrudedTable(RiggedTable):
    intruding = False

    def move(self, offers: Offers, among: Sequence[Card] | None = None) -> Script[Move]:
        move = yield from super().move(offers, among=among)
        if move.action is not _OUT_OF_TURN:
            return move
        # The game's script never hears of this draw, and goes on waiting for the seat in turn.
        self.intruding, self.cheated = False, True
        self.deal(move.seat, [_take_next(self.private.log.procedure)])
        return (yield from super().move(offers, among=among))

    def offered(self, offers: Offers, logged: LoggedMove) -> Action:
        return _OUT_OF_TURN if self.intruding else super().offered(offers, logged)


class _IntruderDealer(CheatingDealer):
    table_type = _IntrudedTable


class ExtraDraw(CheatingTable):
    description = Text(
        "a seat draws out of turn, shifting everyone's later cards",
        "一个座位在没轮到它时摸牌，所有人之后摸到的牌都随之错位",
    )
    dealer_type = _IntruderDealer

    @classmethod
    def applies_to(cls, game: Game) -> bool:
        """With lanes or fresh draws, the order of drawing shifts nobody's cards."""
        return isinstance(game, ColorCards | Mahjong)

    def choose(self) -> Choice:
        choice, log = super().choose(), self.dealer.private.log
        victim_draws = (choice.seat, choice.action) == (VICTIM, _OUT_OF_TURN.name)
        table = log.table
        if (
            isinstance(table, _IntrudedTable)
            and not table.cheated
            and victim_draws
            and _has_spare(log.procedure)
        ):
            table.intruding = True
            return Choice(ACCOMPLICE, _OUT_OF_TURN.name)
        return choice


class _StackingTable(RiggedTable):
    def shuffle(self, faces: Sequence[str]) -> Script[range]:
        if faces and not self.cheated:
            # The last face outside the discards takes a discard's place. It is usually a wild+4.
            outside = Counter(self.private.match.game.faces) - Counter(faces)
            if planted := [face for face in outside if face != faces[0]][-1:]:
                faces, self.cheated = [*planted, *faces[1:]], True
        return super().shuffle(faces)


class _Stacker(CheatingDealer):
    table_type = _StackingTable


class StackReshuffle(CheatingTable):
    description = Text("the new batch is not the set of discards", "重洗的牌与弃牌不一致")
    dealer_type = _Stacker

    @classmethod
    def applies_to(cls, game: Game) -> bool:
        return isinstance(game, ColorCards) or (isinstance(game, DefinedGame) and bool(game.rules.refill))

    def suits(self, rehearsed: DefinedProcedure) -> bool:
        return any(transfer.target == STOCK for transfer in rehearsed.table.transfers)
