"""Where a match stands, as anybody at the table may know it."""

from dataclasses import dataclass, field
from typing import Literal

from fairdeal.core.blind_log import BlindLog
from fairdeal.core.log import DealLog
from fairdeal.games.table import WantsMove


@dataclass(frozen=True)
class Status:
    """`phase` names the next step: `lock`, `commit`, `reveal`, `play` or `close`, or the match is `over`.

    A blind table also has the phases `keys`, `shuffle` and `share`, which pass by themselves as the seats
    answer. `waiting` lists the seats that have yet to do so. `moves` gives the actions open to each seat, and
    under `None` those of the table. `deal` and `batch` are the latest to have been locked.
    """

    phase: Literal["lock", "keys", "shuffle", "commit", "reveal", "share", "play", "close", "over"]
    deal: int = 0
    batch: int = 0
    next_index: int = 0
    waiting: tuple[int, ...] = ()
    moves: dict[int | None, tuple[str, ...]] = field(default_factory=dict)


def status_of(log: DealLog, answered: frozenset[int] = frozenset()) -> Status:
    phase, place = log.phase, (log.number, log.batch.number, log.next_index)
    if phase == "ended":
        over = log.ending is not None and log.match.game.is_over(log.ending.state)
        return Status("over" if over else "lock", *place)
    if phase == "commit":
        return Status(phase, *place, tuple(seat for seat in log.batch.seats if seat not in answered))
    if phase == "reveal":
        committed = [item["seat"] for item in log.batch.commitments or ()]
        return Status(phase, *place, tuple(seat for seat in committed if seat not in answered))
    if isinstance(log, BlindLog) and log.waiting:
        return Status(phase, *place, tuple(seat for seat in log.waiting if seat not in answered))
    offers = log.request.offers if isinstance(log.request, WantsMove) else {}
    moves = {seat: tuple(action.name for action in actions) for seat, actions in offers.items() if actions}
    return Status(phase, *place, moves=moves)
