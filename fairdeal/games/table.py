"""Who holds what: the one place where cards move, for every game and every party.

A game's script drives a `Table`. The script sees only public faces and counts, so it takes the same
path for the dealer, a player and a verifier. What differs between them is their `View`.

A *slot* numbers the positions of a deal's batches one after another: batch 1 has slots `0..N-1`,
and each later batch goes on from there.
"""

from abc import abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from fairdeal.text import Text

_NOT_NOW = Text("that move is not open to that seat now", "该座位此时不能这样操作")
_WRONG_SHAPE = Text("the move has the wrong cards or details for its kind", "该操作的牌数或参数不对")


@dataclass(eq=False, slots=True)
class Card:
    """One card in play. A game never reads `face`: it may be unknown, and must not steer the script."""

    slot: int
    face: str | None = field(repr=False)
    public: bool = False
    seen_by: set[int] = field(default_factory=set)


class Action(NamedTuple):
    """A kind of move. Its `effect` says what becomes of the cards that it names.

    With `play` they become public and leave the mover's hand, and with `show` they become public and stay.
    With `hide` they leave the hand unseen by others, and with `mark` they stay there unseen. With `name` they
    are not in a hand at all, and the game finds them. A hidden move has exactly `least` cards, unless
    `COUNT` is among its args.

    A move that `puts_out` gives up the deal. One that `bares_hand` shows cards that the rules would let the
    seat keep to itself. One that `draws` brings in a card or a roll that no seat has seen. One that
    `opens_unnamed` makes closed cards of the seat public without naming them, as by showing a whole hand.
    """

    name: str
    title: Text
    least: int = 0
    most: int = 0
    effect: Literal["play", "show", "hide", "mark", "name"] = "play"
    args: tuple[str, ...] = ()
    puts_out: bool = False
    bares_hand: bool = False
    draws: bool = False
    opens_unnamed: bool = False

    @property
    def hidden(self) -> bool:
        return self.effect in ("hide", "mark")

    @property
    def chooses_from_hand(self) -> bool:
        return self.most > 0 and self.effect != "name"

    def logged_args(self, args: Mapping[str, int | str], cards: int) -> dict[str, int | str]:
        """The args of the log's entry, for a move that was made with these args and this many cards."""
        return {**args, COUNT: cards} if COUNT in self.args else dict(args)


COUNT = "count"
"""The arg by which the dealer logs how many cards a hidden move has."""

END = Action("end", Text("ends the deal", "结束本局"))
"""The table's move in games that may go on after their end condition is met. `Dealer.close` makes it."""

_STALL = Action("stall", Text("folds a seat that did not answer", "让未响应的座位弃牌"))

GameWarning = Literal["unequal-hands", "stages-undealt", "no-winning-shape", "no-pattern"]

Offers = Mapping[int | None, Sequence[Action]]
"""The moves open to each seat. The seat `None` is the table, for moves such as dealing the flop."""


class ManyOffers(Offers):
    """Offers that can say whether one action is open, without working out all the others."""

    @abstractmethod
    def find(self, mover: int | None, name: str) -> Action | None: ...


def find_offer(offers: Offers, mover: int | None, name: str) -> Action | None:
    if not isinstance(offers, ManyOffers):
        return next((action for action in offers.get(mover, ()) if action.name == name), None)
    return offers.find(mover, name)


class LoggedMove(NamedTuple):
    seat: int | None
    action: str
    faces: Sequence[str]
    args: Mapping[str, int | str]
    hidden: bool
    auto: bool = False


class Move(NamedTuple):
    """A move that was on offer, with its cards found. `faces` is empty when they are hidden.

    `auto` serves reports, and a game never reads it.
    """

    mover: int | None
    action: Action
    faces: Sequence[str]
    args: Mapping[str, int | str]
    cards: list[Card]
    auto: bool = False

    @property
    def seat(self) -> int:
        if self.mover is None:
            raise TypeError("the table's move has no seat")
        return self.mover


class Fact(NamedTuple):
    """Something public that a report tells about a deal, such as the dice or the wild tile."""

    title: Text
    value: Text | None = None
    faces: Sequence[str] = ()
    only_for: int | None = None
    """The one seat whose report it would interest."""


class Place(NamedTuple):
    """Somewhere that cards lie: a seat's, or with no `seat` the table's."""

    name: str
    seat: int | None = None


HAND = "hand"
STOCK = Place("stock")
_FELT = Place("table")


class Transfer(NamedTuple):
    cards: Sequence[Card]
    source: Place
    target: Place


class WantsBatch(NamedTuple):
    faces: Sequence[str]


class WantsRoll(NamedTuple):
    name: str
    bounds: Sequence[int]
    logged: bool = True


class WantsFaces(NamedTuple):
    cards: Sequence[Card]


class WantsMove(NamedTuple):
    offers: Offers
    among: Sequence[Card] | None = None


Request = WantsBatch | WantsRoll | WantsFaces | WantsMove
T = TypeVar("T")
Script = Generator[Request, Any, T]
"""Game code that pauses until the log's next entry answers it. Call one from another with `yield from`."""


class View(Protocol):
    """What one party knows of the cards, and what it does about a broken rule."""

    def face(self, slot: int) -> str | None:
        """The face in a slot, if this party knows it without being told."""

    def locate(self, seat: int, hand: Sequence[Card], faces: Sequence[str]) -> list[Card]:
        """The cards of a hand that a public move names."""

    def locate_hidden(self, seat: int, hand: Sequence[Card], count: int) -> list[Card]:
        """The cards of a hand that a hidden move sets aside. The seat is told them."""

    def tell(self, seat: int, cards: Sequence[Card]) -> None:
        """A seat gets these cards, and is told them in this order."""

    def confirm(self, cards: Sequence[Card], faces: Sequence[str], *, held: bool) -> None:
        """The log says that these cards have these faces. `held` cards have been through a hand."""

    def announce(self, cards: Sequence[Card]) -> None:
        """These cards are about to be made public, although the log may name them a few at a time."""

    def forget(self, cards: Sequence[Card]) -> None:
        """These cards lie face down in a pile, where a party that does not know slots loses track of them."""

    def impossible(self) -> None:
        """No order of the deck gives the faces that the log has named."""

    def rule(self, holds: bool, rule: Text, seat: int | None) -> None:
        """A rule about public play holds, or does not."""

    def claim(self, holds: bool, rule: Text, seat: int) -> None:
        """A rule about a hidden hand holds as far as it can be seen, or does not."""


class Table:
    def __init__(self, seats: Sequence[int], view: View) -> None:
        self.seats = tuple(seats)
        self.hands: dict[int, list[Card]] = {seat: [] for seat in seats}
        self.cards: dict[int, Card] = {}
        self.facts: list[Fact] = []
        self.unchecked: dict[tuple[int, Text], None] = {}
        self.warnings: dict[tuple[GameWarning, int | None], None] = {}
        self.dealt: dict[int, list[Card]] = {seat: [] for seat in seats}
        self.drawn: dict[int, list[Card]] = {seat: [] for seat in seats}
        self.received: dict[int, list[Card]] = {seat: [] for seat in seats}
        self.glimpsed: dict[int, list[Card]] = {seat: [] for seat in seats}
        """The cards that a seat alone was shown, where they lay."""
        self.board: list[Card] = []
        self.moves: list[Move] = []
        self.transfers: list[Transfer] = []
        self.out: dict[int, Move] = {}
        """The move that put each seat out. Such a seat takes no part in later batches."""
        self.absent: Sequence[int] = ()
        """The seats that were out when the latest batch was locked."""
        self.drawn_without: dict[int, list[Card]] = {seat: [] for seat in seats}
        """The cards that were decided by a batch from which a seat was absent."""
        self._moves_before_batch = 0
        self._offers: list[Offers] = []
        self._view = view
        self._mover: int | None = None

    def deal(self, seat: int, slots: Iterable[int]) -> None:
        """Give a seat cards from the deck. Those before the first move are its starting hand."""
        cards = [self.card(slot) for slot in slots]
        (self.drawn if self.moves else self.dealt)[seat] += cards
        self._hand_over(seat, cards, STOCK)

    def give(self, seat: int, cards: Sequence[Card]) -> None:
        """Give a seat cards that a move took out of a hand."""
        self.received[seat] += cards
        self._hand_over(seat, cards, _FELT)

    def tell(self, seat: int, cards: Sequence[Card]) -> None:
        """Let one seat see these cards."""
        self._view.tell(seat, cards)
        for card in cards:
            card.seen_by.add(seat)

    def lay_face_down(self, cards: Sequence[Card]) -> None:
        self._view.forget(cards)

    def announce(self, cards: Sequence[Card]) -> None:
        self._view.announce(cards)

    def fold_for_stall(self, seats: Iterable[int]) -> None:
        self.out.update(dict.fromkeys(seats, Move(None, _STALL, (), {}, [], auto=True)))

    def put_out(self, seat: int) -> None:
        """The latest move puts a seat out, unless it is out already."""
        self.out.setdefault(seat, self.moves[-1])

    def put_out_by_others(self) -> set[int]:
        """The seats that are out by any move but their own user's."""
        return {seat for seat, move in self.out.items() if move.auto or move.mover != seat}

    def seats_in(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.out]

    def shuffle(self, faces: Sequence[str]) -> Script[range]:
        """Start a new batch of these public faces, and get its slots. With none it only serves rolls."""
        self.absent, self._moves_before_batch = tuple(self.out), len(self.moves)
        slots: range = yield WantsBatch(faces)
        return slots

    def renew_randomness(self) -> Script[None]:
        """Make sure that the latest batch's seed was not known when the latest move was logged."""
        if len(self.moves) > self._moves_before_batch:
            yield from self.shuffle(())

    def roll(self, name: str, *bounds: int) -> Script[list[int]]:
        """One number from 0 up to each bound, from the latest batch's joint seed. Use a name once a batch."""
        values: list[int] = yield WantsRoll(name, bounds)
        return values

    def pick(self, name: str, bound: int) -> Script[int]:
        """A roll of one number that the log leaves out, since nobody is shown it."""
        values: list[int] = yield WantsRoll(name, (bound,), logged=False)
        return values[0]

    def turn_up(self, slots: Iterable[int]) -> Script[list[str]]:
        """Make slots public, in this order. Dealt slots can be turned up only before the first move."""
        cards = [self.card(slot) for slot in slots]
        faces = yield from self.publish(cards, held=False)
        self.board += cards
        self.transfers.append(Transfer(cards, STOCK, _FELT))
        return faces

    def expose(self, cards: Iterable[Card]) -> Script[list[str]]:
        """Make cards public that a seat holds or has set aside, in the order of their slots."""
        return (yield from self.publish(sorted(cards, key=lambda card: card.slot), held=True))

    def recall(self, cards: Iterable[Card]) -> Script[list[str]]:
        """Have the log name again, in the order of their slots, public cards that were once one hand.

        A live player's cards only stand in for each other, so the faces are checked against new ones.
        """
        slots = sorted(card.slot for card in cards)
        return (yield from self.publish([Card(slot, self._view.face(slot)) for slot in slots], held=False))

    def move(self, offers: Offers, among: Sequence[Card] | None = None) -> Script[Move]:
        """Wait for one of the moves on offer, and take its cards from the hand.

        `among` limits a public move to cards that the seat has only just got. Their twins will not do.
        """
        self._offers.append(offers)
        logged: LoggedMove = yield WantsMove(offers, among)
        seat = self._mover = logged.seat
        action = self.offered(offers, logged)
        cards: list[Card] = []
        if seat is not None and action.chooses_from_hand:
            hand = self.hands[seat]
            if logged.hidden:
                count = logged.args.get(COUNT, action.least)
                fits = isinstance(count, int) and action.least <= count <= min(action.most, len(hand))
                self.require(fits, _WRONG_SHAPE)
                cards = self._view.locate_hidden(seat, hand, int(count))
            else:
                cards = self._view.locate(seat, hand if among is None else among, logged.faces)
                for card in cards:
                    card.public = True
            if action.effect in ("play", "hide"):
                hand[:] = [card for card in hand if card not in cards]
                self.transfers.append(Transfer(cards, Place(HAND, seat), _FELT))
        self.moves.append(Move(seat, action, logged.faces, logged.args, cards, logged.auto))
        return self.moves[-1]

    def require(self, holds: bool, rule: Text) -> None:
        """Refuse the latest move unless a rule about public play holds. `rule` says what went wrong."""
        if not holds:
            self._view.rule(holds, rule, self._mover)

    def require_if_known(self, cards: Sequence[Card], holds: Callable[[list[str]], bool], rule: Text) -> None:
        """As `require`, for a rule about the table's closed cards. Test it again once they are turned up."""
        known = [card.face for card in cards if card.face is not None]
        self.require(len(known) < len(cards) or holds(known), rule)

    def require_possible(self, holds: bool) -> None:
        """Refuse the faces turned up so far unless something holds that every true deck ensures."""
        if not holds:
            self._view.impossible()

    def claim(self, seat: int, cards: Iterable[Card], holds: Callable[[list[str]], bool], rule: Text) -> None:
        """Check a rule about hidden cards against those that this party can see.

        `holds` must be true of every part of a hand if it is true of the whole, as "no card is higher" is.
        `rule` states the rule. If some cards are closed, the report notes that it could not be shown.
        """
        faces = [card.face for card in cards]
        known = [face for face in faces if face is not None]
        self._view.claim(holds(known), rule, seat)
        if len(known) < len(faces):
            self.unchecked[seat, rule] = None

    def claim_shown(self, seat: int, holds: bool, rule: Text) -> None:
        """Check a rule about cards that were hidden, now that the log has named them."""
        self._view.claim(holds, rule, seat)

    def remark(
        self, title: Text, value: Text | None = None, faces: Sequence[str] = (), only_for: int | None = None
    ) -> None:
        """Put a public fact in the deal's report."""
        self.facts.append(Fact(title, value, tuple(faces), only_for))

    def warn(self, code: GameWarning, seat: int | None = None) -> None:
        """Put a warning in the deal's report. It must follow from public facts alone."""
        self.warnings[code, seat] = None

    def warn_unless(
        self, code: GameWarning, seat: int, cards: Iterable[Card], holds: Callable[[list[str]], bool]
    ) -> None:
        """Warn unless something holds of cards that are public by now.

        A live player may mistake which cards they are. That does no harm, since only exports get warnings.
        """
        if not holds([card.face for card in cards if card.face is not None]):
            self.warn(code, seat)

    def visible_to(self, seat: int | None) -> set[int]:
        """The slots that are public, or that this seat has seen."""
        return {card.slot for card in self.cards.values() if card.public or seat in card.seen_by}

    def ever_offered(self) -> Iterator[Action]:
        return (action for offers in self._offers for actions in offers.values() for action in actions)

    def offered(self, offers: Offers, logged: LoggedMove) -> Action:
        """The action of a move that is on offer and has its shape. Any other move is refused."""
        action = find_offer(offers, logged.seat, logged.action)
        self.require(action is not None, _NOT_NOW)
        if action is None:
            raise KeyError(logged.action)
        if action.hidden:
            fits = logged.hidden and not logged.faces
        else:
            fits = not logged.hidden and action.least <= len(logged.faces) <= action.most
        self.require(fits and logged.args.keys() == set(action.args), _WRONG_SHAPE)
        return action

    def card(self, slot: int) -> Card:
        if slot not in self.cards:
            self.cards[slot] = Card(slot, self._view.face(slot))
        return self.cards[slot]

    def _hand_over(self, seat: int, cards: Sequence[Card], source: Place) -> None:
        self.tell(seat, cards)
        self.hands[seat] += cards
        self.transfers.append(Transfer(cards, source, Place(HAND, seat)))

    def publish(self, cards: Sequence[Card], *, held: bool) -> Script[list[str]]:
        """Have the log name these cards, in this order. `held` cards are or were in a hand."""
        if not cards:
            return []
        faces: list[str] = yield WantsFaces(cards)
        self._view.confirm(cards, faces, held=held)
        for card in cards:
            card.public = True
        return faces
