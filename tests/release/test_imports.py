"""The command line uses only public names, and a name loads only what it needs."""

import ast
import pkgutil
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import fairdeal_cli
from tests.release.packages import PUBLIC

V1_HAND = Path(__file__).parent / "v1" / "matches" / "holdem"
LAZY = [name for name, package in PUBLIC.items() if "__getattr__" in vars(package)]


def private_uses(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.partition(".")[0] == "fairdeal")
        elif isinstance(node, ast.ImportFrom) and (node.module or "").partition(".")[0] == "fairdeal":
            public = [*PUBLIC[node.module].__all__, "__version__"] if node.module in PUBLIC else []
            yield from (f"{node.module}.{alias.name}" for alias in node.names if alias.name not in public)
        elif isinstance(node, ast.Attribute) and re.fullmatch("_[a-z].*", node.attr):
            yield from {ast.unparse(node)} - {f"self.{node.attr}"}


def test_the_command_line_uses_only_public_names():
    files = list(Path(fairdeal_cli.__file__).parent.rglob("*.py"))
    found = [(file.name, use) for file in files for use in private_uses(file.read_text(encoding="utf-8"))]
    assert files and found == []


@pytest.mark.parametrize(
    "source",
    ["import fairdeal.core", "from fairdeal import core", "from fairdeal.text import Text", "luck._answers"],
)
def test_a_private_use_is_noticed(source):
    assert list(private_uses(source))


@pytest.mark.parametrize("name", LAZY)
def test_type_checkers_see_the_same_names(name):
    package = PUBLIC[name]
    tree = ast.parse(Path(package.__file__).read_text(encoding="utf-8"))
    (block,) = [node for node in tree.body if isinstance(node, ast.If)]
    typed = {
        alias.asname: getattr(import_module(line.module), alias.name)
        for line in block.body
        for alias in line.names
    }
    assert typed == {short: getattr(package, short) for short in package.__all__}
    assert set(typed) <= set(dir(package)) and not hasattr(package, "nothing")
    # Importing a module would put it in the place of a public name that it shares.
    assert not set(typed) & {found.name for found in pkgutil.iter_modules(package.__path__)}


def loaded_by(code, *args):
    script = f"import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n{code}"
    done = subprocess.run([sys.executable, "-c", script, *args], capture_output=True, text=True, check=True)
    return set(done.stderr.split())


def test_a_game_loads_no_other_part():
    own = {name for name in loaded_by("import fairdeal.games.poker") if name.startswith("fairdeal.")}
    games = {f"fairdeal.games.{name}" for name in ("base", "cards", "layout", "limits", "poker", "table")}
    assert own <= {"fairdeal.errors", "fairdeal.games", "fairdeal.lazy_exports", "fairdeal.text", *games}


def test_verifying_a_hand_loads_nothing_that_it_does_not_use():
    files = (V1_HAND / "bundle.json", "--receipt", V1_HAND / "receipt.jsonl")
    loaded = loaded_by("from fairdeal_cli.main import main; main()", "verify", *files)
    unused = "audit dealer evidence files.large files.scanning games.guandan legacy.record player service"
    assert "fairdeal.games.poker" in loaded
    assert not loaded & {
        "jinja2",
        "multiprocessing",
        "pydantic",
        *(f"fairdeal.{name}" for name in unused.split()),
    }


def test_every_public_name_can_be_imported_without_the_extras():
    extras = ["distributed", "matplotlib", "numpy", "scipy", "sqlalchemy", "starlette", "uvicorn"]
    absent = f"sys.modules.update(dict.fromkeys({extras}))"
    assert "fairdeal.audit.luck.report" in loaded_by(
        "\n".join([absent, *(f"from {name} import *" for name in LAZY)])
    )
