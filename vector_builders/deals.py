"""Deals for the `rules` layer. Bots play many, and those that show something new are kept."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from fairdeal.conformance import rules
from fairdeal.conformance.vectors import Json
from fairdeal.games.base import Options, State
from fairdeal.games.mahjong.procedure import MahjongProcedure
from fairdeal.games.table import WantsBatch, WantsRoll
from fairdeal.simulation import bots
from vector_builders.draft import Draft
from vector_builders.matches import CUSTOM, compact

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


# Guandan states that bots seldom reach: a name, the rule set, the deals played, the levels and the failures.
_LATE_STATES = [
    ("last-deal", "competition", 23, [6, 9], [0, 0]),
    ("last-deal-level", "competition", 23, [9, 8], [0, 0]),
    ("third-failure", "online", 30, [14, 14], [2, 2]),
]


def drafts() -> Iterator[Draft]:
    yield from _from_the_start()
    for name, preset, deals, levels, failures in _LATE_STATES:
        state: State = {"deals": deals, "levels": levels, "failures": failures, "order": [0, 1, 2, 3]}
        table = _table("guandan", {"rules": preset}, [0, 1, 2, 3])
        for number in range(1, 5):
            rng = Random(f"vectors/rules/{name}/{number}")
            yield _draft(f"guandan-{name}-{number}", *_play(table, state | {"winners": []}, rng))
    yield _four_wilds()


def _four_wilds() -> Draft:
    """A Beijing deal played again on the same rolls, with the wilds moved into one hand."""
    table, seed = _table("mahjong-beijing", {}, [0, 1, 2, 3]), "vectors/rules/four-wilds"
    given, first = _play(table, {}, Random(seed))
    assert isinstance(first.deal, MahjongProcedure)
    deck, wild = given["batches"][0], first.deal.limits.wild
    hand = [card.slot for card in first.table.dealt[2]]
    outside = [slot for slot, face in enumerate(deck) if face == wild and slot not in hand]
    for source, target in zip(outside, [slot for slot in hand if deck[slot] != wild], strict=False):
        deck[source], deck[target] = deck[target], wild
    return _draft("mahjong-beijing-four-wilds", *_play(table, {}, Random(seed), deck))


def _table(name: str, options: Options, seats: list[int]) -> Json:
    table = {"game": name, "options": options, "definition": CUSTOM if name == "custom" else None}
    game = rules.game_of(table)
    return table | {"game": game.about.name, "options": game.options, "seats": seats}


def _draft(name: str, given: Json, deal: rules.OpenDeal) -> Draft:
    tries = near_misses(given, Random(f"vectors/tries/{name}"))
    catches = "Deals, judges a move or carries the state otherwise than the rules do."
    return Draft(name, catches, given | {"tries": tries}, {"state": deal.result})


def _from_the_start() -> Iterator[Draft]:
    for name, game_name, options, seats, count in _TABLES:
        rng, seen = Random(f"vectors/rules/{name}"), set[str]()
        table = _table(game_name, options, seats)
        game = rules.game_of(table)
        state = game.first_state()
        for number in range(1, count + 1):
            given, deal = _play(table, state, rng)
            assert deal.result is not None
            over = game.is_over(deal.result)
            features = {*_features(given, deal), f"over {over} {over and deal.result}"}
            if features - seen:
                seen |= features
                yield _draft(f"{name}-{number}", given, deal)
            state = game.first_state() if over else deal.result


def _play(table: Json, state: State, rng: Random, deck: Sequence[str] = ()) -> tuple[Json, rules.OpenDeal]:
    game = rules.game_of(table)
    assert game.allows_state(state)
    given: Json = table | {"state": state, "batches": [], "rolls": [], "moves": []}

    def chance(request: WantsBatch | WantsRoll) -> list[Any]:
        if isinstance(request, WantsRoll):
            values = [rng.randrange(bound) for bound in request.bounds]
            given["rolls"].append({"name": request.name, "values": values})
            return values
        faces = rng.sample(request.faces, len(request.faces))
        given["batches"].append(faces)
        return faces

    faces = chance(WantsBatch(game.faces))
    faces[:] = deck or faces
    deal = rules.OpenDeal(game, table["seats"], state, faces, chance)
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


def near_misses(given: Json, rng: Random) -> list[Json]:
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
