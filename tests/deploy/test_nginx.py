"""The example site in a real nginx on loopback, before a stand-in for the service and before the service."""

import json
import re
import socket
import ssl
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from fairdeal import verify
from tests.deploy.programs import EXAMPLES, output, program, replaced
from tests.service.nearby import until
from tests.service.remote import Remote
from tests.service.serving import Served
from tests.service.tables import Table

ID = "5f" * 16
MATCH = f"/v1/matches/{ID}"
PUBLIC = [
    "/v1/key",
    f"/v1/sittings/{ID}",
    f"/v1/sittings/{ID}/bundles",
    MATCH,
    f"{MATCH}/bundle",
    *(f"{MATCH}/seats/3/{name}" for name in ("updates", "messages", "hand", "bundle")),
]
PRIVATE = [
    *("/", "/health", "/metrics", "/openapi.json", "/.not-found"),
    *(f"/v1/{name}" for name in ("matches", "tables", "deals", "bundles", "deletions", "tokens", "keys")),
    *(
        f"{MATCH}/{name}"
        for name in ("lock", "moves", "moved", "seal", "order", "close", "abort", "hand-over")
    ),
    "/v1/tables/x%2F..%2F..%2Fkey",
    f"{MATCH}%2Fmoved",
    f"{MATCH}/seats/3/..%2F..%2Fmoved",
    "/v1/tables?/v1/key",
]
DOWNLOAD_BYTES = 32 * 2**20


def configure(folder, port, upstream, changes=None):
    """Write the configuration, and give the command that uses it."""
    nginx = program("nginx", "nginx")
    output(
        program("openssl", "openssl"),
        *("req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "1"),
        *("-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"),
        *("-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"),
    )
    places = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8700": f"127.0.0.1:{upstream}",
        "/etc/ssl/fairdeal": folder,
        "/var/log/nginx": folder,
    }
    site = replaced((EXAMPLES / "nginx.conf").read_text(), places | (changes or {}))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder / kind};\n" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder / 'pid'}; events {{}}\n"
        f"http {{ access_log {folder / 'main.log'};\n{scratch}{site} }}"
    )
    return [nginx, "-p", folder, "-e", folder / "main.log", "-c", folder / "nginx.conf"]


@contextmanager
def proxy(folder, upstream, changes=None):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    command = configure(folder, port, upstream, changes)
    assert "test is successful" in output(*command, "-t")
    trusting = ssl.create_default_context(cafile=folder / "fullchain.pem")
    client = httpx.Client(base_url=f"https://127.0.0.1:{port}", verify=trusting, trust_env=False, timeout=60)

    def listens():
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen(command) as nginx, client:
        try:
            until(listens)
            # With these gone, an attempt to buffer on disk fails its request.
            for kind in ("client_body", "proxy"):
                (folder / kind).rmdir()
            yield client
        finally:
            nginx.terminate()


def logs(folder):
    return "".join(path.read_text() for path in folder.glob("*.log"))


class StandIn(BaseHTTPRequestHandler):
    """Answers every path with what it was sent, so a 404 is nginx's own."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path.endswith("?hold"):
            self.server.holding.set()
            self.server.go_on.wait(60)
        seen = {"path": self.path, "port": self.client_address[1], "bytes": len(body), **self.headers}
        answer = bytes(DOWNLOAD_BYTES) if self.path.endswith("?large") else json.dumps(seen).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

    do_POST = do_OPTIONS = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def stand_in():
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.holding, server.go_on = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.go_on.set()
        server.shutdown()


def test_only_the_players_routes_and_tokens_pass(tmp_path, stand_in):
    with proxy(tmp_path, stand_in.server_port) as client:
        headers = {"Authorization": "Bearer seat.SECRET", "X-Forwarded-For": "forged", "Referer": "SECRET"}
        seen = [client.get(f"{path}?token=SECRET", headers=headers).json() for path in PUBLIC]
        assert [each["path"] for each in seen] == [f"{path}?token=SECRET" for path in PUBLIC]
        assert {(each["Authorization"], each["X-Forwarded-For"], each["port"]) for each in seen} == {
            ("Bearer seat.SECRET", "127.0.0.1", seen[0]["port"])
        }
        assert "Authorization" in client.get(MATCH, headers={"Authorization": "Bearer sitting.SECRET"}).json()
        assert "Authorization" not in client.get(MATCH, headers={"Authorization": "Bearer SECRET"}).json()
        assert client.options(MATCH).status_code == 200
        for path in (*PRIVATE, "/SECRET"):
            for method in ("GET", "POST"):
                assert client.request(method, path).json()["error"]["code"] == "not-found", path
        messages = f"{MATCH}/seats/3/messages?token=SECRET"
        assert client.post(messages, content=bytes(262_144)).json()["bytes"] == 262_144
        assert client.post(messages, content=bytes(262_145)).json()["error"]["code"] == "too-large"
    assert " seat 200 " in logs(tmp_path) and "SECRET" not in logs(tmp_path)


@pytest.mark.exhaustive
def test_a_broken_site_is_caught(tmp_path):
    command = configure(tmp_path, 1, 1, {"proxy_read_timeout": "proxy_raed_timeout"})
    assert "unknown directive" in subprocess.run([*command, "-t"], capture_output=True, text=True).stderr


@pytest.mark.exhaustive
def test_a_download_is_never_put_on_disk(tmp_path, stand_in):
    def download(folder, changes):
        folder.mkdir()
        with proxy(folder, stand_in.server_port, changes) as client:
            answer = client.send(client.build_request("GET", f"{MATCH}/bundle?large"), stream=True)
            # While this reader stalls, an nginx that may use a file soon tries to.
            time.sleep(1)
            return len(answer.read())

    assert download(tmp_path / "unchanged", {}) == DOWNLOAD_BYTES
    with pytest.raises(httpx.TransportError):
        download(tmp_path / "buffering", {"proxy_max_temp_file_size 0;": ""})


@pytest.mark.exhaustive
@pytest.mark.parametrize("limit", ["fairdeal_address 200", "fairdeal_all 10000"])
def test_connections_are_limited(tmp_path, stand_in, limit):
    changes = {limit: f"{limit.split()[0]} 1"}
    with proxy(tmp_path, stand_in.server_port, changes) as client, ThreadPoolExecutor() as threads:
        held = threads.submit(client.get, "/v1/key?hold")
        assert stand_in.holding.wait(60)
        refused = client.get("/v1/key?token=SECRET")
        stand_in.go_on.set()
        assert (held.result().status_code, refused.status_code, refused.headers["Retry-After"]) == (
            200,
            429,
            "1",
        )
    assert "SECRET" not in logs(tmp_path)


class PublicTable(Table):
    """The operator calls the service, and the players call nginx."""

    def call(self, seat, method, route, **options):
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"}
        answer = self.client.request(
            method, f"/v1/matches/{self.match}/seats/{seat}/{route}", headers=headers, **options
        )
        assert answer.status_code == 200, answer.text
        return answer.json()

    def fetch(self, seat, start, wait=0):
        return self.call(seat, "GET", "updates", params={"start": start, "wait": wait})["updates"]

    def send(self, seat, message):
        self.call(seat, "POST", "messages", json=message)


@pytest.mark.exhaustive
def test_a_hand_is_played_and_verified_through_it(tmp_path):
    with Served(tmp_path / "data", None) as served, proxy(tmp_path, served.ready().port) as client:
        table = PublicTable(Remote(served))
        table.client = client
        table.deal()
        assert table.fetch(0, table.status["next_index"], wait=30) == []
        served.receive(table.match, 0, table.makes(0, "draw"))
        table.mix().store.close(table.match)
        table.mix()
        key = client.get("/v1/key").json()["dealer_key"]
        for seat, receipt in enumerate(table.receipts):
            assert verify(table.call(seat, "GET", "bundle"), receipt, dealer_key=key).verdict == "verified"

        operator = (tmp_path / "data" / "operator.token").read_text().strip()
        hand = f"/{table.match}/seats/0/hand"
        assert served.send(hand).status_code == 200
        assert (
            client.get(f"/v1/matches{hand}", headers={"Authorization": f"Bearer {operator}"}).status_code
            == 401
        )

        # A route that the service gains stays private until the example and this test name it.
        for route in httpx.get(f"{served.url}/openapi.json", trust_env=False).json()["paths"]:
            path = re.sub(r"\{\w+\}", ID, route.replace("{seat}", "3"))
            passed = client.get(path).headers.get("Cache-Control") == "no-store"
            assert passed == (path in PUBLIC), route

        served.kill()
        assert client.get("/v1/key?token=SECRET").json()["error"]["code"] == "unavailable"
    assert not any(token in logs(tmp_path) for token in (operator, "SECRET", *table.tokens))
