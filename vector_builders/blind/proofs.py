"""A blind table's keys, shuffles and shares: true, forged, replayed and badly encoded.

The key and share proofs are made here from the specification, with every point as its logarithm. So the
true ones do not depend on the device's prover, and a forger may leave any part out of the transcript.
"""

from collections.abc import Iterator, Mapping, Sequence

from fairdeal.conformance.answer import scalar_hex
from fairdeal.conformance.vectors import Json
from fairdeal.core.checks import Check
from fairdeal.crypto import group, shuffle
from fairdeal.crypto.hashing import digest, u32
from fairdeal.crypto.interface import ORDER
from fairdeal.crypto.transcript import Transcript
from fairdeal.simulation.table import Entropy
from vector_builders.draft import Draft
from vector_builders.forgeries import divide
from vector_builders.proofs import TOP_BIT, judged, plus

Ciphertext = tuple[int, int]

_LOCK, _OTHER_LOCK = Entropy("vectors/blind/lock")(32), Entropy("vectors/blind/other lock")(32)
_SEAT = 2
_CARDS = (3, 17, 18, 107)
_POSITIONS = (0, 2, 300)


def _scalars(name: str, count: int) -> list[int]:
    return group.derive_scalars(count, "vectors", name.encode())


def _points(*logarithms: int) -> bytes:
    return group.encode_base_multiples(logarithms)


def _encoded(deck: Sequence[Ciphertext]) -> bytes:
    return _points(*(half for ciphertext in deck for half in ciphertext))


_SECRETS = _scalars("keys", 3)
_X, _JOINT = _SECRETS[1], sum(_SECRETS)
_KEYS = [_points(secret).hex() for secret in _SECRETS]
_NONCE, _OTHER_NONCE, _OFFSET = _scalars("nonces", 3)
_SEAT_CONTEXT = digest("seat", _LOCK, u32(_SEAT))
_SHUFFLER_CONTEXT = digest("shuffler", _LOCK, _points(*_SECRETS), u32(_SEAT))
_PLACE = {"lock": _LOCK.hex(), "seat": _SEAT}
_PUBLIC_DECK = [(0, card + 1) for card in _CARDS]
_WITNESS = shuffle.Witness((2, 0, 3, 1), _scalars("randomisers", 4))


def _mixed(deck: Sequence[Ciphertext], key: int = _JOINT) -> list[Ciphertext]:
    pairs = zip(_WITNESS.sources, _WITNESS.randomisers, strict=True)
    return [(deck[source][0] + rho, deck[source][1] + rho * key) for source, rho in pairs]


_DECK = _mixed(_PUBLIC_DECK)


def _challenges(proof: str, parts: Mapping[str, bytes], masks: bytes, weights: int, omit: str) -> list[int]:
    """Each weight and then c, from a transcript that lacks the part `omit`."""
    transcript = Transcript(proof)
    for label in (label for label in parts if label != omit):
        transcript.absorb(label, parts[label])
    drawn = [transcript.challenge("w") for _ in range(weights)]
    if omit != "masks":
        transcript.absorb("masks", masks)
    return [*drawn, transcript.challenge("c")]


def _asked_for_challenges(kind: str, true: Json, challenges: Sequence[int] = ()) -> Draft:
    given, catches = true | {"op": f"{kind}-challenges"}, "Absorbs other parts, or in another order."
    return Draft(
        given["op"], catches, given, {"challenges": [*map(scalar_hex, challenges)]} if challenges else {}
    )


def _replays(kind: str, true: Json, check: Check) -> Iterator[Draft]:
    for part, other in (("lock", _OTHER_LOCK.hex()), ("seat", _SEAT + 1)):
        catches = f"Leaves the {part} out of the context."
        yield judged(f"{kind}-of-another-{part}", catches, true | {part: other}, check)


def _misspelt(kind: str, true: Json, scalar: int, *point_fields: str) -> Iterator[Draft]:
    """`scalar` is the place of one among the proof's items."""

    def added(field: str, item: int, amount: int) -> Json:
        return {field: plus(bytes.fromhex(true[field]), item, amount).hex()}

    for name, catches, change in (
        ("scalar-not-reduced", "Reduces a scalar.", added("proof", scalar, ORDER)),
        ("proof-too-long", "Ignores trailing bytes.", {"proof": true["proof"] + "00" * 32}),
        ("proof-too-short", "Reads past the end.", {"proof": true["proof"][:-64]}),
        *((f"{field}-top-bit", "Ignores bit 255.", added(field, 0, TOP_BIT)) for field in point_fields),
    ):
        yield judged(f"{kind}-{name}", catches, true | change, Check.ENCODING)


def drafts() -> Iterator[Draft]:
    yield from _derivations()
    yield from _key_drafts()
    yield from _shuffle_drafts()
    yield from _share_drafts()
    yield from _openings()
    yield from _table_codes()


def _derivations() -> Iterator[Draft]:
    secret = Entropy("vectors/blind/secret")(32)
    for name, lock in (("seat-key", _LOCK), ("seat-key-for-another-lock", _OTHER_LOCK)):
        given = {"op": "seat-key", "secret": secret.hex(), "lock": lock.hex()}
        key = _points(*group.derive_scalars(1, "seat-key", secret, lock)).hex()
        yield Draft(name, "Derives another scalar from the secret and the lock.", given, {"key": key})
    expected = {"seat_context": _SEAT_CONTEXT, "shuffler_context": _SHUFFLER_CONTEXT}
    expected["joint_key"] = _points(_JOINT)
    yield Draft(
        "contexts",
        "Frames each key as a part of its own.",
        {"op": "contexts", **_PLACE, "keys": _KEYS},
        {name: value.hex() for name, value in expected.items()},
    )


def _key_challenge(key: int, mask: int, omit: str = "") -> int:
    return _challenges("key", {"context": _SEAT_CONTEXT, "key": _points(key)}, _points(mask), 0, omit)[0]


def _key(key: int, mask: int, response: int) -> Json:
    proof = _points(mask) + group.encode_scalars([response])
    return {"op": "verify-key", **_PLACE, "key": _points(key).hex(), "proof": proof.hex()}


def _proven_key(key: int, secret: int) -> Json:
    return _key(key, _NONCE, _NONCE + _key_challenge(key, _NONCE) * secret)


def _key_drafts() -> Iterator[Draft]:
    true = _proven_key(_X, _X)
    yield judged("key-true", "Refuses a true proof.", true, None)
    yield _asked_for_challenges("key", true, [_key_challenge(_X, _NONCE)])
    yield from _replays("key", true, Check.KEY_PROOF)
    rogue = _OFFSET - _SECRETS[0] - _SECRETS[2]
    late_key = divide(_OFFSET - _NONCE, _key_challenge(0, _NONCE, "key"))
    late_mask = _OFFSET - _key_challenge(rogue, 0, "masks") * rogue
    for name, catches, given in (
        ("that-cancels-the-others", "Skips the equation.", _proven_key(rogue, _OFFSET)),
        ("chosen-after-c", "Leaves the key out of the transcript.", _key(late_key, _NONCE, _OFFSET)),
        ("mask-chosen-after-c", "Leaves the mask out of the transcript.", _key(rogue, late_mask, _OFFSET)),
    ):
        yield judged(f"key-{name}", catches, given, Check.KEY_PROOF)
    yield judged("key-identity", "Accepts a key that hides nothing.", _proven_key(0, 0), Check.IDENTITY_KEY)
    yield from _misspelt("key", true, 1, "key", "proof")


class _WithoutInputs(shuffle.ShuffleStatement):
    def parts(self) -> dict[str, bytes]:
        return {label: data for label, data in super().parts().items() if label != "inputs"}


def _shuffle(inputs: Sequence[Ciphertext], outputs: Sequence[Ciphertext], omit_inputs: bool = False) -> Json:
    kind = _WithoutInputs if omit_inputs else shuffle.ShuffleStatement
    statement = kind(_SHUFFLER_CONTEXT, _points(_JOINT), _encoded(inputs), _encoded(outputs))
    proof = shuffle.Prover(statement, _WITNESS).prove(Entropy("vectors/blind/shuffle"))
    if omit_inputs:
        # Once x is known, two inputs can change and keep the weighted sum.
        x = shuffle.challenges(statement, proof.points)[0]
        (a_1, b_1), (a_2, b_2), *rest = inputs
        inputs = [(a_1, b_1 + x), (a_2, b_2 - 1), *rest]
    decks = {"inputs": _encoded(inputs).hex(), "deck": statement.outputs.hex()}
    return {"op": "verify-shuffle", **_PLACE, "keys": _KEYS, **decks, "proof": proof.encode().hex()}


def _shuffle_drafts() -> Iterator[Draft]:
    outputs = (a, b), second, *rest = _mixed(_DECK)
    true = _shuffle(_DECK, outputs)
    yield judged("shuffle-true", "Takes the inputs' first points for the identity.", true, None)
    yield judged("shuffle-first", "Refuses the identity in an input.", _shuffle(_PUBLIC_DECK, _DECK), None)
    yield _asked_for_challenges("shuffle", true)
    yield from _replays("shuffle", true, Check.SHUFFLE_1)
    same_sum = [_points(_SECRETS[0] + 1).hex(), _points(_SECRETS[1] - 1).hex(), _KEYS[2]]
    for name, catches, given in (
        ("of-other-holders", "Leaves the holders' keys out of the context.", true | {"keys": same_sum}),
        ("of-reordered-holders", "Sorts the keys by their bytes.", true | {"keys": _KEYS[::-1]}),
        ("inputs-chosen-after-x", "Leaves the inputs out of the transcript.", _shuffle(_DECK, outputs, True)),
    ):
        yield judged(f"shuffle-{name}", catches, given, Check.SHUFFLE_1)
    for name, catches, false in (
        ("copies-a-ciphertext", "Skips equation 7.", [second, second, *rest]),
        ("changes-a-first-point", "Tests only the second half of equation 7.", [(a + 1, b), second, *rest]),
        ("changes-a-second-point", "Tests only the first half of equation 7.", [(a, b + 1), second, *rest]),
        ("under-the-own-key", "Uses the shuffler's key for the joint key.", _mixed(_DECK, _X)),
        ("skips-the-one-before", "Starts every shuffle from the input deck.", _DECK),
    ):
        yield judged(f"shuffle-{name}", catches, _shuffle(_DECK, false), Check.SHUFFLE_7)
    cancelled = true | {"keys": [_KEYS[0], _points(-_SECRETS[0]).hex()]}
    yield judged("shuffle-identity-key", "Tests each key, but not their sum.", cancelled, Check.IDENTITY_KEY)
    yield from _misspelt("shuffle", true, 9, "deck", "proof")


class _Shares:
    """A share proof in the making. A forger changes its fields before or after it asks for the challenges."""

    def __init__(self, deck: Sequence[Ciphertext] = _DECK[:3], secret: int = _X) -> None:
        self.key, self.deck, self.secret = _X, list(deck), secret
        self.positions = _POSITIONS[: len(deck)]
        self.shares = [secret * first for first, _ in deck]
        self.masks = [_NONCE, 0]
        self.response = 0

    def challenges(self, omit: str = "") -> list[int]:
        parts = {
            "context": _SEAT_CONTEXT,
            "key": _points(self.key),
            "positions": b"".join(map(u32, self.positions)),
            "ciphertexts": _encoded(self.deck),
            "shares": _points(*self.shares),
        }
        return _challenges("shares", parts, _points(*self.masks), len(self.deck), omit)

    def proved(self, omit: str = "", second_nonce: int = _NONCE) -> "_Shares":
        weights = self.challenges(omit)[:-1]
        self.masks[1] = second_nonce * group.inner(weights, [first for first, _ in self.deck])
        self.response = second_nonce + self.challenges(omit)[-1] * self.secret
        return self

    def shifted(self, *amounts: int) -> "_Shares":
        for place, amount in enumerate(amounts):
            self.shares[place] += amount
        return self

    @property
    def given(self) -> Json:
        return {
            "op": "verify-shares",
            **_PLACE,
            "key": _points(self.key).hex(),
            "positions": list(self.positions),
            "ciphertexts": _encoded(self.deck).hex(),
            "points": _points(*self.shares).hex(),
            "proof": (_points(*self.masks) + group.encode_scalars([self.response])).hex(),
        }


def _late_shares() -> Iterator[tuple[str, _Shares]]:
    """False shares that would pass if the transcript left out one part, which is chosen last."""
    forged = _Shares(secret=_OFFSET).proved("key", _OTHER_NONCE)
    forged.key = divide(forged.response - _NONCE, forged.challenges("key")[-1])
    yield "key", forged

    forged = _Shares(_DECK[:1]).shifted(1).proved("ciphertexts")
    w, c = forged.challenges("ciphertexts")
    forged.deck = [(divide(forged.masks[1] + c * w * forged.shares[0], forged.response * w), _DECK[0][1])]
    yield "ciphertexts", forged

    forged = _Shares().proved("shares")
    w_1, w_2, *_ = forged.challenges("shares")
    yield "shares", forged.shifted(w_2, -w_1)

    forged = _Shares().shifted(1).proved("masks")
    w_1, *_, c = forged.challenges("masks")
    forged.masks[1] -= c * w_1
    yield "masks", forged


def _share_drafts() -> Iterator[Draft]:
    honest = _Shares().proved()
    true = honest.given
    yield judged("shares-true", "Refuses a true proof.", true, None)
    yield judged("shares-of-1-card", "Drops a single card's weight.", _Shares(_DECK[:1]).proved().given, None)
    bare = _Shares([_PUBLIC_DECK[0], _DECK[0]]).proved().given
    yield judged("shares-with-the-identity", "Refuses the identity as a share.", bare, None)
    yield _asked_for_challenges("shares", true, honest.challenges())
    yield from _replays("shares", true, Check.SHARE_1)
    other_cards = _encoded([(first, second + 1) for first, second in honest.deck]).hex()
    for name, catches, given in (
        ("by-another-secret", "Skips equation 1.", _Shares(secret=_OFFSET).proved().given),
        (
            "of-other-positions",
            "Leaves the positions out of the transcript.",
            true | {"positions": [0, 2, 44]},
        ),
        (
            "of-other-cards",
            "Absorbs only each ciphertext's first point.",
            true | {"ciphertexts": other_cards},
        ),
        *(
            (f"with-late-{part}", f"Leaves the {part} out of the transcript.", forged.given)
            for part, forged in _late_shares()
        ),
    ):
        yield judged(f"shares-{name}", catches, given, Check.SHARE_1)
    for name, catches, forged in (
        ("first-false", "Skips equation 2.", _Shares().shifted(1)),
        ("last-false", "Tests only the first share.", _Shares().shifted(0, 0, 1)),
        ("errors-cancel", "Sums the shares without weights.", _Shares().shifted(1, -1)),
    ):
        yield judged(f"shares-{name}", catches, forged.proved().given, Check.SHARE_2)
    yield from _misspelt("shares", true, 2, "points", "proof")
    for name, points in (("too-many", true["points"] + "00" * 32), ("too-few", true["points"][:-64])):
        yield judged(
            f"shares-{name}", "Does not count the points.", true | {"points": points}, Check.ENCODING
        )


def _openings() -> Iterator[Draft]:
    ciphertext, card = _DECK[0], _CARDS[_WITNESS.sources[0]]
    shares = [secret * ciphertext[0] for secret in _SECRETS]
    for name, catches, given_shares, cards, opened in (
        ("a-card", "Adds the shares, or gives a card's place for its id.", shares, _CARDS, card),
        ("without-one-share", "Guesses a card.", shares[1:], _CARDS, None),
        ("a-card-of-another-batch", "Looks among all the game's cards.", shares, (0, 1, 107), None),
        ("card-0", "Takes the id 0 for no card.", [shares[0] + card, *shares[1:]], (0, card), 0),
    ):
        given = {"op": "open", "ciphertext": _encoded([ciphertext]).hex(), "cards": list(cards)}
        given["shares"] = [_points(share).hex() for share in given_shares]
        yield Draft(f"open-{name}", catches, given, {"card": opened})


def _table_codes() -> Iterator[Draft]:
    def asked(*slots: Sequence[int]) -> Json:
        logged = [
            [{"slot": slot, "point": _points(secret * (slot + 1)).hex()} for slot in own]
            for secret, own in zip(_SECRETS, slots, strict=True)
        ]
        return {"op": "table-code", "lock": _LOCK.hex(), "keys": _KEYS, "logged": logged}

    yield Draft("table-code", "Hashes other parts.", asked([1, 2], [0, 2], [0, 1]))
    yield Draft(
        "table-code-sorts-slots", "Takes the shares as they were logged.", asked([10, 2], [1, 0], [0])
    )
    catches = "Gives a code that the dealer could foresee."
    yield Draft("table-code-lacks-a-holder", catches, asked([1], [], [0]), {"table_code": None})
