"""One deal at a blind table as its dealer knows it, which is no more than the log says."""

from base64 import b64decode
from collections.abc import Sequence

from fairdeal.core.blind_log import BlindLog
from fairdeal.core.blind_view import BlindView
from fairdeal.core.hashes import NO_SALT, hidden_hash
from fairdeal.core.joint_deck import joint_deck
from fairdeal.core.messages import BlindMessage, Entry, Keys, MoveEntry, SentKey, SentMove
from fairdeal.dealer.private_deal import PrivateDeal
from fairdeal.errors import IllegalStep
from fairdeal.games.table import WantsMove, find_offer
from fairdeal.text import Text

_NOT_ASKED = Text("the table is not waiting for that from this seat", "牌桌此时并未等待该座位的这条消息")
_OTHER_KEY = Text("the seat has already sent another key", "该座位已经发送过另一个密钥")
DEVICE_ONLY = Text(
    "at a blind table only the seat's device can use its hidden cards; pass its message to `receive` whole",
    "在盲发牌桌上，只有该座位的设备能使用它的暗牌；请把设备发来的消息原样交给 `receive`",
)
_NAMES_HIDDEN = Text(
    "a hidden move must not name its cards at a blind table", "在盲发牌桌上，暗牌操作不得写明牌面"
)


class BlindDeal(PrivateDeal):
    log: BlindLog
    view: BlindView

    def new_view(self) -> BlindView:
        return BlindView(self.match)

    def has_taken(self, seat: int, sent: BlindMessage) -> bool:
        """Whether a message is a repeat, which a device sends until it sees the entry."""
        if sent["type"] == "shares":
            logged = [record["entry"] for record in self.records if record["type"] == "entry"]
            return _shares_entry(seat, sent) in logged
        deck = next((joint_deck(b) for b in self.log.batches if b.number == sent["batch"]), None)
        if deck is None:
            return False
        if sent["type"] == "shuffle":
            return deck.shuffles.get(seat) == b64decode(sent["deck"])
        if sent["batch"] == self.log.batch.number and seat in self.keys:
            return self.keys[seat]["key"] == sent["key"]
        return deck.keys.get(seat) == bytes.fromhex(sent["key"])

    def entry_for(self, seat: int, sent: BlindMessage) -> Entry | None:
        """What to log for a message that is no repeat. A key waits until every seat has sent one."""
        if sent["type"] == "shares":
            return _shares_entry(seat, sent)
        phase = "keys" if sent["type"] == "key" else "shuffle"
        if (sent["batch"], phase) != (self.log.batch.number, self.log.phase) or seat not in self.log.waiting:
            raise IllegalStep(_NOT_ASKED)
        if sent["type"] == "key":
            return self._take_key(seat, sent)
        return {"type": "shuffle", "seat": seat, "deck": sent["deck"], "proof": sent["proof"]}

    def complete(self, entry: MoveEntry, message: SentMove | None) -> None:
        """Add what a blind table logs of a move. Without its device's message, it can show no hidden card."""
        request, seat, sent = self.log.request, entry["seat"], message and message.get("choice")
        assert isinstance(request, WantsMove)
        action = find_offer(request.offers, seat, entry["action"])
        # A choice that the dealer made up would not be the one that the device saved.
        lacking = action and (
            (action.opens_unnamed and not message) or (action.chooses_from_hand and not sent)
        )
        if lacking and not entry["auto"]:
            raise IllegalStep(DEVICE_ONLY)
        if seat is None or action is None or not (sent or action.chooses_from_hand):
            return
        if sent and action.hidden and entry["cards"]:
            raise IllegalStep(_NAMES_HIDDEN)
        entry["choice"] = sent or {
            "slots": self._public_slots(seat, entry["cards"]),
            "points": "",
            "proofs": "",
        }
        if action.hidden:
            slots = entry["choice"]["slots"] = sorted(entry["choice"]["slots"])
            entry["cards"], entry["args"] = [], action.logged_args(entry["args"], len(slots))
            entry["hidden"] = hidden_hash(self.match.id, self.log.number, seat, slots, NO_SALT)

    def _take_key(self, seat: int, sent: SentKey) -> Keys | None:
        if seat in self.keys:
            raise IllegalStep(_OTHER_KEY)
        joint_deck(self.log.batch).check_key(seat, sent["key"], sent["proof"])
        self.appends += 1
        self.replay([{"version": 1, "type": "key", "seat": seat, "key": sent["key"], "proof": sent["proof"]}])
        if len(self.keys) < len(self.log.batch.seats):
            return None
        return {"type": "keys", "keys": [self.keys[seat] for seat in sorted(self.keys)]}

    def _public_slots(self, seat: int, faces: Sequence[str]) -> list[int]:
        left = {card.slot: card.face for card in self.log.table.hands[seat] if card.public}
        slots = []
        for face in faces:
            slot = next((slot for slot in left if left[slot] == face), None)
            if slot is None:
                raise IllegalStep(DEVICE_ONLY)
            del left[slot]
            slots.append(slot)
        return slots


def _shares_entry(seat: int, sent: BlindMessage) -> Entry:
    assert sent["type"] == "shares"
    return {
        "type": "shares",
        "seat": seat,
        "slots": sent["slots"],
        "points": sent["points"],
        "proofs": sent["proofs"],
    }
