"""The answers as one self-contained page, with a plot for each."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from fairdeal.audit.luck.wording import PLOT_KEY, Section, conclusion, figures, sentence
from fairdeal.reporting.html.rendering import render
from fairdeal.text import Language, Text

if TYPE_CHECKING:
    from fairdeal.audit.luck.report import Luck
    from fairdeal.audit.luck.statistics import Answer

_TITLE = Text("fairdeal report on luck", "fairdeal 运气统计")
_METHOD = Text("How to read this", "如何理解这些结果")


class _Plot(NamedTuple):
    """Places are percentages of the plot's size. `outline` is a polygon's points, and `x` is the total's."""

    figures: Text
    conclusion: Text
    spoken: Text
    unusual: bool
    outline: str
    x: str
    ticks: Sequence[tuple[str, int]]


def luck_page(luck: "Luck", sections: Sequence[Section], language: Language) -> str:
    return render(
        "fairdeal.audit.rendering",
        "luck.html",
        ["plot.css"],
        language,
        title=_TITLE,
        luck=luck,
        plot_key=PLOT_KEY,
        sections=[(section.heading, list(map(_plot, section.answers))) for section in sections],
        method_title=_METHOD,
    )


def _plot(answer: "Answer") -> _Plot:
    totals, chances = answer.spread.bulk()
    observed, tallest = answer.tally.observed, max(chances)
    low, high = min(totals[0], observed), max(totals[-1], observed)

    def x(total: float) -> str:
        return f"{100 * (total - low + 0.5) / (high - low + 1):.2f}"

    steps = (
        f"{x(total + side)},{100 - 100 * chance / tallest:.1f}"
        for total, chance in zip(totals, chances, strict=True)
        for side in (-0.5, 0.5)
    )
    outline = " ".join([f"{x(totals[0] - 0.5)},100", *steps, f"{x(totals[-1] + 0.5)},100"])
    ticks = [(x(total), total) for total in sorted({low, (low + high) // 2, high})]
    words = figures(answer), conclusion(answer), sentence(answer)
    return _Plot(*words, answer.unusual, outline, x(observed), ticks)
