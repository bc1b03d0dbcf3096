"""Expands `*.json`, `~` and variables in the names of files, which a shell on Windows leaves to the program.

Click's own expansion takes every word, and so would turn a label or a remembered card into a file's name.
"""

import os
from collections.abc import Sequence

import click


def with_patterns_expanded(command: click.Command, args: Sequence[str]) -> list[str]:
    result: list[str] = []
    words, options_ended = iter(args), False
    for word in words:
        if word == "--" and not options_ended:
            options_ended = True
            result.append(word)
        elif word.startswith("-") and not options_ended:
            result.append(word)
            option = next((param for param in command.params if word in param.opts), None)
            takes_value = isinstance(option, click.Option) and not option.is_flag
            if option and takes_value and (value := next(words, None)) is not None:
                result += _names(value) if isinstance(option.type, click.Path) else [value]
        elif isinstance(command, click.Group):
            inner = command.get_command(click.Context(command), word)
            return [*result, word, *(with_patterns_expanded(inner, list(words)) if inner else words)]
        else:
            kinds = [param.type for param in command.params if isinstance(param, click.Argument)]
            result += _names(word) if any(isinstance(kind, click.Path) for kind in kinds) else [word]
    return result


def _names(pattern: str) -> list[str]:
    """A pattern that matches nothing is kept, so that the error names it."""
    from glob import glob

    # A real name may hold brackets or a percent sign.
    if os.path.lexists(pattern):
        return [pattern]
    pattern = os.path.expandvars(os.path.expanduser(pattern))
    found = [] if os.path.lexists(pattern) else sorted(glob(pattern, recursive=True))
    # A file's name must not be taken for an option.
    return [os.path.join(os.curdir, name) if name.startswith("-") else name for name in found] or [pattern]
