"""A dealer that logs and signs whatever it is told to, and seat 0's device, which saves whatever it gets."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any, Self, cast

from fairdeal.core import hashes
from fairdeal.core.batch import Batch
from fairdeal.core.match import Ending
from fairdeal.core.messages import BatchProofs, Bundle, Entry, Lock, Mode, Update
from fairdeal.crypto.deck import SecretDeck
from fairdeal.dealer.dealer import Seat
from fairdeal.dealer.export import Exporter, make_bundle
from fairdeal.dealer.journal import Logged, signed_updates
from fairdeal.dealer.keys import DealerKey, sign
from fairdeal.dealer.private_deal import DealerView, PrivateDeal
from fairdeal.games.base import Options
from fairdeal.games.guandan import GuandanProcedure, strength
from fairdeal.games.guandan.patterns import wild_face
from fairdeal.games.table import Table
from fairdeal.parsing import parse_json, to_line
from fairdeal.player.player import Player
from fairdeal.simulation.table import Entropy, SimulatedDealer
from vector_builders.cases.catalogue import Files
from vector_builders.lenient import any_action, any_card

KEY = DealerKey(Entropy("key")(32))
OTHER_KEY = DealerKey(Entropy("other key")(32))
JUNK = "ab" * 32
"""A well-formed value that is the hash of nothing here."""

Json = dict[str, Any]
Edit = Callable[[Any], object]


class _LenientView(DealerView):
    held = any_card

    def require(self, *_: object, **__: object) -> None:
        """No check stops this dealer."""


class _LenientTable(Table):
    offered = any_action


class _LenientDeal(PrivateDeal):
    fixed_deck: SecretDeck | None = None

    def new_view(self) -> DealerView:
        return _LenientView(self)

    def append(self, entry: Entry, slots: Sequence[int] = (), secret: str | None = None) -> Logged:
        record = super().append(entry, slots, secret)
        if len(self.records) == 1:
            self.log.table = _LenientTable(self.log.table.seats, self.view)
        return record

    def new_deck(self, secret: bytes, cards: Sequence[int]) -> SecretDeck:
        return self.fixed_deck or super().new_deck(secret, cards)


class Rig(SimulatedDealer):
    """Its steps are honest unless told otherwise, and return the rig so that they chain."""

    dealing: Mode = "dealer"

    def __init__(
        self,
        seed: str = "match",
        *,
        game: str | Json = "short-deck",
        seats: int = 2,
        options: Options | None = None,
        earlier: Iterable["Rig"] = (),
        bots: Sequence[int] = (),
    ) -> None:
        roster = [Seat(f"Player {n}", bot=n in bots) for n in range(seats)]
        super().__init__(KEY, game, roster, options or {}, Entropy(seed), self.dealing)
        self.deck: SecretDeck | None = None
        """The deck of the following locks, instead of a fresh one."""
        self.private_deals: dict[int, PrivateDeal] = {}
        self._edits: dict[str, Edit] = {}
        self._lock_changes: Json = {}
        header = self.start().updates[0]
        player = Player(0, earlier=[rig.receipt for rig in earlier])
        self.lines: list[Json] = [parse_json(player.receive([header]).save)]

    @property
    def batch(self) -> Batch:
        return self.private.log.batch

    @property
    def receipt(self) -> str:
        return "".join(map(to_line, self.lines))

    def edit(self, kind: str, change: Edit) -> Self:
        """Change the next entry of this type before it is logged."""
        self._edits[kind] = change
        return self

    def put(self, entry: Mapping[str, Any], slots: Sequence[int] = ()) -> Self:
        """Log an entry, and whatever the rules call for after it."""
        self._log(self.private, cast(Entry, entry), slots)
        if self.private.log.procedure:
            self._carry_on(self.private)
        return self

    def locked(self, **changes: Any) -> Self:
        """Lock the next deal, with these fields changed. It need not wait for the last one's end."""
        ending = self._match.start
        if self._current:
            log = self._current.log
            ending = log.ending or Ending(log.number, log.next_index, log.head, log.lock["state"], False)
        self._current, self._lock_changes = self._new_deal(), changes
        self._lock_first(self._current, ending, self._match.seats)
        self.private_deals[self._current.log.number] = self._current
        return self.contributed()

    def later_locks(self, **changes: Any) -> Self:
        """Change these fields in the deal's further locks, before their decks are made."""
        self._lock_changes = changes
        return self

    def contributed(self) -> Self:
        """Seat 0's device draws its randomness for the current batch."""
        if 0 in self.batch.seats:
            self.lines.append({"type": "randomness", "lock": self.batch.hash, "value": self.value(0)})
        return self

    def relocked(self, **changes: Any) -> Self:
        """Log a further lock of the same deck inside the deal."""
        log = self.private.log
        links = {"index": log.next_index, "previous": log.head, "parent": log.batch.hash}
        self.private.append(cast(Lock, {**log.lock, **links, **changes}), secret=JUNK)
        return self

    def value(self, seat: int) -> str:
        """A seat's randomness for the current batch."""
        return Entropy(f"{self.batch.hash}/{seat}")(32).hex()

    def commitment(self, seat: int, value: str | None = None) -> Json:
        return {"seat": seat, "value": hashes.commitment(self.batch.hash, seat, value or self.value(seat))}

    def sealed(self, seats: Iterable[int] | None = None) -> Self:
        listed = sorted(set(self.batch.seats)) if seats is None else seats
        return self.put({"type": "seal", "commitments": [self.commitment(seat) for seat in listed]})

    def revealed(self, seats: Iterable[int] | None = None, values: Mapping[int, str] | None = None) -> Self:
        listed = sorted({item["seat"] for item in self.batch.commitments or ()}) if seats is None else seats
        reveals = [{"seat": seat, "value": (values or {}).get(seat) or self.value(seat)} for seat in listed]
        return self.put({"type": "reveals", "reveals": reveals})

    def dealt(self, **changes: Any) -> Self:
        return self.locked(**changes).sealed().revealed()

    def sealed_from_another_device(self) -> Self:
        """Seat 0's commitment and reveal are not those of the device whose receipt this is."""
        self.put({"type": "seal", "commitments": [self.commitment(0, JUNK), self.commitment(1)]})
        return self.revealed(values={0: JUNK})

    def lists(self, state: str | None = None, match: str = JUNK[:32]) -> Self:
        """Seat 0's device lists the first deal of another match, and saves its end if it has a `state`."""
        name = {"match": match, "deal": 1}
        self.lines.append({"type": "listed", "version": 2, "deals": [name]})
        self.lines += [{"type": "ended", "version": 2, **name, "state": state}] if state else []
        return self

    def moved(self, seat: int | None, action: str, cards: Sequence[str] = (), **args: int | str) -> Self:
        """Log a move. Seat 0's device saves its own first."""
        if seat == 0:
            self.saves(action, cards, **args)
        return self._moved(seat, action, cards, args, auto=seat is None)

    def saves(self, action: str, cards: Sequence[str] = (), **args: int | str) -> Self:
        """Seat 0's device saves a move."""
        fields, log = {"type": "move", "action": action, "cards": list(cards), "args": args}, self.private.log
        self.lines.append({**fields, "match": self.match, "deal": log.number, "index": log.next_index})
        return self

    def logs(self, action: str, cards: Sequence[str] = (), **args: int | str) -> Self:
        """Log a move as seat 0's own, whatever its device saved."""
        return self._moved(0, action, cards, args, auto=False)

    def timed_out(self, action: str) -> Self:
        return self._moved(0, action, (), {}, auto=True)

    def _moved(self, seat: int | None, action: str, cards: Sequence[str], args: Json, *, auto: bool) -> Self:
        fields = {"type": "move", "action": action, "cards": list(cards), "args": args}
        self._move(self.private, cast(Entry, {**fields, "seat": seat, "hidden": None, "auto": auto}))
        self._carry_on(self.private)
        return self

    def shows(self, seat: int, slot: int, face: str | None = None) -> Self:
        """Another seat than 0 shows a slot, whether or not it holds it, as this face or as its true one."""
        move = {"type": "move", "seat": seat, "action": "show", "args": {}, "hidden": None, "auto": False}
        return self.put({**move, "cards": [face or self.private.view.faces[slot]]}, [slot])

    def closed(self) -> Self:
        return self.put({"type": "close"})

    def aborted(self) -> Self:
        return self.put({"type": "abort", "reason": ""})

    def finished(self) -> Self:
        """Turn up the rest of the board, and close."""
        while "stage" in self.status.moves.get(None, ()):
            self.moved(None, "stage")
        return self.moved(None, "end").closed()

    def played(self, **changes: Any) -> Self:
        return self.dealt(**changes).finished()

    def saved(self, kind: str, place: int = 0) -> Json:
        """One of the receipt's updates with this type of entry."""
        updates = [line["update"] for line in self.lines if "update" in line]
        return cast(Json, [update for update in updates if update["entry"]["type"] == kind][place])

    def also_sent(self, update: Json, **changes: Any) -> Self:
        """Send seat 0 one more update: a changed copy of this one."""
        self.lines.append({"type": "update", "late": False, "update": resign(deepcopy(update), **changes)})
        return self

    def cut_before(self, kind: str, place: int = 0) -> Self:
        """The device saves nothing from this update on."""
        del self.lines[[line.get("update") for line in self.lines].index(self.saved(kind, place)) :]
        return self

    def exporter(self, deal: int = 1) -> Exporter:
        return _FreshExporter(self.private_deals[deal], KEY, self._random)

    def bundle(
        self,
        change: Edit | None = None,
        *,
        deals: Iterable[int] | None = None,
        seat: int | None = 0,
        key: DealerKey = KEY,
    ) -> Bundle:
        """A bundle, whose last deal is changed before it is signed."""
        exported = deepcopy([self.exporter(number).export(seat) for number in deals or self.private_deals])
        if change:
            change(exported[-1])
        for deal in exported:
            deal["signature"] = sign(key, hashes.deal_message(self._match.hash, seat, deal))
        return make_bundle(deepcopy(self._match.header), seat, exported)

    def files(
        self,
        change: Edit | None = None,
        *,
        deals: Iterable[int] | None = None,
        deal: int | None = None,
        receipt: bool = True,
    ) -> Files:
        return Files([self.bundle(change, deals=deals)], self.receipt if receipt else None, deal)

    def _new_deal(self) -> PrivateDeal:
        private = _LenientDeal(self._match)
        private.fixed_deck = self.deck
        return private

    def _lock_batch(self, private: PrivateDeal, lock: Lock) -> None:
        super()._lock_batch(private, cast(Lock, {**lock, **self._lock_changes}))

    def _log(
        self, private: PrivateDeal, entry: Entry, slots: Sequence[int] = (), secret: str | None = None
    ) -> None:
        if change := self._edits.pop(entry["type"], None):
            change(entry)
        [update] = signed_updates(self._key, self.match, [private.append(entry, slots, secret)], [0])
        self.lines.append({"type": "update", "late": False, "update": update})


class _FreshExporter(Exporter):
    def proofs(self, batch: Batch, seat: int | None) -> BatchProofs:
        # Two locks may share a batch number here, and each needs its own proof.
        self._shared.clear()
        return super().proofs(batch, seat)


class GuandanRig(Rig):
    """Plays are not judged, so a seat can go out in one move and the logs stay short."""

    def __init__(self) -> None:
        super().__init__(game="guandan", seats=4, options={"judge_plays": False, "refusal": "allowed"})

    def won_by(self, *seats: int) -> Self:
        for seat in seats:
            self.moved(seat, "play", self.hand(seat), pattern="other", rank="other")
        return self.closed()

    def second_deal(self, **changes: Any) -> Self:
        """Seats 0 and 2 win the first deal, so seats 1 and 3 owe tribute in this one."""
        return self.dealt().won_by(0, 2).dealt(**changes)

    def ranked(self, seat: int) -> list[str]:
        """A seat's cards from the lowest up, without its wilds."""
        deal = self.private.log.procedure
        assert isinstance(deal, GuandanProcedure)
        cards = [face for face in self.hand(seat) if face != wild_face(deal.level)]
        return sorted(cards, key=lambda face: strength(face, deal.level))

    def paid(self, *seats: int) -> Self:
        for seat in seats:
            self.moved(seat, "tribute", self.ranked(seat)[-1:])
        return self

    def returned(self, *seats: int) -> Self:
        for seat in seats:
            self.moved(seat, "return", self.ranked(seat)[:1])
        return self


def resign(update: Json, **changes: Any) -> Json:
    """Change an update where it stands, and sign it again."""
    update.update(changes)
    update["signature"] = sign(KEY, hashes.update_message(cast(Update, update)))
    return update


def setting(**changes: Any) -> Edit:
    return lambda value: value.update(changes)


def in_batch(**changes: Any) -> Edit:
    """An edit of an exported deal's first batch."""
    return lambda deal: deal["batches"][0].update(changes)
