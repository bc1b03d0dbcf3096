"""What a device sends at a blind table, by "The device" in `spec/blind.md`.

Every slot here comes from the device's own replay of the log, and never from a request.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

from fairdeal.core.blind_log import BlindLog
from fairdeal.core.joint_deck import joint_deck
from fairdeal.core.messages import (
    BlindMessage,
    Choice,
    ReceiptLine,
    SentKey,
    SentShares,
    SentShuffle,
    to_base64,
)
from fairdeal.core.own_messages import OwnMessages
from fairdeal.crypto.hashing import Random, digest, u32
from fairdeal.crypto.seat_key import SeatKey
from fairdeal.errors import IllegalStep
from fairdeal.games.table import COUNT, Action, Card, WantsMove, find_offer
from fairdeal.text import Text

STAY_CLOSED = 20
"""With fewer other cards closed, the parting shares could give a folded hand away by elimination."""

_NOT_NOW = Text(
    "that move is not open to you now, so its cards were not sent", "你此时不能这样操作，因此没有发出这些牌"
)
_WRONG_SHAPE = Text(
    "the move has the wrong number of cards or the wrong details, so its cards were not sent",
    "该操作的牌数或参数不对，因此没有发出这些牌",
)
_NOT_HELD = Text("you do not hold those cards", "你手中没有这些牌")


class BlindSeat:
    """One look at a deal whose every `keys` entry has the device's key. `save` adds a line to `saved`."""

    def __init__(
        self, log: BlindLog, saved: OwnMessages, save: Callable[[ReceiptLine], None], random: Random
    ) -> None:
        self._log = log
        self._saved = saved
        self._seat = saved.seat
        self._save = save
        self._random = random

    def answers(self, *, hold: bool) -> Iterator[BlindMessage]:
        """All that the log still lacks from this seat. With `hold`, it makes no new share."""
        log = self._log
        if log.phase in ("close", "ended"):
            return
        if self._seat in log.waiting and log.phase != "share":
            yield self._key() if log.phase == "keys" else self._shuffle()
        saved = {slot for _, line in self._saved.shares for slot in line["slots"]}
        owed = log.view.owed.get(self._seat, set())
        if not hold and (slots := sorted({*owed, *(parting_slots(log, self._seat) or ())} - saved)):
            self._save({"type": "shares", "match": log.match.id, "deal": log.number, **self._shares(slots)})
        yield from (line for _, line in self._saved.shares if self._is_unlogged(line))

    def choice(self, name: str, faces: Sequence[str], args: Mapping[str, int | str]) -> Choice | None:
        """Of the user's move, if that takes cards from the hand. A move that is sure to be refused raises."""
        action, known = self._open_action(name), self._log.known_action(name)
        uses_cards = faces or (known and (known.opens_unnamed or known.chooses_from_hand))
        if self._log.procedure is None or (action is None and uses_cards):
            raise IllegalStep(_NOT_NOW)
        if action is None or not (faces or action.chooses_from_hand):
            return None
        if not action.least <= len(faces) <= action.most or args.keys() != set(action.args) - {COUNT}:
            raise IllegalStep(_WRONG_SHAPE)
        if not action.chooses_from_hand:
            return None
        slots = self._slots_of(faces)
        if action.hidden:
            return {"slots": sorted(slots), "points": "", "proofs": ""}
        return {**self._shares(self._log.view.not_given(self._seat, slots)), "slots": slots}

    def is_hidden(self, name: str) -> bool:
        action = self._open_action(name)
        return action is not None and action.hidden

    def _open_action(self, name: str) -> Action | None:
        request = self._log.request if self._log.phase == "play" else None
        return find_offer(request.offers, self._seat, name) if isinstance(request, WantsMove) else None

    def _key(self) -> SentKey:
        log, secrets = self._log, self._saved.secrets
        lock = log.batch.hash
        if lock not in secrets:
            self._save({"type": "secret", "lock": lock, "value": self._random(32).hex()})
        own = SeatKey(bytes.fromhex(secrets[lock]), bytes.fromhex(lock), self._seat)
        return {
            "type": "key",
            "match": log.match.id,
            "deal": log.number,
            "batch": log.batch.number,
            "key": own.key.hex(),
            "proof": to_base64(own.prove_key(self._random)),
        }

    def _shuffle(self) -> SentShuffle:
        log, batch = self._log, self._log.batch
        if batch.number not in self._saved.shuffles:
            deck, own = joint_deck(batch), self._saved.key_in(batch)
            assert own is not None
            shuffled, proof = own.shuffle(
                deck.shuffler_context(self._seat), deck.key, deck.latest, self._random
            )
            self._save(
                {
                    "type": "shuffle",
                    "match": log.match.id,
                    "deal": log.number,
                    "batch": batch.number,
                    "deck": to_base64(shuffled),
                    "proof": to_base64(proof),
                }
            )
        return self._saved.shuffles[batch.number]

    def _shares(self, slots: list[int]) -> Choice:
        points = proofs = b""
        for batch, own_slots in self._log.view.by_batch(slots):
            deck, own = joint_deck(batch), self._saved.key_in(batch)
            assert own is not None
            ciphertexts = deck.ciphertexts(own_slots)
            shares = own.shares_of(ciphertexts)
            points += shares
            proofs += own.prove_shares(deck.positions(own_slots), ciphertexts, shares, self._random)
        return {"slots": slots, "points": to_base64(points), "proofs": to_base64(proofs)}

    def _is_unlogged(self, line: SentShares) -> bool:
        return bool(self._log.view.not_given(self._seat, line["slots"]))

    def _slots_of(self, faces: Sequence[str]) -> list[int]:
        """Among twins a public one goes first. The secrets order the rest, so the slot tells nobody more."""
        secrets = bytes.fromhex("".join(self._saved.secrets.values()))

        def rank(card: Card) -> tuple[bool, bytes]:
            return not card.public, digest("twin-order", secrets, u32(card.slot))

        left, slots = sorted(self._log.table.hands[self._seat], key=rank), []
        for face in faces:
            card = next((card for card in left if card.face == face), None)
            if card is None:
                raise IllegalStep(_NOT_HELD)
            left.remove(card)
            slots.append(card.slot)
        return slots


def parting_slots(log: BlindLog, seat: int) -> list[int] | None:
    """The shares that a seat which is out has yet to give before it may leave. None if it must stay."""
    wanted = log.procedure.still_wanted(seat) if log.procedure and seat in log.table.out else None
    if wanted is None:
        return None
    closed = {slot for slot in log.batches[0].slots if log.view.may_part_with(seat, slot)}
    stay_closed = closed.difference(wanted, log.view.owed.get(seat, ()))
    return sorted(closed - stay_closed) if len(stay_closed) >= STAY_CLOSED else None
