"""Simulated players for any definition. They know no rules of play, and lean towards what ends a deal."""

from collections import Counter
from random import Random

from fairdeal.errors import InputError
from fairdeal.games.defined.planning import Forbidden
from fairdeal.games.defined.procedure import DefinedProcedure
from fairdeal.games.defined.rules import THE_HAND, THE_STOCK, Cards, Rule, Standing
from fairdeal.games.table import END, Offers
from fairdeal.simulation.bots.base import Choice
from fairdeal.text import Text

_MOST_MOVES = 3_000
_LONG_DEAL = 150
"""After this many moves the players hurry."""
_TRIES = 4

_STUCK = Text(
    "the simulated players made {count} moves, and could not reach the end; check the definition's end "
    "against the guards and limits of its actions",
    "模拟玩家做了 {count} 步操作，仍无法结束牌局；请对照各操作的条件和次数限制，检查定义中的 end",
)


def choose(deal: DefinedProcedure, offers: Offers, rng: Random) -> Choice:
    moves = deal.table.moves
    can_end = END in offers[None]
    if can_end and (rng.random() < 0.4 or len(moves) >= _MOST_MOVES):
        return Choice(None, END.name)
    made = Counter(move.action.name for move in moves)
    rules = deal.rules.actions
    left = [(mover, rules[a.name]) for mover, actions in offers.items() for a in actions if a is not END]
    weights = [_weight(deal, mover, rule, made[rule.action.name]) for mover, rule in left]
    while left and len(moves) < _MOST_MOVES:
        [picked] = rng.choices(range(len(left)), weights)
        del weights[picked]
        mover, rule = left.pop(picked)
        for _ in range(_TRIES):
            if choice := _attempt(deal, mover, rule, rng):
                return choice
    if can_end:
        return Choice(None, END.name)
    raise InputError(_STUCK.fill(count=len(moves)))


def _weight(deal: DefinedProcedure, mover: int | None, rule: Rule, times: int) -> float:
    """How likely a move is. A seat acts about once a round, and keeps its hand near its first size."""
    table, effects = deal.table, rule.card_effects
    hurried = len(table.moves) > _LONG_DEAL
    if mover is None:
        return 30 if rule.per_deal or rule.action.draws else 0.3
    sheds = any(c.source is THE_HAND and c.target for c in effects)
    gains = any(c.target is THE_HAND for c in effects)
    by_empty_hands = any(guards.empty_hands[0] for guards in deal.rules.end)
    surplus = len(table.hands[mover]) - len(table.dealt[mover])
    if any(isinstance(effect, Standing) for effect in rule.effects):
        weight = 0.05 if by_empty_hands or table.moves[30:] else 1.0
    elif any(guards.after == {rule.action.name} and not guards.all_moved for guards in deal.rules.end):
        weight = 3 if sheds else 0.02
    elif sheds and not gains:
        weight = (12 if hurried else 4) if by_empty_hands or surplus > 0 else 0.01
        weight /= 1 if rule.action.most == 1 or by_empty_hands else 20
    elif any(c.source is THE_STOCK and c.target is THE_HAND for c in effects) and not sheds:
        most = max(c.how_many if isinstance(c.how_many, int) else 1 for c in effects)
        weight = 4 / most**2 if by_empty_hands or surplus <= 0 else 0.01
    else:
        weight = 0.3 if effects and not rule.per_seat else 1 / (1 + times / 4)
    return weight * (1 if deal.offers.has_moved(mover) else 4)


def _attempt(deal: DefinedProcedure, mover: int | None, rule: Rule, rng: Random) -> Choice | None:
    """A move with random args and cards, if the definition allows it."""
    action, staying = rule.action, deal.table.seats_in()
    others = [seat for seat in staying if seat != mover] or staying or deal.table.seats
    values = {"seat": others, "number": (1, 2, 3, 10), "word": ("one", "other")}
    args: dict[str, int | str] = {}
    for name, kind in rule.args.items():
        args[name] = str(rng.choice(values[kind])) if kind == "word" else int(str(rng.choice(values[kind])))
    faces: list[str] = []
    try:
        if action.most:
            [(effect, [leg]), *_] = deal.planner().move(rule, mover, args, action.least)
            assert isinstance(effect, Cards)
            there = [card.face or "" for card in deal.piles[effect.source.of(leg.seat)]]
            most = min(action.most, len(there), action.least + rng.choice((0, 0, 1, 2, 4)))
            faces = rng.sample(there, rng.randint(action.least, most))
        deal.plan(action.name, mover, args, faces, len(faces))
    except Forbidden:
        return None
    return Choice(mover, action.name, faces, args)
