"""Deals for the `rules` layer that follow a script on a stacked deck."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Self

from fairdeal.conformance import rules
from fairdeal.conformance.vectors import Json
from fairdeal.games.base import Game, Options, State
from fairdeal.games.catalog import find_game
from fairdeal.games.table import WantsBatch, WantsRoll
from fairdeal.simulation import bots
from fairdeal.simulation.bots.base import Choice
from vector_builders.draft import Draft
from vector_builders.steps import faces_of, steps

Reader = Callable[[Sequence[str], Sequence[str]], list[str]]
"""Turns a step's words into faces, given the mover's hand."""


def stacked(faces: Sequence[str], fixed: Mapping[int, str], rng: Random) -> list[str]:
    """A deck with these faces in these slots, and the others at random."""
    assert Counter(fixed.values()) <= Counter(faces), "the deck has too few of a face"
    rest = list((Counter(faces) - Counter(fixed.values())).elements())
    rng.shuffle(rest)
    return [fixed.get(slot) or rest.pop() for slot in range(len(faces))]


class ScriptedDeal:
    """`value` answers each bound of a roll or a pick, and `order` arranges each later batch."""

    def __init__(
        self,
        game: Game,
        seats: Sequence[int],
        state: State,
        deck: list[str],
        value: Callable[[int], int] = lambda bound: 0,
        order: Callable[[Sequence[str]], list[str]] = list,
    ) -> None:
        about, self._value, self._order = game.about, value, order
        self.given: Json = {"game": about.name, "game_version": about.version, "options": game.options}
        self.given |= {"definition": game.definition, "seats": list(seats), "state": state}
        self.given |= {"batches": [deck], "rolls": [], "moves": [], "tries": []}
        self.allowed: list[bool] = []
        self.open = rules.OpenDeal(game, seats, state, deck, self._chance)

    def follow(self, script: str, read: Reader = faces_of) -> Self:
        for step in steps(script):
            held = [] if step.seat is None else self.open.table.hands.get(step.seat, [])
            cards = read(step.words, [self.open.face(card.slot) for card in held])
            choice = Choice(step.seat, step.action, cards, step.args)
            if step.is_try:
                self.given["tries"].append({"after": len(self.given["moves"]), "move": _move(choice)})
                self.allowed.append(step.mark == "+")
            else:
                self.make(choice)
        return self

    def make(self, choice: Choice) -> None:
        self.given["moves"].append(_move(choice))
        self.open.make(_move(choice))

    def also_try(self, tries: Sequence[Json]) -> Self:
        """Add tries whose answer no script states."""
        self.given["tries"] += tries
        self.allowed += [rules.allows(self.given, attempt) for attempt in tries]
        return self

    def draft(self, name: str, catches: str, expected: Json | None = None) -> Draft:
        assert self.open.result is not None, f"{name} does not reach its end"
        return Draft(name, catches, self.given, {"allowed": self.allowed, **(expected or {})})

    def _chance(self, request: WantsBatch | WantsRoll) -> list[Any]:
        if isinstance(request, WantsBatch):
            self.given["batches"].append(self._order(request.faces))
            return list(self.given["batches"][-1])
        values = [self._value(bound) for bound in request.bounds]
        self.given["rolls"].append({"name": request.name, "values": values})
        return list(values)


def _move(choice: Choice) -> Json:
    return {"seat": choice.seat, "action": choice.action, "cards": [*choice.cards], "args": {**choice.args}}


def scripted(
    name: str,
    catches: str,
    game: str,
    options: Options,
    state: State,
    fixed: Mapping[int, str],
    script: str,
    read: Reader,
    *,
    version: int = 2,
    expected: Json | None = None,
) -> Draft:
    """Every roll gives zeros, and bots finish what the script leaves."""
    rng, created = Random(f"vectors/scripted/{name}"), find_game(game, version).create(options)
    deck = stacked(created.faces, fixed, rng)
    deal = ScriptedDeal(created, range(created.about.least_seats), state, deck).follow(script, read)
    while deal.open.result is None:
        deal.make(bots.choose(deal.open.deal, deal.open.offers, rng))
    return deal.draft(name, catches, expected)
