"""Shuffle and decryption proofs on small decks: true, forged, replayed and badly encoded."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fairdeal.conformance.answer import scalar_hex
from fairdeal.conformance.vectors import Json
from fairdeal.core.checks import Check
from fairdeal.crypto.deck import SecretDeck
from fairdeal.crypto.decryption import Opened
from fairdeal.crypto.interface import ORDER
from fairdeal.simulation.table import Entropy
from vector_builders import forgeries
from vector_builders.draft import Draft, little
from vector_builders.forgeries import Forgery

_CONTEXT, _OTHER_CONTEXT = Entropy("vectors/context")(32), Entropy("vectors/other context")(32)
_CARDS = tuple(range(5))
_NO_CARD = 1000
TOP_BIT = 2**255


def _random(name: str) -> Entropy:
    return Entropy(f"vectors/proofs/{name}")


def _deck(cards: Sequence[int] = _CARDS) -> SecretDeck:
    return SecretDeck(_random("deck")(32), cards)


def _proved(deck: SecretDeck, opened: Sequence[Opened] = ()) -> Forgery:
    random = _random("nonces")
    openings = [(opened, deck.prove_openings(_CONTEXT, opened, random))] if opened else []
    proof = deck.prove_shuffle(_CONTEXT, random)
    return Forgery(_CONTEXT, deck.key, deck.cards, deck.encrypted, proof, openings)


def plus(data: bytes, item: int, amount: int) -> bytes:
    """Add to the number that one 32-byte item spells."""
    start, end = 32 * item, 32 * (item + 1)
    return data[:start] + little(int.from_bytes(data[start:end], "little") + amount) + data[end:]


def _statement(batch: Forgery) -> Json:
    return {
        "op": "verify",
        "context": batch.context.hex(),
        "key": batch.key.hex(),
        "deck": batch.encrypted.hex(),
    }


def judged(name: str, catches: str, given: Json, check: Check | None) -> Draft:
    return Draft(name, catches, given, {"code": check.code if check else None}, check)


def _shuffle(name: str, catches: str, batch: Forgery, check: Check | None = None) -> Draft:
    given = _statement(batch) | {"cards": list(batch.cards), "proof": batch.shuffle_proof.hex()}
    return judged(name, catches, given, check)


def _opening(name: str, catches: str, batch: Forgery, check: Check | None = None) -> Draft:
    ((opened, proof),) = batch.openings
    claims = [claim._asdict() | {"card": scalar_hex(claim.card)} for claim in opened]
    return judged(name, catches, _statement(batch) | {"opened": claims, "proof": proof.hex()}, check)


def _challenges(true: Draft) -> Draft:
    return Draft("challenges", "Absorbs other parts, or in another order.", true.input | {"op": "challenges"})


def shuffle_drafts() -> Iterator[Draft]:
    good = _proved(_deck())
    yield (true := _shuffle("true-5-cards", "Refuses a true proof.", good))
    yield _challenges(true)
    yield _shuffle("true-2-cards", "Mishandles the smallest deck.", _proved(_deck((0, 1))))
    yield _shuffle("true-52-cards", "Refuses a true proof.", _proved(_deck(range(52))))
    yield _shuffle("true-with-gaps", "Takes the ids to be 0 to n − 1.", _proved(_deck((3, 17, 18, 107))))
    for number in range(1, 8):
        forged = forgeries.forge(f"shuffle-{number}", _CONTEXT, _CARDS, _random(str(number)))
        check = Check[f"SHUFFLE_{number}"]
        yield _shuffle(f"duplicate-card-{number}", f"Skips equation {number}.", forged, check)
    weak = forgeries.forge_unhashed_outputs(_CONTEXT, _CARDS, _random("weak"))
    yield _shuffle("weak-fiat-shamir", "Leaves the deck out of the transcript.", weak, Check.SHUFFLE_1)
    replayed = replace(good, context=_OTHER_CONTEXT)
    yield _shuffle("replayed", "Leaves the context out of the transcript.", replayed, Check.SHUFFLE_1)
    stranger, keyless = _deck(), _deck()
    stranger.order[0], keyless.secret_key = _NO_CARD, 0
    yield _shuffle("point-of-no-card", "Trusts the deck's contents.", _proved(stranger), Check.SHUFFLE_7)
    yield _shuffle("identity-key", "Accepts a key that hides nothing.", _proved(keyless), Check.IDENTITY_KEY)
    proof = good.shuffle_proof
    for name, catches, batch in (
        ("scalar-not-reduced", "Reduces a scalar.", replace(good, shuffle_proof=plus(proof, 9, ORDER))),
        ("point-top-bit", "Ignores bit 255.", replace(good, shuffle_proof=plus(proof, 2, TOP_BIT))),
        ("deck-top-bit", "Ignores bit 255.", replace(good, encrypted=plus(good.encrypted, 1, TOP_BIT))),
        ("key-top-bit", "Ignores bit 255.", replace(good, key=plus(good.key, 0, TOP_BIT))),
        ("proof-too-long", "Ignores trailing bytes.", replace(good, shuffle_proof=proof + bytes(32))),
        ("proof-too-short", "Reads past the end.", replace(good, shuffle_proof=proof[:-32])),
        ("deck-too-long", "Ignores extra cards.", replace(good, encrypted=good.encrypted + bytes(64))),
    ):
        yield _shuffle(name, catches, batch, Check.ENCODING)


def decryption_drafts() -> Iterator[Draft]:
    deck = _deck()
    claims = [Opened(position, place, deck.order[place]) for position, place in enumerate((3, 0, 4, 1, 2))]
    good = _proved(deck, claims)
    proof = good.openings[0][1]
    yield (true := _opening("true-5-cards", "Confuses positions with places.", good))
    yield _challenges(true)
    yield _opening("true-1-card", "Drops the weight of a single card.", _proved(deck, claims[2:3]))
    for number, check in enumerate((Check.DECRYPTION_1, Check.DECRYPTION_2), 1):
        forged = forgeries.forge(f"decryption-{number}", _CONTEXT, _CARDS, _random(check.name))
        yield _opening(f"false-card-{number}", f"Skips equation {number}.", forged, check)
    first, second = claims[:2]
    swapped = _proved(deck, [first._replace(card=second.card), second._replace(card=first.card)])
    yield _opening("cards-swapped", "Sums the cards without weights.", swapped, Check.DECRYPTION_2)
    stranger = _deck()
    stranger.order[first.place] = _NO_CARD
    yield _opening("point-of-no-card", "Trusts the claim.", _proved(stranger, claims), Check.DECRYPTION_2)
    weak = forgeries.forge_unhashed_cards(_CONTEXT, _CARDS, _random("weak"))
    moved = [*claims[:-1], claims[-1]._replace(position=7)]
    for name, part, batch in (
        ("weak-fiat-shamir", "claimed cards", weak),
        ("replayed", "context", replace(good, context=_OTHER_CONTEXT)),
        ("other-position", "positions", replace(good, openings=[(moved, proof)])),
    ):
        yield _opening(name, f"Leaves the {part} out of the transcript.", batch, Check.DECRYPTION_1)
    for name, catches, changed in (
        ("scalar-not-reduced", "Reduces a scalar.", plus(proof, 2, ORDER)),
        ("point-top-bit", "Ignores bit 255.", plus(proof, 1, TOP_BIT)),
        ("proof-too-long", "Ignores trailing bytes.", proof + bytes(32)),
    ):
        yield _opening(name, catches, replace(good, openings=[(claims, changed)]), Check.ENCODING)
