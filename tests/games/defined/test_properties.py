"""What holds of every definition, shown on random ones. FAIRDEAL_ROUNDS multiplies their number."""

import json
import os
import re
import shutil
from collections import Counter, defaultdict
from random import Random

import pytest

from fairdeal import verify
from fairdeal.conformance.answer import answer
from fairdeal.conformance.rules import OpenDeal, Refused
from fairdeal.conformance.runner import run_program
from fairdeal.conformance.vectors import Vector
from fairdeal.core import hashes
from fairdeal.dealer.keys import sign
from fairdeal.games import create_game
from fairdeal.games.stock import lane_of
from fairdeal.games.table import STOCK, WantsBatch
from fairdeal.parsing import to_line
from tests.games.defined.random_games import RandomTable, random_definition, random_move
from tests.support import ROOT, exhaustive_except

ROUNDS = int(os.environ.get("FAIRDEAL_ROUNDS", "1"))
PROGRAM = ROOT / "web" / "dist" / "cli.js"
FACE_UP = ("up", "river", "own-up")


def seeds(count):
    """Runs of seeds, of which the default test run takes a short one."""
    runs = [range(2), *(range(start, start + count) for start in range(2, 2 + count * ROUNDS, count))]
    return pytest.mark.parametrize("seeds", exhaustive_except(runs, range(2)), ids=str)


def draws_for(seed):
    return ("lanes", "fresh")[seed % 2]


def faces_by_place(deal):
    return {place: [card.face for card in cards] for place, cards in deal.piles.items()}


@seeds(60)
def test_each_card_is_in_one_place_and_the_engine_is_told_which(seeds):
    for seed in seeds:
        definition = random_definition(seed, twins=seed % 4 > 1)
        table = RandomTable(definition, seed, draws_for(seed))

        def check(choice, before, table=table, definition=definition):
            deal, deck = table.deal, Counter(definition["deck"][0]["faces"])
            slots = [card.slot for cards in deal.piles.values() for card in cards]
            assert len(set(slots)) == len(slots) == deck.total() - len(deal.stock)
            placed = Counter(face for faces in faces_by_place(deal).values() for face in faces)
            assert placed <= deck
            for seat, player in table.players.items():
                assert sorted(player.hand) == sorted(table.dealer.hand(seat))
            # An engine that follows `moved` alone knows every place.
            followed = defaultdict(Counter, {("stock", None): deck})
            for moved in table.dealer.moved_since(0):
                assert Counter(moved.cards) <= followed[moved.source, moved.source_seat]
                followed[moved.source, moved.source_seat] -= Counter(moved.cards)
                followed[moved.target, moved.target_seat] += Counter(moved.cards)
            assert all(followed[place] == Counter(faces) for place, faces in faces_by_place(deal).items())

        table.play_randomly(after_move=check)
        assert not table.gone
        for seat, receipt in table.receipts.items():
            report = verify(table.dealer.export(seat), receipt)
            assert report.verdict == ("verified" if table.closed else "incomplete"), report.findings
            assert not {"cards-exposed", "card-not-opened"} & {finding.code for finding in report.findings}


class Entitlements:
    """The faces that each seat may know, worked out from the definition's JSON and the places alone."""

    def __init__(self, table, definition):
        self.table = table
        self.actions = {action["name"]: action for action in definition["actions"]}
        self.known = {seat: set() for seat in (*table.players, None)}

    def before_move(self):
        self.look()
        deal = self.table.deal
        return faces_by_place(deal), deal.table.seats_in(), self.table.dealer.status.next_index

    def look(self):
        for moved in self.table.dealer.moved_since(0):
            if moved.target in FACE_UP:
                self.known[None].update(moved.cards)
            elif moved.target == "hand":
                self.known[moved.target_seat].update(moved.cards)

    def after_move(self, choice, before):
        places, staying, start = before
        moves = self.table.dealer.moved_since(start)
        for effect in self.actions[choice.action]["effects"]:
            if effect["type"] == "move" and effect.get("public"):
                route = effect["from"], effect["to"]
                self.known[None].update(*(m.cards for m in moves if (m.source, m.target) == route))
            elif effect["type"] == "show":
                whose = effect.get("seat", "mover")
                for seat in staying if whose == "each" else [self.seat(whose, choice.seat, choice, staying)]:
                    place = effect["from"], None if effect["from"] == "down" else seat
                    arrived = [face for m in moves if (m.target, m.target_seat) == place for face in m.cards]
                    to = self.seat(effect["to_seat"], seat, choice, staying) if "to_seat" in effect else None
                    self.known[to].update(choice.cards if "choose" in effect else places[place] + arrived)

    def seat(self, whose, start, choice, staying):
        if isinstance(whose, str):
            return choice.seat if whose == "mover" else choice.args[whose]
        step = 1 if whose > 0 else -1
        at = start if start is not None else -step
        for _ in range(abs(whose)):
            at = next(seat % 4 for seat in range(at + step, at + 5 * step, step) if seat % 4 in staying)
        return at


def faces_in(value):
    return set(re.findall(r"<\d+>", json.dumps(value)))


@seeds(80)
def test_no_file_tells_a_seat_a_card_that_it_may_not_see(seeds):
    hidden = 0
    for seed in seeds:
        definition = random_definition(seed)
        deck, table = definition["deck"][0]["faces"], RandomTable(definition, seed, draws_for(seed))
        entitled = Entitlements(table, definition)
        table.play_randomly(15, entitled.before_move, entitled.after_move)
        entitled.look()
        for seat in (*table.players, None):
            [deal] = table.dealer.export(seat)["deals"]
            openings = [batch[kind] for batch in deal["batches"] for kind in ("public", "own") if batch[kind]]
            told = faces_in(deal) | {deck[card] for opening in openings for card in opening["cards"]}
            if seat is not None:
                told |= faces_in(table.dealer.updates(seat, 1))
            assert told <= entitled.known[None] | entitled.known[seat], (seed, seat)
            hidden += len(deck) - len(told)
    assert hidden > len(seeds)


def lane_draws(game, deck, seed):
    """Each lane's slots in one random order of play, but for those that were borrowed or reshuffled."""

    def replayed(moves):
        def chance(request):
            return list(request.faces) if isinstance(request, WantsBatch) else [0] * len(request.bounds)

        deal = OpenDeal(game, range(3), {}, deck, chance)
        for move in moves:
            deal.make(move)
        return deal

    rng, moves, deal = Random(seed), [], replayed([])
    opening = len(deal.table.transfers)
    for _ in range(25):
        if choice := random_move(deal.deal, deal.offers, rng):
            try:
                deal.make(vars(choice))
                moves.append(vars(choice))
            except Refused:
                deal = replayed(moves)
    lanes = defaultdict(list)
    for cards, source, target in deal.table.transfers[opening:]:
        own = [
            card.slot for card in cards if card.slot < len(deck) and card.slot not in deal.deal.stock.borrowed
        ]
        lanes[lane_of(target)] += own if source == STOCK else []
    return lanes


@seeds(150)
def test_the_order_of_play_changes_no_card_that_is_not_borrowed(seeds):
    compared = 0
    for seed in seeds:
        game = create_game(random_definition(seed), {})
        first, *others = (lane_draws(game, game.faces, f"{seed} {order}") for order in range(4))
        for other in others:
            for lane, slots in first.items():
                shared = min(len(slots), len(other[lane]))
                assert slots[:shared] == other[lane][:shared], (seed, lane)
                compared += shared
    assert compared > len(seeds)


def header_only(table, definition):
    """A receipt that holds nothing but a header, which a verifier either refuses or calls incomplete."""
    start = json.loads(table.receipts[0].partition("\n")[0])
    update = start["update"]
    update["entry"]["game"]["definition"] = definition
    update["head"] = hashes.header_hash(update["entry"])
    update["signature"] = sign(table.key, hashes.update_message(update))
    return to_line(start)


@pytest.mark.skipif(
    not (shutil.which("node") and PROGRAM.exists()),
    reason="needs Node, and `npm ci && npm run build` in web/",
)
@pytest.mark.exhaustive
@seeds(60)
def test_the_two_implementations_agree(seeds):
    questions = []
    for seed in seeds:
        refused = []
        definition = random_definition(seed, twins=seed % 4 > 1, refused=refused)
        table = RandomTable(definition, seed, draws_for(seed)).play_randomly()
        for seat, receipt in table.receipts.items():
            for bundles in ([to_line(table.dealer.export(seat))], []):
                asked = {"bundles": bundles, "receipt": receipt, "deal": None, "dealer_key": None}
                questions += [(seed, layer, asked) for layer in ("verify", "remarks") if bundles or seat]
            questions.append((seed, "wallet", {"receipts": [receipt], "dealer_key": table.key.public}))
        for other in [definition, *refused[-25:]]:
            asked = {"bundles": [], "receipt": header_only(table, other), "deal": None, "dealer_key": None}
            questions.append((seed, "verify", asked))
    vectors = [
        Vector(layer, f"{n}: seed {seed}", "", None, None, q, answer(layer, q))
        for n, (seed, layer, q) in enumerate(questions)
    ]
    assert {"verified", "incomplete", "refused"} == {
        v.output["verdict"] for v in vectors if v.layer == "verify"
    }
    result = run_program(vectors, ["node", str(PROGRAM)], 600)
    assert [(d.vector.name, d.vector.output, d.got) for d in result.disagreements] == []
    assert result.conforms, result.stderr
