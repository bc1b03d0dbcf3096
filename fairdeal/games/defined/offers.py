"""Which of a definition's actions are open, by who may make them, how often, and their guards."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Sized

from fairdeal.games.defined.rules import ANY_NUMBER, Guards, Rule, Rules
from fairdeal.games.table import END, STOCK, Action, ManyOffers, Place, Table


class OpenActions(ManyOffers):
    """The offers as the deal stands now. They are worked out when asked for, since few ever are."""

    def __init__(self, rules: Rules, table: Table, places: Mapping[Place, Sized]) -> None:
        self._table = table
        self._places = places
        self._end = rules.end
        self._rules = rules.actions
        self._made: Counter[str] = Counter()
        self._made_by: dict[int | None, Counter[str]] = {seat: Counter() for seat in self}
        self._moved: set[int | None] = set()
        self.resting: set[int] = set()

    def __iter__(self) -> Iterator[int | None]:
        return iter((*self._table.seats, None))

    def __len__(self) -> int:
        return len(self._table.seats) + 1

    def __getitem__(self, mover: int | None) -> Sequence[Action]:
        if mover not in self._made_by:
            raise KeyError(mover)
        return [action for name in (*self._rules, END.name) if (action := self.find(mover, name))]

    def find(self, mover: int | None, name: str) -> Action | None:
        if name == END.name:
            return END if mover is None and any(self._hold(guards, None) for guards in self._end) else None
        rule = self._rules.get(name)
        return rule.action if rule and mover in self._made_by and self.is_open(rule, mover) else None

    def is_open(self, rule: Rule, mover: int | None) -> bool:
        name = rule.action.name
        if (rule.by == "table") != (mover is None) or (rule.by == "seat" and mover in self._table.out):
            return False
        if rule.per_deal and self._made.get(name) == rule.per_deal:
            return False
        if rule.per_seat and self._made_by[mover].get(name) == rule.per_seat:
            return False
        for guards in rule.when:
            if self._hold(guards, mover):
                return True
        return not rule.when

    def count_move(self, name: str, mover: int | None) -> None:
        self._made[name] += 1
        self._made_by[mover][name] += 1
        self._moved.add(mover)

    def has_moved(self, seat: int) -> bool:
        """In this round."""
        return seat in self._moved

    def cards_left_the_stock(self) -> None:
        """A new round starts, unless all seats but one are at rest: that one cannot bet alone."""
        staying = self._table.seats_in()
        if len(staying) == 1 or len(self._acting()) != 1:
            self._moved.clear()

    def _acting(self) -> list[int]:
        return [seat for seat in self._table.seats_in() if seat not in self.resting]

    def _hold(self, guards: Guards, mover: int | None) -> bool:
        made = self._made.keys()
        if not made >= guards.after:
            return False
        table, own = self._table, self._made_by[mover].keys()
        return (
            own >= guards.after_own
            and made.isdisjoint(guards.before)
            and own.isdisjoint(guards.before_own)
            and len(table.seats) - len(table.out) in guards.seats_in
            and len(self._places[STOCK]) in guards.stock
            and (guards.empty_hands == ANY_NUMBER or self._empty_hands() in guards.empty_hands)
            and (not guards.all_moved or self._moved.issuperset(self._acting()))
        )

    def _empty_hands(self) -> int:
        return sum(not self._table.hands[seat] for seat in self._table.seats_in())
