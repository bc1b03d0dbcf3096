"""The dealer: a state machine with no I/O and no clock. The operator stores, sends and keeps time."""

import marshal
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self, TypeVar

from fairdeal import refusals
from fairdeal.core import hashes
from fairdeal.core.checks import Check, Fault
from fairdeal.core.match import Ending, Match
from fairdeal.core.messages import (
    ENTRY,
    HEADER,
    HEADER_VERSIONS,
    MAX_DEALS,
    PLAYER_MESSAGE,
    VERSION,
    BlindMessage,
    Bundle,
    Contribution,
    Entry,
    Header,
    Lock,
    Mode,
    SeatValue,
    SentMove,
    Update,
    is_blind_only,
)
from fairdeal.dealer.blind_deal import DEVICE_ONLY, BlindDeal
from fairdeal.dealer.export import Exporter, make_bundle
from fairdeal.dealer.journal import JournalRecord, Logged, read_journal, signed_updates
from fairdeal.dealer.keys import DealerKey
from fairdeal.dealer.movements import Moved, Rolled, since
from fairdeal.dealer.private_deal import PrivateDeal
from fairdeal.dealer.refused_moves import refused_move
from fairdeal.errors import IllegalStep, InputError
from fairdeal.games.base import Options
from fairdeal.games.catalog import check_definition, create_game
from fairdeal.games.table import END, LoggedMove, WantsBatch, WantsFaces, WantsMove, find_offer
from fairdeal.parsing import to_line
from fairdeal.reporting.explanations import explain
from fairdeal.status import Status, status_of
from fairdeal.text import Text

T = TypeVar("T")

_OF_A_CHOICE = (Check.CHOICE, Check.ENCODING, Check.SHARE_1, Check.SHARE_2)

_OTHER_DEAL = Text("the message is not for the deal in progress", "该消息不属于正在进行的这一局")
_STALE = Text(
    "the seat has moved since that message was made; it is a repeat, or late",
    "该座位在生成此消息之后已有过操作，此消息是重复或迟到的",
)
_BEFORE_DRAW = Text(
    "cards have been drawn since that message was made; the player must see them and move again",
    "生成此消息之后又摸过牌，玩家须看到新牌后重新操作",
)
_STALE_SHOW = Text(
    "the seat's cards have changed since that message was made; the player must see them and move again",
    "生成此消息之后该座位的牌有了变动，玩家须看过之后重新操作",
)
_NOT_HELD = Text(
    "the seat does not hold those cards, or may not use them now", "该座位没有这些牌，或此时不能使用它们"
)
_HIDDEN_COUNT = Text("that move takes exactly {least} cards", "该操作须用 {least} 张牌")
_HIDDEN_RANGE = Text("that move takes from {least} to {most} cards", "该操作须用 {least} 到 {most} 张牌")
_OUT_OF_ORDER = Text(
    "that step is out of order: the next step is to {phase}", "步骤顺序不对：下一步应是 {phase}"
)
_NO_MODE = Text('the mode must be "dealer" or "blind"', '发牌方式须为 "dealer" 或 "blind"')
_NOT_SOUND = Text(
    "the seat's message fails check {check} ({code}), so it was not logged, and the deal still waits",
    "该座位的消息未通过第 {check} 项检查（{code}），因此没有记入，本局仍在等待",
)
_NOT_STALLED = Text(
    "that step is out of order: no key, shuffle or share is waited for",
    "步骤顺序不对：此时并未等待任何密钥、洗牌或解密份额",
)
_OVER = Text("that step is out of order: the match is over", "步骤顺序不对：比赛已经结束")


@dataclass(frozen=True)
class Seat:
    """A place in the roster. Without a `number`, it takes its place in the list."""

    label: str
    bot: bool = False
    number: int | None = None


@dataclass(frozen=True)
class Step:
    """Append `save` to the match's journal, durably. Only then send each update to its seat alone.

    `save` is one line of JSON, or empty if nothing changed. It holds the deck's secret. `moved` and `rolled`
    tell your engine what the step did. `moved` names hidden cards, so never send it to a seat.
    """

    save: str = field(default="", repr=False)
    updates: Sequence[Update] = field(default=(), repr=False)
    moved: Sequence[Moved] = field(default=(), repr=False)
    rolled: Sequence[Rolled] = field(default=(), repr=False)


class Dealer:
    """Deals one match. A step that raises `IllegalStep`, `InputError` or `SigningError` has changed nothing.

    If a step's `save` cannot be stored, drop this object and `restore` it from the journal. With
    `mode="blind"` the seats shuffle, and the dealer never knows a hidden card.
    """

    _current: PrivateDeal | None

    def __init__(
        self,
        key: DealerKey,
        game: str | Mapping[str, Any],
        seats: Sequence[Seat | str],
        options: Options | None = None,
        *,
        mode: Mode = "dealer",
    ) -> None:
        if mode not in HEADER_VERSIONS:
            raise InputError(_NO_MODE)
        rules = create_game(game if isinstance(game, str) else check_definition(game), options or {})
        roster = [Seat(seat) if isinstance(seat, str) else seat for seat in seats]
        header = {
            "type": "header",
            "version": HEADER_VERSIONS[mode],
            "mode": mode,
            "match": self._random(16).hex(),
            "dealer_key": key.public,
            "game": {
                "name": rules.about.name,
                "version": rules.about.version,
                "options": rules.options,
                "definition": rules.definition,
            },
            "roster": [
                {"seat": place if seat.number is None else seat.number, "label": seat.label, "bot": seat.bot}
                for place, seat in enumerate(roster)
            ],
        }
        self._begin(key, HEADER.check(header))

    @classmethod
    def restore(cls, key: DealerKey, journal: str) -> Self:
        """Go on from a journal. It may leave out whole deals between the header's step and the latest deal.

        Never restore from less than all that was sent: the dealer would sign a second history.
        """
        records = read_journal(journal)
        first = records[0] if records else None
        if first is None or first["type"] != "entry" or first["entry"]["type"] != "header":
            raise InputError("the journal does not start with a header")
        if first["entry"]["dealer_key"] != key.public:
            raise InputError("the journal was written with another dealer key")
        self = cls.__new__(cls)
        self._begin(key, first["entry"])
        deal = 0
        for record in records:
            if record["type"] == "entry" and record["entry"]["type"] == "lock":
                deal = record["entry"]["deal"]
            self._deals.setdefault(deal, []).append(record)
        if deal:
            self._current = self._replayed(deal)
        return self

    @property
    def match(self) -> str:
        """The match's id, which the dealer draws at random."""
        return self._match.id

    @property
    def status(self) -> Status:
        if self._current is None:
            return Status("lock", next_index=len(self._deals))
        return status_of(self._current.log, self._current.answered())

    @property
    def mode(self) -> Mode:
        return self._match.header["mode"]

    def hand(self, seat: int) -> list[str]:
        """The faces that a seat holds now. They are for that seat's eyes, or its bot's.

        At a blind table, each card that is not public is `HIDDEN`.
        """
        return self._current.faces(self._current.log.table.hands.get(seat, ())) if self._current else []

    def moved_since(self, start: int = 0) -> list[Moved]:
        """The cards that moved in the latest deal, from entry `start` on. They are for your engine alone."""
        return since(self._current.moved, start) if self._current else []

    def rolled_since(self, start: int = 0) -> list[Rolled]:
        """The rolls of the latest deal, from entry `start` on."""
        return since(self._current.rolled, start) if self._current else []

    def start(self) -> Step:
        """Log the header. This is the first step of a match."""
        if self._deals:
            raise IllegalStep("the match has already started")
        header: Logged = {
            "version": VERSION,
            "type": "entry",
            "index": 0,
            "head": self._match.hash,
            "entry": self._match.header,
            "notes": {},
            "slots": [],
            "secret": None,
        }
        self._deals[0] = [header]
        return self._hand_back([header])

    def lock(self, seats: Iterable[int] | None = None) -> Step:
        """Lock the next deal's deck, for these seats or the whole roster."""
        if not self._deals:
            raise IllegalStep("the match has not started")
        self._expect("lock")
        dealt = self._match.seats if seats is None else sorted(seats)
        if not self._match.allows_seats(dealt):
            raise IllegalStep("the game cannot be dealt to those seats")
        ending = (self._current and self._current.log.ending) or self._match.start
        private = self._new_deal()
        self._lock_first(private, ending, dealt)
        for record in self._deals[ending.deal]:
            if record["type"] == "control":
                self._log(private, {"type": "control", "seat": record["seat"], "bot": record["bot"]})
        self._current, self._deals[ending.deal + 1] = private, private.records
        return self._hand_back(private.records)

    def receive(self, seat: int, message: Mapping[str, Any]) -> Step:
        """Take what a `Player` sends: a move, or its part in the deal. You vouch for `seat`."""
        sent = PLAYER_MESSAGE.check(message)
        if is_blind_only(sent) and not self._match.blind:
            raise InputError(refusals.BLIND_ONLY)
        if sent["type"] == "key" or sent["type"] == "shuffle" or sent["type"] == "shares":
            return self._relay(seat, sent)
        if sent["type"] != "move":
            self._expect_deal(sent["match"], sent["deal"])
            return self._contribute(seat, sent)
        with self._naming_refusals(seat, sent["action"]):
            self._expect_deal(sent["match"], sent["deal"])
            if self._current and self._current.has_moved(seat, since=sent["index"]):
                raise IllegalStep(_STALE)
            if self._current and self._current.has_drawn_fresh(since=sent["index"]):
                raise IllegalStep(_BEFORE_DRAW)
            if isinstance(blind := self._current, BlindDeal):
                if blind.log.is_stale_show(seat, sent["action"], sent["index"], blind.log.next_index):
                    raise IllegalStep(_STALE_SHOW)
                self._expect("play")
                entry = _move_entry(seat, sent["action"], sent["cards"], sent["args"])
                return self._step(lambda private: self._blind_move(private, entry, sent))
        return self.move(seat, sent["action"], sent["cards"], sent["args"], auto=False)

    def seal(self) -> Step:
        """List the commitments: when nobody is `waiting`, or when you have waited long enough."""
        self._expect("commit")
        return self._step(lambda d: self._log(d, {"type": "seal", "commitments": _listed(d, "commit")}))

    def order(self) -> Step:
        """List the reveals, which fixes the order, and deal. A missing reveal leaves the deal incomplete."""
        self._expect("reveal")
        return self._step(lambda d: self._log(d, {"type": "reveals", "reveals": _listed(d, "reveal")}))

    def move(
        self,
        seat: int | None,
        action: str,
        cards: Sequence[str] = (),
        args: Mapping[str, int | str] | None = None,
        *,
        auto: bool | None = None,
    ) -> Step:
        """Log a move, with its cards by face. The seat `None` is the table.

        For a seat, say `auto`: False only if the player's device has saved this very move, and True if a bot
        or a time-out made it. Left out, it is False, and a warning is logged once.
        """
        if auto is None and seat is not None:
            _warn_of_unstated_auto()
        with self._naming_refusals(seat, action):
            self._expect("play")
            entry = _move_entry(seat, action, cards, args, auto or False)
            make = self._blind_move if self._match.blind else self._move
            return self._step(lambda private: make(private, entry))

    def hand_over(self, seat: int, *, bot: bool) -> Step:
        """Log that a bot takes over a seat, or hands it back. Between deals it follows the next lock."""
        entry = ENTRY.check({"type": "control", "seat": seat, "bot": bot})
        if seat not in self._match.seats or not self._deals:
            raise IllegalStep("there is no such seat in a started match")
        if self.status.phase not in ("lock", "over"):
            return self._step(lambda private: self._log(private, entry))
        record: JournalRecord = {"version": VERSION, "type": "control", "seat": seat, "bot": bot}
        self._deals[self.status.deal].append(record)
        return self._hand_back([record])

    def close(self) -> Step:
        """Close a deal that has reached its end. One that has not can only be aborted."""
        self._expect("play", "close")

        def finish(private: PrivateDeal) -> None:
            if END.name in self.status.moves.get(None, ()):
                self._log(private, _move_entry(None, END.name))
                self._carry_on(private)
            if private.log.phase != "close":
                raise IllegalStep("the deal has not reached its end; play on, or abort it")
            self._log(private, {"type": "close"})

        return self._step(finish)

    def abort(self, reason: str = "") -> Step:
        """Give up a deal. Neither it nor the next one can be verified. Every seat sees `reason`."""
        self._expect("keys", "shuffle", "commit", "reveal", "share", "play", "close")
        entry = ENTRY.check({"type": "abort", "reason": reason})
        return self._step(lambda private: self._log(private, entry))

    def stall(self, *, fold: bool = True) -> Step:
        """End a blind deal whose `waiting` seats have not answered by your deadline. The log names them.

        They are folded, and the deal closes, where that leaves one seat in and none of them is at rest.
        Otherwise, or without `fold`, it is aborted. Before the shuffles are done, that costs no verdict.
        """
        private, status = self._current, self.status
        if not isinstance(private, BlindDeal) or not private.log.waiting:
            raise IllegalStep(_NOT_STALLED)
        seats = list(status.waiting)
        folds = fold and private.log.may_fold(seats)

        def end(private: PrivateDeal) -> None:
            self._log(private, {"type": "stall", "seats": seats, "fold": folds})
            self._log(private, {"type": "close"} if folds else {"type": "abort", "reason": ""})

        return self._step(end)

    def updates(self, seat: int, start: int = 0) -> list[Update]:
        """A seat's updates from entry `start` on, for a player that catches up."""
        if seat not in self._match.seats:
            raise IllegalStep("there is no such seat")
        logged = (r for records in self._deals.values() for r in records if r["type"] == "entry")
        return signed_updates(self._key, self.match, (r for r in logged if r["index"] >= start), [seat])

    def export(self, seat: int | None, deals: Iterable[int] | None = None) -> Bundle:
        """A seat's bundle, or with `None` the public one: of these deals, or of all that have ended."""
        if seat is not None and seat not in self._match.seats:
            raise IllegalStep("there is no such seat")
        status = self.status
        ended = [n for n in self._deals if n and (n < status.deal or status.phase in ("lock", "over"))]
        numbers = ended if deals is None else sorted(set(deals))
        if not numbers or not set(numbers) <= set(ended):
            raise IllegalStep("only deals that have ended can be exported")
        if len(numbers) > MAX_DEALS:
            raise IllegalStep(f"a bundle holds at most {MAX_DEALS} deals; export them in parts")
        exported = [self._exporter(number).export(seat) for number in numbers]
        return _copied(make_bundle(self._match.header, seat, exported))

    def __repr__(self) -> str:
        return f"Dealer(match={self.match!r}, deal={self.status.deal}, phase={self.status.phase!r})"

    def _begin(self, key: DealerKey, header: Header) -> None:
        self._key = key
        self._match = Match(header)
        self._deals: dict[int, list[JournalRecord]] = {}
        self._current = None
        self._exporters: dict[int, Exporter] = {}

    def _random(self, count: int) -> bytes:
        return os.urandom(count)

    def _new_deal(self) -> PrivateDeal:
        return BlindDeal(self._match) if self._match.blind else PrivateDeal(self._match)

    def _new_exporter(self, private: PrivateDeal) -> Exporter:
        return Exporter(private, self._key, self._random)

    def _exporter(self, deal: int) -> Exporter:
        if deal not in self._exporters:
            current = self._current if self._current and self._current.log.number == deal else None
            self._exporters[deal] = self._new_exporter(current or self._replayed(deal))
        return self._exporters[deal]

    def _replayed(self, deal: int) -> PrivateDeal:
        private = self._new_deal()
        try:
            private.replay(self._deals[deal])
        except (Fault, ValueError):
            raise InputError(f"the journal's records of deal {deal} are damaged or incomplete") from None
        self._deals[deal] = private.records
        return private

    def _expect(self, *phases: str) -> None:
        # A whole status costs more than most steps, so it is made only where the log's phase will not do.
        if self._current and self._current.log.phase in phases:
            return
        phase = self.status.phase
        if phase not in phases:
            raise IllegalStep(_OVER if phase == "over" else _OUT_OF_ORDER.fill(phase=phase))

    def _expect_deal(self, match: str, deal: int) -> None:
        if (match, deal) != (self.match, self._current.log.number if self._current else 0):
            raise IllegalStep(_OTHER_DEAL)

    @contextmanager
    def _naming_refusals(self, seat: int | None, action: str) -> Iterator[None]:
        try:
            yield
        except IllegalStep as error:
            raise IllegalStep(refused_move(seat, action, error.text, self.status)) from None

    def _step(self, act: Callable[[PrivateDeal], object]) -> Step:
        """Make one step with all that follows from it, or none of it."""
        private = self._current
        assert private is not None
        known, appends = len(private.records), private.appends
        try:
            act(private)
            self._carry_on(private)
        except (Fault, IllegalStep) as error:
            if private.appends > appends:
                # A game's script cannot be wound back, so the deal is replayed up to this step.
                del private.records[known:]
                self._current = self._replayed(private.log.number)
            raise (_refusal(error) if isinstance(error, Fault) else error) from None
        return self._hand_back(private.records[known:])

    def _hand_back(self, records: Sequence[JournalRecord]) -> Step:
        logged = [record for record in records if record["type"] == "entry"]
        if not logged:
            return Step(to_line(records), [])
        start = logged[0]["index"]
        try:
            updates = signed_updates(self._key, self.match, logged, self._match.seats)
        except BaseException:
            self._take_back(len(records))
            raise
        return Step(to_line(records), updates, self.moved_since(start), self.rolled_since(start))

    def _take_back(self, count: int) -> None:
        """Forget the latest records, which the caller never got. Otherwise its journal would lack them."""
        deal = max(self._deals)
        del self._deals[deal][-count:]
        if not self._deals[deal]:
            del self._deals[deal]
        deal = max(self._deals, default=0)
        self._current = self._replayed(deal) if deal else None

    def _log(
        self, private: PrivateDeal, entry: Entry, slots: Sequence[int] = (), secret: str | None = None
    ) -> None:
        private.append(entry, slots, secret)

    def _carry_on(self, private: PrivateDeal) -> None:
        """Log what the rules call for next, until they need a player or the operator."""
        log = private.log
        while log.phase == "play" and not isinstance(log.request, WantsMove):
            if isinstance(log.request, WantsFaces):
                self._log(private, {"type": "turn", "cards": private.faces(log.request.cards)})
            elif isinstance(log.request, WantsBatch):
                lock = log.lock.copy()
                lock["index"], lock["previous"], lock["parent"] = log.next_index, log.head, log.batch.hash
                lock["batch"], lock["cards"] = log.batch.number + 1, log.wanted_cards()
                self._lock_batch(private, lock)
            else:
                self._log(private, log.wanted_roll())

    def _lock_first(self, private: PrivateDeal, ending: Ending, seats: list[int]) -> None:
        lock: Lock = {
            "type": "lock",
            "header": self._match.hash,
            "index": ending.next_index,
            "previous": ending.head,
            "parent": None,
            "deal": ending.deal + 1,
            "batch": 1,
            "seats": seats,
            "state": ending.state,
            "retry": ending.retry,
            "cards": None,
            "deck": None,
        }
        self._lock_batch(private, lock)

    def _lock_batch(self, private: PrivateDeal, lock: Lock) -> None:
        cards = range(len(self._match.game.faces)) if lock["cards"] is None else lock["cards"]
        secret = lock["deck"] = None
        if cards and not self._match.blind:
            secret = self._random(32).hex()
            deck = private.lock_deck(lock["batch"], secret, cards)
            lock["deck"] = hashes.deck_hash(deck.key, deck.encrypted)
        self._log(private, lock, secret=secret)

    def _contribute(self, seat: int, sent: Contribution) -> Step:
        private, kind, value = self._current, sent["type"], sent["value"]
        assert private is not None
        batch = private.log.batch
        if sent["batch"] != batch.number or seat not in batch.seats:
            raise IllegalStep("that seat takes no part in that batch now")
        earlier = private.received[kind].get(seat)
        if earlier == value:
            return Step()
        self._expect(kind)
        if kind == "commit" and earlier is not None:
            raise IllegalStep("the seat has already committed to other randomness")
        if kind == "reveal" and not batch.has_sealed(seat, value):
            raise IllegalStep("the reveal does not match a sealed commitment of that seat")
        record: JournalRecord = {"version": VERSION, "type": kind, "seat": seat, "value": value}
        private.replay([record])
        return self._hand_back([record])

    def _relay(self, seat: int, sent: BlindMessage) -> Step:
        status = self.status
        ended = sent["deal"] < status.deal + (status.phase in ("lock", "over"))
        if ended and (sent["type"], sent["match"]) == ("shares", self.match):
            # The last fold of a deal sets its shares off just as the deal closes.
            return Step()
        self._expect_deal(sent["match"], sent["deal"])
        private = self._current
        assert isinstance(private, BlindDeal)
        if private.has_taken(seat, sent):
            return Step()

        def take(_: PrivateDeal) -> None:
            try:
                if entry := private.entry_for(seat, sent):
                    self._log(private, entry)
            except Fault as fault:
                raise IllegalStep(_NOT_SOUND.fill(check=fault.check.number, code=fault.check.code)) from None

        return self._step(take)

    def _blind_move(self, private: PrivateDeal, entry: Entry, sent: SentMove | None = None) -> None:
        assert entry["type"] == "move" and isinstance(private, BlindDeal)
        private.complete(entry, sent)
        self._log(private, entry)

    def _move(self, private: PrivateDeal, entry: Entry) -> None:
        request = private.log.request
        assert entry["type"] == "move" and isinstance(request, WantsMove)
        seat, salt = entry["seat"], None
        action = find_offer(request.offers, seat, entry["action"])
        slots = [] if action and action.effect == "name" else private.pick(seat, entry["cards"], self._random)
        if seat is not None and action and action.hidden:
            if not action.least <= len(slots) <= action.most:
                refusal = _HIDDEN_COUNT if action.least == action.most else _HIDDEN_RANGE
                raise IllegalStep(refusal.fill(least=action.least, most=action.most))
            slots, salt = sorted(slots), self._random(32).hex()
            entry["cards"], entry["args"] = [], action.logged_args(entry["args"], len(slots))
            entry["hidden"] = hashes.hidden_hash(self.match, private.log.number, seat, slots, salt)
        # The commonest refusals come before the log is touched, and so need no replay.
        logged = LoggedMove(seat, entry["action"], entry["cards"], entry["args"], hidden=salt is not None)
        private.log.table.offered(request.offers, logged)
        self._log(private, entry, slots, salt)


@cache
def _warn_of_unstated_auto() -> None:
    import logging

    logging.getLogger("fairdeal").warning(
        "a seat's move did not say `auto`, and was signed as the player's own; unless the player's device "
        "saved it, that device will report it as forged. Always say `auto`, or forward the device's message"
    )


def _copied(value: T) -> T:
    """A deep copy of a JSON value, in a fraction of the time that `deepcopy` takes."""
    copy: T = marshal.loads(marshal.dumps(value))  # type: ignore[arg-type]
    return copy


def _move_entry(
    seat: int | None,
    action: str,
    cards: Sequence[str] = (),
    args: Mapping[str, int | str] | None = None,
    auto: bool = False,
) -> Entry:
    fields = {"seat": seat, "action": action, "cards": list(cards), "args": dict(args or {})}
    return ENTRY.check({"type": "move", **fields, "hidden": None, "auto": auto or seat is None})


def _listed(private: PrivateDeal, kind: str) -> list[SeatValue]:
    return [{"seat": seat, "value": value} for seat, value in sorted(private.received[kind].items())]


def _refusal(fault: Fault) -> IllegalStep:
    if fault.check is Check.CARD_HELD:
        return IllegalStep(_NOT_HELD)
    if fault.check is Check.OWN_SHOW:
        return IllegalStep(DEVICE_ONLY)
    if fault.check in _OF_A_CHOICE:
        return IllegalStep(_NOT_SOUND.fill(check=fault.check.number, code=fault.check.code))
    return IllegalStep(fault.detail or explain(fault))
