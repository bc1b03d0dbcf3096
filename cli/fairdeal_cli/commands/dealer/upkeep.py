"""Looking after the store: keys, tokens, old records and backups."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fairdeal import read_key
from fairdeal_cli.arguments.options import PATH, once
from fairdeal_cli.commands.dealer.group import step
from fairdeal_cli.commands.dealer.options import required_once

if TYPE_CHECKING:
    from fairdeal.service import Store


@step("key")
def _key(store: "Store") -> object:
    """Show the public key of new matches."""
    return {"dealer_key": store.dealer_key}


def _key_file(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
    """Checked before the store opens, since a new data folder would be left with some other key."""
    if path:
        read_key(path)
    return path


@step("rotate", creates=True)
@click.option("--key-file", metavar="FILE", type=PATH, callback=_key_file, help="From `fairdeal keygen`.")
def _rotate(store: "Store", key_file: Path | None) -> object:
    """Let a new key take over for new matches."""
    return {"dealer_key": store.rotate(key_file)}


@step("purge")
@click.option("--older-than-days", metavar="DAYS", type=float, required=True, help="Since the last step.")
def _purge(store: "Store", older_than_days: float) -> object:
    """Delete old matches' secrets, and keep their bundles.

    A match that lacks its key or is damaged is left as it is, and listed under `skipped`.
    """
    skipped: list[dict[str, str]] = []
    count = store.purge(
        older_than_days, on_skip=lambda match, why: skipped.append({"match": match, "cause": why})
    )
    return {"purged": count, "skipped": skipped} if skipped else {"purged": count}


@step("delete")
@once("--older-than-days", "DAYS", "Matches whose last step is that long ago.", float)
@once("--player", "ID", "All that names this player, with each whole match that has their label.")
def _delete(store: "Store", **rest: Any) -> object:
    """Delete records for good, bundles too, by age or by player."""
    return store.delete(**rest)


@step("backup")
@click.argument("file", type=PATH)
def _backup(store: "Store", file: Path) -> object:
    """Copy an SQLite database to a new FILE."""
    store.backup(file)
    return {"backup": str(file)}


@step("recover")
@click.option("--force", is_flag=True, help="Retire every match even if no restore is noticed.")
def _recover(store: "Store", force: bool) -> object:
    """Retire every match, after restoring a backup.

    One run serves every machine. A database that has been recovered is left as it is, unless this machine
    notices another restore.
    """
    return {"retired": store.recover(force=force)}


@step("issue-token")
@required_once("--name", "NAME", "Your name for it, which the request log shows.")
@required_once("--rights", "RIGHTS", "deal, support or export.")
def _issue_token(store: "Store", **rest: Any) -> object:
    """Issue a token for the HTTP service, with narrower rights than the operator's."""
    return store.issue_token(**rest)


@step("tokens")
def _tokens(store: "Store") -> object:
    """List the narrower tokens' names and rights."""
    return {"tokens": store.tokens()}


@step("revoke-token")
@required_once("--name", "NAME", "As it was issued.")
def _revoke_token(store: "Store", name: str) -> object:
    """Revoke a narrower token, and list those that are left."""
    store.revoke_token(name)
    return {"tokens": store.tokens()}
