"""The specification's schemas, example, labels and games stay in step with the code."""

import ast
import json
import re
import runpy

import pytest
from jsonschema import Draft202012Validator

from fairdeal.games.catalog import GAMES
from fairdeal.simulation.table import SimulatedTable
from fairdeal.verification.bundles import verify
from tests.support import ROOT, exhaustive_except

SPEC = ROOT / "spec"
SCRIPT = runpy.run_path(str(ROOT / "scripts" / "write_spec.py"))


def page(name):
    return (SPEC / name).read_text(encoding="utf-8")


def validator(name):
    return Draft202012Validator(json.loads(page(f"schemas/{name}.schema.json")))


def names_passed(paths, *functions):
    """The first string literal among the arguments of each call to one of these functions."""
    names = set()
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in functions:
                literals = [arg.value for arg in node.args[:2] if isinstance(arg, ast.Constant)]
                names.update([value for value in literals if isinstance(value, str)][:1])
    return names


def test_the_committed_files_equal_a_regeneration():
    generated = SCRIPT["generate"]()
    assert {f"schemas/{path.name}" for path in (SPEC / "schemas").iterdir()} | {"example.md"} == set(
        generated
    )
    for name, text in generated.items():
        assert page(name) == text, f"spec/{name} is stale: run scripts/write_spec.py"


def test_the_example_is_a_verified_deal():
    example = SCRIPT["Example"]()
    assert verify(example.bundle, example.receipt).verdict == "verified"


@pytest.mark.parametrize("name", SCRIPT["SHAPES"])
def test_each_schema_is_well_formed(name):
    Draft202012Validator.check_schema(validator(name).schema)
    assert not validator(name).is_valid({})


@pytest.mark.parametrize("game", exhaustive_except([*GAMES, "custom"], "holdem", "guandan", "custom"))
def test_real_files_fit_the_schemas(game):
    table = SimulatedTable(SCRIPT["DEFINITION"] if game == "custom" else game, seed="schemas").play(1)
    validator("bundle").validate(table.dealer.export(0))
    first, *lines = map(json.loads, table.receipts[0].splitlines())
    validator("receipt-start").validate(first)
    validator("update").validate(first["update"])
    # Schema validation is slow, and the bundle has covered every entry, so one line of each kind will do.
    kinds = {(line["type"], line.get("update", {}).get("entry", {}).get("type")): line for line in lines}
    for line in kinds.values():
        validator("receipt-line").validate(line)
        if line["type"] == "move":
            validator("player-message").validate(line)


def test_the_schemas_refuse_what_the_reader_refuses():
    validator("game-definition").validate(SCRIPT["DEFINITION"])
    assert not validator("game-definition").is_valid({**SCRIPT["DEFINITION"], "title": ""})
    move = {
        "type": "move",
        "match": "0" * 32,
        "deal": 1,
        "index": 4,
        "action": "bid",
        "cards": [],
        "args": {},
    }
    validator("player-message").validate(move)
    for change in ({"extra": 1}, {"deal": True}, {"args": {"Not a name": 1}}):
        assert not validator("player-message").is_valid({**move, **change})


def test_every_label_of_the_cryptography_is_specified():
    paths = list((ROOT / "fairdeal" / "crypto").glob("*.py"))
    labels = names_passed(paths, "frame", "digest", "derive_scalars", "absorb", "challenge", "__init__")
    example = SCRIPT["Example"]()
    labels |= example.deck.statement(b"").parts().keys()
    labels |= SCRIPT["decryption"].DecryptionStatement(b"", b"", b"", []).parts().keys()
    assert {"generator", "nonces", "masks", "shuffle", "w", "places"} <= labels
    text = page("cryptography.md") + page("blind.md")
    assert [label for label in labels if f'"{label}"' not in text] == []


def test_every_label_of_the_protocol_is_specified():
    labels = names_passed([ROOT / "fairdeal" / "core" / "hashes.py"], "frame", "digest")
    text = "".join(page(path.name) for path in SPEC.glob("*.md"))
    assert {"header", "hidden", "deal"} <= labels
    assert [label for label in labels if not re.search(rf'(digest|frame)\("{label}"', text)] == []


def test_every_game_option_action_and_roll_is_specified():
    paths = list((ROOT / "fairdeal" / "games").rglob("*.py"))
    names = names_passed(paths, "Action", "roll", "throw_dice")
    assert {"concealed-kong", "marked", "break"} <= names
    for about in GAMES.values():
        names.add(about.name)
        for option in about.options:
            names |= {option.name, *map(json.dumps, option.choices)}
    text = "".join(map(page, ("games.md", "shoes.md", "defined-games.md", "blind.md")))
    assert [name for name in names if f"`{name}`" not in text] == []
