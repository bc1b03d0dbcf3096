"""How likely each move of a defined game is, through one deal. Nothing here knows any rules of play."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from random import Random

from fairdeal.games.defined.procedure import DefinedProcedure
from fairdeal.games.defined.rules import THE_HAND, THE_STOCK, Rule, Standing
from fairdeal.games.table import END, Action

Offer = tuple[int | None, Action]

_OUT_OF_TURN = 0.01
_LIKINGS = (0.3, 1, 1, 2)


class Temper(ABC):
    patience: int
    """After this many moves the deal is given up."""

    def __init__(self, deal: DefinedProcedure, rng: Random) -> None:
        self.table, self.rules, self.rng = deal.table, deal.rules, rng

    @abstractmethod
    def weights(self, offers: Sequence[Offer]) -> list[float]: ...

    @abstractmethod
    def how_many(self, action: Action, most: int) -> int:
        """How many cards to choose, if up to `most` can be."""

    def seats_to_name(self, mover: int | None) -> Sequence[int]:
        return self.table.seats_in()


class Ordinary(Temper):
    """Plays as most card games go. Seats take turns, and either shed their hands or keep them at one size."""

    def __init__(self, deal: DefinedProcedure, rng: Random) -> None:
        super().__init__(deal, rng)
        self.patience = max(400, 3 * len(self.rules.deck.faces))
        end = self.rules.end
        self._shedding = any(guards.empty_hands[0] for guards in end)
        self._final = {name for g in end if len(g.after) == 1 and not g.all_moved for name in g.after}
        self._starting = {name for guards in end if not guards.after for name in guards.before}
        """A deal that ends without these has been passed out."""
        self._liking = {name: rng.choice(_LIKINGS) for name in self.rules.actions}
        self._favourite = rng.choice([*self.rules.actions.values(), None])
        """If it has guards, each seat makes it as soon as they hold. So rare actions come up too."""
        self._in_turn, self._owes = rng.choice(self.table.seats), False
        self._made: Counter[tuple[int | None, str]] = Counter()

    def weights(self, offers: Sequence[Offer]) -> list[float]:
        self._follow_the_turn()
        may_start = any(action.name in self._starting for _, action in offers)
        closing = (None, END) in offers and not may_start
        end = 2 if closing else 0.02
        return [
            end if a is END else self._weight(mover, self.rules.actions[a.name], closing)
            for mover, a in offers
        ]

    def how_many(self, action: Action, most: int) -> int:
        if action.bares_hand:
            return most
        return min(most, action.least + self.rng.choice((0, 0, 0, 0, 1, 2, 3)))

    def seats_to_name(self, mover: int | None) -> Sequence[int]:
        return [seat for seat in self.table.seats_in() if seat != mover]

    def _follow_the_turn(self) -> None:
        """A seat that has taken a card owes a discard. Otherwise the next one is in turn."""
        for move in self.table.moves[self._made.total() :]:
            self._made[move.mover, move.action.name] += 1
            if move.mover == self._in_turn:
                rule = self.rules.actions[move.action.name]
                self._owes = not _sheds(rule) and (self._owes or (_gains(rule) and not self._shedding))
                self._in_turn += not self._owes
        staying = self.table.seats_in() or self.table.seats
        self._in_turn = next((seat for seat in staying if seat >= self._in_turn), staying[0])

    def _weight(self, mover: int | None, rule: Rule, closing: bool) -> float:
        action, times = rule.action, self._made[mover, rule.action.name]
        if mover is None:
            weight = 30 if rule.per_deal or action.draws else 1 / (1 + times) ** 4
        elif closing:
            weight = 0.7 if not times and (action.bares_hand or (rule.per_deal and rule.when)) else 0.001
        elif rule is self._favourite and rule.when and not times:
            weight = 10
        else:
            weight = self._in_its_turn(rule) * (1 if mover == self._in_turn else _OUT_OF_TURN)
        return weight * self._liking[action.name]

    def _in_its_turn(self, rule: Rule) -> float:
        name, sheds = rule.action.name, _sheds(rule)
        drawn = [c.how_many for c in rule.card_effects if c.source is THE_STOCK and c.target is THE_HAND]
        if any(isinstance(effect, Standing) for effect in rule.effects):
            return 0.005 if sheds else 0.05
        if name in self._starting:
            return 0.3
        if sheds and _gains(rule):
            return 2
        if sheds:
            return 4 if self._shedding else 0.002 if not self._owes else 0.1 if rule.per_seat else 4
        if drawn and isinstance(drawn[0], int):
            return 0.002 if self._owes else 6 / drawn[0] ** 2
        if name in self._final:
            return (10 + len(self.table.moves)) / 1000 / len(self._final)
        if rule.action.bares_hand or rule.per_deal:
            return 0.01
        return 0.05 if rule.card_effects and not rule.per_seat else 0.1


class Wayward(Temper):
    """Has whims about every action and seat, so that some deal finds a way that ordinary play misses."""

    def __init__(self, deal: DefinedProcedure, rng: Random) -> None:
        super().__init__(deal, rng)
        self.patience = rng.choice((30, 30, 30, 200, 200, 200 + 3 * len(self.rules.deck.faces)))
        self._liking = {name: rng.choice((1e-9, 1e-3, 1, 1)) for name in self.rules.actions}
        self._keenness = {mover: rng.choice((1e-3, 1, 1)) for mover in (*self.table.seats, None)}
        self._greed = {name: rng.choice((0, 1, None)) for name in self.rules.actions}
        self._boredom = rng.choice((0, 20))
        self._times: Counter[str] = Counter()
        # An action that a guard wants to come `before` may shut the way to the end for good.
        guards = [rng.choice(self.rules.end)]
        if rng.random() < 0.3:
            guards += [each for rule in self.rules.actions.values() for each in rule.when]
        self._liking |= {name: 1e-30 for each in guards for name in each.before | each.before_own}

    def weights(self, offers: Sequence[Offer]) -> list[float]:
        times = self._times
        times.update(move.action.name for move in self.table.moves[times.total() :])
        return [
            1e9
            if action is END
            else self._liking[action.name] * self._keenness[mover] / (1 + times[action.name]) ** self._boredom
            for mover, action in offers
        ]

    def how_many(self, action: Action, most: int) -> int:
        greed = self._greed[action.name]
        return self.rng.randint(action.least, most) if greed is None else most if greed else action.least


def _sheds(rule: Rule) -> bool:
    return any(c.source is THE_HAND and c.target and not c.target.per_seat for c in rule.card_effects)


def _gains(rule: Rule) -> bool:
    return any(not c.source.per_seat and c.target and c.target.per_seat for c in rule.card_effects)
