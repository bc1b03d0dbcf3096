"""The benchmark of defined games runs. It stops if a draw or a verification does not succeed."""

import subprocess
import sys

import pytest

from tests.support import ROOT


@pytest.mark.exhaustive
def test_a_quick_run_succeeds():
    done = subprocess.run(
        [sys.executable, ROOT / "benchmarks" / "defined.py", "--quick"], capture_output=True
    )
    assert done.returncode == 0, done.stderr
