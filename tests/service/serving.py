"""A real `fairdeal serve` process, called with the methods of a `Store`."""

import json
import os
import select
import subprocess
import sys
import time

import httpx

FAIRDEAL = [sys.executable, "-m", "fairdeal_cli"]


class Served:
    def __init__(self, data, database):
        self.data, self.database = data, database
        self.port = 0
        self._http = httpx.Client(trust_env=False, timeout=30)
        self.launch()

    def launch(self):
        environment = {name: value for name, value in os.environ.items() if name != "FAIRDEAL_DATABASE"}
        if self.database:
            environment["FAIRDEAL_DATABASE"] = self.database
        command = [*FAIRDEAL, "serve", "--data", self.data, "--port", str(self.port)]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, env=environment)

    def ready(self):
        assert select.select([self._process.stdout], [], [], 60)[0], "the service did not start"
        started = json.loads(self._process.stdout.readline())
        self.url, self.dealer_key = started["url"], started["dealer_key"]
        self.port = httpx.URL(self.url).port
        self._http.headers["Authorization"] = f"Bearer {(self.data / 'operator.token').read_text().strip()}"
        return self

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self._http.close()

    def send(self, path, body=None, request_id=None):
        """GET, or POST if there is a body. Only a refusal by the rate limit is repeated."""
        headers = {"Idempotency-Key": request_id} if request_id else {}
        method, url = "GET" if body is None else "POST", f"{self.url}/v1/matches{path}"
        for _ in range(10):
            response = self._http.request(method, url, json=body, headers=headers)
            if response.status_code != 429:
                break
            time.sleep(float(response.headers["Retry-After"]))
        return response

    def _answer(self, *request):
        response = self.send(*request)
        assert response.status_code == 200, response.text
        return response.json()

    def create(self, game, seats, request_id, **settings):
        return self._answer("", {"game": game, "seats": seats, **settings}, request_id)

    def lock(self, match, request_id):
        return self._answer(f"/{match}/lock", {}, request_id)

    def receive(self, match, seat, message):
        return self._answer(f"/{match}/seats/{seat}/messages", message)

    def move(self, match, seat, action, request_id):
        return self._answer(f"/{match}/moves", {"seat": seat, "action": action}, request_id)

    def close(self, match, request_id):
        return self._answer(f"/{match}/close", {}, request_id)

    def moved(self, match):
        return self._answer(f"/{match}/moved")

    def status(self, match):
        return self._answer(f"/{match}")

    def updates(self, match, seat, start=0, wait=0):
        return self._answer(f"/{match}/seats/{seat}/updates?start={start}&wait={wait}")["updates"]

    def export(self, match, seat):
        return self._answer(f"/{match}/seats/{seat}/bundle")
