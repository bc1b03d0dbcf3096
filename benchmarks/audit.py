"""Measures `fairdeal audit` on many real hold'em deals and on a tenth of them, and prints Markdown."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from measure import UNIT, BenchmarkError, against, machine, run, table, unit_seconds

_FAIRDEAL = [sys.executable, "-m", "fairdeal_cli"]
_MOST_UNITS = 100
_MOST_MEGABYTES = 500

_METHOD = (
    "Every deal is distinct and really played: hold'em with six seats, ten deals a match, four dealer keys, "
    "and one seat's bundle of each match as a file. Each size is audited once, by the whole command on all "
    "cores with a new `--state` file, which is the index. CPU time is user and system time of the command "
    "and its workers, start-up included. Peak memory is the kernel's peak resident size of the largest of "
    "those processes. The files have just been written or may have been read before, so the system's cache "
    f"may hold them. U is {UNIT}, timed before and after each audit."
)


@dataclass(frozen=True)
class Figures:
    deals: int
    unit: float
    cpu_seconds: float
    wall_seconds: float
    peak_bytes: int
    index_bytes: int
    file_bytes: int

    @property
    def units_a_deal(self) -> float:
        return self.cpu_seconds / self.deals / self.unit


def audited(files: Sequence[Path], deals: int) -> Figures:
    """Audit these files. There is no figure unless the audit finds that exactly `deals` deals hold."""
    # Hard links need the same file system. The index goes there too, since /tmp may be kept in memory.
    with tempfile.TemporaryDirectory(dir=files[0].parent) as scratch, tempfile.TemporaryFile() as output:
        folder, state = Path(scratch, "bundles"), Path(scratch, "index")
        folder.mkdir()
        for file in files:
            os.link(file, folder / file.name)
        command = [*_FAIRDEAL, "audit", str(folder), "--json", "--state", str(state)]
        before, start = unit_seconds(), time.perf_counter()
        process = subprocess.Popen(command, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise BenchmarkError(f"the audit exited with {process.returncode}")
        output.seek(0)
        if (found := json.load(output)["totals"]["deals"]) != deals:
            raise BenchmarkError(f"the audit counted {found} deals, not {deals}")
        return Figures(
            deals=deals,
            unit=median([before, unit_seconds()]),
            cpu_seconds=usage.ru_utime + usage.ru_stime,
            wall_seconds=seconds,
            peak_bytes=usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024),
            index_bytes=sum(path.stat().st_size for path in Path(scratch).glob("index*")),
            file_bytes=sum(file.stat().st_size for file in files),
        )


def figures_table(small: Figures, large: Figures) -> str:
    def row(name: str, value: Callable[[Figures], float], form: str, most: int | None = None) -> list[str]:
        cells = [form.format(value(figures)) for figures in (small, large)]
        if most is not None:
            cells[1] = against(cells[1], f"{most} {form.split()[-1]}", value(large) <= most)
        return [name, *cells, f"{value(large) / value(small):.2f} times"]

    rows = [
        row("CPU time a deal", lambda figures: figures.units_a_deal, "{:,.1f} U", _MOST_UNITS),
        row("CPU time", lambda figures: figures.cpu_seconds, "{:,.1f} s"),
        row("wall time", lambda figures: figures.wall_seconds, "{:,.1f} s"),
        row(
            "peak memory of a process",
            lambda figures: figures.peak_bytes / 1e6,
            "{:,.0f} MB",
            _MOST_MEGABYTES,
        ),
        row("index on disk", lambda figures: figures.index_bytes / 1e6, "{:,.2f} MB"),
        row("bundles on disk", lambda figures: figures.file_bytes / 1e6, "{:,.1f} MB"),
        row("U", lambda figures: figures.unit * 1e6, "{:,.1f} µs"),
    ]
    return table(["figure", f"{small.deals:,} deals", f"{large.deals:,} deals", "growth"], rows)


def measure(folder: Path, deals: int) -> str:
    print(f"Playing those of {deals:,} deals that are not there yet", file=sys.stderr)
    start = time.perf_counter()
    # A child inherits its parent's figure for peak memory, so this process stays small and plays nothing.
    maker = Path(__file__).with_name("audit_data.py")
    made = json.loads(run([sys.executable, str(maker), str(folder), str(deals)]))
    print(f"Played {made['played']:,} deals in {time.perf_counter() - start:,.1f} s", file=sys.stderr)
    files = [folder / name for name in made["files"]]
    small, large = audited(files[: len(files) // 10], deals // 10), audited(files, deals)
    version = run([*_FAIRDEAL, "--version"]).strip()
    return f"Machine: {machine()}; {version}.\n\n{figures_table(small, large)}\n\n## Method\n\n{_METHOD}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--deals", type=int, default=10_000, metavar="N", help="a multiple of 100")
    size.add_argument("--quick", action="store_true", help="try it on 100 deals")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the deals here, and reuse those here")
    arguments = parser.parse_args()
    deals = 100 if arguments.quick else arguments.deals
    if deals <= 0 or deals % 100:
        parser.error("--deals must be a positive multiple of 100")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            report = measure(arguments.keep or Path(scratch), deals)
    except (BenchmarkError, OSError) as error:
        sys.exit(f"The benchmark stopped: {error}")
    print("# What an audit costs\n")
    if arguments.quick:
        print("This quick run shows only that the benchmark works. Do not quote its figures.\n")
    print(report)


if __name__ == "__main__":
    main()
