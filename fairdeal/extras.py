"""Turns a missing optional library into the command that installs it."""

from collections.abc import Iterator
from contextlib import contextmanager

from fairdeal.errors import InputError
from fairdeal.text import Text

_MISSING = Text(
    'this needs the extra "{extra}" ({module} is not installed). In fairdeal\'s source folder, run: '
    'pip install ".[{extra}]"',
    '此功能需要可选组件“{extra}”（未安装 {module}）。请在 fairdeal 源码目录中运行：pip install ".[{extra}]"',
)


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").startswith("fairdeal"):
            raise
        raise InputError(_MISSING.fill(extra=extra, module=error.name)) from None
