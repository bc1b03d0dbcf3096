"""No player can take more than a share of the service. benchmarks/service.py times what that is worth."""

import asyncio
import gc
import json
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest

from fairdeal import Seat
from fairdeal.service import Store, schema
from fairdeal.service.http import collecting, limits, proving, turns
from fairdeal.service.http.access import Holder
from fairdeal.service.http.refusals import Refusal
from tests.service.nearby import bearer, ok, serving, until
from tests.service.serving import Served


def played(store, deals):
    """A match's path, and the token of its seat 0."""
    created = store.create("short-deck", [Seat("a", bot=True), Seat("b", bot=True)])
    for _ in range(deals):
        store.lock(created["match"])
        store.move(created["match"], 1, "fold")
        store.close(created["match"])
    return f"/v1/matches/{created['match']}", bearer(created["seats"][0]["token"])


def test_a_caller_over_its_share_waits_and_no_other_does(monkeypatch):
    now, slept = [0.0], []

    async def sleep(seconds):
        slept.append(seconds)
        now[0] += seconds

    monkeypatch.setattr(turns, "time", SimpleNamespace(monotonic=lambda: now[0]))
    monkeypatch.setattr(turns, "asyncio", SimpleNamespace(Lock=asyncio.Lock, sleep=sleep))

    async def work(line, caller, seconds):
        async with line.take(caller) as turn:
            turn.charge(seconds)

    async def run():
        line = turns.Turns()
        for _ in range(2):
            await work(line, "greedy", turns.BURST_SECONDS)
        await work(line, "other", turns.BURST_SECONDS)
        assert not slept
        await work(line, "greedy", 0)
        assert slept == [pytest.approx(turns.BURST_SECONDS / turns.SHARE)]

    asyncio.run(run())


def test_only_so_many_of_a_callers_requests_wait():
    async def run():
        line = turns.Turns()

        async def work(caller):
            async with line.take(caller):
                await asyncio.sleep(0)

        callers = ["greedy"] * (turns.MOST_QUEUED + 1) + ["other"]
        *served, refused, other = await asyncio.gather(*map(work, callers), return_exceptions=True)
        assert {*served, other} == {None} and isinstance(refused, Refusal) and refused.status == 429
        await work("greedy")

    asyncio.run(run())


def test_a_players_reads_are_charged_and_the_operators_are_not(tmp_path, monkeypatch):
    charged = []
    monkeypatch.setattr(turns.Turn, "charge", lambda _, seconds: charged.append(seconds))
    with Store(tmp_path) as store, serving(store, tmp_path) as api:
        path, token = played(store, 1)
        routes = [path, *(f"{path}/{tail}" for tail in ("bundle", "seats/0/updates", "seats/0/hand"))]
        for route in (*routes, "/v1/key", "/metrics", "/openapi.json"):
            assert api.get(route).status_code == 200 and not charged
            assert api.get(route, headers=token).status_code == 200 and charged
            charged.clear()
        padded = b"{}".ljust(limits.MOST_PLAYER_BYTES + 1)
        assert api.post(f"{path}/seats/0/messages", content=padded, headers=token).status_code == 413


def test_a_player_over_its_share_still_commits_at_once(tmp_path):
    with Store(tmp_path) as store, serving(store, tmp_path) as api:
        created = store.create("short-deck", ["a", "b"])
        match, token = created["match"], bearer(created["seats"][0]["token"])
        store.lock(match)
        ok(api.get(f"/v1/matches/{match}", headers=token))
        api.service._turns._turns.get(Holder("seat", match, 0)).charge(1_000)
        commit = {"type": "commit", "match": match, "deal": 1, "batch": 1, "value": "1" * 64}
        assert ok(api.post(f"/v1/matches/{match}/seats/0/messages", json=commit, headers=token))[
            "waiting"
        ] == [1]


def test_a_short_download_overtakes_a_long_one(tmp_path, monkeypatch):
    monkeypatch.setattr(proving, "STRETCH_BYTES", 1)
    with Store(tmp_path) as store, serving(store, tmp_path) as api, ThreadPoolExecutor(1) as pool:
        (long, token), (short, other) = played(store, 6), played(store, 1)
        order, line = [], store._exports.line

        def noted(row, seat, number):
            order.append(row.id)
            until(lambda: len(order) > 1 or api.service._exporting.total() == 2)
            return line(row, seat, number)

        monkeypatch.setattr(store._exports, "line", noted)
        whole = pool.submit(api.get, f"{long}/seats/0/bundle", headers=token)
        until(lambda: order)
        one = api.get(f"{short}/seats/0/bundle", headers=other)
        assert ok(whole.result()) == store.export(long[-32:], 0) and ok(one) == store.export(short[-32:], 0)
        assert order.index(short[-32:]) <= 3
        assert "content-length" in one.headers and "content-length" not in whole.result().headers


@pytest.mark.exhaustive
def test_an_unread_download_is_not_made_and_a_broken_one_never_looks_whole(tmp_path):
    with Store(tmp_path) as store:
        path, token = played(store, 150)
        assert len(json.dumps(store.export(path[-32:], 0))) > 10 * proving.STRETCH_BYTES
        with Served(tmp_path, None) as served, ExitStack() as stack:
            url = served.ready().url

            def waiting(count):
                return (
                    f"fairdeal_waiting_exports {count}.0" in httpx.get(f"{url}/metrics", trust_env=False).text
                )

            for _ in range(4):
                client = stack.enter_context(socket.socket())
                client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
                client.connect(("127.0.0.1", served.port))
                client.sendall(
                    f"GET {path}/bundle HTTP/1.1\r\nAuthorization: {token['Authorization']}\r\n\r\n".encode()
                )
                assert client.recv(12) == b"HTTP/1.1 200"
            # A whole download takes as long as these would have, had they not been held back.
            assert len(served.export(path[-32:], 0)["deals"]) == 150 and waiting(4)
            stack.close()
            until(lambda: time.sleep(0.1) or waiting(0))

            with store._database.writing() as connection:
                connection.execute(
                    schema.exports.update().where(schema.exports.c.deal == 140), {"sealed": b"x"}
                )
            with pytest.raises(httpx.RemoteProtocolError):
                served.export(path[-32:], 0)


def test_cycles_are_collected_once_the_heap_has_grown(monkeypatch):
    blocks, collections = [1_000_000], []
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks[0])
    monkeypatch.setattr(gc, "collect", lambda: collections.append(blocks[0]))
    collector = collecting.Collector()
    for blocks[0] in (2_000_000, 3_900_000, 4_100_000, 4_200_000):
        collector.collect_if_grown()
    assert collections == [2_000_000, 4_100_000]
