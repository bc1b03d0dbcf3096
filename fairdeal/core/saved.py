"""Steps 2, 4 and 5, with checks 40 to 43: a receipt is cut into saved deals, and each is checked.

`SavedMatch` is the one reader of a receipt's sequence. The verifier and the player both use it.
"""

from collections.abc import Callable
from typing import Self

from fairdeal.core import checks, hashes
from fairdeal.core.checks import Check, Fault, Observation
from fairdeal.core.exports import ExportReplay
from fairdeal.core.follow import Follower, check_header_update, check_place
from fairdeal.core.log import DealLog, check_starts_deal
from fairdeal.core.match import Match
from fairdeal.core.messages import EndState, Lock, ReceiptLine, ReceiptStart, SentMove, Update
from fairdeal.core.own_messages import OwnMessages
from fairdeal.core.own_moves import OwnMoves
from fairdeal.core.receipt import Receipt

DealKey = tuple[str, int]
"""A match's id and a deal's number."""


class SavedDeal:
    """What a device saved from one deal's first lock up to the next. Deal 0 starts with the header."""

    def __init__(self, number: int, seat: int) -> None:
        self.number = number
        self.seat = seat
        self.updates: list[Update] = []
        self.sent: dict[int, list[SentMove]] = {}
        """The moves that were saved just before each update, by its place in `updates`."""
        self.randomness: dict[str, str] = {}
        """The first that was saved for each lock, by the lock's hash."""
        self.messages = OwnMessages(seat)
        self.listed: dict[DealKey, None] = {}
        """The other deals that were open at its reveals, in order."""
        self.late = 0
        self.following: Update | None = None
        """The next deal's lock."""
        self.conflict: tuple[Fault, Update] | None = None
        """A later update that contradicts one of these."""

    @property
    def lock(self) -> Lock | None:
        first = self.updates[0]["entry"]
        return first if first["type"] == "lock" else None


class SavedMatch:
    """Step 2. Reading stops at a gap, or at a contradiction."""

    def __init__(self, start: ReceiptStart) -> None:
        self.start = start
        self.seat = start["update"]["seat"]
        self.current = SavedDeal(0, self.seat)
        self.deals = {0: self.current}
        self.has_gap = False
        self.fault: Fault | None = None
        self.ended: dict[DealKey, EndState] = {}
        self.next_index = 0
        self._seen: dict[int, tuple[Update, SavedDeal]] = {}
        self._locked: dict[tuple[int, int], SavedDeal] = {}
        self.file(start["update"])

    @classmethod
    def read(cls, receipt: Receipt) -> Self:
        self = cls(receipt.start)
        for line in receipt.lines:
            self.take(line)
        return self

    def take(self, line: ReceiptLine) -> bool:
        """Read the next line. False if it adds nothing: it is a repeat, or reading has stopped."""
        if self.has_gap or self.fault:
            return False
        if line["type"] == "randomness":
            self.current.randomness.setdefault(line["lock"], line["value"])
        elif line["type"] == "move":
            self.current.sent.setdefault(len(self.current.updates), []).append(line)
        elif line["type"] == "secret":
            self.current.messages.secrets.setdefault(line["lock"], line["value"])
        elif line["type"] == "shuffle":
            self.current.messages.shuffles.setdefault(line["batch"], line)
        elif line["type"] == "shares":
            self.current.messages.shares.append((len(self.current.updates), line))
        elif line["type"] == "listed":
            self.current.listed |= {(name["match"], name["deal"]): None for name in line["deals"]}
        elif line["type"] == "ended":
            self.ended[line["match"], line["deal"]] = line["state"]
        else:
            update = line["update"]
            try:
                if update["index"] > self.next_index:
                    self.has_gap = True
                elif update["index"] < self.next_index:
                    self._check_repeat(update)
                    return False
                else:
                    self.admit(update)
                    self.current.late += line["late"]
            except Fault as fault:
                self.fault = fault
        return True

    def admit(self, update: Update) -> None:
        """Take the update that has the next index."""
        entry = update["entry"]
        if entry["type"] == "lock" and (earlier := self._locked.get((entry["deal"], entry["batch"]))):
            # 41. Each batch is locked once.
            self._require_no_conflict(False, Check.SAME_LOCK, earlier, update)
        self.file(update)

    def file(self, update: Update) -> None:
        """Put an update in its deal. The lock of a first batch starts one."""
        entry = update["entry"]
        if entry["type"] == "lock":
            if entry["batch"] == 1:
                self.current.following = update
                self.current = self.deals[entry["deal"]] = SavedDeal(entry["deal"], self.seat)
            self._locked[entry["deal"], entry["batch"]] = self.current
        self.current.updates.append(update)
        self._seen[self.next_index] = update, self.current
        self.next_index += 1

    def _check_repeat(self, update: Update) -> None:
        earlier, deal = self._seen[update["index"]]
        same = hashes.update_message(earlier) == hashes.update_message(update)
        relocks = update["entry"]["type"] == "lock" and update["entry"] != earlier["entry"]
        # 41 and 42. The dealer sent one version of each lock, and of every other update.
        self._require_no_conflict(same, Check.SAME_LOCK if relocks else Check.SAME_UPDATE, deal, update)

    def _require_no_conflict(self, holds: bool, check: Check, deal: SavedDeal, update: Update) -> None:
        try:
            checks.require(holds, check, self.seat)
        except Fault as fault:
            deal.conflict = fault, update
            raise


def compare_with_export(
    match: Match, saved: SavedDeal, replay: ExportReplay, *, cards_proven: bool
) -> tuple[list[Observation], OwnMoves]:
    """Step 4: the saved deal's failure, if it has one, and what became of its moves."""
    log, seat, moves = replay.deal["log"], saved.seat, OwnMoves(saved.messages, saved.randomness)

    def compare_update(place: int, update: Update) -> None:
        entry, logged = update["entry"], log[place] if place < len(log) else None
        # 41 and 43. The bundle's locks and other entries are the ones that the seat saw.
        if entry["type"] == "lock" and logged and logged["type"] == "lock":
            checks.require(entry == logged, Check.SAME_LOCK, seat, entry["batch"])
        else:
            checks.require(entry == logged, Check.SAME_LOG, seat)
        if replay.log and place < len(replay.heads):
            check_place(update, replay.log.lock["index"] + place, replay.heads[place])
            if cards_proven:
                replay.check_note(place, update)
            saved.messages.check_shuffle(update, replay.log)
            moves.add(saved.sent.get(place, ()))
            moves.take(update, replay.log)

    def compare() -> None:
        for place, update in enumerate(saved.updates):
            try:
                compare_update(place, update)
            except Fault as fault:
                raise fault.found_at(place) from None
        moves.add(saved.sent.get(len(saved.updates), ()))
        # 43. If the seat saw the next deal start, it saw all of this one.
        checks.require(not saved.following or len(saved.updates) >= len(log), Check.SAME_LOG, seat)

    return _failure_of(match, saved, compare), moves


def follow_unexported(match: Match, saved: SavedDeal) -> tuple[list[Observation], DealLog | None]:
    """Step 5: the failure of a deal that has no export, or else its log as far as the device saw it."""
    log = None

    def follow() -> None:
        nonlocal log
        place = 0
        try:
            follower = Follower(match, saved.updates[0])
            for place in range(1, len(saved.updates)):
                follower.take(saved.updates[place])
                saved.messages.check_shuffle(saved.updates[place], follower.log)
        except Fault as fault:
            raise fault.found_at(place) from None
        if saved.following:
            follower.log.check_ended()
        log = follower.log

    failure = _failure_of(match, saved, follow)
    return failure, None if failure else log


def check_before_first_deal(match: Match, saved: SavedDeal) -> list[Observation]:
    """Step 5 for saved deal 0, which holds the header and nothing else."""

    def check() -> None:
        check_header_update(match, saved.updates[0])
        for stray in saved.updates[1:]:
            check_starts_deal(stray["entry"])

    return _failure_of(match, saved, check)


def _failure_of(match: Match, saved: SavedDeal, check: Callable[[], None]) -> list[Observation]:
    """Run a step on a saved deal, and blame the dealer only for what it signed.

    The receipt is the player's own record, so its signatures decide only whose fault a difference is.
    The last one, which covers the whole log so far, is always checked, and the rest when something is wrong.
    """
    number, failure, relied_on = saved.number or None, [], saved.updates[-1:]
    try:
        if saved.conflict:
            raise saved.conflict[0]
        check()
    except Fault as fault:
        failure = [fault.observed_in(number)]
        others = (saved.following, saved.conflict and saved.conflict[1])
        relied_on = [*saved.updates, *(update for update in others if update)]
    # 40. The dealer signed the updates that the answer rests on.
    signed = all(hashes.update_is_signed(match.key, update) for update in relied_on)
    return checks.observe(signed, Check.RECEIPT_SIGNATURE, number) or failure
