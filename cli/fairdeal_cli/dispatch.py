"""Finds the command, runs it, and turns every error into a message."""

import os
import sys
from importlib import import_module
from itertools import pairwise, takewhile
from pathlib import Path

import click

from fairdeal import FairdealError, Text, __version__, backend_name
from fairdeal_cli.arguments.patterns import with_patterns_expanded
from fairdeal_cli.exit_codes import NO_VERDICT
from fairdeal_cli.main import COMMANDS
from fairdeal_cli.output.console import Console, locale_language
from fairdeal_cli.output.usage_errors import usage_cause

_USAGE = Text("{cause} See `{command} --help`.", "{cause}用法见 `{command} --help`。")
_NO_MEMORY = Text("there is not enough memory, so there is no verdict", "内存不足，因此没有结论")
_NO_OUTPUT = Text("standard output is closed, so the answer was lost", "标准输出已关闭，结果无法输出")
_UNEXPECTED = Text(
    "fairdeal met a fault of its own ({kind} in {place}), so there is no verdict. Please report it.",
    "fairdeal 自身出错（{kind}，位于 {place}），因此没有结论。请向开发者反馈。",
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(COMMANDS[cmd_name]).command if cmd_name in COMMANDS else None


def _version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(f"fairdeal {__version__} (back end: {backend_name()})")
        ctx.exit()


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_version,
    help="Show the version and the back end.",
)
def _fairdeal() -> None:
    """Check that an online card game was dealt fairly. To see it work, run `fairdeal demo`."""


def run(args: list[str], *, typed: bool = False) -> int:
    """`typed` arguments come from a shell, and not from a program."""
    console, no_output = _console_for(args), sys.stdout is None
    _replace_closed_streams()
    code = _run(args, console, expand=typed and sys.platform == "win32")
    if no_output:
        console.error(_NO_OUTPUT)
        return NO_VERDICT
    return code


def _replace_closed_streams() -> None:
    """In this order each takes its own descriptor again, which a wallet or database would otherwise get."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115


def _run(args: list[str], console: Console, *, expand: bool) -> int:
    try:
        if expand:
            args = with_patterns_expanded(_fairdeal, args)
        # Click's own `main` exits 1 on a broken pipe or Ctrl-C, which here would mean "failed".
        with _fairdeal.make_context("fairdeal", args, obj=console) as ctx:
            code: int = _fairdeal.invoke(ctx)
            return code
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "fairdeal"
        console.error(_USAGE.fill(cause=usage_cause(error), command=command))
    except FairdealError as error:
        console.error(error.text)
    except MemoryError:
        console.error(_NO_MEMORY)
    except BrokenPipeError:
        raise
    except Exception as error:
        if console.stdout_broken:
            raise
        import traceback

        # The exception's own message is left out, since it could quote a secret.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}:{frame.lineno}"
        console.error(_UNEXPECTED.fill(kind=type(error).__name__, place=place))
    return NO_VERDICT


def _console_for(args: list[str]) -> Console:
    """A first reading of --lang and --json, for a command line that click will refuse to parse."""
    words = list(takewhile("--".__ne__, args))
    words += [f"{name}={value}" for name, value in pairwise(words)]
    language = "zh" if "--lang=zh" in words else "en" if "--lang=en" in words else locale_language()
    return Console(language, as_json="--json" in words)
