"""Reads a sitting: the matches that one player played at one table, and the seat in each."""

from typing import Any

from sqlalchemy import Connection, Row, select

from fairdeal.errors import IllegalStep
from fairdeal.parsing import is_id
from fairdeal.service.errors import NotFound
from fairdeal.service.room.shapes import SatMatch, Sitting
from fairdeal.service.schema import occupants, sittings

MOST_MATCHES = 1_000


def read_sitting(connection: Connection, sitting: str, start: int) -> Sitting:
    row = _find(connection, sitting)
    if not 0 <= start <= row.matches:
        raise IllegalStep("the sitting has no such match yet")
    end = min(row.matches, start + MOST_MATCHES)
    wanted = select(occupants).where(
        occupants.c.sitting == sitting, occupants.c.number.between(start, end - 1)
    )
    found: dict[int, SatMatch] = {
        each.number: {"match": each.match, "seat": each.seat} for each in connection.execute(wanted)
    }
    return {
        "sitting": sitting,
        "table": row.table_id,
        "player": row.player,
        "matches": [found.get(number) for number in range(start, end)],
        "ended": row.ended is not None and end == row.matches,
    }


def seat_in(connection: Connection, sitting: str, match: str) -> int | None:
    if not is_id(match):
        return None
    mine = select(occupants.c.seat).where(occupants.c.match == match, occupants.c.sitting == sitting)
    seat: int | None = connection.scalar(mine)
    return seat


def news_of(connection: Connection, wanted: list[str]) -> dict[str, int]:
    """For each sitting, a number that grows with each match, and once more at the end."""
    found = connection.execute(select(sittings).where(sittings.c.id.in_(wanted)))
    return {row.id: row.matches + (row.ended is not None) for row in found}


def _find(connection: Connection, sitting: str) -> Row[Any]:
    query = select(sittings).where(sittings.c.id == sitting)
    row = connection.execute(query).first() if is_id(sitting) else None
    if row is None:
        raise NotFound("there is no such sitting")
    return row
