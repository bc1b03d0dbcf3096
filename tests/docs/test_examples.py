import subprocess
import sys

from tests.support import ROOT

EXAMPLE = ROOT / "examples" / "holdem.py"


def test_the_holdem_example_verifies(tmp_path):
    done = subprocess.run([sys.executable, EXAMPLE], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("verified [")


def test_the_library_page_shows_that_example():
    assert EXAMPLE.read_text() in (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
