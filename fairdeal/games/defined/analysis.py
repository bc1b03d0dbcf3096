"""What follows from a definition alone: its opening, its lanes, its end, and what it leaves to the table."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from fairdeal.games.defined.mistakes import refuse
from fairdeal.games.defined.planning import Forbidden, Planner
from fairdeal.games.defined.rules import (
    EACH,
    MOVER,
    THE_HAND,
    THE_STOCK,
    Cards,
    Guards,
    Roll,
    Rule,
    Rules,
    Standing,
)
from fairdeal.games.limits import MAX_CARDS
from fairdeal.games.table import STOCK
from fairdeal.text import Text

_EMPTY_STOCK = ""
"""Stands among actions' names for the guard that the stock is down to nothing."""

_SHORT = Text(
    "the deck has too few cards for this at {seats} seats; deal fewer, or lower seats.most",
    "{seats} 个座位时牌不够发；请少发一些，或调小 seats.most",
)
_NO_END = Text(
    "at {seats} seats none of these conditions can ever hold, so no deal could close; check the actions "
    "that they wait for, and their guards",
    "{seats} 个座位时这些条件永远无法满足，牌局无法结束；请检查它们所等待的操作及其条件",
)


class Opening(NamedTuple):
    """Numbers of cards after the opening: in each seat's hand, in all of its places, and in the stock."""

    hands: Sequence[int]
    shares: Sequence[int]
    stock: int


class Freedoms(NamedTuple):
    """All that a deal at some number of seats needs of this module."""

    seat_lane: int
    pile_lanes: Mapping[str, int]
    unequal_hands: bool
    optional_draws: Sequence[Rule]
    seat_choices: Sequence[Rule]
    unguarded_end: bool


def freedoms_of(rules: Rules, seats: int) -> Freedoms:
    return Freedoms(
        *lane_bounds(rules, seats),
        unequal_hands=len(set(opening_for(rules, seats).shares)) > 1,
        optional_draws=optional_draws(rules),
        seat_choices=seat_choices(rules),
        unguarded_end=end_is_unguarded(rules, seats),
    )


def check_playable(rules: Rules) -> None:
    for seats in rules.seats:
        if not _end_reachable(rules, seats, rules.actions.values()):
            refuse("end", _NO_END.fill(seats=seats))


def opening_for(rules: Rules, seats: int) -> Opening:
    planner = Planner({STOCK: rules.deck.faces}, range(seats), None)
    for number, effect in enumerate(rules.opening):
        try:
            planner.effect(effect)
        except Forbidden:
            refuse(f"opening.{number}", _SHORT.fill(seats=seats))
    own = [pile for pile in (THE_HAND, *rules.piles) if pile.per_seat]
    sizes = [[planner.size(pile.of(seat)) for pile in own] for seat in range(seats)]
    return Opening([each[0] for each in sizes], list(map(sum, sizes)), planner.size(STOCK))


def lane_bounds(rules: Rules, seats: int) -> tuple[int, dict[str, int]]:
    """The most that a seat can draw from the stock after the opening, and the same for each table pile."""
    of_seat, of_pile = 0, {pile.name: 0 for pile in rules.piles if not pile.per_seat}
    for rule in rules.actions.values():
        per_seat, per_deal, most = rule.per_seat or MAX_CARDS, rule.per_deal or MAX_CARDS, 0
        for effect in rule.card_effects:
            count = effect.how_many
            if count != "same":
                most = (
                    count if isinstance(count, int) else count[-1] if isinstance(count, range) else MAX_CARDS
                )
            if effect.source is THE_STOCK and effect.target:
                drawn = most * min(per_deal, per_seat if effect.seat == MOVER else per_seat * seats)
                if effect.target.per_seat:
                    of_seat += drawn
                else:
                    of_pile[effect.target.name] += drawn
    return of_seat, of_pile


def end_is_unguarded(rules: Rules, seats: int) -> bool:
    """Whether the table could reach the end with no seat's move."""
    return _end_reachable(rules, seats, [rule for rule in rules.actions.values() if rule.by == "table"])


def optional_draws(rules: Rules) -> list[Rule]:
    """The table's draws and rolls that it may leave out, or make again."""
    needs = _needs(rules)
    # A deal that all seats but one have left cannot go on.
    ends = [guards for guards in rules.end if guards.seats_in[-1] > 1 or rules.seats[0] == 1]
    end_needs = [_needed(guards, needs) for guards in ends]
    of_seats = {name for name, rule in rules.actions.items() if rule.by != "table"}
    from_stock = [r for r in rules.actions.values() if any(c.source is THE_STOCK for c in r.card_effects)]

    def is_required(rule: Rule) -> bool:
        """Each end comes after it, or only where no seat has made the move that would call for it."""
        called_by = [_needed(guards, needs) & of_seats for guards in rule.when]
        others = [end for end, needed in zip(ends, end_needs, strict=True) if rule.action.name not in needed]
        ruled_out = all(called_by and all(moves & end.before for moves in called_by) for end in others)
        return rule.per_deal == 1 and len(others) < len(ends) and ruled_out

    def deals_out_the_stock(rule: Rule) -> bool:
        plain = all(c.source is THE_STOCK for c in rule.card_effects)
        plain = plain and not any(isinstance(effect, Roll) for effect in rule.effects)
        emptied = bool(ends) and all(_EMPTY_STOCK in needed for needed in end_needs)
        return plain and emptied and rules.refill is None and from_stock == [rule]

    drawing = [rule for rule in rules.actions.values() if rule.by == "table" and rule.action.draws]
    return [rule for rule in drawing if not is_required(rule) and not deals_out_the_stock(rule)]


def seat_choices(rules: Rules) -> list[Rule]:
    """The table's actions in which it names a seat that an effect is about."""

    def names_a_seat(rule: Rule) -> bool:
        named = [effect.seat for effect in rule.effects if not isinstance(effect, Roll)]
        named += [effect.to_seat for effect in rule.card_effects]
        return any(isinstance(whose, str) and whose != EACH for whose in named)

    return [rule for rule in rules.actions.values() if rule.by == "table" and names_a_seat(rule)]


def _needs(rules: Rules) -> dict[str, set[str]]:
    """For each action, those that must have been made before it."""
    needs: dict[str, set[str]] = {name: set() for name in rules.actions}
    while True:
        more = {
            name: set.intersection(*(_needed(guards, needs) for guards in rule.when)) if rule.when else set()
            for name, rule in rules.actions.items()
        }
        if more == needs:
            return needs
        needs = more


def _needed(guards: Guards, needs: Mapping[str, set[str]]) -> set[str]:
    earlier = guards.after | guards.after_own
    empty = [_EMPTY_STOCK] if guards.stock[-1] == 0 else []
    return {*earlier, *empty}.union(*(needs[name] for name in earlier))


def _end_reachable(rules: Rules, seats: int, actions: Collection[Rule]) -> bool:
    """False only if no run of these actions could meet the end. It errs on the side of true."""
    opening = opening_for(rules, seats)
    made: set[str] = set()
    seat_moves = puts_out = settles = empties_hands = draws = False

    def can_hold(guards: Guards) -> bool:
        empty = guards.empty_hands[0]
        return (
            guards.after | guards.after_own <= made
            and not guards.after & guards.before
            and not guards.after_own & (guards.before | guards.before_own)
            and guards.seats_in[0] <= seats
            and (guards.seats_in[-1] >= seats or puts_out)
            and empty <= (seats if empties_hands else opening.hands.count(0))
            and (guards.stock[0] <= opening.stock or rules.refill is not None)
            and (guards.stock[-1] >= opening.stock or draws)
            and (not guards.all_moved or seat_moves or settles)
        )

    while not any(map(can_hold, rules.end)):
        new = [r for r in actions if r.action.name not in made and (not r.when or any(map(can_hold, r.when)))]
        if not new:
            return False
        for rule in new:
            made.add(rule.action.name)
            seat_moves |= rule.by != "table"
            for effect in rule.effects:
                if isinstance(effect, Standing):
                    settles, puts_out = True, puts_out or effect.kind == "out"
                elif isinstance(effect, Cards) and effect.target:
                    empties_hands |= effect.source is THE_HAND
                    draws |= effect.source is THE_STOCK
    return True
