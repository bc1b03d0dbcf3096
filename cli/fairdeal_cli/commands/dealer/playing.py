"""The steps of a deal, and what can be read while it is played."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from fairdeal import InputError
from fairdeal_cli.arguments.options import once
from fairdeal_cli.arguments.step_input import move_options, read_input
from fairdeal_cli.commands.dealer.group import step
from fairdeal_cli.commands.dealer.options import (
    match_option,
    request_option,
    seat_option,
    start_option,
    wait_option,
)

if TYPE_CHECKING:
    from fairdeal.service import Store


@step("lock")
@match_option
@click.option("--seat", "seats", metavar="N", type=int, multiple=True, help="Deal only to these; repeatable.")
@once("--hand", "ID", "Your own id for the deal, by which `deals` finds it.")
@request_option
@wait_option
def _lock(store: "Store", seats: tuple[int, ...], **rest: Any) -> object:
    """Lock the next deal's deck."""
    return store.lock(seats=seats or None, **rest)


@step("receive")
@match_option
@seat_option
@wait_option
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
    shown = _once_each(answer.get("shown", ()) for answer in answers)
    return {
        **last,
        **({"shown": shown} if shown else {}),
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


@step("seal")
@match_option
@request_option
@wait_option
def _seal(store: "Store", **rest: Any) -> object:
    """Stop waiting for commitments."""
    return store.seal(**rest)


@step("order")
@match_option
@request_option
@wait_option
def _order(store: "Store", **rest: Any) -> object:
    """Stop waiting for reveals."""
    return store.order(**rest)


@step("move")
@match_option
@click.option("--seat", metavar="N", type=int, help="Leave it out for a move of the table.")
@move_options
@click.option("--auto", is_flag=True, help="A bot, a time-out or your engine made the move.")
@click.option("--saved-by-device", is_flag=True, help="The player's device has saved this very move.")
@request_option
@wait_option
def _move(store: "Store", auto: bool, saved_by_device: bool, **rest: Any) -> object:
    """Log a move.

    For a seat, give --auto or --saved-by-device. Best of all, pass the device's own message to `receive`.
    """
    if auto and saved_by_device:
        raise InputError("give --auto or --saved-by-device, not both")
    return store.move(auto=auto if auto or saved_by_device else None, **rest)


@step("hand-over")
@match_option
@seat_option
@click.option("--to", type=click.Choice(["bot", "player"]), required=True, help="Who plays from now on.")
@request_option
def _hand_over(store: "Store", to: str, **rest: Any) -> object:
    """Let a bot take over a seat, or hand it back."""
    return store.hand_over(bot=to == "bot", **rest)


@step("close")
@match_option
@request_option
def _close(store: "Store", **rest: Any) -> object:
    """Close a deal that has reached its end."""
    return store.close(**rest)


@step("abort")
@match_option
@click.option("--reason", metavar="TEXT", default="", help="Every seat sees it.")
@request_option
def _abort(store: "Store", **rest: Any) -> object:
    """Give up a deal."""
    return store.abort(**rest)


@step("stall")
@match_option
@click.option("--seat", "seats", metavar="N", type=int, multiple=True, help="Only if just these are awaited.")
@click.option("--no-fold", is_flag=True, help="Abort the deal even where folding them would end it.")
@request_option
def _stall(store: "Store", seats: tuple[int, ...], no_fold: bool, **rest: Any) -> object:
    """End a blind deal whose awaited seats have not answered.

    The answer says whether they were folded, or the deal was aborted or called off.
    """
    return store.stall(fold=not no_fold, seats=seats or None, **rest)


@step("status")
@match_option
def _status(store: "Store", match: str) -> object:
    """Show where a match stands."""
    return store.status(match)


@step("moved")
@match_option
@start_option
@wait_option
def _moved(store: "Store", wait: float | None, **rest: Any) -> object:
    """Show the cards that have moved in the latest deal, hidden ones too."""
    return store.moved(wait=wait or 0, **rest)


@step("hand")
@match_option
@seat_option
def _hand(store: "Store", match: str, seat: int) -> object:
    """Show a seat's cards."""
    return {"cards": store.hand(match, seat)}


@step("updates")
@match_option
@seat_option
@start_option
def _updates(store: "Store", match: str, seat: int, start: int) -> object:
    """Print a seat's updates, at most 1,000 at a time."""
    return {"updates": store.updates(match, seat, start)}
