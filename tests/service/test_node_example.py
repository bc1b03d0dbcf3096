import json
import re
import shutil
import subprocess
from functools import partial

import pytest

from tests.service.serving import FAIRDEAL, Served
from tests.support import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="the example needs Node")

EXAMPLE = ["node", ROOT / "examples" / "node-server" / "server.mjs"]
run = partial(subprocess.run, capture_output=True, text=True, timeout=120)


@pytest.fixture
def service(tmp_path):
    with Served(tmp_path / "data", None) as service:
        yield service.ready()


@pytest.mark.exhaustive
def test_the_example_waits_out_a_restart_and_every_seat_verifies(service, tmp_path):
    hand = tmp_path / "hand"
    service.kill()
    service.launch()
    played = run([*EXAMPLE, service.url, service.data / "operator.token", hand])
    assert played.returncode == 0, played.stderr
    assert re.search(r"^After the river, the board is( \w\w){5}\.$", played.stdout, re.M)
    for seat in range(3):
        files = [hand / f"bundle-{seat}.json", "--receipt", hand / f"receipt-{seat}.jsonl"]
        checked = run([*FAIRDEAL, "verify", *files, "--dealer-key", service.dealer_key, "--json"])
        assert (checked.returncode, json.loads(checked.stdout)["verdict"]) == (0, "verified")


def test_the_example_reports_a_refusal(service, tmp_path):
    (tmp_path / "token").write_text("not-the-operators-token")
    played = run([*EXAMPLE, service.url, tmp_path / "token", tmp_path / "hand"])
    assert played.returncode == 1
    assert played.stderr.startswith("POST /v1/matches: 401 ")
