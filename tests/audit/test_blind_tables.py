"""`audit` and `luck` on blind tables."""

import csv
import io
import json

import pytest

from fairdeal import InputError, verify
from fairdeal.audit import assess_luck, audit, audit_page, rates_csv
from fairdeal.crypto.seat_key import SeatKey
from fairdeal.simulation import play_match
from tests.simulation.blind_matches import called_off, files_of, match, table, write


def audited(tmp_path, played):
    write(tmp_path, "match", played, seat=None)
    return audit(tmp_path, jobs=1)


def stalls(result):
    rows = (*result.by_key, *result.by_seat)
    return {r.seat: (r.aborted_after_seal, r.stalled, r.voided_by_stall, r.called_off) for r in rows}


def test_blind_and_dealer_mode_are_listed_apart(tmp_path):
    write(tmp_path, "dealer", play_match("house-holdem", 1, seats=2, seed="dealer"))
    with audited(tmp_path, match()) as result:
        assert (result.status, result.finding_counts) == ("holds", {})
        assert [(game.mode, game.deals) for game in result.games] == [("blind", 2), ("dealer", 1)]
        assert "may have held every seat's key" in result.limits.en


def test_a_stall_counts_for_the_seat_that_it_names(run, tmp_path):
    with audited(tmp_path, match("stall")) as result:
        assert result.status == "incomplete"
        assert stalls(result) == {None: (1, 1, 1, 0), 0: (1, 0, 0, 0), 1: (1, 1, 1, 0)}
        assert [row["voided_by_stall"] for row in csv.DictReader(io.StringIO(rates_csv(result)))] == list(
            "101"
        )
        page = "".join(audit_page(result).split())
        assert "Voidedbythestall" in page and page.count("<td>1</td><td>1</td><td>0</td></tr>") == 2
    assert run("audit", "bundles", "--jobs", 1).words.count("stalled in 1, which voided 1") == 2


def test_a_stall_that_folds_a_seat_voids_nothing(tmp_path):
    with audited(tmp_path, match("drop-my-share")) as result:
        assert stalls(result) == {None: (0, 1, 0, 0), 0: (0, 1, 0, 0), 1: (0, 0, 0, 0)}


def test_a_called_off_deal_is_no_abort(tmp_path):
    with audited(tmp_path, called_off()) as result:
        assert (result.status, result.by_key[0].aborted) == ("holds", 0)
        assert set(stalls(result).values()) == {(0, 0, 0, 1)}


def test_a_false_proof_fails_in_a_blind_tables_words(tmp_path):
    with audited(tmp_path, match("bad-shuffle")) as result:
        [finding] = result.findings
        assert (result.status, finding.seat, finding.signed) == ("failed", 1, True)
        assert "accepted a shuffle" in finding.text.en


def test_devices_that_reuse_their_keys_and_shuffles_do_not_fail_the_dealer(tmp_path, monkeypatch):
    start = SeatKey.__init__

    def for_any_lock(self, secret, lock, seat):
        start(self, secret, lock, seat)
        fixed = SeatKey.__new__(SeatKey)
        start(fixed, secret, bytes(32), seat)
        self._x, self.key = fixed._x, fixed.key

    monkeypatch.setattr(SeatKey, "__init__", for_any_lock)
    played = table("stuck")
    for seat, player in played.players.items():
        player.entropy = lambda count, seat=seat: bytes([seat]) * count
    with audited(tmp_path, files_of(played.play(2))) as result:
        assert result.status == "holds"
        assert result.finding_counts == {("warning", "reused-key"): 2, ("warning", "reused-shuffle"): 2}


def hands(luck):
    return luck.to_json()["questions"][0]["hands"]


@pytest.mark.parametrize("seat", [0, None])
def test_luck_reads_the_hands_with_the_receipt(tmp_path, seat):
    write(tmp_path, "honest", match(), seat)
    write(tmp_path, "off", called_off(), seat)
    luck = assess_luck(tmp_path)
    assert (hands(luck), luck.left_out, luck.skipped) == (3, {"not-dealt": 1}, [])
    dealt = [
        d.story.dealt for p in (match(), called_off()) for d in verify(p.bundles[0], p.receipts[0]).deals
    ]
    [suited] = [question for question in luck.to_json()["questions"] if question["question"] == "suited"]
    assert suited["observed"] == sum(hand[0][1] == hand[1][1] for hand in dealt if hand)


def test_luck_never_counts_a_hand_only_because_it_was_shown(tmp_path):
    played = match(game="niu-niu")
    assert any(None not in deal.story.dealt for deal in verify(played.bundles[0]).deals)
    bundle, receipt = write(tmp_path, "shown", played)
    assert hands(assess_luck([bundle, receipt])) == 2
    with pytest.raises(InputError, match="without your receipt"):
        assess_luck(bundle)
    lines = played.receipts[0].splitlines(keepends=True)
    receipt.write_text("".join(line for line in lines if json.loads(line).get("type") != "secret"))
    with pytest.raises(InputError, match=r"without your receipt.*: 2\."):
        assess_luck([bundle, receipt])


def test_luck_says_which_deals_lack_a_bundle_and_takes_one_seat(tmp_path):
    played = match()
    bundle, receipt = write(tmp_path, "honest", played)
    bundle.write_text(json.dumps({**played.bundles[0], "deals": played.bundles[0]["deals"][:1]}))
    write(tmp_path, "off", called_off())[0].unlink()
    luck = assess_luck(tmp_path)
    assert (hands(luck), luck.left_out) == (1, {"no-bundle": 3})
    receipt.with_name("other.jsonl").write_text(played.receipts[1])
    with pytest.raises(InputError, match="--seat"):
        assess_luck(tmp_path)
    assert hands(assess_luck(tmp_path, seat=0)) == 1
