"""Exact tests of totals over many hands, with Holm's correction for asking several questions."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from fairdeal.audit.luck.hands import Hand
from fairdeal.audit.luck.questions import Law, Question, questions_for
from fairdeal.audit.luck.thresholds import LEVEL, POWER
from fairdeal.games.base import GameInfo
from fairdeal.reporting.phrases import distinct_title

# A sample is too small if it would often miss a total that is off by half of its expectation.
_COARSE = 0.5
# Dropping chances this small keeps the convolutions short, and moves no p-value above the floor.
_NEGLIGIBLE = 1e-40
_FLOOR = 1e-30

Result = Literal["normal", "high", "low", "too-few"]


@dataclass(frozen=True)
class Spread:
    """The distribution of a total: the chances of `least`, `least + 1` and so on."""

    least: int
    chances: NDArray[np.float64]

    def __add__(self, other: "Spread") -> "Spread":
        chances = np.convolve(self.chances, other.chances).astype(np.float64)
        first, last = np.flatnonzero(chances > _NEGLIGIBLE)[[0, -1]]
        return Spread(self.least + other.least + int(first), chances[first : last + 1])

    @cached_property
    def mean(self) -> float:
        return self.least + float(self.chances @ np.arange(len(self.chances)))

    @cached_property
    def deviation(self) -> float:
        return float(np.sqrt(self.chances @ (np.arange(len(self.chances)) + self.least - self.mean) ** 2))

    def p_value(self, total: int) -> float:
        """Twice the smaller tail."""
        place = total - self.least
        tail = min(self.chances[: max(place + 1, 0)].sum(), self.chances[max(place, 0) :].sum())
        return min(1.0, max(2 * float(tail), _FLOOR))

    def middle(self, outside: float) -> tuple[int, int]:
        """The range of totals whose p-value is above `outside`."""
        low = np.searchsorted(self.chances.cumsum(), outside / 2, side="right")
        high = np.searchsorted(self.chances[::-1].cumsum(), outside / 2, side="right")
        return self.least + int(low), self.least + len(self.chances) - 1 - int(high)

    def bulk(self) -> tuple[range, list[float]]:
        """The totals that are likely enough to be drawn, and their chances."""
        low, high = self.middle(1e-4)
        return range(low, high + 1), self.chances[low - self.least : high - self.least + 1].tolist()


@lru_cache(maxsize=2048)
def _repeated(law: Law, times: int) -> Spread:
    if times == 1:
        return Spread(0, np.array(law))
    return _repeated(law, times // 2) + _repeated(law, times - times // 2)


@dataclass
class Tally:
    """One question's total over a game's played or aborted hands. `laws` counts the hands under each law."""

    game: GameInfo
    aborted: bool
    question: Question
    observed: int = 0
    laws: Counter[Law] = field(default_factory=Counter)
    shoes: int = 0
    """How many of the hands came from a shoe."""


@dataclass(frozen=True)
class Answer:
    """`usual` spans the totals that raise no alarm alone. `detectable` is a rough difference in total."""

    tally: Tally
    spread: Spread
    p_value: float
    adjusted_p_value: float
    usual: tuple[int, int]
    detectable: float

    @property
    def result(self) -> Result:
        if self.adjusted_p_value <= LEVEL:
            return "high" if self.tally.observed > self.spread.mean else "low"
        return "too-few" if self.detectable > _COARSE * self.spread.mean else "normal"

    @property
    def unusual(self) -> bool:
        return self.result in ("high", "low")

    @property
    def hands_needed(self) -> int:
        """How many such hands are no longer too few, rounded up to two figures.

        The expectation grows with the hands, and the detectable difference only with their square root.
        """
        hands = math.ceil(self.tally.laws.total() * (self.detectable / (_COARSE * self.spread.mean)) ** 2)
        step: int = 10 ** max(len(str(hands)) - 2, 0)
        return math.ceil(hands / step) * step


def tally(hands: Iterable[Hand]) -> list[Tally]:
    """The totals, game by game, with the played hands first."""
    tallies: dict[tuple[str, bool, str], Tally] = {}
    for hand in hands:
        about = hand.game.about
        title = distinct_title(about).en
        for question in questions_for(hand.game, hand.state):
            law = question.law(len(hand.cards))
            # A count that cannot vary would only weaken the other questions.
            if sum(map(bool, law)) > 1:
                key = (title, hand.aborted, question.name)
                found = tallies.setdefault(key, Tally(about, hand.aborted, question))
                found.observed += question.count(hand.cards)
                found.laws[law] += 1
                found.shoes += hand.game.is_shoe
    return [tallies[key] for key in sorted(tallies, key=lambda key: key[:2])]


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted p-values, which hold however the questions depend on each other."""
    adjusted, highest = list(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[place] = highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[place]))
    return adjusted


def answer(tallies: Sequence[Tally]) -> list[Answer]:
    """Test all of a run's totals together."""
    if not tallies:
        return []
    spreads = [reduce(Spread.__add__, (_repeated(*pair) for pair in t.laws.items())) for t in tallies]
    p_values = [spread.p_value(t.observed) for t, spread in zip(tallies, spreads, strict=True)]
    strictest = LEVEL / len(tallies)
    deviations = float(ndtri(1 - strictest / 2) + ndtri(POWER))
    return [
        Answer(t, spread, p_value, adjusted, spread.middle(strictest), deviations * spread.deviation)
        for t, spread, p_value, adjusted in zip(tallies, spreads, p_values, holm(p_values), strict=True)
    ]
