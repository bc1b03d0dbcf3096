"""Steps of several matches in one transaction. None may harm or hold up another."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from fairdeal import IllegalStep
from fairdeal.service import Store, StoreError, asking
from fairdeal.service.changes import Changes
from fairdeal.service.records import MatchRow
from fairdeal.service.stepping import Job
from tests.service.nearby import ok, serving, until
from tests.service.tables import Table
from tests.service.test_restores import Site, refuses, start


def together(store, *asked):
    return store._stepper.step_together([step.job(store._folder, match, None) for match, step in asked])


def test_a_refusal_or_a_fault_is_one_steps_alone(store):
    tables = [Table(store).deal() for _ in range(4)]
    before, commits = [table.status for table in tables], []
    event.listen(store._database._engine, "commit", commits.append)
    fold = asking.move(0, "fold", auto=True)
    jobs = [
        step.job(store._folder, t.match, None)
        for t, step in zip(tables, (fold, asking.lock(), fold), strict=False)
    ]
    faulty = Job(tables[3].match, None, lambda dealer, _: dealer.abort() and 1 / 0)
    first, refused, third, fault = store._stepper.step_together([*jobs, faulty])
    assert isinstance(refused, IllegalStep) and isinstance(fault, ZeroDivisionError) and len(commits) == 1
    assert [table.status for table in tables] == [first.status, before[1], third.status, before[3]]
    assert first.status != before[0]
    for table in (tables[0], tables[3]):
        assert table.verdicts() == {"verified"}


def test_a_failed_transaction_stores_and_tells_nothing(store, monkeypatch):
    tables, told, write = [Table(store).deal() for _ in range(2)], [], Changes.write
    store._listen(told.append)

    def fail(changes, connection):
        write(changes, connection)
        raise OSError

    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(Changes, "write", fail)
        together(store, *((table.match, asking.abort()) for table in tables))
    assert not told
    assert [table.verdicts() for table in tables] == [{"verified"}] * 2


def test_a_step_that_would_wait_is_left_to_be_made_alone(store, tmp_path, database):
    ready, cold, behind, held, locked = (start(store) for _ in range(5))
    store._stepper.dealers.forget(cold)
    with Store(tmp_path / "data", database) as other, ThreadPoolExecutor(1) as pool:
        other.hand_over(behind, 0, bot=True)
        asked = [(match, asking.lock()) for match in (ready, cold, behind, held, "no such match")]
        with store._stepper.dealers.holding(held):
            made, *rest = pool.submit(together, store, *asked).result(20)
        assert made.status["phase"] == "commit" and rest == [None] * 4
        if database:
            with other._database.writing() as connection:
                MatchRow.find(connection, locked, lock=True)
                assert together(store, (locked, asking.lock())) == [None]
    assert {store.lock(match)["deal"] for match in (cold, behind, held, locked)} == {1}


def test_one_mark_guards_all_the_steps_of_its_transaction(tmp_path):
    site = Site(tmp_path, None)
    with site.machine() as store:
        asked, old = [(start(store), asking.lock()) for _ in range(3)], site.dump()
        assert all(together(store, *asked))
        site.restore(old)
        refuses(store)
        assert all(isinstance(outcome, StoreError | None) for outcome in together(store, *asked))
        assert {store.status(match)["deal"] for match, _ in asked} == {0}


def test_requests_that_come_together_share_a_transaction(tmp_path, monkeypatch):
    with Store(tmp_path) as store, serving(store, tmp_path) as api, ThreadPoolExecutor(6) as pool:
        matches, sizes, real = [start(store) for _ in range(5)], [], store._stepper.step_together

        def counted(jobs):
            until(lambda: sizes or len(jobs) + len(api.service._batches._queue) == 6)
            sizes.append(len(jobs))
            return real(jobs)

        monkeypatch.setattr(store._stepper, "step_together", counted)
        answers = list(pool.map(lambda match: api.post(f"/v1/matches/{match}/lock"), [*matches, matches[0]]))
        assert sorted(answer.status_code for answer in answers) == [200] * 5 + [409]
        assert sum(sizes) == 6 and len(sizes) <= 3
        assert {ok(api.get(f"/v1/matches/{match}"))["deal"] for match in matches} == {1}


@pytest.mark.parametrize("game", ["guandan", "blackjack", "mahjong-xueliu"])
def test_a_dropped_deal_is_freed_with_no_collection(tmp_path, game):
    with Store(tmp_path) as store:
        match = store.create(game, list("abcd"))["match"]
        store.lock(match)
        store.seal(match)
        with store._stepper.dealers.holding(match) as kept:
            parts = [weakref.ref(part) for part in (kept.dealer._current, kept.dealer._current.log.table)]
        gc.disable()
        try:
            store._stepper.dealers.forget(match)
            assert [part() for part in parts] == [None, None]
        finally:
            gc.enable()
