"""The numbered checks and the remarks of `spec/verifying.md`, as data, and what follows when one applies."""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Literal, NamedTuple, Protocol

from fairdeal.text import Text

Verdict = Literal["verified", "incomplete", "failed"]
Severity = Literal["failed", "incomplete", "warning", "note"]
Scope = Literal["key", "bundle", "receipt"]
"""What a check needs: a pinned key or hash, the bundles alone, or a receipt."""

_SIGNED = True


class Check(Enum):
    """Each has a number, a finding code, a severity and a scope. The dealer's signature may cover it."""

    # Whose files they are.
    PINNED_KEY = 1, "wrong-dealer-key", "failed", "key"
    SAME_HEADER = 2, "header-mismatch", "failed", "bundle", _SIGNED
    DEAL_SIGNATURE = 3, "bad-signature", "failed", "bundle"
    # One deal's log.
    ENTRY_ORDER = 4, "entry-out-of-order", "failed", "bundle", _SIGNED
    LOCK_ONCE = 5, "second-lock", "failed", "bundle", _SIGNED
    LOCK_LINKS = 6, "broken-link", "failed", "bundle", _SIGNED
    LOCK_SEATS = 7, "wrong-seats", "failed", "bundle", _SIGNED
    LOCK_STATE = 8, "wrong-state", "failed", "bundle", _SIGNED
    LOCK_CARDS = 9, "wrong-batch-cards", "failed", "bundle", _SIGNED
    SEAL_ONCE = 10, "late-commitment", "failed", "bundle", _SIGNED
    SEAL_ONE_EACH = 11, "double-commitment", "failed", "bundle", _SIGNED
    SEAL_SEATS = 12, "bad-seal", "failed", "bundle", _SIGNED
    REVEAL_SEATS = 13, "bad-reveal", "failed", "bundle", _SIGNED
    REVEAL_VALUE = 14, "bad-reveal", "failed", "bundle", _SIGNED
    ROLL = 15, "wrong-roll", "failed", "bundle", _SIGNED
    RULE = 16, "illegal-move", "failed", "bundle", _SIGNED
    CLAIM = 17, "hand-rule-broken", "failed", "bundle", _SIGNED
    CARD_HELD = 18, "card-not-held", "failed", "bundle", _SIGNED
    PUBLIC_FACE = 19, "wrong-public-card", "failed", "bundle", _SIGNED
    HIDDEN_MOVE = 20, "hidden-move-changed", "failed", "bundle", _SIGNED
    DEAL_ENDED = 21, "hidden-restart", "failed", "bundle", _SIGNED
    EXPORT_FITS = 22, "bad-export", "failed", "bundle", _SIGNED
    # One batch's proofs.
    DECK_HASH = 23, "deck-not-locked", "failed", "bundle", _SIGNED
    OPENING_FORM = 24, "bad-opening", "failed", "bundle", _SIGNED
    ENCODING = 25, "bad-encoding", "failed", "bundle", _SIGNED
    IDENTITY_KEY = 26, "bad-encoding", "failed", "bundle", _SIGNED
    SHUFFLE_1 = 27, "bad-shuffle-proof", "failed", "bundle", _SIGNED
    SHUFFLE_2 = 28, "bad-shuffle-proof", "failed", "bundle", _SIGNED
    SHUFFLE_3 = 29, "bad-shuffle-proof", "failed", "bundle", _SIGNED
    SHUFFLE_4 = 30, "bad-shuffle-proof", "failed", "bundle", _SIGNED
    SHUFFLE_5 = 31, "bad-shuffle-proof", "failed", "bundle", _SIGNED
    SHUFFLE_6 = 32, "bad-shuffle-proof", "failed", "bundle", _SIGNED
    SHUFFLE_7 = 33, "bad-shuffle-proof", "failed", "bundle", _SIGNED
    DECRYPTION_1 = 34, "bad-decryption-proof", "failed", "bundle", _SIGNED
    DECRYPTION_2 = 35, "bad-decryption-proof", "failed", "bundle", _SIGNED
    # From one deal to the next.
    SAME_DEAL = 36, "log-mismatch", "failed", "bundle", _SIGNED
    FOLLOWS = 37, "broken-link", "failed", "bundle", _SIGNED
    RETRY_MARKED = 38, "hidden-restart", "failed", "bundle", _SIGNED
    STATE_CARRIED = 39, "wrong-state", "failed", "bundle", _SIGNED
    # The receipt.
    RECEIPT_SIGNATURE = 40, "receipt-damaged", "failed", "receipt"
    SAME_LOCK = 41, "second-lock", "failed", "receipt", _SIGNED
    SAME_UPDATE = 42, "log-mismatch", "failed", "receipt", _SIGNED
    SAME_LOG = 43, "log-mismatch", "failed", "receipt", _SIGNED
    UPDATE_HEAD = 44, "broken-link", "failed", "receipt", _SIGNED
    NOTE = 45, "wrong-card", "failed", "receipt", _SIGNED
    OWN_MOVE = 46, "forged-move", "failed", "receipt"
    # What could not be checked.
    NOT_ABORTED = 47, "deal-aborted", "incomplete", "bundle"
    NOT_A_RETRY = 48, "deal-aborted", "incomplete", "bundle"
    NOT_RESTARTED = 49, "deal-aborted", "incomplete", "receipt"
    ALL_REVEALED = 50, "contribution-withheld", "incomplete", "bundle"
    ALL_OPENED = 51, "card-not-opened", "incomplete", "bundle"
    OWN_BUNDLE = 52, "card-not-opened", "incomplete", "receipt"
    HAS_RECEIPT = 53, "no-receipt", "incomplete", "receipt"
    BATCH_SAVED = 54, "no-receipt", "incomplete", "receipt"
    STATE_KNOWN = 55, "no-receipt", "incomplete", "receipt"
    CONTRIBUTED = 56, "own-contribution-missing", "incomplete", "receipt"
    TOOK_PART = 57, "own-contribution-missing", "incomplete", "receipt"
    ALL_SAVED = 58, "no-seen-cards", "incomplete", "receipt"
    NO_GAP = 59, "no-seen-cards", "incomplete", "receipt"
    EXPORTED = 60, "deal-not-exported", "incomplete", "receipt"
    OTHERS_ENDED = 61, "other-deal-open", "incomplete", "receipt"
    OTHERS_NOT_ABORTED = 62, "deal-aborted", "incomplete", "receipt"
    SOMETHING_DEALT = 63, "deal-not-exported", "incomplete", "receipt"
    NOT_RUN_AHEAD = 64, "dealer-ran-ahead", "incomplete", "receipt"
    # Which game it is.
    SHIPPED_CONTENT = 65, "wrong-definition", "failed", "bundle", _SIGNED
    PINNED_GAME = 66, "wrong-game", "failed", "key"
    # Blind tables.
    KEY_SEATS = 67, "bad-keys", "failed", "bundle", _SIGNED
    KEY_PROOF = 68, "bad-key-proof", "failed", "bundle", _SIGNED
    SHUFFLER = 69, "shuffle-skipped", "failed", "bundle", _SIGNED
    SHARES_FIRST = 70, "share-skipped", "failed", "bundle", _SIGNED
    SHARE_SLOTS = 71, "bad-share", "failed", "bundle", _SIGNED
    SHARE_1 = 72, "bad-share-proof", "failed", "bundle", _SIGNED
    SHARE_2 = 73, "bad-share-proof", "failed", "bundle", _SIGNED
    CHOICE = 74, "bad-choice", "failed", "bundle", _SIGNED
    OWN_SHOW = 75, "forced-show", "failed", "bundle", _SIGNED
    STALL_SEATS = 76, "bad-stall", "failed", "bundle", _SIGNED
    STALL_FOLD = 77, "bad-stall", "failed", "bundle", _SIGNED
    OWN_SHUFFLE = 78, "forged-shuffle", "failed", "receipt"
    SHARES_LOGGED = 79, "share-not-logged", "incomplete", "receipt"

    def __init__(
        self,
        number: int,
        code: str,
        severity: Literal["failed", "incomplete"],
        scope: Scope,
        signed: bool = False,
    ) -> None:
        self.number = number
        self.code = code
        self.severity = severity
        self.scope = scope
        self.signed = signed

    @property
    def breaks_proofs(self) -> bool:
        """Whether failing it means that the proofs and rules do not hold."""
        return self.severity == "failed" and self.scope == "bundle"

    @classmethod
    def of_proof(cls, name: str) -> "Check":
        """The check that `crypto` knows by a name such as "shuffle-3"."""
        return cls[name.upper().replace("-", "_")]


class Remark(Enum):
    """The warnings and notes, which never change a verdict."""

    CARDS_EXPOSED = "cards-exposed", "warning"
    HAND_EXPOSED = "hand-exposed", "warning"
    NO_CONTRIBUTIONS = "no-contributions", "warning"
    FOLDED_AUTOMATICALLY = "folded-automatically", "warning"
    OTHER_DEAL_CUT_SHORT = "other-deal-cut-short", "warning"
    UNEQUAL_HANDS = "unequal-hands", "warning"
    STAGES_UNDEALT = "stages-undealt", "warning"
    NO_WINNING_SHAPE = "no-winning-shape", "warning"
    NO_PATTERN = "no-pattern", "warning"
    OPTIONAL_DRAW = "optional-draw", "warning"
    TABLE_PICKS_SEAT = "table-picks-seat", "warning"
    UNGUARDED_END = "unguarded-end", "warning"
    STALLED = "stalled", "warning"
    PLAY_DECIDED_CARDS = "play-decided-cards", "note"
    AUTOMATIC_DRAWS = "automatic-draws", "note"
    DRAWN_WITHOUT_YOU = "drawn-without-you", "note"
    AUTOMATIC_MOVES = "automatic-moves", "note"
    MOVES_NOT_LOGGED = "moves-not-logged", "note"
    CLAIM_UNCHECKED = "claim-unchecked", "note"
    CAME_LATE = "came-late", "note"
    SAT_OUT = "sat-out", "note"
    CALLED_OFF = "called-off", "note"

    def __init__(self, code: str, severity: Severity) -> None:
        self.code = code
        self.severity = severity

    @classmethod
    def with_code(cls, code: str) -> "Remark":
        return cls[code.upper().replace("-", "_")]


class Observation(NamedTuple):
    """A finding before it is put into words. With no `deal` it counts against every deal.

    `detail` is the game's rule at stake. `how_many`, `faces` and `moves`, each a title and faces, serve
    remarks. `others` are the deals of other matches that it is about. `place` is a failure's, as in `Fault`.
    """

    kind: Check | Remark
    deal: int | None
    seat: int | None = None
    batch: int | None = None
    detail: Text | None = None
    signed: bool = False
    how_many: int = 0
    moves: Sequence[tuple[Text, tuple[str, ...]]] = ()
    others: Sequence[tuple[str, int]] = ()
    faces: Sequence[str] = ()
    place: int | None = None

    @property
    def severity(self) -> Severity:
        return self.kind.severity


class Fault(Exception):
    """A check did not hold. `detail` is the game's rule at stake, and never names a hidden card."""

    place: int | None = None
    """The position in its deal of the entry at which it was found, which `found_at` sets."""

    def __init__(
        self, check: Check, seat: int | None = None, batch: int | None = None, detail: Text | None = None
    ) -> None:
        super().__init__(check, seat, batch, detail)
        self.check = check
        self.seat = seat
        self.batch = batch
        self.detail = detail

    def observed_in(self, deal: int | None) -> Observation:
        signed = self.check.signed
        return Observation(self.check, deal, self.seat, self.batch, self.detail, signed, place=self.place)

    def found_at(self, place: int) -> "Fault":
        self.place = place
        return self


def require(
    holds: object, check: Check, seat: int | None = None, batch: int | None = None, detail: Text | None = None
) -> None:
    """Make a check that stops its step."""
    if not holds:
        raise Fault(check, seat, batch, detail)


def observe(
    holds: object, check: Check, deal: int | None, seat: int | None = None, batch: int | None = None
) -> list[Observation]:
    """Make a check that lets its step go on. The list is empty if it holds."""
    try:
        require(holds, check, seat, batch)
    except Fault as fault:
        return [fault.observed_in(deal)]
    return []


class _HasSeverity(Protocol):
    @property
    def severity(self) -> Severity: ...


def verdict_of(findings: Iterable[_HasSeverity]) -> Verdict:
    severities = {finding.severity for finding in findings}
    if "failed" in severities:
        return "failed"
    return "incomplete" if "incomplete" in severities else "verified"
