"""What the service does for speed must give what the database would."""

import json

from sqlalchemy import create_engine, make_url

from fairdeal.service import Store
from fairdeal.service.http import waiting


def test_updates_from_memory_are_the_stored_ones_of_that_seat(store, monkeypatch):
    monkeypatch.setattr(waiting, "RECENT_SECONDS", 3600)
    memory = waiting.Waiting()
    store._listen(memory.stepped)
    match = store.create("guandan", list("abcd"))["match"]
    store.lock(match)
    store.seal(match)
    end = store.hand_over(match, 0, bot=True)["next_index"]
    for seat in (0, 3):
        assert list(map(json.loads, memory.recent(match, seat, 1))) == store.updates(match, seat, 1)
        for start in range(end + 1):
            assert memory.recent(match, seat, start) in ([], store._reader.updates(match, seat, start))
        assert memory.recent(match, seat, 1) == [
            json.dumps(update, separators=(",", ":"), sort_keys=True).encode()
            for update in store.updates(match, seat, 1)
        ]


def test_a_connection_lost_while_idle_is_replaced(tmp_path, postgres):
    url = make_url(postgres).set(drivername="postgresql+psycopg")
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    with Store(tmp_path, postgres) as store:
        match = store.create("holdem", ["a", "b"])["match"]
        engine = create_engine(url)
        with engine.connect() as connection:
            assert connection.exec_driver_sql(f"SELECT pg_terminate_backend(pid, 5000) {others}").all()
        engine.dispose()
        assert store.lock(match)["phase"] == "commit"
