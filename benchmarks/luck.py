"""Measures the false alarms of `fairdeal luck`, and how many deals it needs to catch selective aborts.

Hands are simulated with no cryptography. Their totals go through the command's own tests.
"""

import argparse
from collections import Counter
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest

from fairdeal.audit.luck.questions import questions_for
from fairdeal.audit.luck.statistics import LEVEL, POWER, Tally, answer
from fairdeal.games.base import Game
from fairdeal.games.catalog import create_game

CHEATING = 0.1
Counts = NDArray[np.int64]


@dataclass(frozen=True)
class Population:
    """Kinds of hand: each one's count for every question, its chance, and whether it is among the best."""

    game: Game
    size: int
    counts: Counts
    chances: NDArray[np.float64]
    best: NDArray[np.bool_]


def kinds(hands: Counts) -> tuple[Counts, NDArray[np.float64]]:
    shape = tuple(hands.max(axis=0) + 1)
    codes, times = np.unique(np.ravel_multi_index(tuple(hands.T), shape), return_counts=True)
    return np.column_stack(np.unravel_index(codes, shape)), times / len(hands)


def holdem() -> Population:
    """Every hand. The best are the premium ones."""
    game = create_game("holdem", {})
    hands = [[q.count(hand) for q in questions_for(game, {})] for hand in combinations(game.faces, 2)]
    counts, chances = kinds(np.array(hands))
    return Population(game, 2, counts, chances, counts[:, 3] == 1)


def guandan(random: np.random.Generator, hands: int) -> Population:
    """Random hands, counted without the product's code. The best have three bombs or more."""
    # The groups are the jokers, the wilds, the other level cards, and the twelve other ranks.
    held = random.multivariate_hypergeometric([4, 2, 6, *[8] * 12], 27, size=hands)
    bombs = (held[:, 3:] >= 4).sum(axis=1) + (held[:, 1] + held[:, 2] >= 4) + (held[:, 0] == 4)
    counts, chances = kinds(np.column_stack([held[:, 0], held[:, 1], bombs]))
    return Population(create_game("guandan", {}), 27, counts, chances, counts[:, 2] >= 3)


@dataclass(frozen=True)
class Site:
    """`honest` is the share of all deals that is aborted at random, and `cheating` that of the best hands."""

    population: Population
    honest: float = 0.0
    cheating: float = 0.0
    exported: bool = True

    def alarms(self, random: np.random.Generator, deals: int, runs: int) -> int:
        kind, game = self.population, self.population.game
        questions = questions_for(game, game.first_state())
        dealt = random.multinomial(deals, kind.chances, size=runs)
        aborted = random.binomial(dealt, 1 - (1 - self.honest) * (1 - self.cheating * kind.best))
        alarms = 0
        for played, stopped in zip(dealt - aborted, aborted * self.exported, strict=True):
            tallies = [
                Tally(game.about, cut, q, int(total), Counter({q.law(kind.size): int(hands.sum())}))
                for cut, hands in ((False, played), (True, stopped))
                if hands.any()
                for q, total in zip(questions, hands @ kind.counts, strict=True)
            ]
            alarms += any(found.unusual for found in answer(tallies))
        return alarms

    def deals_needed(self, random: np.random.Generator, runs: int) -> int:
        """Bisect on a logarithmic scale, to within about 4%."""
        low, high = 20, 200_000
        for _ in range(8):
            middle = round((low * high) ** 0.5)
            low, high = (low, middle) if self.alarms(random, middle, runs) >= POWER * runs else (middle, high)
        return int(float(f"{high:.2g}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=4000, help="simulated players for each rate")
    runs = parser.parse_args().runs
    random = np.random.default_rng(1)
    for population in (holdem(), guandan(random, 500 * runs)):
        share = population.chances @ population.best
        print(f"{population.game.about.title.en}: the best hands are {share:.1%} of all")
        for honest in (0.0, 0.05):
            for deals in (30, 300, 3000):
                alarms = Site(population, honest).alarms(random, deals, runs)
                low, high = binomtest(alarms, runs).proportion_ci()
                print(
                    f"  honest, {honest:.0%} aborted, {deals} deals: false alarms {alarms / runs:.1%} "
                    f"(95% interval {low:.1%} to {high:.1%}; stated level {LEVEL:.0%})"
                )
        for name, site in {
            "exported": Site(population, 0.0, CHEATING),
            "exported, among 1% honest aborts": Site(population, 0.01, CHEATING),
            "withheld": Site(population, 0.0, CHEATING, exported=False),
        }.items():
            deals = site.deals_needed(random, max(runs // 4, 1))
            caught = site.alarms(random, deals, runs) / runs
            print(f"  selective aborts, {name}: {deals} deals (caught in {caught:.1%} of fresh runs)")


if __name__ == "__main__":
    main()
