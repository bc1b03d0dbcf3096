"""A seat that the operator's own program plays."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from fairdeal.core.messages import PlayerMessage
from fairdeal.errors import InputError
from fairdeal.files.paths import AnyPath
from fairdeal.player.durable import DurablePlayer, PlayerView


class BotSeat:
    """A bot's device for one match. At a blind table every bot needs one, since its seat holds a key.

    It knows what a player in that seat would, and no more. All of that is in the file `receipt`, so a new
    object goes on where a crashed one stopped. Whoever can read the file can read this seat's cards.
    """

    def __init__(self, receipt: AnyPath, seat: int, *, dealer_key: str | None = None) -> None:
        self.seat = seat
        self._player = DurablePlayer(receipt, dealer_key=dealer_key)
        self._view: PlayerView | None = None
        self._has_answered = False
        # A receipt may not have been started yet. One that is damaged is refused by the first step.
        with suppress(InputError):
            self._view = self._player.look()
        if self._view and self._view.seat != seat:
            raise InputError(f"{receipt}: it is the receipt of seat {self._view.seat}")

    @property
    def next_index(self) -> int:
        """The entry to ask the dealer for next."""
        return self._view.status.next_index if self._view else 0

    @property
    def hand(self) -> list[str]:
        return list(self._view.hand) if self._view else []

    @property
    def actions(self) -> tuple[str, ...]:
        """Those that the game's definition allows now. Whose turn it is, only your engine knows."""
        return self._view.status.moves.get(self.seat, ()) if self._view else ()

    def receive(self, updates: Iterable[Mapping[str, Any]] = ()) -> list[PlayerMessage]:
        """Check and save updates, and give all that the dealer still needs from this seat, in order.

        Other seats' updates are passed over unread, so a `Step`'s will do as they are. With none of its
        own, only an object's first call gives anything: what a crash may have kept from being sent.
        """
        own = [update for update in updates if update.get("seat", self.seat) == self.seat]
        if not own and (self._has_answered or not self._view):
            return []
        self._view, self._has_answered = self._player.receive(own), True
        return list(self._view.send)

    def move(
        self, action: str, cards: Sequence[str] = (), args: Mapping[str, int | str] | None = None
    ) -> PlayerMessage:
        """Save a move, and give its message for the dealer's `receive`."""
        (message,) = self._player.move(action, cards, args).send
        return message

    def __repr__(self) -> str:
        return f"BotSeat(seat={self.seat}, next_index={self.next_index})"
