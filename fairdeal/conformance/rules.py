"""The `rules` layer: a deal on a stacked deck, with every card known and no cryptography."""

from typing import Any

from fairdeal.conformance.vectors import Json
from fairdeal.games.base import Game
from fairdeal.games.catalog import game_in_header
from fairdeal.games.table import (
    WantsBatch,
    WantsRoll,
)
from fairdeal.simulation.open_deal import OpenDeal as OpenDeal
from fairdeal.simulation.open_deal import Refused as Refused


class Unstacked(LookupError):
    """The deal asks for a batch or a roll that the input does not hold."""


def game_of(given: Json) -> Game:
    about = game_in_header(given["game"], given.get("game_version", 1), given["definition"]).about
    return about.create(given["options"])


def replay(given: Json, count: int) -> OpenDeal:
    """The deal after its first `count` moves."""
    batches, rolls = iter(given["batches"][1:]), iter(given["rolls"])

    def chance(request: WantsBatch | WantsRoll) -> list[Any]:
        if isinstance(request, WantsRoll):
            roll = next(rolls, None)
            if roll is None or roll["name"] != request.name:
                raise Unstacked
            return list(roll["values"])
        faces = next(batches, None)
        if faces is None or sorted(faces) != sorted(request.faces):
            raise Unstacked
        return list(faces)

    deal = OpenDeal(game_of(given), given["seats"], given["state"], given["batches"][0], chance)
    for move in given["moves"][:count]:
        deal.make(move)
    return deal


def allows(given: Json, attempt: Json) -> bool:
    deal = replay(given, attempt["after"])
    try:
        deal.make(attempt["move"])
    except Refused:
        return False
    return True


def answer(given: Json) -> Json:
    deal = replay(given, len(given["moves"]))
    return {
        "allowed": [allows(given, attempt) for attempt in given["tries"]],
        "hands": [sorted(deal.face(card.slot) for card in deal.table.hands[seat]) for seat in given["seats"]],
        "state": deal.result,
        "over": deal.result is not None and game_of(given).is_over(deal.result),
    }
