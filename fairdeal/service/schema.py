"""The database's tables, and the migrations that lead to them."""

from collections.abc import Callable

from sqlalchemy import (
    Column,
    Connection,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    bindparam,
    inspect,
    select,
)

from fairdeal.service.errors import StoreError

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
    # `live`; `retired`, which signs no more entries; or `purged`, which has only its exports left.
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

_SETTING = select(settings.c.value).where(settings.c.name == bindparam("name"))

MIGRATIONS: list[Callable[[Connection], None]] = []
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
