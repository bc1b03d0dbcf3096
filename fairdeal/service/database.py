"""Connections and transactions, on SQLite or PostgreSQL. A commit that returns is on the disk."""

import math
import os
import re
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, IntegrityError, SQLAlchemyError

from fairdeal.errors import InputError
from fairdeal.extras import needs_extra
from fairdeal.files.writing import SQLITE_FULL_SYNC
from fairdeal.service import schema
from fairdeal.service.errors import StoreError
from fairdeal.service.folder import Folder
from fairdeal.text import printable

_WAIT_SECONDS = 10
_EMPTYING_TRIES = 30
# Any number will do, as long as every process takes the same.
_SETUP_LOCK = 0x66616972
_AROUND_HOSTS = re.compile(r"(postgres[\w+]*://(?:[^:/]*(?::[^@]*)?@)?)([^/?]*)(.*)")
_HOST = re.compile(r"(?:\[([^\]]+)\]|([^:@\[\]]+))(?::([0-9]{1,5}))?")


class Collision(StoreError):
    """Another process stored the same thing first."""


class Database:
    """By `time.monotonic`, a write last succeeded at `stored_at`, and last failed at `failed_at`."""

    def __init__(self, folder: Folder, address: str | None) -> None:
        url = (
            _parsed(address)
            if address
            else URL.create("sqlite", database=str(folder.path / "dealer.sqlite3"))
        )
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        with _explained():
            self._engine, self._begin = _sqlite(url) if self.file else _postgres(url)
        self._writer = threading.Lock()
        self.stored_at = self.failed_at = -math.inf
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
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with (
            _explained(),
            self._noting_outcome(),
            self._turn() if self.file else nullcontext(),
            self._engine.begin() as connection,
        ):
            connection.exec_driver_sql(self._begin).close()
            yield connection

    def exclude_others(self, connection: Connection) -> None:
        """Hold a lock on the whole store until this transaction ends. In SQLite every writer does."""
        if not self.file:
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _SETUP_LOCK})

    def overwrite_deleted(self) -> bool:
        """SQLite zeroes what is deleted, but its log keeps the old pages. Say whether that could be emptied.

        No step is stored while this waits for another process's read, so it tries often and waits little.
        """
        for _ in range(_EMPTYING_TRIES if self.file else 0):
            with self.reading() as connection, self._turn():
                connection.exec_driver_sql("PRAGMA busy_timeout = 20")
                try:
                    if not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                        return True
                finally:
                    connection.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * _WAIT_SECONDS}")
            time.sleep(0.1)
        return not self.file

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _noting_outcome(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, OSError) as error:
            if not isinstance(error, IntegrityError):
                self.failed_at = time.monotonic()
            raise
        self.stored_at = time.monotonic()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """SQLite has one writer. Threads queue here, since its own waiting sleeps and loses time."""
        if not self._writer.acquire(timeout=_WAIT_SECONDS):
            self.failed_at = time.monotonic()
            raise StoreError(f"the database cannot be used: it was busy for {_WAIT_SECONDS} seconds")
        try:
            yield
        finally:
            self._writer.release()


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
        url = _with_hosts(address)
    except (ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url and url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise InputError("the database must be a URL such as postgresql://user@host/name or sqlite:///file")


def _with_hosts(address: str) -> URL:
    """SQLAlchemy takes several hosts only in a URL's query, so that is where they are moved."""
    parts = _AROUND_HOSTS.fullmatch(address)
    if not parts or "," not in parts[2]:
        return make_url(address)
    hosts, ports = [], []
    for place in parts[2].split(","):
        if not (found := _HOST.fullmatch(place)):
            raise ValueError
        hosts.append(unquote(found[1] or found[2]))
        ports.append(found[3] or "")
    url = make_url(parts[1] + parts[3])
    if not any(ports) and "port" in url.query:
        ports = [str(url.query["port"])] * len(hosts)
    return url.update_query_dict({"host": ",".join(hosts), "port": ",".join(ports)})


def _postgres(url: URL) -> tuple[Engine, str]:
    with needs_extra("postgres"):
        from fairdeal.service.postgres import open_postgres

    return open_postgres(url)


def _sqlite(url: URL) -> tuple[Engine, str]:
    """The engine, and the statement that begins a writing transaction on it."""
    # Opening and closing a database that this process already uses would drop its locks.
    if not os.path.exists(url.database or ""):
        os.close(os.open(url.database or "", os.O_CREAT | os.O_WRONLY, 0o600))
    options = {"timeout": _WAIT_SECONDS, "isolation_level": None}
    engine = create_engine(url, hide_parameters=True, connect_args=options, max_overflow=40)

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _: object) -> None:
        connection.execute(SQLITE_FULL_SYNC)
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine, "BEGIN IMMEDIATE"
