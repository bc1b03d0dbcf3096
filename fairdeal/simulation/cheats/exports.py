"""Cheats on the bundle, after a deal that was played honestly."""

from collections.abc import Iterable, Sequence

from fairdeal.core.batch import Batch
from fairdeal.core.messages import Bundle, Opening
from fairdeal.dealer.export import Exporter
from fairdeal.games.defined.procedure import DefinedProcedure
from fairdeal.simulation.cheats.base import CheatingDealer, CheatingTable, victims_cards
from fairdeal.text import Text


class _AtOneCard(CheatingTable):
    def play_dishonestly(self) -> bool:
        self.play_deal()
        return bool(victims_cards(self.dealer.private.log.table))

    def suits(self, rehearsed: DefinedProcedure) -> bool:
        return bool(victims_cards(rehearsed.table))


class _FalseExporter(Exporter):
    def prove(self, batch: Batch, positions: list[int], cards: list[int]) -> Opening:
        target = victims_cards(self.private.log.table)[0]
        position, faces = target.slot - batch.first_slot, self.private.match.game.faces
        if position in positions:
            place = positions.index(position)
            # Another face is best, but a twin's id is a false claim too.
            others = [card for card in batch.cards if card != cards[place]]
            cards[place] = max(others, key=lambda card: faces[card] != target.face)
        return super().prove(batch, positions, cards)


class _FalseOpener(CheatingDealer):
    exporter_type = _FalseExporter


class FalseOpening(_AtOneCard):
    description = Text("the bundle opens a position to another card", "证明文件把某个位置公开成了另一张牌")
    dealer_type = _FalseOpener


class _ShortExporter(Exporter):
    def opening(self, batch: Batch, slots: Sequence[int]) -> Opening | None:
        omitted = victims_cards(self.private.log.table)[0].slot
        return super().opening(batch, [slot for slot in slots if slot != omitted])


class _ShortOpener(CheatingDealer):
    exporter_type = _ShortExporter


class OmitOpening(_AtOneCard):
    description = Text("one of seat 0's cards is not opened", "座位 0 有一张牌没有给出证明")
    dealer_type = _ShortOpener


class _Omitter(CheatingDealer):
    def export(self, seat: int | None, deals: Iterable[int] | None = None) -> Bundle:
        bundle = super().export(seat, deals)
        if self.armed:
            lock = self.private.log.lock
            bundle["deals"] = [deal for deal in bundle["deals"] if deal["log"][0] != lock]
        return bundle


class OmitDeal(CheatingTable):
    description = Text("a deal that seat 0 played is not exported", "座位 0 打过的一局没有被导出")
    dealer_type = _Omitter
    # A bundle cannot be empty.
    honest_before = 1
