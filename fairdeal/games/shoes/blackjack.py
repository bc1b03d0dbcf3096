"""Blackjack. The seats choose, and the house does not: its peek and its draws are checked."""

from collections.abc import Sequence
from dataclasses import dataclass

from fairdeal.games.base import GameInfo, Option, State
from fairdeal.games.shoes.shoe import ShoeGame, ShoeProcedure, faces_of, shoe_options
from fairdeal.games.table import HAND, Action, Card, Move, Place, Script, Table
from fairdeal.text import Text

BET = Action("bet", Text("bets", "下注"), args=("amount",))
INSURE = Action("insure", Text("takes insurance", "买保险"), args=("amount",))
HIT = Action("hit", Text("hits", "要牌"), draws=True)
STAND = Action("stand", Text("stands", "停牌"))
DOUBLE = Action("double", Text("doubles", "加倍"), draws=True)
SPLIT = Action("split", Text("splits", "分牌"), draws=True)
SURRENDER = Action("surrender", Text("surrenders", "投降"))
BLACKJACK = Action("blackjack", Text("peeks, and has blackjack", "看暗牌，是黑杰克"))
NO_BLACKJACK = Action("no-blackjack", Text("peeks, and has no blackjack", "看暗牌，不是黑杰克"))
DRAW = Action("draw", Text("draws", "补牌"))

HOUSE = Place("house")
_MOST_HANDS = 4

_FALSE_PEEK = Text(
    "the house said wrongly whether it had blackjack", "庄家看暗牌后所说的是否为黑杰克与事实不符"
)
_MUST_DRAW = Text("the house stood where its rules make it draw", "按规则庄家必须补牌，却停了牌")
_MUST_STAND = Text("the house drew where its rules make it stand", "按规则庄家必须停牌，却补了牌")
_HOUSE_CARDS = Text("Round {n}, the house", "第 {n} 轮，庄家")
_OWN_CARDS = Text("Round {n}, your hand", "第 {n} 轮，你的牌")


def value_of(face: str) -> int:
    """An ace counts 1 here."""
    return 1 if face[0] == "A" else int(face[0]) if face[0].isdigit() else 10


def total_of(faces: Sequence[str]) -> tuple[int, bool]:
    """The best total, and whether it is soft: an ace in it counts 11."""
    values = [value_of(face) for face in faces]
    soft = 1 in values and sum(values) <= 11
    return sum(values) + 10 * soft, soft


@dataclass(eq=False)
class Hand:
    seat: int
    cards: list[Card]
    split: bool = False
    surrendered: bool = False

    @property
    def total(self) -> int:
        return total_of(faces_of(self.cards))[0]


class BlackjackProcedure(ShoeProcedure):
    bet = BET

    def __init__(self, table: Table, game: ShoeGame) -> None:
        super().__init__(table, game)
        self.hands: list[Hand] = []
        """In the order of play."""
        self.hand_in_play: Hand | None = None
        self._may_insure: list[int] = []

    def house_must_draw(self) -> bool:
        total, soft = total_of(faces_of(self.places[HOUSE]))
        low = total < 17 or (total == 17 and soft and bool(self.game.options["hit_soft_17"]))
        return low and any(map(self._awaits_house, self.hands)) and self.stock.available() > 0

    def play_round(self, seats: Sequence[int]) -> Script[None]:
        table, places = self.table, [*(Place(HAND, seat) for seat in seats), HOUSE]
        yield from self.draw(*places, *places, closed=1)
        self.hands = [Hand(seat, table.hands[seat][:]) for seat in seats]
        house = self.places[HOUSE]
        upcard = value_of(faces_of(house[:1])[0])
        self._may_insure = list(seats) if upcard == 1 else []
        peek = None
        if self.game.options["peek"] and upcard in (1, 10):
            peek = (yield from self._move_of(None, (BLACKJACK, NO_BLACKJACK))).action
            self._check_peek(peek)
            self._may_insure = []
        if peek is not BLACKJACK:
            # A split puts its new hand next in this list, and the loop reaches it.
            for hand in self.hands:
                yield from self._play_hand(hand)
        self.hand_in_play, self._may_insure = None, []
        yield from table.publish(house[1:], held=False)
        table.board += house[1:]
        self._check_peek(peek)
        if peek is not BLACKJACK:
            yield from self._play_house()
        for hand in self.hands:
            table.remark(_OWN_CARDS.fill(n=self.round), faces=faces_of(hand.cards), only_for=hand.seat)
        table.remark(_HOUSE_CARDS.fill(n=self.round), faces=faces_of(house))

    def _check_peek(self, peek: Action | None) -> None:
        """A party that knows the hole card checks it at once, and any other when it is turned up."""
        if peek is not None:
            self.table.require_if_known(
                self.places[HOUSE],
                lambda faces: (total_of(faces)[0] == 21) == (peek is BLACKJACK),
                _FALSE_PEEK,
            )

    def _move_of(self, mover: int | None, actions: Sequence[Action]) -> Script[Move]:
        """Wait for one of these actions. Meanwhile any seat may take the insurance that is open to it."""
        while True:
            offers: dict[int | None, Sequence[Action]] = dict.fromkeys(self._may_insure, (INSURE,))
            offers[mover] = (*actions, *offers.get(mover, ()))
            move = yield from self.move(offers)
            if move.action is not INSURE:
                return move
            self._may_insure.remove(move.seat)

    def _play_hand(self, hand: Hand) -> Script[None]:
        self.hand_in_play, place = hand, Place(HAND, hand.seat)
        while choices := self._choices(hand):
            action = (yield from self._move_of(hand.seat, choices)).action
            if action is SPLIT:
                first, second = yield from self.draw(place, place)
                self.hands.insert(self.hands.index(hand) + 1, Hand(hand.seat, [hand.cards[1], second], True))
                hand.cards[1], hand.split = first, True
            elif action.draws:
                hand.cards += yield from self.draw(place)
            hand.surrendered = action is SURRENDER
            if action not in (HIT, SPLIT):
                return

    def _choices(self, hand: Hand) -> list[Action]:
        """Nothing, if the hand is over by itself."""
        options, values = self.game.options, [value_of(face) for face in faces_of(hand.cards)]
        split_ace = hand.split and values[0] == 1 and not options["play_split_aces"]
        if split_ace or hand.total > (21 if options["hit_on_21"] else 20):
            return []
        left, two_cards = self.stock.available(), len(values) == 2
        room = sum(other.seat == hand.seat for other in self.hands) < _MOST_HANDS
        allowed = {
            STAND: True,
            HIT: left >= 1,
            DOUBLE: left >= 1 and two_cards,
            SPLIT: left >= 2 and two_cards and values[0] == values[1] and room,
            SURRENDER: two_cards and not hand.split,
        }
        return [action for action, is_allowed in allowed.items() if is_allowed]

    def _awaits_house(self, hand: Hand) -> bool:
        """Whether the house's total can still matter to a hand."""
        natural = hand.total == 21 and len(hand.cards) == 2 and not hand.split
        return (
            hand.total <= 21
            and not hand.surrendered
            and (not natural or bool(self.game.options["hit_on_21"]))
        )

    def _play_house(self) -> Script[None]:
        while True:
            draws = (yield from self.move({None: (DRAW, STAND)})).action is DRAW
            self.table.require(draws == self.house_must_draw(), _MUST_STAND if draws else _MUST_DRAW)
            if not draws:
                return
            yield from self.draw(HOUSE)


class Blackjack(ShoeGame):
    def start(self, table: Table, state: State) -> BlackjackProcedure:
        return BlackjackProcedure(table, self)


_OPTIONS = (
    *shoe_options(decks=6),
    Option(
        "hit_soft_17",
        (False, True),
        Text("the house draws on a soft 17", "庄家软 17 点时补牌"),
        words={
            False: Text("the house stands on a soft 17", "庄家软 17 点停牌"),
            True: Text("the house draws on a soft 17", "庄家软 17 点补牌"),
        },
    ),
    Option(
        "peek",
        (True, False),
        Text(
            "under an ace or a ten, the house says whether it has blackjack before the seats play",
            "明牌为 A 或 10 点时，庄家先看暗牌并说明是否为黑杰克",
        ),
        words={
            True: Text("the house peeks for blackjack", "庄家先看暗牌"),
            False: Text("the house does not peek", "庄家不先看暗牌"),
        },
    ),
    Option(
        "hit_on_21",
        (False, True),
        Text(
            "a seat may play on at 21, and the house plays out against a blackjack too",
            "玩家 21 点时仍可操作，庄家对黑杰克也照常补牌",
        ),
        words={
            False: Text("a hand stops at 21", "21 点自动停牌"),
            True: Text("a seat may play on at 21", "21 点仍可操作"),
        },
    ),
    Option(
        "play_split_aces",
        (False, True),
        Text(
            "split aces are played like any hand, and not left with one card each",
            "A 分牌后可照常操作，而不是各补一张即止",
        ),
        words={
            False: Text("split aces get one card each", "A 分牌后各补一张"),
            True: Text("split aces are played on", "A 分牌后可照常操作"),
        },
    ),
)
_CHECKED = Text(
    "the shoe and its cut card, that each card was picked after its draw was logged, the order of the hands, "
    "every split and double, the house's peek, and each time that the house drew or stood",
    "牌靴及切牌位置、每张牌都是在记下要牌之后才随机选出的、各手牌的先后、每次分牌和加倍、庄家看暗牌的结果，以及庄家每次补牌或停牌",
)
_UNCHECKED = Text("the sizes of bets, and payouts", "下注金额和赔付")

VERSIONS = (
    GameInfo("blackjack", Text("Blackjack", "二十一点"), 1, 7, _CHECKED, _UNCHECKED, Blackjack, _OPTIONS),
)
