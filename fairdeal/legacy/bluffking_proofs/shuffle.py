"""The proof that the encrypted deck holds each card once.

Each round weighs the encrypted cards by random numbers `e`, and shows that this sum encrypts the plain cards
weighed by committed numbers `f` (A1 to A3). A running product then shows that every round's `f` are its `e`
under one and the same permutation (B1 to B3).
"""

from collections.abc import Sequence
from math import ceil

from fairdeal.crypto import errors, group
from fairdeal.crypto.equations import Equations, Sum
from fairdeal.crypto.interface import ORDER, Point
from fairdeal.legacy.bluffking_proofs import shapes
from fairdeal.legacy.bluffking_proofs.formats import V3, Proof, points_of
from fairdeal.legacy.bluffking_proofs.hashing import Transcript, blinding_base, deck_hash, start_deck

_MOST_CARDS_OF_V2 = 52


def rounds_for(scheme: str, cards: int) -> int:
    """The prover picks its permutation after the weights, so those must outnumber the permutations."""
    bits = 128 + sum((count - 1).bit_length() for count in range(2, cards + 1))
    return max(2, ceil(bits / 252)) if scheme == V3 else 2


def begin(party: bytes, key: bytes, start: Sequence[bytes], deck: Sequence[bytes], scheme: str) -> Transcript:
    transcript, cards = Transcript(b"mp:shuffle:reenc:v1"), len(start) // 2
    transcript.put(b"party", party)
    transcript.number(b"round", 0)
    transcript.put(b"Q", key)
    transcript.put(b"in_hash", deck_hash(start))
    transcript.put(b"out_hash", deck_hash(deck))
    transcript.number(b"n", cards)
    for labels, points in (((b"in_c1", b"in_c2"), start), ((b"out_c1", b"out_c2"), deck)):
        for place, point in enumerate(points):
            transcript.put(labels[place % 2], point)
    if scheme == V3:
        transcript.put(b"scheme", V3.encode())
        transcript.number(b"repetitions", rounds_for(scheme, cards))
    return transcript


def weights(transcript: Transcript, number: int, cards: int) -> list[int]:
    transcript.number(b"rep", number)
    found = []
    for place in range(cards):
        transcript.number(b"e_index", place)
        found.append(transcript.challenge(b"e"))
    return found


def add_shuffle(equations: Equations, proof: Proof) -> tuple[Point, list[Point]]:
    """Give the key and the deck as points. What needs no equation raises `ProofError` at once."""
    attested, scheme, cards = proof.attestation, proof.shuffle["scheme"], len(proof.ids)
    rounds, product, start = attested["reenc_rounds"], attested["perm"], start_deck(proof.ids)
    lists: list[Sequence[object]] = [attested["output_deck"], product["p_commitments"], product["steps"]]
    for each in rounds:
        lists += (each["f_commitments"], each["reenc"]["tb"], each["reenc"]["z_f"], each["reenc"]["z_b"])
    errors.require(all(len(listed) == cards for listed in lists), "lengths")
    errors.require(scheme == V3 or cards <= _MOST_CARDS_OF_V2, "too-many-cards")
    errors.require(len(rounds) == rounds_for(scheme, cards), "rounds")
    errors.require(points_of(attested["input_deck"]) == start, "start-deck")
    errors.require(bytes.fromhex(attested["joint_key"]) == proof.key, "joint-key")
    errors.require(proof.key != group.IDENTITY, "identity-key")
    errors.require(proof.shuffle["input_deck_hash"] == deck_hash(start).hex(), "input-hash")
    errors.require(proof.shuffle["output_deck_hash"] == deck_hash(proof.deck).hex(), "output-hash")
    key, *deck = group.decode_points(proof.key + b"".join(proof.deck), 1 + 2 * cards)

    transcript = begin(proof.party, proof.key, start, proof.deck, scheme)
    weighed = [
        _add_round(equations, transcript, proof.ids, key, deck, number, each)
        for number, each in enumerate(rounds)
    ]
    _add_product(equations, transcript, product, weighed)
    return key, deck


def _add_round(
    equations: Equations,
    transcript: Transcript,
    ids: Sequence[int],
    key: Point,
    deck: Sequence[Point],
    number: int,
    proof: shapes.Round,
) -> tuple[list[int], list[Point]]:
    """Give the round's weights, and its commitments to them in the dealer's order."""
    reenc, g, h = proof["reenc"], group.base(), blinding_base()
    e = weights(transcript, number, len(ids))
    commitments = _put_points(transcript, b"Cf", proof["f_commitments"])
    announced = (reenc["t1"], reenc["t2"], reenc["tf1"], reenc["tf2"])
    t1, t2, tf1, tf2 = (
        _put_points(transcript, label, [point])[0]
        for label, point in zip((b"A_T1", b"A_T2", b"A_Tf1", b"A_Tf2"), announced, strict=True)
    )
    tb = _put_points(transcript, b"A_Tb", reenc["tb"])
    c = transcript.challenge(b"c_a")
    (z_r,), z_f, z_b = scalars([reenc["z_r"]]), scalars(reenc["z_f"]), scalars(reenc["z_b"])
    # The start deck's first points are the identity, and its second ones are known multiples of G.
    plain = group.inner(z_f, (card + 1 for card in ids))
    equations.add("A1", [(z_r, g)], [(1, t1), (1, tf1), (c, Sum(e, deck[::2]))])
    equations.add("A2", [(z_r, key), (plain, g)], [(1, t2), (1, tf2), (c, Sum(e, deck[1::2]))])
    for value, blinding, announcement, commitment in zip(z_f, z_b, tb, commitments, strict=True):
        equations.add("A3", [(value, g), (blinding, h)], [(1, announcement), (c, commitment)])
    return e, commitments


def _add_product(
    equations: Equations,
    transcript: Transcript,
    proof: shapes.Product,
    rounds: Sequence[tuple[list[int], list[Point]]],
) -> None:
    g, h, steps = group.base(), blinding_base(), proof["steps"]
    beta, x = transcript.challenge(b"beta"), transcript.challenge(b"x")
    powers = [pow(beta, number, ORDER) for number in range(len(rounds))]
    products = [g, *_put_points(transcript, b"Cp", proof["p_commitments"])]
    announced = points([point for step in steps for point in (step["b_pt"], step["b_prime"])])
    answers = scalars([scalar for step in steps for scalar in (step["z_x"], step["z_rx"], step["z_rz"])])
    expected = 1
    for j, step in enumerate(steps):
        transcript.put(b"M_B", bytes.fromhex(step["b_pt"]))
        transcript.put(b"M_Bp", bytes.fromhex(step["b_prime"]))
        c, (z_x, z_rx, z_rz) = transcript.challenge(b"c_mul"), answers[3 * j : 3 * j + 3]
        equations.add("B1", [(z_x, g), (z_rx, h)], [(1, announced[2 * j]), (c, products[j])])
        factor = [(z_x * x, g), (-z_x, Sum(powers, [commitments[j] for _, commitments in rounds]))]
        equations.add("B2", [*factor, (z_rz, h)], [(1, announced[2 * j + 1]), (c, products[j + 1])])
        expected = expected * (x - group.inner(powers, [e[j] for e, _ in rounds])) % ORDER
    equations.add("B3", [(1, products[-1])], [(expected, g), (scalars([proof["final_blind"]])[0], h)])


def _put_points(transcript: Transcript, label: bytes, written: Sequence[str]) -> list[Point]:
    transcript.put_each(label, list(map(bytes.fromhex, written)))
    return points(written)


def points(written: Sequence[str]) -> list[Point]:
    return group.decode_points(bytes.fromhex("".join(written)), len(written))


def scalars(written: Sequence[str]) -> list[int]:
    return group.decode_scalars(bytes.fromhex("".join(written)), len(written))
