"""Plays one deal of a defined game: the opening, and then each move's effects."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized

from fairdeal.games.base import GameRemark, Procedure, State, showdown_at
from fairdeal.games.defined.analysis import Freedoms
from fairdeal.games.defined.offers import OpenActions
from fairdeal.games.defined.planning import Forbidden, Leg, Planned, Planner, check_args
from fairdeal.games.defined.rules import THE_HAND, THE_STOCK, Cards, Pile, Roll, Rule, Rules
from fairdeal.games.stock import Discards, Fresh, Lanes, Stock, Top, lane_of
from fairdeal.games.table import END, STOCK, Action, Card, Move, Place, Script, Table, Transfer
from fairdeal.text import Text, plain, printable

_NOT_IN_PILE = Text("that pile does not hold those cards", "那个牌堆中没有这些牌")

_TURNED_UP = Text('Turned up for "{pile}"', "翻到“{pile}”")
_FACE_UP = Text("Face up to seat {seat}", "明牌发给座位 {seat}")
_PILE_SHOWN = Text('Shown in "{pile}"', "亮出“{pile}”")
_SEAT_SHOWED = Text("Seat {seat} showed", "座位 {seat} 亮牌")
_ROLLED = Text('Rolled for "{title}"', "随机决定“{title}”")
_SEAT = Text("seat {seat}", "座位 {seat}")


class DefinedProcedure(Procedure):
    def __init__(self, table: Table, rules: Rules, freedoms: Freedoms, *, fresh: bool) -> None:
        super().__init__(table)
        self.rules = rules
        self.piles: dict[Place, list[Card]] = {THE_HAND.of(seat): table.hands[seat] for seat in table.seats}
        """Every hand and pile. A pile's top card is its last."""
        self.piles |= {pile.of(seat): [] for pile in rules.piles for seat in table.seats}
        self._top = Top(table, range(len(rules.deck.faces)))
        self.stock: Stock = self._top
        self._places: dict[Place, Sized] = {**self.piles, STOCK: self.stock}
        self.offers = OpenActions(rules, table, self._places)
        self._fresh = fresh
        self._freedoms = freedoms
        self._not_yet_offered = [*freedoms.optional_draws, *freedoms.seat_choices]
        self._dealt_to: dict[Card, int | None] = {}
        """The cards of the opening that have not reached a hand, each with the seat that it lies before."""
        self._just_drawn: set[Card] = set()
        self._redirected: set[int] = set()

    def play(self) -> Script[State]:
        table = self.table
        planner = self.planner()
        yield from self._carry_out([planner.effect(effect) for effect in self.rules.opening], None)
        if self._freedoms.unequal_hands:
            table.warn("unequal-hands")
        self.stock = self._places[STOCK] = self._stock_after_opening()
        while True:
            if self._not_yet_offered:
                self._not_yet_offered = [r for r in self._not_yet_offered if not self.offers.is_open(r, None)]
            move = yield from table.move(self.offers)
            if move.action is END:
                return {}
            try:
                plan = self.plan(move.action.name, move.mover, move.args, move.faces, len(move.cards))
            except Forbidden as forbidden:
                table.require(False, forbidden.rule)
                plan = []
            self.offers.count_move(move.action.name, move.mover)
            if plan:
                yield from self._carry_out(plan, move)

    def planner(self) -> Planner:
        # The opening has no reshuffle.
        refill = None if self.stock is self._top else self.rules.refill
        return Planner(self._places, self.table.seats_in(), refill)

    def plan(
        self, action: str, mover: int | None, args: Mapping[str, int | str], faces: Sequence[str], cards: int
    ) -> list[Planned]:
        """What a move on offer would do. It names `faces`, or hides this many `cards`. Raises `Forbidden`."""
        rule = self.rules.actions[action]
        check_args(rule, args, self.table)
        if not rule.effects:
            return []
        plan = self.planner().move(rule, mover, args, len(faces) or cards)
        if rule.action.effect == "name":
            [(effect, [leg]), *_] = plan
            assert isinstance(effect, Cards)
            _topmost(self.piles[effect.source.of(leg.seat)], faces)
        return plan

    def showdown(self) -> Sequence[int]:
        return showdown_at(self.table)

    def at_rest(self) -> Iterable[int]:
        return self.offers.resting

    def still_wanted(self, seat: int) -> list[int] | None:
        stock, face_down = self.stock, [pile for pile in self.rules.piles if pile.face == "down"]
        own = [card for pile in face_down if pile.per_seat for card in self.piles[pile.of(seat)]]
        if (
            not isinstance(stock, Lanes)
            or stock.may_run_short
            or any(not c.public and seat not in c.seen_by for c in own)
        ):
            return None
        places = {pile.of(other) for pile in face_down for other in self.table.seats if other != seat}
        closed = [card.slot for place in places for card in self.piles[place] if seat not in card.seen_by]
        return sorted([*closed, *stock.left(but=self.table.out)])

    def known_actions(self) -> Iterable[Action]:
        return (rule.action for rule in self.rules.actions.values())

    def remarks(self) -> Iterator[GameRemark]:
        def offered(rules: Sequence[Rule]) -> list[Action]:
            return [rule.action for rule in rules if rule not in self._not_yet_offered]

        if optional := offered(self._freedoms.optional_draws):
            yield GameRemark("optional-draw", actions=optional)
        if naming := offered(self._freedoms.seat_choices):
            yield GameRemark("table-picks-seat", actions=naming)
        if self._freedoms.unguarded_end:
            yield GameRemark("unguarded-end")
        borrowed = self.stock.borrowed if isinstance(self.stock, Lanes) else ()
        if decided := self._redirected.union(borrowed):
            yield GameRemark("play-decided-cards", len(decided))

    def _stock_after_opening(self) -> Stock:
        table, refill, slots = self.table, self.rules.refill, self._top.slots
        discards = Discards(refill.place, self.piles[refill.place], refill.keep) if refill else None
        if self._fresh:
            return Fresh(table, slots, discards)
        bounds: dict[int | str, int] = dict.fromkeys(table.seats, self._freedoms.seat_lane)
        bounds.update(self._freedoms.pile_lanes.items())
        return Lanes(table, slots, discards, bounds)

    def _carry_out(self, plan: Sequence[Planned], move: Move | None) -> Script[None]:
        self._just_drawn.clear()
        for effect, legs in plan:
            if isinstance(effect, Cards):
                yield from self._cards(effect, legs, move)
            elif isinstance(effect, Roll):
                yield from self._roll(effect)
            else:
                for seat in (leg.seat for leg in legs if leg.seat is not None):
                    self.table.put_out(seat) if effect.kind == "out" else self.offers.resting.add(seat)

    def _roll(self, roll: Roll) -> Script[None]:
        table, sides = self.table, roll.sides
        bound = sides if isinstance(sides, int) else len(table.seats if sides == "seats" else sides)

        def written(value: int) -> Text:
            if sides == "seats":
                return _SEAT.fill(seat=table.seats[value])
            return plain(value + 1 if isinstance(sides, int) else printable(sides[value]))

        yield from table.renew_randomness()
        values = yield from table.roll(roll.name, *[bound] * roll.dice)
        table.remark(_ROLLED.fill(title=roll.title), Text(", ", "、").join(map(written, values)))

    def _cards(self, effect: Cards, legs: Sequence[Leg], move: Move | None) -> Script[None]:
        # Every leg takes its cards before any gets them, so that all seats can pass at once.
        if effect.source is THE_STOCK:
            taken = yield from self._draw(effect, legs)
        else:
            taken = [self._take(effect, leg, move) for leg in legs]
        if effect.public:
            self.table.announce([card for cards in taken for card in cards])
        for leg, cards in zip(legs, taken, strict=True):
            if not cards:
                continue
            if effect.public:
                cards = yield from self._make_public(effect, leg, cards)
            elif leg.receiver is not None and effect.target in (None, THE_HAND):
                self.table.tell(leg.receiver, cards)
                if effect.target is None:
                    self.table.glimpsed[leg.receiver] += cards
            if effect.target:
                self._put(cards, effect.source, leg, effect.target)
            if (effect.target or effect.source).face == "down":
                self.table.lay_face_down(cards)

    def _draw(self, effect: Cards, legs: Sequence[Leg]) -> Script[list[list[Card]]]:
        assert effect.target is not None
        taken: list[list[Card]] = [[] for _ in legs]
        for turn in range(sum(leg.cards for leg in legs)):
            place = turn % len(legs)
            card = yield from self.stock.draw(effect.target.of(legs[place].receiver))
            taken[place].append(card)
            self._just_drawn.add(card)
        if any(taken):
            self.offers.cards_left_the_stock()
        return taken

    def _take(self, effect: Cards, leg: Leg, move: Move | None) -> list[Card]:
        pile = self.piles[effect.source.of(leg.seat)]
        if isinstance(effect.how_many, range):
            assert move is not None
            cards = move.cards if effect.source is THE_HAND else _topmost(pile, move.faces)
        elif effect.source is THE_HAND:
            cards = sorted(pile, key=lambda card: card.slot)
        else:
            cards = pile[len(pile) - leg.cards :]
        if effect.target:
            for card in cards:
                pile.remove(card)
        return cards

    def _make_public(self, effect: Cards, leg: Leg, cards: list[Card]) -> Script[list[Card]]:
        """Have the log name the cards, unless it has. They come back in the order of their faces there."""
        table, source, target = self.table, effect.source, effect.target
        if source.face != "up" and not isinstance(effect.how_many, range):
            faces = yield from table.publish(cards, held=source is THE_HAND)
            # A live player's cards only stand in for each other, so they may have been in another order.
            cards = _topmost(cards[::-1], faces)
        if target is None:
            title = (
                _SEAT_SHOWED.fill(seat=leg.seat) if source.per_seat else _PILE_SHOWN.fill(pile=source.title)
            )
        elif not effect.draws:
            return cards
        elif target.per_seat:
            title = _FACE_UP.fill(seat=leg.receiver)
        else:
            title = _TURNED_UP.fill(pile=target.title)
            table.board += cards if source is THE_STOCK else ()
        table.remark(title, faces=[card.face or "" for card in cards])
        return cards

    def _put(self, cards: list[Card], source: Pile, leg: Leg, target: Pile) -> None:
        table, origin, place = self.table, source.of(leg.seat), target.of(leg.receiver)
        self.piles[place] += cards
        table.transfers.append(Transfer(cards, origin, place))
        if source.face and lane_of(origin) != lane_of(place):
            self._redirected.update(c.slot for c in cards if source.face == "down" or c in self._just_drawn)
        if not table.moves:
            self._dealt_to.update(dict.fromkeys(cards, place.seat))
        if target is not THE_HAND or (seat := place.seat) is None:
            return
        for card in cards:
            card.seen_by.add(seat)
            if self._dealt_to.pop(card, None) == seat:
                table.dealt[seat].append(card)
            else:
                (table.drawn if source is THE_STOCK else table.received)[seat].append(card)


def _topmost(pile: Sequence[Card], faces: Sequence[str]) -> list[Card]:
    """For each face, the highest card of that face that is left in a pile whose cards are all public."""
    left, found = list(reversed(pile)), []
    for face in faces:
        card = next((card for card in left if card.face == face), None)
        if card is None:
            raise Forbidden(_NOT_IN_PILE)
        left.remove(card)
        found.append(card)
    return found
