"""`fairdeal serve`."""

import json
from pathlib import Path

import click

from fairdeal import serve


@click.command("serve")
@click.option(
    "--data",
    metavar="DIR",
    required=True,
    type=click.Path(path_type=Path),
    help="The folder for the keys, the operator's token and the database. A new one is set up.",
)
@click.option(
    "--port",
    metavar="N",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 picks a free one.",
)
@click.option(
    "--host", metavar="HOST", default="127.0.0.1", show_default=True, help="The address to listen on."
)
@click.option(
    "--database",
    metavar="URL",
    envvar="FAIRDEAL_DATABASE",
    help="A PostgreSQL URL, which FAIRDEAL_DATABASE may hold instead. The default is SQLite in DIR.",
)
@click.option(
    "--allow-origin",
    "origins",
    metavar="ORIGIN",
    multiple=True,
    help="Let browser pages of this origin call the service. It may be repeated.",
)
@click.option(
    "--request-log",
    metavar="FILE",
    type=click.Path(path_type=Path, allow_dash=True),
    help="Add a line of JSON for each request, with no secrets. - is standard error.",
)
def command(
    data: Path, port: int, host: str, database: str | None, origins: tuple[str, ...], request_log: Path | None
) -> int:
    """Run the durable dealer as an HTTP service.

    If DIR is read-only, set FAIRDEAL_GUARD to a writable folder for the restore guard.
    """
    serve(data, database, host=host, port=port, origins=origins, announce=_announce, request_log=request_log)
    return 0


def _announce(address: dict[str, str]) -> None:
    click.echo(json.dumps(address))
