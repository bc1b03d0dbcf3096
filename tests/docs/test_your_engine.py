"""Follows docs/your-engine.md as a reader would: copy the definition, edit it, and run the code in order."""

import json
import re
from pathlib import Path

from tests.support import ROOT

PAGE = (ROOT / "docs" / "your-engine.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.S | re.M)


def test_the_guide_leads_to_a_verified_hand(run, capsys):
    name, file = re.search(r"\$ fairdeal games (\S+) --definition > (\S+)", PAGE).groups()
    text = run("games", name, "--definition").out
    (diff,) = blocks("diff")
    for old, new in re.findall(r"^-(.*)\n\+(.*)", diff, re.M):
        assert text.count(old) == 1
        text = text.replace(old, new)
    Path(file).write_text(text, encoding="utf-8")
    checked = run("games", file)
    assert checked.code == 0 and "Draw three" in checked.out

    names = {}
    for code in blocks("python"):
        exec(code, names)
    too_many, too_late, *findings = capsys.readouterr().out.splitlines()
    assert "from 0 to 3 cards" in too_many
    assert "cards have been drawn since" in too_late
    assert [line.split()[:3] for line in findings] == [
        ["0", "note", "automatic-moves"],
        ["1", "note", "moves-not-logged"],
    ]

    table = names["table"]
    Path("bundle.json").write_text(json.dumps(table.dealer.export(0)))
    Path("receipt.jsonl").write_text(table.receipts[0], encoding="utf-8")
    published = re.search(r"\b[0-9a-f]{64}\b", checked.out)[0]
    assert run("verify", "bundle.json", "--receipt", "receipt.jsonl", "--game-hash", published).code == 0


def test_the_guide_lists_every_adapter():
    folder = ROOT / "examples" / "engines"
    adapters = {path.name for path in folder.glob("*.py") if "main(play)\n" in path.read_text("utf-8")}
    assert set(re.findall(r"^\| \[(\w+\.py)\]", PAGE, re.M)) == adapters
