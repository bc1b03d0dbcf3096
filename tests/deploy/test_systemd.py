import json
import os
import re
import shlex
import subprocess
import sysconfig
from string import Template

import httpx
import pytest

from tests.deploy.programs import EXAMPLES, output, program, replaced

UNIT = replaced(
    (EXAMPLES / "fairdeal.service").read_text(), {"/opt/fairdeal/bin": sysconfig.get_path("scripts")}
)


def analyse(folder, unit, *arguments):
    (folder / "fairdeal.service").write_text(unit)
    command = [program("systemd-analyze", "systemd"), *arguments, folder / "fairdeal.service"]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def complaints(folder, unit):
    """It exits 0 on most mistakes, and also speaks of the machine's other units."""
    done = analyse(folder, unit, "verify", "--man=no")
    lines = (done.stdout + done.stderr).splitlines()
    return [line for line in lines if "fairdeal.service" in line or done.returncode]


def test_systemd_has_no_complaint(tmp_path):
    assert complaints(tmp_path, UNIT) == []


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "mistake",
    [
        {"ProtectSystem=": "ProtectSytem="},
        {"KillMode=mixed": "KillMode=gentle"},
        {"@system-service": "@system-servise"},
        {"/fairdeal serve": "/nothing serve"},
    ],
)
def test_a_broken_unit_is_caught(tmp_path, mistake):
    assert complaints(tmp_path, replaced(UNIT, mistake))


@pytest.mark.exhaustive
def test_the_unit_is_hardened(tmp_path):
    check = ("security", "--offline=yes", "--threshold=20")
    assert analyse(tmp_path, UNIT, *check).returncode == 0
    assert analyse(tmp_path, UNIT.partition("CapabilityBoundingSet")[0], *check).returncode == 1


@pytest.mark.exhaustive
def test_its_command_leaves_the_keys_alone_and_stops_cleanly(tmp_path):
    places = {"/etc/fairdeal/data": tmp_path / "keys", "/var/lib/fairdeal": tmp_path / "state"}
    for place in places.values():
        place.mkdir()
    settings = dict(
        re.findall(r"^(\w+)=(.*)", replaced((EXAMPLES / "fairdeal.env").read_text(), places), re.M)
    )
    line = replaced(re.search("^ExecStart=(.*)", UNIT, re.M)[1], {"8700": 0})
    command, environment = shlex.split(Template(line).substitute(settings)), os.environ | settings
    output(command[0], "dealer", "rotate", env=environment)

    def keys():
        return {
            path: path.stat().st_mtime_ns for path in (tmp_path / "keys", *(tmp_path / "keys").rglob("*"))
        }

    before = keys()
    token = (tmp_path / "keys" / "operator.token").read_text().strip()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as service:
        try:
            answer = httpx.post(
                json.loads(service.stdout.readline())["url"] + "/v1/matches",
                json={"game": "holdem", "seats": ["a", "b"]},
                headers={"Authorization": f"Bearer {token}"},
                trust_env=False,
            )
        finally:
            service.terminate()
    assert (answer.status_code, service.returncode) == (200, 0)
    assert keys() == before
    assert (tmp_path / "state" / "dealer.sqlite3").exists() and any((tmp_path / "state").glob("last-step-*"))
