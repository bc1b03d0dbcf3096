"""The warnings and notes of an exported deal. They change no verdict."""

from collections.abc import Iterator, Sequence

from fairdeal.core.blind_log import BlindLog
from fairdeal.core.checks import Observation, Remark
from fairdeal.core.exports import ExportReplay
from fairdeal.core.log import DealLog
from fairdeal.core.messages import SentMove
from fairdeal.core.saved import SavedDeal
from fairdeal.games.table import Move
from fairdeal.text import plain


def in_export(
    replay: ExportReplay, log: DealLog, owner: int | None, seat: int | None
) -> Iterator[Observation]:
    """What the bundle alone shows. `owner` is the bundle's seat, and `seat` the one being answered."""
    deal, table, persons = log.number, log.table, log.match.persons
    automatic = [move for move in table.moves if move.auto]
    if isinstance(log, BlindLog):
        yield from (
            Observation(Remark.STALLED, deal, silent) for silent in (log.stall["seats"] if log.stall else ())
        )
        if log.called_off:
            yield Observation(Remark.CALLED_OFF, deal)
    yield from _exposures(replay, log, owner, automatic)
    for batch in log.batches:
        givers = {item["seat"] for item in batch.reveals or ()}
        asked_persons = persons.intersection(batch.seats)
        if not asked_persons and persons.intersection(log.lock["seats"]):
            # Every person is out, so the batch decides nothing of theirs.
            continue
        if batch.reveals is not None and not (givers & asked_persons if asked_persons else givers):
            yield Observation(Remark.NO_CONTRIBUTIONS, deal, batch=batch.number)
    for code, concerned in table.warnings:
        yield Observation(Remark.with_code(code), deal, concerned)
    for remark in log.procedure.remarks() if log.procedure else ():
        titles = [(action.title, ()) for action in remark.actions]
        yield Observation(Remark.with_code(remark.code), deal, how_many=remark.how_many, moves=titles)
    for person in sorted(persons):
        if draws := sum(move.mover == person and move.action.draws for move in automatic):
            yield Observation(Remark.AUTOMATIC_DRAWS, deal, person, how_many=draws)
    for holder, rule in table.unchecked:
        yield Observation(Remark.CLAIM_UNCHECKED, deal, holder, detail=rule)
    if seat is None:
        return
    if seat not in log.lock["seats"]:
        yield Observation(Remark.SAT_OUT, deal, seat)
    elif missed := table.drawn_without[seat]:
        faces = [face for face in replay.view.opened(card for card in missed if card.public) if face]
        yield Observation(Remark.DRAWN_WITHOUT_YOU, deal, seat, how_many=len(missed), faces=faces)
    if seat in folded_automatically(log):
        yield Observation(Remark.FOLDED_AUTOMATICALLY, deal, seat)
    if own := [move for move in automatic if move.mover == seat]:
        listed = [(move.action.title, tuple(move.faces)) for move in own]
        yield Observation(Remark.AUTOMATIC_MOVES, deal, seat, moves=listed)


def folded_automatically(log: DealLog) -> set[int]:
    """The persons who were put out by an automatic move, or by another's."""
    return log.table.put_out_by_others() & log.match.persons


def in_saved_deal(log: DealLog, saved: SavedDeal, not_logged: Sequence[SentMove]) -> Iterator[Observation]:
    if not_logged:
        known = log.procedure.known_actions() if log.procedure else ()
        titles = {action.name: action.title for action in known}
        listed = [(titles.get(m["action"]) or plain(m["action"]), tuple(m["cards"])) for m in not_logged]
        yield Observation(Remark.MOVES_NOT_LOGGED, log.number, saved.seat, moves=listed)
    if saved.late:
        yield Observation(Remark.CAME_LATE, log.number, saved.seat, how_many=saved.late)


def _exposures(
    replay: ExportReplay, log: DealLog, owner: int | None, automatic: Sequence[Move]
) -> Iterator[Observation]:
    # At a blind table, the shares of a card may all be there although a stall kept it from being turned up.
    exposed = set() if log.match.blind else replay.view.faces.keys() - log.table.visible_to(owner)
    if exposed:
        yield Observation(Remark.CARDS_EXPOSED, log.number, owner, how_many=len(exposed))
    bared = {move.seat for move in automatic if move.action.bares_hand}
    bared.update(*(card.seen_by for slot, card in log.table.cards.items() if slot in exposed))
    showdown = log.procedure.showdown() if log.procedure else ()
    for holder in sorted(bared.intersection(log.match.persons).difference(showdown)):
        yield Observation(Remark.HAND_EXPOSED, log.number, holder)
