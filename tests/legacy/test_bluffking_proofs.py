"""BluffKing's encrypted shuffles. Each check has a file that it alone rejects."""

import gzip
import hashlib
import json
from functools import cache

import pytest

from fairdeal import InputError
from fairdeal.crypto import errors, group
from fairdeal.crypto.equations import Equations
from fairdeal.crypto.interface import ORDER
from fairdeal.crypto.merlin import PortableMerlin, keccak_f
from fairdeal.legacy.bluffking_proofs import hashing
from fairdeal.legacy.bluffking_proofs.checking import Fault, first_fault
from fairdeal.legacy.bluffking_proofs.formats import read_proof
from fairdeal.legacy.bluffking_proofs.shuffle import rounds_for
from tests.legacy.bluffking_prover import FORGED_CARDS, FORGED_DECKS, V2, V3, Deal
from tests.support import exhaustive_except, outside_data

POKER, ZJH = {"scheme": "pf-shuffle-v2"}, {"scheme": "zjh-pf-shuffle-v2"}


def small(**settings):
    """A game that the site does not list may have any deck, and six cards are quick."""
    return Deal("small", **{"cards": 6, **settings})


@cache
def honest(scheme="card-shuffle-v1"):
    return small() if scheme == "card-shuffle-v1" else Deal("zjh", (0, 1, 2), scheme=scheme)


def fault_of(file):
    return first_fault(read_proof(file))


def without(monkeypatch, check):
    add, require = Equations.add, errors.require
    monkeypatch.setattr(
        Equations, "add", lambda self, name, *sums: name.split(":")[0] == check or add(self, name, *sums)
    )
    monkeypatch.setattr(errors, "require", lambda ok, name: require(ok or name == check, name))


def test_keccak_gives_sha3():
    block = b"abc\x06".ljust(135, b"\0") + b"\x80"
    assert keccak_f(block.ljust(200, b"\0"))[:32] == hashlib.sha3_256(b"abc").digest()


def test_merlin_gives_its_published_value_and_both_back_ends_agree():
    pair = PortableMerlin(b"test protocol"), group.backend().merlin(b"test protocol")
    for merlin in pair:
        merlin.append(b"some label", b"some data")
        assert merlin.challenge(b"challenge", 32).hex().startswith("d5a21972d0d5fe320c0d263fac7fffb8")
    for size in (*range(145, 170), 0, 332, 400):
        for merlin in pair:
            merlin.append(b"m", bytes(size))
        assert len({merlin.challenge(b"c", size) for merlin in pair}) == 1


def test_the_sites_fixed_values():
    assert (
        group.backend().encode([hashing.blinding_base()]).hex().startswith("fa226d9dff677d2337efd2f0dd292a61")
    )
    assert (
        hashing.deck_hash(hashing.start_deck(range(52))).hex().startswith("b4e6a2cacc25fe62f3942297caef415c")
    )
    assert hashing.public_order(bytes(32), 10, hashing.pick32) == [7, 2, 4, 0, 9, 3, 5, 8, 6, 1]
    assert hashing.public_order(bytes(32), 10, hashing.pick64) == [9, 7, 3, 6, 1, 4, 8, 5, 2, 0]
    assert [rounds_for(V3, cards) for cards in (1, 71, 72, 108, 416)] == [2, 2, 3, 4, 14]


def test_a_pick_reads_again_outside_its_zone():
    for pick, values, picked in (
        (hashing.pick32, [2**31 - 1, 2**31], 1),
        (hashing.pick64, [2**64 - 2, 1], 1),
    ):
        assert pick(lambda _, left=iter(values): next(left), 2) == picked  # noqa: B008


@pytest.mark.parametrize(
    "scheme", exhaustive_except(["card-shuffle-v1", *POKER.values(), *ZJH.values()], "card-shuffle-v1")
)
def test_an_honest_file_has_no_fault(scheme):
    deal = honest(scheme)
    proof = read_proof({"proof": deal.file([4, 0])})
    assert first_fault(proof) is None and proof.opened == {4: deal.cards[4], 0: deal.cards[0]}
    assert (proof.commitment, proof.seeds, proof.hand_id) == (deal.commitment, deal.seeds, deal.hand_id)


@pytest.mark.parametrize("equation", [*FORGED_DECKS, *FORGED_CARDS])
def test_each_equation_alone_stops_a_forgery(monkeypatch, equation):
    assert fault_of(honest().file(range(6))) is None
    forged = small(forge=equation).file(range(6))
    assert len({opening["card"] for opening in forged["openings"]}) == 5
    wanted = (
        Fault("opening", equation, position=0) if equation in FORGED_CARDS else Fault("shuffle", equation)
    )
    assert fault_of(forged) == wanted
    without(monkeypatch, equation)
    assert fault_of(forged) is None


def changed(file, path, value):
    """A path may go on into the attestation. A callable `value` gets the old one."""
    *parents, last = path.split("/")
    holder, proof, attestation = file, None, None
    for part in parents:
        if part == "attestation":
            proof, attestation = holder, json.loads(bytes.fromhex(holder[part]))
            holder = attestation
        else:
            holder = holder[int(part) if isinstance(holder, list) else part]
    holder[last] = value(holder[last]) if callable(value) else value
    if proof:
        proof["attestation"] = json.dumps(attestation).encode().hex()
    return file


def altered(path, value, scheme="card-shuffle-v1"):
    return lambda: changed(honest(scheme).file(), path, value)


def with_other_commitment():
    deal = small()
    deal.commitment = "0" * 64
    return deal.file(())


def opened_twice():
    return honest().file([0, 0])


ATTESTED = "shuffle_proof/attestation"
OTHER_POINT = group.encode_base_multiples([77]).hex()
QUICK = {
    "seats": lambda: small(seats=(1, 0)).file(),
    "epoch": lambda: small(epoch=1).file(),
    "shuffle-scheme": lambda: small(shuffle_scheme=V2).file(),
    "seed-seats": altered("commitments/5", "0" * 64),
    "seed-hash": altered("commitments/1", "0" * 64),
    "commitment": with_other_commitment,
    "rounds": lambda: small(rounds=1).file(),
    "start-deck": altered(f"{ATTESTED}/input_deck/0/c2", OTHER_POINT),
    "joint-key": altered(f"{ATTESTED}/joint_key", OTHER_POINT),
    "identity-key": lambda: small(secret=0).file(),
    "input-hash": altered("shuffle_proof/input_deck_hash", "0" * 64),
    "output-hash": altered("shuffle_proof/output_deck_hash", "0" * 64),
    "encoding": altered(
        f"{ATTESTED}/perm/final_blind",
        lambda old: (int.from_bytes(bytes.fromhex(old), "little") + ORDER).to_bytes(32, "little").hex(),
    ),
    "positions": opened_twice,
    "party": altered("openings/0/proof/shares/0/party_id", "another"),
}
SLOW = [
    ("seats", lambda: Deal("ddz", (0, 3)).file()),
    ("seats", lambda: Deal("shisanshui", (0,)).file()),
    ("seats", lambda: Deal("holdem", range(10), **POKER).file()),
    ("seats", lambda: Deal("holdem", (0,), **POKER).file()),
    ("seats", lambda: Deal("zjh", (0, 10), **ZJH).file()),
    ("withheld", altered("withheld_seats", [1], "pf-shuffle-v2")),
    ("withheld", altered("deck/withheld_seats", [7], "zjh-pf-shuffle-v2")),
    ("inner-hand", lambda: Deal("zjh", inner_id=bytes(16), **ZJH).file()),
    ("dealt-positions", lambda: honest("zjh-pf-shuffle-v2").file([9])),
    ("dealt-positions", lambda: honest("zjh-pf-shuffle-v2").file([])),
    ("seed-hash", altered("commitments/1", "0" * 64, "zjh-pf-shuffle-v2")),
]


@pytest.mark.parametrize(
    ("check", "build"),
    [*QUICK.items(), *(pytest.param(*case, marks=pytest.mark.exhaustive) for case in SLOW)],
)
def test_each_rule_alone_stops_a_file(monkeypatch, check, build):
    assert fault_of(honest().file()) is None
    file = build()
    assert fault_of(file).check == check
    without(monkeypatch, check)
    assert fault_of(file) is None


@pytest.mark.parametrize(
    ("check", "build"),
    [
        ("lengths", altered(f"{ATTESTED}/perm/steps", lambda steps: steps[:-1])),
        ("lengths", altered(f"{ATTESTED}/reenc_rounds/1/reenc/z_b", [])),
        ("encoding", altered(f"{ATTESTED}/perm/steps/0/b_pt", "f" * 64)),
        ("encoding", altered("openings/0/proof/shares/0/d_i", "01" + "0" * 62)),
        ("positions", altered("openings/0/position", 6)),
        ("card-in-deck", altered("openings/0/card", 6)),
        ("epoch", altered("commitment/context/subset", [0, 1])),
    ],
)
def test_a_file_that_the_equations_could_not_even_read_has_a_fault(check, build):
    assert fault_of(honest().file()) is None and fault_of(build()).check == check


def test_a_reshuffle_deals_its_subset_alone():
    deal = Deal("colorcards", after=honest(), subset=[3, 50, 107])
    assert fault_of(deal.file()) is None and sorted(deal.cards) == [3, 50, 107]
    for subset in ([50, 3, 107], [3, 3, 107], [3, 50, 108], []):
        assert fault_of(changed(deal.file(), "commitment/context/subset", subset)) == Fault("format", "epoch")
    assert fault_of(changed(deal.file(), "commitment/context/subset", [3, 50, 106])).part == "commitment"


def test_spellings_that_the_site_takes_are_read_and_others_refused():
    file = changed(honest().file(), f"{ATTESTED}/joint_key", str.upper)
    changed(changed(file, f"{ATTESTED}/perm/note", 0.5), ATTESTED, str.upper)
    assert fault_of(changed(file, "openings/0/proof/shares/0/d_i", str.upper)) is None
    for path, value, field in (
        ("public_key", str.upper, "public_key"),
        ("note", 1, "note"),
        ("openings/0/note", 1, "note"),
        ("client_seeds/01", "0" * 64, "client_seeds"),
        ("client_seeds/256", "0" * 64, "client_seeds"),
        (ATTESTED, lambda text: text[:-2], "attestation"),
        (ATTESTED, lambda text: f"{text} ", "attestation"),
        (f"{ATTESTED}/perm", None, "perm"),
    ):
        with pytest.raises(InputError, match=field):
            read_proof(changed(honest().file(), path, value))
    assert read_proof({"scheme": "another"}) is read_proof([]) is None


@pytest.mark.exhaustive
def test_the_sites_own_files_get_the_sites_own_answers():
    samples = outside_data("bluffking-current")
    for expected in map(json.loads, (samples / "expected.jsonl").read_text().splitlines()):
        proof = read_proof(json.loads(gzip.decompress((samples / expected["file"]).read_bytes())))
        assert (first_fault(proof) is None) == expected["valid"], expected["file"]
        if expected["valid"]:
            assert proof.opened == {card["position"]: card["id"] for card in expected["cards"]}
            assert (proof.commitment, list(proof.withheld)) == (
                expected["saved"]["commitment"],
                expected["withheld_seats"],
            )
