"""`fairdeal dealer`. Importing a module adds its steps to the command."""

from fairdeal_cli.commands.dealer import playing, records, starting, upkeep
from fairdeal_cli.commands.dealer.group import command

__all__ = ["command", "playing", "records", "starting", "upkeep"]
