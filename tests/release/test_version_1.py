"""What users stored with version 1 still opens. The files in v1/ are never regenerated: mend the code.

The keys and tokens there were made for these tests, and guard nothing.
"""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import create_engine, make_url

from fairdeal import Dealer, Player, read_key, verify
from fairdeal.service import Store

V1 = Path(__file__).parent / "v1"
CARDS = json.loads((V1 / "cards.json").read_text())


def test_the_files_are_the_original_ones():
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(V1).as_posix() for path in V1.rglob("*") if path.is_file()):
        digest.update(name.encode() + hashlib.sha256((V1 / name).read_bytes()).digest())
    assert digest.hexdigest() == "a7d19e1928de1b648ad520423c116127509787f2736dd572608fc5d5c994bc64"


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


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_a_database_stopped_in_mid_deal_goes_on(kind, tmp_path, request):
    folder, url = shutil.copytree(V1 / kind, tmp_path / kind), None
    if kind == "postgres":
        url = request.getfixturevalue("postgres")
        engine = create_engine(make_url(url).set(drivername="postgresql+psycopg"))
        with engine.begin() as connection:
            connection.connection.execute((folder / "dump.sql").read_text())
        engine.dispose()
    answers = json.loads((folder / "answers.json").read_text())
    match = answers["create"]["match"]
    receipts = [(folder / f"seat-{seat}.receipt.jsonl").read_text() for seat in (0, 1)]

    with Store(folder / "data", url) as store:
        assert store.status(match) == answers["status"]
        assert store.create("short-deck", ["甲", "乙"], request_id="create") == answers["create"]
        assert store.lock(match, request_id="second lock") == answers["lock"]
        assert store.export(match, 0) == json.loads((folder / "exported.json").read_text())

        def catch_up(seat):
            reply = Player.resume(receipts[seat]).receive(store.updates(match, seat))
            receipts[seat] += reply.save
            return reply.send

        store.receive(match, 1, *catch_up(1))
        store.move(match, 0, "fold", auto=True)
        store.close(match)
        for seat in (0, 1):
            catch_up(seat)
            report = verify(store.export(match, seat), receipts[seat])
            assert (report.verdict, len(report.deals)) == ("verified", 2)


def test_an_audits_state_file_resumes(run, tmp_path, monkeypatch):
    state, folder = shutil.copy(V1 / "audit.state", tmp_path), V1 / "matches" / "holdem"
    afresh = run("audit", folder, "--json").json
    # Its results lack later findings, so the first run migrates it and checks its bundles again.
    migrated = run("audit", folder, "--state", state, "--json")
    assert (migrated.code, migrated.json) == (0, afresh)
    with closing(sqlite3.connect(state)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (3,)
        assert db.execute("SELECT count(DISTINCT checked_by) FROM bundles").fetchone() == (2,)
    # Checking a bundle again would give the same result, and so is made impossible.
    monkeypatch.setattr("fairdeal.audit.index.Index.add", None)
    resumed = run("audit", folder, "--state", state, "--json")
    assert (resumed.code, resumed.json) == (0, afresh)
