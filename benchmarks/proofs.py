"""Measures what proofs cost on each back end and in ziffle, and prints the tables as Markdown."""

import argparse
import json
import os
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from measure import BenchmarkError, machine, peak_bytes, process_seconds, run, unit_seconds
from peer import ziffle_seconds
from proof_report import TARGETS, Figures, Plan, Report
from start_up import StartUp, measure_start_up, start_up_markdown

FULL = Plan(
    runs=11,
    process_runs=3,
    large_runs=3,
    start_up_runs=61,
    guandan_deals=(1, 12, 24),
    long_deals=(24, 240),
    decks=(108, 1024),
    shuffled_cards=52,
)
QUICK = Plan(
    runs=1,
    process_runs=1,
    large_runs=1,
    start_up_runs=1,
    guandan_deals=(1, 2),
    long_deals=(1, 2),
    decks=(108, 128),
    shuffled_cards=52,
)

_HERE = Path(__file__).resolve().parent
_FAIRDEAL = [sys.executable, "-m", "fairdeal_cli"]

Match = Mapping[int, Sequence[str]]
"""For each number of deals, the paths of a bundle and of its receipt."""


class Runner:
    """Runs work in processes that are forced to use one back end, and times U after each step."""

    def __init__(self, backend: str, units: list[float]) -> None:
        self._backend, self._units = backend, units
        self._env = {"FAIRDEAL_BACKEND": backend}

    def is_available(self) -> bool:
        try:
            return self._backend in run([*_FAIRDEAL, "--version"], self._env)
        except BenchmarkError:
            return False

    def play(self, game: str, lengths: Sequence[int], folder: str) -> Match:
        return {int(deals): paths for deals, paths in self._job("play", game, lengths, folder).items()}

    def figures(self, plan: Plan, guandan: Match, long: Match) -> Figures:
        deck_runs = zip(plan.decks, (plan.runs, plan.large_runs), strict=True)
        batches = {cards: self._job("batch", cards, runs) for cards, runs in deck_runs}
        long_runs = zip(plan.long_deals, (plan.process_runs, 1), strict=True)
        return Figures(
            prove={cards: batch["prove"] for cards, batch in batches.items()},
            verify={cards: batch["verify"] for cards, batch in batches.items()},
            deck_peak={cards: peak_bytes(_job("once", cards), self._env) for cards in plan.decks},
            shuffles=self._job("shuffles", plan.shuffled_cards, plan.runs),
            guandan_peak=peak_bytes(_verify(*guandan[max(guandan)]), self._env),
            guandan={deals: self._seconds(paths, plan.process_runs) for deals, paths in guandan.items()},
            long_peak={deals: peak_bytes(_verify(*paths), self._env) for deals, paths in long.items()},
            long={deals: self._seconds(long[deals], runs) for deals, runs in long_runs},
        )

    def _job(self, name: str, *arguments: object) -> Any:
        result = json.loads(run(_job(name, *arguments), self._env))
        self._units.append(unit_seconds())
        return result

    def _seconds(self, paths: Sequence[str], runs: int) -> float:
        seconds = process_seconds(_verify(*paths), runs, self._env)
        self._units.append(unit_seconds())
        return seconds


def _job(name: str, *arguments: object) -> list[str]:
    return [sys.executable, str(_HERE / "proof_work.py"), name, json.dumps(arguments)]


def _verify(bundle: str, receipt: str) -> list[str]:
    """Only the verdict "verified" exits with 0, so no other is ever timed."""
    return [*_FAIRDEAL, "verify", bundle, "--receipt", receipt]


def _tell(step: str) -> None:
    print(step, file=sys.stderr)


def _runners(units: list[float]) -> dict[str, Runner]:
    runners = {name: runner for name in TARGETS if (runner := Runner(name, units)).is_available()}
    if not runners:
        raise BenchmarkError("fairdeal does not start with this Python; install it with `pip install .`")
    return runners


def _start_up(plan: Plan, backends: Iterable[str]) -> dict[str, StartUp]:
    _tell("Timing start-up")
    return {name: measure_start_up(name, plan.start_up_runs) for name in backends}


def measure(plan: Plan, *, with_ziffle: bool) -> Report:
    units: list[float] = []
    runners = _runners(units)
    backends: dict[str, Figures | str] = dict.fromkeys(TARGETS, "this installation lacks that back end")
    ziffle = ziffle_seconds("shuffle", plan.runs) if with_ziffle else "--no-ziffle was given"
    with tempfile.TemporaryDirectory() as folder:
        _tell("Playing the matches")
        # Both back ends give the same bytes, so the faster one plays for both.
        fastest = next(iter(runners.values()))
        guandan = fastest.play("guandan", plan.guandan_deals, folder)
        long = fastest.play("custom", plan.long_deals, folder)
        for name, runner in runners.items():
            _tell(f"Measuring the {name} back end")
            backends[name] = runner.figures(plan, guandan, long)
        bundle_bytes = os.path.getsize(guandan[max(guandan)][0])
    return Report(plan, units, backends, ziffle, bundle_bytes, _start_up(plan, runners))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="try each step once, on short matches")
    parser.add_argument("--no-ziffle", action="store_true", help="do not build or time ziffle")
    parser.add_argument("--start-up", action="store_true", help="time only the start-up of `fairdeal verify`")
    arguments = parser.parse_args()
    plan = QUICK if arguments.quick else FULL
    try:
        if arguments.start_up:
            markdown = f"Machine: {machine()}.\n\n{start_up_markdown(_start_up(plan, _runners([])))}"
        else:
            markdown = measure(plan, with_ziffle=not arguments.no_ziffle).markdown()
    except BenchmarkError as error:
        sys.exit(f"The benchmark stopped: {error}")
    print("# What proofs cost\n")
    if arguments.quick:
        print("This quick run shows only that the benchmark works. Do not quote its figures.\n")
    print(markdown)


if __name__ == "__main__":
    main()
