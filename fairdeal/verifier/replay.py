"""Checks 4 to 22: an exported deal's log, replayed with the positions and cards that the bundle claims."""

from collections.abc import Sequence

from fairdeal.games.table import Card
from fairdeal.protocol import checks
from fairdeal.protocol.batch import Batch
from fairdeal.protocol.checks import Check, Fault
from fairdeal.protocol.log import DealLog
from fairdeal.protocol.match import Match
from fairdeal.protocol.messages import BatchProofs, ExportedDeal, Update
from fairdeal.protocol.views import PositionView
from fairdeal.verifier.proofs import claimed_cards, openings_of


class Replay:
    """How far a deal's log got, and why it stopped. Its cards are only claims until the proofs are checked.

    `heads` and `told` have an item for each entry that was taken: the log's head, and what each seat is told.
    """

    def __init__(self, match: Match, deal: ExportedDeal) -> None:
        self.deal = deal
        self.log: DealLog | None = None
        self.fault: Fault | None = None
        self.heads: list[str] = []
        self.told: list[dict[int, list[Card]]] = []
        self.view = PositionView(match, self._claimed, deal["shown"], deal["hidden"])
        try:
            self._run(match)
        except Fault as fault:
            self.fault = fault

    def proofs(self) -> list[tuple[Batch, BatchProofs]]:
        """Each batch of cards that the log reached, with its proofs."""
        return list(zip(self._with_cards(), self.deal["batches"], strict=False))

    def proven(self, cards: Sequence[Card]) -> list[str | None]:
        return [self.view.faces.get(card.slot) for card in cards]

    def check_note(self, place: int, update: Update) -> None:
        """45. A note holds the cards that the rules and the proofs give its seat at this entry."""
        note, due = update["note"], self.told[place].get(update["seat"], ())
        if note or due:
            agree = all(face in (None, told) for face, told in zip(self.proven(due), note, strict=False))
            checks.require(agree and len(note) == len(due), Check.NOTE, update["seat"])

    def _run(self, match: Match) -> None:
        for entry in self.deal["log"]:
            if self.log is None:
                self.log = DealLog(match, self.view, entry)
            else:
                self.log.append(entry)
            self.heads.append(self.log.head)
            self.told.append(self.view.told)
        # 21. The deal ends with a close or an abort.
        checks.require(self.log and self.log.ending, Check.DEAL_ENDED)
        # 22. Nothing is left over, and nothing is opened in a batch that never got its order.
        left_over = self.view.shown or self.view.hidden
        counted = len(self._with_cards()) == len(self.deal["batches"])
        early = any(openings_of(proofs) for batch, proofs in self.proofs() if batch.seed is None)
        checks.require(counted and not left_over and not early, Check.EXPORT_FITS)

    def _with_cards(self) -> list[Batch]:
        return [batch for batch in self.log.batches if batch.cards] if self.log else []

    def _claimed(self, batch: Batch) -> dict[int, int]:
        return next((claimed_cards(batch, proofs) for b, proofs in self.proofs() if b is batch), {})
