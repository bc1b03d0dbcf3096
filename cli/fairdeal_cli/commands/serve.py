"""`fairdeal serve`."""

import json
from pathlib import Path

import click

from fairdeal.extras import needs_extra
from fairdeal_cli.options import database_extras


@click.command("serve")
@click.option(
    "--data",
    metavar="DIR",
    required=True,
    type=click.Path(path_type=Path),
    help="The folder for the keys, the operator's token and the database. What is missing is created.",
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
def command(data: Path, port: int, host: str, database: str | None, origins: tuple[str, ...]) -> int:
    """Run the durable dealer as an HTTP service."""
    with needs_extra("server", *database_extras(database)):
        # The web framework comes first, so that a bare installation is told of the extra that has it all.
        import fastapi  # noqa: F401

        from fairdeal.service.http.server import serve

    serve(data, database, host, port, origins, lambda address: click.echo(json.dumps(address)))
    return 0
