"""Cheats on the deck and on who gets which card."""

from collections import Counter
from collections.abc import Iterable, Sequence

from fairdeal.core.checks import Check
from fairdeal.core.messages import Entry
from fairdeal.crypto.deck import SecretDeck
from fairdeal.dealer.dealer import Step
from fairdeal.dealer.journal import Logged
from fairdeal.dealer.private_deal import PrivateDeal
from fairdeal.games.base import Game
from fairdeal.games.defined.game import DefinedGame
from fairdeal.games.defined.procedure import DefinedProcedure
from fairdeal.games.defined.rules import Cards
from fairdeal.games.mahjong.game import Mahjong
from fairdeal.games.shoes.shoe import ShoeGame
from fairdeal.games.table import Card, Table
from fairdeal.simulation.bots.base import Choice
from fairdeal.simulation.bots.defined import blank_deal
from fairdeal.simulation.cheats.base import (
    ACCOMPLICE,
    VICTIM,
    CheatingDeal,
    CheatingDealer,
    CheatingTable,
    DueExporter,
    RiggedTable,
)
from fairdeal.simulation.forgeries import DuplicateDeck
from fairdeal.text import Text

_SWAPPED = {VICTIM: ACCOMPLICE, ACCOMPLICE: VICTIM}
_MAHJONG_HAND = 13


class _DuplicateDeal(CheatingDeal):
    # With one card too many, such as a third big joker, the bots may misjudge a rule about hands,
    # and a reshuffle may hold more of a face than the game has ids for.
    overlooked = (Check.CLAIM, Check.LOCK_CARDS)

    def new_deck(self, secret: bytes, cards: Sequence[int]) -> SecretDeck:
        return super().new_deck(secret, cards) if self.records else DuplicateDeck(secret, cards)


class _DuplicateDealer(CheatingDealer):
    deal_type = _DuplicateDeal


class DuplicateCard(CheatingTable):
    description = Text("the locked deck has one card twice", "锁定的牌堆中有一张牌出现了两次")
    dealer_type = _DuplicateDealer


class _DeckSwapper(CheatingDealer):
    def order(self) -> Step:
        batch = self.private.log.batch
        if self.armed and batch.number == 1:
            self.private.lock_deck(batch.number, self._random(32).hex(), batch.cards)
        return super().order()


class SwapDeck(CheatingTable):
    description = Text(
        "another deck, validly shuffled, replaces the locked one after the reveals",
        "随机数公开之后，锁定的牌堆被换成了另一副正常洗过的牌",
    )
    dealer_type = _DeckSwapper


def _opening_cards(table: Table, seat: int) -> list[Card]:
    """What a defined game's opening gave a seat, on a table that has seen nothing else."""
    return [card for cards, _, target in table.transfers if target.seat == seat for card in cards]


class _SwappedTable(RiggedTable):
    def __init__(self, private: PrivateDeal) -> None:
        super().__init__(private)
        self._swapped: set[int] = set()

    def deal(self, seat: int, slots: Iterable[int]) -> None:
        if seat in _SWAPPED and not self.moves and not self._is_bankers_extra():
            seat, slots = _SWAPPED[seat], list(slots)
            self._swapped.update(slots)
        super().deal(seat, slots)

    def card(self, slot: int) -> Card:
        game = self.private.match.game
        if isinstance(game, DefinedGame) and not self.cards:
            # An opening does not go through `deal`, so the seats' cards change places before it.
            opening = blank_deal(game.rules, self.seats).table
            for own, other in zip(*(_opening_cards(opening, seat) for seat in _SWAPPED), strict=False):
                self.switch(own.slot, other.slot)
        return super().card(slot)

    def due(self, seat: int) -> set[int]:
        # The seat is due the swapped cards that it did not get, in place of those that it did.
        if seat not in _SWAPPED:
            return super().due(seat)
        return super().due(seat) ^ self._swapped

    def _is_bankers_extra(self) -> bool:
        """A mahjong banker keeps its fourteenth tile, since it has to open the play with it."""
        all_served = all(len(hand) == _MAHJONG_HAND for hand in self.hands.values())
        return all_served and isinstance(self.private.match.game, Mahjong)


class _SeatSwapper(CheatingDealer):
    table_type = _SwappedTable
    exporter_type = DueExporter


class SwapSeats(CheatingTable):
    description = Text("two seats change places after the reveals", "随机数公开之后，两个座位被互相调换")
    dealer_type = _SeatSwapper
    least_seats = 2

    @classmethod
    def applies_to(cls, game: Game) -> bool:
        if isinstance(game, DefinedGame):
            return any(isinstance(effect, Cards) and effect.seat for effect in game.rules.opening)
        return not isinstance(game, ShoeGame)

    def suits(self, rehearsed: DefinedProcedure) -> bool:
        opening = blank_deal(rehearsed.rules, rehearsed.table.seats).table
        return bool(rehearsed.table.dealt[VICTIM] and _opening_cards(opening, ACCOMPLICE))

    def play_dishonestly(self) -> bool:
        self.play_deal()
        private = self.dealer.private
        dealt, game = private.log.table.dealt, private.match.game
        if isinstance(game, DefinedGame):
            true = private.cards_of(private.log.batches[0])
            return any(card.face != game.faces[true[card.slot]] for card in dealt[VICTIM])
        one, other = (sorted(private.faces(dealt[seat])) for seat in _SWAPPED)
        return one != other


class _LyingDeal(CheatingDeal):
    lied = False

    def append(self, entry: Entry, slots: Sequence[int] = (), secret: str | None = None) -> Logged:
        record = super().append(entry, slots, secret)
        note = record["notes"].get(str(VICTIM))
        if note and not self.lied:
            # The deck has a spare copy of the false face, so that the hand looks possible.
            spare = Counter(self.match.game.faces) - Counter(note)
            if others := [face for face in spare if face != note[0]]:
                note[0], self.lied = others[0], True
        return record


class _Liar(CheatingDealer):
    deal_type = _LyingDeal


class WrongCard(CheatingTable):
    description = Text(
        "seat 0 is shown a card that is not at its position", "座位 0 看到的一张牌并不是该位置上的牌"
    )
    dealer_type = _Liar

    @classmethod
    def applies_to(cls, game: Game) -> bool:
        """In a shoe no seat is told a card by itself."""
        return not isinstance(game, ShoeGame)

    def suits(self, rehearsed: DefinedProcedure) -> bool:
        return any(VICTIM in card.seen_by for card in rehearsed.table.cards.values())

    def play_dishonestly(self) -> bool:
        self.play_deal()
        private = self.dealer.private
        return isinstance(private, _LyingDeal) and private.lied

    def make(self, choice: Choice) -> None:
        if choice.seat == VICTIM and Counter(choice.cards) - Counter(self.players[VICTIM].hand):
            # The player never heard of the true card, so the dealer plays it as if after a time-out.
            self.deliver(self.dealer.move(VICTIM, choice.action, choice.cards, choice.args, auto=True))
        else:
            super().make(choice)
