"""The entry point. Exit codes 0 and 1 are verdicts, so no accident may end in either."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from fairdeal_cli.exit_codes import INTERRUPTED, NO_VERDICT

COMMANDS = {
    "verify": "fairdeal_cli.commands.verify",
    "inspect": "fairdeal_cli.commands.inspect",
    "evidence": "fairdeal_cli.commands.evidence",
    "audit": "fairdeal_cli.commands.audit",
    "luck": "fairdeal_cli.commands.luck",
    "demo": "fairdeal_cli.commands.demo",
    "games": "fairdeal_cli.commands.games",
    "serve": "fairdeal_cli.commands.serve",
    "vectors": "fairdeal_cli.commands.vectors",
    "keygen": "fairdeal_cli.commands.keygen",
    "dealer": "fairdeal_cli.commands.dealer",
    "player": "fairdeal_cli.commands.player",
}


def main(args: Sequence[str] | None = None) -> NoReturn:
    # Files parse into many small objects with no cycles, so frequent collections would only cost time.
    gc.set_threshold(200_000)
    # Looking for pydantic's plugins reads every installed package's metadata, and none should see a secret.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        # The import is guarded too, since a broken installation would otherwise exit 1.
        from fairdeal_cli.dispatch import run

        code = run(list(sys.argv[1:] if args is None else args), typed=args is None)
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = INTERRUPTED
    except SystemExit:
        raise
    # A panic in native code is no `Exception`.
    except BaseException as error:
        code = NO_VERDICT
        if not isinstance(error, BrokenPipeError):
            with suppress(Exception):
                sys.stderr.write(f"fairdeal: stopped with no verdict: {_cause(error)}\n")
    _drop_unwritable_output()
    gc.freeze()
    sys.exit(code)


def _cause(error: BaseException) -> str:
    return ascii(str(error)) if isinstance(error, (ImportError, OSError)) else type(error).__name__


def _drop_unwritable_output() -> None:
    """Python flushes once more as it exits, and would complain and change the exit code."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except Exception:
            with suppress(Exception):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
