"""Finding deals, and exporting them."""

from typing import TYPE_CHECKING, Any

import click

from fairdeal_cli.arguments.options import once
from fairdeal_cli.arguments.step_input import Body
from fairdeal_cli.commands.dealer.group import step
from fairdeal_cli.commands.dealer.options import match_option, sitting_option
from fairdeal_cli.output.archives import archive_argument, save_archive

if TYPE_CHECKING:
    from fairdeal.service import Store


def _narrowing(body: Body) -> Body:
    since = once(
        "--since", "TIME", "From then on: 2026-03-01T21:43+08:00, a date in UTC, or seconds since 1970."
    )
    until = once("--until", "TIME", "Before then.")
    return since(until(once("--table", "ID", "Your id of a table.")(body)))


@step("deals")
@_narrowing
@once("--hand", "ID", "Your id of a hand.")
@once("--player", "ID", "Your id of a player who was dealt in.")
@once("--match", "ID", "A match's id.")
@once("--after", "NEXT", "The `next` of the page before.")
@click.option("--limit", metavar="N", type=int, default=100, show_default=True, help="The most on a page.")
def _deals(store: "Store", **rest: Any) -> object:
    """Find the deals that fit all that is given, oldest first."""
    return store.deals(**rest)


@step("export")
@match_option
@click.option("--seat", metavar="N", type=int, help="Leave it out for the public bundle.")
@click.option("--deal", "deals", metavar="N", type=int, multiple=True, help="Only these deals; repeatable.")
def _export(store: "Store", match: str, seat: int | None, deals: tuple[int, ...]) -> object:
    """Print a bundle of the deals that have ended."""
    return store.export(match, seat, deals or None)


@step("export-sitting")
@sitting_option
@archive_argument
def _export_sitting(store: "Store", sitting: str, file: str) -> object:
    """Write a player's bundles of a whole sitting as a zip.

    FILE is a new file, or - for standard output. It shows that player's cards.
    """
    return save_archive(file, store.export_sitting(sitting), private=True)


@step("export-public")
@_narrowing
@archive_argument
def _export_public(store: "Store", file: str, **rest: Any) -> object:
    """Write the public bundles of many deals as a tar.gz, for `fairdeal audit`.

    It has the deals that ended in that time, and their matches' earlier deals. FILE is a new file, or - for
    standard output.
    """
    return save_archive(file, store.export_public(**rest), private=False)
