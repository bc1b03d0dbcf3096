"""The entry point. Exit codes 0 and 1 are verdicts, so no accident may end in either."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

COMMANDS = {
    "verify": "fairdeal_cli.commands.verify",
    "evidence": "fairdeal_cli.commands.evidence",
    "demo": "fairdeal_cli.commands.demo",
    "games": "fairdeal_cli.commands.games",
    "vectors": "fairdeal_cli.commands.vectors",
}

NO_VERDICT = 2
INTERRUPTED = 130


def main(args: Sequence[str] | None = None) -> NoReturn:
    try:
        # The import is guarded too, since a broken installation would otherwise exit 1.
        from fairdeal_cli.dispatch import run

        code = run(list(sys.argv[1:] if args is None else args))
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = INTERRUPTED
    except Exception as error:
        code = NO_VERDICT
        if not isinstance(error, BrokenPipeError):
            with suppress(Exception):
                sys.stderr.write(f"fairdeal: stopped with no verdict: {_cause(error)}\n")
    _drop_unwritable_output()
    sys.exit(code)


def _cause(error: Exception) -> str:
    return ascii(str(error)) if isinstance(error, (ImportError, OSError)) else type(error).__name__


def _drop_unwritable_output() -> None:
    """Python flushes once more as it exits, and would complain and change the exit code."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except Exception:
            with suppress(Exception):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
