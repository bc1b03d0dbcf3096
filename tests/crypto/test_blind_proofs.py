"""A seat's key, its shuffle and its shares, on each back end."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairdeal.conformance import vectors
from fairdeal.conformance.answer import answer
from fairdeal.crypto import backends, elgamal, errors, group, shares, shuffle
from fairdeal.crypto.equations import Equations
from fairdeal.crypto.errors import ProofError
from fairdeal.crypto.hashing import split
from fairdeal.crypto.interface import ORDER
from fairdeal.crypto.seat_key import SeatKey
from fairdeal.crypto.transcript import Transcript
from tests.crypto.test_proofs import CARDS, NOT_A_POINT, OTHER_POINT, each_piece_replaced, stuck

pytestmark = pytest.mark.usefixtures("backend")

LOCK, SECRET = b"l" * 32, b"s" * 32
VECTORS = {vector.name: vector for vector in vectors.load(["blind"])}

few = settings(max_examples=8)
scalars = st.sampled_from([0, 1, -1, ORDER]) | st.integers(0, ORDER)


def failure(add, statement, proof):
    equations = Equations()
    try:
        add(equations, statement, proof)
        equations.check()
    except ProofError as error:
        return error.check
    return None


def shuffled_by(holders, cards, random):
    deck, keys = cards, [holder.key for holder in holders]
    for seat, holder in enumerate(holders):
        context, joint = shares.shuffler_context(LOCK, keys, seat), shares.joint_key(keys)
        outputs, proof = holder.shuffle(context, joint, deck, random)
        shuffle.verify(shuffle.ShuffleStatement(context, joint, deck, outputs), proof)
        deck = outputs
    return deck


def opened(deck, holders, cards):
    return [
        shares.card_of(ciphertext, [holder.shares_of(ciphertext) for holder in holders], cards)
        for ciphertext in split(deck, 64)
    ]


def proven_shares(own, ciphertexts, random):
    positions, points = tuple(range(len(ciphertexts) // 64)), own.shares_of(ciphertexts)
    statement = shares.SharesStatement(shares.seat_context(LOCK, 0), own.key, positions, ciphertexts, points)
    return statement, own.prove_shares(positions, ciphertexts, points, random)


@few
@given(st.integers(1, 3), st.sets(st.integers(0, 1023), min_size=2, max_size=5), st.integers())
def test_all_shares_open_the_whole_deck_and_fewer_open_nothing(seats, ids, seed):
    random, cards = Random(seed).randbytes, tuple(sorted(ids))
    holders = [SeatKey(random(32), LOCK, seat) for seat in range(seats)]
    deck = shuffled_by(holders, cards, random)
    assert sorted(opened(deck, holders, cards)) == list(cards)
    for absent in holders:
        assert set(opened(deck, [holder for holder in holders if holder is not absent], cards)) == {None}


def test_a_card_of_another_batch_is_not_opened():
    ciphertext = elgamal.public_deck([9])
    assert [shares.card_of(ciphertext, [], cards) for cards in (CARDS, CARDS[:-1])] == [9, None]


@few
@given(st.permutations(range(3)), st.lists(scalars, min_size=3, max_size=3), st.integers(1, ORDER - 1))
def test_encrypting_again_moves_each_ciphertext_and_adds_an_encryption_of_nothing(sources, randomisers, key):
    logs = [(0, 5), (7, 0), (ORDER - 1, 11)]
    deck = group.encode_base_multiples([half for pair in logs for half in pair])
    moved = [(logs[source], rho) for source, rho in zip(sources, randomisers, strict=True)]
    expected = [half for (a, b), rho in moved for half in (a + rho, b + rho * key)]
    again = elgamal.encrypt_again(deck, group.encode_base_multiples([key]), sources, randomisers)
    assert again == group.encode_base_multiples(expected)


@pytest.mark.parametrize(
    ("deck", "key", "check"),
    [
        (OTHER_POINT * 2, group.IDENTITY, "identity-key"),
        (OTHER_POINT * 2, NOT_A_POINT, "encoding"),
        (OTHER_POINT + NOT_A_POINT, OTHER_POINT, "encoding"),
        (OTHER_POINT * 4, OTHER_POINT, "encoding"),
    ],
    ids=["identity-key", "bad-key", "bad-point", "long-deck"],
)
def test_a_deck_is_not_encrypted_again_from_bad_bytes_or_under_no_key(deck, key, check):
    with pytest.raises(ProofError, match=check):
        elgamal.encrypt_again(deck, key, [0], [1])


def test_a_key_follows_from_the_secret_and_the_lock_and_its_repr_shows_nothing():
    own = SeatKey(SECRET, LOCK, 0)
    assert len({own.key, SeatKey(LOCK, LOCK, 0).key, SeatKey(SECRET, SECRET, 0).key}) == 3
    assert own.key == SeatKey(SECRET, LOCK, 1).key
    assert repr(own) == "<SeatKey>"


def test_a_key_proof_holds_only_as_it_was_made(random):
    own = SeatKey(SECRET, LOCK, 0)
    statement, proof = shares.KeyStatement(shares.seat_context(LOCK, 0), own.key), own.prove_key(random)
    assert failure(shares.add_key_equation, statement, proof) is None
    contexts = shares.seat_context(LOCK, 1), shares.seat_context(SECRET, 0)
    changed = [(replace(statement, context=context), proof) for context in contexts]
    changed += [(replace(statement, key=OTHER_POINT), proof)]
    changed += [(statement, other) for other in each_piece_replaced(proof, 1)]
    assert [failure(shares.add_key_equation, *pair) for pair in changed] == ["key-proof"] * 5


def test_a_share_proof_holds_only_as_it_was_made(random):
    statement, proof = proven_shares(
        SeatKey(SECRET, LOCK, 0), group.encode_base_multiples(range(2, 8)), random
    )
    assert failure(shares.add_share_equations, statement, proof) is None
    changes = [{"context": shares.seat_context(LOCK, 1)}, {"key": OTHER_POINT}, {"positions": (0, 1, 3)}]
    changes += [{"ciphertexts": other} for other in each_piece_replaced(statement.ciphertexts, 6)]
    changes += [{"shares": other} for other in each_piece_replaced(statement.shares, 3)]
    changed = [(replace(statement, **change), proof) for change in changes]
    changed += [(statement, other) for other in each_piece_replaced(proof, 2)]
    assert [failure(shares.add_share_equations, *pair) for pair in changed] == ["share-1"] * 15


@few
@given(st.integers(0, 2), st.integers(1, ORDER - 1))
def test_a_seat_cannot_prove_a_false_share(place, error):
    own, ciphertexts = SeatKey(SECRET, LOCK, 0), group.encode_base_multiples(range(2, 8))
    statement, _ = proven_shares(own, ciphertexts, stuck)
    points = list(split(statement.shares, 32))
    points[place] = group.encode_sum(points[place] + group.encode_base_multiples([error]))
    false = replace(statement, shares=b"".join(points))
    proof = own.prove_shares(false.positions, ciphertexts, false.shares, stuck)
    assert failure(shares.add_share_equations, false, proof) == "share-2"


def test_stuck_randomness_never_repeats_a_nonce_or_a_randomiser():
    owners = [SeatKey(secret, LOCK, 0) for secret in (SECRET, LOCK)]
    decks = [elgamal.public_deck(CARDS), elgamal.public_deck(CARDS[::-1])]
    masks = [own.prove_key(stuck)[:32] for own in (*owners, SeatKey(SECRET, LOCK, 1))]
    masks += [proven_shares(own, deck, stuck)[1][:32] for own in owners for deck in decks]
    masks += [own.shuffle(b"", OTHER_POINT, deck, stuck)[0][:32] for own in owners for deck in decks]
    assert len(set(masks)) == 11


def test_each_shuffle_takes_fresh_randomness_and_any_order_can_come(random):
    own, cards = SeatKey(SECRET, LOCK, 0), (0, 1, 2)
    decks = [own.shuffle(b"", own.key, cards, random)[0] for _ in range(20)]
    assert len({tuple(opened(deck, [own], cards)) for deck in decks}) == 6


def test_each_back_end_makes_the_portable_ones_bytes(monkeypatch):
    def made():
        random, own = Random(1).randbytes, SeatKey(SECRET, LOCK, 0)
        deck, proof = own.shuffle(b"", own.key, shuffled_by([own], CARDS, random), random)
        return own.prove_key(random), deck, proof, proven_shares(own, deck, random)

    first = made()
    monkeypatch.setattr(group, "backend", lambda: backends.load("portable"))
    assert made() == first


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("key-chosen-after-c", "key"),
        ("key-mask-chosen-after-c", "masks"),
        ("shuffle-inputs-chosen-after-x", "inputs"),
        *((f"shares-with-late-{part}", part) for part in ("key", "ciphertexts", "shares", "masks")),
    ],
)
def test_a_transcript_that_left_a_part_out_would_be_fooled(name, part, monkeypatch):
    forgery, absorb = VECTORS[name].input, Transcript.absorb
    assert answer("blind", forgery)["code"]
    monkeypatch.setattr(
        Transcript, "absorb", lambda self, label, data: label == part or absorb(self, label, data)
    )
    assert answer("blind", forgery) == {"code": None}


@pytest.mark.parametrize(
    ("name", "false"),
    [
        ("key-that-cancels-the-others", ["key-proof"]),
        ("shuffle-changes-a-first-point", ["shuffle-7"]),
        ("shuffle-changes-a-second-point", ["shuffle-7"]),
        ("shares-by-another-secret", ["share-1"]),
        ("shares-errors-cancel", ["share-2"]),
    ],
)
def test_each_equation_has_a_forgery_that_only_it_rejects(name, false, monkeypatch):
    failed = []
    monkeypatch.setattr(errors, "require", lambda ok, check: ok or failed.append(check))
    answer("blind", VECTORS[name].input)
    assert failed == false
