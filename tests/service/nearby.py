"""The HTTP service inside the test's own process."""

import asyncio
import time
from contextlib import contextmanager

from fastapi.testclient import TestClient

from fairdeal.parsing import to_line
from fairdeal.service.http import running
from fairdeal.service.http.app import create_app


class NearbyProvers:
    """Exports in a thread, which spares each test the start of a process."""

    def __init__(self, store):
        self.store = store

    async def export(self, match, seat, deal):
        return to_line(await asyncio.to_thread(self.store.export, match, seat, deal and [deal]))

    def close(self):
        pass


@contextmanager
def serving(store, data, origins=()):
    service = running.Service(store, NearbyProvers(store))
    operator = bearer((data / "operator.token").read_text().strip())
    with TestClient(create_app(service, origins), headers=operator) as client:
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
