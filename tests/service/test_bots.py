"""Nobody waits for a bot's commitment, however the bot came by its seat."""

import json

from fairdeal import Seat
from fairdeal.service import Store, schema
from tests.service.tables import Table


def test_a_seat_handed_over_between_deals_is_not_waited_for_until_it_is_handed_back(
    store, tmp_path, database
):
    table = Table(store)
    match = table.match
    store.hand_over(match, 1, bot=True)
    for _ in range(2):
        with Store(tmp_path / "data", database) as other:
            assert other.lock(match)["waiting"] == table.status["waiting"] == [0]
            table.answer(0, 0)
            assert other.move(match, None, "toss")["waiting"] == [0]
            table.answer(0, 0)
            assert other.close(match)["phase"] == "lock"
    store.hand_over(match, 1, bot=False)
    assert store.lock(match)["waiting"] == [0, 1]


def test_a_hand_over_in_a_deal_ends_the_wait_and_lasts(store):
    table = Table(store, "abc")
    match = table.match
    store.lock(match)
    table.answer(0)
    assert store.hand_over(match, 1, bot=True)["waiting"] == [2]
    assert store.hand_over(match, 1, bot=False)["waiting"] == [1, 2]
    store.hand_over(match, 1, bot=True)
    status = store.hand_over(match, 2, bot=True)
    assert (status["phase"], status["waiting"]) == ("reveal", [0])
    store.abort(match)
    assert store.lock(match)["waiting"] == [0]


def test_a_bots_seat_that_commits_in_time_is_taken_and_must_reveal(store):
    table = Table(store)
    store.hand_over(table.match, 1, bot=True)
    store.lock(table.match)
    table.answer(1, 0, 0)
    assert (table.status["phase"], table.status["waiting"]) == ("reveal", [1])
    assert table.mix().verdicts() == {"verified"}


def test_the_rosters_bot_is_left_out_until_a_player_gets_its_seat(store):
    match = store.create("short-deck", [Seat("a"), Seat("b", bot=True)])["match"]
    assert store.lock(match)["waiting"] == [0]
    assert store.hand_over(match, 1, bot=False)["waiting"] == [0, 1]


def test_a_hand_over_that_version_1_stored_is_found(store):
    match = store.create("short-deck", [Seat("a"), Seat("b"), Seat("c", bot=True)])["match"]
    store.lock(match)
    store.hand_over(match, 1, bot=True)
    store.abort(match)
    store.lock(match)
    as_version_1 = json.dumps(store._row(match).status)
    assert "bots" not in as_version_1
    with store._database.writing() as connection:
        connection.execute(schema.matches.update(), {"status": as_version_1})
    assert store.status(match)["waiting"] == [0, 1]
    store.abort(match)
    assert store.lock(match)["waiting"] == [0]
