"""What users stored with version 1 still opens. The files in v1/ are never regenerated: mend the code.

The keys and tokens there were made for these tests, and guard nothing.
"""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import Engine, create_engine, event, inspect, make_url

from fairdeal import Dealer, Player, read_key, verify
from fairdeal.service import Store
from tests.release.stored import copy_service, digest_of, finish_deal
from tests.service.rooms import occupants, traces

V1 = Path(__file__).parent / "v1"
CARDS = json.loads((V1 / "cards.json").read_text())


def test_the_files_are_the_original_ones():
    assert digest_of(V1) == "a7d19e1928de1b648ad520423c116127509787f2736dd572608fc5d5c994bc64"


@pytest.mark.parametrize("game", CARDS)
def test_each_games_files_verify_with_the_same_cards(run, game):
    folder = V1 / "matches" / game
    result = run("verify", folder / "bundle.json", "--receipt", folder / "receipt.jsonl", "--json")
    assert (result.code, [deal["cards"] for deal in result.json["deals"]]) == (0, CARDS[game])
    assert Player.resume((folder / "receipt.jsonl").read_text()).status.phase == "lock"


def test_the_public_bundle_evidence_and_game_file(run):
    public = run("verify", V1 / "matches/holdem/public.json", "--json")
    assert (public.code, public.json["proofs_hold"]) == (3, True)
    assert run("evidence", "--check", V1 / "evidence.json").code == 0
    assert run("demo", "--game", V1 / "game.json", "--deals", 1).code == 0


def test_a_key_and_a_journal_stopped_in_mid_deal():
    key, receipt = read_key(V1 / "dealer.key"), (V1 / "journal/receipt.jsonl").read_text()
    dealer, player = Dealer.restore(key, (V1 / "journal/journal.jsonl").read_text()), Player.resume(receipt)
    assert player.hand == dealer.hand(0) != []
    dealer.move(1, "fold", auto=True)
    dealer.close()
    receipt += player.receive(dealer.updates(0)).save
    assert verify(dealer.export(0), receipt, dealer_key=key.public).verdict == "verified"


@pytest.fixture(params=["sqlite", "postgres"])
def released(request, tmp_path):
    return copy_service(V1, request, tmp_path)


@contextmanager
def connected(folder, url):
    """Unlike a store, this migrates nothing."""
    address = (
        make_url(url).set(drivername="postgresql+psycopg")
        if url
        else f"sqlite:///{folder}/data/dealer.sqlite3"
    )
    engine = create_engine(address)
    with engine.begin() as connection:
        yield connection
    engine.dispose()


def layout(folder, url):
    with connected(folder, url) as connection:
        found = inspect(connection)
        version = connection.exec_driver_sql(
            "SELECT value FROM fairdeal_settings WHERE name = 'version'"
        ).scalar()
        parts = (found.get_columns, found.get_pk_constraint, found.get_indexes, found.get_unique_constraints)
        return version, {table: [repr(part(table)) for part in parts] for table in found.get_table_names()}


def test_a_database_stopped_in_mid_deal_goes_on(released):
    folder, url = released
    answers = json.loads((folder / "answers.json").read_text())
    match = answers["create"]["match"]
    receipts = [(folder / f"seat-{seat}.receipt.jsonl").read_text() for seat in (0, 1)]

    with Store(folder / "data", url) as store:
        assert store.status(match) == answers["status"]
        assert store.create("short-deck", ["甲", "乙"], request_id="create") == answers["create"]
        assert store.lock(match, request_id="second lock") == answers["lock"]
        assert store.export(match, 0) == json.loads((folder / "exported.json").read_text())
        finish_deal(store, match, receipts)
        for seat in (0, 1):
            report = verify(store.export(match, seat), receipts[seat])
            assert (report.verdict, len(report.deals)) == ("verified", 2)
        assert [deal["outcome"] for deal in store.deals()["deals"]] == ["unknown", "closed"]


@pytest.mark.exhaustive
def test_a_databases_deals_can_be_found_exported_and_deleted(released, run):
    folder, url = released
    match = json.loads((folder / "answers.json").read_text())["create"]["match"]
    with Store(folder / "data", url) as store:
        ended, begun = store.deals(match=match)["deals"]
        assert [(deal["deal"], deal["outcome"]) for deal in (ended, begun)] == [(1, "unknown"), (2, "open")]
        assert ended["seats"] == [{"seat": seat, "player": None, "sitting": None} for seat in (0, 1)]
        assert store.deals(since=ended["ended"], until=ended["ended"] + 1)["deals"] == [ended, begun]
        Path("all.tar.gz").write_bytes(b"".join(store.export_public(ended["ended"], ended["ended"] + 1)))
        audited = run("audit", "all.tar.gz", "--jobs", 1, "--json")
        assert (audited.code, audited.json["totals"]["deals"]) == (0, 1)
        # A step makes the match as old as this machine's clock says, whenever the files were made.
        store.abort(match)
        assert traces(store, folder / "data", "甲") == {"甲"}
        assert store.delete(older_than_days=0)["matches"] >= 1
        assert (store.deals()["deals"], traces(store, folder / "data", "甲")) == ([], set())
    with Store(folder / "data", url) as store:
        assert store.lock(store.seat("table", "holdem", occupants("ann", "bo"))["match"])["deal"] == 1


@pytest.mark.exhaustive
def test_a_released_move_without_auto_still_repeats(released):
    """Version 1 stored these hashes for a move's request."""
    folder, url = released
    match = json.loads((folder / "answers.json").read_text())["create"]["match"]
    with Store(folder / "data", url) as store:
        store.order(match)
        first = store.move(match, 0, "fold", request_id="fold")
        assert store.move(match, 0, "fold", request_id="fold") == first
        with connected(folder, url) as connection:
            query = "SELECT request_id, request FROM fairdeal_steps ORDER BY number DESC"
            stored = connection.exec_driver_sql(query).first()
        assert tuple(stored) == tuple(
            map(store._folder.fingerprint, ('"fold"', '["move", 0, "fold", [], {}, false]'))
        )


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "moment",
    [
        "ADD COLUMN strict_auto",
        "CREATE TABLE fairdeal_sittings",
        "INSERT INTO fairdeal_deals",
        "UPDATE fairdeal_settings",
    ],
)
def test_a_migration_survives_a_kill_and_ends_as_a_new_database(released, moment, tmp_path):
    from tests.service.faults import die, killed

    def migrate(_):
        event.listen(
            Engine, "after_cursor_execute", lambda _, __, statement, *___: moment in statement and die()
        )
        Store(folder / "data", url)

    folder, url = released
    before = layout(folder, url)
    killed(migrate)
    assert layout(folder, url) == before
    with Store(folder / "data", url) as store:
        assert len(store.deals()["deals"]) == 2
    migrated = layout(folder, url)
    if url:
        with connected(folder, url) as connection:
            connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    with Store(tmp_path / "data", url):
        assert layout(tmp_path, url) == migrated != before


@pytest.mark.exhaustive
def test_one_damaged_match_does_not_stop_the_migration(released, caplog):
    folder, url = released
    with connected(folder, url) as connection:
        columns = "life, steps, status, commit_seconds, reveal_seconds, changed"
        connection.exec_driver_sql(
            f"INSERT INTO fairdeal_matches (id, header, {columns}) "
            f"SELECT '{'0' * 32}', 'damaged', {columns} FROM fairdeal_matches LIMIT 1"
        )
    with Store(folder / "data", url) as store:
        assert len(store.deals()["deals"]) == 2
    assert f"match {'0' * 32} is damaged" in caplog.text


def test_an_audits_state_file_resumes(run, tmp_path, monkeypatch):
    state, folder = shutil.copy(V1 / "audit.state", tmp_path), V1 / "matches" / "holdem"
    afresh = run("audit", folder, "--json").json
    # Its results lack later findings, so the first run migrates it and checks its bundles again.
    migrated = run("audit", folder, "--state", state, "--json")
    assert (migrated.code, migrated.json) == (0, afresh)
    with closing(sqlite3.connect(state)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (4,)
        assert db.execute("SELECT count(DISTINCT checked_by) FROM bundles").fetchone() == (2,)
    # Checking a bundle again would give the same result, and so is made impossible.
    monkeypatch.setattr("fairdeal.audit.index.Index.add", None)
    resumed = run("audit", folder, "--state", state, "--json")
    assert (resumed.code, resumed.json) == (0, afresh)
