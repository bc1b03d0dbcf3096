"""Tables whose players come and go."""

import logging
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from sqlalchemy import Engine, event

from fairdeal import IllegalStep, InputError, Seat
from fairdeal.dealer import dealer
from fairdeal.service import NotFound, Store, StoreError
from fairdeal.service.room import seating, sittings
from tests.service.faults import die, killed
from tests.service.nearby import bearer, ok, serving, until
from tests.service.rooms import ODD_IDS, Room, front, occupants, rows, unpacked  # noqa: F401
from tests.service.serving import Served

# ruff: noqa: F811
exhaustive = pytest.mark.exhaustive


def test_a_newcomer_gets_nothing_of_the_seats_last_occupant(store, tmp_path):
    room = Room(store, tmp_path)
    room.seat("ann", "bo")
    first = room.play()
    room.seat("ann", "cy")
    second = room.play()
    assert [room.verified(room.sitting(player)) for player in ("ann", "bo", "cy")] == [2, 1, 1]
    assert list(unpacked(store.export_sitting(room.sitting("bo")))) == [f"{first}.seat-1.json"]
    assert list(unpacked(store.export_sitting(room.sitting("cy")))) == [f"{second}.seat-1.json"]


@exhaustive
def test_a_sitting_follows_its_player_from_seat_to_seat_until_they_leave(front, tmp_path):
    room = Room(front, tmp_path)
    first = room.seat("ann", "bo", "cy")
    room.play()
    assert room.seat("ann", "bo", "cy") == first
    assert front.seat("table", "holdem", occupants("ann", "bo", "cy")[::-1]) == first
    room.play([0, 2])
    swapped = room.seat("bo", None, "ann")
    room.play()
    assert [each["token"] for each in swapped["seats"]] == [first["seats"][n]["token"] for n in (1, 0)]
    with pytest.raises(IllegalStep, match="retired"):
        front.lock(first["match"])
    left = room.sitting("cy")
    back = room.seat("bo", "cy", "ann")
    room.play()
    assert room.sitting("cy") != left
    places = [{"match": each["match"], "seat": seat} for each, seat in ((first, 0), (swapped, 2), (back, 2))]
    ann = {"sitting": room.sitting("ann"), "table": "table", "player": "ann", "ended": False}
    for start in range(4):
        assert front.sitting(room.sitting("ann"), start) == {**ann, "matches": places[start:]}
    assert (front.sitting(left)["ended"], len(front.sitting(left)["matches"])) == (True, 1)
    assert [room.verified(each) for each in (*map(room.sitting, ("ann", "bo", "cy")), left)] == [4, 3, 1, 2]
    with pytest.raises(IllegalStep, match="no such match yet"):
        front.sitting(left, 2)
    for unknown in ("0" * 32, "nothing"):
        for ask in (front.sitting, front.export_sitting):
            with pytest.raises(NotFound):
                ask(unknown)


@exhaustive
def test_too_few_players_wait_and_an_empty_list_closes_the_table(front, store, tmp_path):
    room = Room(front, tmp_path)
    alone = room.seat("ann")
    ann = room.sitting("ann")
    assert (alone["match"], alone["dealer_key"], front.sitting(ann)["matches"]) == (
        None,
        store.dealer_key,
        [],
    )
    with pytest.raises(IllegalStep, match="no deal of the sitting"):
        front.export_sitting(ann)
    room.seat("ann", "bo")
    played = room.play()
    assert room.seat("ann") == alone
    assert front.status(played)["phase"] == "retired"
    # This match is never dealt in, although the devices have its header.
    assert room.seat("ann", "bo")["match"] not in (played, None)
    room.answer()
    assert not front.sitting(ann)["ended"]
    last = room.match
    assert room.seat() == {"table": "table", "match": None, "dealer_key": store.dealer_key, "seats": []}
    assert (front.sitting(ann)["ended"], front.status(last)["phase"]) == (True, "retired")
    assert room.verified(ann) == 1


@exhaustive
def test_a_change_in_mid_deal_is_refused_and_changes_nothing(front, store, tmp_path):
    room = Room(front, tmp_path)
    seating = room.seat("ann", "bo")
    room.deal()
    before = rows(store)
    for players, settings in [
        (("ann", "cy"), {}),
        (("bo", "ann"), {}),
        ((), {}),
        (("ann", "bo"), {"commit_seconds": 5}),
    ]:
        with pytest.raises(IllegalStep, match="between deals"):
            room.seat(*players, **settings)
    assert rows(store) == before
    assert room.seat("ann", "bo") == seating
    room.finish()
    assert room.seat("ann", "bo", commit_seconds=5)["match"] != seating["match"]


@exhaustive
def test_a_request_id_repeats_its_answer_and_never_undoes_a_later_seating(front, store, tmp_path):
    room = Room(front, tmp_path)
    first = room.seat("ann", "bo", request_id="one")
    second = room.seat("ann", "cy", request_id="two")
    before = rows(store)
    assert room.seat("ann", "bo", request_id="one") == first
    for table, players in (("table", ("ann", "cy")), ("other", ("ann", "bo"))):
        with pytest.raises(IllegalStep, match="different request"):
            front.seat(table, "holdem", occupants(*players), request_id="one")
    assert rows(store) == before
    assert room.seat("ann", "cy") == second


@exhaustive
def test_a_bad_seating_is_refused_and_changes_nothing(front, store):
    front.seat("table", "holdem", occupants("ann", "bo"))
    before = rows(store)
    for table, game, seats in [
        ("table", "holdem", occupants("ann", "ann")),
        ("table", "holdem", [{"seat": 0, "player": "ann"}, {"seat": 0, "player": "bo"}]),
        ("table", "holdem", [{"seat": 10, "player": "ann"}]),
        ("table", "holdem", [{"seat": 0, "player": ""}]),
        ("table", "holdem", occupants("ann", "x" * 101)),
        ("table", "holdem", occupants("ann", "bo\n")),
        ("table", "holdem", occupants("ann", "b\0")),
        ("table", "holdem", occupants("ann", ("bo", "x" * 201))),
        ("table", "doudizhu", occupants(*"abcd")),
        ("table", "no-such-game", []),
        ("", "holdem", []),
        ("a\tb", "holdem", []),
    ]:
        with pytest.raises(InputError):
            front.seat(table, game, seats)
    assert rows(store) == before


@exhaustive
def test_only_labels_enter_the_header(front):
    seats = [*occupants(*ODD_IDS[:2], (ODD_IDS[2], "标签=1")), {"seat": 7, "player": ODD_IDS[5], "bot": True}]
    seating = front.seat(ODD_IDS[4], "holdem", seats)
    assert [each["player"] for each in seating["seats"]] == [each["player"] for each in seats]
    roster = front.updates(seating["match"], 0)[0]["entry"]["roster"]
    assert [(each["label"], each["bot"]) for each in roster] == [
        ("Seat 0", False),
        ("Seat 1", False),
        ("标签=1", False),
        ("Seat 7", True),
    ]


@exhaustive
def test_a_table_goes_on_after_a_recovery_and_a_purge(store, tmp_path):
    room = Room(store, tmp_path)
    for upkeep in (store.recover, lambda: store.purge(0), lambda: 1):
        room.seat("ann", "bo")
        room.play()
        assert upkeep()
    assert (len(store.sitting(room.sitting("ann"))["matches"]), room.verified(room.sitting("ann"))) == (3, 3)


@exhaustive
def test_a_long_sitting_comes_in_pages_and_files(store, tmp_path, monkeypatch):
    monkeypatch.setattr(sittings, "MOST_MATCHES", 2)
    monkeypatch.setattr("fairdeal.service.downloads._DEALS_A_FILE", 2)
    room = Room(store, tmp_path)
    for other, deals in (("bo", 1), ("cy", 1), ("di", 5)):
        room.seat("ann", other)
        for _ in range(deals):
            room.play()
    room.seat()
    ann = room.sitting("ann")
    assert [(len(page["matches"]), page["ended"]) for page in (store.sitting(ann, n) for n in (0, 2))] == [
        (2, False),
        (1, True),
    ]
    assert (len(unpacked(store.export_sitting(ann))), room.verified(ann)) == (5, 7)


@exhaustive
@pytest.mark.parametrize("commit", ["before", "after"])
@pytest.mark.parametrize("request_id", [None, "one"])
def test_a_kill_leaves_a_whole_seating_or_none(tmp_path, database, commit, request_id):
    def seat(store):
        return store.seat("table", "holdem", occupants("ann", "cy"), request_id=request_id)

    def work(_):
        store = Store(tmp_path / "data", database)
        if commit == "before":
            event.listen(Engine, "commit", die)
        else:
            store._guard.note_steps = die
        seat(store)

    with Store(tmp_path / "data", database) as store:
        room = Room(store, tmp_path)
        room.seat("ann", "bo")
        room.play()
        before = rows(store)
    killed(work)
    with Store(tmp_path / "data", database) as room.front:
        assert (rows(room.front) == before) == (commit == "before")
        assert seat(room.front) == room.seat("ann", "cy")
        room.play()
        assert [len(rows(room.front)[f"fairdeal_{name}"]) for name in ("matches", "sittings")] == [2, 3]
        assert room.verified(room.sitting("ann")) == 2


@pytest.fixture
def services(tmp_path, database):
    with ExitStack() as stack:
        started = [stack.enter_context(Served(tmp_path / "data", database)) for _ in range(2)]
        yield [service.ready() for service in started]


def seat_at(service, table, *players, headers=None):
    body = {"table": table, "game": "holdem", "seats": occupants(*players)}
    return ok(service._http.post(f"{service.url}/v1/tables", json=body, headers=headers))


@exhaustive
def test_two_processes_seat_one_table_at_once(services, store):
    start = threading.Barrier(4)

    def together(table, others, headers=None):
        def seat(service, other):
            start.wait()
            return seat_at(service, table, "ann", other, headers=headers)

        with ThreadPoolExecutor(4) as threads:
            return list(threads.map(seat, services * 2, others))

    for table in map(str, range(10)):
        same = together(table, ["bo"] * 4, {"Idempotency-Key": table} if int(table) % 2 else None)
        assert same == same[:1] * 4
        rivals = together(table, ["cy", "di", "ed", "fay"])
        (ann,) = {answer["seats"][0]["sitting"] for answer in same + rivals}
        played = [each["match"] for each in store.sitting(ann)["matches"]]
        assert sorted(played) == sorted(answer["match"] for answer in [same[0], *rivals])
        assert [store.status(match)["phase"] for match in played] == ["retired"] * 4 + ["lock"]
        for answer in [same[0], *rivals]:
            other = store.sitting(answer["seats"][1]["sitting"])
            assert other["matches"] == [{"match": answer["match"], "seat": 1}]
            assert other["ended"] == (answer["match"] != played[-1])


@exhaustive
def test_a_poll_hears_of_the_next_match_and_the_end_from_either_process(services):
    here = services[0]
    (ann,) = seat_at(here, "table", "ann")["seats"]

    def poll(start, wait=25):
        url = f"{here.url}/v1/sittings/{ann['sitting']}?start={start}&wait={wait}"
        found = ok(here._http.get(url, headers=bearer(ann["token"])))
        return [each["match"] for each in found["matches"]], found["ended"]

    assert poll(0, 0.05) == ([], False)
    changes = [(services[0], ("ann", "bo")), (services[1], ("bo", "ann")), (services[1], ("bo",))]
    with ThreadPoolExecutor(1) as thread:
        for start, (service, players) in enumerate(changes):
            polled = thread.submit(poll, start)
            until(lambda: "fairdeal_waiting_polls 1.0" in here._http.get(f"{here.url}/metrics").text)
            match = seat_at(service, "table", *players)["match"]
            assert polled.result(15) == (([match], False) if match else ([], True))
    assert poll(2) == ([], True)


def dealt(front, match):
    front.lock(match)
    front.seal(match)
    if front.status(match)["phase"] == "reveal":
        front.order(match)
    return match


def autos(front, match):
    return [u["entry"]["auto"] for u in front.updates(match, 0) if u["entry"]["type"] == "move"]


@pytest.fixture
def warnings(caplog):
    dealer._warn_of_unstated_auto.cache_clear()
    with caplog.at_level(logging.WARNING, "fairdeal"):
        yield lambda: sum("did not say `auto`" in record.message for record in caplog.records)


@exhaustive
@pytest.mark.parametrize("kind", ["table", "strict"])
def test_auto_must_be_said_except_for_the_table_and_bots(front, kind, warnings):
    if kind == "table":
        match = front.seat("table", "holdem", occupants(*"abcde"))["match"]
    else:
        match = front.create("holdem", list("abcde"), strict_auto=True)["match"]
    dealt(front, match)
    with pytest.raises(InputError, match="must say `auto`"):
        front.move(match, 0, "fold", request_id="one")
    front.move(match, 0, "fold", auto=True, request_id="one")
    front.move(match, 1, "fold", auto=False)
    front.move(match, None, "stage")
    for seat in (2, 3):
        front.hand_over(match, seat, bot=True)
    front.move(match, 2, "fold")
    front.hand_over(match, 3, bot=False)
    with pytest.raises(InputError, match="must say `auto`"):
        front.move(match, 3, "fold")
    assert (autos(front, match), warnings()) == ([True, False, True, True], 0)


@exhaustive
def test_elsewhere_auto_left_out_is_false_with_one_warning(front, store, warnings):
    match = dealt(front, store.create("holdem", ["a", "b", Seat("c", bot=True), "d"])["match"])
    assert warnings() == 0
    front.move(match, 2, "fold")
    first = front.move(match, 0, "fold", request_id="one")
    front.move(match, 1, "fold")
    # A client that learns to say it may still be repeating a request from before.
    assert front.move(match, 0, "fold", auto=False, request_id="one") == first
    assert (autos(front, match), warnings()) == ([False, False, False], 1)


@exhaustive
def test_metrics_count_aborts_missing_commitments_and_withheld_reveals(store, tmp_path):
    def counts():
        lines = dict(
            line.split() for line in client.get("/metrics").text.splitlines() if line.count(" ") == 1
        )
        names = ("aborts", "missing_commitments", "withheld_reveals")
        return [float(lines[f"fairdeal_{name}_total"]) for name in names]

    with serving(store, tmp_path / "data") as client:
        room = Room(store, tmp_path)
        room.seat(*"abcde")
        room.play()
        room.play([0, 1])
        assert counts() == [0, 0, 0]
        store.hand_over(room.match, 4, bot=True)
        store.lock(room.match)
        room.answer(0, 1)
        for _ in range(2):
            ok(client.post(f"/v1/matches/{room.match}/seal", headers={"Idempotency-Key": "seal"}))
        assert counts() == [0, 2, 0]
        room.answer(0)
        ok(client.post(f"/v1/matches/{room.match}/order"))
        assert counts() == [0, 2, 1]
        for status in (200, 409):
            assert client.post(f"/v1/matches/{room.match}/abort").status_code == status
        assert counts() == [1, 2, 1]
        store.lock(store.create("holdem", ["a", "b", "c"], commit_seconds=0.01)["match"])
        until(lambda: counts() == [1, 5, 1])


@exhaustive
@pytest.mark.parametrize(("game", "goes_on"), [("holdem", False), ("blackjack", False), ("guandan", True)])
@pytest.mark.parametrize("cause", ["length", "rotation"])
def test_an_unchanged_table_starts_a_match_when_that_loses_nothing(
    tmp_path, monkeypatch, game, goes_on, cause
):
    with Store(tmp_path) as store:
        first = store.seat("table", game, occupants(*"abcd"))
        store.lock(first["match"])
        if cause == "length":
            monkeypatch.setattr(seating, "MOST_DEALS", 1)
        else:
            store.rotate()
        assert store.seat("table", game, occupants(*"abcd")) == first
        store.abort(first["match"])
        second = store.seat("table", game, occupants(*"abcd"))
        assert (second["match"] == first["match"]) == goes_on and second["seats"] == first["seats"]
        assert second["dealer_key"] == (first["dealer_key"] if goes_on else store.dealer_key)


@exhaustive
def test_a_deletion_says_when_a_reader_keeps_it_in_the_log(tmp_path, monkeypatch):
    monkeypatch.setattr("fairdeal.service.database._EMPTYING_TRIES", 2)
    with Store(tmp_path) as store, closing(sqlite3.connect(tmp_path / "dealer.sqlite3")) as reader:
        store.seat("table", "holdem", occupants("to-be-forgotten", "bo"))
        store.seat("table", "holdem", [])
        reader.execute("BEGIN").execute("SELECT * FROM fairdeal_matches").fetchall()
        with pytest.raises(StoreError, match="delete again"):
            store.delete(player="to-be-forgotten")
        reader.rollback()
        store.delete(player="to-be-forgotten")
        assert not any(b"to-be-forgotten" in path.read_bytes() for path in tmp_path.glob("dealer.sqlite3*"))
