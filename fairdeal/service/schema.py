"""The database's tables, and the migrations that lead to them."""

import json
import logging
from collections.abc import Callable, Iterator
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Row,
    String,
    Table,
    Text,
    bindparam,
    inspect,
    select,
)

from fairdeal.service.errors import StoreError

_log = logging.getLogger("fairdeal")
_tables = MetaData()

settings = Table(
    "fairdeal_settings",
    _tables,
    Column("name", String(40), primary_key=True),
    Column("value", Text, nullable=False),
)

matches = Table(
    "fairdeal_matches",
    _tables,
    Column("id", String(32), primary_key=True),
    Column("header", Text, nullable=False),
    # `live`; `retired`, which signs no more entries; `purged`, which has only its exports left; or `deleted`,
    # which has only its number of steps, since a restore guard may ask for that.
    Column("life", String(8), nullable=False),
    Column("steps", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("commit_seconds", Double, nullable=False),
    Column("reveal_seconds", Double, nullable=False),
    # The time allowed for the exchange in progress, and when it runs out.
    Column("allowed", Double),
    Column("deadline", Double, index=True),
    Column("changed", Double, nullable=False),
    Column("request_id", String(64), unique=True),
    Column("request", String(64)),
    Column("table_id", Text),
    Column("strict_auto", Boolean),
)

steps = Table(
    "fairdeal_steps",
    _tables,
    # This key is the last guard of one history: two processes cannot both store a match's next step.
    Column("match", String(32), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("deal", Integer, nullable=False),
    Column("next_index", Integer, nullable=False),
    Column("sealed", LargeBinary, nullable=False),
    Column("request_id", String(64)),
    Column("request", String(64)),
    Column("answer", Text, nullable=False),
    Index("fairdeal_steps_by_deal", "match", "deal"),
    Index("fairdeal_steps_by_index", "match", "next_index"),
    Index("fairdeal_steps_by_request", "match", "request_id", unique=True),
)

exports = Table(
    "fairdeal_exports",
    _tables,
    Column("match", String(32), primary_key=True),
    Column("deal", Integer, primary_key=True, autoincrement=False),
    # The public export is under -1.
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("sealed", LargeBinary, nullable=False),
)

CALLED_OFF = "off"
"""The outcome `called-off`, which is too long for its column."""

deals = Table(
    "fairdeal_deals",
    _tables,
    Column("match", String(32), primary_key=True),
    Column("deal", Integer, primary_key=True, autoincrement=False),
    Column("table_id", Text),
    Column("hand_id", Text),
    # Bit `n` is set if seat `n` was dealt in.
    Column("seats", Integer, nullable=False),
    Column("outcome", String(8), nullable=False),
    Column("locked", Double, nullable=False),
    Column("ended", Double),
    Index("fairdeal_deals_by_lock", "locked", "match", "deal"),
    Index("fairdeal_deals_by_end", "ended", "match", "deal"),
    Index("fairdeal_deals_by_table", "table_id", "locked"),
    Index("fairdeal_deals_by_hand", "hand_id"),
)

# Only a seat whose player the operator has named has a row.
occupants = Table(
    "fairdeal_occupants",
    _tables,
    Column("match", String(32), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("player", Text, nullable=False, index=True),
    # Whether the operator chose the seat's label, which may then say who the player is.
    Column("labelled", Boolean, nullable=False),
    Column("sitting", String(32)),
    # The match's place among the sitting's, from 0.
    Column("number", Integer),
    Index("fairdeal_occupants_by_sitting", "sitting", "number"),
)

tables = Table(
    "fairdeal_tables",
    _tables,
    Column("id", Text, primary_key=True),
    Column("match", String(32)),
    # A keyed hash of the seats, the game and its settings.
    Column("setup", String(64), nullable=False),
    Column("changed", Double, nullable=False),
)

sittings = Table(
    "fairdeal_sittings",
    _tables,
    Column("id", String(32), primary_key=True),
    Column("table_id", Text, nullable=False),
    Column("player", Text, nullable=False, index=True),
    Column("matches", Integer, nullable=False),
    Column("ended", Double),
    Index("fairdeal_sittings_by_table", "table_id", "ended"),
)

# The answers to seatings that had a request id. They name no player.
seatings = Table(
    "fairdeal_seatings",
    _tables,
    Column("request_id", String(64), primary_key=True),
    Column("request", String(64), nullable=False),
    Column("answer", Text, nullable=False),
    Column("made", Double, nullable=False),
)

tokens = Table(
    "fairdeal_tokens",
    _tables,
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("rights", String(8), nullable=False),
    Column("issued", Double, nullable=False),
)

_SETTING = select(settings.c.value).where(settings.c.name == bindparam("name"))


def _to_version_2(connection: Connection) -> None:
    """Version 1 kept no deal's time, seats or outcome. Each gets its match's last time and roster."""
    for column in ("table_id TEXT", "strict_auto BOOLEAN"):
        connection.exec_driver_sql(f"ALTER TABLE {matches.name} ADD COLUMN {column}")
    _tables.create_all(connection, [deals, occupants, tables, sittings, seatings, tokens])
    page = select(matches.c.id, matches.c.header, matches.c.status, matches.c.changed).order_by(matches.c.id)
    last = ""
    while found := connection.execute(page.where(matches.c.id > last).limit(200)).all():
        if rows := [deal for match in found for deal in _deals_of_version_1(match)]:
            connection.execute(deals.insert(), rows)
        last = found[-1].id


def _deals_of_version_1(match: Row[*tuple[Any, ...]]) -> Iterator[dict[str, object]]:
    try:
        status, roster = json.loads(match.status), json.loads(match.header)["roster"]
        latest, in_deal = status["deal"], status["phase"] not in ("lock", "over")
        known = {"match": match.id, "seats": sum(1 << seat["seat"] for seat in roster)}
    except (ValueError, KeyError, TypeError):
        # Version 1 served the other matches beside a damaged one, and so must this.
        _log.warning("match %s is damaged, so its deals cannot be found or exported in bulk", match.id)
        return
    for deal in range(1, latest + 1):
        outcome, ended = ("open", None) if deal == latest and in_deal else ("unknown", match.changed)
        yield {**known, "deal": deal, "outcome": outcome, "locked": match.changed, "ended": ended}


MIGRATIONS: list[Callable[[Connection], None]] = [_to_version_2]
"""Item `n` takes version `n + 1` to the next. A new database is made as the tables above stand."""


def get_setting(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(_SETTING, {"name": name})
    return value


def put_setting(connection: Connection, name: str, value: str) -> None:
    if not connection.execute(settings.update().where(settings.c.name == name).values(value=value)).rowcount:
        connection.execute(settings.insert().values(name=name, value=value))


def migrate(connection: Connection) -> None:
    """Create the tables, or bring them up to date, in the caller's transaction."""
    latest = len(MIGRATIONS) + 1
    if not inspect(connection).has_table(settings.name):
        _tables.create_all(connection)
        put_setting(connection, "version", str(latest))
    version = int(get_setting(connection, "version") or 0)
    if not 1 <= version <= latest:
        raise StoreError(f"the database has version {version}, and this fairdeal knows {latest}; update it")
    for number, migration in enumerate(MIGRATIONS[version - 1 :], version + 1):
        migration(connection)
        put_setting(connection, "version", str(number))
