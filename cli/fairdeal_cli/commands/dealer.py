"""`fairdeal dealer`."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fairdeal import InputError, Seat, read_key, require_store
from fairdeal.files import naming
from fairdeal_cli.arguments.games import game_named, game_options
from fairdeal_cli.arguments.options import PATH
from fairdeal_cli.arguments.step_input import Body, move_options, read_input
from fairdeal_cli.output.step_answers import StepFailure, StepGroup

if TYPE_CHECKING:
    from fairdeal.service import Store


@click.group("dealer", cls=StepGroup)
def command() -> None:
    """Run one step of the durable dealer.

    Each step prints one JSON value. It exits 2 for bad input, 4 for an illegal step, and 5 when the store is
    unavailable. If the data folder is read-only, set FAIRDEAL_GUARD to a writable one for the restore guard.
    """


def _step(name: str, *, creates: bool = False) -> Callable[[Body], click.Command]:
    """Add a step, whose body gets the open store first."""

    def add(body: Body) -> click.Command:
        def run(data: str, database: str | None, **values: Any) -> object:
            require_store(database)
            from fairdeal.service import NotFound, Store, StoreError, rotate_key

            if not data:
                raise InputError("--data is empty")
            has_key = os.path.exists(Path(data) / "dealer.key")
            if not (creates or has_key or any(Path(data).glob("keys/*.key"))):
                with naming(data):
                    raise InputError("it is not a data folder; only `create` and `rotate` start a new one")
            try:
                if name == "rotate" and not has_key:
                    # No store opens a folder that has lost its key.
                    return {"dealer_key": rotate_key(data, **values)}
                with Store(data, database) as store:
                    return body(store, **values)
            except (NotFound, StoreError) as error:
                raise StepFailure(
                    "not-found" if isinstance(error, NotFound) else "unavailable", error.text
                ) from None

        step = command.command(name)(body)
        step.callback = run
        for flag, metavar, words in (
            ("data", "DIR", "The data folder, which holds the keys."),
            ("database", "URL", "The default is SQLite, in the data folder."),
        ):
            variable: dict[str, Any] = {"envvar": f"FAIRDEAL_{flag.upper()}", "show_envvar": True}
            click.option(f"--{flag}", metavar=metavar, required=flag == "data", help=words, **variable)(step)
        return step

    return add


_match = click.option(
    "--match", metavar="ID", required=True, envvar="FAIRDEAL_MATCH", show_envvar=True, help="From `create`."
)
_seat = click.option("--seat", metavar="N", type=int, required=True, help="The seat's number.")
_request = click.option("--request-id", metavar="TEXT", help="A repeat with this id gets the first answer.")
_start = click.option(
    "--start", metavar="N", type=click.IntRange(0), default=0, help="The first entry wanted."
)
_wait = click.option(
    "--wait",
    metavar="SECONDS",
    type=float,
    help="Answer with the cards that moved, hidden ones too, and wait at most this long for them.",
)


@_step("create", creates=True)
@click.option(
    "--game", metavar="GAME", required=True, help="A name from `fairdeal games`, or a definition's file."
)
@click.option("--seat", "labels", metavar="LABEL", multiple=True, required=True, help="Once for each seat.")
@click.option(
    "--number", "numbers", metavar="N", type=int, multiple=True, help="Each seat's, if not 0, 1, ..."
)
@click.option(
    "--bot", "bots", metavar="N", type=int, multiple=True, help="A seat that a bot plays; repeatable."
)
@click.option("--option", "typed", metavar="NAME=VALUE", multiple=True, help="Set a game option; repeatable.")
@click.option("--commit-seconds", type=float, default=30, show_default=True, help="The wait for commitments.")
@click.option("--reveal-seconds", type=float, default=30, show_default=True, help="The wait for reveals.")
@_request
def _create(
    store: "Store",
    game: str,
    labels: tuple[str, ...],
    numbers: tuple[int, ...],
    bots: tuple[int, ...],
    typed: tuple[str, ...],
    **rest: Any,
) -> object:
    """Start a match."""
    places = numbers or range(len(labels))
    if len(places) != len(labels):
        raise InputError("give --number once for each --seat, or not at all")
    if not set(bots) <= set(places):
        raise InputError("--bot must be the number of a seat")
    seats = [Seat(label, number in bots, number) for label, number in zip(labels, places, strict=True)]
    chosen = game_named(game)
    return store.create(chosen, seats, game_options(chosen, typed), **rest)


@_step("lock")
@_match
@click.option("--seat", "seats", metavar="N", type=int, multiple=True, help="Deal only to these; repeatable.")
@_request
@_wait
def _lock(store: "Store", seats: tuple[int, ...], **rest: Any) -> object:
    """Lock the next deal's deck."""
    return store.lock(seats=seats or None, **rest)


@_step("receive")
@_match
@_seat
@_wait
def _receive(store: "Store", match: str, seat: int, wait: float | None) -> object:
    """Take a seat's messages from standard input.

    That is what `fairdeal player` prints, or one message. You vouch that it came from this seat. With --wait
    the answer may name any seat's cards, so never send it back.
    """
    messages = read_input("send")
    answers = [
        store.receive(match, seat, message, wait=wait if number == len(messages) or wait is None else 0)
        for number, message in enumerate(messages, 1)
    ]
    last = answers[-1] if answers else store.status(match)
    if wait is None:
        return last
    return {
        **last,
        "moved": _once_each(answer.get("moved", ()) for answer in answers),
        "rolled": _once_each(answer.get("rolled", ()) for answer in answers),
    }


def _once_each(lists: Iterable[Sequence[Mapping[str, object]]]) -> list[Mapping[str, object]]:
    """A repeated message is told its events again, so each entry's come from the first list to have any."""
    events: list[Mapping[str, object]] = []
    for listed in lists:
        told = {event["index"] for event in events}
        events += [event for event in listed if event["index"] not in told]
    return events


@_step("seal")
@_match
@_request
@_wait
def _seal(store: "Store", **rest: Any) -> object:
    """Stop waiting for commitments."""
    return store.seal(**rest)


@_step("order")
@_match
@_request
@_wait
def _order(store: "Store", **rest: Any) -> object:
    """Stop waiting for reveals."""
    return store.order(**rest)


@_step("move")
@_match
@click.option("--seat", metavar="N", type=int, help="Leave it out for a move of the table.")
@move_options
@click.option("--auto", is_flag=True, help="A bot or a time-out made the move, not the player's device.")
@_request
@_wait
def _move(store: "Store", **rest: Any) -> object:
    """Log a move."""
    return store.move(**rest)


@_step("hand-over")
@_match
@_seat
@click.option("--to", type=click.Choice(["bot", "player"]), required=True, help="Who plays from now on.")
@_request
def _hand_over(store: "Store", to: str, **rest: Any) -> object:
    """Let a bot take over a seat, or hand it back."""
    return store.hand_over(bot=to == "bot", **rest)


@_step("close")
@_match
@_request
def _close(store: "Store", **rest: Any) -> object:
    """Close a deal that has reached its end."""
    return store.close(**rest)


@_step("abort")
@_match
@click.option("--reason", metavar="TEXT", default="", help="Every seat sees it.")
@_request
def _abort(store: "Store", **rest: Any) -> object:
    """Give up a deal."""
    return store.abort(**rest)


@_step("status")
@_match
def _status(store: "Store", match: str) -> object:
    """Show where a match stands."""
    return store.status(match)


@_step("moved")
@_match
@_start
@_wait
def _moved(store: "Store", wait: float | None, **rest: Any) -> object:
    """Show the cards that have moved in the latest deal, hidden ones too."""
    return store.moved(wait=wait or 0, **rest)


@_step("hand")
@_match
@_seat
def _hand(store: "Store", match: str, seat: int) -> object:
    """Show a seat's cards."""
    return {"cards": store.hand(match, seat)}


@_step("updates")
@_match
@_seat
@_start
def _updates(store: "Store", match: str, seat: int, start: int) -> object:
    """Print a seat's updates, at most 1,000 at a time."""
    return {"updates": store.updates(match, seat, start)}


@_step("export")
@_match
@click.option("--seat", metavar="N", type=int, help="Leave it out for the public bundle.")
@click.option("--deal", "deals", metavar="N", type=int, multiple=True, help="Only these deals; repeatable.")
def _export(store: "Store", match: str, seat: int | None, deals: tuple[int, ...]) -> object:
    """Print a bundle of the deals that have ended."""
    return store.export(match, seat, deals or None)


@_step("key")
def _key(store: "Store") -> object:
    """Show the public key of new matches."""
    return {"dealer_key": store.dealer_key}


def _key_file(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
    """Checked before the store opens, since a new data folder would be left with some other key."""
    if path:
        read_key(path)
    return path


@_step("rotate", creates=True)
@click.option("--key-file", metavar="FILE", type=PATH, callback=_key_file, help="From `fairdeal keygen`.")
def _rotate(store: "Store", key_file: Path | None) -> object:
    """Let a new key take over for new matches."""
    return {"dealer_key": store.rotate(key_file)}


@_step("purge")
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


@_step("backup")
@click.argument("file", type=PATH)
def _backup(store: "Store", file: Path) -> object:
    """Copy an SQLite database to a new FILE."""
    store.backup(file)
    return {"backup": str(file)}


@_step("recover")
@click.option("--force", is_flag=True, help="Retire every match even if no restore is noticed.")
def _recover(store: "Store", force: bool) -> object:
    """Retire every match, after restoring a backup.

    One run serves every machine. A database that has been recovered is left as it is, unless this machine
    notices another restore.
    """
    return {"retired": store.recover(force=force)}
