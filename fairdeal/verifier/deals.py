"""Checks one deal at a time, with no knowledge of the others. The results are plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from fairdeal.protocol import hashes
from fairdeal.protocol.checks import Check, Fault
from fairdeal.protocol.log import DealLog
from fairdeal.protocol.match import Ending, Match
from fairdeal.protocol.messages import ExportedDeal, Lock
from fairdeal.verifier.compare import compare, follow, judge_saved
from fairdeal.verifier.gaps import public_gaps, receipt_gaps, unless
from fairdeal.verifier.proofs import all_proofs_hold, check_proofs
from fairdeal.verifier.replay import Replay
from fairdeal.verifier.report import Finding, Story, finding_of
from fairdeal.verifier.saved import SavedDeal


@dataclass(frozen=True)
class Reader:
    """Whom the answer is for. `owner` is the bundle's seat; `seat` is the receipt's, or else the same."""

    owner: int | None
    seat: int | None
    has_receipt: bool


@dataclass
class Outcome:
    """`failures` and `gaps` are kept apart, since what a failed deal leaves unshown is not reported."""

    number: int | None
    failures: list[Finding] = field(default_factory=list)
    gaps: list[Finding] = field(default_factory=list)
    lock: Lock | None = None
    ending: Ending | None = None
    story: Story = field(default_factory=Story)


def deal_number(deal: ExportedDeal) -> int | None:
    first = deal["log"][0]
    return first["deal"] if first["type"] == "lock" else None


def deal_is_signed(match: Match, owner: int | None, deal: ExportedDeal) -> bool:
    return hashes.is_signed(match.key, hashes.deal_message(match.hash, owner, deal), deal["signature"])


Job = tuple[ExportedDeal, SavedDeal | None]


def check_exports(match: Match, reader: Reader, jobs: Sequence[Job]) -> list[Outcome]:
    """Check a few exports, with all their proofs in one multiplication."""
    # 3. The dealer signed each deal, for this header and seat.
    unsigned = [
        unless(deal_is_signed(match, reader.owner, deal), Check.DEAL_SIGNATURE, deal_number(deal))
        for deal, _ in jobs
    ]
    replays = {n: Replay(match, deal) for n, (deal, _) in enumerate(jobs) if not unsigned[n]}
    all_proven = all_proofs_hold(pair for replay in replays.values() for pair in replay.proofs())
    return [
        _judge(match, reader, replays[n], saved, all_proven)
        if n in replays
        else Outcome(deal_number(deal), unsigned[n])
        for n, (deal, saved) in enumerate(jobs)
    ]


def _judge(match: Match, reader: Reader, replay: Replay, saved: SavedDeal | None, proven: bool) -> Outcome:
    number = deal_number(replay.deal)
    failure, cards_proven = replay.fault, True
    try:
        if not proven:
            check_proofs(replay.proofs())
    except Fault as fault:
        # A false proof outranks a fault in the log, which its false cards may have caused.
        failure, cards_proven = fault, False
    failures = [finding_of(failure, number, signed=True)] if failure else []
    if saved and (
        found := judge_saved(match, saved, lambda: compare(saved, replay, cards_proven=cards_proven))
    ):
        failures.append(found)
    log = replay.log
    if failures or log is None:
        return Outcome(number, failures)

    gaps = list(public_gaps(replay, log, reader.seat, reader.owner))
    # 53. There is a receipt.
    gaps += unless(reader.has_receipt, Check.HAS_RECEIPT, number, reader.seat)
    if reader.has_receipt and reader.seat is not None:
        gaps += receipt_gaps(replay, log, reader.seat, saved)
    return Outcome(number, [], gaps, log.lock, log.ending, _story(replay, log, reader.seat))


def check_unexported(match: Match, saved: SavedDeal) -> Outcome:
    outcome = Outcome(saved.number)

    def replay() -> None:
        outcome.ending = follow(match, saved)

    if found := judge_saved(match, saved, replay):
        return Outcome(saved.number, [found])
    first = saved.updates[0]
    outcome.lock = first["entry"] if first["entry"]["type"] == "lock" else None
    # 60. Every deal in the receipt was exported.
    outcome.gaps = unless(False, Check.EXPORTED, saved.number, first["seat"])
    return outcome


def _story(replay: Replay, log: DealLog, seat: int | None) -> Story:
    table = log.table
    shown = replay.proven([card for card in table.cards.values() if card.public])
    public = [face for face in shown if face is not None]
    # A turned card that went to this seat is among its own, and must not count twice.
    board = [face for face in replay.proven([c for c in table.board if seat not in c.seen_by]) if face]
    story = Story(public=public, facts=table.facts, board=board, unproven_public=shown.count(None))
    if seat is None or seat not in table.hands:
        return story
    own = (replay.proven(cards[seat]) for cards in (table.dealt, table.drawn, table.received))
    return replace(story, dealt=next(own), drawn=next(own), received=next(own))
