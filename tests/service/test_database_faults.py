"""Poolers, odd databases, stopped processes and full disks, each on the real thing."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count

import httpx
import psycopg
import pytest

from fairdeal import InputError
from fairdeal.service import Store, StoreError, database
from fairdeal.service.http import health, running
from tests.service.clusters import pooler_before, postgres_server, stopped
from tests.service.faults import resource
from tests.service.nearby import ok, serving, until
from tests.service.rehearsal import Rehearsal
from tests.service.serving import Served

exhaustive = pytest.mark.exhaustive
NEW_MATCH = {"game": "holdem", "seats": ["a", "b"]}


@pytest.fixture(scope="module")
def server():
    with postgres_server() as server:
        yield server


@pytest.fixture(scope="module")
def pooler(server):
    with pooler_before(server) as pooler:
        yield pooler


@pytest.fixture(params=["server", "pooler"])
def way(request):
    return request.getfixturevalue(request.param)


def open_sessions(url):
    """Make a pooler open several sessions, and return each one's settings."""
    query = "SELECT current_setting('synchronous_commit'), current_setting('lock_timeout')"
    with ExitStack() as stack:
        return {stack.enter_context(psycopg.connect(url)).execute(query).fetchone() for _ in range(4)}


def lock_waiters(server, name):
    query = f"SELECT wait_event FROM pg_stat_activity WHERE datname = '{name}' AND wait_event_type = 'Lock'"
    return sorted(server.ask(query))


def health_of(service):
    # A check that hangs fails the test, by this time-out.
    return httpx.get(f"{service.url}/health", trust_env=False, timeout=10).status_code


@exhaustive
def test_hands_are_played_at_once_and_every_commit_is_synchronous(tmp_path, server, way):
    name = server.create()
    assert open_sessions(way.url(name)) == {("off", "0")}

    def play(number):
        (tmp_path / str(number)).mkdir()
        table = Rehearsal(tmp_path / str(number), store)
        # The tables share a store, so each needs request ids of its own.
        table._ids = count(1000 * number)
        table.play_holdem().judge()

    with Store(tmp_path / "data", way.url(name)) as store, ThreadPoolExecutor(4) as pool:
        # A deferred trigger runs as part of the commit.
        server.ask(
            "CREATE TABLE commits (setting text); "
            "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
            "INSERT INTO commits VALUES (current_setting('synchronous_commit')); RETURN NULL; END $$; "
            "CREATE CONSTRAINT TRIGGER note AFTER INSERT ON fairdeal_steps INITIALLY DEFERRED "
            "FOR EACH ROW EXECUTE FUNCTION note()",
            name,
        )
        list(pool.map(play, range(8)))
    assert server.ask("SELECT DISTINCT setting FROM commits", name) == ["on"]
    # The pooler's other clients get its sessions as they were.
    assert open_sessions(way.url(name)) == {("off", "0")}


@exhaustive
def test_only_a_direct_connection_prepares_statements(tmp_path, server, way):
    with Store(tmp_path, way.url(server.create())) as store:
        match = store.create(**NEW_MATCH)["match"]
        for _ in range(10):
            store.status(match)
        with store._database.reading() as connection:
            prepared = connection.exec_driver_sql("SELECT name FROM pg_prepared_statements").all()
    assert bool(prepared) == (way is server)


@exhaustive
def test_a_stricter_commit_than_needed_is_kept(tmp_path, server):
    name = server.create()
    server.ask(f"ALTER DATABASE {name} SET synchronous_commit = remote_apply")
    with Store(tmp_path, server.url(name)) as store, store._database.writing() as connection:
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "remote_apply"


@exhaustive
def test_the_lock_timeout_holds_through_the_pooler(tmp_path, server, pooler):
    name = server.create()
    open_sessions(pooler.url(name))
    with Store(tmp_path, pooler.url(name)) as store, ThreadPoolExecutor() as pool:
        matches = [store.create(**NEW_MATCH)["match"] for _ in range(4)]
        with psycopg.connect(server.url(name)) as holder:
            holder.execute("SELECT FROM fairdeal_matches FOR UPDATE")
            for step in [pool.submit(store.lock, match) for match in matches]:
                with pytest.raises(StoreError, match="lock timeout"):
                    step.result(30)
        assert store.lock(matches[0])["phase"] == "commit"


@exhaustive
@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_chinese_labels_survive_in_any_encoding(tmp_path, server, way, encoding):
    url = way.url(server.create(f"ENCODING '{encoding}' TEMPLATE template0"))
    with Store(tmp_path, url) as store:
        match = store.create("holdem", ["张三", "李四🀄"])["match"]
        store.lock(match)
    with Store(tmp_path, url) as store:
        store.abort(match, "停电")
        header, *_, abort = [update["entry"] for update in store.updates(match, 0)]
        assert [seat["label"] for seat in header["roster"]] == ["张三", "李四🀄"]
        assert abort["reason"] == "停电" and store.export(match, 0)["deals"]


@exhaustive
def test_of_several_hosts_only_a_writable_one_is_used(tmp_path, server):
    def read_only(host, setting):
        host.ask(f"ALTER SYSTEM SET default_transaction_read_only = {setting}")
        host.ask("SELECT pg_reload_conf()")
        until(lambda: host.ask("SHOW transaction_read_only") == [setting])

    with postgres_server() as other:
        name = other.create(name=server.create())
        url = f"postgresql://postgres@127.0.0.1:{other.port},127.0.0.1:{server.port}/{name}"
        read_only(other, "on")
        with Store(tmp_path, url) as store:
            match = store.create(**NEW_MATCH)["match"]
        assert server.ask("SELECT id FROM fairdeal_matches", name) == [match]
        read_only(other, "off")
        with Store(tmp_path, url) as store:
            assert store.create(**NEW_MATCH)["match"] in other.ask("SELECT id FROM fairdeal_matches", name)
            # A host that is demoted keeps its connections open, so they must be given up.
            read_only(other, "on")
            with pytest.raises(StoreError, match="read-only"):
                store.create(**NEW_MATCH)
            assert store.status(match)["phase"] == "lock"


@pytest.mark.parametrize(
    ("address", "password", "query"),
    [
        ("postgresql://u:p@a:1,b:2/d", "p", {"host": "a,b", "port": "1,2"}),
        ("postgres://u:p,/w@[::1]:1,b/d?x=y", "p,/w", {"host": "::1,b", "port": "1,", "x": "y"}),
        ("postgresql://a,b/d?port=7", None, {"host": "a,b", "port": "7,7"}),
        ("postgresql://u:p,/w@a:1/d?x=y,z", "p,/w", {"x": "y,z"}),
    ],
)
def test_hosts_are_told_from_the_rest_of_a_url(address, password, query):
    url = database._parsed(address)
    assert (url.password, url.database, dict(url.query)) == (password, "d", query)


@pytest.mark.parametrize("rest", ["127.0.0.1:x,127.0.0.1/d", "127.0.0.1,/d", "127.0.0.1/d?call_timeout=0"])
def test_a_bad_url_is_refused_without_its_password(tmp_path, rest):
    with pytest.raises(InputError, match="the database") as refusal:
        Store(tmp_path, f"postgresql://u:secret@{rest}")
    assert "secret" not in str(refusal.value)


@exhaustive
def test_a_stopped_service_loses_its_locks_and_its_unstored_step(tmp_path, server, way):
    name = server.create()
    with (
        Served(tmp_path, way.url(name)) as sleeper,
        Served(sleeper.ready().data, way.url(name)) as other,
        ThreadPoolExecutor() as pool,
        psycopg.connect(server.url(name)) as holder,
    ):
        match = other.ready().create(**NEW_MATCH, request_id="a", commit_seconds=1)["match"]
        poll = pool.submit(sleeper.updates, match, 0, 1, 25)
        # These locks catch the sleeper with a step signed, and with its clock about to take the store's lock.
        holder.execute("LOCK fairdeal_steps IN SHARE MODE")
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [database._SETUP_LOCK])
        unstored = pool.submit(sleeper.send, f"/{match}/lock", {})
        until(lambda: lock_waiters(server, name) == ["advisory", "advisory", "relation"])
        with stopped(sleeper._process.pid):
            holder.commit()
            start = other.lock(match, "b")["next_index"]
            assert other.updates(match, 0, start, 15)[0]["entry"]["type"] == "seal"
        assert unstored.result().status_code == 503
        assert poll.result()[0] == other.updates(match, 0, 1)[0]
        assert sleeper.updates(match, 0) == other.updates(match, 0)
        until(lambda: health_of(sleeper) == 200)


STOPS_READING = """
import sys
from fairdeal.service import Store
with Store(*sys.argv[1:]) as store, store._database.writing() as connection:
    store._database.exclude_others(connection)
    connection.connection.pgconn.send_query(b"SELECT repeat('x', 1000) FROM generate_series(1, 50000)")
    print(flush=True)
    sys.stdin.read()
"""


@exhaustive
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux times out a peer that does not read")
def test_a_process_that_stops_amid_a_long_answer_loses_its_lock(tmp_path, server, way):
    url, pipes = way.url(server.create()), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        Store(tmp_path, url) as store,
        subprocess.Popen([sys.executable, "-c", STOPS_READING, tmp_path, url], **pipes) as reader,
    ):
        try:
            assert reader.stdout.readline()
            assert store.enforce_deadlines() == []
        finally:
            reader.kill()


@exhaustive
def test_a_stopped_database_gives_503_and_then_the_service_goes_on(tmp_path, server, way):
    with Served(tmp_path, f"{way.url(server.create())}?call_timeout=3&connect_timeout=3") as service:
        match = service.ready().create(**NEW_MATCH, request_id="a")["match"]
        assert health_of(service) == 200
        with server.stopped(), ThreadPoolExecutor(14) as pool:
            steps = [pool.submit(service.send, f"/{match}/lock", {}, "b")]
            steps += [pool.submit(service.send, f"/{match}") for _ in range(13)]
            assert health_of(service) == 503
            assert {step.result().status_code for step in steps} == {503}
        assert service.lock(match, "b")["phase"] == "commit"
        until(lambda: health_of(service) == 200)


@exhaustive
def test_a_call_gives_up_on_a_database_that_stops_before_the_commit(tmp_path, server):
    with Store(tmp_path, f"{server.url(server.create())}?call_timeout=3") as store:
        silent = pytest.raises(StoreError, match="did not answer within 3 seconds")
        with ExitStack() as stack, silent, store._database.writing():
            stack.enter_context(server.stopped())
        assert store.create(**NEW_MATCH)


@contextmanager
def disk_filled(service):
    pid, before = service._process.pid, resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def tmpfs_filled(service):
    with open(service.data / "filler", "wb", buffering=0) as filler, pytest.raises(OSError, match="No space"):
        while True:
            filler.write(bytes(4096))
    yield
    os.unlink(filler.name)


@pytest.fixture
def fill(tmp_path):
    """Fills the disk under `tmp_path`, which is a small one if this user may mount it."""
    mount = ["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", tmp_path]
    if subprocess.run(mount, capture_output=True).returncode:
        yield disk_filled
    else:
        yield tmpfs_filled
        subprocess.run(["umount", tmp_path], check=True)


@exhaustive
@pytest.mark.skipif(sys.platform != "linux", reason="this needs a tmpfs, or a limit on another process")
def test_health_tells_of_a_full_disk_and_of_its_end(tmp_path, fill):
    with Served(tmp_path, None) as service:
        assert health_of(service.ready()) == 200
        with fill(service):
            until(lambda: service.send("", NEW_MATCH).status_code == 503)
            assert health_of(service) == 503
        # No request is needed for this, since a load balancer sends none to a service that is unwell.
        until(lambda: health_of(service) == 200)
        assert service.send("", NEW_MATCH).status_code == 200


def test_health_tells_of_a_failed_step_though_small_writes_succeed(tmp_path, monkeypatch):
    with Store(tmp_path) as store, serving(store, tmp_path) as api:
        with store._database.writing() as connection:
            connection.exec_driver_sql(
                "CREATE TRIGGER no_room AFTER INSERT ON fairdeal_steps BEGIN SELECT zeroblob(1 << 40); END"
            )
        assert api.post(f"/v1/matches/{'0' * 32}/lock").status_code == 404
        ok(api.get("/health"))
        assert api.post("/v1/matches", json=NEW_MATCH).status_code == 503
        store.enforce_deadlines()
        assert api.get("/health").status_code == 503
        monkeypatch.setattr(health, "FAILURE_SECONDS", 0)
        ok(api.get("/health"))


def test_a_write_that_hangs_fails_the_health_check_and_other_writes(tmp_path, monkeypatch):
    with Store(tmp_path) as store, serving(store, tmp_path) as api:
        ok(api.get("/health"))
        with store._database.writing(), monkeypatch.context() as patch:
            patch.setattr(health, "UNWRITTEN_SECONDS", 0.05)
            until(lambda: api.get("/health").status_code == 503)
            patch.setattr(database, "_WAIT_SECONDS", 0.01)
            with pytest.raises(StoreError, match="busy"):
                store.create(**NEW_MATCH)


def test_health_and_requests_are_answered_while_every_thread_is_stuck(tmp_path, monkeypatch):
    release = threading.Event()
    with Store(tmp_path) as store, serving(store, tmp_path) as api:
        for _ in range(running._THREADS):
            api.service._threads.submit(release.wait, 20)
        ok(api.get("/health"))
        with monkeypatch.context() as patch:
            patch.setattr(running, "WORK_SECONDS", 0.01)
            assert api.post("/v1/matches", json=NEW_MATCH).status_code == 503
        assert api.get("/health").status_code == 503
        release.set()
        api.service._threads.shutdown()
        assert store.purge(0) == 0


def test_many_health_checks_make_one_read_and_one_line_of_log(tmp_path, monkeypatch, caplog):
    release, reads = threading.Event(), []
    monkeypatch.setattr(health, "READ_SECONDS", 0.01)
    with Store(tmp_path) as store, serving(store, tmp_path) as api:
        monkeypatch.setattr(store, "_check", lambda: reads.append("read") or release.wait(20))
        assert {api.get("/health").status_code for _ in range(20)} == {503}
        release.set()
        api.service.health.close()
    assert len(reads) == caplog.text.count("the health check fails") == 1


def test_sqlite_is_asked_to_flush_the_drives_cache(tmp_path):
    with Store(tmp_path) as store, store._database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
