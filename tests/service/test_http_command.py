import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from fairdeal import verify
from fairdeal.service import Store
from tests.support import exhaustive_except

MAIN = "from fairdeal_cli.main import main; main()"


def in_a_process(*args, first=""):
    command = [sys.executable, "-c", first + MAIN, *map(str, args)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=60, env={**os.environ, "LC_ALL": "C"}
    )


@pytest.mark.parametrize("stop", exhaustive_except([signal.SIGTERM, signal.SIGINT], signal.SIGTERM))
def test_it_serves_exports_and_stops_cleanly_with_a_poll_waiting(tmp_path, stop):
    command = [sys.executable, "-c", MAIN, "serve", "--data", tmp_path, "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as server:
        try:
            address = json.loads(server.stdout.readline())
            assert address["url"].startswith("http://127.0.0.1:")
            token = {"Authorization": f"Bearer {(tmp_path / 'operator.token').read_text().strip()}"}
            client = httpx.Client(base_url=address["url"], headers=token, timeout=40, trust_env=False)
            with client, ThreadPoolExecutor() as pool:
                created = client.post("/v1/matches", json={"game": "holdem", "seats": ["a", "b"]}).json()
                match = f"/v1/matches/{created['match']}"
                assert client.get(f"{match}/bundle").status_code == 409
                client.post(f"{match}/lock")
                start = client.post(f"{match}/abort").json()["next_index"]
                assert verify(
                    client.get(f"{match}/bundle").json(), dealer_key=address["dealer_key"]
                ).proofs_hold
                poll = pool.submit(client.get, f"{match}/seats/0/updates?start={start}&wait=30")
                while "fairdeal_waiting_polls 1" not in client.get("/metrics").text and not poll.done():
                    time.sleep(0.02)
                # A terminal or a service manager signals the workers too.
                os.killpg(server.pid, stop)
                assert poll.result().json() == {"updates": []}
            assert server.communicate(timeout=30) == ("", "") and server.returncode == 0
        finally:
            server.kill()


def test_a_bad_start_names_its_cause(tmp_path, run):
    def refusal(*args):
        result = run("serve", *args)
        assert (result.code, result.out) == (2, "") and "Traceback" not in result.err
        return result.err

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refusal("--data", tmp_path, "--port", taken.getsockname()[1])
    (tmp_path / "file").touch()
    assert "data folder cannot be made" in refusal("--data", tmp_path / "file", "--port", 0)
    assert "no path or wildcard" in refusal("--data", tmp_path, "--port", 0, "--allow-origin", "*")
    with Store(tmp_path) as store:
        store.backup(tmp_path / "copy")
    assert "dealer recover" in refusal(
        "--data", tmp_path, "--port", 0, "--database", f"sqlite:///{tmp_path}/copy"
    )


def test_without_the_extra_help_works_and_serve_says_what_to_install(tmp_path):
    bare = "import sys; sys.modules.update(uvicorn=None, sqlalchemy=None); "
    assert "serve" in in_a_process("--help", first=bare).stdout
    done = in_a_process("serve", "--data", tmp_path, first=bare)
    assert (done.returncode, done.stdout) == (2, "") and "Traceback" not in done.stderr
    assert 'pip install ".[server]"' in done.stderr
