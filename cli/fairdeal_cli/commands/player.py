"""`fairdeal player`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from fairdeal import DurablePlayer, PlayerView, Wallet
from fairdeal_cli.arguments.options import PATH, once
from fairdeal_cli.arguments.step_input import move_options, read_input
from fairdeal_cli.output.step_answers import StepGroup

_WALLET = "The folder that holds all of this device's receipts."
_wallet = click.option("--wallet", metavar="DIR", type=PATH, required=True, help=_WALLET)
_match = click.option("--match", metavar="ID", required=True, help="The table's match.")
_game_hash = once("--game-hash", "HASH", "The published hash of the game's definition. Any other is refused.")


def _where(step: Callable[..., object]) -> Callable[..., object]:
    wallet = once("--wallet", "DIR", _WALLET, PATH)
    match = once("--match", "ID", "With --wallet: the match, where several could be meant.")
    receipt = click.option("--receipt", metavar="FILE", type=PATH, help="In place of --wallet: one receipt.")
    return wallet(match(receipt(step)))


@click.group("player", cls=StepGroup)
def command() -> None:
    """Run one step of a player, and keep its receipts.

    Each step prints one JSON value. It exits 1 when the dealer has signed a fault, 2 for bad input or a
    receipt that cannot be written, and 4 for an illegal step.
    """


@command.command("receive")
@_where
@once("--dealer-key", "KEY", "The published key.")
@_game_hash
@click.option("--follow", is_flag=True, help="With --wallet: do not join the header's table.")
@click.option(
    "--earlier",
    metavar="FILE",
    type=PATH,
    multiple=True,
    help="With --receipt: one of a match that you left.",
)
@click.option("--late", is_flag=True, help="You are catching up after being offline.")
@click.option("--hold", is_flag=True, help="At a blind table: it is too early for a card, so make no share.")
def _receive(
    wallet: Path | None,
    match: str | None,
    receipt: Path | None,
    dealer_key: str | None,
    game_hash: str | None,
    follow: bool,
    earlier: tuple[Path, ...],
    late: bool,
    hold: bool,
) -> object:
    """Check and save the updates on standard input."""
    if wallet and earlier:
        raise click.UsageError("--earlier goes with --receipt: a wallet knows your other matches.")
    path = _one_of(wallet, receipt, match=match, follow=follow)
    updates = read_input("updates")
    if wallet:
        own = Wallet(path, dealer_key=dealer_key)
        view = own.receive(updates, match=match, late=late, join=not follow, game_hash=game_hash, hold=hold)
        return _answer(view)
    player = DurablePlayer(path, dealer_key=dealer_key, earlier=earlier, game_hash=game_hash)
    return _answer(player.receive(updates, late=late, hold=hold))


@command.command("move")
@_where
@move_options
def _move(wallet: Path | None, match: str | None, receipt: Path | None, **move: Any) -> object:
    """Save a move, and print it for sending."""
    path = _one_of(wallet, receipt, match=match)
    return _answer(Wallet(path).move(**move, match=match) if wallet else DurablePlayer(path).move(**move))


@command.command("status")
@_where
def _status(wallet: Path | None, match: str | None, receipt: Path | None) -> object:
    """Show the hand, and where the match stands."""
    path = _one_of(wallet, receipt, match=match)
    return _standing(Wallet(path).look(match) if wallet else DurablePlayer(path).look())


@command.command("join")
@_wallet
@_match
@_game_hash
def _join(wallet: Path, match: str, game_hash: str | None) -> object:
    """Sit down at a table that was only followed."""
    Wallet(wallet).join(match, game_hash=game_hash)
    return {"match": match, "joined": True}


@command.command("leave")
@_wallet
@_match
def _leave(wallet: Path, match: str) -> object:
    """Get up from a table, and only follow it from now on.

    At a blind table, wait until the status says may_leave.
    """
    Wallet(wallet).leave(match)
    return {"match": match, "joined": False}


@command.command("tables")
@_wallet
@click.option("--in-deal", is_flag=True, help="Only those whose deal has not ended, to catch up with.")
def _tables(wallet: Path, in_deal: bool) -> object:
    """List the wallet's matches."""
    tables = Wallet(wallet).tables(in_deal=in_deal)
    names = ("match", "seat", "dealer_key", "joined", "in_deal", "next_index")
    return {"tables": [{**{n: getattr(t, n) for n in names}, "receipt": str(t.receipt)} for t in tables]}


@command.command("export")
@_wallet
@click.argument("file", type=PATH)
def _export(wallet: Path, file: Path) -> object:
    """Pack the wallet's receipts, and when each deal was saved, as one new zip."""
    Wallet(wallet).export(file)
    return {"exported": str(file)}


def _one_of(wallet: Path | None, receipt: Path | None, **for_wallet: object) -> Path:
    path = wallet or receipt
    if path is None or (wallet and receipt):
        raise click.UsageError("Give either --wallet or --receipt.")
    for name, value in for_wallet.items():
        if receipt and value:
            raise click.UsageError(f"--{name} goes with --wallet.")
    return path


def _answer(view: PlayerView) -> object:
    return {"send": list(view.send), **_standing(view)}


def _standing(view: PlayerView) -> dict[str, object]:
    # A player cannot tell who has answered, so the dealer's `waiting` is left out.
    status = {name: getattr(view.status, name) for name in ("phase", "deal", "batch", "next_index")}
    moves = [{"seat": seat, "actions": actions} for seat, actions in view.status.moves.items()]
    return {
        "match": view.match,
        "seat": view.seat,
        "status": {**status, "moves": moves},
        "hand": view.hand,
        "table_code": view.table_code,
        "may_leave": view.may_leave,
    }
