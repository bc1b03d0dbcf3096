"""How a Xueliu deal opens: three tiles are passed, and each seat names a void suit."""

from collections import Counter

from fairdeal.games.mahjong.bank import Seating
from fairdeal.games.mahjong.rules import EXCHANGE, VOID, Rules
from fairdeal.games.mahjong.tiles import RED, SUITS, one_suit
from fairdeal.games.table import Card, Move, Script, Table
from fairdeal.text import Text

# Seven suited tiles always include three of one suit, and a hand has thirteen tiles.
_MOST_HARMLESS_REDS = 6

_NO_RED = Text("red dragons are not passed", "红中不能换出")
_ONE_SUIT = Text("the three tiles passed are of one suit", "换出的三张牌是同一花色")
_UNKNOWN_SUIT = Text("a void suit must be m, p or s", "定缺的花色只能是 m、p 或 s")

_PASSED = Text("Three tiles passed to", "换三张的方向")
_DIRECTIONS = (
    Text("the next seat", "下家"),
    Text("the opposite seat", "对家"),
    Text("the previous seat", "上家"),
)
_VOID = Text("Void suit of seat {n}", "座位 {n} 定缺")


def exchange(table: Table, rules: Rules, seating: Seating) -> Script[None]:
    passed: dict[int, list[Card]] = {}
    while waiting := [seat for seat in table.seats if seat not in passed]:
        move = yield from table.move(dict.fromkeys(waiting, (EXCHANGE,)))
        _judge(table, rules, move)
        passed[move.seat] = move.cards
    # The dealer has known the first batch's seed all along, so the direction needs a seed of its own.
    yield from table.shuffle([])
    [direction] = yield from table.roll("direction", len(_DIRECTIONS))
    table.remark(_PASSED, _DIRECTIONS[direction])
    for seat in table.seats:
        table.give(seating.after(seat, direction + 1), passed[seat])


def name_voids(table: Table) -> Script[dict[int, str]]:
    voids: dict[int, str] = {}
    while waiting := [seat for seat in table.seats if seat not in voids]:
        move = yield from table.move(dict.fromkeys(waiting, (VOID,)))
        suit = voids[move.seat] = str(move.args.get("suit"))
        table.require(suit in SUITS, _UNKNOWN_SUIT)
        table.remark(_VOID.fill(n=move.seat), SUITS.get(suit))
    return voids


def _judge(table: Table, rules: Rules, move: Move) -> None:
    if rules.red_dragons:
        table.claim(move.seat, move.cards, lambda faces: RED not in faces, _NO_RED)
    if rules.red_dragons <= _MOST_HARMLESS_REDS:
        table.claim(move.seat, move.cards, one_suit, _ONE_SUIT)
        return

    def one_suit_if_possible(hand: list[str]) -> bool:
        # A move of its own for such a hand would tell the table that it is full of wilds. These faces
        # only feed the claim, so they do not steer the script.
        passed = [card.face for card in move.cards if card.face is not None]
        suits = Counter(face[1] for face in hand if face != RED)
        return one_suit(passed) or max(suits.values(), default=0) < EXCHANGE.least

    table.claim(move.seat, [*move.cards, *table.hands[move.seat]], one_suit_if_possible, _ONE_SUIT)
