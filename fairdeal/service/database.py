"""Connections and transactions, on SQLite or PostgreSQL. A commit that returns is on the disk."""

import math
import os
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, IntegrityError, InvalidatePoolError, SQLAlchemyError

from fairdeal.errors import InputError
from fairdeal.extras import needs_extra
from fairdeal.service import schema
from fairdeal.service.errors import StoreError
from fairdeal.service.folder import Folder
from fairdeal.text import printable

_WAIT_SECONDS = 10
# A connection that was used more recently than this is not pinged.
_FRESH_SECONDS = 1
# Any number will do, as long as every process takes the same.
_SETUP_LOCK = 0x66616972


class Collision(StoreError):
    """Another process stored the same thing first."""


class Database:
    def __init__(self, folder: Folder, address: str | None) -> None:
        url = (
            _parsed(address)
            if address
            else URL.create("sqlite", database=str(folder.path / "dealer.sqlite3"))
        )
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self._engine = _sqlite(url) if self.file else _postgresql(url)
        # SQLite has one writer. Threads queue here, since its own waiting sleeps and loses time.
        self._writer = threading.Lock() if self.file else nullcontext()
        with self.writing() as connection:
            self.exclude_others(connection)
            schema.migrate(connection)
            if schema.get_setting(connection, "id") is None:
                schema.put_setting(connection, "id", secrets.token_hex(8))
                schema.put_setting(connection, "storage-key", folder.storage_key_check)
            if schema.get_setting(connection, "storage-key") != folder.storage_key_check:
                raise StoreError("the database was written with another storage.key than the data folder's")
            self.id = schema.get_setting(connection, "id") or ""

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with _explained(), self._engine.connect() as connection:
            if not self.file:
                # Each query has its own snapshot anyway. A transaction would add two round trips, and its
                # rollback would make psycopg forget the connection's prepared statements.
                connection.execution_options(isolation_level="AUTOCOMMIT")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with _explained(), self._writer, self._engine.begin() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def exclude_others(self, connection: Connection) -> None:
        """Hold a lock on the whole store until this transaction ends. In SQLite every writer does."""
        if not self.file:
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _SETUP_LOCK})

    def close(self) -> None:
        self._engine.dispose()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except IntegrityError:
        raise Collision("another process stored that step first; repeat the request") from None
    except SQLAlchemyError as error:
        # Only the driver's first line is told, which holds no statement, value or password.
        cause = str(getattr(error, "orig", None) or type(error).__name__).partition("\n")[0]
        raise StoreError(f"the database cannot be used: {printable(cause[:200])}") from None
    except OSError as error:
        raise StoreError(f"the data folder cannot be used: {error.strerror}") from None


def _parsed(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url and url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise InputError("the database must be a URL such as postgresql://user@host/name or sqlite:///file")


def _sqlite(url: URL) -> Engine:
    with _explained():
        # Opening and closing a database that this process already uses would drop its locks.
        if not os.path.exists(url.database or ""):
            os.close(os.open(url.database or "", os.O_CREAT | os.O_WRONLY, 0o600))
    options = {"timeout": _WAIT_SECONDS, "isolation_level": None}
    engine = create_engine(url, hide_parameters=True, connect_args=options, max_overflow=40)

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _: object) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql(url: URL) -> Engine:
    with needs_extra("postgres"):
        engine = create_engine(
            url,
            hide_parameters=True,
            # Each of the service's threads can keep a connection, since opening one costs many steps' time.
            pool_size=14,
            max_overflow=6,
            pool_use_lifo=True,
            pool_timeout=_WAIT_SECONDS,
            isolation_level="READ COMMITTED",
            connect_args={"connect_timeout": _WAIT_SECONDS, "tcp_user_timeout": 1000 * _WAIT_SECONDS},
        )

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _: object) -> None:
        # A step that was answered must survive a crash, whatever the server's default.
        if connection.execute("SHOW synchronous_commit").fetchone()[0] == "off":
            connection.execute("SET synchronous_commit = on")
        connection.execute(f"SET lock_timeout = '{_WAIT_SECONDS}s'")
        connection.commit()

    @event.listens_for(engine, "checkin")
    def note_use(_: object, record: Any) -> None:
        record.info["used"] = time.monotonic()

    @event.listens_for(engine, "checkout")
    def replace_if_lost(connection: Any, record: Any, _: object) -> None:
        try:
            # Reading finds a closed socket with no round trip. The server's last message may come first.
            connection.pgconn.consume_input()
            connection.pgconn.consume_input()
            if time.monotonic() - record.info.get("used", math.inf) > _FRESH_SECONDS:
                engine.dialect.do_ping(connection)
        except engine.dialect.loaded_dbapi.Error:
            # The pool's other connections are most likely lost too, so all are replaced.
            raise InvalidatePoolError from None

    return engine
