"""The command, and how each of its steps opens the store."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from fairdeal import InputError, require_store
from fairdeal.files import naming
from fairdeal_cli.arguments.step_input import Body
from fairdeal_cli.output.step_answers import StepFailure, StepGroup


@click.group("dealer", cls=StepGroup)
def command() -> None:
    """Run one step of the durable dealer.

    Each step prints one JSON value. It exits 2 for bad input, 4 for an illegal step, and 5 when the store is
    unavailable. If the data folder is read-only, set FAIRDEAL_GUARD to a writable one for the restore guard.
    """


def step(name: str, *, creates: bool = False) -> Callable[[Body], click.Command]:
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
                    raise InputError(
                        "it is not a data folder; only `create`, `seat` and `rotate` start a new one"
                    )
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

        added = command.command(name)(body)
        added.callback = run
        for flag, metavar, words in (
            ("data", "DIR", "The data folder, which holds the keys."),
            ("database", "URL", "The default is SQLite, in the data folder."),
        ):
            variable: dict[str, Any] = {"envvar": f"FAIRDEAL_{flag.upper()}", "show_envvar": True}
            click.option(f"--{flag}", metavar=metavar, required=flag == "data", help=words, **variable)(added)
        return added

    return add
