import shlex
import subprocess
import sys
from importlib import metadata

import pytest

from fairdeal import InputError
from fairdeal.extras import needs_extra

POSTGRES = ["--database", "postgresql://127.0.0.1/unused"]


@pytest.mark.parametrize(
    ("args", "libraries"),
    [
        (["dealer", "rotate"], {"sqlalchemy"}),
        (["dealer", "rotate", *POSTGRES], {"sqlalchemy", "psycopg[binary]"}),
        (
            ["serve", *POSTGRES],
            {"sqlalchemy", "psycopg[binary]", "starlette", "httptools", "prometheus-client", "uvicorn"},
        ),
    ],
)
def test_one_command_installs_all_that_is_missing_from_any_folder(tmp_path, args, libraries):
    script = (
        "import sys; sys.modules.update(uvicorn=None, sqlalchemy=None); "
        "from fairdeal_cli.main import main; main()"
    )
    line = [sys.executable, "-c", script, *args, "--data", "data"]
    refused = subprocess.run(line, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert refused.returncode == 2
    command = shlex.split(refused.stderr.partition("in any folder, run: ")[2])
    assert command[:4] == [sys.executable, "-m", "pip", "install"]
    assert sorted(word.partition(">")[0].lower() for word in command[4:]) == sorted(libraries)
    assert not list(tmp_path.iterdir())


def test_a_copy_that_was_never_installed_is_sent_to_its_source_folder(monkeypatch):
    def absent(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "requires", absent)
    with pytest.raises(InputError, match=r'pip install "\.\[stats\]"') as refusal, needs_extra("stats"):
        raise ModuleNotFoundError(name="scipy")
    assert "-m pip" not in str(refusal.value)
