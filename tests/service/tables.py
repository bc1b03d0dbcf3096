"""A small game with fresh draws, and real players who sit at it."""

from collections import defaultdict

from fairdeal import Player, verify

_DRAW = {"type": "move", "from": "stock", "to": "hand"}
CHANGE_TWO = {
    "format": "fairdeal-game",
    "version": 2,
    "title": "Change two",
    "seats": {"least": 1, "most": 3},
    # No hash, label or number can be mistaken for one of these faces.
    "deck": [{"faces": [f"card-{number}" for number in range(12)]}],
    "piles": [{"name": "muck", "face": "down"}, {"name": "discards", "face": "up"}],
    "opening": [{**_DRAW, "seat": "each", "count": 2}],
    "actions": [
        {"name": "fold", "by": "seat", "effects": [{"type": "out"}]},
        {"name": "pass", "by": "seat"},
        {"name": "draw", "by": "seat", "effects": [{**_DRAW, "count": 1}]},
        {
            "name": "change",
            "by": "seat",
            "effects": [
                {"type": "move", "from": "hand", "to": "muck", "choose": {"least": 1, "most": 2}},
                {**_DRAW, "count": "same"},
            ],
        },
        {"name": "burn", "by": "table", "effects": [{**_DRAW, "to": "discards", "count": 5}]},
        {"name": "toss", "by": "table", "effects": [{"type": "roll", "name": "coin", "sides": 2}]},
    ],
    "end": [{}],
    "reshuffle": {"pile": "discards", "keep": 0},
}


def hands_after(moved):
    """Each seat's hand, as an engine works it out."""
    hands = defaultdict(list)
    for each in moved:
        for card in each["cards"]:
            if each["source"] == "hand":
                hands[each["source_seat"]].remove(card)
            if each["target"] == "hand":
                hands[each["target_seat"]].append(card)
    return {seat: sorted(cards) for seat, cards in hands.items()}


class Table:
    """The seats reach the dealer through `store`, unless a subclass overrides `fetch` and `send`."""

    def __init__(self, store, seats="ab", game=CHANGE_TWO, options=None, **settings):
        options = {"draws": "fresh"} if options is None else options
        created = store.create(game, list(seats), options, **settings)
        self.store, self.match = store, created["match"]
        self.tokens = [seat["token"] for seat in created["seats"]]
        self.players = [Player(seat) for seat in range(len(seats))]
        self.receipts = [""] * len(seats)

    @property
    def status(self):
        return self.store.status(self.match)

    def fetch(self, seat, start):
        return self.store.updates(self.match, seat, start)

    def send(self, seat, message):
        self.store.receive(self.match, seat, message)

    def answer(self, *seats):
        for seat in seats:
            player = self.players[seat]
            for message in self._saved(seat, player.receive(self.fetch(seat, player.status.next_index))):
                self.send(seat, message)

    def mix(self):
        """Commit and reveal until the cards have come, and let every seat see them."""
        while waiting := self.status["waiting"]:
            self.answer(*waiting)
        self.answer(*range(len(self.players)))
        return self

    def deal(self):
        self.store.lock(self.match)
        return self.mix()

    def makes(self, seat, action, cards=()):
        (message,) = self._saved(seat, self.players[seat].move(action, cards))
        return message

    def hands(self):
        return {seat: sorted(player.hand) for seat, player in enumerate(self.players)}

    def verdicts(self):
        self.store.close(self.match)
        self.mix()
        bundles = (self.store.export(self.match, seat) for seat in range(len(self.players)))
        return {verify(*files).verdict for files in zip(bundles, self.receipts, strict=True)}

    def _saved(self, seat, reply):
        self.receipts[seat] += reply.save
        return reply.send
