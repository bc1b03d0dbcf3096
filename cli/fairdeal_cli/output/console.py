"""The terminal: language, encoding, colour, wrapping and progress."""

import json
import locale
import os
import re
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TextIO

import click

from fairdeal import Language, Text
from fairdeal.reporting import printable

_PLAIN_SUITS = {
    language: str.maketrans(dict(zip("♠♥♦♣×", names.split(), strict=True)))
    for language, names in (("en", "S H D C x"), ("zh", "黑桃 红桃 方块 梅花 x"))
}
_WIDE = "\u2e80-\ua4cf\uff00-\uff60"
_CLOSING = "，。、；：？！）”"
# A line may break between words or Chinese characters, but not on the inner side of punctuation.
_WORD = f" *[（“]*(?:[{_WIDE}]|[^ {_WIDE}]+)[{_CLOSING}]*"
# Compiling that takes milliseconds, so text with no wide character is split by this.
_NARROW_WORD = " *[^ ]+"
LABELLED = Text("{name}: {value}", "{name}：{value}")
_ERROR = Text("Error: {cause}", "错误：{cause}")
_PROGRESS = Text("{work}: {done} of {total}", "{work}：{done}/{total}")
_USUAL_COLUMNS = 80
_SECONDS_BETWEEN_REDRAWS = 0.2
_SECONDS_BETWEEN_LOG_LINES = 5.0


def locale_language() -> Language:
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    with suppress(ValueError):
        # Windows sets none of the variables.
        names.append(locale.getlocale()[0])
    name = next(filter(None, names), "")
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


def columns(words: str) -> int:
    if words.isascii():
        return len(words)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in words if not unicodedata.combining(c))


def wrap(words: str, width: int) -> list[str]:
    """Like `textwrap`, which counts a wide character as one column. Keys and paths are never cut."""
    lines = [""]
    for word in re.findall(_WORD if max(words, default="") >= _WIDE[0] else _NARROW_WORD, words):
        if lines[-1] and columns(lines[-1] + word) > width:
            lines.append("")
        lines[-1] += word if lines[-1] else word.lstrip()
    return lines


def _terminal_columns() -> int:
    """As `shutil.get_terminal_size`, whose module loads three compression libraries."""
    with suppress(KeyError, ValueError):
        if (given := int(os.environ["COLUMNS"])) > 0:
            return given
    with suppress(OSError):
        return os.get_terminal_size(1).columns or _USUAL_COLUMNS
    return _USUAL_COLUMNS


def _can_show(stream: TextIO, words: str) -> bool:
    try:
        words.encode(stream.encoding or "utf-8")
    except UnicodeError:
        return False
    return True


class Console:
    """All words that are printed pass through `printable` here, so no caller can forget it."""

    def __init__(self, language: Language, as_json: bool = False) -> None:
        self.language, self.as_json = language, as_json
        self.stdout_broken = False

    def say(
        self, text: Text, indent: int = 0, *, hang: int = 0, colour: str | None = None, bold: bool = False
    ) -> None:
        """A wrapped paragraph. Lines after the first are indented by `hang` more."""
        width = min(max(_terminal_columns(), 40), 100) - 1
        styled = (colour or bold) and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        for number, line in enumerate(wrap(self._fit(text, sys.stdout), width - indent - hang)):
            if styled and os.environ.get("TERM") != "dumb":
                line = click.style(line, fg=colour, bold=bold)
            self._write(" " * (indent + (hang if number else 0)) + line)

    def heading(self, text: Text, colour: str | None = None) -> None:
        self.blank()
        self.say(text, colour=colour, bold=True)

    def blank(self) -> None:
        self._write("")

    def verbatim(self, text: Text) -> None:
        """A line that is not wrapped, so that it can be copied."""
        self._write(self._fit(text, sys.stdout))

    def file(self, content: str) -> None:
        """A whole file of our own, in UTF-8 whatever the terminal's encoding, so that it can be saved."""
        self._write(content.removesuffix("\n").encode())

    def json(self, value: object) -> None:
        self._write(json.dumps(value))

    def aside(self, text: Text) -> None:
        """A line on standard error."""
        click.echo(self._fit(text, sys.stderr), err=True)

    def error(self, cause: Text) -> None:
        self.aside(_ERROR.fill(cause=cause))
        if self.as_json:
            message = cause.say(self.language)
            self.json({"version": 1, "verdict": None, "error": message, "findings": [], "deals": []})

    @contextmanager
    def progress(self, work: Text) -> Iterator[Callable[[int, int], None]]:
        with self.staged_progress() as show:
            yield partial(show, work)

    @contextmanager
    def staged_progress(self) -> Iterator[Callable[[Text, int, int], None]]:
        """One line that is redrawn on a terminal. Elsewhere it is a line now and then."""
        live = sys.stderr.isatty()
        pause = _SECONDS_BETWEEN_REDRAWS if live else _SECONDS_BETWEEN_LOG_LINES
        due, drawn = time.monotonic() + min(pause, 1.0), 0

        def show(work: Text, done: int, total: int) -> None:
            nonlocal due, drawn
            if time.monotonic() >= due:
                due = time.monotonic() + pause
                line = self._fit(_PROGRESS.fill(work=work, done=done, total=total), sys.stderr)
                click.echo("\r" + line.ljust(drawn) if live else line, err=True, nl=not live)
                drawn = max(drawn, columns(line))

        try:
            yield show
        finally:
            if live and drawn:
                click.echo("\r" + " " * drawn + "\r", err=True, nl=False)

    def _fit(self, text: Text, stream: TextIO) -> str:
        """The text as this stream can show it. English reads better than escaped Chinese."""
        language: Language = self.language if _can_show(stream, "牌") else "en"
        words = printable(text.say(language))
        if not _can_show(stream, "♠♥♦♣×"):
            words = words.translate(_PLAIN_SUITS[language])
        encoding = stream.encoding or "utf-8"
        return words.encode(encoding, "backslashreplace").decode(encoding)

    def _write(self, line: str | bytes) -> None:
        try:
            click.echo(line)
        except OSError:
            self.stdout_broken = True
            raise
