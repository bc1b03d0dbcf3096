"""What the store tells the operator's engine, and how it waits for the cards."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import pytest

from fairdeal import Dealer, IllegalStep, InputError, Seat
from fairdeal.games import GAMES
from fairdeal.service import Store, records, schema
from tests.service.nearby import until
from tests.service.tables import Table, hands_after
from tests.support import ROOT, exhaustive_except


def routes(answer):
    return [(each["source"], each["target"], each["target_seat"]) for each in answer["moved"]]


def bots(count):
    return [Seat(str(seat), bot=True) for seat in range(count)]


@pytest.mark.parametrize("game", exhaustive_except(GAMES, "house-mahjong"))
def test_a_lock_among_bots_deals_at_once_and_tells_what_the_library_does(tmp_path, game):
    with Store(tmp_path) as store:
        seats = bots(GAMES[game].least_seats)
        match = store.create(game, seats)["match"]
        answer = store.lock(match, wait=0)
        with store._database.reading() as connection:
            journal = records.read_deal(connection, store._folder, match, 1)
        dealer = Dealer.restore(store._folder.current_key(), journal)
    assert answer["phase"] == "play"
    for name, events in (("moved", dealer.moved_since()), ("rolled", dealer.rolled_since())):
        assert answer[name] == json.loads(json.dumps([asdict(event) for event in events]))
    held = {seat: sorted(dealer.hand(seat)) for seat in range(len(seats)) if dealer.hand(seat)}
    assert hands_after(answer["moved"]) == held


def test_each_step_tells_only_what_it_moved(store):
    table = Table(store)
    assert routes(store.lock(table.match, wait=0)) == []
    table.answer(0)
    assert routes(store.seal(table.match, wait=0)) == []
    dealt = store.order(table.match, wait=0)
    assert routes(dealt) == [("stock", "hand", 0), ("stock", "hand", 1)]
    card = dealt["moved"][1]["cards"][0]
    changed = store.move(table.match, 1, "change", [card], auto=True, wait=0)
    assert routes(changed) == [("hand", "muck", None)] and changed["moved"][0]["cards"] == [card]
    drawn = store.seal(table.match, wait=0)
    assert routes(drawn) == [("stock", "hand", 1)]
    assert store.moved(table.match)["moved"] == dealt["moved"] + changed["moved"] + drawn["moved"]
    assert store.moved(table.match, changed["next_index"])["moved"] == drawn["moved"]


def test_a_caller_that_does_not_ask_for_the_cards_can_pass_every_answer_on(store):
    table = Table(store)
    answers = [store.lock(table.match), store.seal(table.match)]
    answers += [store.move(table.match, 0, "draw", auto=True), store.seal(table.match)]
    assert len(store.moved(table.match)["moved"]) == 3
    assert all(answer.keys() == table.status.keys() for answer in answers)


@pytest.mark.parametrize("elsewhere", exhaustive_except([False, True], True))
def test_a_wait_ends_with_the_cards(store, tmp_path, database, elsewhere):
    table = Table(store)
    with Store(tmp_path / "data", database) as other, ThreadPoolExecutor() as pool:

        def waited(name, *args):
            call = pool.submit(getattr(other if elsewhere else store, name), table.match, *args, wait=20)
            until(lambda: table.status["phase"] == "commit")
            table.mix()
            return call.result(15)

        moved = waited("lock")["moved"]
        assert hands_after(moved) == table.hands()
        changed = waited("receive", 0, table.makes(0, "change", table.players[0].hand))
        assert routes(changed) == [("hand", "muck", None), ("stock", "hand", 0)]
        assert hands_after(moved + changed["moved"]) == table.hands()
        tossed = waited("move", None, "toss")
        assert (tossed["moved"], [each["name"] for each in tossed["rolled"]]) == ([], ["coin"])
        assert waited("move", None, "burn")["batch"] == 4
        # One card is left for this move, so it takes a batch for that card and then a reshuffle.
        burned = waited("move", None, "burn")
        assert (burned["phase"], burned["batch"], len(burned["moved"][-1]["cards"])) == ("play", 6, 5)
    assert table.verdicts() == {"verified"}


def test_a_wait_that_wakes_late_tells_nothing_of_later_moves(store, monkeypatch):
    table = Table(store).deal()

    def meanwhile(*_):
        # The draw's steps then fill more than one page of the search for its end.
        for _ in range(40):
            store.hand_over(table.match, 1, bot=False)
        table.mix()
        store.move(table.match, 1, "draw", auto=True)
        table.mix()

    monkeypatch.setattr(store._stepper.dealers, "await_entry", meanwhile)
    answer = store.move(table.match, 0, "draw", auto=True, wait=20)
    assert (routes(answer), answer["phase"], answer["batch"]) == ([("stock", "hand", 0)], "play", 2)
    assert routes(store.moved(table.match, answer["next_index"])) == [("stock", "hand", 1)]


@pytest.mark.parametrize(("end", "phase"), [("abort", "lock"), ("recover", "retired")])
def test_a_wait_ends_when_no_cards_can_come(store, monkeypatch, end, phase):
    table = Table(store)
    ends = [store.recover if end == "recover" else lambda: store.abort(table.match)]
    monkeypatch.setattr(store._stepper.dealers, "await_entry", lambda *_: ends.pop()())
    answer = store.lock(table.match, wait=20)
    assert (answer["phase"], answer["moved"]) == (phase, [])


def test_a_repeat_tells_the_same_after_later_steps_deals_and_a_restart(store, tmp_path, database):
    table = Table(store).deal()
    match, card = table.match, table.players[0].hand[:1]

    def change(store, wait=0):
        return store.move(match, 0, "change", card, auto=True, request_id="change", wait=wait)

    def draw(store, wait=0):
        return store.move(match, 1, "draw", auto=True, request_id="draw", wait=wait)

    begun = change(store)
    assert routes(change(store, wait=0.01)) == routes(begun) == [("hand", "muck", None)]
    table.mix()
    changed = change(store, wait=20)
    assert routes(changed) == [("hand", "muck", None), ("stock", "hand", 0)]
    assert draw(store, wait=0.01)["phase"] == "commit"
    table.mix()
    drawn = draw(store, wait=20)
    assert routes(drawn) == [("stock", "hand", 1)]
    for later in (lambda: store.move(match, 0, "pass", auto=True), lambda: store.close(match), table.deal):
        later()
        with Store(tmp_path / "data", database) as restarted:
            for each in (store, restarted):
                assert (change(each), change(each, wait=5)) == (begun, changed)
                assert draw(each) == draw(each, wait=5) == drawn
    assert hands_after(store.moved(match)["moved"]) == table.hands()


def test_no_card_is_in_the_clear_in_the_database(store):
    table = Table(store).deal()
    message = table.makes(0, "change", table.players[0].hand)
    assert "card-" in json.dumps(store.receive(table.match, 0, message, wait=0.01))
    table.mix()
    with store._database.reading() as connection:
        steps = connection.execute(schema.steps.select()).all()
        (match,) = connection.execute(schema.matches.select()).mappings()
    # The header is public, and lists the whole deck.
    stored = repr([steps, {**match, "header": None}])
    assert table.match in stored and not any(word in stored for word in ("card-", "muck", "moved"))


def test_a_version_1_database_keeps_its_answers_and_tells_what_moves(tmp_path):
    folder = shutil.copytree(ROOT / "tests/release/v1/sqlite", tmp_path / "old")
    answers = json.loads((folder / "answers.json").read_text())
    match = answers["create"]["match"]
    with Store(folder / "data") as store:
        dealt = store.order(match, wait=0)
        assert hands_after(dealt["moved"]) == {seat: sorted(store.hand(match, seat)) for seat in (0, 1)}
        assert store.lock(match, request_id="second lock", wait=20) == answers["lock"]
        assert store.moved(match) == dealt


@pytest.mark.exhaustive
def test_bad_reads_and_waits_are_refused(store):
    table = Table(store)
    assert store.moved(table.match, wait=20) == {**table.status, "moved": [], "rolled": []}
    for wait in (-1, float("nan"), float("inf")):
        with pytest.raises(InputError, match="a wait is from 0"):
            store.lock(table.match, wait=wait)
    with pytest.raises(IllegalStep, match="no such entry"):
        store.moved(table.match, 2)
    table.deal()
    store.purge(0)
    with pytest.raises(IllegalStep, match="purged"):
        store.moved(table.match)


def test_a_seat_that_is_out_is_not_waited_for(store):
    table = Table(store, ["a", "b", Seat("c", bot=True)])
    store.lock(table.match)
    table.answer(0, 1, 0, 1)
    store.move(table.match, 0, "fold", auto=True)
    assert store.move(table.match, None, "toss")["waiting"] == [1]
    table.answer(1, 1)
    for seat in (1, 2):
        store.move(table.match, seat, "fold", auto=True)
        tossed = store.move(table.match, None, "toss", wait=0)
        assert (tossed["phase"], len(tossed["rolled"])) == ("play", 1)


def test_each_draw_has_its_own_deadlines(store, clock):
    table = Table(store, commit_seconds=5, reveal_seconds=3).deal()
    for _ in range(2):
        clock[0] += 100
        assert store.move(table.match, 0, "draw", auto=True)["deadline"] == clock[0] + 5
        clock[0] += 1
        table.answer(0, 1)
        assert table.status["deadline"] == clock[0] + 3
        assert table.mix().status["deadline"] is None


def test_a_caller_that_waits_enforces_its_own_matchs_deadlines(store):
    table, other = Table(store, commit_seconds=0.05), Table(store, commit_seconds=0.01)
    store.lock(other.match)
    assert len(store.lock(table.match, wait=20)["moved"]) == 2
    assert other.status["phase"] == "commit"


@pytest.mark.exhaustive
def test_only_the_time_that_somebody_waits_counts_against_a_seat(store, clock, tmp_path, database):
    table = Table(store, commit_seconds=5)
    store.lock(table.match)

    def phase_after_waiting(seconds):
        clock[0] += 3600
        with Store(tmp_path / "data", database) as command:
            for passed in (0, *[1] * seconds):
                clock[0] += passed
                phase = command.moved(table.match, wait=0.001)["phase"]
        return phase

    assert [phase_after_waiting(seconds) for seconds in (2, 2, 1)] == ["commit", "commit", "play"]
