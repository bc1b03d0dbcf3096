"""Simulated players for any definition.

A move may shut every way to the end, and only counts of cards decide that. So the players rehearse the deal
with blank cards until one rehearsal closes, and then make its moves with the true ones.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any
from weakref import WeakKeyDictionary

from fairdeal.errors import InputError
from fairdeal.games.base import State
from fairdeal.games.defined.analysis import freedoms_of
from fairdeal.games.defined.planning import Forbidden
from fairdeal.games.defined.procedure import DefinedProcedure
from fairdeal.games.defined.rules import Cards, Rules, Standing
from fairdeal.games.table import COUNT, END, Action, Card, Move, Offers, Table, WantsBatch, WantsRoll
from fairdeal.simulation.bots.base import Choice
from fairdeal.simulation.bots.tempers import Ordinary, Temper, Wayward
from fairdeal.simulation.open_deal import OpenDeal
from fairdeal.text import Text

_BLANK = "?"
_ORDINARY_REHEARSALS = 3
_MOST_REHEARSALS = 300
_MOST_MOVES = 10_000
"""In all the rehearsals of one deal. A very large deck gets more."""
_TRIES = 4
_ARGS: dict[str, Sequence[int | str]] = {"number": (1, 2, 3, 10), "word": ("one", "other")}

_STUCK = Text(
    "the simulated players could not reach the end; check the definition's end against the guards and "
    "limits of its actions",
    "模拟玩家无法结束牌局；请对照各操作的条件和次数限制，检查定义中的 end",
)

_REHEARSED: WeakKeyDictionary[DefinedProcedure, tuple[int, list[Choice]]] = WeakKeyDictionary()
"""For each deal, how many of its moves are known to have gone as rehearsed, and all the rehearsed moves."""


def choose(deal: DefinedProcedure, offers: Offers, rng: Random) -> Choice:
    made = deal.table.moves
    known, plan = _REHEARSED.get(deal, (0, []))
    # Somebody else, such as a dishonest dealer, may have made another move than the rehearsed one.
    if not plan or plan[known : len(made)] != [_blank(move) for move in made[known:]]:
        if not rehearse(deal, rng):
            raise InputError(_STUCK)
        _, plan = _REHEARSED[deal]
    _REHEARSED[deal], move = (len(made), plan), plan[len(made)]
    cards = rng.sample(_to_choose_from(deal, move), len(move.cards)) if move.cards else []
    return Choice(move.seat, move.action, [card.face or "" for card in cards], move.args)


def rehearse(
    true: DefinedProcedure,
    rng: Random,
    wanted: Callable[[DefinedProcedure], bool] = lambda deal: True,
    steadfast: Collection[int] = (),
) -> bool:
    """Settle on the rest of a deal, such that `wanted` holds at its end. False if no way was found.

    The `steadfast` seats make no move that puts a seat out or to rest.
    """
    made, spent = [_blank(move) for move in true.table.moves], 0
    for number in range(_MOST_REHEARSALS):
        rehearsal = blank_deal(true.rules, true.table.seats)
        deal, moves = rehearsal.deal, rehearsal.table.moves
        assert isinstance(deal, DefinedProcedure)
        temper = Ordinary(deal, rng) if number < _ORDINARY_REHEARSALS else Wayward(deal, rng)
        for move in made:
            rehearsal.make(vars(move))
        while rehearsal.result is None and len(moves) < len(made) + temper.patience:
            if (step := _step(deal, temper, rng, steadfast)) is None:
                break
            rehearsal.make(vars(step))
        if rehearsal.result is not None and wanted(deal):
            _REHEARSED[true] = len(made), [_blank(move) for move in moves]
            return True
        if (spent := spent + len(moves)) > max(_MOST_MOVES, 30 * len(true.rules.deck.faces)):
            break
    return False


def blank_deal(rules: Rules, seats: Sequence[int]) -> OpenDeal:
    """A deal whose cards all look alike, after its opening."""
    return OpenDeal(_BlankGame(rules), seats, {}, [_BLANK] * len(rules.deck.faces), _blank_chance)


def _blank(move: Move) -> Choice:
    args = {name: value for name, value in move.args.items() if name != COUNT}
    return Choice(move.mover, move.action.name, [_BLANK] * len(move.faces or move.cards), args)


@dataclass
class _BlankGame:
    rules: Rules

    def start(self, table: Table, state: State) -> DefinedProcedure:
        return DefinedProcedure(table, self.rules, freedoms_of(self.rules, len(table.seats)), fresh=True)


def _blank_chance(request: WantsBatch | WantsRoll) -> list[Any]:
    return list(request.faces) if isinstance(request, WantsBatch) else [0] * len(request.bounds)


def _step(deal: DefinedProcedure, temper: Temper, rng: Random, steadfast: Collection[int]) -> Choice | None:
    """One of the moves that are possible, if there is any."""
    left = [
        (mover, action)
        for mover, actions in deal.offers.items()
        for action in actions
        if mover not in steadfast
        or not any(isinstance(effect, Standing) for effect in deal.rules.actions[action.name].effects)
    ]
    weights = temper.weights(left)
    while left:
        [picked] = rng.choices(range(len(left)), weights)
        del weights[picked]
        mover, action = left.pop(picked)
        if action is END:
            return Choice(None, END.name)
        for _ in range(_TRIES):
            if choice := _attempt(deal, mover, action, temper, rng):
                return choice
    return None


def _attempt(
    deal: DefinedProcedure, mover: int | None, action: Action, temper: Temper, rng: Random
) -> Choice | None:
    """A move with random args, if the definition allows it."""
    values = {**_ARGS, "seat": temper.seats_to_name(mover) or deal.table.seats}
    args = {name: rng.choice(values[kind]) for name, kind in deal.rules.actions[action.name].args.items()}
    move = Choice(mover, action.name, [_BLANK] * action.least, args)
    try:
        if action.most:
            most = min(action.most, len(_to_choose_from(deal, move)))
            move = Choice(mover, action.name, [_BLANK] * temper.how_many(action, most), args)
        deal.plan(action.name, mover, args, move.cards, len(move.cards))
    except Forbidden:
        return None
    return move


def _to_choose_from(deal: DefinedProcedure, move: Choice) -> list[Card]:
    rule = deal.rules.actions[move.action]
    [(effect, [leg]), *_] = deal.planner().move(rule, move.seat, move.args, len(move.cards))
    assert isinstance(effect, Cards)
    return deal.piles[effect.source.of(leg.seat)]
