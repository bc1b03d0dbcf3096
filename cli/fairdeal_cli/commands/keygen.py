"""`fairdeal keygen`."""

from pathlib import Path

import click

from fairdeal import write_key
from fairdeal.reporting import plain
from fairdeal_cli.arguments.options import PATH
from fairdeal_cli.output.console import Console


@click.command("keygen")
@click.argument("file", type=PATH)
@click.option(
    "--public-key",
    metavar="HEX",
    help="Make no secret: FILE stands for this Ed25519 key in an HSM, and the hook in FAIRDEAL_SIGNER signs.",
)
@click.option("--key-id", metavar="TEXT", help="What the hook knows that key by. The default is HEX.")
@click.pass_obj
def command(console: Console, file: Path, public_key: str | None, key_id: str | None) -> int:
    """Make a dealer key, and print its public key.

    FILE is readable by its owner alone, and is never written over an existing file. Publish the public key,
    so that players can pin it.
    """
    console.verbatim(plain(write_key(file, public=public_key, key_id=key_id).public))
    return 0
