"""The numbered checks, as in the specification. The Player and the verifier share those on the log.

Checks 1 to 46 make a deal fail. The later ones leave it incomplete. Several may share a finding code.
"""

from enum import Enum

from fairdeal.text import Text


class Check(Enum):
    # Whose files they are.
    PINNED_KEY = 1, "wrong-dealer-key"
    SAME_HEADER = 2, "header-mismatch"
    DEAL_SIGNATURE = 3, "bad-signature"
    # One deal's log.
    ENTRY_ORDER = 4, "entry-out-of-order"
    LOCK_ONCE = 5, "second-lock"
    LOCK_LINKS = 6, "broken-link"
    LOCK_SEATS = 7, "wrong-seats"
    LOCK_STATE = 8, "wrong-state"
    LOCK_CARDS = 9, "wrong-batch-cards"
    SEAL_ONCE = 10, "late-commitment"
    SEAL_ONE_EACH = 11, "double-commitment"
    SEAL_SEATS = 12, "bad-seal"
    REVEAL_SEATS = 13, "bad-reveal"
    REVEAL_VALUE = 14, "bad-reveal"
    ROLL = 15, "wrong-roll"
    RULE = 16, "illegal-move"
    CLAIM = 17, "hand-rule-broken"
    CARD_HELD = 18, "card-not-held"
    PUBLIC_FACE = 19, "wrong-public-card"
    HIDDEN_MOVE = 20, "hidden-move-changed"
    DEAL_ENDED = 21, "hidden-restart"
    EXPORT_FITS = 22, "bad-export"
    # One batch's proofs.
    DECK_HASH = 23, "deck-not-locked"
    OPENING_FORM = 24, "bad-opening"
    ENCODING = 25, "bad-encoding"
    IDENTITY_KEY = 26, "bad-encoding"
    SHUFFLE_1 = 27, "bad-shuffle-proof"
    SHUFFLE_2 = 28, "bad-shuffle-proof"
    SHUFFLE_3 = 29, "bad-shuffle-proof"
    SHUFFLE_4 = 30, "bad-shuffle-proof"
    SHUFFLE_5 = 31, "bad-shuffle-proof"
    SHUFFLE_6 = 32, "bad-shuffle-proof"
    SHUFFLE_7 = 33, "bad-shuffle-proof"
    DECRYPTION_1 = 34, "bad-decryption-proof"
    DECRYPTION_2 = 35, "bad-decryption-proof"
    # From one deal to the next.
    SAME_DEAL = 36, "log-mismatch"
    FOLLOWS = 37, "broken-link"
    RETRY_MARKED = 38, "hidden-restart"
    STATE_CARRIED = 39, "wrong-state"
    # The receipt.
    RECEIPT_SIGNATURE = 40, "receipt-damaged"
    SAME_LOCK = 41, "second-lock"
    SAME_UPDATE = 42, "log-mismatch"
    SAME_LOG = 43, "log-mismatch"
    UPDATE_HEAD = 44, "broken-link"
    NOTE = 45, "wrong-card"
    OWN_MOVE = 46, "forged-move"
    # What could not be checked.
    NOT_ABORTED = 47, "deal-aborted"
    NOT_A_RETRY = 48, "deal-aborted"
    NOT_RESTARTED = 49, "deal-aborted"
    ALL_REVEALED = 50, "contribution-withheld"
    ALL_OPENED = 51, "card-not-opened"
    OWN_BUNDLE = 52, "card-not-opened"
    HAS_RECEIPT = 53, "no-receipt"
    BATCH_SAVED = 54, "no-receipt"
    STATE_KNOWN = 55, "no-receipt"
    CONTRIBUTED = 56, "own-contribution-missing"
    TOOK_PART = 57, "own-contribution-missing"
    ALL_SAVED = 58, "no-seen-cards"
    NO_GAP = 59, "no-seen-cards"
    EXPORTED = 60, "deal-not-exported"

    def __init__(self, number: int, code: str) -> None:
        self.number = number
        self.code = code

    @property
    def fails(self) -> bool:
        return self.number <= Check.OWN_MOVE.number


class Fault(Exception):
    """A check did not hold. `detail` adds to the check's own message, and never names a hidden card."""

    def __init__(
        self, check: Check, seat: int | None = None, batch: int | None = None, detail: Text | None = None
    ) -> None:
        super().__init__(check, seat, batch, detail)
        self.check = check
        self.seat = seat
        self.batch = batch
        self.detail = detail


def require(
    holds: object, check: Check, seat: int | None = None, batch: int | None = None, detail: Text | None = None
) -> None:
    """Every check goes through here."""
    if not holds:
        raise Fault(check, seat, batch, detail)
