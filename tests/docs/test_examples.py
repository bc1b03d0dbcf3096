import re
import subprocess
import sys

from tests.support import ROOT

EXAMPLE = ROOT / "examples" / "holdem.py"


def test_the_holdem_example_verifies(tmp_path):
    done = subprocess.run([sys.executable, EXAMPLE], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("verified [")


def test_the_library_page_shows_that_example():
    assert EXAMPLE.read_text() in (ROOT / "docs" / "library.md").read_text(encoding="utf-8")


def test_the_blind_tables_example_runs(capsys):
    page = (ROOT / "docs" / "blind.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", page, re.S)
    exec(example, {})
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["flop", "turn", "river"]


def test_the_durable_dealers_example_runs(tmp_path):
    page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    (example,) = [code for code in re.findall(r"```python\n(.*?)```", page, re.S) if "with Store" in code]
    assert subprocess.run([sys.executable, "-c", example], cwd=tmp_path, check=False).returncode == 0
