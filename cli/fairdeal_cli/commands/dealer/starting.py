"""Starting a match, by itself or by seating a table."""

import re
from typing import TYPE_CHECKING, Any

import click

from fairdeal import InputError, Seat
from fairdeal_cli.arguments.games import game_named, game_options
from fairdeal_cli.arguments.options import once
from fairdeal_cli.commands.dealer.group import step
from fairdeal_cli.commands.dealer.options import match_settings, required_once, sitting_option

if TYPE_CHECKING:
    from fairdeal.service import Occupant, Store


@step("create", creates=True)
@click.option("--seat", "labels", metavar="LABEL", multiple=True, required=True, help="Once for each seat.")
@click.option(
    "--number", "numbers", metavar="N", type=int, multiple=True, help="Each seat's, if not 0, 1, ..."
)
@match_settings
@once("--table", "ID", "Your own id for the table, by which `deals` finds it.")
@click.option("--player", "players", metavar="ID", multiple=True, help='Your own id for each seat\'s, or "".')
@click.option("--strict-auto", is_flag=True, help="Refuse a seat's move that does not say who made it.")
def _create(
    store: "Store",
    game: str,
    labels: tuple[str, ...],
    numbers: tuple[int, ...],
    bots: tuple[int, ...],
    typed: tuple[str, ...],
    players: tuple[str, ...],
    **rest: Any,
) -> object:
    """Start a match."""
    places = numbers or range(len(labels))
    if len(places) != len(labels):
        raise InputError("give --number once for each --seat, or not at all")
    if not set(bots) <= set(places):
        raise InputError("--bot must be the number of a seat")
    seats = [Seat(label, number in bots, number) for label, number in zip(labels, places, strict=True)]
    chosen, named = game_named(game), [player or None for player in players]
    return store.create(chosen, seats, game_options(chosen, typed), players=named, **rest)


def _by_seat(_: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[int, str]:
    """All that follows the first `=` is the value, so any id can be given."""
    values = {}
    for typed in given:
        if not (found := re.fullmatch("([0-9]{1,9})=(.*)", typed, re.DOTALL)):
            raise InputError(f"{param.opts[0]} takes {param.metavar}, where N is a seat's number")
        if int(found[1]) in values:
            raise InputError(f"{param.opts[0]} is given twice for seat {found[1]}")
        values[int(found[1])] = found[2]
    return values


@step("seat", creates=True)
@required_once("--table", "ID", "Your own id for the table.")
@click.option(
    "--player",
    "players",
    metavar="N=ID",
    multiple=True,
    callback=_by_seat,
    help="Who has seat N; repeatable.",
)
@click.option(
    "--label", "labels", metavar="N=TEXT", multiple=True, callback=_by_seat, help="Seat N's public label."
)
@match_settings
def _seat(
    store: "Store",
    table: str,
    players: dict[int, str],
    labels: dict[int, str],
    game: str,
    bots: tuple[int, ...],
    typed: tuple[str, ...],
    **rest: Any,
) -> object:
    """Say who sits where for a table's next deal.

    Any change starts a match. A player who is left out has left, so with no --player the table is closed.
    """
    if not {*bots, *labels} <= set(players):
        raise InputError("--bot and --label must name a seat that has a --player")
    seats: list[Occupant] = [
        {"seat": seat, "player": player, "bot": seat in bots} for seat, player in players.items()
    ]
    for occupant in seats:
        if occupant["seat"] in labels:
            occupant["label"] = labels[occupant["seat"]]
    chosen = game_named(game)
    return store.seat(table, chosen, seats, game_options(chosen, typed), **rest)


@step("sitting")
@sitting_option
@click.option("--start", metavar="N", type=click.IntRange(0), default=0, help="The first match wanted.")
def _sitting(store: "Store", sitting: str, start: int) -> object:
    """List a sitting's matches, at most 1,000 at a time."""
    return store.sitting(sitting, start)
