import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from fairdeal import IllegalStep, InputError, Player, Seat, verify
from fairdeal.dealer.journal import read_journal
from fairdeal.service import NotFound, Store, StoreError, schema


class Hand:
    """Two players at a short-deck table."""

    def __init__(self, store, seats=("a", "b"), **settings):
        self.store = store
        self.match = store.create("short-deck", seats, **settings)["match"]
        self.players = [Player(0), Player(1)]
        self.receipts = ["", ""]

    def answer(self, *seats):
        for seat in seats:
            player = self.players[seat]
            reply = player.receive(self.store.updates(self.match, seat, player.status.next_index))
            self.receipts[seat] += reply.save
            for message in reply.send:
                self.store.receive(self.match, seat, message)
        return self

    def deal(self):
        self.store.lock(self.match)
        return self.answer(0, 1, 0, 1)

    def finish(self):
        self.store.move(self.match, 1, "fold", auto=True)
        self.store.close(self.match)
        return self.answer(0, 1)

    def verdict(self, seat=0):
        return verify(self.store.export(self.match, seat), self.receipts[seat]).verdict

    @property
    def phase(self):
        return self.store.status(self.match)["phase"]


def test_a_match_goes_on_in_another_store_at_every_step(store, tmp_path, database):
    hand = Hand(store)
    for step in (hand.deal, hand.finish, lambda: hand.store.lock(hand.match)):
        with Store(tmp_path / "data", database) as hand.store:
            step()
    hand.store = store
    assert hand.answer(0, 1, 0, 1).finish().verdict() == "verified"
    assert store.export(hand.match, 1) == store.export(hand.match, 1)


def test_a_repeated_request_gets_the_same_answer(store):
    first = store.create("short-deck", ["a", "b"], request_id="new")
    assert store.create("short-deck", ["a", "b"], request_id="new") == first
    with pytest.raises(IllegalStep, match="different request"):
        store.create("holdem", ["a", "b"], request_id="new")
    hand = Hand(store).deal()
    flop = store.move(hand.match, None, "stage", request_id="flop")
    turn = store.move(hand.match, None, "stage")
    assert store.move(hand.match, None, "stage", request_id="flop") == flop
    assert store.status(hand.match) == turn != flop
    with pytest.raises(IllegalStep, match="different request"):
        store.abort(hand.match, request_id="flop")


def test_threads_that_race_make_one_step(store):
    hand = Hand(store).deal()
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: store.move(hand.match, None, "stage", request_id="x"), range(8)))
    assert answers == [answers[0]] * 8 and answers[0] == store.status(hand.match)


def test_an_illegal_step_changes_nothing(store):
    hand = Hand(store).deal()
    before = store.status(hand.match)
    with pytest.raises(IllegalStep):
        store.move(hand.match, 0, "show", store.hand(hand.match, 1))
    with pytest.raises(NotFound):
        store.updates(hand.match, 5)
    with pytest.raises(NotFound):
        store.status("\0")
    assert store.status(hand.match) == before
    assert hand.finish().verdict() == "verified"


def test_the_rosters_bots_are_not_waited_for(store):
    hand = Hand(store, [Seat("a"), Seat("b", bot=True)])
    store.lock(hand.match)
    assert hand.answer(0, 0).phase == "play"
    assert hand.finish().verdict() == "verified"


def run_clock(store, clock, seconds):
    for _ in range(seconds):
        clock[0] += 1
        store.enforce_deadlines()


def test_deadlines_let_a_table_go_on_without_a_silent_seat(store, clock):
    hand = Hand(store, commit_seconds=5, reveal_seconds=3)
    store.enforce_deadlines()
    store.lock(hand.match)
    run_clock(store, clock, 4)
    assert hand.answer(0).phase == "commit"
    run_clock(store, clock, 1)
    assert hand.phase == "reveal"
    run_clock(store, clock, 3)
    assert hand.phase == "play"


@pytest.mark.parametrize("restart", [False, True])
def test_downtime_does_not_count_against_a_player(store, clock, tmp_path, database, restart):
    hand = Hand(store, commit_seconds=5)
    store.lock(hand.match)
    run_clock(store, clock, 5)
    clock[0] += 0.5 if restart else 3600
    with Store(tmp_path / "data", database) as again:
        keeper = again if restart else store
        run_clock(keeper, clock, 5)
        assert hand.phase == "commit"
        run_clock(keeper, clock, 1)
        assert hand.phase == "play"


def test_a_purge_removes_secrets_and_keeps_bundles(store):
    done, abandoned = Hand(store).deal().finish(), Hand(store).deal()
    assert store.purge(1) == 0
    assert store.purge(0) == 2
    with store._database.reading() as connection:
        assert connection.execute(schema.steps.select()).all() == []
    assert (done.verdict(0), done.verdict(1), abandoned.verdict()) == ("verified", "verified", "incomplete")
    with pytest.raises(IllegalStep, match="retired"):
        store.lock(done.match)


def test_a_new_key_takes_over_and_old_matches_go_on(store, tmp_path, database):
    hand, old = Hand(store).deal(), store.dealer_key
    new = store.rotate()
    with Store(tmp_path / "data", database) as hand.store:
        assert hand.store.create("holdem", ["a", "b"])["dealer_key"] == new != old
        assert (
            verify(hand.finish().store.export(hand.match, 0), hand.receipts[0], dealer_key=old).verdict
            == "verified"
        )


def test_another_storage_key_is_refused(store, tmp_path, database):
    with pytest.raises(StoreError, match=r"another storage\.key"):
        Store(tmp_path / "other", database or f"sqlite:///{tmp_path}/data/dealer.sqlite3")


def test_migrations_run_once_and_a_newer_schema_is_refused(store, tmp_path, database, monkeypatch):
    hand, ran = Hand(store).deal(), []
    with monkeypatch.context() as later:
        later.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ran.append])
        for _ in range(2):
            with Store(tmp_path / "data", database) as upgraded:
                assert upgraded.status(hand.match)["phase"] == "play"
    assert len(ran) == 1
    with pytest.raises(StoreError, match="version 3"):
        Store(tmp_path / "data", database)


def test_nothing_secret_is_in_the_clear(tmp_path):
    with Store(tmp_path) as store:
        hand = Hand(store).deal().finish()
        store.export(hand.match, 0)
        with store._database.reading() as connection:
            rows = connection.execute(schema.steps.select()).all()
        journal = "".join(store._folder.unseal(hand.match, f"step {row.number}", row.sealed) for row in rows)
    (secret,) = [record["secret"] for record in read_journal(journal) if record.get("secret")]
    content = (tmp_path / "dealer.sqlite3").read_bytes()
    assert hand.match.encode() in content
    assert not any(
        word in content for word in (secret.encode(), bytes.fromhex(secret), b"notes", b"positions")
    )
    if os.name == "posix":
        assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}


@pytest.mark.parametrize("how", ["command", "copy"])
def test_a_restored_backup_never_signs_a_second_history(tmp_path, how):
    data, saved = tmp_path / "data", tmp_path / "saved"
    with Store(data) as store:
        hand = Hand(store).deal().finish().deal()
        store.backup(saved)
        with pytest.raises(InputError, match="already exists"):
            store.backup(saved)
    if how == "copy":
        shutil.copy(data / "dealer.sqlite3", saved)
    with Store(data) as hand.store:
        hand.finish()
    shutil.copy(saved, data / "dealer.sqlite3")
    if how == "command":
        next(data.glob("last-step-*")).unlink()
    with Store(data) as store:
        with pytest.raises(StoreError, match="second history"):
            store.abort(hand.match)
        assert store.recover() == 1
        with pytest.raises(IllegalStep, match="retired"):
            store.abort(hand.match)
        assert verify(store.export(hand.match, 0), hand.receipts[0], deal=1).verdict == "verified"
        assert Hand(store).deal().finish().verdict() == "verified"


def test_a_changed_record_is_noticed(tmp_path):
    with Store(tmp_path) as store:
        hand = Hand(store).deal()
    with sqlite3.connect(tmp_path / "dealer.sqlite3") as connection:
        connection.execute("UPDATE fairdeal_steps SET number = 99 WHERE number = 2")
    connection.close()
    with Store(tmp_path) as store, pytest.raises(StoreError, match="damaged"):
        store.abort(hand.match)


@pytest.mark.parametrize("address", ["mysql://u:hunter2@host/db", "hunter2", "sqlite://"])
def test_a_bad_address_is_refused_without_repeating_it(tmp_path, address):
    with pytest.raises(InputError, match="must be a URL") as error:
        Store(tmp_path, address)
    assert "hunter2" not in str(error.value)
