"""The benchmark runs, and judges its figures rightly. No test here judges a time."""

import importlib
import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="peak memory is measured on Linux only")


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    return importlib.import_module


def tables(markdown):
    blocks = [block.splitlines() for block in markdown.split("\n\n") if block.startswith("|")]
    return [[line[2:-2].split(" | ") for line in block] for block in blocks]


@pytest.mark.exhaustive
def test_a_quick_run_gives_figures_and_leaves_no_file(tmp_path):
    command = [sys.executable, BENCHMARKS / "proofs.py", "--quick", "--no-ziffle"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert tables(done.stdout)
    assert str(BENCHMARKS.parent) not in done.stdout
    assert not list(tmp_path.iterdir())


def test_each_figure_is_judged_against_its_own_target(load):
    report, plan = load("proof_report"), load("proofs").FULL
    figures = report.Figures(
        prove={108: 0.016, 1024: 0.1},
        verify={108: 0.003, 1024: 0.03},
        deck_peak={108: None, 1024: None},
        shuffles={"public_prove": 0.01, "public_verify": 0.03}
        | dict.fromkeys(["general_prove", "general_proof_alone", "general_verify"], 1),
        guandan={deals: 0.3 + 0.02 * deals for deals in plan.guandan_deals},
        guandan_peak=101_000_000,
        long={24: 1, 240: 9},
        long_peak={24: 1_000_000, 240: 11_000_000},
    )
    ziffle = {"public_prove": 0.1, "public_verify": 0.1, "decode": 0.1}
    backends = {"native": figures, "portable": figures}
    costs, shuffles, growth = tables(report.Report(plan, [1e-4], backends, ziffle, 24 * 49_000).markdown())

    def verdicts(rows, column):
        return " ".join(row[column].split()[-1].strip("*") for row in rows[2:])

    assert verdicts(costs, 1) == "met missed missed met missed missed met"
    assert verdicts(costs, 2) == "met met met met met missed met"
    fixed, per_deal = (int(row[1].split()[0].replace(",", "")) for row in costs[5:7])
    assert (fixed, per_deal) == (3000, 200)
    assert verdicts(shuffles[:4], 2) == "met missed"
    assert verdicts(growth[:6], 1) == "met missed met missed"


def test_peak_memory_counts_workers(load):
    hold = "import subprocess, sys, time; held = b'x' * 40_000_000; "
    parent = hold + f"subprocess.run([sys.executable, '-c', {hold + 'time.sleep(1)'!r}])"
    assert load("measure").peak_bytes([sys.executable, "-c", parent]) > 80_000_000


def test_work_that_fails_gives_no_figure(load):
    measure, command = load("measure"), [sys.executable, "-c", "raise SystemExit(3)"]
    with pytest.raises(measure.BenchmarkError, match="exited with 3"):
        measure.process_seconds(command, 1)
    with pytest.raises(measure.BenchmarkError, match="exited with 3"):
        measure.peak_bytes(command)


def test_ziffle_is_skipped_with_a_reason_without_cargo(load, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "cargo" in load("peer").ziffle_seconds("shuffle", 1)
