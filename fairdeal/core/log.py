"""Checks 4 to 15, 21 and 65: replays one deal's log through the game's rules, for every party.

An entry that breaks a check raises `Fault`, and the replay cannot go on after that. The checks on cards and
moves are in `views.py`, since they depend on what each party knows.
"""

from typing import Literal

from fairdeal.core import checks, hashes
from fairdeal.core.batch import Batch, BatchPhase
from fairdeal.core.checks import Check, Fault
from fairdeal.core.match import Ending, Match
from fairdeal.core.messages import Entry, Lock, MoveEntry, Reveals, Roll, Seal, TurnUp, is_blind_only
from fairdeal.core.views import LiveView, PositionView
from fairdeal.crypto.rolls import roll
from fairdeal.games.base import Procedure, State
from fairdeal.games.table import LoggedMove, Request, Table, WantsBatch, WantsFaces, WantsMove, WantsRoll

Phase = Literal["keys", "shuffle", "commit", "reveal", "share", "play", "close", "ended"]

_ANSWERED_BY: dict[str, type[Request]] = {
    "lock": WantsBatch,
    "roll": WantsRoll,
    "turn": WantsFaces,
    "move": WantsMove,
}


def check_starts_deal(entry: Entry) -> None:
    # 4. Between deals, nothing but the lock of a first batch is due.
    checks.require(entry["type"] == "lock" and entry["batch"] == 1, Check.ENTRY_ORDER)


class DealLog:
    def __init__(self, match: Match, view: PositionView | LiveView, lock: Entry) -> None:
        """Start from a deal's first lock. `Ending.check_next` links it to the deal before."""
        # 4. A deal starts with a lock.
        if lock["type"] != "lock":
            raise Fault(Check.ENTRY_ORDER)
        self.match = match
        self.view = view
        self.require = view.require
        self.lock = lock
        self.number = lock["deal"]
        self.next_index = lock["index"]
        self.head = lock["previous"]
        self.batches: list[Batch] = []
        self.table = Table(lock["seats"], view)
        self.procedure: Procedure | None = None
        self.request: Request | None = None
        self.ending: Ending | None = None
        self.aborted = False
        self.called_off = False
        """Whether it ended before anybody could know a card, which only a blind deal can."""
        self.table_code: str | None = None
        self._result: State | None = None
        self.append(lock)

    @property
    def batch(self) -> Batch:
        return self.batches[-1]

    @property
    def phase(self) -> Phase:
        if self.ending:
            return "ended"
        if self.batch.phase != "ordered":
            return self.batch.phase
        return "play" if self._result is None else "close"

    def append(self, entry: Entry) -> None:
        self.view.begin(self.number, entry)
        if entry["type"] == "lock" and not self.ending:
            self._check_no_restart(entry)
        # 4. The entry is of a kind that is due.
        self.require(self._is_due(entry), Check.ENTRY_ORDER)
        head = hashes.next_head(self.head, entry)
        self._take(entry, head)
        self.head = head
        self.next_index += 1

    def _take(self, entry: Entry, head: str) -> None:
        if entry["type"] == "move":
            self._move(entry)
        elif entry["type"] == "lock":
            self._lock(entry)
        elif entry["type"] == "seal":
            self._seal(entry)
        elif entry["type"] == "reveals":
            self._reveals(entry)
        elif entry["type"] == "roll":
            self._roll(entry)
        elif entry["type"] == "turn":
            self._turn(entry)
        elif entry["type"] != "control":
            # A close before the game's end is an abort, and the next deal retries from the same state.
            result = self._result if entry["type"] == "close" else None
            state = self.lock["state"] if result is None else result
            self.called_off = self._tells_nothing()
            self.aborted = result is None and not self.called_off
            retry = self.lock["retry"] if self.called_off else self.aborted
            self.ending = Ending(self.number, self.next_index + 1, head, state, retry)

    def _tells_nothing(self) -> bool:
        """A dealer that shuffles may always have known something."""
        return False

    def check_ended(self) -> None:
        # 21. The deal has ended, by a close or an abort.
        self.require(self.ending, Check.DEAL_ENDED)

    def wanted_cards(self) -> list[int] | None:
        """The card ids that the next lock must name. The first names none: it has the whole deck."""
        return self.match.game.card_ids(self.request.faces) if isinstance(self.request, WantsBatch) else None

    def wanted_roll(self) -> Roll:
        request, seed = self.request, self.batch.seed
        assert isinstance(request, WantsRoll) and seed is not None
        return {"type": "roll", "name": request.name, "values": roll(seed, request.name, request.bounds)}

    def _check_no_restart(self, lock: Lock) -> None:
        if lock["deal"] > self.number:
            self.check_ended()
        # 5. No batch is locked twice.
        self.require(lock["batch"] > len(self.batches), Check.LOCK_ONCE)

    def _is_due(self, entry: Entry) -> bool:
        if self.ending or entry["type"] == "header" or (is_blind_only(entry) and not self.match.blind):
            return False
        if entry["type"] == "control":
            return entry["seat"] in self.match.seats
        if entry["type"] == "reveals":
            return self.batch.phase == "reveal"
        if self.batches and entry["type"] in _ANSWERED_BY:
            return isinstance(self.request, _ANSWERED_BY[entry["type"]])
        # The first lock, a close and an abort are always due, and a seal has a check of its own.
        return True

    def _lock(self, lock: Lock) -> None:
        game, first, last = self.match.game, self.lock, self.batch if self.batches else None
        number = len(self.batches) + 1
        # 6. The lock belongs at this place in this match, and skips no batch.
        links = (lock["header"], lock["deal"], lock["index"], lock["previous"], lock["parent"])
        due = (self.match.hash, self.number, self.next_index, self.head, last.hash if last else None)
        self.require(links == due and lock["batch"] <= number, Check.LOCK_LINKS, batch=number)

        # 7. Its seats suit the roster and the game, and stay the same through the deal.
        seats_fit = lock["seats"] == first["seats"] and self.match.allows_seats(lock["seats"])
        self.require(seats_fit, Check.LOCK_SEATS, batch=number)

        # 8. A deal can start from its state, which stays the same through the deal.
        unchanged = (lock["state"], lock["retry"]) == (first["state"], first["retry"])
        playable = game.allows_state(lock["state"]) and not game.is_over(lock["state"])
        self.require(unchanged and playable, Check.LOCK_STATE, batch=number)

        # 9. Its cards are those that the rules call for. The deck may have too few of a face for that.
        cards = range(len(game.faces)) if lock["cards"] is None else lock["cards"]
        size = len(self.request.faces if isinstance(self.request, WantsBatch) else game.faces)
        batch = Batch(
            lock, self.table.seats_in(), cards, last.slots.stop if last else 0, self.match.deck_type
        )
        cards_fit = lock["cards"] == self.wanted_cards() and len(cards) == size
        self.require(cards_fit and batch.deck.fits_lock, Check.LOCK_CARDS, batch=number)

        # 65. If the header that it binds has a shipped definition's name, it has that definition's content.
        self.require(not self.match.is_impostor, Check.SHIPPED_CONTENT)
        self.batches.append(batch)
        self.request = None
        self.view.locked(batch)

    def _seal(self, seal: Seal) -> None:
        batch, seats = self.batch, [item["seat"] for item in seal["commitments"]]
        # 10. The batch has no seal yet.
        self.require(batch.phase == "commit", Check.SEAL_ONCE, batch=batch.number)
        # 11. No seat has two commitments to choose between.
        for seat in sorted(set(seats)):
            self.require(seats.count(seat) == 1, Check.SEAL_ONE_EACH, seat, batch.number)
        # 12. The seats ascend, are dealt, and are not out.
        in_order = seats == sorted(seats) and set(seats) <= set(batch.seats)
        self.require(in_order, Check.SEAL_SEATS, batch=batch.number)
        batch.commitments = seal["commitments"]
        self._finish("commit")

    def _reveals(self, entry: Reveals) -> None:
        batch, reveals, commitments = self.batch, entry["reveals"], self.batch.commitments or []
        # 13. The seats strictly ascend, and are in the seal.
        seats, committed = [item["seat"] for item in reveals], {item["seat"] for item in commitments}
        self.require(seats == sorted(set(seats) & committed), Check.REVEAL_SEATS, batch=batch.number)
        # 14. Each reveal opens its seat's commitment.
        for item in reveals:
            opened = {**item, "value": hashes.commitment(batch.hash, item["seat"], item["value"])}
            self.require(opened in commitments, Check.REVEAL_VALUE, item["seat"], batch.number)
        batch.reveals = reveals
        batch.seed = hashes.joint_seed(batch.hash, commitments, reveals)
        if batch.number == 1 and not self.match.blind:
            self.table_code = hashes.table_code(batch.seed)
        self._finish("reveal")

    def _finish(self, phase: BatchPhase) -> None:
        self.batch.finish(phase)
        if self.batch.phase == "ordered":
            self._play_on(self.batch)

    def _play_on(self, batch: Batch) -> None:
        """The batch has its order, so the game starts, or gets the slots that it waited for."""
        self.view.ordered(batch)
        if self.procedure is None:
            self.procedure = self.match.game.start(self.table, self.lock["state"])
            self._script = self.procedure.play()
            self._answer(None)
        else:
            self._answer(batch.slots)

    def _roll(self, entry: Roll) -> None:
        # 15. The roll is the one that the joint seed gives.
        self.require(entry == self.wanted_roll(), Check.ROLL, batch=self.batch.number)
        self._answer(entry["values"])

    def _turn(self, entry: TurnUp) -> None:
        assert isinstance(self.request, WantsFaces)
        self.view.check_faces(entry["cards"], len(self.request.cards), None)
        self._answer(entry["cards"])

    def _move(self, entry: MoveEntry) -> None:
        seat, faces = entry["seat"], entry["cards"]
        self.view.check_faces(faces, len(faces), seat)
        hidden = entry["hidden"] is not None
        self._answer(LoggedMove(seat, entry["action"], faces, entry["args"], hidden, entry["auto"]))

    def _answer(self, answer: object) -> None:
        try:
            self.request = self._script.send(answer)
            while isinstance(self.request, WantsRoll) and not self.request.logged:
                self.request = self._script.send(self.wanted_roll()["values"])
        except StopIteration as stop:
            self.request, self._result = None, stop.value
