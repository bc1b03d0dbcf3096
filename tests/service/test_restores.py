"""Whatever is restored, and whatever becomes of the guard, the dealer signs no second history."""

import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import create_engine, make_url

from fairdeal import IllegalStep
from fairdeal.service import Store, StoreError, guard, schema
from fairdeal.service.marks import MarkFile
from tests.service.faults import die, files_limited_to, killed
from tests.service.rehearsal import Rehearsal
from tests.service.serving import Served
from tests.support import exhaustive_except

SEATS = ["a", "b"]


class Site:
    """Machines that share the keys and one database, which can be dumped and restored."""

    def __init__(self, folder, database):
        self.folder, self.url = folder, database or f"sqlite:///{folder}/database"
        Store(folder / "keys", self.url).__exit__()

    def machine(self, name="one"):
        if not (self.folder / name).exists():
            shutil.copytree(self.folder / "keys", self.folder / name)
        return Store(self.folder / name, self.url)

    def guard_file(self, name="one"):
        (path,) = (self.folder / name).glob("last-step-*")
        return path

    def dump(self):
        with self._connection() as connection:
            return {table: connection.execute(table.select()).all() for table in schema._tables.sorted_tables}

    def restore(self, dump):
        with self._connection() as connection:
            for table, rows in dump.items():
                connection.execute(table.delete())
                if rows:
                    connection.execute(table.insert(), [row._asdict() for row in rows])

    @contextmanager
    def _connection(self):
        url = make_url(self.url)
        engine = create_engine(url.set(drivername="postgresql+psycopg") if url.host else url)
        with engine.begin() as connection:
            yield connection
        engine.dispose()


@pytest.fixture(params=exhaustive_except(["sqlite", "postgres"], "sqlite"))
def site(request, tmp_path, monkeypatch):
    monkeypatch.delenv("FAIRDEAL_GUARD", raising=False)
    return Site(tmp_path, request.getfixturevalue("postgres") if request.param == "postgres" else None)


def start(store):
    return store.create("short-deck", SEATS)["match"]


def refuses(store, words="second history"):
    with pytest.raises(StoreError, match=words):
        start(store)


@contextmanager
def read_only(folder):
    """Permission bits do not stop root, so this is a real read-only mount."""
    mount = ["mount", "--bind", "-o", "ro", folder, folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("this needs the right to mount")
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.mark.parametrize("used", exhaustive_except([False, True], True))
def test_nothing_is_signed_or_stored_on_a_read_only_folder(site, used):
    with site.machine("one" if used else "other") as store:
        match = start(store)
        store.lock(match)
        store.abort(match)
    site.machine().__exit__()
    before = site.dump()
    with read_only(site.folder / "one"), site.machine() as store:
        for sign in (
            store._check,
            lambda: start(store),
            lambda: store.lock(match),
            lambda: store.updates(match, 0),
            lambda: store.export(match, 0),
            lambda: store.purge(0),
        ):
            with pytest.raises(StoreError, match=r"last-step-.*Read-only file system.*FAIRDEAL_GUARD"):
                sign()
    assert site.dump() == before


@pytest.mark.exhaustive
def test_the_service_runs_on_read_only_keys_with_its_guard_elsewhere(site, monkeypatch):
    keys, elsewhere = site.folder / "keys", site.folder / "guard"
    shutil.rmtree(keys / "keys")
    elsewhere.mkdir()
    monkeypatch.setenv("FAIRDEAL_GUARD", str(elsewhere))
    old = site.dump()
    with read_only(keys):
        with Served(keys, site.url) as service:
            Rehearsal(site.folder, service.ready()).play_holdem().judge()
        site.restore(old)
        with Store(keys, site.url) as store:
            refuses(store)


@pytest.mark.exhaustive
def test_a_guard_that_moves_keeps_what_it_knew(site, monkeypatch):
    old = site.dump()
    with site.machine() as store:
        start(store)
    site.restore(old)
    monkeypatch.setenv("FAIRDEAL_GUARD", str(site.folder / "guard"))
    with site.machine() as store:
        refuses(store, "guard cannot be written")
        (site.folder / "guard").mkdir()
        refuses(store)


def test_a_step_whose_mark_fails_is_held_back_until_it_is_marked(site, monkeypatch):
    add, told = MarkFile.add, []

    def add_on_a_full_disk(*args, **named):
        with files_limited_to(0):
            return add(*args, **named)

    with site.machine() as store:
        match = start(store)
        store._listen(told.append)
        old = site.dump()
        with monkeypatch.context() as full:
            full.setattr(MarkFile, "add", add_on_a_full_disk)
            for send in (
                lambda: store.lock(match, request_id="lock"),
                lambda: store.lock(match, request_id="lock"),
                lambda: store.updates(match, 0),
                lambda: store.hand(match, 0),
                lambda: store.seal(match),
            ):
                with pytest.raises(StoreError, match="guard cannot be written"):
                    send()
        assert (told, store.status(match)["next_index"]) == ([], 2)
        assert store.lock(match, request_id="lock")["next_index"] == 2
        site.restore(old)
        refuses(store)


@pytest.mark.parametrize("read", exhaustive_except(["updates", "export"], "updates"))
@pytest.mark.parametrize("reader", exhaustive_except(["one", "other"], "one"))
def test_a_step_that_a_crash_left_unmarked_is_marked_by_its_reader(site, read, reader):
    with site.machine() as store:
        match = start(store)
        store.lock(match)
    old = site.dump()

    def die_before_marking(_):
        guard.Guard.note_steps = die
        site.machine().abort(match)

    killed(die_before_marking)
    with site.machine(reader) as store:
        assert getattr(store, read)(match, 0)
        site.restore(old)
        refuses(store)


def test_a_slow_steps_mark_does_not_replace_a_later_one(site, monkeypatch):
    with site.machine() as slow, site.machine() as quick:
        first, second, dumps = start(slow), start(slow), []
        note = slow._guard.note_steps

        def overtaken(*args):
            dumps.append(site.dump())
            quick.lock(second)
            note(*args)

        monkeypatch.setattr(slow._guard, "note_steps", overtaken)
        slow.lock(first)
        site.restore(dumps[0])
        refuses(quick)


@pytest.mark.exhaustive
def test_threads_leave_few_marks_and_raise_no_false_alarm(site):
    with site.machine() as store, ThreadPoolExecutor(8) as pool:

        def play(_):
            match = start(store)
            for bot in (True, False) * 10:
                store.hand_over(match, 0, bot=bot)

        list(pool.map(play, range(8)))
        assert len(store._guard._file.read()) <= 8


@pytest.mark.exhaustive
def test_a_machine_that_only_reads_keeps_few_marks(site, monkeypatch):
    monkeypatch.setattr(guard, "_MOST_MARKS", 2)
    with site.machine() as writer, site.machine("other") as reader:
        for _ in range(5):
            old = site.dump()
            reader.updates(start(writer), 0)
            assert len(reader._guard._file.read()) <= 2
            current = site.dump()
            site.restore(old)
            refuses(reader)
            site.restore(current)


@pytest.mark.parametrize(
    "damage",
    exhaustive_except(["empty", "cut", "digit", "zeros"], "digit"),
)
def test_a_damaged_guard_stops_the_dealer_until_it_is_recovered(site, damage):
    with site.machine() as store:
        store.recover()
        match = start(store)
    whole = site.guard_file().read_bytes()
    changed = {"empty": b"", "cut": whole[:30], "digit": whole.replace(b" 1\n", b" 0\n"), "zeros": bytes(99)}
    site.guard_file().write_bytes(changed[damage])
    with site.machine() as store:
        refuses(store, r"last-step-\w+ is damaged")
        with pytest.raises(StoreError, match="is damaged"):
            store.updates(match, 0)
        assert store.recover() == 1
        store.lock(start(store))


def test_a_mark_of_version_1_still_guards(site):
    with site.machine() as store:
        match = start(store)
        site.guard_file().write_text(f"1 {match} {2:012}\n")
        refuses(store)
        site.guard_file().write_text(f"1 {match} {1:012}\n")
        store.lock(match)


def test_one_recovery_serves_every_machine_and_another_harms_nothing(site, caplog):
    with site.machine() as one, site.machine("other") as other:
        lost, before = start(one), site.dump()
        one.lock(lost)
        other.abort(lost)
        site.restore(before)
        refuses(other)
        assert one.recover() == 1
        playing = start(one)
        assert other.recover() == 0
        other.lock(playing)
        assert (other.recover(), one.recover()) == (0, 0) and "--force" in caplog.text
        after = site.dump()
        one.seal(playing)
        other.abort(playing)

        # A machine that knows of neither recovery makes the last one.
        for dump, recovering in ((after, "other"), (before, "new")):
            site.restore(dump)
            refuses(one)
            refuses(other)
            with site.machine(recovering) as store:
                assert store.recover() == 1
            other.lock(start(one))
            with pytest.raises(IllegalStep, match="retired"):
                one.lock(lost)


@pytest.mark.exhaustive
def test_a_machine_that_has_only_seen_a_recovery_refuses_a_dump_from_before_it(site):
    with site.machine() as one, site.machine("other") as other:
        start(one)
        before = site.dump()
        assert one.recover() == 1
        other._check()
        site.restore(before)
        refuses(one)
        refuses(other)


@pytest.mark.exhaustive
def test_a_slow_clock_does_not_undo_a_recovery(site, clock):
    with site.machine() as store:
        before = site.dump()
        store.recover()
        start(store)
        site.restore(before)
        clock[0] -= 500
        store.recover()
        store.lock(start(store))


@pytest.mark.exhaustive
def test_a_restore_that_nobody_notices_is_recovered_by_force(site):
    with site.machine() as store:
        store.recover()
        match, old = start(store), site.dump()
        store.lock(match)
    site.restore(old)
    with site.machine("new") as new, site.machine() as store:
        assert (new.recover(), new.recover(force=True)) == (0, 1)
        assert store.status(match)["phase"] == "retired"
        store.lock(start(store))


@pytest.mark.exhaustive
def test_trying_a_backup_out_leaves_the_database_in_use_guarded_and_running(tmp_path):
    data, copy = tmp_path / "data", tmp_path / "copy"
    with Store(data) as store:
        match = start(store)
        store.lock(match)
        store.abort(match)
        store.backup(copy)
        with Store(data, f"sqlite:///{copy}") as trial:
            assert trial.recover() == 1 and trial.export(match, 0)
        store.lock(match)
        with closing(sqlite3.connect(data / "dealer.sqlite3")) as connection, connection:
            connection.execute("UPDATE fairdeal_matches SET steps = steps - 1")
        refuses(store)


def test_an_old_recovery_does_not_stand_in_for_a_new_one(site, clock):
    with site.machine() as store:
        store.recover()
        match, old = start(store), site.dump()
        store.lock(match)
    site.restore(old)
    clock[0] += 86_401
    with site.machine("new") as new:
        assert new.recover() == 1
