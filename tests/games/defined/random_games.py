"""Random definitions, and random play of them. Every card has a face of its own, unless `twins` is set."""

from random import Random

from fairdeal import IllegalStep, InputError
from fairdeal.games import create_game
from fairdeal.simulation.bots.base import Choice, hand
from fairdeal.simulation.table import SimulatedTable

PILES = [
    {"name": "up", "face": "up"},
    {"name": "river", "face": "up"},
    {"name": "down", "face": "down"},
    {"name": "own-up", "face": "up", "per_seat": True},
    {"name": "own-down", "face": "down", "per_seat": True},
]
PLACES = ["hand", "hand", "hand", *(pile["name"] for pile in PILES)]
ACTIONS = [f"a{number}" for number in range(8)]


def _maybe(rng, chance, **fields):
    return fields if rng.random() < chance else {}


def _effect(rng):
    """Any mixture of fields. Most make no sense, and are refused."""
    kind = rng.choices(["move", "show", "roll", "rest"], [20, 5, 1, 1])[0]
    whose = _maybe(rng, 0.45, seat=rng.choice(["each", "each", "who", "mover", 1, -1, 2]))
    if kind == "roll":
        return {"type": kind, "name": rng.choice("xy"), "sides": rng.choice([6, "seats", ["a", "b"]])}
    if kind == "rest":
        return {"type": kind, **whose}
    effect = {"type": kind, "from": rng.choice([*PLACES, *["stock"] * 3]), **whose}
    effect |= _maybe(rng, 0.3, to_seat=rng.choice(["who", "mover", 1, -2]))
    if kind == "move":
        effect |= {"to": rng.choice(PLACES), **_maybe(rng, 0.2, public=True)}
    if rng.random() < 0.35:
        return effect | {"choose": rng.choice([1, 2, {"least": 0, "most": 2}, {"least": 1}])}
    counts = [1, 1, 2, "same", *["all"] * (1 if effect["from"] == "stock" else 4)]
    return effect | {"count": rng.choice(counts), **_maybe(rng, 0.3, or_fewer=True)}


def _condition(rng, names):
    guards = [
        *({guard: [rng.choice(names)]} for guard in ("after", "before", "after_own", "before_own")),
        {"seats_in": {rng.choice(["least", "most"]): rng.randint(1, 3)}},
        {"empty_hands": {rng.choice(["least", "most"]): 1}},
        {"stock": {rng.choice(["least", "most"]): rng.choice([0, 3, 8])}},
        {"all_moved": True},
    ]
    return {name: value for guard in rng.sample(guards, rng.randint(1, 2)) for name, value in guard.items()}


def _action(rng, name, names):
    effects = [_effect(rng) for _ in range(rng.choice([1, 1, 2, 3]))]
    # Only a last effect puts a seat out, so that a move's cards go by the seats that were in before it.
    effects += [{"type": "out", **_maybe(rng, 0.4, seat="who")}] * (rng.random() < 0.06)
    return {
        "name": name,
        "by": rng.choice(["seat", "seat", "any", "table"]),
        "args": {"who": "seat"},
        "effects": effects,
        **_maybe(rng, 0.25, per_seat=rng.randint(1, 3)),
        **_maybe(rng, 0.25, per_deal=rng.randint(1, 4)),
        **_maybe(rng, 0.2, when=[_condition(rng, names) for _ in range(rng.randint(1, 2))]),
    }


def is_accepted(definition):
    try:
        create_game(definition, {})
    except InputError:
        return False
    return True


def random_definition(seed, *, twins=False, refused=None):
    """One that is accepted. Those that were refused on the way are added to the list `refused`."""
    rng = Random(f"definition {seed}")
    count = rng.randint(16, 30)
    definition = {
        "format": "fairdeal-game",
        "version": 2,
        "title": "Random",
        "seats": {"least": rng.randint(1, 3), "most": 3},
        "deck": [{"faces": [f"<{number % (4 if twins else count)}>" for number in range(count)]}],
        "piles": PILES,
        "opening": [
            {"type": "move", "from": "stock", "to": "hand", "seat": "each", "count": rng.randint(1, 3)},
            {"type": "move", "from": "stock", "to": "own-down", "seat": rng.choice(["each", -1]), "count": 1},
            {"type": "move", "from": "stock", "to": rng.choice(["up", "down"]), "count": 2},
        ],
        "actions": [],
        "end": [{}],
        **_maybe(rng, 0.4, reshuffle={"pile": "up", "keep": rng.randint(0, 1)}),
    }

    def accept(**changes):
        if is_accepted(definition | changes):
            definition.update(changes)
        elif refused is not None:
            refused.append(definition | changes)

    while (made := len(definition["actions"])) < len(ACTIONS):
        accept(actions=[*definition["actions"], _action(rng, ACTIONS[made], ACTIONS[: made + 1])])
    if rng.random() < 0.3:
        accept(end=[_condition(rng, ACTIONS) for _ in range(2)])
    return definition


def random_move(deal, offers, rng):
    """A move that is on offer, but that the rules may well refuse. None if only the end is on offer."""
    offered = [(mover, action) for mover in offers for action in offers[mover] if action.name != "end"]
    if not offered:
        return None
    mover, action = rng.choice(offered)
    faces = []
    if action.most:
        face_up = [cards for place, cards in deal.piles.items() if place.name in ("up", "river", "own-up")]
        there = [c.face for c in rng.choice(face_up)] if action.effect == "name" else hand(deal.table, mover)
        faces = rng.sample(there, min(len(there), rng.randint(action.least, min(action.most, 3))))
    return Choice(mover, action.name, faces, {"who": rng.choice(deal.table.seats)})


class RandomTable(SimulatedTable):
    """Real dealer and players, and random moves. `after_move` is told each move that the dealer took."""

    def __init__(self, definition, seed, draws):
        seats = Random(seed).randint(definition["seats"]["least"], 3)
        super().__init__(definition, seats, {"draws": draws}, str(seed))

    @property
    def deal(self):
        return self.dealer.private.log.procedure

    def settle(self):
        while self.dealer.status.phase in ("commit", "reveal"):
            self.advance()

    def play_randomly(self, tries=40, before_move=lambda: None, after_move=lambda choice, before: None):
        self.start_deal()
        self.settle()
        for _ in range(tries):
            if not (choice := random_move(self.deal, self.deal.offers, self.rng)):
                break
            before = before_move()
            try:
                self.make(choice)
            except IllegalStep:
                continue
            self.settle()
            after_move(choice, before)
        self.closed = "end" in self.dealer.status.moves.get(None, ())
        self.deliver(self.dealer.close() if self.closed else self.dealer.abort())
        return self
