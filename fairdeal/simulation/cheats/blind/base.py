"""What the dishonest blind tables share: a dealer that signs anything, and the other seats' secrets."""

from collections.abc import Sequence

from fairdeal.core import hashes
from fairdeal.core.blind_log import BlindLog
from fairdeal.core.messages import VERSION, Entry
from fairdeal.crypto.seat_key import SeatKey
from fairdeal.dealer.blind_deal import BlindDeal
from fairdeal.dealer.dealer import Step
from fairdeal.dealer.private_deal import PrivateDeal
from fairdeal.games.defined.rules import Cards, Rule
from fairdeal.simulation.cheats.base import CheatingDealer, CheatingTable


class ForgingDealer(CheatingDealer):
    def forge(self, entry: Entry) -> Step:
        """Sign an entry without replaying it. After that, the deal can only be aborted."""

        def chain(private: PrivateDeal) -> None:
            log = private.log
            log.head = hashes.next_head(log.head, entry)
            private.records.append(
                {
                    "version": VERSION,
                    "type": "entry",
                    "index": log.next_index,
                    "head": log.head,
                    "entry": entry,
                    "notes": {},
                    "slots": [],
                    "secret": None,
                }
            )
            log.next_index += 1

        return self._step(chain)

    def _new_deal(self) -> PrivateDeal:
        return BlindDeal(self._match)


class BlindCheat(CheatingTable):
    least_seats = 2
    dealer_type = ForgingDealer
    dealer: ForgingDealer

    @property
    def log(self) -> BlindLog:
        log = self.dealer.private.log
        assert isinstance(log, BlindLog)
        return log

    def key_of(self, seat: int) -> SeatKey:
        """For the first batch, once its keys are logged."""
        key = self.players[seat]._followed.current.messages.key_in(self.log.batches[0])
        assert key is not None
        return key

    def play_until(self, phase: str, seat: int) -> bool:
        """Play on until the deal waits for this seat's part in that phase. False if it ends first."""
        while not (self.log.phase == phase and seat in self.log.waiting):
            if not self.advance():
                return False
        return True

    def end_with(self, forged: Sequence[Entry]) -> bool:
        """Each entry is delivered alone, so that a device which missed the fault would answer it."""
        for entry in forged:
            self.deliver(self.dealer.forge(entry))
        self.deliver(self.dealer.abort())
        return True


def draws_cards(rule: Rule) -> bool:
    return any(isinstance(effect, Cards) and effect.draws for effect in rule.effects)
