"""Deals for the `rules` layer. Bots play many, and those that show something new are kept."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from fairdeal.conformance import rules
from fairdeal.conformance.builders.draft import Draft
from fairdeal.conformance.builders.matches import CUSTOM, compact
from fairdeal.conformance.vectors import Json
from fairdeal.games.base import Options, State
from fairdeal.games.table import WantsBatch, WantsRoll
from fairdeal.simulation import bots

_TRIES = 20

# A name, the game, its options, the dealt seats, and the number of deals to choose from.
_TABLES: list[tuple[str, str, Options, list[int], int]] = [
    ("guandan-competition", "guandan", {}, [0, 1, 2, 3], 50),
    ("guandan-online", "guandan", {"rules": "online"}, [0, 1, 2, 3], 50),
    ("guandan-unjudged", "guandan", {"judge_plays": False, "tribute": False}, [0, 1, 2, 3], 2),
    ("holdem", "holdem", {}, [0, 2, 3, 7], 10),
    ("short-deck", "short-deck", {}, [0, 1], 10),
    ("doudizhu", "doudizhu", {}, [0, 1, 2], 30),
    ("color-cards-two", "color-cards", {}, [0, 1], 5),
    ("color-cards-gaps", "color-cards", {}, [0, 1, 3, 4, 6, 7, 9], 8),
    ("mahjong-beijing", "mahjong-beijing", {}, [0, 1, 2, 3], 30),
    ("mahjong-bengbu", "mahjong-bengbu", {}, [0, 1, 2, 3], 30),
    ("mahjong-xueliu", "mahjong-xueliu", {}, [0, 1, 2, 3], 15),
    ("mahjong-hongzhong-xueliu", "mahjong-hongzhong-xueliu", {"red_dragons": 8}, [0, 1, 2, 3], 8),
    ("mahjong-hongzhong", "mahjong-hongzhong", {"birds": 3}, [0, 1, 2, 3], 20),
    ("custom-game", "custom", {}, [0, 2], 5),
]


def drafts() -> Iterator[Draft]:
    for name, game_name, options, seats, count in _TABLES:
        rng, seen = Random(f"vectors/rules/{name}"), set[str]()
        definition = CUSTOM if game_name == "custom" else None
        game = rules.game_of({"game": game_name, "options": options, "definition": definition})
        table = {"game": game.about.name, "options": game.options, "definition": definition, "seats": seats}
        state = game.first_state()
        for number in range(1, count + 1):
            given, deal = _play(table, state, rng)
            assert deal.result is not None
            over = game.is_over(deal.result)
            features = {*_features(given, deal), f"over {over} {over and deal.result}"}
            if features - seen:
                seen |= features
                given["tries"] = _tries(given, Random(f"vectors/tries/{name}/{number}"))
                catches = "Deals, judges a move or carries the state otherwise than the rules do."
                yield Draft(f"{name}-{number}", catches, given, {"state": deal.result, "over": over})
            state = game.first_state() if over else deal.result


def _play(table: Json, state: State, rng: Random) -> tuple[Json, rules.OpenDeal]:
    game = rules.game_of(table)
    given: Json = table | {"state": state, "batches": [], "rolls": [], "moves": []}

    def chance(request: WantsBatch | WantsRoll) -> list[Any]:
        if isinstance(request, WantsRoll):
            values = [rng.randrange(bound) for bound in request.bounds]
            given["rolls"].append({"name": request.name, "values": values})
            return values
        faces = rng.sample(request.faces, len(request.faces))
        given["batches"].append(faces)
        return faces

    deal = rules.OpenDeal(game, table["seats"], state, chance(WantsBatch(game.faces)), chance)
    while deal.result is None:
        choice = bots.choose(deal.deal, deal.offers, rng)
        move = {
            "seat": choice.seat,
            "action": choice.action,
            "cards": [*choice.cards],
            "args": {**choice.args},
        }
        given["moves"].append(move)
        deal.make(move)
    return given, deal


def _features(given: Json, deal: rules.OpenDeal) -> Iterator[str]:
    """What a deal shows of the rules: kinds of move, which follows which, and how the deal ends."""
    actions = [move["action"] for move in given["moves"]]
    yield from (compact(pair) for pair in zip(["start", *actions], [*actions, "close"], strict=True))
    yield from (
        f"{move['args']['pattern']} {len(move['cards'])}"
        for move in given["moves"]
        if "pattern" in move["args"]
    )
    yield from (f"{action} {actions.count(action)}" for action in ("tribute", "refuse") if action in actions)
    yield from (f"direction {roll['values']}" for roll in given["rolls"] if roll["name"] == "direction")
    yield f"batches {min(len(given['batches']), 3)}"
    yield "changes " + compact(
        [name for name, value in (deal.result or {}).items() if given["state"].get(name) != value]
    )


def _tries(given: Json, rng: Random) -> list[Json]:
    """Near misses of the moves that were made. Rare kinds of move are tried as often as common ones."""
    moves, tries = given["moves"], list[Json]()
    kinds = sorted({move["action"] for move in moves})
    for number in range(_TRIES):
        after = rng.choice(
            [n for n, move in enumerate(moves) if move["action"] == kinds[number % len(kinds)]]
        )
        deal = rules.replay(given, after)
        attempt: Json = {"after": after, "move": _varied(given, moves[after], deal, rng)}
        # A hidden move may be judged only later, when it is turned up.
        if attempt["move"] != moves[after] and attempt not in tries and not deal.hides(attempt["move"]):
            with suppress(rules.Unstacked):
                rules.allows(given, attempt)
                tries.append(attempt)
    return sorted(tries, key=lambda attempt: attempt["after"])


def _varied(given: Json, move: Json, deal: rules.OpenDeal, rng: Random) -> Json:
    seat, cards = move["seat"], move["cards"]
    hand = [deal.face(card.slot) for card in deal.table.hands.get(seat, ())]
    other = rng.choice(given["moves"])
    changes: list[Json] = [{"seat": rng.choice(given["seats"])}, other | {"seat": seat}]
    if cards:
        changes += [{"cards": [*cards[1:], rng.choice(faces)]} for faces in (hand, hand, deal.deck)]
    if move["args"]:
        alike = [made for made in given["moves"] if made["args"].keys() == move["args"].keys()]
        changes.append({"args": rng.choice(alike)["args"]})
    # What a seat plays later it mostly holds now, so only the rules of play can refuse it.
    later = [made for made in given["moves"][len(deal.table.moves) + 1 :] if made["seat"] == seat]
    return move | rng.choice([*changes, *later[:3]])
