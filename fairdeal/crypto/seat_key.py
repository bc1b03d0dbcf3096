"""A device's side of a batch at a blind table: its part of the key, its shuffle and its shares."""

from collections.abc import Sequence

from fairdeal.crypto import elgamal, group, rolls, shares, shuffle
from fairdeal.crypto.hashing import Random, digest


class SeatKey:
    """All that one seat's 32-byte secret gives for the batch with this lock. Only `key` may be shown."""

    def __init__(self, secret: bytes, lock: bytes, seat: int) -> None:
        (self._x,) = group.derive_scalars(1, "seat-key", secret, lock)
        self._context = shares.seat_context(lock, seat)
        self.key = group.encode_base_multiples([self._x])

    def prove_key(self, random: Random) -> bytes:
        transcript = shares.KeyStatement(self._context, self.key).transcript()
        (k,) = transcript.nonces(1, group.encode_scalars([self._x]), random)
        mask = group.encode_base_multiples([k])
        return mask + group.encode_scalars([k + shares.last_challenge(transcript, mask) * self._x])

    def shuffle(
        self, context: bytes, joint_key: bytes, inputs: bytes | tuple[int, ...], random: Random
    ) -> tuple[bytes, bytes]:
        """The deck in a new order and encrypted again, and the proof of that."""
        before = inputs if isinstance(inputs, bytes) else elgamal.public_deck(inputs)
        # The order stays unknown to the others even if `random` is stuck.
        seed = digest("shuffle-secret", group.encode_scalars([self._x]), before, random(32))
        count = len(before) // 64
        randomisers = group.derive_scalars(count, "deck-randomisers", seed)
        witness = shuffle.Witness(rolls.permutation(seed, count), randomisers)
        deck = elgamal.encrypt_again(before, joint_key, witness.sources, randomisers)
        statement = shuffle.ShuffleStatement(context, joint_key, inputs, deck)
        return deck, shuffle.Prover(statement, witness).prove(random).encode()

    def shares_of(self, ciphertexts: bytes) -> bytes:
        """Each one opens its card to whoever has the other seats' shares."""
        backend = group.backend()
        firsts = group.decode_points(shares.first_points(ciphertexts), len(ciphertexts) // 64)
        return backend.encode([backend.multiscalar([self._x], [first]) for first in firsts])

    def prove_shares(
        self, positions: Sequence[int], ciphertexts: bytes, points: bytes, random: Random
    ) -> bytes:
        """It does not check that `points` are the true shares."""
        backend = group.backend()
        statement = shares.SharesStatement(self._context, self.key, tuple(positions), ciphertexts, points)
        transcript, weights = statement.transcript()
        (k,) = transcript.nonces(1, group.encode_scalars([self._x]), random)
        firsts = group.decode_points(shares.first_points(ciphertexts), len(positions))
        weighted = backend.multiscalar_vartime(weights, firsts)
        masks = group.encode_base_multiples([k]) + backend.encode([backend.multiscalar([k], [weighted])])
        return masks + group.encode_scalars([k + shares.last_challenge(transcript, masks) * self._x])

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"
