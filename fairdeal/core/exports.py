"""Step 3, with check 3: the one judge of an exported deal, which verifying, auditing and evidence share."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fairdeal.core import checks, hashes
from fairdeal.core.blind_log import start_log
from fairdeal.core.blind_view import BlindView
from fairdeal.core.checks import Check, Fault
from fairdeal.core.log import DealLog
from fairdeal.core.match import Match
from fairdeal.core.messages import ExportedDeal, Update
from fairdeal.core.views import ExportView
from fairdeal.crypto.equations import Equations
from fairdeal.crypto.errors import ProofError
from fairdeal.games.table import Card


class BundledDeal(NamedTuple):
    """An exported deal with the rest of what its signature covers. `owner` is the bundle's seat."""

    match: Match
    owner: int | None
    deal: ExportedDeal

    def is_signed(self) -> bool:
        return hashes.deal_is_signed(self.match.key, self.match.hash, self.owner, self.deal)


def deal_number(deal: ExportedDeal) -> int | None:
    first = deal["log"][0]
    return first["deal"] if first["type"] == "lock" else None


class ExportReplay:
    """How far an export's log got, and why it stopped. Its cards are claims until the proofs are checked.

    `heads` and `told` have an item for each entry that was taken: the log's head, and what each seat is told.
    """

    def __init__(self, match: Match, deal: ExportedDeal) -> None:
        self.deal = deal
        self.view = BlindView(match, deal) if match.blind else ExportView(match, deal)
        self.log: DealLog | None = None
        self.fault: Fault | None = None
        self.heads: list[str] = []
        self.told: list[dict[int, list[Card]]] = []
        try:
            self.log = log = start_log(match, self.view, deal["log"][0])
            self._taken(log)
            for entry in deal["log"][1:]:
                log.append(entry)
                self._taken(log)
        except Fault as fault:
            self.fault = fault.found_at(len(self.heads))
            return
        try:
            log.check_ended()
            self.view.check_used_up()
        except Fault as fault:
            self.fault = fault

    def check_note(self, place: int, update: Update) -> None:
        """Compare an update's note with the cards that the entry at this place in the log tells its seat."""
        self.view.check_note(update, self.told[place])

    def _taken(self, log: DealLog) -> None:
        self.heads.append(log.head)
        self.told.append(self.view.told)


class Judgement(NamedTuple):
    """The export holds if there is no `fault`. One that is not signed is not replayed."""

    replay: ExportReplay | None
    fault: Fault | None
    cards_proven: bool


def judge_exports(exports: Sequence[BundledDeal]) -> list[Judgement]:
    """Judge a few exports, of any matches. Their proofs share one multiplication, which is much quicker."""
    replayed = [_replay(export) for export in exports]
    all_proven = _all_proofs_hold(judged.replay for judged in replayed if judged.replay)
    return [_with_proofs(judged, all_proven) for judged in replayed]


def _replay(export: BundledDeal) -> Judgement:
    try:
        # 3. The dealer signed the deal, for this header and seat.
        checks.require(export.is_signed(), Check.DEAL_SIGNATURE)
    except Fault as fault:
        return Judgement(None, fault, cards_proven=False)
    replay = ExportReplay(export.match, export.deal)
    return Judgement(replay, replay.fault, cards_proven=False)


def _all_proofs_hold(replays: Iterable[ExportReplay]) -> bool:
    equations = Equations()
    try:
        for replay in replays:
            for batch, proofs in replay.view.proofs.items():
                batch.deck.add_equations(equations, proofs)
    except (Fault, ProofError):
        return False
    return equations.holds()


def _with_proofs(judged: Judgement, all_proven: bool) -> Judgement:
    if judged.replay is None:
        return judged
    try:
        if not all_proven:
            _check_each_batch(judged.replay)
    except Fault as fault:
        # A false proof outranks a fault in the log, which its false cards may have caused.
        return judged._replace(fault=fault)
    return judged._replace(cards_proven=True)


def _check_each_batch(replay: ExportReplay) -> None:
    """The slow way, in which a failure names its batch and its check."""
    for batch, proofs in replay.view.proofs.items():
        equations = Equations()
        try:
            batch.deck.add_equations(equations, proofs)
            equations.check()
        except ProofError as error:
            raise Fault(Check.of_proof(error.check), batch=batch.number) from None
