"""Connections to PostgreSQL, direct or through a pooler, on which nothing waits without bound."""

import math
import os
import time
from collections.abc import Generator
from typing import Any, TypeVar

import psycopg
from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import InvalidatePoolError

from fairdeal.errors import InputError

T = TypeVar("T")

# Each is longer than the one before, so that a step outlasts a stopped process that holds its lock, and
# the server's own refusal comes before the client gives up.
_IDLE_SECONDS = 5
_LOCK_SECONDS = 10
_CALL_SECONDS = 15
_LONGEST_CALL = 86_400
_CONNECT_SECONDS = 5
# A connection that was used more recently than this is not pinged.
_FRESH_SECONDS = 1


class _Connection(psycopg.Connection[Any]):
    """Gives up on a silent server. TCP's own time-outs do not, since a stopped server's kernel answers."""

    call_seconds = _CALL_SECONDS

    def wait(self, gen: Generator[Any, Any, T], *args: Any, **kwargs: Any) -> T:
        try:
            return super().wait(_within(self.call_seconds, gen), *args, **kwargs)
        except TimeoutError:
            self.close()
            raise psycopg.OperationalError(f"it did not answer within {self.call_seconds} seconds") from None


def _within(seconds: float, exchange: Generator[Any, Any, T]) -> Generator[Any, Any, T]:
    """psycopg resumes an exchange when its socket is ready, and also several times a second while not."""
    end = time.monotonic() + seconds
    try:
        wanted = next(exchange)
        while (ready := (yield wanted)) or time.monotonic() < end:
            wanted = exchange.send(ready)
    except StopIteration as stop:
        result: T = stop.value
        return result
    raise TimeoutError


def open_postgres(url: URL) -> tuple[Engine, str]:
    """The engine, and the statement that begins a writing transaction on it."""
    call_seconds = _call_seconds(url)
    limits = {"lock_timeout": _LOCK_SECONDS, "statement_timeout": call_seconds}
    engine = create_engine(
        url.difference_update_query(["call_timeout"]),
        hide_parameters=True,
        # Each of the service's threads can keep a connection, since opening one costs many steps' time.
        pool_size=15,
        max_overflow=5,
        pool_use_lifo=True,
        pool_timeout=_LOCK_SECONDS,
        # A read needs no transaction, which would add two round trips, and a write begins its own.
        isolation_level="AUTOCOMMIT",
    )

    @event.listens_for(engine, "do_connect")
    def connect(_: object, __: object, args: Any, given: dict[str, Any]) -> _Connection:
        options = {"connect_timeout": _CONNECT_SECONDS, "tcp_user_timeout": 1000 * _LOCK_SECONDS, **given}
        # Otherwise the text of a SQL_ASCII database would come as bytes.
        options["client_encoding"] = "utf8"
        if any("," in given.get(name, os.getenv(f"PG{name.upper()}", "")) for name in ("host", "hostaddr")):
            options["target_session_attrs"] = "read-write"
        connection = _Connection.connect(*args, **options, autocommit=True)
        connection.call_seconds = call_seconds
        # A pooler makes up the process id that it announces. Behind one, the next transaction may be in
        # another session, so nothing may be prepared or set for longer than a transaction.
        if connection.execute("SELECT pg_backend_pid()").fetchone() == (connection.info.backend_pid,):
            connection.execute(_setting("SESSION", limits))
        else:
            connection.prepare_threshold = None
        return connection

    @event.listens_for(engine, "handle_error")
    def leave_a_demoted_server(context: ExceptionContext) -> None:
        if isinstance(context.original_exception, psycopg.errors.ReadOnlySqlTransaction):
            context.is_disconnect = True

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
        except psycopg.Error:
            # The pool's other connections are most likely lost too, so all are replaced.
            raise InvalidatePoolError from None

    # The server ends the session of a client that has stopped sending or reading, which frees its locks.
    silence = dict.fromkeys(("idle_in_transaction_session_timeout", "tcp_user_timeout"), _IDLE_SECONDS)
    # This is one round trip. A step that was answered must survive a crash, whatever the server's default.
    return engine, (
        f"BEGIN ISOLATION LEVEL READ COMMITTED; {_setting('LOCAL', limits | silence)}; "
        "SELECT set_config('synchronous_commit', 'on', true) "
        "WHERE current_setting('synchronous_commit') = 'off'"
    )


def _setting(scope: str, limits: dict[str, int]) -> str:
    return "; ".join(f"SET {scope} {name} = '{seconds}s'" for name, seconds in limits.items())


def _call_seconds(url: URL) -> int:
    given = str(url.query.get("call_timeout", _CALL_SECONDS))
    if not (given.isdecimal() and len(given) < 10 and 1 <= int(given) <= _LONGEST_CALL):
        raise InputError(
            f"the database's call_timeout is a whole number of seconds from 1 to {_LONGEST_CALL}"
        )
    return int(given)
