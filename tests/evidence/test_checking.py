"""Evidence holds for every signed fault, and for nothing that an honest dealer signed."""

import json
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from fairdeal.core.messages import BUNDLE
from fairdeal.core.receipt import parse_receipt
from fairdeal.errors import InputError
from fairdeal.evidence.checking import check_evidence, evidence_text
from fairdeal.evidence.faults import find_faults
from fairdeal.evidence.making import build_evidence
from fairdeal.games.catalog import GAMES
from fairdeal.parsing import to_line
from fairdeal.simulation.demo import CHEATS, play_match
from fairdeal.simulation.table import SimulatedTable
from fairdeal.verification.bundles import verify
from tests.robustness.test_mutations import mutate
from tests.support import exhaustive_except
from vector_builders.cases import CASES
from vector_builders.cases.evidence import EVIDENCE_CASES
from vector_builders.cases.rig import OTHER_KEY, Rig, resign

GAME_OF = {
    "short-tribute": "guandan",
    "false-win": "mahjong-hongzhong",
    **dict.fromkeys(["skip-card", "extra-draw", "stack-reshuffle"], "color-cards"),
    **dict.fromkeys(["loaded-dice", "late-exchange"], "mahjong-xueliu"),
    **dict.fromkeys(["wrong-lane", "other-definition"], "stud"),
    **dict.fromkeys(["chosen-draw", "house-draws", "run-ahead"], "blackjack"),
}
# A skipped deal number leaves the verifier with a missing deal, but the signed indexes prove the skip.
BEYOND_THE_VERIFIER = {"first-deal-skipped", "retry-under-a-later-number"}


def build(bundles, *receipts):
    return build_evidence([BUNDLE.check(b) for b in bundles], [parse_receipt(r) for r in receipts if r])


def assert_evidence_exactly_if_signed(bundles, receipt, report):
    built = build(bundles, receipt)
    assert (built is not None) == any(finding.signed for finding in report.findings)
    if built:
        assert check_evidence(built.text, report.dealer_key).holds
        evidence = json.loads(built.text)
        for kind in ("updates", "exports"):
            for place in {0, len(evidence[kind]) - 1} if evidence[kind] else ():
                less = {**evidence, kind: evidence[kind][:place] + evidence[kind][place + 1 :]}
                # A contradiction of headers ends the search, even if one of them is at fault by itself.
                assert not check_evidence(to_line(less)).holds or built.result.code == "header-mismatch"


@pytest.mark.parametrize("case", EVIDENCE_CASES, ids=lambda case: case.name)
def test_evidence_case(case):
    text = case.build()
    result = check_evidence(text)
    assert (result.holds, result.code) == (case.holds, case.code)
    assert text == case.build()
    assert not check_evidence(text, OTHER_KEY.public).holds


@pytest.mark.parametrize("case", exhaustive_except(CASES, *CASES[::6]), ids=lambda case: case.name)
def test_a_case_yields_evidence_exactly_if_its_failure_is_signed(case):
    files = case.build()
    if case.name in BEYOND_THE_VERIFIER:
        assert build(files.bundles, files.receipt).result.code == "broken-link"
    else:
        assert_evidence_exactly_if_signed(files.bundles, files.receipt, files.verify())


@pytest.mark.parametrize(
    "kind", exhaustive_except(CHEATS, "wrong-card", "equivocate", "forge-move", "loaded-dice")
)
def test_a_cheat_yields_evidence_exactly_if_its_failure_is_signed(kind):
    played = play_match(GAME_OF.get(kind, "holdem"), 2, cheat=kind, seed="e")
    bundle, receipt = played.bundles[0], played.receipts[0]
    assert_evidence_exactly_if_signed([bundle], receipt, verify(bundle, receipt))


def test_disclosures_name_the_noted_and_the_opened_cards():
    rig = Rig().played()
    own, other = rig.hand(0), rig.hand(1)
    resign(rig.saved("reveals"), note=other)
    built = build([rig.bundle()], rig.receipt)
    listed = [(seat, proven, sorted(faces)) for seat, proven, faces in built.discloses]
    assert listed == [(0, False, sorted(other)), (0, True, sorted(own))]


def test_a_public_export_is_preferred_and_discloses_nothing():
    rig = Rig().played(retry=True)
    built = build([rig.bundle(), rig.bundle(seat=None)], rig.receipt)
    assert [export["seat"] for export in json.loads(built.text)["exports"]] == [None]
    assert built.discloses == []


@pytest.mark.parametrize("extra", [{"comment": "They cheated."}, {"version": 2}, {"format": "other"}])
def test_the_file_has_no_room_for_anything_else(extra):
    with pytest.raises(InputError):
        check_evidence(to_line({**json.loads(EVIDENCE_CASES[0].build()), **extra}))


def honest_table(game, seed, key=None):
    """An aborted deal, and then two whole ones. A seat is offline for the first of them."""
    table = SimulatedTable(game, seed=seed, key=key)
    table.start_deal()
    table.advance()
    table.advance()
    table.deliver(table.dealer.abort("The server restarted."))
    table.offline.add(1)
    table.play(1)
    table.catch_up(1)
    return table.play(game in ("holdem", "guandan"))


def statements(table, seats):
    updates = [update for seat in seats for update in parse_receipt(table.receipts[seat]).updates()]
    bundles = [table.dealer.export(seat) for seat in (None, 0, *seats)]
    return updates, [
        {"header": b["header"], "seat": b["seat"], "deal": d} for b in bundles for d in b["deals"]
    ]


def selection(items, rng):
    start, keep = rng.choice([0, rng.randrange(len(items))]), rng.choice([1, 1, 0.98, 0.5])
    chosen = [item for item in items[start : rng.randint(start, 2 * len(items))] if rng.random() < keep]
    chosen += chosen[::7]
    rng.shuffle(chosen)
    return chosen


@pytest.mark.parametrize("game", exhaustive_except(GAMES, "holdem", "guandan"))
def test_no_selection_of_an_honest_dealers_statements_shows_a_fault(game):
    table = honest_table(game, "honest")
    updates, exports = statements(table, [0, 1])
    assert not list(find_faults(updates, exports))
    for seed in range(12):
        rng = Random(seed)
        assert not list(find_faults(selection(updates, rng), rng.sample(exports, rng.randrange(3)))), seed


@pytest.fixture(scope="module")
def table():
    return honest_table("holdem", "edits")


def test_mixing_matches_and_keys_never_holds(table):
    others = [honest_table("holdem", "same key", table.key), honest_table("holdem", "edits", OTHER_KEY)]
    assert others[1].dealer.match == table.dealer.match
    pools = [statements(each, [0]) for each in (table, *others)]
    for seed in range(60):
        rng = Random(seed)
        mixed = rng.sample(pools, 2)
        updates = [update for pool in mixed for update in pool[0][rng.choice([0, 1]) :][: rng.randrange(4)]]
        exports = [rng.choice(pool[1]) for pool in mixed if rng.random() < 0.3]
        accused = rng.choice([table, *others])
        text = evidence_text(accused.key.public, accused.dealer.match, updates, exports)
        assert not check_evidence(text).holds, seed


def test_editing_an_honest_bundle_or_receipt_never_yields_evidence(table):
    bundle, lines = table.dealer.export(0), list(map(json.loads, table.receipts[0].splitlines()))
    judged = 0
    for seed in range(60):
        rng, files = Random(seed), deepcopy([bundle, lines])
        for _ in range(rng.randint(1, 3)):
            mutate(files[seed % 2], rng)
        with suppress(InputError):
            assert build([files[0]], "".join(map(to_line, files[1])), table.receipts[1]) is None, seed
            judged += 1
    assert judged >= 20


def test_editing_an_evidence_file_never_makes_it_hold(table):
    updates, exports = statements(table, [0, 1])
    early = [update for update in updates if update["index"] < 5]
    honest = evidence_text(table.key.public, table.dealer.match, early, exports[:2])
    judged = 0
    for seed in range(150):
        rng, evidence = Random(seed), json.loads(honest)
        for _ in range(rng.randint(1, 3)):
            mutate(evidence, rng)
        with suppress(InputError):
            assert not check_evidence(to_line(evidence)).holds, seed
            judged += 1
    assert judged >= 50
