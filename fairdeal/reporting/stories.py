"""What a deal's files show of one seat's cards."""

from collections.abc import Sequence
from typing import NamedTuple

from fairdeal.core.blind_view import BlindView
from fairdeal.core.checks import Check, Observation
from fairdeal.core.exports import ExportReplay
from fairdeal.core.match import Match
from fairdeal.core.outcomes import ExportAndSaved, Outcome
from fairdeal.core.saved import SavedDeal
from fairdeal.games.table import HAND, STOCK, Card, Fact, Table
from fairdeal.reporting.faulty_steps import FaultyStep, faulty_step
from fairdeal.reporting.shown_cards import ShownCard, judged_card, shown_cards
from fairdeal.reporting.watching import CARD_KINDS, ExportWatch


class Story(NamedTuple):
    """What a deal's proofs show of the seat's own cards, and the public facts. `None` is an unproven card.

    `public` holds every proven card that all seats saw, and `board` those of them that were turned up from
    the deck. `unproven_public` counts the public cards that have no proof. `glimpsed` holds the cards that
    the seat alone was shown, without getting them. `seated` says that play began with the seat dealt in.

    A failed deal has only `fault`, and `disputed`. That holds all that the seat was shown, wherever the
    proofs do not settle every card of it.
    """

    dealt: Sequence[str | None] = ()
    drawn: Sequence[str | None] = ()
    received: Sequence[str | None] = ()
    public: Sequence[str] = ()
    facts: Sequence[Fact] = ()
    board: Sequence[str] = ()
    unproven_public: int = 0
    table_code: str | None = None
    glimpsed: Sequence[str | None] = ()
    seated: bool = False
    disputed: Sequence[ShownCard] | None = None
    fault: FaultyStep | None = None
    called_off: bool = False

    @property
    def shown(self) -> Sequence[ShownCard]:
        if self.disputed is not None:
            return self.disputed
        return [judged_card(kind, face, face) for kind in CARD_KINDS for face in getattr(self, kind)]

    def as_failed(self) -> "Story":
        """No proven card or public fact is claimed for a failed deal."""
        return Story(disputed=self.shown, fault=self.fault)


def exported_story(match: Match, seat: int | None, files: ExportAndSaved, outcome: Outcome) -> Story:
    deal, saved = files
    if saved and outcome.replay and isinstance(outcome.replay.view, BlindView):
        outcome.replay.view.read_own(saved.seat, saved.messages.secrets)
    story = _proven_story(outcome.replay, seat)._replace(called_off=outcome.called_off)
    if not outcome.failures and not any(None in getattr(story, kind) for kind in CARD_KINDS):
        return story
    signed = all(found.kind is not Check.DEAL_SIGNATURE for found in outcome.failures)
    export, updates = ExportWatch(match, deal, seat) if signed else None, saved.updates if saved else ()
    return story._replace(
        disputed=shown_cards(match, export, saved, proofs_hold=outcome.cards_proven),
        fault=faulty_step(match, outcome.failures, export, updates),
    )


def unexported_story(match: Match, saved: SavedDeal, findings: Sequence[Observation]) -> Story:
    return Story(
        disputed=shown_cards(match, None, saved, proofs_hold=False),
        fault=faulty_step(match, findings, None, saved.updates),
    )


def _proven_story(replay: ExportReplay | None, seat: int | None) -> Story:
    if replay is None or replay.log is None:
        return Story()
    table, opened = replay.log.table, replay.view.opened
    shown = opened(card for card in table.cards.values() if card.public)
    public = [face for face in shown if face is not None]
    # A turned card that went to this seat is among its own, and must not count twice.
    board = [face for face in opened(card for card in _turned_up(table) if seat not in card.seen_by) if face]
    code = replay.log.table_code
    facts = [fact for fact in table.facts if fact.only_for in (None, seat)]
    story = Story(public=public, facts=facts, board=board, unproven_public=shown.count(None), table_code=code)
    if seat is None or seat not in table.hands:
        return story
    dealt, drawn, received = (opened(cards[seat]) for cards in (table.dealt, table.drawn, table.received))
    glimpsed, seated = opened(table.glimpsed[seat]), replay.log.procedure is not None
    return story._replace(dealt=dealt, drawn=drawn, received=received, glimpsed=glimpsed, seated=seated)


def _turned_up(table: Table) -> list[Card]:
    """The board, and any other public card that went from the stock to a pile, such as a kitty."""
    laid = (each.cards for each in table.transfers if each.source == STOCK and each.target.name != HAND)
    return list(dict.fromkeys([*table.board, *(card for cards in laid for card in cards if card.public)]))
