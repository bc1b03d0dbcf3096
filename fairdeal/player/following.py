"""A receipt as its own player reads it: each update is followed as it comes. See `spec/wallet.md`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Self

from fairdeal.core.blind_log import BlindLog
from fairdeal.core.checks import Fault
from fairdeal.core.follow import Follower, check_header_update
from fairdeal.core.log import DealLog
from fairdeal.core.match import Ending, Match
from fairdeal.core.messages import EndState, ReceiptLine, ReceiptStart, SentMove, Update
from fairdeal.core.own_moves import OwnMoves
from fairdeal.core.receipt import Receipt, header_of
from fairdeal.core.saved import DealKey, SavedMatch
from fairdeal.games.table import WantsMove

DealState = Literal["open", EndState]
STAYS_OPEN: tuple[DealState, ...] = ("open", "aborted")


@dataclass
class OwnDeal:
    """A deal in which the device took part, so that the dealer may have known its cards.

    `answers` says that it closed with the device's own contribution, which answers the deals that it lists:
    those in `listed`, and if it is a `retry`, the earlier deals of its match.
    """

    number: int
    retry: bool
    listed: set[DealKey] = field(default_factory=set)
    state: DealState = "open"
    answers: bool = False


class FollowedMatch(SavedMatch):
    """The first `fault` is kept, and ends this player's part in the match."""

    def __init__(self, start: ReceiptStart) -> None:
        super().__init__(start)
        self.match = Match(header_of(start["update"]))
        self.first_index = 0
        """Of the first entry that was read, apart from the header."""
        self.stamp: object = None
        """Of its file, if it has one, when that held just these lines."""
        self.own_deals: dict[int, OwnDeal] = {}
        self._follower: Follower | None = None
        self._moves = OwnMoves(self.current.messages, {})
        self._before: Ending | None = self.match.start
        self.unfinished = [(name["match"], name["deal"]) for name in start["unfinished"]]
        self._first_deal_lists = self.unfinished
        try:
            check_header_update(self.match, start["update"])
        except Fault as fault:
            self.fault = fault

    @classmethod
    def read_from(cls, receipt: Receipt) -> Self:
        """Read a receipt whose lines start at a later deal's lock. What came before is taken as checked."""
        self, first = cls(receipt.start), receipt.lines[0]
        assert first["type"] == "update"
        self.next_index, self._before, self._first_deal_lists = first["update"]["index"], None, []
        self.first_index = self.next_index
        for line in receipt.lines:
            self.take(line)
        return self

    @property
    def log(self) -> DealLog | None:
        """The latest deal's."""
        return self._follower.log if self._follower else None

    def sealed_randomness(self, log: DealLog) -> str | None:
        """The device's randomness for the latest batch, if the seal holds its commitment."""
        value = self.current.randomness.get(log.batch.hash)
        return value if log.batch.has_sealed(self.seat, value) else None

    @property
    def plays_seat(self) -> bool:
        """False once the latest deal has gone on without the device's key or commitment."""
        return self._moves.applies

    @property
    def in_deal(self) -> bool:
        """Whether the seat is dealt into a deal whose end the receipt may yet get."""
        log = self.log
        return log is not None and not log.ending and not self.fault and self.seat in log.lock["seats"]

    def accounts_for(self, name: DealKey) -> bool:
        """Whether this is the deal in progress, or one that it lists already."""
        own, (match, deal) = self.own_deals[self.current.number], name
        return name in own.listed or (match == self.match.id and (own.retry or deal == own.number))

    def take(self, line: ReceiptLine) -> bool:
        if not super().take(line):
            return False
        own = self.own_deals.get(self.current.number)
        if line["type"] == "move":
            self._moves.add([line])
            if own and own.state == "open" and self._puts_out(line):
                own.state = "left"
        elif line["type"] == "shares" and self.log and not self.log.ending:
            self._take_part(self.log)
        elif line["type"] == "listed" and own:
            own.listed.update(self.current.listed)
        return True

    def admit(self, update: Update) -> None:
        log, entry = self._follow(update), update["entry"]
        super().admit(update)
        if len(self.current.updates) == 1:
            self._moves = OwnMoves(self.current.messages, self.current.randomness)
        self.current.messages.check_shuffle(update, log)
        self._moves.take(update, log)
        if isinstance(log, BlindLog):
            log.view.read_own(self.seat, self.current.messages.secrets)
        if entry["type"] == "seal" and self.sealed_randomness(log):
            self._take_part(log)
        if log.ending and not log.called_off and self.seat in log.lock["seats"]:
            self._first_deal_lists = []
            if own := self.own_deals.get(log.number):
                self._end(own, log)

    def _take_part(self, log: DealLog) -> None:
        listed = {*self.current.listed, *self._first_deal_lists}
        self.own_deals.setdefault(log.number, OwnDeal(log.number, log.lock["retry"], listed))

    def _follow(self, update: Update) -> DealLog:
        if self._follower and not self._follower.log.ending:
            self._follower.take(update)
            return self._follower.log
        before = self.log.ending if self.log else self._before
        if before and update["entry"]["type"] == "lock":
            before.check_next(update["entry"])
        self._follower = Follower(self.match, update)
        return self._follower.log

    def _puts_out(self, move: SentMove) -> bool:
        request = self.log.request if self.log else None
        offered = request.offers.get(self.seat, ()) if isinstance(request, WantsMove) else ()
        return any(action.puts_out and action.name == move["action"] for action in offered)

    def _end(self, own: OwnDeal, log: DealLog) -> None:
        contributed = log.match.blind is not None or any(
            batch.has_sealed(self.seat, self.current.randomness.get(batch.hash))
            and self.seat not in batch.withheld()
            for batch in log.batches
        )
        own.answers = contributed and not log.aborted
        if own.state != "open":
            return
        moves = [move for move in log.table.moves if move.mover == self.seat]
        without_user = all(move.auto for move in moves) or self.seat in log.table.put_out_by_others()
        own.state = "aborted" if log.aborted else "cut-short" if without_user else "closed"


def unanswered(receipts: Sequence[FollowedMatch]) -> list[DealKey]:
    """The deals of whole receipts that stay open, and that no closed deal has answered."""
    known = {(saved.match.id, number) for saved in receipts for number in saved.own_deals}
    staying: list[DealKey] = []
    answered: set[DealKey] = set()
    for saved in receipts:
        deals = saved.own_deals.values()
        retried = max((own.number for own in deals if own.answers and own.retry), default=0)
        staying += [name for name in saved.unfinished if name not in known]
        staying += [(saved.match.id, d.number) for d in deals if d.state in STAYS_OPEN and d.number > retried]
        answered.update(*(own.listed for own in deals if own.answers))
    return [name for name in dict.fromkeys(staying) if name not in answered]
