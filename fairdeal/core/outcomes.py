"""Steps 3 to 5 for one deal at a time. No deal needs another here, so callers may share them out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fairdeal.core import gaps, remarks
from fairdeal.core.checks import Observation
from fairdeal.core.exports import BundledDeal, ExportReplay, Judgement, deal_number, judge_exports
from fairdeal.core.match import Ending, Match
from fairdeal.core.messages import ExportedDeal, Lock, SentMove
from fairdeal.core.saved import SavedDeal, compare_with_export, follow_unexported


class Audience(NamedTuple):
    """Whom the answer is for. `owner` is the bundles' seat, and `seat` the receipt's, or else the same."""

    owner: int | None
    seat: int | None
    has_receipt: bool


@dataclass
class Outcome:
    """What one deal shows by itself. Its `gaps` are reported only if it has no `failures`.

    `lock` and `ending` are there if it passed steps 3 to 5, and `replay` too if it was exported.
    `cards_proven` says that no proof failed, whatever else did.
    """

    number: int | None
    failures: list[Observation] = field(default_factory=list)
    gaps: list[Observation] = field(default_factory=list)
    exported: bool = True
    lock: Lock | None = None
    ending: Ending | None = None
    replay: ExportReplay | None = None
    cards_proven: bool = True
    called_off: bool = False


ExportAndSaved = tuple[ExportedDeal, SavedDeal | None]


def outcomes_of_exports(match: Match, audience: Audience, pairs: Sequence[ExportAndSaved]) -> list[Outcome]:
    # Step 3. Each exported deal: its signature, its log and its proofs.
    judged = judge_exports([BundledDeal(match, audience.owner, deal) for deal, _ in pairs])
    return [_outcome(match, audience, *pair, each) for pair, each in zip(pairs, judged, strict=True)]


def _outcome(
    match: Match, audience: Audience, deal: ExportedDeal, saved: SavedDeal | None, judged: Judgement
) -> Outcome:
    number, replay = deal_number(deal), judged.replay
    failures = [judged.fault.observed_in(number)] if judged.fault else []
    # Step 4. Its saved deal, which may add a second failure.
    not_logged: list[SentMove] = []
    ran_ahead = False
    if saved and replay:
        differences, moves = compare_with_export(match, saved, replay, cards_proven=judged.cards_proven)
        not_logged, ran_ahead = moves.not_logged, moves.ran_ahead
        failures += differences
    if failures:
        return Outcome(number, failures, cards_proven=judged.cards_proven)
    assert replay and replay.log
    # The part of step 7 that needs the replay, which is too big to keep until then.
    found = [
        *gaps.in_export(replay, replay.log, audience.owner, audience.seat),
        *gaps.in_saved_deal(
            replay.log, audience.seat, saved, has_receipt=audience.has_receipt, ran_ahead=ran_ahead
        ),
        *(gaps.shares_not_logged(replay, saved, not_logged) if saved else ()),
        *remarks.in_export(replay, replay.log, audience.owner, audience.seat),
        *(remarks.in_saved_deal(replay.log, saved, not_logged) if saved else ()),
    ]
    log = replay.log
    return Outcome(
        number, [], found, lock=log.lock, ending=log.ending, replay=replay, called_off=log.called_off
    )


def outcome_without_export(match: Match, saved: SavedDeal) -> Outcome:
    # Step 5. It is followed as its player followed it.
    failures, log = follow_unexported(match, saved)
    if log is None:
        return Outcome(saved.number, failures, exported=False)
    found = gaps.not_exported(saved)
    return Outcome(
        saved.number, [], found, exported=False, lock=saved.lock, ending=log.ending, called_off=log.called_off
    )
