"""A blind table whose every message a test can see, hold up or repeat."""

import json

from fairdeal import Dealer, DealerKey, Player, verify


def definition(cards=8, hand=2, **changes):
    """A small game that can do all that a blind table has to: discard, show, turn up, rest and fold."""
    choose = {"least": 1, "most": hand}
    return {
        "format": "fairdeal-game",
        "version": 2,
        "title": "Small",
        "seats": {"least": 2, "most": 3},
        "deck": [{"faces": [f"c{number}" for number in range(cards)]}],
        "piles": [{"name": "board", "face": "up"}, {"name": "muck", "face": "down"}],
        "opening": [{"type": "move", "from": "stock", "to": "hand", "seat": "each", "count": hand}],
        "actions": [
            {"name": "fold", "by": "seat", "effects": [{"type": "out"}]},
            {"name": "all-in", "by": "seat", "effects": [{"type": "rest"}]},
            {"name": "show", "by": "any", "effects": [{"type": "show", "from": "hand", "choose": choose}]},
            {"name": "show-all", "by": "any", "effects": [{"type": "show", "from": "hand", "count": "all"}]},
            {
                "name": "discard",
                "by": "seat",
                "effects": [{"type": "move", "from": "hand", "to": "muck", "choose": 1}],
            },
            {
                "name": "turn",
                "by": "table",
                "per_deal": 2,
                "effects": [{"type": "move", "from": "stock", "to": "board", "count": 1}],
            },
        ],
        "end": [{"seats_in": {"most": 1}}, {"after": ["turn"]}],
        **changes,
    }


class BlindTable:
    """Seats in `silent` get their updates, but what they send never arrives. `sent` keeps that too."""

    def __init__(self, game=None, seats=3):
        self.key = DealerKey.generate()
        self.dealer = Dealer(self.key, game or definition(), [f"s{n}" for n in range(seats)], mode="blind")
        self.players = {seat: Player(seat) for seat in range(seats)}
        self.receipts = dict.fromkeys(self.players, "")
        self.sent = {seat: [] for seat in self.players}
        self.journal = ""
        self.silent, self.holding = set(), set()
        self.step(self.dealer.start())

    def deal(self, seats=None):
        self.step(self.dealer.lock(seats))
        return self

    def step(self, step):
        """Store a step, and go on until no seat has more to say."""
        self.journal += step.save
        while answers := [answer for seat in self.players for answer in self.answers(seat)]:
            before = self.dealer.status.next_index
            for seat, message in answers:
                self.pass_on(seat, message)
            if self.dealer.status.next_index == before:
                break
        if (phase := self.dealer.status.phase) in ("commit", "reveal"):
            self.step(self.dealer.seal() if phase == "commit" else self.dealer.order())
        return step

    def answers(self, seat):
        player = self.players[seat]
        reply = player.receive(self.dealer.updates(seat, player.status.next_index), hold=seat in self.holding)
        self.receipts[seat] += reply.save
        self.sent[seat] += reply.send
        return [] if seat in self.silent else [(seat, message) for message in reply.send]

    def pass_on(self, seat, message):
        self.journal += self.dealer.receive(seat, message).save

    def saved_move(self, seat, action, cards=()):
        reply = self.players[seat].move(action, cards)
        self.receipts[seat] += reply.save
        self.sent[seat] += reply.send
        return reply.send[0]

    def move(self, seat, action, cards=()):
        if seat is None:
            return self.step(self.dealer.move(None, action))
        return self.step(self.dealer.receive(seat, self.saved_move(seat, action, cards)))

    def close(self):
        self.step(self.dealer.close())
        return self

    def lines(self, seat, kind):
        return [
            line for line in map(json.loads, self.receipts[seat].splitlines()) if line.get("type") == kind
        ]

    def entries(self, kind):
        return [update["entry"] for update in self.dealer.updates(0) if update["entry"]["type"] == kind]

    def result(self, seat=0):
        """The verdict, and the codes that are not the small game's standing warnings."""
        report = verify(self.dealer.export(seat), self.receipts[seat], dealer_key=self.key.public)
        return report.verdict, {found.code for found in report.findings} - {"optional-draw", "unguarded-end"}
