import html
import json
import re

import pytest

from tests.reporting.own_games import squeezed


@pytest.fixture
def said(run, tmp_path):
    """Verifies seat 0's files, and gives the terminal's and the page's words without spaces, and the JSON."""

    def said(bundle, receipt, language="en", *options):
        (tmp_path / "b.json").write_text(json.dumps(bundle))
        (tmp_path / "r.jsonl").write_text(receipt, encoding="utf-8")
        (page := tmp_path / "page.html").unlink(missing_ok=True)
        command = "verify", "b.json", "--receipt", "r.jsonl", "--lang", language, *options
        text = run(*command, "--html", page).out
        words = html.unescape(re.sub("<[^>]*>", "", page.read_text(encoding="utf-8")))
        return [squeezed(text), squeezed(words)], run(*command, "--json").json

    return said
