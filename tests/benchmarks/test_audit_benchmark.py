"""The audit's benchmark runs and reports what it measured. No test here judges a time."""

import re
import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the benchmark needs wait4")


def benchmark(folder):
    command = [sys.executable, ROOT / "benchmarks" / "audit.py", "--quick", "--keep", folder]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_quick_run_prints_its_table_and_a_failed_audit_prints_none(tmp_path):
    done = benchmark(tmp_path)
    assert done.returncode == 0, done.stderr
    assert "Played 100 deals" in done.stderr and str(tmp_path) not in done.stdout
    rows = {
        name: cells for name, *cells in re.findall(r"^\| (.+) \| (.+) \| (.+) \| (.+) \|$", done.stdout, re.M)
    }
    assert rows["figure"] == ["10 deals", "100 deals", "growth"]
    assert {"wall time", "index on disk"} < set(rows)
    for name, unit, most in (("CPU time a deal", "U", 100), ("peak memory of a process", "MB", 500)):
        figure, word = re.fullmatch(rf"(\S+) {unit}; target {most} {unit}: (\S+)", rows[name][1]).groups()
        shown = float(figure.replace(",", ""))
        assert shown == most or word == ("met" if shown < most else "**missed**")

    files = sorted(tmp_path.iterdir())
    assert len(files) == 10
    files[0].write_bytes(files[0].read_bytes()[:1000])
    again = benchmark(tmp_path)
    assert (again.returncode, again.stdout) == (1, "")
    assert "Played 0 deals" in again.stderr and "the audit exited with" in again.stderr
