"""What a deal's proofs show of one seat's cards."""

from collections.abc import Sequence
from typing import NamedTuple

from fairdeal.core.exports import ExportReplay
from fairdeal.core.hashes import table_code
from fairdeal.games.table import HAND, STOCK, Card, Fact, Table


class Story(NamedTuple):
    """What a deal's proofs show of the seat's own cards, and the public facts. `None` is an unproven card.

    `public` holds every proven card that all seats saw, and `board` those of them that were turned up from
    the deck. `unproven_public` counts the public cards that have no proof. `glimpsed` holds the cards that
    the seat alone was shown, without getting them. `seated` says that play began with the seat dealt in.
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


def story_of(replay: ExportReplay | None, seat: int | None) -> Story:
    if replay is None or replay.log is None:
        return Story()
    table, opened = replay.log.table, replay.view.opened
    shown = opened(card for card in table.cards.values() if card.public)
    public = [face for face in shown if face is not None]
    # A turned card that went to this seat is among its own, and must not count twice.
    board = [face for face in opened(card for card in _turned_up(table) if seat not in card.seen_by) if face]
    seed = replay.log.batches[0].seed
    code = table_code(seed) if seed else None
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
