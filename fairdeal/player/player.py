"""The player: a state machine with no I/O, which checks each update before it acts on it."""

import os
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Self

from fairdeal.core import hashes
from fairdeal.core.blind_log import BlindLog
from fairdeal.core.log import DealLog
from fairdeal.core.match import Match
from fairdeal.core.messages import (
    MAX_DEALS,
    PLAYER_MESSAGE,
    UPDATE,
    VERSION,
    DealName,
    PlayerMessage,
    ReceiptLine,
    ReceiptStart,
    Update,
)
from fairdeal.core.receipt import header_of, parse_receipt
from fairdeal.errors import DealerFault, IllegalStep, InputError
from fairdeal.parsing import to_line
from fairdeal.player.blind_seat import BlindSeat, parting_slots
from fairdeal.player.following import FollowedMatch, unanswered
from fairdeal.player.pins import Pins
from fairdeal.reporting.explanations import explain
from fairdeal.status import Status, status_of


@dataclass(frozen=True)
class Reply:
    """Append `save` to the receipt, durably. Only then send each message to the dealer."""

    save: str = field(default="", repr=False)
    send: Sequence[PlayerMessage] = field(default=(), repr=False)


class Player:
    """One seat in one match. If a reply's `save` cannot be stored, drop this object and `resume`.

    `dealer_key` pins the operator's published key, and `game_hash` the game's definition. `earlier` holds the
    receipts of matches that this player has left, after catching up with them: a deal that was aborted or
    never ended there is noted in the new receipt. That misses matches which run at the same time, so prefer a
    `Wallet`.
    """

    def __init__(
        self,
        seat: int,
        dealer_key: str | None = None,
        earlier: Iterable[str] = (),
        *,
        game_hash: str | None = None,
    ) -> None:
        self.seat = seat
        self._pins = Pins.read(dealer_key, game_hash)
        self._earlier = [read_whole(receipt) for receipt in earlier]
        self._saved: FollowedMatch | None = None

    @classmethod
    def resume(cls, receipt: str) -> Self:
        """Go on from a receipt's text. Cut a torn last line off the file before appending to it again."""
        saved = read_whole(receipt)
        return cls(saved.seat)._go_on_from(saved)

    @property
    def status(self) -> Status:
        """`next_index` is the entry to ask for when catching up."""
        return status_of(self._log) if self._log else Status("lock", next_index=self._next_index)

    @property
    def hand(self) -> list[str]:
        """The faces that the seat holds. Show these, and no others: they are what gets verified."""
        cards = self._log.table.hands.get(self.seat, ()) if self._log else ()
        return [card.face for card in cards if card.face is not None]

    @property
    def table_code(self) -> str | None:
        """Of the latest deal, once it has one. Friends compare it to see that they sit at one table."""
        return self._log.table_code if self._log else None

    @property
    def may_leave(self) -> bool:
        """False while a blind deal may still need this device, so that going would void it for the others."""
        log = self._log
        if not isinstance(log, BlindLog) or not self._followed.in_deal:
            return True
        return self.seat not in log.view.owed and parting_slots(log, self.seat) == []

    def receive(
        self, updates: Iterable[Mapping[str, Any]], *, late: bool = False, hold: bool = False
    ) -> Reply:
        """Take updates in order; repeats do no harm. Set `late` when catching up after being offline.

        With no updates, it gives again whatever the dealer may still be waiting for. At a blind table, `hold`
        keeps new shares back, for as long as your app knows that it is too early for the next card.
        """
        self._refuse_after_fault()
        checked = [UPDATE.check(update) for update in updates]
        self._authenticate(checked)
        save = []
        for update in checked:
            if self._saved is None:
                start = self._first_line(update)
                self._saved = FollowedMatch(start)
                save.append(to_line(start))
            else:
                save += self._take({"type": "update", "late": late, "update": update})
            self._refuse_after_fault(save)
        return self._answer(save, hold=hold)

    def move(
        self, action: str, cards: Sequence[str] = (), args: Mapping[str, int | str] | None = None
    ) -> Reply:
        """Record a move before it is sent, so that the dealer cannot log another in its place."""
        self._refuse_after_fault()
        if self._log is None or self._log.ending:
            raise IllegalStep("no deal is in progress")
        fields = {"action": action, "cards": list(cards), "args": dict(args or {})}
        place = {"match": self._log.match.id, "deal": self._log.number, "index": self._log.next_index}
        sent = PLAYER_MESSAGE.check({"type": "move", **place, **fields})
        assert sent["type"] == "move"
        if self._log.match.blind:
            seat = self._blind_seat([])
            if seat is None and cards:
                raise IllegalStep("another device holds this seat's cards")
            if seat and (choice := seat.choice(action, cards, sent["args"])):
                sent["cards"], sent["choice"] = [] if seat.is_hidden(action) else sent["cards"], choice
        return Reply("".join(self._take(deepcopy(sent))), [sent])

    def __repr__(self) -> str:
        return f"Player(seat={self.seat}, deal={self.status.deal}, phase={self.status.phase!r})"

    def _go_on_from(self, saved: FollowedMatch) -> Self:
        self._saved = saved
        return self

    @property
    def _followed(self) -> FollowedMatch:
        assert self._saved is not None
        return self._saved

    @property
    def _log(self) -> DealLog | None:
        return self._saved.log if self._saved else None

    @property
    def _next_index(self) -> int:
        return self._saved.next_index if self._saved else 0

    def _take(self, line: ReceiptLine) -> list[str]:
        """The line to save, unless it is a repeat."""
        return [to_line(line)] if self._followed.take(line) else []

    def _random(self, count: int) -> bytes:
        return os.urandom(count)

    def _refuse_after_fault(self, save: Sequence[str] = ()) -> None:
        if self._saved and (fault := self._saved.fault):
            raise DealerFault(explain(fault), fault.check.code, save)

    def _authenticate(self, updates: Sequence[Update]) -> None:
        """Refuse the lot, with nothing changed, unless all are this seat's, signed and without a gap."""
        if not updates:
            return
        if self._saved is None and updates[0]["index"]:
            raise IllegalStep("updates are missing: catch up from entry 0")
        match = self._saved.match if self._saved else Match(header_of(updates[0]))
        self._pins.require(match)
        if any(old.match.id == match.id for old in self._earlier):
            raise IllegalStep("this match already has a receipt: resume from it")
        expected = self._next_index
        for update in updates:
            if (update["match"], update["seat"]) != (match.id, self.seat):
                raise InputError("the update is for another match or seat")
            if not hashes.update_is_signed(match.key, update):
                raise InputError("the update does not carry the dealer's signature")
            if update["index"] > expected:
                raise IllegalStep(f"updates are missing: catch up from entry {self._next_index}")
            expected = max(expected, update["index"] + 1)

    def _blind_seat(self, save: list[str]) -> BlindSeat | None:
        log, saved = self._log, self._followed
        if not isinstance(log, BlindLog) or not saved.plays_seat:
            return None
        return BlindSeat(
            log, saved.current.messages, lambda line: save.extend(self._take(line)), self._random
        )

    def _answer(self, save: list[str], *, hold: bool = False) -> Reply:
        log, send = self._log, []
        if log and not log.match.blind:
            send = self._contribution(log, save)
        elif log and (seat := self._blind_seat(save)):
            # Checking makes copies, so that the caller cannot change what is saved.
            send = [*map(PLAYER_MESSAGE.check, seat.answers(hold=hold)), *self._contribution(log, save)]
        return Reply("".join(save), send or ())

    def _contribution(self, log: DealLog, save: list[str]) -> list[PlayerMessage]:
        saved = self._followed
        if self.seat not in log.batch.seats:
            return []
        lock, phase, drawn = log.batch.hash, log.phase, saved.current.randomness
        if phase == "commit":
            if lock not in drawn:
                save += self._take({"type": "randomness", "lock": lock, "value": self._random(32).hex()})
            value = hashes.commitment(lock, self.seat, drawn[lock])
        elif phase == "reveal" and (sealed := saved.sealed_randomness(log)):
            value = sealed
        else:
            return []
        place = {"match": log.match.id, "deal": log.number, "batch": log.batch.number}
        return [PLAYER_MESSAGE.check({"type": phase, **place, "value": value})]

    def _first_line(self, first: Update) -> ReceiptStart:
        key = header_of(first)["dealer_key"]
        open_deals = unanswered([old for old in self._earlier if old.match.key == key])[-MAX_DEALS:]
        unfinished: list[DealName] = [{"match": match, "deal": deal} for match, deal in open_deals]
        return {"format": "fairdeal-receipt", "version": VERSION, "unfinished": unfinished, "update": first}


def read_whole(receipt: str) -> FollowedMatch:
    """A player cannot go on from a receipt with a gap."""
    saved = FollowedMatch.read(parse_receipt(receipt))
    if saved.has_gap:
        raise InputError("lines are missing from the middle of the receipt")
    return saved
