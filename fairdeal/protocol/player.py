"""The player: a state machine with no I/O, which checks each update before it acts on it."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from fairdeal.errors import DealerFault, IllegalStep, InputError
from fairdeal.protocol import checks, hashes
from fairdeal.protocol.checks import Check, Fault
from fairdeal.protocol.explain import explain
from fairdeal.protocol.follow import Follower, check_header_update
from fairdeal.protocol.keys import pinned_key
from fairdeal.protocol.log import DealLog
from fairdeal.protocol.match import Match
from fairdeal.protocol.messages import VERSION, DealName, PlayerMessage, ReceiptLine, Update
from fairdeal.protocol.moves import SentMoves
from fairdeal.protocol.parsing import PLAYER_MESSAGE, UPDATE, to_line
from fairdeal.protocol.receipt import Receipt, header_of, parse_receipt
from fairdeal.protocol.status import Status, status_of


@dataclass(frozen=True)
class Reply:
    """Append `save` to the receipt, durably. Only then send each message to the dealer."""

    save: str = field(default="", repr=False)
    send: Sequence[PlayerMessage] = field(default=(), repr=False)


class Player:
    """One seat in one match. If a reply's `save` cannot be stored, drop this object and `resume`.

    `dealer_key` pins the operator's published key. `earlier` holds the receipts of matches that this player
    has left, after catching up with them: a deal that was aborted or never ended there is noted in the new
    receipt, so that a dealer cannot hide a restart behind a new match.
    """

    def __init__(self, seat: int, dealer_key: str | None = None, earlier: Iterable[str] = ()) -> None:
        self.seat = seat
        self._pinned = None if dealer_key is None else pinned_key(dealer_key)
        self._earlier = [Player.resume(receipt) for receipt in earlier]
        self._match: Match | None = None
        self._follower: Follower | None = None
        self._seen: list[bytes] = []
        self._randomness: dict[str, str] = {}
        self._sent = SentMoves(seat)
        self._fault: Fault | None = None
        self._noted: list[DealName] = []
        self._unfinished: DealName | None = None
        self._finished_one = False

    @classmethod
    def resume(cls, receipt: str) -> Self:
        """Go on from a receipt's text. Cut a torn last line off the file before appending to it again."""
        return cls._from(parse_receipt(receipt))

    @property
    def status(self) -> Status:
        """`next_index` is the entry to ask for when catching up."""
        return status_of(self._log) if self._log else Status("lock", next_index=len(self._seen))

    @property
    def hand(self) -> list[str]:
        """The faces that the seat holds. Show these, and no others: they are what gets verified."""
        cards = self._log.table.hands.get(self.seat, ()) if self._log else ()
        return [card.face for card in cards if card.face is not None]

    def receive(self, updates: Iterable[Mapping[str, Any]], *, late: bool = False) -> Reply:
        """Take updates in order; repeats do no harm. Set `late` when catching up after being offline.

        With no updates, it gives again whatever the dealer may still be waiting for.
        """
        self._refuse_after_fault()
        checked = [UPDATE.check(update) for update in updates]
        self._authenticate(checked)
        save = []
        for update in checked:
            if self._match is None:
                self._noted = self._left_unfinished(update)
                start = {"format": "fairdeal-receipt", "version": VERSION, "unfinished": self._noted}
                save.append(to_line({**start, "update": update}))
            elif self._is_new(update):
                save.append(to_line({"type": "update", "late": late, "update": update}))
            else:
                continue
            self._take(update)
            self._refuse_after_fault(save)
        return self._answer(save)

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
        self._sent.waiting.append(sent.copy())
        return Reply(to_line(sent), [sent])

    def __repr__(self) -> str:
        return f"Player(seat={self.seat}, deal={self.status.deal}, phase={self.status.phase!r})"

    @property
    def _log(self) -> DealLog | None:
        return self._follower.log if self._follower else None

    @classmethod
    def _from(cls, receipt: Receipt) -> Self:
        self = cls(receipt.seat)
        self._noted = receipt.start["unfinished"]
        self._take(receipt.start["update"])
        for line in receipt.lines:
            if self._fault is None:
                self._read(line)
        return self

    def _read(self, line: ReceiptLine) -> None:
        if line["type"] == "randomness":
            self._randomness.setdefault(line["lock"], line["value"])
        elif line["type"] == "move":
            self._sent.waiting.append(line)
        elif line["update"]["index"] > len(self._seen):
            raise InputError("lines are missing from the middle of the receipt")
        elif self._is_new(line["update"]):
            self._take(line["update"])

    def _random(self, count: int) -> bytes:
        return os.urandom(count)

    def _refuse_after_fault(self, save: Sequence[str] = ()) -> None:
        if self._fault:
            raise DealerFault(explain(self._fault), self._fault.check.code, save)

    def _authenticate(self, updates: Sequence[Update]) -> None:
        """Refuse the lot, with nothing changed, unless all are this seat's, signed and without a gap."""
        if not updates:
            return
        if self._match is None and updates[0]["index"]:
            raise IllegalStep("updates are missing: catch up from entry 0")
        match = self._match or Match(header_of(updates[0]))
        if self._pinned not in (None, match.key):
            raise InputError("the match is not dealt with the pinned dealer key")
        if any(old._match and old._match.id == match.id for old in self._earlier):
            raise IllegalStep("this match already has a receipt: resume from it")
        expected = len(self._seen)
        for update in updates:
            if (update["match"], update["seat"]) != (match.id, self.seat):
                raise InputError("the update is for another match or seat")
            if not hashes.update_is_signed(match.key, update):
                raise InputError("the update does not carry the dealer's signature")
            if update["index"] > expected:
                raise IllegalStep(f"updates are missing: catch up from entry {len(self._seen)}")
            expected = max(expected, update["index"] + 1)

    def _is_new(self, update: Update) -> bool:
        index = update["index"]
        return index >= len(self._seen) or self._seen[index] != hashes.update_message(update)

    def _take(self, update: Update) -> None:
        """Replay a signed update. A fault is kept, and ends this player's part in the match."""
        try:
            conflict = Check.SAME_LOCK if update["entry"]["type"] == "lock" else Check.SAME_UPDATE
            checks.require(update["index"] == len(self._seen), conflict, self.seat)
            self._seen.append(hashes.update_message(update))
            if self._match is None:
                self._match = Match(header_of(update))
                check_header_update(self._match, update)
            else:
                self._keep_track(self._follow(self._match, update), update)
        except Fault as fault:
            self._fault = fault

    def _follow(self, match: Match, update: Update) -> DealLog:
        ending = self._follower.log.ending if self._follower else match.start
        if ending is None:
            assert self._follower is not None
            self._follower.take(update)
        else:
            if update["entry"]["type"] == "lock":
                ending.check_next(update["entry"])
            self._follower, self._sent = Follower(match, update), SentMoves(self.seat)
        return self._follower.log

    def _keep_track(self, log: DealLog, update: Update) -> None:
        entry = update["entry"]
        if entry["type"] == "seal" and self._is_sealed(log):
            # From here on the dealer may know the order, so the deal must be seen to its close.
            self._unfinished = {"match": log.match.id, "deal": log.number}
        # A device that drew nothing for this deal was away, and the seat may have played from another.
        if entry["type"] == "move" and log.batches[0].hash in self._randomness:
            self._sent.check(entry, update["note"])
        if log.ending and not log.ending.aborted and self.seat in log.lock["seats"]:
            self._unfinished, self._finished_one = None, True

    def _is_sealed(self, log: DealLog) -> bool:
        return log.batch.has_sealed(self.seat, self._randomness.get(log.batch.hash))

    def _answer(self, save: list[str]) -> Reply:
        log = self._log
        if log is None or self.seat not in log.lock["seats"]:
            return Reply("".join(save))
        lock, phase = log.batch.hash, log.phase
        if phase == "commit":
            if lock not in self._randomness:
                self._randomness[lock] = self._random(32).hex()
                save.append(to_line({"type": "randomness", "lock": lock, "value": self._randomness[lock]}))
            value = hashes.commitment(lock, self.seat, self._randomness[lock])
        elif phase == "reveal" and self._is_sealed(log):
            value = self._randomness[lock]
        else:
            return Reply("".join(save))
        place = {"match": log.match.id, "deal": log.number, "batch": log.batch.number}
        return Reply("".join(save), [PLAYER_MESSAGE.check({"type": phase, **place, "value": value})])

    def _left_unfinished(self, first: Update) -> list[DealName]:
        """Deals of earlier matches under this key that no later, finished deal has yet answered for."""
        key = header_of(first)["dealer_key"]
        earlier = [old for old in self._earlier if old._match and old._match.key == key]
        answered = [name for old in earlier if old._finished_one for name in old._noted]
        names = [name for old in earlier for name in [*old._noted, old._unfinished] if name]
        unique = {(name["match"], name["deal"]): name for name in names if name not in answered}
        return list(unique.values())
