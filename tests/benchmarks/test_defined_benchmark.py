"""The benchmarks of defined games and blind tables run. Each stops if its work does not succeed."""

import subprocess
import sys

import pytest

from tests.support import ROOT


@pytest.mark.exhaustive
@pytest.mark.parametrize("script", ["defined.py", "blind.py"])
def test_a_quick_run_succeeds(script):
    done = subprocess.run([sys.executable, ROOT / "benchmarks" / script, "--quick"], capture_output=True)
    assert done.returncode == 0, done.stderr
