"""Turns an ended deal into its signed exports, one for each seat and one for the public."""

from collections.abc import Sequence

from fairdeal.core import hashes
from fairdeal.core.batch import Batch
from fairdeal.core.messages import (
    VERSION,
    BatchProofs,
    Bundle,
    ExportedDeal,
    Header,
    Opening,
    to_base64,
)
from fairdeal.crypto.decryption import Opened
from fairdeal.crypto.hashing import Random
from fairdeal.dealer.keys import DealerKey, sign
from fairdeal.dealer.private_deal import PrivateDeal


class Exporter:
    """The shuffle proofs and the public openings are made once, and shared by all exports."""

    def __init__(self, private: PrivateDeal, key: DealerKey, random: Random) -> None:
        self.private = private
        self.key = key
        self.random = random
        self._shared: dict[int, BatchProofs] = {}

    def export(self, seat: int | None) -> ExportedDeal:
        logged = [record for record in self.private.records if record["type"] == "entry"]
        moves = [record for record in logged if record["entry"]["type"] == "move"]
        shuffled = [] if self.private.match.blind else [b for b in self.private.log.batches if b.cards]
        deal: ExportedDeal = {
            "log": [record["entry"] for record in logged],
            "shown": [slot for move in moves if move["secret"] is None for slot in move["slots"]],
            "hidden": [{"slots": m["slots"], "salt": m["secret"]} for m in moves if m["secret"] is not None],
            "batches": [self.proofs(batch, seat) for batch in shuffled],
            "signature": "",
        }
        deal["signature"] = sign(self.key, hashes.deal_message(self.private.match.hash, seat, deal))
        return deal

    def proofs(self, batch: Batch, seat: int | None) -> BatchProofs:
        cards = [card for card in self.private.log.table.cards.values() if card.slot in batch.slots]
        if batch.number not in self._shared:
            deck = self.private.deck(batch)
            self._shared[batch.number] = {
                "key": deck.key.hex(),
                "deck": to_base64(deck.encrypted),
                "shuffle": to_base64(deck.prove_shuffle(bytes.fromhex(batch.hash), self.random)),
                "public": self.opening(batch, [card.slot for card in cards if card.public]),
                "own": None,
            }
        own = [card.slot for card in cards if seat in card.seen_by and not card.public]
        return {**self._shared[batch.number], "own": self.opening(batch, own)}

    def opening(self, batch: Batch, slots: Sequence[int]) -> Opening | None:
        if not slots:
            return None
        positions = sorted(slot - batch.first_slot for slot in slots)
        cards = self.private.cards_of(batch)
        return self.prove(batch, positions, [cards[position] for position in positions])

    def prove(self, batch: Batch, positions: list[int], cards: list[int]) -> Opening:
        opened = [Opened(p, batch.order[p], card) for p, card in zip(positions, cards, strict=True)]
        proof = self.private.deck(batch).prove_openings(bytes.fromhex(batch.hash), opened, self.random)
        return {"positions": positions, "cards": cards, "proof": to_base64(proof)}


def make_bundle(header: Header, seat: int | None, deals: list[ExportedDeal]) -> Bundle:
    return {"format": "fairdeal-bundle", "version": VERSION, "header": header, "seat": seat, "deals": deals}
