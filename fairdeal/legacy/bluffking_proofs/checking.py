"""Every check of a `Proof` that needs nothing but the file."""

from typing import Literal, NamedTuple

from fairdeal.crypto import errors
from fairdeal.crypto.equations import Equations
from fairdeal.crypto.errors import ProofError
from fairdeal.legacy.bluffking_proofs.formats import Proof
from fairdeal.legacy.bluffking_proofs.hashing import seed_hash
from fairdeal.legacy.bluffking_proofs.openings import add_openings
from fairdeal.legacy.bluffking_proofs.shuffle import add_shuffle

Part = Literal["format", "seed", "commitment", "shuffle", "opening"]


class Fault(NamedTuple):
    """`check` names the rule or equation. A seed's fault has a `seat`, and an opening's a `position`."""

    part: Part
    check: str
    seat: int | None = None
    position: int | None = None


def first_fault(proof: Proof) -> Fault | None:
    """With None, the committed deck holds each id once, and each opened card is where the seeds put it."""
    part: Part = "format"
    seat, equations = None, Equations()
    try:
        for rule, holds in proof.rules.items():
            errors.require(holds, rule)
        errors.require({*proof.seeds, *(proof.seed_hashes or ())} <= set(proof.seats), "seed-seats")
        part = "seed"
        for seat, seed in sorted(proof.seeds.items()) if proof.seed_hashes is not None else ():
            listed = (proof.seed_hashes or {}).get(seat)
            errors.require(listed == seed_hash(seed, proof.hand_id, seat), "seed-hash")
        part, seat = "commitment", None
        errors.require(proof.commitment == proof.expected_commitment, "commitment")
        part = "shuffle"
        key, deck = add_shuffle(equations, proof)
        part = "opening"
        add_openings(equations, proof, key, deck)
    except ProofError as error:
        return Fault(part, error.check, seat)
    try:
        equations.check()
    except ProofError as error:
        check, _, position = error.check.partition(":")
        return Fault("opening", check, position=int(position)) if position else Fault("shuffle", check)
    return None
