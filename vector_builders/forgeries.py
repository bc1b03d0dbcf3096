"""Forged proofs of false statements, which show that every check and every part of a transcript is needed.

Each forgery depends only on the `Random` that it is given. The dealer's real code has no way to make one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from fairdeal.crypto import decryption, elgamal, shuffle
from fairdeal.crypto.batch import Openings, verify_batch
from fairdeal.crypto.deck import DeckProver, SecretDeck
from fairdeal.crypto.decryption import Opened
from fairdeal.crypto.hashing import Random
from fairdeal.crypto.interface import ORDER
from fairdeal.simulation.forgeries import DuplicateDeck, late_beta, shortfall


@dataclass(frozen=True)
class Forgery:
    """The arguments of `verify_batch`, of which at least one proof is forged."""

    context: bytes
    key: bytes
    cards: tuple[int, ...]
    encrypted: bytes
    shuffle_proof: bytes
    openings: Openings = ()

    def verify(self) -> None:
        """Give the forgery to the real verifier."""
        verify_batch(self.context, self.key, self.cards, self.encrypted, self.shuffle_proof, self.openings)


def divide(numerator: int, denominator: int) -> int:
    return numerator * pow(denominator, -1, ORDER) % ORDER


class _FalseExponent(DeckProver):
    """Commits to a b₁ that makes up the shortfall. That satisfies check 7, but the product is now wrong."""

    def exponents(self, x: int) -> list[int]:
        self.x = x
        b = super().exponents(x)
        b[0] += divide(shortfall(self.deck, x), elgamal.card_scalar(self.deck.order[0]))
        return b


class _OtherFactors(_FalseExponent):
    """Proves the product of the true exponents' factors, which are not the committed ones."""

    def factors_and_products(self, b: Sequence[int], y: int, z: int) -> tuple[list[int], list[int]]:
        return super().factors_and_products(DeckProver.exponents(self, self.x), y, z)


class _ScaledProducts(_FalseExponent):
    """Starts the running products from whatever value makes them end right."""

    def factors_and_products(self, b: Sequence[int], y: int, z: int) -> tuple[list[int], list[int]]:
        a, p = super().factors_and_products(b, y, z)
        scale = divide(shuffle.expected_product(self.x, y, z, len(a)), p[-1])
        return a, [scale * product % ORDER for product in p]


_Forger = Callable[[SecretDeck, shuffle.ShuffleStatement, Random], shuffle.Proof]


def _proved_by(prover: type[DeckProver]) -> _Forger:
    return lambda deck, statement, random: prover(deck, statement).prove(random)


def _late_product(deck: SecretDeck, statement: shuffle.ShuffleStatement, random: Random) -> shuffle.Proof:
    """Overwrites the last running product with the one that is expected."""
    proof = _FalseExponent(deck, statement).prove(random)
    x, y, z, e = shuffle.challenges(statement, proof.points)
    return proof._replace(p_t=[*proof.p_t[:-1], e * shuffle.expected_product(x, y, z, statement.n)])


def _late_exponent(deck: SecretDeck, statement: shuffle.ShuffleStatement, random: Random) -> shuffle.Proof:
    """Commits to the true exponents, and makes up the shortfall in the response f₁."""
    proof = DeckProver(deck, statement).prove(random)
    x, _, _, e = shuffle.challenges(statement, proof.points)
    extra = divide(e * shortfall(deck, x), elgamal.card_scalar(deck.order[0]))
    tau = proof.tau - extra * deck.witness.randomisers[0]
    return proof._replace(f=[proof.f[0] + extra, *proof.f[1:]], tau=tau)


_SHUFFLE_FORGERS: dict[str, _Forger] = {
    "shuffle-1": _proved_by(_OtherFactors),
    "shuffle-2": _late_product,
    "shuffle-3": _proved_by(_ScaledProducts),
    "shuffle-4": _proved_by(_FalseExponent),
    "shuffle-5": _late_exponent,
    "shuffle-6": late_beta,
    "shuffle-7": _proved_by(DeckProver),
}

CHECKS = (*_SHUFFLE_FORGERS, "decryption-1", "decryption-2")


def forge(check: str, context: bytes, cards: Sequence[int], random: Random) -> Forgery:
    """A batch that only `check`, one of `CHECKS`, rejects: it has a card twice, or opens a false card."""
    if check in _SHUFFLE_FORGERS:
        duplicate = DuplicateDeck(random(32), cards)
        forged = _SHUFFLE_FORGERS[check](duplicate, duplicate.statement(context), random)
        return Forgery(context, duplicate.key, duplicate.cards, duplicate.encrypted, forged.encode())
    deck = SecretDeck(random(32), cards)
    claim = Opened(0, 0, deck.order[1])
    # Under this other key, the first ciphertext really does decrypt to the claimed card.
    other_key = deck.secret_key + divide(deck.order[0] - claim.card, deck.witness.randomisers[0])
    key = {"decryption-1": other_key, "decryption-2": deck.secret_key}[check]
    return _with_opening(
        deck, decryption.DecryptionStatement(context, deck.key, deck.encrypted, [claim]), key, random
    )


def _with_opening(
    deck: SecretDeck, statement: decryption.DecryptionStatement, key: int, random: Random
) -> Forgery:
    opening = statement.opened, decryption.prove(statement, key, deck.witness.randomisers, random)
    proof = deck.prove_shuffle(statement.context, random)
    return Forgery(statement.context, deck.key, deck.cards, deck.encrypted, proof, [opening])


class _WithoutOutputs(shuffle.ShuffleStatement):
    def parts(self) -> dict[str, bytes]:
        return {label: data for label, data in super().parts().items() if label != "outputs"}


class _WithoutCards(decryption.DecryptionStatement):
    def parts(self) -> dict[str, bytes]:
        return {label: data for label, data in super().parts().items() if label != "cards"}


def forge_unhashed_outputs(context: bytes, cards: Sequence[int], random: Random) -> Forgery:
    """A batch of three or more cards that would pass if the transcript left out the output deck.

    The deck is chosen after the proof: its first card copies its third, and its second becomes the
    meaningless value that keeps the weighted sum.
    """
    secret = random(32)
    honest, false = SecretDeck(secret, cards), SecretDeck(secret, cards)
    proof = DeckProver(honest, _WithoutOutputs(context, honest.key, honest.cards, b"")).prove(random)
    false.order[0] = honest.order[2]
    false.order[1] += divide(proof.f[0] * (honest.order[0] - honest.order[2]), proof.f[1])
    return Forgery(context, false.key, false.cards, false.encrypted, proof.encode())


def forge_unhashed_cards(context: bytes, cards: Sequence[int], random: Random) -> Forgery:
    """A batch whose opening would pass if the transcript left out the claimed cards.

    The claims are chosen after the weights: the first names another card of the deck, and the second is
    the meaningless id that keeps the weighted sum.
    """
    deck = SecretDeck(random(32), cards)
    first, second = deck.order[:2]
    true = _WithoutCards(context, deck.key, deck.encrypted, [Opened(0, 0, first), Opened(1, 1, second)])
    w = decryption.Rounds(true).weights
    balance = (second + divide(w[0] * (first - second), w[1])) % ORDER
    false = replace(true, opened=[Opened(0, 0, second), Opened(1, 1, balance)])
    return _with_opening(deck, false, deck.secret_key, random)
