"""The HTTP service inside the test's own process."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest.mock import patch

from starlette.testclient import TestClient

from fairdeal.service.http import proving, running
from fairdeal.service.http.app import create_app


class NearbyProvers(proving.Provers):
    """Exports in a thread, which spares each test the start of a process."""

    def _start(self):
        return ThreadPoolExecutor(1)


@contextmanager
def serving(store, data, origins=(), request_log=None):
    service = running.Service(store, NearbyProvers(store, None), request_log)
    operator = bearer((data / "operator.token").read_text().strip())
    with (
        patch.object(proving, "_store", lambda opened, _: opened),
        TestClient(create_app(service, origins), headers=operator) as client,
    ):
        client.service, client.store = service, store
        yield client


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def until(condition):
    end = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.01)
