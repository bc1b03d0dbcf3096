"""What a party does that lacks check 16 or 18, where the honest code has no way to go on."""

from collections.abc import Sequence

from fairdeal.core.views import PositionView
from fairdeal.games.table import Action, Card, LoggedMove, Offers, Table
from fairdeal.text import plain

_offered = Table.offered


def any_card(view: PositionView, seat: int, hand: Sequence[Card], slots: Sequence[int]) -> list[Card]:
    """In place of `PositionView.held`: a slot that is not in the hand is played all the same."""
    left = {card.slot: card for card in hand}
    return [left.pop(slot) if slot in left else Card(slot, view.face(slot)) for slot in slots]


def any_action(table: Table, offers: Offers, logged: LoggedMove) -> Action:
    """In place of `Table.offered`: a move that is not on offer does nothing."""
    on_offer = [action for action in offers.get(logged.seat, ()) if action.name == logged.action]
    return _offered(table, {logged.seat: on_offer or [Action(logged.action, plain(logged.action))]}, logged)
