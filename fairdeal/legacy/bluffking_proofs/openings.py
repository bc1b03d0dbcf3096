"""The proofs that positions of the dealt deck decrypt to the cards that the file names."""

from collections.abc import Sequence

from fairdeal.crypto import errors, group
from fairdeal.crypto.equations import Equations
from fairdeal.crypto.interface import Point
from fairdeal.legacy.bluffking_proofs.formats import Proof
from fairdeal.legacy.bluffking_proofs.hashing import Transcript, public_order, start_deck
from fairdeal.legacy.bluffking_proofs.shuffle import points, scalars

_LABELS = (b"G", b"Q_i", b"C1", b"C2", b"D_i", b"A", b"B")


def challenge(party: bytes, position: int, *encoded: bytes) -> int:
    """`encoded` are the key, the ciphertext's two points, the share, and the two announcements."""
    transcript = Transcript(b"mp:dleq:v1")
    transcript.put(b"party", party)
    transcript.number(b"deck_index", position)
    for label, point in zip(_LABELS, (start_deck([0])[1], *encoded), strict=True):
        transcript.put(label, point)
    return transcript.challenge(b"c")


def add_openings(equations: Equations, proof: Proof, key: Point, deck: Sequence[Point]) -> None:
    """Each equation's name ends in a colon and its position."""
    shares = [opening["proof"]["shares"][0] for opening in proof.openings]
    opened, ids, g = proof.opened, set(proof.ids), group.base()
    errors.require(len(opened) == len(shares) and max(opened, default=0) < len(ids), "positions")
    errors.require(ids.issuperset(opened.values()), "card-in-deck")
    errors.require(all(share["party_id"] == proof.party.decode() for share in shares), "party")
    order = public_order(proof.order_key, len(ids), proof.pick)
    written = [point for share in shares for point in (share["d_i"], share["dleq"]["a"], share["dleq"]["b"])]
    decoded, answers = points(written), scalars([share["dleq"]["s"] for share in shares])
    for number, (position, card) in enumerate(opened.items()):
        own, place = slice(3 * number, 3 * number + 3), slice(2 * order[position], 2 * order[position] + 2)
        (d, a, b), (c1, c2), s = decoded[own], deck[place], answers[number]
        c = challenge(proof.party, position, proof.key, *proof.deck[place], *map(bytes.fromhex, written[own]))
        equations.add(f"O1:{position}", [(s, g)], [(1, a), (c, key)])
        equations.add(f"O2:{position}", [(s, c1)], [(1, b), (c, d)])
        equations.add(f"O3:{position}", [(1, c2)], [(1, d), (card + 1, g)])
