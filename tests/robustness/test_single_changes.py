"""No change to a single value of a bundle verifies or crashes, whether or not the dealer signs it again.

FAIRDEAL_CHANGES sets how many are tried. With `-s`, each test prints its count of verdicts.
"""

import json
import os
from collections import Counter, defaultdict
from itertools import cycle, islice
from random import Random

import pytest

from fairdeal.core.checks import Check
from fairdeal.errors import InputError
from fairdeal.files.reading import parse_bundle, parse_saved_receipt, read_game
from fairdeal.simulation.table import SimulatedTable
from fairdeal.verification.bundles import verify_parsed
from tests.support import ROOT, exhaustive_except
from vector_builders.changes import SAMPLED_GAMES, signed_again

CHANGES = int(os.environ.get("FAIRDEAL_CHANGES", "30"))
SAMPLES = {**SAMPLED_GAMES, "custom": (read_game(ROOT / "examples" / "omaha.json"), {})}
ANY_TYPE = [None, True, False, 0, 1, -1, 1.0, 2**31, 2**64, "", "0", "As", "\ud800", [], [0], {}, {"a": 0}]


def paths(value, path=()):
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


def nearby(value, rng):
    """A value of the same type, which is likely to get past the reader."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + rng.choice([-1, 1])
    if isinstance(value, str) and value:
        at = rng.randrange(len(value))
        return value[:at] + rng.choice("0123456789abcdef") + value[at + 1 :]
    if isinstance(value, list):
        return value[::-1] or [0]
    return {**value, "extra": 0} if isinstance(value, dict) else 0


def change(bundle, path, rng):
    holder, key = bundle, path[-1]
    for step in path[:-1]:
        holder = holder[step]
    how = rng.choice(["nearby", "nearby", "nearby", "retype", "remove", "add"])
    if how == "remove":
        del holder[key]
    elif how == "add" and isinstance(holder, dict):
        holder["extra"] = holder[key]
    # A whole deal given twice is the same deal, and counts once.
    elif how == "add" and len(path) > 2:
        holder.insert(key, holder[key])
    else:
        holder[key] = nearby(holder[key], rng) if how == "nearby" else rng.choice(ANY_TYPE)


def changed_texts(honest, rng, *, left_alone=()):
    """Each kind of field gets its turn, however few there are of it."""
    fields = defaultdict(list)
    for path in paths(json.loads(honest)):
        if path[-1] not in left_alone:
            fields[tuple(step if isinstance(step, str) else 0 for step in path)].append(path)
    for kind in cycle(rng.sample(list(fields.values()), len(fields))):
        path, text = rng.choice(kind), honest
        while text == honest:
            bundle = json.loads(honest)
            change(bundle, path, rng)
            text = json.dumps(bundle)
        yield path, text


@pytest.fixture(scope="module", params=exhaustive_except(SAMPLES, "holdem", "mahjong-xueliu", "custom"))
def game(request):
    return request.param


@pytest.fixture(scope="module")
def files(game):
    """The dealer's key, and seat 0's bundle and receipt of one deal."""
    rules, options = SAMPLES[game]
    table = SimulatedTable(rules, None, options, "single changes").play(1)
    return table.key, json.dumps(table.dealer.export(0)), parse_saved_receipt(table.receipts[0])


def test_a_single_change_is_failed_or_refused(game, files):
    _, honest, receipt = files
    assert verify_parsed([parse_bundle(honest)], receipt).verdict == "verified"
    rng, verdicts = Random(game), Counter()
    for path, text in islice(changed_texts(honest, rng), CHANGES):
        try:
            verdict = verify_parsed([parse_bundle(text)], rng.choice([receipt, receipt, None])).verdict
        except InputError:
            verdict = "refused"
        assert verdict in ("failed", "refused"), path
        verdicts[verdict] += 1
    print(game, "unsigned", dict(verdicts))
    assert verdicts["failed"], "no change got past the reader"


def test_a_single_change_that_is_signed_again_never_verifies(game, files):
    """Only the changes that get a verdict count towards the number to try."""
    key, honest, receipt = files
    assert verify_parsed([signed_again(parse_bundle(honest), key)], receipt).verdict == "verified"
    verdicts = Counter()
    # Signing would undo a change to a signature.
    for path, text in changed_texts(honest, Random(f"{game}, signed"), left_alone=["signature"]):
        try:
            report = verify_parsed([signed_again(parse_bundle(text), key)], receipt)
        except InputError:
            verdicts["refused"] += 1
            assert verdicts["refused"] < 100 + 10 * CHANGES, "too few changes get past the reader"
            continue
        assert report.verdict != "verified", path
        assert Check.DEAL_SIGNATURE.number not in {finding.check for finding in report.findings}, path
        verdicts[report.verdict] += 1
        if verdicts["failed"] + verdicts["incomplete"] == CHANGES:
            break
    print(game, "signed", dict(verdicts))
