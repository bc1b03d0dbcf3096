"""Some devices randomise Ed25519. Two signatures of one statement must never accuse the dealer."""

import pytest

from fairdeal import Dealer, DealerKey, Player, Wallet, verify, verify_wallet
from fairdeal.core import hashes
from fairdeal.core.receipt import parse_receipt
from fairdeal.evidence import NoEvidence, check_evidence, make_evidence
from fairdeal.evidence.checking import evidence_text
from fairdeal.parsing import to_line
from fairdeal.simulation.table import SimulatedTable
from tests.dealer import hooks
from tests.service.tables import CHANGE_TWO


@pytest.fixture(scope="module")
def table():
    key = DealerKey.from_signer(hooks.PUBLIC, hooks.randomised)
    return SimulatedTable("holdem", 2, seed="hook", key=key).play(1)


@pytest.fixture(scope="module")
def bundles(table):
    first = table.dealer.export(0)
    (deal,) = first["deals"]
    (again,) = hooks.randomised([hashes.deal_message(hashes.header_hash(first["header"]), 0, deal)])
    assert again.hex() != deal["signature"]
    return [first, {**first, "deals": [{**deal, "signature": again.hex()}]}, table.dealer.export(0)]


@pytest.fixture(scope="module")
def doubled(table):
    """A receipt that has each update twice, under two signatures."""
    saved = parse_receipt(table.receipts[0])
    line = next(line for line in saved.lines if line["type"] == "update")
    again = table.dealer.updates(0)
    assert not {u["signature"] for u in again} & {u["signature"] for u in saved.updates()}
    return table.receipts[0] + "".join(to_line({**line, "update": update}) for update in again)


def test_a_player_and_the_verifier_take_them_for_repeats(table, bundles, doubled):
    assert Player.resume(table.receipts[0]).receive(table.dealer.updates(0)).save == ""
    assert verify(bundles, doubled).verdict == "verified"


def test_they_are_no_evidence(table, bundles, doubled):
    with pytest.raises(NoEvidence, match="no fault"):
        make_evidence(bundles, [doubled, table.receipts[1]])
    updates = table.dealer.updates(0) + table.dealer.updates(0)
    exports = [{"header": each["header"], "seat": 0, "deal": each["deals"][0]} for each in bundles]
    assert not check_evidence(evidence_text(hooks.PUBLIC, table.dealer.match, updates, exports)).holds
    other = {**updates[1], "note": ["As"]}
    other["signature"] = hooks.KEY.sign(hashes.update_message(other)).hex()
    assert check_evidence(evidence_text(hooks.PUBLIC, table.dealer.match, [*updates, other])).holds


def test_inspect_tells_the_deal_once(table, doubled, run, tmp_path):
    told = []
    for receipt in (table.receipts[0], doubled):
        (tmp_path / "receipt.jsonl").write_text(receipt)
        told.append(run("inspect", "receipt.jsonl", "--deal", 1))
    assert told[0].code == 0 and told[0] == told[1]


@pytest.mark.exhaustive
def test_an_audit_passes(bundles, run, tmp_path):
    for number, bundle in enumerate(bundles):
        (tmp_path / f"{number}.json").write_text(to_line(bundle))
    assert run("audit", tmp_path, "--jobs", 1).code == 0


@pytest.mark.exhaustive
def test_a_wallet_that_gets_everything_again_and_again_verifies(tmp_path):
    dealer = Dealer(DealerKey.from_signer(hooks.PUBLIC, hooks.randomised), CHANGE_TWO, ["a"])
    wallet = Wallet(tmp_path / "wallet")
    wallet.join(dealer.match)
    dealer.start()
    dealer.lock()
    for step in (dealer.seal, dealer.order, dealer.close):
        for message in wallet.receive(dealer.updates(0)).send:
            dealer.receive(0, message)
        step()
    wallet.receive(dealer.updates(0))
    for name in "ab":
        (tmp_path / f"{name}.json").write_text(to_line(dealer.export(0)))
    assert verify_wallet(tmp_path / "wallet", list(tmp_path.glob("*.json"))).verdict == "verified"
