"""Finding deals, exporting them in bulk, and deleting them."""

import json
import random
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from fairdeal import IllegalStep, InputError
from fairdeal.service import NotFound, Store, downloads, schema
from tests.service.rooms import ODD_IDS, Room, change, front, occupants, rows, traces, unpacked  # noqa: F401
from tests.service.serving import FAIRDEAL, Served

# ruff: noqa: F811
exhaustive = pytest.mark.exhaustive
MARCH = datetime(2026, 3, 1, tzinfo=UTC).timestamp()
DAY = 86_400


def hands(front, **asked):
    found, after = [], None
    while True:
        page = front.deals(**asked, after=after)
        found += [deal["hand"] for deal in page["deals"]]
        if not (after := page["next"]):
            return found


def aborted(front, match, hand, seats=None):
    front.lock(match, seats, hand=hand)
    front.abort(match)


@exhaustive
def test_each_id_finds_its_own_deals_alone(front):
    for name in ODD_IDS:
        match = front.seat(name, "holdem", occupants(name, "regular", None, "other"))["match"]
        aborted(front, match, name)
        aborted(front, match, f"{name} out", [1, 3])
        assert hands(front, match=match) == [name, f"{name} out"]
    for name in ODD_IDS:
        assert hands(front, table=name) == [name, f"{name} out"]
        assert hands(front, hand=name) == hands(front, player=name) == [name]
        assert hands(front, table=name, player="regular", hand=f"{name} out") == [f"{name} out"]
    assert len(hands(front, player="regular", limit=3)) == 2 * len(ODD_IDS)
    for name in ("%", "_", "A%", "REGULAR", "regular ", "' OR ''='"):
        assert hands(front, table=name) == hands(front, hand=name) == hands(front, player=name) == []


@exhaustive
def test_a_found_deal_says_who_was_dealt_in_and_how_it_ended(front, tmp_path, clock):
    room = Room(front, tmp_path)
    room.seat("ann", "bo", "cy")
    room.deal([0, 2], hand="h1")
    seats = [
        {"seat": n, "player": name, "sitting": room.sitting(name)} for n, name in ((0, "ann"), (2, "cy"))
    ]
    deal = {"match": room.match, "deal": 1, "table": "table", "hand": "h1", "locked": 1000, "seats": seats}
    assert front.deals() == {"deals": [{**deal, "ended": None, "outcome": "open"}], "next": None}
    clock[0] += 5
    room.finish()
    assert front.deals()["deals"] == [{**deal, "ended": 1005, "outcome": "closed"}]
    plain = front.create("holdem", ["A", "B"], table="plain", players=[None, "ann"])["match"]
    aborted(front, plain, None)
    (found,) = front.deals(table="plain", player="ann")["deals"]
    assert (found["outcome"], [each["player"] for each in found["seats"]]) == ("aborted", [None, "ann"])
    with pytest.raises(InputError, match="each seat"):
        front.create("holdem", ["A", "B"], players=["ann"])


@exhaustive
def test_pages_lose_and_repeat_nothing_even_at_equal_times(front, store, clock):
    matches, made = [store.create("holdem", ["A", "B"])["match"] for _ in range(3)], []
    for moment in (MARCH, MARCH, MARCH + 0.1, MARCH + 0.1 + 3e-7):
        clock[0] = moment
        for match in sorted(matches):
            made.append((moment, match, len(made)))
            aborted(store, match, str(len(made) - 1))
    for limit in (1, 2, 5, 12, 13):
        assert hands(front, limit=limit) == [str(hand) for _, _, hand in sorted(made)]
    assert front.deals(limit=12)["next"] is None


@exhaustive
def test_a_search_by_time_finds_the_deals_then_in_play(front, store, clock):
    match = store.create("holdem", ["A", "B"])["match"]
    for hand, locked, ended in (("night", -60, 60), ("noon", 43_200, 43_260), ("open", DAY, None)):
        clock[0] = MARCH + locked
        store.lock(match, hand=hand)
        if ended:
            clock[0] = MARCH + ended
            store.abort(match)
    assert hands(front, since="2026-03-01", until="2026-03-02") == ["night", "noon"]
    assert hands(front, until="2026-02-28T23:59Z") == []
    assert hands(front, since="2026-03-01T20:00:30+08:00", until="2026-03-01 07:00:31-05:00") == ["noon"]
    assert hands(front, since=MARCH + 61) == ["noon", "open"]
    assert hands(front, since=MARCH + 2 * DAY) == ["open"]
    bad = [
        {"since": text}
        for text in ("2026-03-01T12:00", "20260301", "2026", "2026-02-30", "", "nan", -1, 1000 * int(MARCH))
    ]
    bad += [
        {"since": MARCH, "until": MARCH},
        {"limit": 0},
        {"limit": 1001},
        {"after": "1"},
        {"match": "x"},
        {"hand": ""},
    ]
    for asked in bad:
        with pytest.raises(InputError):
            front.deals(**asked)


@pytest.fixture
def audited(run, tmp_path):
    def audited(pieces):
        (tmp_path / "export.tar.gz").write_bytes(b"".join(pieces))
        result = run("audit", tmp_path / "export.tar.gz", "--jobs", 1, "--json")
        return result.code, result.json["totals"]["deals"]

    return audited


@exhaustive
def test_an_export_has_its_window_and_the_earlier_deals_of_its_matches(
    front, tmp_path, clock, audited, monkeypatch
):
    monkeypatch.setattr(downloads, "_MATCHES_A_QUERY", 1)
    long, short = Room(front, tmp_path, "长"), Room(front, tmp_path, "short")
    for room in (long, short):
        room.seat("ann", "bo")
    for moment, room in enumerate((long, short, long, long)):
        clock[0] = MARCH + moment
        room.play()
    long.deal()
    clock[0] += 1
    window = list(front.export_public(since=MARCH + 2, until=MARCH + 3))
    assert list(unpacked(window)) == [f"{long.match}.deal-{deal}.json" for deal in (1, 2)]
    assert audited(window) == (0, 2)
    assert audited(front.export_public()) == (0, 4)
    assert audited(front.export_public(table="长")) == (0, 3)
    assert unpacked(front.export_public(table="none")) == {}
    for bundle in unpacked(front.export_public()).values():
        assert bundle["seat"] is None and [batch["own"] for batch in bundle["deals"][0]["batches"]] == [None]
    with pytest.raises(InputError):
        front.export_public(since="yesterday")


DAMAGE = {
    "garbled": lambda steps: steps.update().values(sealed=b"\x01" + bytes(40)),
    "lost": lambda steps: steps.delete(),
    "cut short": lambda steps: steps.delete().where(steps.c.answer.contains('"phase": "lock"')),
    "beheaded": lambda steps: steps.delete().where(steps.c.answer.contains('"phase": "commit"')),
}


@exhaustive
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_deal_withholds_no_other_and_is_never_passed_over(store, tmp_path, audited, caplog, damage):
    room, steps = Room(store, tmp_path), schema.steps
    room.seat("ann", "bo")
    room.play()
    assert audited(store.export_public()) == (0, 1) and room.verified(room.sitting("ann")) == 1
    room.seat("ann", "cy")
    for _ in range(3):
        match = room.play()
    change(store, DAMAGE[damage](steps).where(steps.c.match == match, steps.c.deal == 2))
    assert audited(store.export_public()) == (2, 3)
    assert f"match {match} was not exported in full" in caplog.text
    report = room.report(room.sitting("ann"))
    assert (report.verdict, report.by_key[0].not_exported, len(report.unreadable)) == ("incomplete", 1, 1)


@exhaustive
def test_an_export_goes_straight_into_an_audit(store, database, tmp_path):
    def audit(**stream):
        done = subprocess.run([*FAIRDEAL, "audit", "-", "--jobs=1", "--json"], capture_output=True, **stream)
        return done.returncode, json.loads(done.stdout)["totals"]["deals"]

    def both():
        place = [f"--data={tmp_path / 'data'}", f"--database={database or ''}"]
        command = [*FAIRDEAL, "dealer", "export-public", "-", f"--since={since}", *place]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as export:
            piped = audit(stdin=export.stdout)
        assert export.returncode == 0
        assert audit(input=service._http.get(f"{service.url}/v1/bundles?since={since}").content) == piped
        return piped

    room = Room(store, tmp_path)
    room.seat("ann", "bo")
    room.play()
    room.play()
    since = store.deals()["deals"][1]["ended"]
    assert store.purge(0) == 1
    room.seat("ann", "cy")
    room.play()
    with Served(tmp_path / "data", database) as service:
        service.ready()
        assert both() == (0, 3)
        room.seat("ann", "di")
        change(store, schema.steps.delete().where(schema.steps.c.match == room.play()))
        assert both() == (2, 3)


@exhaustive
def test_deleting_a_player_leaves_no_trace_and_keeps_the_others_records(front, store, database, tmp_path):
    player, label, data = "玩家-7731", "Zhang San 张三", tmp_path / "data"
    room = Room(front, tmp_path)
    room.seat("ann", player, request_id="one")
    unlabelled, sitting = room.play(), room.sitting(player)
    room.seat("bo", (player, label), request_id="two")
    labelled = room.play()
    with pytest.raises(IllegalStep, match="still sits"):
        front.delete(player=player)
    room.seat("bo", "cy")
    room.play()
    plain = front.create("holdem", [label, "B"], players=[player, "di"])["match"]
    front.lock(plain)
    assert traces(store, data, player, label) == {player, label}
    with pytest.raises(IllegalStep, match="is in a deal"):
        front.delete(player=player)
    assert front.status(labelled)["deal"] == 1
    front.abort(plain)

    assert front.delete(player=player) == {"matches": 2, "sittings": 1}
    assert traces(store, data, player, label) == set()
    assert front.delete(player=player) == {"matches": 0, "sittings": 0}
    for ask, what in ((front.status, labelled), (front.lock, plain), (front.sitting, sitting)):
        with pytest.raises(NotFound):
            ask(what)
    assert [each["player"] for each in front.deals(match=unlabelled)["deals"][0]["seats"]] == ["ann", None]
    assert [room.verified(room.sitting(name)) for name in ("ann", "cy")] == [1, 1]
    assert front.sitting(room.sitting("bo"))["matches"] == [None, {"match": room.match, "seat": 0}]
    report = room.report(room.sitting("bo"))
    assert {each.match: each.verdict for each in report.matches} == {
        labelled: "incomplete",
        room.match: "verified",
    }
    # The restore guard's mark names the match that was stepped last, which is deleted.
    with Store(data, database) as room.front:
        room.play()


@exhaustive
@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_deleted_players_leave_no_trace_in_a_database_of_many_pages(store, tmp_path):
    chance = random.Random(1)
    players = [f"player-{chance.getrandbits(64):016x}" for _ in range(120)]
    for first, second in zip(players, players[1:] + players[:1], strict=True):
        seating = store.seat("table", "holdem", occupants((first, f"label of {first[7:]}"), second))
        aborted(store, seating["match"], None)
    store.seat("table", "holdem", [])
    gone = chance.sample(players, 40)
    texts = [*gone, *(f"label of {player[7:]}" for player in gone)]
    assert traces(store, tmp_path / "data", *texts) == set(texts)
    for player in gone:
        store.delete(player=player)
        assert traces(store, tmp_path / "data", player, f"label of {player[7:]}") == set()


@exhaustive
def test_deleting_by_age_takes_idle_matches_and_then_their_sittings_and_tables(
    front, store, database, tmp_path, clock
):
    clock[0] = MARCH
    idle, busy = Room(front, tmp_path, "idle-table"), Room(front, tmp_path, "busy-table")
    idle.seat(("idle-player", "Idle label"), "ann", request_id="one")
    idle.play(hand="idle-hand")
    idle.deal()
    busy.seat("stayer", "leaver")
    busy.play()
    busy.seat("stayer", "bo")
    busy.play()
    clock[0] += 10 * DAY
    busy.play()
    assert front.delete(older_than_days=11) == {"matches": 0, "sittings": 0}
    assert front.delete(older_than_days=9) == {"matches": 2, "sittings": 3}
    texts = ("idle-player", "Idle label", "idle-table", "idle-hand", "leaver", "stayer")
    assert traces(store, tmp_path / "data", *texts) == {"stayer"}
    assert front.sitting(busy.sitting("stayer"))["matches"][0] is None
    assert busy.verified(busy.sitting("bo")) == 2
    assert front.delete(older_than_days=0) == {"matches": 1, "sittings": 2}
    assert {name for name, found in rows(store).items() if found} == {"fairdeal_matches"}
    for asked in ({}, {"older_than_days": -1}, {"older_than_days": 1, "player": "ann"}, {"player": ""}):
        with pytest.raises(InputError):
            front.delete(**asked)
    with Store(tmp_path / "data", database) as idle.front:
        idle.seat("ann", "bo")
        idle.play()
        assert idle.verified(idle.sitting("ann")) == 1


@exhaustive
def test_a_match_that_is_deleted_during_an_export_is_left_out(store, tmp_path, audited):
    room = Room(store, tmp_path)
    for other in ("bo", "cy", "di"):
        room.seat("ann", (other, "Label"))
        room.play()
        room.play()
    room.seat()
    public, sitting = store._downloads.public(None, None, None), store._downloads.sitting(room.sitting("ann"))
    begun = [[next(public)], [next(sitting)]]
    assert store.delete(older_than_days=0)["matches"] == 3
    assert audited([*begun[0], *public]) == (0, 1)
    assert [len(bundle["deals"]) for bundle in unpacked([*begun[1], *sitting]).values()] == [1]
    assert rows(store)["fairdeal_exports"] == []


@exhaustive
def test_deleting_purging_and_exporting_at_once_do_no_harm(store, database, tmp_path, audited):
    room = Room(store, tmp_path)
    for number in range(12):
        room.seat("ann", ("gone-player", "Gone label") if number % 2 else f"other-{number}")
        room.play()
    room.seat()
    with Store(tmp_path / "data", database) as other, ThreadPoolExecutor(4) as threads:
        export = threads.submit(lambda: list(store.export_public()))
        purge = threads.submit(other.purge, 0)
        deletions = [threads.submit(each.delete, player="gone-player") for each in (store, other)]
        assert sum(each.result()["matches"] for each in deletions) == 6 <= purge.result()
        assert audited(export.result())[0] == 0
    assert traces(store, tmp_path / "data", "gone-player", "Gone label") == set()
    assert (len(rows(store)["fairdeal_exports"]), audited(store.export_public())) == (6 * 3, (0, 6))
    assert room.report(room.sitting("ann")).by_key[0].verified == 6
