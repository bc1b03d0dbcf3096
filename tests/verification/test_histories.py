"""A wallet with several receipts of one match."""

import json

import pytest

from fairdeal import verify, verify_wallet
from fairdeal.parsing import to_line
from fairdeal.simulation.table import SimulatedTable


def wallet_of(folder, *held):
    """Each is a table and a seat, whose files are verified alone."""
    for kind in ("wallet", "bundles"):
        (folder / kind).mkdir()
    for number, (table, seat) in enumerate(held):
        assert verify(table.dealer.export(seat), table.receipts[seat]).verdict == "verified"
        (folder / "wallet" / f"{number}.jsonl").write_text(table.receipts[seat])
        (folder / "bundles" / f"{number}.json").write_text(to_line(table.dealer.export(seat)))
    return folder / "wallet", folder / "bundles"


def table(seats=3, dealt=None):
    played = SimulatedTable("short-deck", seats, seed="histories")
    played.play_deal(dealt)
    return played


def test_two_seats_of_one_history_are_verified(tmp_path):
    one = table()
    assert verify_wallet(*wallet_of(tmp_path, (one, 0), (one, 1))).verdict == "verified"


@pytest.mark.parametrize(("other", "check"), [({"seats": 2}, 2), ({"dealt": [1, 2]}, 43)])
def test_two_signed_histories_fail_both(tmp_path, other, check):
    report = verify_wallet(*wallet_of(tmp_path, (table(), 0), (table(**other), 1)))
    found = [(finding.check, finding.signed) for match in report.matches for finding in match.findings[:1]]
    assert report.verdict == "failed" and found == [(check, True)] * 2
    assert report.by_key[0].verified == 0


def test_a_changed_head_accuses_nobody(tmp_path):
    one = table()
    wallet, bundles = wallet_of(tmp_path, (one, 0), (one, 1))
    *earlier, last = map(json.loads, one.receipts[1].splitlines())
    last["update"]["head"] = "0" * 64
    (wallet / "1.jsonl").write_text("".join(map(to_line, [*earlier, last])))
    damaged, sound = verify_wallet(wallet, bundles).matches
    assert [finding.code for finding in damaged.findings] == ["receipt-damaged"]
    assert sound.verdict == "verified"
