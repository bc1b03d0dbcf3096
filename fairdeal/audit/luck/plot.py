"""Draws each total of `fairdeal luck` on its exact distribution, in one column that fits a phone."""

import io
import re
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager, get_font
from matplotlib.ticker import MaxNLocator

from fairdeal.audit.luck.statistics import Answer
from fairdeal.audit.luck.wording import PLOT_KEY, Section, conclusion, figures
from fairdeal.text import Language, Text, printable

_OWN_FONT = "DejaVu Sans"
_INK, _SOFT, _ALARM = "#1b1f24", "#525b66", "#b3161f"
# Lengths are in points, so that a picture as wide as a phone has letters of about their usual size.
_WIDTH, _MARGIN, _PLOT, _TICKS, _INCH = 288, 12, 44, 20, 72
_LEADING = 1.45


class _Words(NamedTuple):
    text: Text
    size: int = 10
    colour: str = _INK
    space_above: int = 0


class _Line(NamedTuple):
    words: str
    style: _Words


def draw(
    headline: Text, scope: Sequence[Text], sections: Sequence[Section], language: Language, kind: str
) -> bytes:
    parts = list(_parts(headline, scope, sections))
    font = _font_for("".join(printable(p.text.say(language)) for p in parts if isinstance(p, _Words)))
    placed: list[tuple[float, _Line | Answer]] = []
    depth: float = _MARGIN
    for part in parts:
        if isinstance(part, Answer):
            placed.append((depth + _PLOT + 6, part))
            depth += _PLOT + 6 + _TICKS
            continue
        words = printable(part.text.say(language if font else "en"))
        depth += part.space_above
        for line in _wrapped(
            words if font else words.encode("ascii", "backslashreplace").decode(), part.size
        ):
            depth += _LEADING * part.size
            placed.append((depth, _Line(line, part)))
    height = depth + _MARGIN
    # An operator's title is text, even if it has dollar signs.
    with rc_context({"font.family": font or _OWN_FONT, "text.parse_math": False, "font.size": 9}):
        figure, left = Figure(figsize=(_WIDTH / _INCH, height / _INCH)), _MARGIN / _WIDTH
        for depth, item in placed:
            bottom = 1 - depth / height
            if isinstance(item, Answer):
                _panel(figure.add_axes((2 * left, bottom, 1 - 4 * left, _PLOT / height)), item)
            else:
                figure.text(left, bottom, item.words, fontsize=item.style.size, color=item.style.colour)
        picture = io.BytesIO()
        figure.savefig(picture, format=kind, dpi=200)
    return picture.getvalue()


def _parts(headline: Text, scope: Sequence[Text], sections: Sequence[Section]) -> Iterator[_Words | Answer]:
    yield _Words(headline, 13)
    yield from (_Words(line, space_above=4) for line in scope)
    for section in sections:
        yield _Words(section.heading, 12, space_above=12)
        for answer in section.answers:
            yield _Words(figures(answer), colour=_ALARM if answer.unusual else _INK, space_above=6)
            yield _Words(conclusion(answer), colour=_ALARM if answer.unusual else _SOFT)
            yield answer
    yield _Words(PLOT_KEY, 9, _SOFT, space_above=6)


def _wrapped(words: str, size: int) -> list[str]:
    """Lines that fit, by a Latin letter's usual width or a Chinese character's, which is a whole em."""
    ems = (_WIDTH - 2 * _MARGIN) / size
    if max(words) < "\u2e80":
        return textwrap.wrap(words, int(ems / 0.56))
    lines = [""]
    # A line breaks neither within a number nor before punctuation.
    for piece in re.findall(r"[（“]?(?:[!-~]{1,20}|.)[，。、；：）”]*", words):
        if sum(0.6 if letter.isascii() else 1 for letter in lines[-1] + piece) > ems:
            lines.append("")
        lines[-1] = (lines[-1] + piece).lstrip()
    return lines


def _font_for(words: str) -> str | None:
    """A font with every character. Those for simplified Chinese without serifs are tried first."""
    # The Last Resort font has a box for every character.
    fonts = sorted(
        {(font.name, font.fname) for font in fontManager.ttflist if "resort" not in font.name.lower()},
        key=lambda font: (font[0] != _OWN_FONT, "Sans" not in font[0], "SC" not in font[0], font),
    )
    for name, path in fonts:
        # The list is a cache, and may name a font that has since been removed.
        with suppress(OSError, RuntimeError):
            if all(map(get_font(path).get_char_index, map(ord, set(words)))):
                return name
    return None


def _panel(axes: Axes, answer: Answer) -> None:
    totals, chances = answer.spread.bulk()
    axes.stairs(chances, np.arange(totals.start, totals.stop + 1) - 0.5, fill=True, color="#b9c0c9")
    axes.axvline(answer.tally.observed, color=_ALARM if answer.unusual else "#1557a0", linewidth=2)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.set_yticks([])
    axes.spines[["left", "top", "right"]].set_visible(False)
