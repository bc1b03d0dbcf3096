"""Turns a missing optional library into the command that installs it."""

import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from fairdeal.errors import InputError
from fairdeal.text import Text

_MISSING = Text(
    'this needs the extra "{extra}" ({module} is not installed). In fairdeal\'s source folder, run: '
    'pip install ".[{extra}]"{anywhere}',
    "此功能需要可选组件“{extra}”（未安装 {module}）。请在 fairdeal 源码目录中运行："
    'pip install ".[{extra}]"{anywhere}',
)
_ANYWHERE = Text("  Or, in any folder, run: {command}", "  或在任意目录中运行：{command}")


@contextmanager
def needs_extra(*extras: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").startswith("fairdeal"):
            raise
        command = _install_command(extras)
        anywhere = _ANYWHERE.fill(command=command) if command else ""
        text = _MISSING.fill(extra=",".join(extras), module=error.name, anywhere=anywhere)
        raise InputError(text) from None


def _install_command(extras: tuple[str, ...]) -> str | None:
    """Names the libraries, since an index may hold somebody else's package under the name fairdeal."""
    from importlib import metadata

    try:
        required = metadata.requires("fairdeal") or []
    except metadata.PackageNotFoundError:
        return None
    found = (re.fullmatch(r"(.+?) *; *extra == .(\w+).", line) for line in required)
    libraries = dict.fromkeys(f'"{match[1]}"' for match in found if match and match[2] in extras)
    if not libraries:
        return None
    if os.name == "nt":
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    else:
        python = shlex.quote(sys.executable)
    return f"{python} -m pip install {' '.join(libraries)}"
