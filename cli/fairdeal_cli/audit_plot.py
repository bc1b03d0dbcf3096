"""An audit's rates with their confidence intervals, and their plot as inline SVG."""

import math
from collections.abc import Iterable, Iterator, Sequence
from statistics import NormalDist
from typing import NamedTuple

from fairdeal_cli.page import escaped

STYLE = """
svg { display: block; overflow: visible; font-size: .75rem; fill: var(--ink); }
svg .grid { stroke: var(--line); }
svg .tick { fill: var(--soft); text-anchor: middle; }
svg .range { stroke: var(--soft); stroke-width: 2; }
"""

_Z = NormalDist().inv_cdf(0.975)
_ROW = 22
# Places across the plot are percentages, so that it fits any screen while its words keep their size.
_LEFT, _WIDTH = 22, 72


class Rate(NamedTuple):
    events: int
    deals: int

    @property
    def value(self) -> float:
        return self.events / self.deals

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% score interval, which stays useful with few events or none."""
        centre = self.events + _Z**2 / 2
        reach = _Z * math.sqrt(self.events * (1 - self.value) + _Z**2 / 4)
        low, high = ((centre + side) / (self.deals + _Z**2) for side in (-reach, reach))
        return (low if self.events else 0.0), (high if self.events < self.deals else 1.0)


def percent(share: float) -> str:
    """A rare event is never rounded to 0%, nor a near certainty to 100%."""
    if share in (0, 1):
        return f"{share:.0%}"
    decimals = max(1, 1 - math.floor(math.log10(100 * min(share, 1 - share))))
    return f"{share:.{decimals}%}"


def axis_end(rates: Iterable[Rate]) -> float:
    """The least round number that leaves room for every interval."""
    most = max(rate.interval[1] for rate in rates)
    decade = 10.0 ** math.floor(math.log10(most))
    return next(step * decade for step in (1, 2, 4, 6, 8, 10) if step * decade >= most)


def plot(rows: Sequence[tuple[str, Rate]], alternative: str) -> str:
    """A dot and a line for each named rate, on an axis from 0."""
    opening = f'<svg width="100%" height="{_ROW * (len(rows) + 1)}" role="img">'
    return f"{opening}<title>{escaped(alternative)}</title>{''.join(_shapes(rows))}</svg>"


def _shapes(rows: Sequence[tuple[str, Rate]]) -> Iterator[str]:
    end = axis_end(rate for _, rate in rows)

    def x(share: float) -> str:
        return f"{_LEFT + _WIDTH * share / end:.2f}%"

    bottom = _ROW * len(rows)
    for tick in (0, end / 2, end):
        label = f"{100 * tick:.10f}".rstrip("0").rstrip(".")
        yield f'<line class="grid" x1="{x(tick)}" x2="{x(tick)}" y1="0" y2="{bottom}"/>'
        yield f'<text class="tick" x="{x(tick)}" y="{bottom + 15}">{label}%</text>'
    for place, (name, rate) in enumerate(rows):
        y, (low, high) = _ROW * place + _ROW // 2, rate.interval
        yield f'<text x="0" y="{y + 4}">{escaped(name)}</text>'
        yield f'<line class="range" x1="{x(low)}" x2="{x(high)}" y1="{y}" y2="{y}"/>'
        yield f'<circle cx="{x(rate.value)}" cy="{y}" r="4"/>'
