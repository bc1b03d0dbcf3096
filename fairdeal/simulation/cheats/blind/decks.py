"""Cheats with a key, a shuffle or a share. Each comes with the best proof that its maker can give."""

from fairdeal.core.joint_deck import joint_deck
from fairdeal.core.messages import Entry, ProvenKey, to_base64
from fairdeal.crypto import elgamal, group, shares, shuffle
from fairdeal.simulation.cheats.base import ACCOMPLICE, VICTIM
from fairdeal.simulation.cheats.blind.base import BlindCheat
from fairdeal.text import Text


class RogueKey(BlindCheat):
    description = Text(
        "a seat chooses its key to cancel the others, so that it alone could read every card",
        "某个座位挑选了一个能抵消其他密钥的密钥，好让自己独自看到每一张牌",
    )

    def play_dishonestly(self) -> bool:
        self.start_deal()
        keys: list[ProvenKey] = [
            {"seat": seat, "key": sent["key"], "proof": sent["proof"]}
            for seat, sent in self._inbox
            if sent["type"] == "key"
        ]
        *others, rogue = keys
        cancelled = bytes.fromhex("".join(item["key"] for item in others))
        rogue["key"] = group.encode_sum(bytes.fromhex(rogue["key"]), less=cancelled).hex()
        return self.end_with([{"type": "keys", "keys": keys}])


class BadShuffle(BlindCheat):
    description = Text(
        "the last seat's shuffle drops one card and copies another",
        "最后一个座位洗牌时丢掉一张牌，复制了另一张",
    )

    def play_dishonestly(self) -> bool:
        self.start_deal()
        last = max(self.players)
        self.play_until("shuffle", last)
        deck, count = joint_deck(self.log.batch), len(self.log.batch.cards)
        assert isinstance(deck.latest, bytes)
        if count < 2:
            return False
        sources = self.rng.sample(range(count), count)
        sources[0] = sources[1]
        randomisers = group.derive_scalars(count, "deck-randomisers", self.entropy(32))
        copied = elgamal.encrypt_again(deck.latest, deck.key, sources, randomisers)
        statement = shuffle.ShuffleStatement(deck.shuffler_context(last), deck.key, deck.latest, copied)
        proof = shuffle.Prover(statement, shuffle.Witness(sources, randomisers)).prove(self.entropy)
        return self.end_with([_shuffle_entry(last, copied, proof.encode())])


class SkipMyShuffle(BlindCheat):
    description = Text(
        "the deck goes on without seat 0's shuffle, so that the others know its order",
        "牌堆跳过了座位 0 的洗牌，其他人因此知道牌序",
    )

    def play_dishonestly(self) -> bool:
        self.start_deal()
        self.play_until("shuffle", VICTIM)
        deck = joint_deck(self.log.batch)
        latest, forged = deck.latest, []
        for seat in sorted(self.players.keys() - {VICTIM}):
            latest, proof = self.key_of(seat).shuffle(
                deck.shuffler_context(seat), deck.key, latest, self.entropy
            )
            forged.append(_shuffle_entry(seat, latest, proof))
        return self.end_with(forged)


class FalseShare(BlindCheat):
    description = Text(
        "a seat gives a false share, which makes a card read as another",
        "某个座位给出假的解密份额，让一张牌被读成另一张",
    )

    def play_dishonestly(self) -> bool:
        self.start_deal()
        if not self.play_until("share", ACCOMPLICE) or len(self.log.batches) > 1:
            return False
        view, deck, key = self.log.view, joint_deck(self.log.batch), self.key_of(ACCOMPLICE)
        slots = sorted(view.owed[ACCOMPLICE])
        victims_first = sorted(slots, key=lambda slot: view.private.get(slot) != VICTIM)
        altered = next((slot for slot in victims_first if self._next_card_differs(slot)), None)
        if altered is None:
            return False
        # With G taken off one share, its card reads as the next in the list, whichever card it is.
        one = group.encode_base_multiples([1])
        points = b"".join(
            group.encode_sum(key.shares_of(deck.ciphertexts([slot])), less=one if slot == altered else b"")
            for slot in slots
        )
        proof = key.prove_shares(deck.positions(slots), deck.ciphertexts(slots), points, self.entropy)
        false: Entry = {
            "type": "shares",
            "seat": ACCOMPLICE,
            "slots": slots,
            "points": to_base64(points),
            "proofs": to_base64(proof),
        }
        return self.end_with([false])

    def _next_card_differs(self, slot: int) -> bool:
        """A real cheat would have to try its luck. The demo looks, so that its description is true."""
        batch, faces = self.log.batch, self.log.match.game.faces
        ciphertext = joint_deck(batch).ciphertexts([slot])
        every_share = [self.key_of(seat).shares_of(ciphertext) for seat in self.players]
        card = shares.card_of(ciphertext, every_share, tuple(batch.cards))
        assert card is not None
        return card + 1 < len(faces) and faces[card + 1] != faces[card]


def _shuffle_entry(seat: int, deck: bytes, proof: bytes) -> Entry:
    return {"type": "shuffle", "seat": seat, "deck": to_base64(deck), "proof": to_base64(proof)}
