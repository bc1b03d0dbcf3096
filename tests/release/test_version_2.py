"""What users stored with the second release still opens. The files in v2/ are never regenerated.

The keys and tokens there were made for these tests, and guard nothing.
"""

import json
import shutil
from pathlib import Path

import pytest

from fairdeal import Dealer, Player, Wallet, read_key, verify, verify_wallet
from fairdeal.service import Store
from tests.dealer import hooks
from tests.release.stored import copy_service, digest_of, finish_deal
from tests.service.nearby import bearer, ok, serving
from tests.service.rooms import unpacked
from tests.support import exhaustive_except

V2 = Path(__file__).parent / "v2"
CARDS = json.loads((V2 / "cards.json").read_text())


def test_the_files_are_the_original_ones():
    assert digest_of(V2) == "4fd3e5ceb1f0467fb7643aa64907e61b9007753ab6f3bdf0efd217c965651207"


@pytest.mark.parametrize("game", exhaustive_except(CARDS, "own", "fresh", "blind-holdem"))
def test_each_games_files_verify_with_the_same_cards(run, game):
    folder = V2 / "matches" / game
    result = run("verify", folder / "bundle.json.gz", "--receipt", folder / "receipt.jsonl.gz", "--json")
    assert (result.code, [deal["cards"] for deal in result.json["deals"]]) == (0, CARDS[game])


def test_the_evidence_and_the_game_file(run):
    checked = run("evidence", "--check", V2 / "evidence.json", "--json")
    assert (checked.code, checked.json["code"]) == (0, "bad-share-proof")
    assert run("demo", "--game", V2 / "game.json", "--deals", 1, "--seats", 2, "--mode", "blind").code == 0


def test_a_key_file_whose_secret_is_behind_a_hook(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRDEAL_SIGNER", "tests.dealer.hooks:named")
    monkeypatch.chdir(tmp_path)
    Path("mode").write_text("sound")
    dealer, player = Dealer(read_key(V2 / "signer.key"), "holdem", ["A", "B"]), Player(0, hooks.PUBLIC)
    assert player.receive(dealer.start().updates[:1]).save


def test_a_wallets_zip_verifies_with_its_times():
    report = verify_wallet(V2 / "wallet.zip", V2 / "wallet-bundles")
    assert (report.verdict, sorted(match.mode for match in report.matches)) == (
        "verified",
        ["blind", "dealer"],
    )
    assert all(deal.saved_at for match in report.matches for deal in match.deals)


def test_a_wallet_and_a_journal_stopped_at_a_saved_shuffle(tmp_path):
    wallet = Wallet(shutil.copytree(V2 / "wallet", tmp_path / "wallet"))
    dealer = Dealer.restore(read_key(V2 / "dealer.key"), (V2 / "journal/journal.jsonl").read_text())
    other = Player.resume((V2 / "journal/seat-1.receipt.jsonl").read_text())
    tables = {table.match == dealer.match: (table.joined, table.in_deal) for table in wallet.tables()}
    assert tables == {True: (True, True), False: (False, False)}
    unsent = json.loads((V2 / "journal/unsent.json").read_text())
    assert list(wallet.receive([], match=dealer.match).send) == [unsent]

    while dealer.status.waiting:
        for seat, device in enumerate((wallet, other)):
            for message in device.receive(dealer.updates(seat)).send:
                dealer.receive(seat, message)
    assert len(wallet.receive(dealer.updates(0)).hand) == 2
    dealer.receive(0, *wallet.move("fold").send)
    dealer.close()
    wallet.receive(dealer.updates(0))
    (tmp_path / "blind.json").write_text(json.dumps(dealer.export(0)))
    report = verify_wallet(tmp_path / "wallet", [tmp_path / "blind.json", V2 / "wallet-bundles/plain.json"])
    assert (report.verdict, report.by_key[0].verified) == ("verified", 3)


@pytest.fixture(params=["sqlite", "postgres"])
def released(request, tmp_path):
    return copy_service(V2, request, tmp_path)


@pytest.mark.parametrize("table", ["fresh", "blind"])
def test_a_card_room_stopped_in_mid_deal_goes_on(released, table):
    folder, url = released
    answers = json.loads((folder / "answers.json").read_text())
    seating = answers["seatings"][table]
    match = seating["match"]
    receipts = [(folder / table / f"seat-{seat}.receipt.jsonl").read_text() for seat in (0, 1)]

    with Store(folder / "data", url) as store:
        assert store.status(match).items() >= answers["status"][table].items()
        found = zip(store.deals()["deals"], answers["deals"]["deals"], strict=True)
        assert all(now.items() >= then.items() for now, then in found)
        assert store.export(match, 0) == json.loads((folder / table / "exported.json").read_text())
        assert store.lock(match, hand="two", request_id="second lock")["deal"] == 2
        finish_deal(store, match, receipts)
        for seat, seated in enumerate(seating["seats"]):
            report = verify(list(unpacked(store.export_sitting(seated["sitting"])).values()), receipts[seat])
            assert (report.verdict, len(report.deals)) == ("verified", 2)

        with serving(store, folder / "data") as client:
            path, first = f"/v1/matches/{match}", bearer(seating["seats"][0]["token"])
            assert ok(client.get(f"{path}/seats/0/updates", headers=first))["updates"]
            assert (
                ok(client.post(f"{path}/lock", json={}, headers=bearer(answers["token"]["token"])))["deal"]
                == 3
            )


def test_an_audits_state_file_resumes(run, tmp_path, monkeypatch):
    state = shutil.copy(V2 / "audit.state", tmp_path)
    bundles = [V2 / "matches" / game / "bundle.json.gz" for game in ("blind-holdem", "fresh")]
    afresh = run("audit", *bundles, "--json").json
    # A later release may have more checks, and then goes through the bundles once more.
    assert run("audit", *bundles, "--state", state, "--json").json == afresh
    monkeypatch.setattr("fairdeal.audit.index.Index.add", None)
    resumed = run("audit", *bundles, "--state", state, "--json")
    assert (resumed.code, resumed.json) == (0, afresh)
