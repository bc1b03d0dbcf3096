"""Whatever dies or fails, at whichever step: the match goes on, verifies, and yields no evidence."""

import shutil
import time
from contextlib import closing, contextmanager
from functools import partial

import pytest
from sqlalchemy import func, select
from sqlalchemy.engine.default import DefaultDialect

from fairdeal import InputError
from fairdeal.files.writing import append_lines
from fairdeal.player import receipt_file
from fairdeal.service import Store, StoreError, schema
from tests.service.faults import Proxy, die, files_limited_to, killed
from tests.service.rehearsal import Rehearsal
from tests.service.serving import Served
from tests.support import exhaustive_except

EACH_DATABASE = exhaustive_except(["sqlite", "postgres"], "sqlite")
GAMES = exhaustive_except(["play_holdem", "play_xueliu", "play_fresh_draw"], "play_holdem")


class Faulty(Rehearsal):
    """Each write fails before its commit, then perhaps after it, and is then repeated."""

    fail_after_commit = None

    def perform(self, request):
        before = self.rows()
        self.fail_before_commit(request)
        assert self.rows() == before
        self.witness()
        if self.fail_after_commit is None:
            return self.ask(request)
        self.fail_after_commit(request)
        stored = self.rows()
        assert stored != before
        self.witness()
        answer = self.ask(request)
        assert self.rows() == stored
        return answer

    def rows(self):
        tables = (schema.matches, schema.steps, schema.exports)
        with self.opened() as store, store._database.reading() as connection:
            return [connection.scalar(select(func.count()).select_from(table)) for table in tables]


class Restarting(Rehearsal):
    """No store stays open, so that each request meets a restarted dealer, and a child inherits none."""

    def __init__(self, folder, database):
        super().__init__(folder)
        self.opened = partial(Store, folder / "data", database)


@pytest.mark.exhaustive
@pytest.mark.parametrize("play", ["play_fresh_draw", "play_xueliu"])
def test_hidden_moves_and_a_second_batch_survive_a_restart_at_every_step(tmp_path, play):
    getattr(Restarting(tmp_path, None), play)().judge()


def die_at_commit(after):
    """For a child only: its next commit is its end."""
    commit = DefaultDialect.do_commit
    DefaultDialect.do_commit = (lambda *args: die(commit(*args))) if after else die


class KilledDealer(Faulty, Restarting):
    def fail_before_commit(self, request, after=False):
        def work(_):
            store = self.opened()
            die_at_commit(after)
            request(store)

        killed(work)

    def fail_after_commit(self, request):
        self.fail_before_commit(request, after=True)


@pytest.mark.parametrize("play", GAMES)
@pytest.mark.parametrize("database", EACH_DATABASE, indirect=True)
def test_the_dealer_is_killed_before_and_after_every_commit(tmp_path, database, play):
    table = KilledDealer(tmp_path, database)
    getattr(table, play)().judge()
    assert {"create", "lock", "receive", "close", "export"} <= set(table.performed)


@pytest.mark.parametrize("after", [False, True])
def test_the_dealer_is_killed_while_it_makes_its_tables(tmp_path, database, after):
    killed(lambda _: (die_at_commit(after), Store(tmp_path / "data", database)))
    with Store(tmp_path / "data", database) as store:
        Rehearsal(tmp_path, store).play_holdem().judge()


class KilledPlayer(Restarting):
    """At each turn a player dies before saving, then while saving, then after it, and then comes back."""

    torn = 0

    def turn(self, seat, act):
        path = self.receipt(seat)

        def die_having_written(part, _):
            def append(path, lines):
                append_lines(path, lines[part])
                if lines:
                    die()

            receipt_file.append_lines = append
            die(act(path))

        killed(partial(die_having_written, slice(0)))
        killed(partial(die_having_written, slice(-20)))
        self.torn += not path.read_text().endswith("\n")
        sent = killed(lambda tell: die(tell(act(path)[1].send)))
        assert super().turn(seat, act) == sent
        return sent


@pytest.mark.parametrize("play", GAMES)
@pytest.mark.parametrize("database", EACH_DATABASE, indirect=True)
def test_a_player_is_killed_before_during_and_after_every_save(tmp_path, database, play):
    table = KilledPlayer(tmp_path, database)
    getattr(table, play)().judge()
    assert table.torn >= 9


class FullReceiptDisk(Rehearsal):
    def turn(self, seat, act):
        path = self.receipt(seat)
        room = files_limited_to(50 + (path.stat().st_size if path.exists() else 0))
        with pytest.raises(InputError, match=f"{path.name}: it cannot be written"), room:
            act(path)
        return super().turn(seat, act)


def test_the_players_disk_is_full_at_every_save(tmp_path, store):
    FullReceiptDisk(tmp_path, store).play_holdem().judge()


class FullDisk(Faulty):
    """The store stays open, so it must forget each step that it made and could not keep."""

    def fail_before_commit(self, request):
        with pytest.raises(StoreError, match=r"the database cannot be used: .*(disk|space)"), self.full():
            request(self.dealer)

    def full(self):
        # There is room for part of the transaction, which leaves a torn write behind.
        with self.dealer._database.reading() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        return files_limited_to(6_000)


class FullPostgres(FullDisk):
    """The server's disk is not the test's to fill, so a trigger raises its error when the commit starts."""

    @contextmanager
    def full(self):
        tables = (schema.steps.name, schema.exports.name)
        with self.dealer._database.writing() as connection:
            connection.exec_driver_sql(
                "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full "
                "USING MESSAGE = 'could not extend file: No space left on device'; END $$"
            )
            for table in tables:
                connection.exec_driver_sql(
                    f"CREATE CONSTRAINT TRIGGER no_room AFTER INSERT ON {table} INITIALLY DEFERRED "
                    "FOR EACH ROW EXECUTE FUNCTION no_room()"
                )
        try:
            yield
        finally:
            with self.dealer._database.writing() as connection:
                connection.exec_driver_sql("DROP FUNCTION no_room CASCADE")


def test_the_dealers_disk_is_full_at_every_step(tmp_path, store, database):
    (FullPostgres if database else FullDisk)(tmp_path, store).play_holdem().judge()


class LostConnection(Faulty):
    def fail_before_commit(self, request, cut="before"):
        self.proxy.cut = cut
        with pytest.raises(StoreError, match="the database cannot be used"):
            request(self.dealer)
        assert self.proxy.cut is None

    def fail_after_commit(self, request):
        self.fail_before_commit(request, "after")


@pytest.mark.parametrize("play", exhaustive_except(["play_holdem", "play_fresh_draw"], "play_holdem"))
def test_the_connection_is_lost_before_and_after_every_commit(tmp_path, postgres, play):
    with closing(Proxy(postgres)) as proxy, Store(tmp_path / "data", proxy.url) as store:
        table = LostConnection(tmp_path, store)
        table.proxy = proxy
        getattr(table, play)().judge()


def test_a_dealer_that_did_lose_a_step_would_be_caught(tmp_path):
    table = Restarting(tmp_path, None)
    table.create("holdem", 2)
    table.deal()
    shutil.copytree(tmp_path / "data", tmp_path / "earlier")
    table.step("move", None, "stage")
    assert table.evidence() is None
    table.opened = partial(Store, tmp_path / "earlier")
    table.step("abort")
    assert table.evidence().result.holds


def restart(service, downtime=0):
    service.kill()
    time.sleep(downtime)
    service.launch()
    service.ready()


class KilledService(Rehearsal):
    kills = ()

    def perform(self, request):
        answer = self.ask(request)
        if len(self.performed) in self.kills:
            self.witness()
            restart(self.dealer)
            assert self.ask(request) == answer
        return answer


# The kills follow the first commitment, the last reveal and the flop; or a draw's move and lock, its seal,
# and its reveals.
@pytest.mark.parametrize(("play", "kills"), [("play_holdem", (2, 5, 6)), ("play_fresh_draw", (6, 8, 10))])
@pytest.mark.parametrize("database", EACH_DATABASE, indirect=True)
@pytest.mark.exhaustive
def test_the_service_is_killed_in_the_middle_of_a_deal(tmp_path, database, play, kills):
    with Served(tmp_path / "data", database) as service:
        table = KilledService(tmp_path, service.ready())
        table.kills = kills
        getattr(table, play)().judge()


@pytest.mark.exhaustive
def test_a_deadline_survives_the_kill_and_downtime_does_not_count(tmp_path, database):
    with Served(tmp_path / "data", database) as service:
        table = Rehearsal(tmp_path, service.ready())
        table.create("holdem", 3, commit_seconds=3)
        table.step("lock")
        table.follow(0)
        restart(service, downtime=3)
        # Seat 1 comes after the first deadline, and is still in time. Seat 2 stays silent.
        table.follow(1)
        (seal,) = service.updates(table.match, 0, start=2, wait=20)
        assert [item["seat"] for item in seal["entry"]["commitments"]] == [0, 1]
        table.mix()
        table.move(0, "fold")
        table.move(1, "fold")
        table.finish()
        table.judge(silent=[2])


def test_the_service_answers_503_on_a_full_disk_and_then_goes_on(tmp_path, postgres):
    with Served(tmp_path / "data", postgres) as service:
        table = Rehearsal(tmp_path, service.ready())
        table.create("holdem", 2)
        table.deal()
        before, flop = table.witness(), (f"/{table.match}/moves", {"seat": None, "action": "stage"}, "flop")
        with Store(tmp_path / "data", postgres) as store, FullPostgres(tmp_path, store).full():
            refused = service.send(*flop)
        assert refused.status_code == 503
        assert refused.json()["error"]["message"]
        assert table.witness() == before
        assert service.send(*flop).json() == table.witness() != before
        table.move(0, "fold")
        table.finish()
        table.judge()
