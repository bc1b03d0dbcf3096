"""Checks 25 to 33, 67 to 69, 72 and 73: a batch's deck at a blind table, which its seats shuffle and open."""

from base64 import b64decode
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any, TypeVar

from fairdeal.core import checks
from fairdeal.core.batch import Batch, BatchPhase
from fairdeal.core.checks import Check, Fault
from fairdeal.core.messages import BatchProofs, Keys, Shuffle
from fairdeal.crypto import elgamal, shares, shuffle
from fairdeal.crypto.equations import Equations
from fairdeal.crypto.errors import ProofError
from fairdeal.crypto.seat_key import SeatKey
from fairdeal.games.base import BlindTerms

Statement = TypeVar("Statement", bound=Hashable)

_add_shuffle = partial(shuffle.add_equations, decode=elgamal.decode_recent_deck)


class JointDeck:
    """`keys` and `shuffles` have what each seat has logged, and `given` its share of each slot."""

    def __init__(self, terms: BlindTerms, batch: Batch) -> None:
        rolls = terms.rolls_in_opening if batch.number == 1 else terms.rolls_later or not batch.cards
        self.phases: list[BatchPhase] = ["keys", "shuffle"] if batch.cards else []
        self.phases += ["commit", "reveal", "ordered"] if rolls else ["ordered"]
        self.fits_lock = batch.lock["deck"] is None
        self.keys: dict[int, bytes] = {}
        self.key = b""
        self.shuffles: dict[int, bytes] = {}
        self.given: dict[int, dict[int, bytes]] = {seat: {} for seat in batch.seats}
        self._cards = tuple(batch.cards)
        self.latest: bytes | tuple[int, ...] = self._cards
        """The deck that the next shuffle starts from."""
        self._lock = bytes.fromhex(batch.hash)
        self._number = batch.number
        self._first_slot = batch.first_slot

    def claimed_cards(self, proofs: BatchProofs) -> dict[int, int]:
        return {}

    def add_equations(self, equations: Equations, proofs: BatchProofs) -> None:
        """Its proofs are all in the log."""

    @property
    def next_shuffler(self) -> int | None:
        return next((seat for seat in self.keys if seat not in self.shuffles), None)

    def take_keys(self, entry: Keys) -> None:
        # 67. Every asked seat has one key. A seat without one could keep no card to itself.
        seats = [item["seat"] for item in entry["keys"]]
        checks.require(seats == list(self.given), Check.KEY_SEATS, batch=self._number)
        for item in entry["keys"]:
            self.check_key(item["seat"], item["key"], item["proof"])
        keys = {item["seat"]: bytes.fromhex(item["key"]) for item in entry["keys"]}
        joint = shares.joint_key(list(keys.values()))
        with self._blaming(None):
            elgamal.decode_key(joint)
        self.keys, self.key = keys, joint

    def check_key(self, seat: int, key: str, proof: str) -> None:
        statement = shares.KeyStatement(shares.seat_context(self._lock, seat), bytes.fromhex(key))
        self._check(shares.add_key_equation, statement, b64decode(proof), seat)

    def take_shuffle(self, entry: Shuffle) -> None:
        seat, deck = entry["seat"], b64decode(entry["deck"])
        # 69. The seats shuffle in order, so that none is left out.
        checks.require(seat == self.next_shuffler, Check.SHUFFLER, self.next_shuffler, self._number)
        statement = shuffle.ShuffleStatement(self.shuffler_context(seat), self.key, self.latest, deck)
        self._check(_add_shuffle, statement, b64decode(entry["proof"]), seat)
        self.latest = self.shuffles[seat] = deck

    def shuffler_context(self, seat: int) -> bytes:
        return shares.shuffler_context(self._lock, list(self.keys.values()), seat)

    def check_shares(self, seat: int, slots: Sequence[int], points: bytes, proof: bytes) -> None:
        context, positions = shares.seat_context(self._lock, seat), self.positions(slots)
        statement = shares.SharesStatement(
            context, self.keys[seat], positions, self.ciphertexts(slots), points
        )
        self._check(shares.add_share_equations, statement, proof, seat)

    def positions(self, slots: Sequence[int]) -> tuple[int, ...]:
        return tuple(slot - self._first_slot for slot in slots)

    def ciphertexts(self, slots: Sequence[int]) -> bytes:
        deck = self.latest
        assert isinstance(deck, bytes)
        return b"".join([deck[64 * at : 64 * at + 64] for at in self.positions(slots)])

    def lacking(self, slot: int) -> list[int]:
        """The seats that have not given their share of a slot."""
        return [seat for seat in self.keys if slot not in self.given[seat]]

    def card(self, slot: int, own: SeatKey | None = None) -> int | None:
        """The card that the logged shares of a slot give, together with the share of `own`."""
        ciphertext = self.ciphertexts([slot])
        logged = [given[slot] for given in self.given.values() if slot in given]
        unlogged = [own.shares_of(ciphertext)] if own else []
        return shares.card_of(ciphertext, logged + unlogged, self._cards)

    def own_key(self, seat: int, secret: str | None) -> SeatKey | None:
        """What a device's secret gives, if that is the key which is logged for its seat."""
        own = None if secret is None else SeatKey(bytes.fromhex(secret), self._lock, seat)
        return own if own and own.key == self.keys.get(seat) else None

    def _check(
        self,
        add: Callable[[Equations, Statement, bytes], object],
        statement: Statement,
        proof: bytes,
        seat: int,
    ) -> None:
        if _holds(add, statement, proof):
            return
        equations = Equations()
        with self._blaming(seat):
            add(equations, statement, proof)
            equations.check()

    @contextmanager
    def _blaming(self, seat: int | None) -> Iterator[None]:
        try:
            yield
        except ProofError as error:
            raise Fault(Check.of_proof(error.check), seat, self._number) from None


def joint_deck(batch: Batch) -> JointDeck:
    assert isinstance(batch.deck, JointDeck)
    return batch.deck


@lru_cache(maxsize=256)
def _holds(add: Callable[[Equations, Any, bytes], object], statement: Hashable, proof: bytes) -> bool:
    """One process replays a log several times: to follow it, to verify it, and to tell of it."""
    equations = Equations()
    try:
        add(equations, statement, proof)
    except ProofError:
        return False
    return equations.holds()
