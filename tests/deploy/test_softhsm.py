"""The docs' commands and the example hook, on a real PKCS#11 token."""

import importlib.util
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from tests.deploy.programs import EXAMPLES, give_up, output, program
from tests.service.remote import Remote
from tests.service.serving import FAIRDEAL, Served
from tests.service.tables import Table
from tests.support import ROOT

MODULE = Path("/usr/lib/softhsm/libsofthsm2.so")
PIN = "pin-314159"


@pytest.mark.exhaustive
def test_a_service_deals_with_a_key_that_only_softhsm_has(tmp_path, monkeypatch):
    util = program("softhsm2-util", "softhsm2")
    if not (MODULE.exists() and importlib.util.find_spec("pkcs11")):
        give_up(f"this needs {MODULE} and `pip install python-pkcs11`")
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLES, "examples/deploy")
    Path("tokens").mkdir()
    Path("softhsm.conf").write_text(f"directories.tokendir = {tmp_path / 'tokens'}\n")
    Path("pin").write_text(PIN + "\n")
    for name, value in {
        "SOFTHSM2_CONF": tmp_path / "softhsm.conf",
        "PKCS11_MODULE": MODULE,
        "PKCS11_TOKEN": "dealer",
        "PKCS11_PIN_FILE": tmp_path / "pin",
        "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
    }.items():
        monkeypatch.setenv(name, str(value))
    output(util, "--init-token", "--free", "--label", "dealer", "--pin", PIN, "--so-pin", "so-" + PIN)

    page = (ROOT / "docs" / "deploying.md").read_text(encoding="utf-8")
    (commands,) = [block for block in re.findall(r"```sh\n(.*?)```", page, re.S) if "keygen" in block]
    public = output("bash", "-ec", commands).split()[0]
    for name, value in re.findall(r"(\w+)=(\S+)", commands.splitlines()[0]):
        monkeypatch.setenv(name, value)

    with Served(tmp_path / "data", None) as served:
        assert served.ready().dealer_key == public
        assert Table(Remote(served)).deal().verdicts() == {"verified"}
    assert not any(
        '"secret"' in path.read_text() for path in [Path("data/dealer.key"), *Path("data/keys").iterdir()]
    )

    Path("pin").write_text("not-" + PIN)
    command = [*FAIRDEAL, "dealer", "rotate", "--data", "data", "--key-file", "hsm.key"]
    refused = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert refused.returncode == 5 and "raised PinIncorrect" in refused.stderr
