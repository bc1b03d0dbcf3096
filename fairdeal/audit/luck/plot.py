"""Draws each total of `fairdeal luck` on its exact distribution."""

import io
import textwrap
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager, get_font
from matplotlib.ticker import MaxNLocator

from fairdeal.audit.luck.statistics import Answer
from fairdeal.text import Language, Text

_OWN_FONT = "DejaVu Sans"
_TITLE_WIDTH = 70
_KEY = Text(
    "Grey: how often fair dealing gives each total. Line: your total, in red if unusual.",
    "灰色：公平发牌时各个总数出现的概率。竖线：你的总数，异常时为红色。",
)
_CAPTION = Text("yours {observed}, expected {mean:.1f}", "实际 {observed}，理论平均 {mean:.1f}")
_UNUSUAL = Text("{caption}: unusual", "{caption}：异常")


def draw(sections: Sequence[tuple[Text, Sequence[Answer]]], language: Language, kind: str) -> bytes:
    texts = [_KEY, _CAPTION, _UNUSUAL, *(title for title, _ in sections)]
    texts += [answer.tally.question.label for _, answers in sections for answer in answers]
    font = _font_for("".join(text.say(language) for text in texts))
    if font is None:
        language = "en"
    # An operator's title is text, even if it has dollar signs.
    with rc_context({"font.family": font or _OWN_FONT, "text.parse_math": False, "font.size": 9}):
        columns = max([3, *(len(answers) for _, answers in sections)])
        figure = Figure(figsize=(2.6 * columns, 0.4 + 2.2 * len(sections)), layout="constrained")
        figure.supxlabel(_KEY.say(language), fontsize=9)
        rows = figure.subfigures(max(len(sections), 1), squeeze=False)[:, 0]
        for row, (title, answers) in zip(rows, sections, strict=False):
            words = title.say(language)
            words = words if font else words.encode("ascii", "backslashreplace").decode()
            row.suptitle("\n".join(textwrap.wrap(words, _TITLE_WIDTH)), fontsize=12)
            for place, answer in enumerate(answers, 1):
                _panel(row.add_subplot(1, len(answers), place), answer, language)
        picture = io.BytesIO()
        figure.savefig(picture, format=kind, dpi=120)
    return picture.getvalue()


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


def _panel(axes: Axes, answer: Answer, language: Language) -> None:
    spread, observed = answer.spread, answer.tally.observed
    low, high = spread.middle(1e-4)
    chances = spread.chances[low - spread.least : high - spread.least + 1]
    axes.stairs(chances, np.arange(low, high + 2) - 0.5, fill=True, color="#b9c0c9")
    colour = "#b3161f" if answer.unusual else "#1557a0"
    axes.axvline(observed, color=colour, linewidth=2)
    caption = _CAPTION.fill(observed=observed, mean=spread.mean)
    axes.set_title(answer.tally.question.label.say(language), fontsize=10)
    axes.set_xlabel(
        (_UNUSUAL.fill(caption=caption) if answer.unusual else caption).say(language), color=colour
    )
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.set_yticks([])
    axes.spines[["left", "top", "right"]].set_visible(False)
