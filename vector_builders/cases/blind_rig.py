"""A rig for a blind table. It holds every seat's secret, and logs whatever it is told to."""

from base64 import b64decode
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Self, cast

from fairdeal.core.batch import Batch
from fairdeal.core.blind_log import BlindLog
from fairdeal.core.blind_view import BlindView
from fairdeal.core.hashes import NO_SALT, hidden_hash
from fairdeal.core.joint_deck import JointDeck, joint_deck
from fairdeal.core.messages import Keys, Shuffle, to_base64
from fairdeal.crypto import group, shares
from fairdeal.crypto.seat_key import SeatKey
from fairdeal.dealer.blind_deal import BlindDeal
from fairdeal.games.table import Action
from fairdeal.player.blind_seat import parting_slots
from fairdeal.simulation.table import Entropy
from vector_builders.cases.rig import JUNK, Json
from vector_builders.cases.script_rig import ScriptRig
from vector_builders.defined.writing import OUT, action, between, definition, draw, move, roll, show
from vector_builders.lenient import any_card

FOLD = action("fold", OUT)
FLIP = action("flip", move("stock", "up", 1))
SHOW = action("show", show("hand", "all"), by="any")
PLAY = action("play", move("hand", "up", choose=between(0, 2)))
HIDE = action("hide", move("hand", "down", choose=between(0, 2)))
ALONE = {"seats_in": {"most": 1}}
NO_SHARES: Json = {"slots": [], "points": "", "proofs": ""}


def tiny(*actions: Json, cards: int | str = 4, **fields: Any) -> Json:
    """A game that ends when a seat has said `done`, or one seat is left."""
    return definition(*actions, cards=cards, **{"end": [{"after": ["done"]}, ALONE], **fields})


ROLLED = tiny(opening=[roll("button", "seats"), draw(seat="each")])
RESHUFFLED = tiny(PLAY, FOLD, action("draw", draw()), cards=6, hand=2, reshuffle={"pile": "up", "keep": 0})


class _ChosenKey(SeatKey):
    """A seat that proves things with `scalar`, and claims `key` if that is not the scalar's."""

    def __init__(self, batch: Batch, seat: int, scalar: int, key: bytes | None = None) -> None:
        super().__init__(b"", bytes.fromhex(batch.hash), seat)
        self._x, self.key = scalar, key or group.encode_base_multiples([scalar])


class _LenientDeck(JointDeck):
    def take_keys(self, entry: Keys) -> None:
        self.keys = {item["seat"]: bytes.fromhex(item["key"]) for item in entry["keys"]}
        self.key = shares.joint_key(list(self.keys.values()))

    def take_shuffle(self, entry: Shuffle) -> None:
        self.latest = self.shuffles[entry["seat"]] = b64decode(entry["deck"])

    def check_shares(self, seat: int, slots: Sequence[int], points: bytes, proof: bytes) -> None:
        """Any share will do."""


class _LenientView(BlindView):
    held = any_card

    def require(self, *_: object, **__: object) -> None:
        """No check stops this dealer."""


class _LenientDeal(BlindDeal):
    def new_view(self) -> BlindView:
        return _LenientView(self.match)


class BlindRig(ScriptRig):
    """Seat 0's device saves each message that it sends. `keys` are by the lock's hash and the seat."""

    dealing = "blind"

    def __init__(self, game: str | Json, seats: int = 2, seed: str = "match", **more: Any) -> None:
        super().__init__(game, seats, seed, **more)
        assert self._match.blind
        self._match.deck_type = partial(_LenientDeck, self._match.blind)
        self.keys: dict[tuple[str, int], SeatKey] = {}
        self._elsewhere = False

    @property
    def log(self) -> BlindLog:
        return cast(BlindLog, self.private.log)

    def key_of(self, seat: int, batch: Batch | None = None) -> SeatKey:
        lock = (batch or self.batch).hash
        if (lock, seat) not in self.keys:
            secret = Entropy(f"secret/{lock}/{seat}")(32)
            self.keys[lock, seat] = SeatKey(secret, bytes.fromhex(lock), seat)
            self.lines += [{"type": "secret", "lock": lock, "value": secret.hex()}] if seat == 0 else []
        return self.keys[lock, seat]

    def uses(self, seat: int, scalar: int, key: bytes | None = None) -> Self:
        """From now on a seat's messages for the latest batch are made with this scalar."""
        self.keys[self.batch.hash, seat] = _ChosenKey(self.batch, seat, scalar, key)
        return self

    def keyed(self, seats: Iterable[int] | None = None) -> Self:
        owners = [(seat, self.key_of(seat)) for seat in (self.batch.seats if seats is None else seats)]
        listed = [
            {"seat": seat, "key": own.key.hex(), "proof": to_base64(own.prove_key(self._random))}
            for seat, own in owners
        ]
        return self.put({"type": "keys", "keys": listed})

    def keyed_from_another_device(self) -> Self:
        """Seat 0's key is not that of the device whose receipt this is."""
        self.key_of(0)
        self._elsewhere = True
        return self.uses(0, int(JUNK, 16)).keyed()

    def shuffle_of(self, seat: int) -> Json:
        deck = joint_deck(self.batch)
        made = self.key_of(seat).shuffle(deck.shuffler_context(seat), deck.key, deck.latest, self._random)
        return {"type": "shuffle", "deck": to_base64(made[0]), "proof": to_base64(made[1])}

    def shuffled(self, *seats: int) -> Self:
        """By these seats, or by all that have yet to."""
        deck = joint_deck(self.batch)
        for seat in seats or [seat for seat in deck.keys if seat not in deck.shuffles]:
            message = self.shuffle_of(seat)
            if seat == 0:
                self.sends({**message, "batch": self.batch.number})
            self.put({**message, "seat": seat})
        return self

    def shares_of(self, seat: int, slots: Sequence[int]) -> Json:
        points = proofs = b""
        for batch, own_slots in self.log.view.by_batch(slots):
            deck, own = joint_deck(batch), self.key_of(seat, batch)
            ciphertexts = deck.ciphertexts(own_slots)
            points += (made := own.shares_of(ciphertexts))
            proofs += own.prove_shares(deck.positions(own_slots), ciphertexts, made, self._random)
        return {"slots": list(slots), "points": to_base64(points), "proofs": to_base64(proofs)}

    def gives(self, seat: int, slots: Sequence[int] | None = None, *, logged: bool = True) -> Self:
        """A seat sends its shares of these slots, or of those that it owes."""
        message = self.shares_of(seat, sorted(self.log.view.owed[seat]) if slots is None else slots)
        if seat == 0:
            self.sends({"type": "shares", **message})
        return self.put({"type": "shares", "seat": seat, **message}) if logged else self

    def parts(self, seat: int, *, logged: bool = True) -> Self:
        slots = parting_slots(self.log, seat)
        assert slots, "the seat has no parting shares"
        return self.gives(seat, slots, logged=logged)

    def sends(self, message: Json) -> Self:
        """Seat 0's device saves a message, unless another device has taken the seat."""
        if not self._elsewhere:
            self.lines.append({**message, "match": self.match, "deal": self.log.number})
        return self

    def stalled(self, *seats: int, fold: bool = False) -> Self:
        return self.put({"type": "stall", "seats": list(seats), "fold": fold})

    def ordered(self, **changes: Any) -> Self:
        """Lock a deal, and log its keys and shuffles but no share."""
        return self.locked(**changes).keyed().shuffled()

    def dealt(self, **changes: Any) -> Self:
        return self.locked(**changes).exchanged()

    def called_off(self, **changes: Any) -> Self:
        return self.locked(**changes).aborted()

    def contributed(self) -> Self:
        return super().contributed() if self.batch.phase == "commit" else self

    def exchanged(self) -> Self:
        """Log every key, shuffle, seal, reveal and share that the game waits for."""
        while (phase := self.log.phase) in ("keys", "shuffle", "commit", "share"):
            if phase == "keys":
                self.keyed()
            elif phase == "shuffle":
                self.shuffled()
            elif phase == "commit":
                self.contributed().sealed().revealed()
            else:
                self.gives(min(self.log.view.owed))
        return self

    def face(self, slot: int) -> str:
        [(batch, _)] = self.log.view.by_batch([slot])
        deck = joint_deck(batch)
        ciphertext = deck.ciphertexts([slot])
        every_share = [self.key_of(seat, batch).shares_of(ciphertext) for seat in deck.keys]
        card = shares.card_of(ciphertext, every_share, tuple(batch.cards))
        assert card is not None
        return self._match.game.faces[card]

    def held(self, seat: int) -> list[int]:
        return [card.slot for card in self.log.table.hands[seat]]

    def hand(self, seat: int) -> list[str]:
        return [*map(self.face, self.held(seat))]

    def choosing(self, seat: int, name: str, slots: Sequence[int]) -> Json:
        """The fields of an entry for a move that takes these slots, whether or not the seat holds them."""
        if self._action(name).hidden:
            hidden = hidden_hash(self.match, self.log.number, seat, slots, NO_SALT)
            choice = NO_SHARES | {"slots": list(slots)}
            return {"cards": [], "args": {"count": len(slots)}, "hidden": hidden, "choice": choice}
        choice = self.shares_of(seat, self.log.view.not_given(seat, slots)) | {"slots": list(slots)}
        return {"cards": [*map(self.face, slots)], "choice": choice}

    def chooses(self, seat: int, name: str, slots: Sequence[int], **changes: Any) -> Self:
        """Log such a move, with these fields changed. No device saves it."""
        return self.logs_move(seat, name, **self.choosing(seat, name, slots) | changes)

    def logs_move(self, seat: int | None, name: str, **fields: Any) -> Self:
        plain: Json = {"seat": seat, "action": name, "cards": [], "args": {}, "hidden": None, "auto": False}
        return self.put({"type": "move", **plain, **fields})

    def saves(self, action: str, cards: Sequence[str] = (), **args: int | str) -> Self:
        fields = self._fields(0, action, cards, args)
        super().saves(action, fields["cards"], **args)
        self.lines[-1] |= {"choice": fields["choice"]} if "choice" in fields else {}
        return self

    def _moved(self, seat: int | None, action: str, cards: Sequence[str], args: Json, *, auto: bool) -> Self:
        return self.logs_move(seat, action, **self._fields(seat, action, cards, args), auto=auto)

    def _fields(self, seat: int | None, name: str, cards: Sequence[str], args: Json) -> Json:
        if seat is None or not self._action(name).chooses_from_hand:
            return {"cards": list(cards), "args": args}
        left = dict(zip(self.held(seat), self.hand(seat), strict=True))
        slots: list[int] = []
        for face in cards:
            slots.append(next(slot for slot in left if left[slot] == face and slot not in slots))
        fields = self.choosing(seat, name, sorted(slots) if self._action(name).hidden else slots)
        return fields | {"args": args | fields.get("args", {})}

    def _action(self, name: str) -> Action:
        assert self.log.procedure
        return next(action for action in self.log.procedure.known_actions() if action.name == name)

    def _new_deal(self) -> BlindDeal:
        return _LenientDeal(self._match)
