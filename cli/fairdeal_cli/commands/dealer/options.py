"""Options that several steps share."""

from collections.abc import Callable

import click

from fairdeal_cli.arguments.options import only_once
from fairdeal_cli.arguments.step_input import Body


def required_once(flag: str, metavar: str, words: str) -> Callable[[Body], Body]:
    return click.option(flag, metavar=metavar, help=words, required=True, multiple=True, callback=only_once)


match_option = click.option(
    "--match",
    metavar="ID",
    required=True,
    envvar="FAIRDEAL_MATCH",
    show_envvar=True,
    help="From `create` or `seat`.",
)
sitting_option = required_once("--sitting", "ID", "From `seat` or `deals`.")
seat_option = click.option("--seat", metavar="N", type=int, required=True, help="The seat's number.")
request_option = click.option(
    "--request-id", metavar="TEXT", help="A repeat with this id gets the first answer."
)
start_option = click.option(
    "--start", metavar="N", type=click.IntRange(0), default=0, help="The first entry wanted."
)
wait_option = click.option(
    "--wait",
    metavar="SECONDS",
    type=float,
    help="Answer with the cards that moved, hidden ones too, and wait at most this long for them.",
)


def match_settings(body: Body) -> Body:
    """What both ways of starting a match take."""
    game = click.option(
        "--game", metavar="GAME", required=True, help="A name from `fairdeal games`, or a definition's file."
    )
    options = click.option(
        "--option", "typed", metavar="NAME=VALUE", multiple=True, help="Set a game option; repeatable."
    )
    mode = click.option(
        "--mode",
        type=click.Choice(["dealer", "blind"]),
        default="dealer",
        show_default=True,
        help="With blind the seats shuffle, and the dealer never knows a hidden card.",
    )
    bots = click.option(
        "--bot", "bots", metavar="N", type=int, multiple=True, help="A seat that a bot plays; repeatable."
    )
    commit = click.option(
        "--commit-seconds", type=float, default=30, show_default=True, help="The wait for commitments."
    )
    reveal = click.option(
        "--reveal-seconds", type=float, default=30, show_default=True, help="The wait for reveals."
    )
    return game(options(mode(bots(commit(reveal(request_option(body)))))))
