"""Evidence from a blind table."""

import json

import pytest

from fairdeal import verify
from fairdeal.evidence import NoEvidence, check_evidence, make_evidence
from tests.simulation.blind_matches import called_off, match, secrets_in


@pytest.mark.parametrize("source", ["bundle", "receipt"])
@pytest.mark.parametrize("cheat", ["rogue-key", "bad-shuffle", "skip-my-shuffle", "false-share", "peek"])
def test_it_proves_the_fault_with_signed_statements_alone(cheat, source):
    played = match(cheat)
    receipt = played.receipts[0]
    [finding] = verify(played.bundles[None]).findings
    evidence = make_evidence(played.bundles[0]) if source == "bundle" else make_evidence(receipts=receipt)
    result = check_evidence(evidence.text)
    assert (result.holds, result.code, result.text) == (True, finding.code, finding.text)
    assert (evidence.discloses, evidence.warnings[0].en) == ([], "No hidden card.")
    assert not [secret for secret in secrets_in(receipt) if secret in evidence.text]
    signed = [line["update"] for line in map(json.loads, receipt.splitlines()) if "update" in line]
    assert all(update in signed for update in json.loads(evidence.text)["updates"])


@pytest.mark.parametrize("cheat", [None, "stall", "drop-my-share", "called off"])
def test_a_dealer_that_broke_no_rule_is_not_accused(cheat):
    played = called_off() if cheat == "called off" else match(cheat)
    with pytest.raises(NoEvidence) as none:
        make_evidence(list(played.bundles.values()), list(played.receipts.values()))
    assert none.value.reason == "no-fault"
