"""What a connection may hold, on a real service whose time limits are shortened, and the numbers' formats."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

from fairdeal.service.http.describing import document
from tests.service.nearby import until

exhaustive = pytest.mark.exhaustive
LARGE = 8 * 2**20
# The metrics stand in for any large answer that is sent whole.
SERVE = f"""
import sys
from fairdeal.service.http import connections, metrics, turns
from fairdeal_cli.main import main
vars(connections).update(eval(sys.argv.pop(1)))
metrics.Metrics.text = lambda _: b"x" * {LARGE}
turns.SHARE = 1
main()
"""
KEY, DOWNLOAD = b"GET /v1/key HTTP/1.1\r\n", b"GET /metrics HTTP/1.1\r\n"


class Service:
    def __init__(self, process):
        self._proc = Path(f"/proc/{process.pid}")
        self._port = int(json.loads(process.stdout.readline())["url"].rpartition(":")[2])

    def send(self, data):
        client = socket.create_connection(("127.0.0.1", self._port), timeout=20)
        with suppress(ConnectionError):
            client.sendall(data)
        return client

    def ask(self, data):
        with self.send(data) as client:
            return rest(client)

    @property
    def memory(self):
        return 1024 * int((self._proc / "status").read_text().partition("VmRSS:")[2].split()[0])

    @property
    def sockets(self):
        return sum(file.is_socket() for file in (self._proc / "fd").iterdir())


@contextmanager
def serving(data, **limits):
    if sys.platform != "linux":
        pytest.skip("this reads another process's memory and files from /proc")
    command = [sys.executable, "-c", SERVE, repr(limits), "serve", "--data", data, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield Service(process)
        finally:
            process.kill()


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as service:
        yield service


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    with serving(
        tmp_path_factory.mktemp("data"), HEAD_SECONDS=1, UNREAD_SECONDS=2, MOST_UNREAD_BYTES=1
    ) as service:
        yield service


def rest(client, pause=0):
    """Everything until the service ends the connection."""
    got = bytearray()
    with suppress(ConnectionError):
        while piece := client.recv(65536):
            got += piece
            time.sleep(pause)
    return bytes(got)


@exhaustive
def test_a_head_is_limited_in_bytes_and_in_headers(service):
    start = KEY + b"Connection: close\r\n"
    for head, more in (
        ((start + b"X: ").ljust(32_768 - 4, b"x"), b"x"),
        (start + b"X: x\r\n" * 198 + b"X: x", b"\r\nX: x"),
    ):
        assert service.ask(head + b"\r\n\r\n").startswith(b"HTTP/1.1 200")
        status, _, body = service.ask(head + more + b"\r\n\r\n").partition(b"\r\n\r\n")
        assert status.startswith(b"HTTP/1.1 431") and json.loads(body)["error"]["code"] == "too-large"


FLOODS = {
    "header": (KEY + b"X: ", b"x"),
    "headers": (KEY, b"X: " + b"x" * 1000 + b"\r\n"),
    "path": (b"GET /", b"x"),
    "trailer": (b"POST /v1/matches HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nX: ", b"x"),
    "requests": (b"", KEY + b"X: " + b"x" * 1000 + b"\r\n\r\n"),
}


@exhaustive
@pytest.mark.parametrize("flood", FLOODS)
def test_a_flood_is_cut_off_and_not_held(service, flood):
    (start, repeated), before = FLOODS[flood], service.memory
    with service.send(start) as client:
        with pytest.raises(ConnectionError):
            for _ in range(100):
                client.sendall(repeated * (2**20 // len(repeated)))
        assert service.memory - before < 10 * 2**20


@exhaustive
def test_requests_sent_ahead_are_answered_up_to_a_limit(service):
    assert service.ask((KEY + b"\r\n") * 30).count(b"HTTP/1.1 200") == 17


@exhaustive
@pytest.mark.parametrize(
    "start",
    [
        KEY + b"X: ",
        KEY + b"\r\n" + KEY + b"X: ",
        b"POST /v1/matches HTTP/1.1\r\nContent-Length: 9999\r\n\r\n",
    ],
    ids=["first head", "second head", "refused body"],
)
def test_a_trickle_does_not_keep_a_connection(hasty, start):
    with hasty.send(start) as client, pytest.raises(ConnectionError):
        for _ in range(200):
            client.sendall(b"x")
            time.sleep(0.05)


@exhaustive
def test_a_silent_connection_is_closed_but_not_one_between_requests(hasty):
    with hasty.send(KEY + b"\r\n") as kept:
        assert hasty.ask(b"") == hasty.ask(b"") == b""
        kept.sendall(KEY + b"Connection: close\r\n\r\n")
        assert rest(kept).count(b"HTTP/1.1 200") == 2


@exhaustive
def test_unread_downloads_hold_only_so_much(service):
    before = service.memory
    with ExitStack() as stack:
        clients = []
        for _ in range(20):
            clients.append(stack.enter_context(service.send(DOWNLOAD + b"Connection: close\r\n\r\n")))
            assert clients[-1].recv(12) == b"HTTP/1.1 200"
        until(lambda: service.memory - before < 12 * LARGE)
        # The service looks ten times a second.
        time.sleep(1)
        # By the limit of 32 MiB beside the largest, these are the ones that are left.
        assert [len(rest(client)) > LARGE for client in clients].count(True) == 5


@exhaustive
@pytest.mark.parametrize(
    "requests", [DOWNLOAD + b"\r\n", DOWNLOAD + b"Connection: close\r\n\r\n"], ids=["kept", "closing"]
)
def test_a_stalled_download_is_cut_off(hasty, requests):
    with hasty.send(requests) as client:
        assert client.recv(12) == b"HTTP/1.1 200"
        sockets = hasty.sockets
        until(lambda: hasty.sockets < sockets)
        assert len(rest(client)) < LARGE


@exhaustive
def test_a_slow_download_above_the_limit_is_finished(hasty):
    with hasty.send(DOWNLOAD + b"Connection: close\r\n\r\n") as client:
        assert rest(client, pause=0.03).endswith(b"\r\n\r\n" + b"x" * LARGE)


def test_every_number_has_a_format_that_holds_it():
    numbers = []
    json.loads(json.dumps(document()), object_hook=lambda part: numbers.append(part) or part)
    numbers = [part for part in numbers if part.get("type") in ("integer", "number")]
    assert {(part["type"], part.get("format")) for part in numbers} == {
        ("number", "double"),
        ("integer", "int32"),
        ("integer", "int64"),
    }
    assert all(part["maximum"] < 2**31 for part in numbers if part["format"] == "int32")
    for answer in ("Status", "StepAnswer"):
        deadline = document()["components"]["schemas"][answer]["properties"]["deadline"]
        assert {"type": "number", "format": "double"} in deadline["anyOf"]
