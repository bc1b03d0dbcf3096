"""Runs every `$` line of the docs' console blocks, page by page. A line may end in `# exits N`."""

import os
import re
import shutil
import subprocess
import sysconfig

import pytest

from tests.support import ROOT, exhaustive_except

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("spec/*.md"))]


def commands(page):
    blocks = re.findall(r"^```console\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)
    return [line[2:] for block in blocks for line in block.splitlines() if line.startswith("$ ")]


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are for a POSIX shell")
@pytest.mark.parametrize(
    "page",
    exhaustive_except(filter(commands, PAGES), ROOT / "README.md"),
    ids=lambda page: f"{page.parent.name}/{page.name}",
)
def test_console_examples(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = {**os.environ, "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    for command in commands(page):
        expected = re.search(r"# exits (\d+)$", command)
        done = subprocess.run(["bash", "-c", command], cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == (int(expected[1]) if expected else 0), (command, done.stderr)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
