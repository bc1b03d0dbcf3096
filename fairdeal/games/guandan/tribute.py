"""Tribute: the last deal's losers pay or refuse, and the receivers return a card."""

from collections.abc import Sequence

from fairdeal.games.cards import BIG_JOKER
from fairdeal.games.guandan.match import SEATS, Rules, partner
from fairdeal.games.guandan.patterns import strength, wild_face
from fairdeal.games.table import Action, Move, Script, Table
from fairdeal.text import Text

TRIBUTE = Action("tribute", Text("pays tribute", "进贡"), 1, 1)
REFUSE = Action("refuse", Text("shows big jokers to refuse tribute", "亮大王抗贡"), 1, 2, "show")
RETURN = Action("return", Text("returns a card", "还贡"), 1, 1)
RETURN_UNSEEN = Action(RETURN.name, RETURN.title, 1, 1, "hide")

_WILD_PAID = Text("a wild card cannot be paid as tribute", "红桃级牌（逢人配）不能用来进贡")
_HIGHEST = Text(
    "a tribute must be the payer's highest card, wilds excepted",
    "进贡必须是手中最大的牌（红桃级牌除外）",
)
_MUST_REFUSE = Text("payers who hold both big jokers must refuse tribute", "进贡方持有两张大王时必须抗贡")
_NO_REFUSAL = Text("refusing tribute takes both big jokers", "抗贡必须亮出两张大王")
_LOW_RETURN = Text(
    "a returned card must be 10 or lower and no level card, or else the lowest in the hand",
    "还贡必须是 10 及以下的非级牌；没有这样的牌时，必须还手中最小的牌",
)

_REFUSED = Text("Tribute refused", "抗贡")
_PAID = Text("Tribute from seat {giver} to seat {taker}", "座位 {giver} 向座位 {taker} 进贡")
_RETURNED = Text("Return from seat {giver} to seat {taker}", "座位 {giver} 向座位 {taker} 还贡")

_HIGHEST_RETURN = 10


def is_low(face: str, level: str) -> bool:
    """Whether a card may be returned whatever else the hand holds."""
    return strength(face, level) <= _HIGHEST_RETURN


class Tribute:
    def __init__(self, table: Table, rules: Rules, level: str, order: Sequence[int]) -> None:
        self.table, self.rules, self.level, self.order = table, rules, level, order
        self.payers = list(order[2:] if order[1] == partner(order[0]) else order[3:])
        self.shown = dict.fromkeys(self.payers, 0)
        """How many big jokers each payer has shown."""

    def play(self) -> Script[int]:
        """Run the exchange, and return the seat that leads."""
        paid = yield from self._collect()
        if not paid:
            self.table.remark(_REFUSED, faces=[BIG_JOKER] * 2)
            return self.order[0]
        first_if_equal = self.order[2] if self.rules.third_pays_first else (self.order[0] + 1) % SEATS
        paid.sort(key=lambda move: (-strength(move.faces[0], self.level), move.seat != first_if_equal))
        payer_of = {}
        for receiver, move in zip(self.order, paid, strict=False):
            payer_of[receiver] = move.seat
            self.table.give(receiver, move.cards)
            self.table.remark(_PAID.fill(giver=move.seat, taker=receiver), faces=move.faces)
        yield from self._return(payer_of)
        return paid[0].seat

    def _collect(self) -> Script[list[Move]]:
        """The payments, or none if tribute is refused.

        One of two payers may show its only big joker without knowing its partner's hand. That refuses
        nothing until the other is shown, so nobody can stall the deal. The first payment waives refusal.
        """
        paid: dict[int, Move] = {}
        while len(paid) < len(self.payers):
            actions = (TRIBUTE,) if paid else (TRIBUTE, REFUSE)
            move = yield from self.table.move({seat: actions for seat in self.payers if seat not in paid})
            if move.action is REFUSE:
                least = self.shown[move.seat] + 1 if len(self.payers) == 2 else 2
                self.table.require(set(move.faces) == {BIG_JOKER} and len(move.faces) >= least, _NO_REFUSAL)
                self.shown[move.seat] = len(move.faces)
                if sum(self.shown.values()) >= 2:
                    return []
            else:
                self._check_payment(move, first=not paid)
                paid[move.seat] = move
        return list(paid.values())

    def _check_payment(self, move: Move, *, first: bool) -> None:
        table, level, wild = self.table, self.level, wild_face(self.level)
        table.require(move.faces[0] != wild, _WILD_PAID)
        if first and self.rules.must_refuse:
            held = [card for seat in self.payers for card in table.hands[seat]]
            jokers = move.faces.count(BIG_JOKER)
            table.claim(move.seat, held, lambda faces: jokers + faces.count(BIG_JOKER) < 2, _MUST_REFUSE)
        height = strength(move.faces[0], level)
        table.claim(
            move.seat,
            table.hands[move.seat],
            lambda faces: all(face == wild or strength(face, level) <= height for face in faces),
            _HIGHEST,
        )

    def _return(self, payer_of: dict[int, int]) -> Script[None]:
        table = self.table
        action = RETURN if len(payer_of) == 1 else RETURN_UNSEEN
        moves: dict[int, Move] = {}
        while len(moves) < len(payer_of):
            move = yield from table.move({seat: (action,) for seat in payer_of if seat not in moves})
            moves[move.seat] = move
            if action is RETURN_UNSEEN:
                self._check_unseen_return(move)
        for seat, payer in payer_of.items():
            move = moves[seat]
            # Each is exposed by itself, since a player could not tell whose is whose from their slots.
            faces = move.faces if action is RETURN else (yield from table.expose(move.cards))
            self._check_return(seat, faces[0])
            table.give(payer, move.cards)
            table.remark(_RETURNED.fill(giver=seat, taker=payer), faces=faces)

    def _check_unseen_return(self, move: Move) -> None:
        """Let a party that sees the whole hand refuse a bad card now, while the seat can choose another."""
        cards = [*move.cards, *self.table.hands[move.seat]]
        self.table.claim(
            move.seat,
            cards,
            lambda faces: len(faces) < len(cards) or self._may_return(faces[0], faces[1:]),
            _LOW_RETURN,
        )

    def _check_return(self, seat: int, face: str) -> None:
        # Now that the card is public, it alone decides whether anything is left unchecked.
        self.table.unchecked.pop((seat, _LOW_RETURN), None)
        if not is_low(face, self.level):
            self.table.claim(
                seat, self.table.hands[seat], lambda kept: self._may_return(face, kept), _LOW_RETURN
            )

    def _may_return(self, face: str, kept: Sequence[str]) -> bool:
        height = strength(face, self.level)
        return is_low(face, self.level) or all(strength(other, self.level) >= height for other in kept)
