"""The Python and the TypeScript agree on honest, dishonest and randomly changed matches of every game.

FAIRDEAL_ROUNDS sets how many matches of each game are tried.
"""

import json
import os
import re
import shutil
from random import Random

import pytest

from fairdeal import InputError
from fairdeal.conformance.answer import answer
from fairdeal.conformance.runner import run_program
from fairdeal.conformance.vectors import Vector, load
from fairdeal.files.reading import read_game
from fairdeal.games.catalog import GAMES, versions_of
from fairdeal.parsing import to_line
from fairdeal.simulation.demo import CHEATS, play_match
from fairdeal.simulation.table import SimulatedTable
from tests.support import ROOT, exhaustive_except
from vector_builders.cases.blind_rig import FLIP, FOLD, HIDE, RESHUFFLED, SHOW, tiny
from vector_builders.changes import changed_bundle, changed_receipt, mutate

PROGRAM = ROOT / "web" / "dist" / "cli.js"
ROUNDS = int(os.environ.get("FAIRDEAL_ROUNDS", "1"))
LONG = ("sheng-ji", "house-color-cards", "house-mahjong", "riichi", "riichi-three")
BLIND_GAMES = {"poker": tiny(FOLD, FLIP, SHOW, HIDE, cards=8, hand=2), "reshuffled": RESHUFFLED}

pytestmark = pytest.mark.skipif(
    not (shutil.which("node") and PROGRAM.exists()),
    reason="needs Node, and `npm ci && npm run build` in web/",
)


def given(bundles, receipt, deal=None):
    return {"bundles": bundles, "receipt": receipt, "deal": deal, "dealer_key": None}


def questions(game, seed):
    rng, about = Random(seed), versions_of(game)[-1]
    options = {option.name: rng.choice(option.choices) for option in about.options}
    seats, changes, cheat_seats = rng.randint(about.least_seats, about.most_seats), 24, None
    # Each fresh draw logs three more entries, with every seat in two of them, so these tables are kept small.
    if options.keys() & {"draws", "decks"}:
        seats, changes, cheat_seats = min(seats, max(3, about.least_seats)), 6, max(2, about.least_seats)
        options |= (
            {"decks": 1, "cut": 50} if "decks" in options else {"draws": "lanes"} if game in LONG else {}
        )
    table = SimulatedTable(game, seats, options, seed).play(2)
    for seat in rng.sample(list(table.players), min(2, seats)):
        yield f"honest seat {seat}", given([to_line(table.dealer.export(seat))], table.receipts[seat])
    for cheat in rng.sample(list(CHEATS), 4):
        try:
            played = play_match(game, 1, seats=cheat_seats, cheat=cheat, seed=seed)
        except InputError as error:
            assert re.search("does not apply|at least 2 deals", str(error))
        else:
            yield cheat, given([to_line(played.bundles[0])], played.receipts[0])
    yield from changed(table, rng, changes)


def changed(table, rng, changes):
    # With only the second deal exported, the first is followed from the receipt.
    second, receipt = to_line(table.dealer.export(0, [2])), table.receipts[0]
    for turn in range(changes):
        data, deal = rng.randbytes(4), rng.choice([None, 2])
        bundle, saved = second, receipt
        try:
            if turn % 6 < 3:
                bundle = changed_bundle(second, table.key, data)
            elif turn % 6 < 5:
                saved = changed_receipt(receipt, table.key, data)
            else:
                lines = [json.loads(line) for line in receipt.splitlines()]
                mutate(lines, data)
                saved = "".join(map(to_line, lines))
        except InputError:
            value = json.loads(second)
            mutate(value, data)
            bundle = to_line(value)
        yield f"change {turn}", given([bundle], rng.choice([saved, saved, saved, None]), deal)


@pytest.mark.parametrize("name", exhaustive_except([*GAMES, "omaha.json"], "short-deck"))
def test_both_give_the_same_verdicts_codes_cards_remarks_and_states(name):
    game = name if name in GAMES else read_game(ROOT / "examples" / name)
    vectors = [
        Vector("verify", f"round {number}: {title}", "", None, None, asked, answer("verify", asked))
        for number in range(ROUNDS)
        for title, asked in questions(game, f"{name} {number}")
    ]
    assert {vector.name.partition(": ")[2] for vector in vectors} & CHEATS.keys(), "no cheat applied"
    assert_both_agree(vectors)


@pytest.mark.parametrize("name", exhaustive_except(BLIND_GAMES, "poker"))
def test_both_judge_a_blind_table_alike(name):
    vectors = []
    for number in range(ROUNDS):
        seed = f"{name} {number}"
        table = SimulatedTable(BLIND_GAMES[name], 3, seed=seed, mode="blind").play(2)
        honest = "honest", given([to_line(table.dealer.export(1))], table.receipts[1])
        vectors += [
            Vector("verify", f"round {number}: {title}", "", None, None, asked, answer("verify", asked))
            for title, asked in (honest, *changed(table, Random(seed), 24))
        ]
    assert_both_agree(vectors)


def assert_both_agree(vectors):
    assert {"verified", "failed"} <= {vector.output["verdict"] for vector in vectors}
    for judged in [vector for vector in vectors if vector.output["verdict"] != "refused"]:
        more = {"remarks": judged.input, "cards": judged.input}
        if receipt := judged.input["receipt"]:
            key = json.loads(receipt.partition("\n")[0])["update"]["entry"]["dealer_key"]
            more["wallet"] = {"receipts": [receipt], "dealer_key": key}
        vectors += [
            Vector(layer, judged.name, "", None, None, q, answer(layer, q)) for layer, q in more.items()
        ]
    result = run_program(vectors, ["node", str(PROGRAM)], 600 * ROUNDS)
    assert [(d.vector.name, d.vector.output, d.got) for d in result.disagreements] == []
    assert result.conforms, result.stderr


@pytest.mark.exhaustive
def test_both_show_the_same_cards_and_faults_for_every_vector_with_a_verdict():
    vectors = [
        Vector("cards", each.name, "", None, None, each.input, answer("cards", each.input))
        for each in load(["verify"])
        if each.output["verdict"] != "refused"
    ]
    result = run_program(vectors, ["node", str(PROGRAM)], 600)
    assert [(d.vector.name, d.vector.output, d.got) for d in result.disagreements] == []
    assert result.conforms, result.stderr
