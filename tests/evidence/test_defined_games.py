"""Evidence from defined games, and the cards that it discloses."""

import pytest

from fairdeal.evidence import NoEvidence, check_evidence, make_evidence
from tests.reporting.own_games import PEEK
from vector_builders.cases.rig import resign
from vector_builders.cases.script_rig import ScriptRig


def test_a_shipped_name_on_another_game_is_proven_by_a_receipt_with_no_card_disclosed():
    honest, impostor = (ScriptRig(PEEK, header={"name": name, "version": 1}) for name in ("stud-2", "stud"))
    with pytest.raises(NoEvidence):
        make_evidence(honest.plays("0 done").bundle(), honest.receipt)
    evidence = make_evidence(receipts=impostor.plays("0 done").receipt)
    assert (check_evidence(evidence.text).code, evidence.discloses) == ("wrong-definition", [])
    assert make_evidence(impostor.bundle(seat=None)).result.code == "wrong-definition"


@pytest.mark.parametrize("draws", ["lanes", "fresh"])
@pytest.mark.parametrize("exported", [True, False])
def test_hidden_moves_and_private_shows_are_disclosed_and_no_other_seats_cards(draws, exported):
    rig = ScriptRig(PEEK, 3, draws=draws).dealt()
    dealt, theirs, unseen = rig.hand(0), rig.hand(1), rig.hand(2)
    rig.moved(0, "swap", dealt[:1]).exchanged().follows("0 peek at=1, 0 peek at=1, 2 flip")
    seen = {*dealt, *rig.hand(0), *theirs}
    bundle = rig.plays("0 done").bundle()
    with pytest.raises(NoEvidence):
        make_evidence(bundle, rig.receipt)
    resign(rig.saved("close"), note=dealt[:1])
    evidence = make_evidence([bundle] * exported, rig.receipt)
    [listed] = [item.faces for item in evidence.discloses if item.proven == exported]
    assert sorted(listed) == sorted(seen) and len(seen) == 5 and seen.isdisjoint(unseen)
    assert "may be another seat's" in evidence.warnings[-2].en


def test_a_shoes_cards_are_public_even_after_the_fault():
    rig = ScriptRig("baccarat", 1, decks=1).follows("0 pass, - deal")
    wrong = "stand" if rig.private.log.procedure.due().name != "stand" else "player-draws"
    rig.follows(f"- {wrong}, - stand" if wrong != "stand" else "- stand").follows("0 pass, - deal").aborted()
    evidence = make_evidence(rig.bundle())
    assert len(rig.private.log.table.board) >= 8
    assert (evidence.result.code, evidence.discloses) == ("illegal-move", [])
