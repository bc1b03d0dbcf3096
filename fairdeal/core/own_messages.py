"""Checks 78 and 79: compares a blind table's log with the shuffles and shares that a device saved."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fairdeal.core import checks
from fairdeal.core.batch import Batch
from fairdeal.core.blind_log import BlindLog
from fairdeal.core.checks import Check
from fairdeal.core.joint_deck import joint_deck
from fairdeal.core.log import DealLog
from fairdeal.core.messages import Entry, SentMove, SentShares, SentShuffle, Update
from fairdeal.crypto.seat_key import SeatKey


@dataclass(repr=False)
class OwnMessages:
    """What one saved deal holds of these: `secrets` by lock hash, and `shuffles` by batch.

    Each of `shares` comes with the number of the deal's updates that were saved before it.
    """

    seat: int
    secrets: dict[str, str] = field(default_factory=dict)
    shuffles: dict[int, SentShuffle] = field(default_factory=dict)
    shares: list[tuple[int, SentShares]] = field(default_factory=list)

    def key_in(self, batch: Batch) -> SeatKey | None:
        """The device's key, if the batch has it for the seat."""
        return joint_deck(batch).own_key(self.seat, self.secrets.get(batch.hash))

    def check_shuffle(self, update: Update, log: DealLog) -> None:
        """`log` has taken this update's entry, and may have gone further."""
        entry = update["entry"]
        if entry["type"] != "shuffle" or entry["seat"] != self.seat:
            return
        batch = [batch for batch in log.batches if batch.lock["index"] < update["index"]][-1]
        saved = self.shuffles.get(batch.number)
        # 78. A shuffle in the seat's name is the device's own. Without its key there, another device plays.
        own = saved is not None and saved["deck"] == entry["deck"]
        checks.require(own or not self.key_in(batch), Check.OWN_SHUFFLE, self.seat, batch.number)

    def all_logged(self, log: BlindLog, entries: Sequence[Entry], not_logged: Sequence[SentMove]) -> bool:
        """Whether the log has each share that the device gave while its seat was in."""
        logged = [
            (e["slots"], e["points"]) for e in entries if e["type"] == "shares" and e["seat"] == self.seat
        ]
        put_out = log.out_since.get(self.seat)
        return not any("choice" in move and move["choice"]["points"] for move in not_logged) and all(
            (line["slots"], line["points"]) in logged
            for updates, line in self.shares
            if put_out is None or log.lock["index"] + updates <= put_out
        )
