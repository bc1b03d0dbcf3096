"""Replays one deal's log through the game's rules. Dealer, Player and verifier all use it.

An entry that breaks a check raises `Fault`, and the replay cannot go on after that.
"""

from typing import Literal

from fairdeal.crypto.rolls import roll
from fairdeal.games.base import Deal, State
from fairdeal.games.table import LoggedMove, Request, Table, WantsBatch, WantsFaces, WantsMove, WantsRoll
from fairdeal.protocol import hashes
from fairdeal.protocol.batch import Batch
from fairdeal.protocol.checks import Check, Fault
from fairdeal.protocol.match import Ending, Match
from fairdeal.protocol.messages import Entry, Lock, MoveEntry, Reveals, Roll, Seal, TurnUp
from fairdeal.protocol.views import LiveView, PositionView

Phase = Literal["commit", "reveal", "play", "close", "ended"]


class DealLog:
    def __init__(self, match: Match, view: PositionView | LiveView, lock: Entry) -> None:
        """Start from a deal's first lock. `Ending.check_next` links it to the deal before."""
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
        self.deal: Deal | None = None
        self.request: Request | None = None
        self.ending: Ending | None = None
        self._result: State | None = None
        self.append(lock)

    @property
    def batch(self) -> Batch:
        return self.batches[-1]

    @property
    def phase(self) -> Phase:
        if self.ending:
            return "ended"
        if self.batch.seed is None:
            return "commit" if self.batch.commitments is None else "reveal"
        return "play" if self._result is None else "close"

    def append(self, entry: Entry) -> None:
        self.view.begin(self.number, entry)
        self.require(self.ending is None and entry["type"] != "header", Check.ENTRY_ORDER)
        head = hashes.next_head(self.head, entry)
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
        elif entry["type"] == "control":
            self.require(entry["seat"] in self.match.seats, Check.ENTRY_ORDER)
        else:
            # A close before the game's end is an abort, and the next deal retries from the same state.
            result = self._result if entry["type"] == "close" else None
            state = self.lock["state"] if result is None else result
            self.ending = Ending(self.number, self.next_index + 1, head, state, aborted=result is None)
        self.head = head
        self.next_index += 1

    def wanted_cards(self) -> list[int] | None:
        """The card ids that the next lock must name. The first names none: it has the whole deck."""
        return self.match.game.card_ids(self.request.faces) if isinstance(self.request, WantsBatch) else None

    def wanted_roll(self) -> Roll | None:
        request, seed = self.request, self.batch.seed
        if not isinstance(request, WantsRoll) or seed is None:
            return None
        return {"type": "roll", "name": request.name, "values": roll(seed, request.name, request.bounds)}

    def _lock(self, lock: Lock) -> None:
        game, first, count = self.match.game, self.lock, len(self.batches)
        number = count + 1
        self.require(lock["deal"] <= self.number, Check.DEAL_ENDED)
        self.require(lock["batch"] > count, Check.LOCK_ONCE)
        # A repeated batch number is the last check's alone to refuse, so that each fault has one name.
        due = count == 0 or isinstance(self.request, WantsBatch)
        self.require(due or lock["batch"] <= count, Check.ENTRY_ORDER)
        links = (lock["header"], lock["deal"], lock["index"], lock["previous"], lock["parent"])
        parent = self.batch.hash if count else None
        linked = links == (self.match.hash, self.number, self.next_index, self.head, parent)
        self.require(linked and lock["batch"] <= number, Check.LOCK_LINKS, batch=number)
        seats_fit = lock["seats"] == first["seats"] and self.match.allows_seats(lock["seats"])
        self.require(seats_fit, Check.LOCK_SEATS, batch=number)
        unchanged = (lock["state"], lock["retry"]) == (first["state"], first["retry"])
        playable = game.allows_state(lock["state"]) and not game.is_over(lock["state"])
        self.require(unchanged and playable, Check.LOCK_STATE, batch=number)
        cards = range(len(game.faces)) if lock["cards"] is None else lock["cards"]
        size = len(self.request.faces if isinstance(self.request, WantsBatch) else game.faces)
        cards_fit = lock["cards"] == self.wanted_cards() and len(cards) == size
        self.require(cards_fit and (lock["deck"] is None) == (size == 0), Check.LOCK_CARDS, batch=number)
        self.batches.append(Batch(lock, hashes.lock_hash(lock), cards, self.batch.slots.stop if count else 0))
        self.request = None

    def _seal(self, seal: Seal) -> None:
        batch = self.batch
        self.require(batch.commitments is None, Check.SEAL_ONCE, batch=batch.number)
        seats = [item["seat"] for item in seal["commitments"]]
        for seat in sorted(set(seats)):
            self.require(seats.count(seat) == 1, Check.SEAL_ONE_EACH, seat, batch.number)
        in_order = seats == sorted(seats) and set(seats) <= set(self.lock["seats"])
        self.require(in_order, Check.SEAL_SEATS, batch=batch.number)
        batch.commitments = seal["commitments"]

    def _reveals(self, entry: Reveals) -> None:
        batch, reveals = self.batch, entry["reveals"]
        self.require(self.phase == "reveal", Check.ENTRY_ORDER)
        commitments = batch.commitments or []
        committed = {item["seat"] for item in commitments}
        seats = [item["seat"] for item in reveals]
        self.require(seats == sorted(set(seats) & committed), Check.REVEAL_SEATS, batch=batch.number)
        for item in reveals:
            seat = item["seat"]
            opens = {"seat": seat, "value": hashes.commitment(batch.hash, seat, item["value"])} in commitments
            self.require(opens or seat not in committed, Check.REVEAL_VALUE, seat, batch.number)
        batch.reveals = reveals
        batch.seed = hashes.joint_seed(batch.hash, commitments, reveals)
        self.view.ordered(batch)
        if self.deal is None:
            self.deal = self.match.game.start(self.table, self.lock["state"])
            self._script = self.deal.play()
            self._answer(None)
        else:
            self._answer(batch.slots)

    def _roll(self, entry: Roll) -> None:
        wanted = self.wanted_roll()
        self.require(wanted, Check.ENTRY_ORDER)
        self.require(entry == wanted, Check.ROLL, batch=self.batch.number)
        self._answer(entry["values"])

    def _turn(self, entry: TurnUp) -> None:
        request, faces = self.request, entry["cards"]
        self.require(isinstance(request, WantsFaces), Check.ENTRY_ORDER)
        counted = isinstance(request, WantsFaces) and len(faces) == len(request.cards)
        self.require(counted and self.match.faces.issuperset(faces), Check.PUBLIC_FACE)
        self._answer(faces)

    def _move(self, entry: MoveEntry) -> None:
        seat, faces = entry["seat"], entry["cards"]
        self.require(isinstance(self.request, WantsMove), Check.ENTRY_ORDER)
        self.require(self.match.faces.issuperset(faces), Check.PUBLIC_FACE, seat)
        self._answer(LoggedMove(seat, entry["action"], faces, entry["args"], entry["hidden"] is not None))

    def _answer(self, answer: object) -> None:
        try:
            self.request = self._script.send(answer)
        except StopIteration as stop:
            self.request, self._result = None, stop.value
