"""Check 46: compares the moves logged as a seat's own with those that its device saved."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from fairdeal.core import checks
from fairdeal.core.blind_log import BlindLog
from fairdeal.core.checks import Check
from fairdeal.core.log import DealLog
from fairdeal.core.messages import MoveEntry, SentMove, Update
from fairdeal.core.own_messages import OwnMessages
from fairdeal.games.table import COUNT


class OwnMoves:
    """The queue of one deal's saved moves. `randomness` is what the device drew in it, by lock hash.

    `ran_ahead` says that a move was logged after a fresh draw whose cards its player had not seen.
    """

    def __init__(self, messages: OwnMessages, randomness: Mapping[str, str]) -> None:
        self.seat = messages.seat
        self._messages = messages
        self._randomness = randomness
        self.ran_ahead = False
        self._batch = 0
        self._last_drawn = 0
        self.applies = True
        """Whether this device is the one that plays the seat in this deal."""
        self._queue: list[SentMove] = []
        self._passed_over: list[SentMove] = []
        self._last_moved = 0

    @property
    def not_logged(self) -> list[SentMove]:
        return [*self._passed_over, *self._queue]

    def add(self, moves: Iterable[SentMove]) -> None:
        self._queue += moves

    def take(self, update: Update, log: DealLog) -> None:
        """`log` has taken this update's entry, and may have gone further."""
        entry = update["entry"]
        if entry["type"] == "lock":
            self._batch = entry["batch"]
        elif entry["type"] == ("keys" if log.match.blind else "seal"):
            # A device whose key or commitment is not listed was away, or the seat is played from another.
            batch = log.batches[self._batch - 1]
            if log.match.blind:
                listed = self._messages.key_in(batch) is not None
            else:
                listed = batch.has_sealed(self.seat, self._randomness.get(batch.hash))
            self.applies &= listed or (batch.number > 1 and self.seat not in batch.seats)
        elif entry["type"] == "reveals" and self._batch > 1 and log.match.game.fresh:
            self._last_drawn = update["index"]
        elif entry["type"] == "move" and entry["seat"] == self.seat:
            if isinstance(log, BlindLog):
                # The user agreed to show the cards that it held then, and no others.
                self._pass_over(
                    lambda sent: log.is_stale_show(self.seat, sent["action"], sent["index"], update["index"])
                )
            self._own_move(entry, update["index"], update["note"])
        elif entry["type"] == "move":
            # The seat's turn has passed for what it saved before its latest move.
            self._pass_over(lambda sent: sent["index"] <= self._last_moved)

    def _pass_over(self, is_stale: Callable[[SentMove], bool]) -> None:
        self._passed_over += filter(is_stale, self._queue)
        self._queue = [sent for sent in self._queue if not is_stale(sent)]

    def _own_move(self, entry: MoveEntry, index: int, note: Sequence[str]) -> None:
        if not entry["auto"]:
            found = next((n for n, sent in enumerate(self._queue) if _alike(sent, entry, note)), None)
            # 46. A move that is logged as the seat's own was saved by its device, for this turn.
            checks.require(found is not None or not self.applies, Check.OWN_MOVE, self.seat)
            if found is not None:
                # A move that was refused as too early may have been made again.
                latest = max(sent["index"] for sent in self._queue if _alike(sent, entry, note))
                self.ran_ahead |= latest <= self._last_drawn
                self._passed_over += self._queue[:found]
                del self._queue[: found + 1]
        # A spare copy, as from a double tap, must not answer for a later move.
        self._queue = [sent for sent in self._queue if sent["index"] > index or not _alike(sent, entry, note)]
        self._last_moved = index


def _alike(sent: SentMove, entry: MoveEntry, note: Sequence[str]) -> bool:
    cards, args, count = entry["cards"], sent["args"], len(sent["cards"])
    if "choice" in sent and "choice" in entry:
        slots = sorted(sent["choice"]["slots"])
        if slots != sorted(entry["choice"]["slots"]):
            return False
        args = {**args, COUNT: len(slots)} if entry["hidden"] else args
    elif "choice" in sent or "choice" in entry:
        return False
    # The note starts with the cards of a hidden move, which has one or more unless it counts them.
    elif entry["hidden"] and COUNT in entry["args"]:
        cards, args = list(note[:count]), {**args, COUNT: count}
    elif entry["hidden"]:
        cards = list(note[: count or 1])
    return (entry["action"], entry["args"], sorted(cards)) == (sent["action"], args, sorted(sent["cards"]))
