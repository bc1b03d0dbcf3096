"""A step's work does not grow with its deal. Work is counted here, and benchmarks/service.py times it."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from fairdeal import Dealer, IllegalStep
from fairdeal.dealer import journal
from fairdeal.dealer.private_deal import PrivateDeal
from fairdeal.service import Store, dealers, reading, records
from fairdeal.service.folder import Folder
from tests.service.tables import Table
from tests.support import exhaustive_except


@pytest.fixture
def work(monkeypatch):
    """Counts the entries that any dealer takes, and the steps that are unsealed."""
    counts = Counter()

    def count(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args: counts.update([name]) or real(*args))

    count(PrivateDeal, "append")
    count(Folder, "unseal")
    return counts


def count_queries(store, work):
    def on_checkout(connection, *_):
        connection.set_progress_handler(lambda: work.update(["sqlite"]), 10)

    event.listen(store._database._engine, "checkout", on_checkout)


@pytest.mark.parametrize("draws", exhaustive_except([5, 300], 5))
def test_a_late_draw_takes_the_work_of_an_early_one(tmp_path, work, draws):
    with Store(tmp_path) as seats, Store(tmp_path) as engine:
        table = Table(seats).deal()
        match, stale = table.match, table.makes(1, "pass")

        def draw(number):
            """With its polls, a repeat, a read and the refusals, from two processes."""
            work.clear()
            begun = engine.move(match, None, "toss", request_id=f"toss {number}")
            table.mix()
            assert engine.move(match, None, "toss", request_id=f"toss {number}", wait=20)["rolled"]
            assert engine.moved(match, begun["next_index"])["rolled"]
            reveal = {"type": "reveal", "match": match, "deal": 1, "batch": begun["batch"], "value": "0" * 64}
            for refused in (
                lambda: engine.receive(match, 1, stale),
                lambda: seats.receive(match, 1, reveal),
                lambda: engine.lock(match),
                lambda: engine.move(match, 0, "burn"),
                lambda: engine.move(match, 0, "change", table.players[1].hand),
            ):
                with pytest.raises(IllegalStep):
                    refused()
            return work.copy()

        for store in (seats, engine):
            count_queries(store, work)
        _, early, *_, late = map(draw, range(draws))
        assert late.pop("sqlite") < 1.2 * early.pop("sqlite")
        assert late == early and early["unseal"]

        engine.close(match)
        work.clear()
        engine.lock(match)
        assert (work["append"], work["unseal"]) == (1, 0)
        with engine._stepper.dealers.holding(match) as kept:
            assert list(kept.dealer._deals) == [0, 2]


def test_seats_that_answer_at_once_cause_no_replay(store, work):
    table = Table(store, "abc").deal()
    work.clear()
    with ThreadPoolExecutor(3) as pool:
        for _ in range(3):
            store.move(table.match, None, "toss")
            for _ in ("commit", "reveal"):
                list(pool.map(table.answer, range(3)))
    # A toss logs a move, a lock, a seal, the reveals and a roll.
    assert work["append"] == 3 * 5


def test_a_repeated_hand_takes_no_write_lock_and_replays_nothing(store, work, monkeypatch):
    monkeypatch.setattr(dealers, "_MOST_AT_REST", 0)
    table = Table(store).deal()
    assert sorted(store.hand(table.match, 0)) == table.hands()[0]
    store.move(table.match, 0, "draw", auto=True)
    table.mix()
    store.close(table.match)
    monkeypatch.setattr(store._database, "writing", None)
    store.hand(table.match, 0).clear()
    work.clear()
    assert {seat: sorted(store.hand(table.match, seat)) for seat in (0, 1)} == table.hands()
    assert not work


def test_updates_are_signed_once_and_pages_join_up(store, work, monkeypatch):
    table = Table(store).deal()
    store.move(table.match, None, "toss")
    table.mix()
    with store._database.reading() as connection:
        saved = records.read_deal(connection, store._folder, table.match, 1)
    whole = Dealer.restore(store._folder.current_key(), saved).updates(1)
    sign = journal.sign_all
    monkeypatch.setattr(
        journal, "sign_all", lambda key, texts: work.update(sign=len(texts)) or sign(key, texts)
    )
    monkeypatch.setattr(reading, "MOST_UPDATES", 5)
    monkeypatch.setattr(reading, "_ENTRIES_A_QUERY", 2)
    starts = [3, *range(len(whole) + 1)]
    pages = [whole[start : start + 5] for start in starts]

    def read_all(reader):
        with ThreadPoolExecutor(3) as pool:
            return list(
                pool.map(lambda start: [*map(json.loads, reader.updates(table.match, 1, start))], starts)
            )

    reader = reading.Reader(store._stepper)
    assert read_all(reader) == pages
    work.clear()
    assert read_all(reader) == pages and not work

    monkeypatch.setattr(reading, "_MOST_SIGNED_BYTES", 2_000)
    forgetful = reading.Reader(store._stepper)
    assert read_all(forgetful) == pages and work["sign"] > len(whole)


@pytest.mark.exhaustive
def test_only_so_many_dealers_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(dealers, "_MOST_IN_PLAY", 2)
    monkeypatch.setattr(dealers, "_MOST_AT_REST", 1)
    with Store(tmp_path) as store:
        matches = [Table(store).match for _ in range(5)]
        for match in matches:
            store.lock(match)
        for match in matches[:2]:
            store.abort(match)
        assert set(store._stepper.dealers._all) == {matches[1], *matches[3:]}
        store.purge(0)
        assert not store._stepper.dealers._all
