"""Checks 40 to 46: what a device saved of one deal, against the dealer's export or on its own."""

from collections.abc import Callable

from fairdeal.protocol import checks, hashes
from fairdeal.protocol.checks import Check, Fault
from fairdeal.protocol.follow import Follower, check_header_update, check_place
from fairdeal.protocol.match import Ending, Match
from fairdeal.protocol.moves import SentMoves
from fairdeal.verifier.replay import Replay
from fairdeal.verifier.report import Finding, finding_of
from fairdeal.verifier.saved import SavedDeal


def judge_saved(match: Match, saved: SavedDeal, check: Callable[[], object]) -> Finding | None:
    """Run a check on a saved deal, and blame the dealer only for what it signed.

    The receipt is the player's own record, so its signatures decide only whose fault a difference is.
    The last one, which covers the whole log so far, is always checked, and the rest when something is wrong.
    """
    fault = None
    try:
        if saved.conflict:
            raise saved.conflict[0]
        check()
    except Fault as found:
        fault = found
    try:
        # 40. The updates carry the dealer's signature.
        for update in saved.statements() if fault else saved.updates[-1:]:
            checks.require(hashes.update_is_signed(match.key, update), Check.RECEIPT_SIGNATURE)
    except Fault as damage:
        fault = damage
    if fault is None:
        return None
    # Nobody else can know what a device did not send.
    signed = fault.check not in (Check.RECEIPT_SIGNATURE, Check.OWN_MOVE)
    return finding_of(fault, saved.number or None, signed=signed)


def check_start(match: Match, saved: SavedDeal) -> None:
    """The receipt before its first deal holds the header and nothing else."""
    check_header_update(match, saved.updates[0])
    checks.require(len(saved.updates) == 1, Check.ENTRY_ORDER)


def follow(match: Match, saved: SavedDeal) -> Ending | None:
    """Replay a deal that was not exported, as its player did."""
    follower = Follower(match, saved.updates[0])
    for update in saved.updates[1:]:
        follower.take(update)
    checks.require(follower.log.ending or not saved.following, Check.DEAL_ENDED)
    return follower.log.ending


def compare(saved: SavedDeal, replay: Replay, *, cards_proven: bool) -> None:
    log, seat = replay.deal["log"], saved.updates[0]["seat"]
    moves = SentMoves(seat)
    # A device that drew nothing for this deal was away, and the seat may have played from another.
    present = replay.log is not None and replay.log.batches[0].hash in saved.randomness
    for place, update in enumerate(saved.updates):
        entry = update["entry"]
        logged = log[place] if place < len(log) else None
        # 41 and 43. The bundle's log is the one that the seat saw.
        if entry["type"] == "lock" and logged and logged["type"] == "lock":
            checks.require(entry == logged, Check.SAME_LOCK, seat, entry["batch"])
        else:
            checks.require(entry == logged, Check.SAME_LOG, seat)
        if replay.log is None or place >= len(replay.heads):
            continue
        # 44. The update stands at this place in this log.
        check_place(update, replay.log.lock["index"] + place, replay.heads[place])
        if cards_proven:
            replay.check_note(place, update)
        # 46. A move logged as the seat's own was sent by its device.
        moves.waiting += saved.sent.get(place, ())
        if present and entry["type"] == "move":
            moves.check(entry, update["note"])
    # 43. If the seat saw the next deal start, it saw all of this one.
    checks.require(not saved.following or len(saved.updates) >= len(log), Check.SAME_LOG, seat)
