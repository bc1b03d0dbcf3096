"""Starts the HTTP service. It stands outside `fairdeal.service`, so that it can name the extra to install."""

from collections.abc import Callable, Sequence
from pathlib import Path

from fairdeal.extras import needs_extra
from fairdeal.files.paths import AnyPath
from fairdeal.installation import database_extras


def serve(
    data: AnyPath,
    database: str | None = None,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    origins: Sequence[str] = (),
    announce: Callable[[dict[str, str]], None] | None = None,
    request_log: AnyPath | None = None,
) -> None:
    """Serve until SIGINT or SIGTERM. It takes over the process's signals and logging.

    `announce` is given the `url` and the `dealer_key` once requests are answered. `request_log` is a file
    that gets a line for each request, with no secrets, or `-` for standard error.
    """
    with needs_extra("server", *database_extras(database)):
        # The web server comes first, so that a bare installation is told of the extra that has it all.
        import uvicorn  # noqa: F401

        from fairdeal.service.http import server

    log = None if request_log is None else Path(request_log)
    server.serve(Path(data), database, host, port, origins, announce or (lambda _: None), log)
