"""The JSON that the steps of `fairdeal dealer` and `fairdeal player` read."""

import sys
from collections.abc import Callable
from typing import Any

import click

from fairdeal import InputError
from fairdeal.files import MAX_FILE_BYTES, naming, parse_json

Body = Callable[..., object]


def read_input(field: str) -> list[Any]:
    """The objects on standard input: a list under `field`, a bare list, or just one."""
    with naming("standard input"):
        # One read of the limit's size would set all of that memory aside first.
        data = bytearray()
        while len(data) <= MAX_FILE_BYTES and (piece := sys.stdin.buffer.read(2**20)):
            data += piece
        if len(data) > MAX_FILE_BYTES:
            raise InputError("it is past the limit of 256 MiB")
        try:
            value = parse_json(data.decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise InputError("it is not UTF-8 text") from None
        if isinstance(value, dict) and "error" in value:
            raise InputError("it holds an error from the step before")
        items = value.get(field, [value]) if isinstance(value, dict) else value
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise InputError(f'it must be {{"{field}": [...]}}')
        return items


def _settings(_: click.Context, param: click.Parameter, typed: str | None) -> dict[str, Any] | None:
    if typed is None:
        return None
    with naming(param.opts[0]):
        value = parse_json(typed)
        if not isinstance(value, dict) or any(isinstance(item, (dict, list)) for item in value.values()):
            raise InputError("it must be a JSON object of simple values")
    return value


def move_options(body: Body) -> Body:
    action = click.option("--action", metavar="NAME", required=True, help="One of the status's actions.")
    cards = click.option("--card", "cards", metavar="FACE", multiple=True, help="A card; repeatable.")
    args = click.option("--args", metavar="JSON", callback=_settings, help="The move's arguments.")
    return action(cards(args(body)))
