"""Step 7, with checks 47 to 64 and 79: what files with nothing wrong still leave unshown."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from fairdeal.core.batch import Batch
from fairdeal.core.blind_log import BlindLog
from fairdeal.core.checks import Check, Observation, Remark, observe
from fairdeal.core.exports import ExportReplay
from fairdeal.core.joint_deck import joint_deck
from fairdeal.core.log import DealLog
from fairdeal.core.match import Ending
from fairdeal.core.messages import Lock, SentMove
from fairdeal.core.saved import SavedDeal, SavedMatch


class CheckedDeal(Protocol):
    """What the checks across deals need of an `Outcome`."""

    failures: list[Observation]
    exported: bool
    lock: Lock | None
    ending: Ending | None
    called_off: bool


def in_export(
    replay: ExportReplay, log: DealLog, owner: int | None, seat: int | None
) -> Iterator[Observation]:
    """What the bundle alone shows. `owner` is the bundle's seat, and `seat` the one being answered."""
    deal, opened = log.number, replay.view.faces.keys()
    # 47. The deal was not aborted.
    yield from observe(log.ending and not log.aborted, Check.NOT_ABORTED, deal)
    # 48. Nor was the one before.
    yield from observe(not log.lock["retry"], Check.NOT_A_RETRY, deal)
    # 50. Every commitment was revealed.
    for batch in log.batches:
        for silent in batch.withheld():
            yield from observe(False, Check.ALL_REVEALED, deal, silent, batch.number)
    if log.match.blind:
        return
    # 51. Every card that the bundle's seat saw is opened.
    yield from observe(log.table.visible_to(owner) <= opened, Check.ALL_OPENED, deal, owner)
    # 52. A dealt seat is answered from its own bundle.
    yield from observe(seat == owner or seat not in log.lock["seats"], Check.OWN_BUNDLE, deal, seat)


def in_saved_deal(
    log: DealLog, seat: int | None, saved: SavedDeal | None, *, has_receipt: bool, ran_ahead: bool
) -> Iterator[Observation]:
    """What the receipt lacks of an exported deal."""
    deal, updates = log.number, saved.updates if saved else []
    # 53. There is a receipt.
    yield from observe(has_receipt, Check.HAS_RECEIPT, deal, seat)
    if not has_receipt or seat is None:
        return
    keyed = [batch for batch in log.batches if log.match.blind and joint_deck(batch).keys]
    sealed = [batch for batch in log.batches if batch.commitments is not None]
    for kind, batches in (("keys", keyed), ("seal", sealed)):
        seen = sum(update["entry"]["type"] == kind for update in updates)
        for count, batch in enumerate(batches, 1):
            # 54. The device saved this batch's lock, and its keys or its seal.
            yield from observe(count <= seen, Check.BATCH_SAVED, deal, seat, batch.number)
            if saved and count <= seen and seat in batch.seats:
                # 56. That entry holds the key or the commitment that the device made for this lock.
                yield from observe(
                    _is_listed(saved, batch, kind), Check.CONTRIBUTED, deal, seat, batch.number
                )
    if saved:
        # 58. The device saved every entry, and so every card that the seat was told.
        yield from observe(len(updates) == log.next_index - log.lock["index"], Check.ALL_SAVED, deal, seat)
        # 64. No move of the seat was logged after a fresh draw that it was made before.
        yield from observe(not ran_ahead, Check.NOT_RUN_AHEAD, deal, seat)


def _is_listed(saved: SavedDeal, batch: Batch, kind: str) -> bool:
    if kind == "keys":
        return saved.messages.key_in(batch) is not None
    return batch.has_sealed(saved.seat, saved.randomness.get(batch.hash))


def shares_not_logged(replay: ExportReplay, saved: SavedDeal, moves: Sequence[SentMove]) -> list[Observation]:
    """`moves` are the saved ones that were not logged."""
    log = replay.log
    logged = not isinstance(log, BlindLog) or saved.messages.all_logged(log, replay.deal["log"], moves)
    # 79. Nobody got a share from the device without the log saying so.
    return observe(logged, Check.SHARES_LOGGED, saved.number, saved.seat)


def not_exported(saved: SavedDeal) -> list[Observation]:
    # 60. Every deal in the receipt is in a bundle.
    return observe(False, Check.EXPORTED, saved.number, saved.seat)


def across_deals(
    deals: Mapping[int, CheckedDeal], seat: int | None, saved: SavedMatch | None, *, has_bundle: bool
) -> Iterator[Observation]:
    """What shows only in the run of deals, and in the receipt as a whole."""
    if saved:
        yield from _unconfirmed_history(deals, saved.seat)
    yield from _delayed_retries(deals, seat)
    if saved:
        yield from _in_whole_receipt(saved, {n for n, deal in deals.items() if deal.called_off})
        # 63. There is a deal to judge. A header alone shows nothing.
        yield from observe(has_bundle or len(saved.deals) > 1, Check.SOMETHING_DEALT, None, saved.seat)
        for deal in saved.deals.values():
            yield from _other_deals(deal, saved)


def _unconfirmed_history(deals: Mapping[int, CheckedDeal], seat: int) -> Iterator[Observation]:
    confirmed = 0
    for number, deal in sorted(deals.items()):
        # 55. An unbroken run of deals leads from the header to this one.
        yield from observe(confirmed == number - 1, Check.STATE_KNOWN, number, seat)
        if confirmed == number - 1 and deal.ending and not deal.failures:
            confirmed = number


def _delayed_retries(deals: Mapping[int, CheckedDeal], seat: int | None) -> Iterator[Observation]:
    """Leaving a seat out of an abort's retry must not hide that its own next deal is a second try."""
    aborted = delayed = False
    for number, deal in sorted(deals.items()):
        if deal.lock is None:
            continue
        if seat not in deal.lock["seats"] or deal.called_off:
            delayed = aborted
            continue
        # 48. The seat did not sit out from an abort until this deal. An exported retry is already reported.
        yield from observe(
            not delayed or (deal.lock["retry"] and deal.exported), Check.NOT_A_RETRY, number, seat
        )
        aborted, delayed = bool(deal.ending and deal.ending.retry), False


def _in_whole_receipt(saved: SavedMatch, called_off: set[int]) -> Iterator[Observation]:
    seat = saved.seat
    # 59. No update is missing before the receipt's last.
    yield from observe(not saved.has_gap, Check.NO_GAP, None, seat)
    locks = [deal.lock for deal in saved.deals.values() if deal.lock]
    dealt = [lock["deal"] for lock in locks if seat in lock["seats"] and lock["deal"] not in called_off]
    # 57. The seat was dealt in at least once, so that something of its own was checked.
    yield from observe(dealt or not locks, Check.TOOK_PART, None, seat)
    if dealt:
        # 49. The seat's first deal does not follow one that another match left unfinished.
        yield from observe(not saved.start["unfinished"], Check.NOT_RESTARTED, dealt[0], seat)


def _other_deals(deal: SavedDeal, saved: SavedMatch) -> Iterator[Observation]:
    """The deals that were open at other tables when the device revealed in this one."""
    number, seat = deal.number or None, saved.seat
    still_open, aborted, cut_short = (
        [other for other in deal.listed if saved.ended.get(other) == state]
        for state in (None, "aborted", "cut-short")
    )
    # 61. Each has ended since.
    for gap in observe(not still_open, Check.OTHERS_ENDED, number, seat):
        yield gap._replace(others=still_open)
    # 62. None was aborted.
    for gap in observe(not aborted, Check.OTHERS_NOT_ABORTED, number, seat):
        yield gap._replace(others=aborted)
    if cut_short:
        yield Observation(Remark.OTHER_DEAL_CUT_SHORT, number, seat, others=cut_short)
