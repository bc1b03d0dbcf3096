"""Bounds what a connection may hold in memory, before a request reaches the application and after."""

import asyncio
import socket
import time
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from fairdeal.parsing import to_line
from fairdeal.service.http.refusals import Refusal

MOST_HEAD_BYTES = 32_768
MOST_HEADERS = 200
HEAD_SECONDS = 10
MOST_PIPELINED = 16
MOST_UNREAD_BYTES = 32 * 2**20
UNREAD_SECONDS = 30
DRAIN = "fairdeal.drain"
"""A request's scope has under this name a call that waits until all has been sent, or else gives False."""

_MOST_COPIED = 65_536
_TOO_LARGE = Refusal(431, f"a request's head has at most {MOST_HEAD_BYTES} bytes and {MOST_HEADERS} headers")


@dataclass
class _Backlog:
    moved_at: float
    unsent: int = 0
    held: int = 0
    """An answer stays in memory whole, until its last byte has been sent."""
    largest: int = 0


class Unread:
    """The answers that clients have yet to take. Used from the event loop alone."""

    def __init__(self) -> None:
        self._backlogs: dict[asyncio.Transport, _Backlog] = {}

    def write(self, transport: asyncio.Transport, data: bytes) -> None:
        size, had_backlog = len(data), transport.get_write_buffer_size()
        transport.write(data)
        if not transport.get_write_buffer_size():
            return
        if transport not in self._backlogs or not had_backlog:
            self._backlogs[transport] = _Backlog(time.monotonic())
        backlog = self._backlogs[transport]
        backlog.unsent += size
        backlog.held += size
        backlog.largest = max(backlog.largest, size)

    def forget(self, transport: asyncio.Transport) -> None:
        self._backlogs.pop(transport, None)

    def sweep(self) -> None:
        """Cut off those who have stalled for too long, and while too much is held, the longest stalled."""
        now = time.monotonic()
        for transport, backlog in list(self._backlogs.items()):
            unsent = transport.get_write_buffer_size()
            if not unsent:
                self.forget(transport)
            elif unsent < backlog.unsent:
                backlog.moved_at = now
            backlog.unsent, backlog.held = unsent, max(backlog.held, unsent)
        backlogs = self._backlogs.values()
        # The largest answer is not counted, or one above the limit could never be downloaded.
        held = sum(each.held for each in backlogs) - max((each.largest for each in backlogs), default=0)
        for transport, backlog in sorted(self._backlogs.items(), key=lambda item: item[1].moved_at):
            if held <= MOST_UNREAD_BYTES and now - backlog.moved_at < UNREAD_SECONDS:
                break
            held -= backlog.held
            self.forget(transport)
            _cut_off(transport)


def _cut_off(transport: asyncio.Transport) -> None:
    # uvloop ignores `abort` once a transport is closing, which waits for the client. A failed write ends it.
    with suppress(OSError, ValueError):
        borrowed = socket.socket(fileno=transport.get_extra_info("socket").fileno())
        try:
            borrowed.shutdown(socket.SHUT_RDWR)
        finally:
            borrowed.detach()
    transport.abort()


class _Corked:
    """A transport that holds an answer's head back, and sends it with the body in one system call."""

    def __init__(self, wire: asyncio.Transport, unread: Unread) -> None:
        self.wire, self._unread = wire, unread
        self.holds, self._held = False, b""
        self.is_closing = wire.is_closing

    def __getattr__(self, name: str) -> Any:
        return getattr(self.wire, name)

    def write(self, data: bytes) -> None:
        if len(data) > _MOST_COPIED:
            self.flush()
        self._held += data
        if not self.holds:
            self.flush()

    def flush(self) -> None:
        held, self._held, self.holds = self._held, b"", False
        if held and not self.is_closing():
            self._unread.write(self.wire, held)

    def close(self) -> None:
        self.flush()
        self.wire.close()


def bounded_protocol(unread: Unread) -> type[asyncio.Protocol]:
    class Protocol(_BoundedProtocol):
        _unread = unread

    return Protocol


class _BoundedProtocol(HttpToolsProtocol):
    _unread: Unread

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._application, self.app = self.app, self._answer
        # This counts the bytes since the last head or piece of a body, so it bounds trailers as well.
        self._head_bytes = 0
        self._head_timer: asyncio.TimerHandle | None = None
        self._over_limit = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._corked = _Corked(transport, self._unread)
        super().connection_made(cast(asyncio.Transport, self._corked))
        self._time_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timing()
        self._unread.forget(self._corked.wire)
        super().connection_lost(exc)
        # What is left of a connection is cyclic garbage, which may wait long, so it keeps nothing large.
        vars(self).update(parser=None, cycle=None, pipeline=(), scope=None, headers=[], url=b"")

    def data_received(self, data: bytes) -> None:
        while data and not self._over_limit and not self.transport.is_closing():
            room = MOST_HEAD_BYTES - self._head_bytes
            if not room:
                self._over_limit = True
                self._refuse()
                return
            piece, data = data[:room], data[room:]
            self._head_bytes += len(piece)
            super().data_received(piece)
        if self._over_limit and not self.transport.is_closing():
            self.flow.pause_reading()
        self._time_head()

    def on_header(self, name: bytes, value: bytes) -> None:
        self._require(len(self.headers) < MOST_HEADERS)
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._require(len(self.pipeline) < MOST_PIPELINED)
        self._head_bytes = 0
        self._stop_timing()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def send_400_response(self, msg: str) -> None:
        if self._over_limit:
            self._refuse()
        else:
            super().send_400_response(msg)

    def pause_writing(self) -> None:
        """An answer that waited for its turn would be held where `Unread` cannot see it, so none waits."""

    @property
    def _answering(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    async def _answer(self, scope: Any, receive: Any, send: Any) -> None:
        async def corking(message: Any) -> None:
            self._corked.holds = "body" not in message
            await send(message)
            if "body" in message:
                self._corked.flush()

        scope[DRAIN] = self._drain
        await self._application(scope, receive, corking)

    async def _drain(self) -> bool:
        began = time.monotonic()
        while not self.transport.is_closing() and self.transport.get_write_buffer_size():
            await asyncio.sleep(0.005 + min((time.monotonic() - began) / 4, 1))
        return not self.transport.is_closing()

    def _require(self, within_limit: bool) -> None:
        if not within_limit:
            self._over_limit = True
            # Only an exception stops the parser, and uvicorn then calls `send_400_response`.
            raise OverflowError

    def _refuse(self) -> None:
        if self._answering:
            # The requests that were let in get their answers, and nothing after them is read.
            self.cycle.keep_alive = False
            return
        status, body = HTTPStatus(_TOO_LARGE.status), to_line(_TOO_LARGE.body)
        head = f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\n"
        answer = f"{head}content-length: {len(body)}\r\nconnection: close\r\n\r\n{body}".encode()
        self.transport.write(answer)
        self.transport.close()

    def _time_head(self) -> None:
        """Whatever arrives between an answer and the end of the next head has one span of time in all."""
        if not self._answering and not self._head_timer:
            self._head_timer = self.loop.call_later(HEAD_SECONDS, self.transport.close)

    def _stop_timing(self) -> None:
        if self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None
