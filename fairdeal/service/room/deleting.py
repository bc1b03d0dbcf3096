"""Deletes records for good, by age or by player. Each match has a transaction of its own."""

import time
from collections.abc import Callable

from sqlalchemy import Connection, select

from fairdeal.errors import IllegalStep
from fairdeal.service.errors import NotFound, StoreError
from fairdeal.service.records import EXISTING, MatchRow
from fairdeal.service.room.ids import check_id
from fairdeal.service.room.shapes import Deleted
from fairdeal.service.schema import deals, exports, matches, occupants, seatings, sittings, steps, tables
from fairdeal.service.stepping import Stepper
from fairdeal.service.upkeep import time_before

_TOMBSTONE = {"life": "deleted", "header": "", "status": "{}", "changed": 0} | dict.fromkeys(
    ("allowed", "deadline", "request_id", "request", "table_id")
)


def delete_older(stepper: Stepper, days: float) -> Deleted:
    before = time_before(days)
    with stepper.database.reading() as connection:
        stepper.guard.check(connection)
        old = list(
            connection.scalars(EXISTING.with_only_columns(matches.c.id).where(matches.c.changed <= before))
        )
    count = sum(_delete(stepper, match, lambda row: row.changed <= before) for match in old)
    with stepper.database.writing() as connection:
        has_match = select(matches.c.id).where(matches.c.id == tables.c.match, matches.c.life != "deleted")
        connection.execute(tables.delete().where(tables.c.changed <= before, ~has_match.exists()))
        # A sitting goes with its last match, unless it ended recently or its table is still in use.
        has_table = select(tables.c.id).where(tables.c.id == sittings.c.table_id).exists()
        is_over = (sittings.c.ended <= before) | ~has_table
        has_seat = select(occupants.c.seat).where(occupants.c.sitting == sittings.c.id).exists()
        gone = connection.execute(sittings.delete().where(is_over, ~has_seat)).rowcount
        connection.execute(seatings.delete().where(seatings.c.made <= before))
    _overwrite(stepper)
    return {"matches": count, "sittings": gone}


def delete_player(stepper: Stepper, player: str) -> Deleted:
    """A label is signed into its match, and cannot be taken out. So a match that has one goes whole."""
    theirs = occupants.c.player == check_id("player", player)
    with stepper.database.reading() as connection:
        stepper.guard.check(connection)
        _require_gone(connection, player)
        labelled = list(connection.scalars(select(occupants.c.match).where(theirs, occupants.c.labelled)))
    count = sum(_delete(stepper, match, _not_in_play) for match in labelled)
    with stepper.database.writing() as connection:
        # Only what has ended goes, so a player who sits down again meanwhile keeps that seat.
        ended = (sittings.c.player == player, sittings.c.ended.is_not(None))
        in_ended = occupants.c.sitting.in_(select(sittings.c.id).where(*ended))
        connection.execute(occupants.delete().where(theirs, in_ended, ~occupants.c.labelled))
        gone = connection.execute(sittings.delete().where(*ended)).rowcount
    _overwrite(stepper)
    return {"matches": count, "sittings": gone}


def _overwrite(stepper: Stepper) -> None:
    if not stepper.database.overwrite_deleted():
        raise StoreError(
            "another process is reading, so SQLite's log still has what was deleted; delete again"
        )


def _require_gone(connection: Connection, player: str) -> None:
    seated = select(sittings.c.id).where(sittings.c.player == player, sittings.c.ended.is_(None))
    if connection.execute(seated).first():
        raise IllegalStep("the player still sits at a table; seat that table without them first")
    theirs = matches.c.id.in_(select(occupants.c.match).where(occupants.c.player == player))
    for row in connection.execute(select(matches).where(theirs, matches.c.life == "live")).all():
        _not_in_play(MatchRow(row))


def _not_in_play(row: MatchRow) -> bool:
    if row.life == "live" and row.in_deal:
        raise IllegalStep(f"the player is in a deal of match {row.id}; close it, or abort it")
    return True


def _delete(stepper: Stepper, match: str, is_due: Callable[[MatchRow], bool]) -> bool:
    began = time.monotonic()
    with stepper.database.writing() as connection:
        try:
            if not is_due(MatchRow.find(connection, match, lock=True)):
                return False
        except NotFound:
            return False
        for table in (steps, exports, deals, occupants):
            connection.execute(table.delete().where(table.c.match == match))
        connection.execute(matches.update().where(matches.c.id == match), _TOMBSTONE)
    stepper.dealers.forget(match)
    # SQLite has one writer, and the tables in play need their turns.
    time.sleep(time.monotonic() - began if stepper.database.file else 0)
    return True
