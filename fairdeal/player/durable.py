"""A player that keeps its receipt itself."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fairdeal.core.messages import PlayerMessage
from fairdeal.files.paths import AnyPath, path_list
from fairdeal.player import receipt_file
from fairdeal.player.pins import Pins
from fairdeal.player.player import Player, Reply
from fairdeal.player.recent_receipts import RecentReceipts
from fairdeal.status import Status


@dataclass(frozen=True)
class PlayerView:
    """Where a seat stands after a step. All is saved already, so `send` may go to the dealer at once."""

    match: str
    seat: int
    status: Status
    hand: Sequence[str] = field(repr=False)
    send: Sequence[PlayerMessage] = field(repr=False)
    table_code: str | None = None
    may_leave: bool = True


class DurablePlayer:
    """One seat in one match, which needs nothing but the receipt file. Threads and processes may share it.

    The first update gives the seat and starts the file. `dealer_key` pins the operator's published key, and
    `game_hash` the game's definition. `earlier` names the receipts of matches that this player has left.
    """

    def __init__(
        self,
        receipt: AnyPath,
        *,
        dealer_key: str | None = None,
        earlier: AnyPath | Iterable[AnyPath] = (),
        game_hash: str | None = None,
    ) -> None:
        self._path, self._earlier = Path(receipt), path_list(earlier)
        self._pins, self._recent = Pins.read(dealer_key, game_hash), RecentReceipts()

    def receive(
        self, updates: Iterable[Mapping[str, Any]], *, late: bool = False, hold: bool = False
    ) -> PlayerView:
        """As `Player.receive`. The update behind a `DealerFault` is saved before that is raised."""
        player, reply = receipt_file.receive(
            self._path,
            list(updates),
            pins=self._pins,
            recent=self._recent,
            earlier=self._earlier,
            late=late,
            hold=hold,
        )
        return self._view(player, reply)

    def move(
        self, action: str, cards: Sequence[str] = (), args: Mapping[str, int | str] | None = None
    ) -> PlayerView:
        """As `Player.move`."""
        return self._view(*receipt_file.move(self._path, action, cards, args, self._pins, self._recent))

    def look(self) -> PlayerView:
        """The seat as the file stands. Nothing is written, and there is nothing to send."""
        return self._view(receipt_file.look(self._path, self._pins, self._recent), Reply())

    def __repr__(self) -> str:
        return f"DurablePlayer({str(self._path)!r})"

    def _view(self, player: Player, reply: Reply) -> PlayerView:
        view = view_of(player, reply)
        self._recent.keep(self._path, player._followed)
        return view


def view_of(player: Player, reply: Reply) -> PlayerView:
    match = player._followed.match.id
    return PlayerView(
        match, player.seat, player.status, player.hand, reply.send, player.table_code, player.may_leave
    )
