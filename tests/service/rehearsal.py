"""Plays deals one request at a time, so that a test can put a fault around each, and judges the outcome."""

import json
from contextlib import nullcontext
from functools import partial
from itertools import count
from operator import methodcaller

from fairdeal import verify
from fairdeal.core.receipt import parse_receipt
from fairdeal.evidence.making import build_evidence
from fairdeal.parsing import to_line
from fairdeal.player import receipt_file
from tests.service.tables import CHANGE_TWO, hands_after


class Rehearsal:
    """`dealer` has the methods of a `Store`. A subclass overrides `perform` or `turn` to cause faults."""

    def __init__(self, folder, dealer=None):
        self.folder, self.dealer = folder, dealer
        self.match, self.seats = None, ()
        self.performed = []
        self.sent = {}
        self.bundles = {}
        self._ids = count()

    def opened(self):
        return nullcontext(self.dealer)

    def ask(self, request):
        with self.opened() as dealer:
            return request(dealer)

    def perform(self, request):
        """Have a request that writes carried out, and return its answer."""
        return self.ask(request)

    def turn(self, seat, act):
        """Let a player act on its receipt file, and return what it sends."""
        _, reply = act(self.receipt(seat))
        return reply.send

    def receipt(self, seat):
        return self.folder / f"receipt-{seat}.jsonl"

    def hand(self, seat):
        return receipt_file.look(self.receipt(seat)).hand

    def step(self, name, *args, **options):
        if name not in ("receive", "export"):
            options["request_id"] = f"request {next(self._ids)}"
        if name != "create":
            args = (self.match, *args)
        answer = self.perform(methodcaller(name, *args, **options))
        self.performed.append(name)
        if name not in ("create", "export"):
            assert {**self.witness(), "deadline": None} == {**answer, "deadline": None}
        return answer

    def witness(self, dealer=None):
        """Note every update that the dealer gives out now, and return the match's status."""
        if self.match is None:
            return None
        with nullcontext(dealer) if dealer else self.opened() as dealer:
            for seat in self.seats:
                self.sent[seat].update(dict.fromkeys(map(to_line, dealer.updates(self.match, seat))))
            return dealer.status(self.match)

    def create(self, game, seats, **settings):
        settings = {"commit_seconds": 600, "reveal_seconds": 600, **settings}
        self.match = self.step("create", game, list("abcd"[:seats]), **settings)["match"]
        self.seats = range(seats)
        self.sent = {seat: {} for seat in self.seats}

    def follow(self, *seats):
        """Let each player catch up, and send its commitment or reveal if one is due."""
        for seat in seats or self.seats:
            updates = self.ask(methodcaller("updates", self.match, seat))
            for message in self.turn(seat, partial(receipt_file.receive, updates=updates)):
                self.step("receive", seat, message)

    def move(self, seat, action, cards=(), args=None):
        (message,) = self.turn(seat, partial(receipt_file.move, action=action, cards=cards, args=args))
        self.step("receive", seat, message)

    def deal(self):
        self.step("lock")
        self.mix()

    def mix(self):
        while (status := self.witness())["phase"] in ("commit", "reveal"):
            self.follow(status["waiting"][0])
        self.follow()

    def finish(self):
        self.step("close")
        self.follow()
        self.bundles[0] = self.step("export", 0)

    def play_holdem(self):
        self.create("holdem", 2)
        self.deal()
        for _ in range(3):
            self.step("move", None, "stage")
        self.move(0, "show", self.hand(0))
        self.finish()
        return self

    def play_fresh_draw(self):
        """A hidden move whose cards are drawn afresh. The answers, however often repeated, give the hands."""
        self.create(CHANGE_TWO, 2, options={"draws": "fresh"})
        self.deal()
        self.move(0, "change", self.hand(0)[:1])
        self.mix()
        assert self.witness()["batch"] == 2
        moved = self.ask(methodcaller("moved", self.match))["moved"]
        assert {seat: sorted(self.hand(seat)) for seat in self.seats} == hands_after(moved)
        self.finish()
        return self

    def play_xueliu(self):
        """Hidden moves, and then a second batch. The long run of draws and discards has no faults."""
        self.create("mahjong-xueliu", 4)
        self.deal()
        for seat in self.seats:
            hand = self.hand(seat)
            self.move(seat, "exchange", max(([t for t in hand if t[1] == s] for s in "mps"), key=len)[:3])
        self.mix()
        assert self.witness()["batch"] == 2
        self.ask(self._use_up_the_wall)
        self.finish()
        return self

    def _use_up_the_wall(self, dealer):
        for seat in self.seats:
            status = dealer.move(self.match, seat, "void", args={"suit": "m"}, auto=True)
        while offers := [(m["seat"], a) for m in status["moves"] for a in m["actions"] if a in _PLAIN]:
            ((seat, action),) = offers
            hand = dealer.hand(self.match, seat) if action == "discard" else []
            void_first = sorted(hand, key=lambda tile: tile[1] != "m")
            status = dealer.move(self.match, seat, action, void_first[:1], auto=True)

    def evidence(self):
        """What can be proven against the dealer from everything that it ever sent."""
        kept = [parse_receipt(self.receipt(seat).read_text()) for seat in self.seats]
        for lines in self.sent.values():
            first, *later = map(json.loads, lines)
            start = {"format": "fairdeal-receipt", "version": 1, "unfinished": [], "update": first}
            rest = [{"type": "update", "late": False, "update": update} for update in later]
            kept.append(parse_receipt("".join(map(to_line, [start, *rest]))))
        return build_evidence(list(self.bundles.values()), kept)

    def judge(self, silent=()):
        with self.opened() as dealer:
            self.witness(dealer)
            for seat in self.seats:
                assert list(map(to_line, dealer.updates(self.match, seat))) == list(self.sent[seat])
                bundle = dealer.export(self.match, seat)
                assert self.bundles.setdefault(seat, bundle) == bundle
                verdict = verify(bundle, self.receipt(seat).read_text()).verdict
                assert verdict == ("incomplete" if seat in silent else "verified")
        assert self.evidence() is None


_PLAIN = ("draw", "discard")
