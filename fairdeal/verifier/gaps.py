"""Checks 47 to 58, and the warnings and notes: what a deal with nothing wrong still leaves unshown."""

from collections import Counter
from collections.abc import Iterator

from fairdeal.protocol import checks
from fairdeal.protocol.checks import Check, Fault
from fairdeal.protocol.log import DealLog
from fairdeal.text import Text
from fairdeal.verifier.replay import Replay
from fairdeal.verifier.report import Finding, finding_of
from fairdeal.verifier.saved import SavedDeal

REMARK_CODES = ("cards-exposed", "automatic-moves", "claim-unchecked", "came-late", "sat-out")

_EXPOSED = Text(
    "The bundle opens {count} card(s) that its reader was not entitled to see.",
    "证明文件公开了 {count} 张其持有者无权看到的牌。",
)
_AUTOMATIC = Text(
    "A bot or a time-out made these moves in the name of seat {seat}: {moves}.",
    "以下操作由托管或超时代座位 {seat} 做出：{moves}。",
)
_UNCHECKED = Text(
    "Some cards of seat {seat} stay closed, so this could not be shown in full: {rule}.",
    "座位 {seat} 有牌未公开，因此无法完全核对：{rule}。",
)
_LATE = Text(
    "Your device was offline for {count} of this deal's entries, and saved them later.",
    "本局有 {count} 条记录是你的设备离线后补收的。",
)
_SAT_OUT = Text("Seat {seat} sat this deal out.", "座位 {seat} 没有参与本局。")


def unless(
    holds: object, check: Check, deal: int | None, seat: int | None = None, batch: int | None = None
) -> list[Finding]:
    """The check's finding, or nothing if it holds."""
    try:
        checks.require(holds, check, seat, batch)
    except Fault as fault:
        return [finding_of(fault, deal)]
    return []


def public_gaps(replay: Replay, log: DealLog, seat: int | None, owner: int | None) -> Iterator[Finding]:
    """What the bundle alone shows. `owner` is the bundle's seat, and `seat` the one being answered."""
    deal, cards = log.number, log.table.cards.values()
    # 47 and 48. Neither this deal nor the one before was aborted.
    yield from unless(log.ending and not log.ending.aborted, Check.NOT_ABORTED, deal)
    yield from unless(not log.lock["retry"], Check.NOT_A_RETRY, deal)
    # 50. Every commitment was revealed.
    for batch in log.batches:
        for silent in batch.withheld():
            yield from unless(False, Check.ALL_REVEALED, deal, silent, batch.number)
    # 51. Every card that the bundle's seat saw is opened.
    visible = {card.slot for card in cards if card.public or owner in card.seen_by}
    yield from unless(visible <= replay.view.faces.keys(), Check.ALL_OPENED, deal, owner)
    # 52. A dealt seat is answered from its own bundle.
    yield from unless(seat == owner or seat not in log.lock["seats"], Check.OWN_BUNDLE, deal, seat)
    if exposed := replay.view.faces.keys() - visible:
        yield Finding("cards-exposed", "warning", _EXPOSED.fill(count=len(exposed)), deal, owner)
    for holder, rule in log.table.unchecked:
        yield Finding("claim-unchecked", "note", _UNCHECKED.fill(seat=holder, rule=rule), deal, holder)
    if seat is not None:
        yield from _seat_notes(replay, log, seat)


def receipt_gaps(replay: Replay, log: DealLog, seat: int, saved: SavedDeal | None) -> Iterator[Finding]:
    deal, updates = log.number, saved.updates if saved else []
    seals = sum(update["entry"]["type"] == "seal" for update in updates)
    for batch in log.batches:
        if batch.commitments is None:
            continue
        # 54. The device saved this batch's lock and seal.
        yield from unless(batch.number <= seals, Check.BATCH_SAVED, deal, seat, batch.number)
        if saved and batch.number <= seals and seat in log.lock["seats"]:
            # 56. The seal holds the commitment to the randomness that the device drew for this lock.
            own = batch.has_sealed(seat, saved.randomness.get(batch.hash))
            yield from unless(own, Check.CONTRIBUTED, deal, seat, batch.number)
    if saved:
        # 58. The device saved every entry, and so every card that the seat was told.
        yield from unless(len(updates) == len(replay.deal["log"]), Check.ALL_SAVED, deal, seat)
        if saved.late:
            yield Finding("came-late", "note", _LATE.fill(count=saved.late), deal, seat)


def _seat_notes(replay: Replay, log: DealLog, seat: int) -> Iterator[Finding]:
    if seat not in log.lock["seats"]:
        yield Finding("sat-out", "note", _SAT_OUT.fill(seat=seat), log.number, seat)
    entries = [entry for entry in replay.deal["log"] if entry["type"] == "move"]
    automatic = Counter(
        (move.action.title, tuple(move.faces))
        for entry, move in zip(entries, log.table.moves, strict=False)
        if entry["auto"] and entry["seat"] == seat
    )
    if automatic:
        name = log.match.game.face_name
        listed = [
            [title, *map(name, faces), *([Text(f"×{count}", f"×{count}")] if count > 1 else [])]
            for (title, faces), count in automatic.items()
        ]
        moves = Text(
            "; ".join(" ".join(word.en for word in move) for move in listed),
            "；".join(" ".join(word.zh for word in move) for move in listed),
        )
        yield Finding("automatic-moves", "note", _AUTOMATIC.fill(seat=seat, moves=moves), log.number, seat)
