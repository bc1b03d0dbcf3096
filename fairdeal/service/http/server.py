"""Runs the application under uvicorn until it is told to stop."""

import logging
import signal
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import uvicorn

from fairdeal.errors import InputError
from fairdeal.service.http.app import check_origins, create_app
from fairdeal.service.http.collecting import Collector
from fairdeal.service.http.connections import Unread, bounded_protocol
from fairdeal.service.http.proving import Provers
from fairdeal.service.http.refusals import cause
from fairdeal.service.http.request_log import RequestLog
from fairdeal.service.http.running import Service
from fairdeal.service.store import Store
from fairdeal.text import printable

_IDLE_SECONDS = 75
_STOP_SECONDS = 10
_UNSENT_BYTES = 131_072
_TICKS_BETWEEN_WEIGHINGS = 10


def serve(
    data: Path,
    database: str | None,
    host: str,
    port: int,
    origins: Sequence[str],
    announce: Callable[[dict[str, str]], None],
    request_log: Path | None,
) -> None:
    check_origins(origins)
    with _listen(host, port) as listener, Store(data, database) as store:
        store._check()
        store._folder.check_signing()
        service = Service(store, Provers(data, database), RequestLog(request_log) if request_log else None)
        unread, collector = Unread(), Collector()
        # uvicorn's own access log stays off, since a careless client may put its token in a path.
        config = uvicorn.Config(
            create_app(service, origins),
            http=bounded_protocol(unread),
            log_config=None,
            access_log=False,
            server_header=False,
            ws="none",
            interface="asgi3",
            lifespan="on",
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=_STOP_SECONDS,
        )
        address, port = listener.getsockname()[:2]
        url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                collector.take_over()
                announce({"url": url, "dealer_key": store.dealer_key})

            async def on_tick(self, counter: int) -> bool:
                unread.sweep()
                if not counter % _TICKS_BETWEEN_WEIGHINGS:
                    collector.collect_if_grown()
                return await super().on_tick(counter)

            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                service.waiting.stop()
                await super().shutdown(sockets)

        server = Server(config)
        _set_up_process(server)
        server.run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        why = (getattr(error, "strerror", None) or "that is not a host").partition(" (")[0]
        raise InputError(f"cannot listen on {printable(host)}, port {port}: {why}") from None
    # Connections inherit this. Without it, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Otherwise the kernel takes megabytes of an unread answer, and a slow reader looks like a stalled one.
    with suppress(AttributeError, OSError):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES)
    return listener


class _Discreet(logging.Formatter):
    """Keeps the libraries' tracebacks, and the values that they quote, out of the log."""

    def format(self, record: logging.LogRecord) -> str:
        line = record.getMessage().partition("\n")[0]
        if record.exc_info and record.exc_info[1]:
            line += f": {cause(record.exc_info[1])}"
        return f"{self.formatTime(record)} {record.levelname} {printable(line)}"


def _set_up_process(server: uvicorn.Server) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    # uvicorn raises the signal again once it has stopped. With this handler, that is a clean exit.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    # Each following seat holds a connection, and the usual soft limit is 1,024 files or fewer.
    with suppress(ImportError, ValueError, OSError):
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
