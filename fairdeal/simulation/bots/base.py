"""What a simulated table decides with. It sees every hand, since its job is to reach every rule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fairdeal.games.table import Table


@dataclass(frozen=True)
class Choice:
    """The next move. The seat `None` is the table. Hidden cards are named by face like any others."""

    seat: int | None
    action: str
    cards: Sequence[str] = ()
    args: Mapping[str, int | str] = field(default_factory=dict)


def hand(table: Table, seat: int) -> list[str]:
    """A seat's faces, at the dealer's table, where all are known."""
    return [card.face for card in table.hands[seat] if card.face is not None]
