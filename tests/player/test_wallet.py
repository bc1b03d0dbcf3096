import json
import os
import shutil
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest

from fairdeal import DealerFault, DealerKey, IllegalStep, InputError, Player, Wallet, verify
from fairdeal.player import receipt_file, wallet_folder
from fairdeal.player.following import FollowedMatch
from fairdeal.player.wallet_index import WalletIndex
from tests.player.tables import KEY, Table, fetch_from, whole_report
from tests.support import exhaustive_except
from vector_builders.cases.rig import Rig

VERIFIED, OPEN = ("verified", []), ("incomplete", ["other-deal-open"])


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "wallet"


@pytest.fixture
def table(folder):
    return partial(Table, folder)


def lines(table, kind):
    return [line for line in map(json.loads, table.receipt.splitlines()) if line.get("type") == kind]


def test_a_receipt_with_nothing_to_list_is_of_version_1(table):
    first, second = (
        table().dealt().finished(),
        table().dealt().aborted().dealt().finished().dealt().finished(),
    )
    assert (first.result(), second.result(3)) == (VERIFIED, VERIFIED)
    assert '"version":2' not in first.receipt + second.receipt


def test_matches_that_are_opened_first_and_abandoned_count_against_the_kept_deal(table):
    *abandoned, kept = [table().locked() for _ in range(4)]
    for each in abandoned:
        each.sealed()
    assert kept.sealed().ordered().finished().result() == OPEN
    assert {name["match"] for name in lines(kept, "listed")[0]["deals"]} == {each.match for each in abandoned}


@pytest.mark.parametrize("join", [True, False])
def test_a_decoy_answers_nothing(table, join):
    assert table().dealt().finished().result() == VERIFIED
    table().locked().sealed()
    table(join=join).locked().sealed([1]).ordered().closed()
    assert table().dealt().finished().result() == OPEN


def test_an_abandoned_deal_costs_one_deal_and_is_then_listed_no_more(table):
    table().dealt()
    later = table().dealt().finished().dealt().finished()
    assert (later.result(1), later.result(2)) == (OPEN, VERIFIED)
    assert len(lines(later, "listed")) == 1


@pytest.mark.parametrize("aborted_first", [True, False])
def test_an_abort_is_told_from_a_deal_still_in_play(table, aborted_first):
    other = table().dealt()
    if aborted_first:
        other.aborted()
    kept = table().dealt().finished()
    if not aborted_first:
        assert kept.result() == OPEN
        other.aborted()
    assert kept.result() == ("incomplete", ["deal-aborted"])


def test_another_dealers_deals_are_not_listed(table):
    table(key=DealerKey(bytes([1] * 32))).dealt()
    assert table().dealt().finished().result() == VERIFIED


def test_folding_and_changing_table(table):
    first = table().dealt()
    (fold,) = first.wallet.move("fold").send
    first.wallet.leave(first.match)
    first.connected = False
    second = table().dealt().finished()
    assert second.result() == VERIFIED
    first.send(first.dealer.receive(0, fold)).closed()
    first.wallet.catch_up(fetch_from(first))
    assert whole_report([first, second]).verdict == "verified"


def test_four_tables_at_once_are_verified_once_all_have_ended(table):
    tables = [table().dealt() for _ in range(4)]
    assert [each.finished().result() for each in reversed(tables)] == [OPEN, OPEN, OPEN, VERIFIED]
    assert [each.result() for each in tables] == [VERIFIED] * 4


def test_a_table_left_in_mid_deal_is_followed_to_that_deals_end_and_no_further(table):
    left = table().dealt()
    left.wallet.leave(left.match)
    left.connected = False
    kept = table().dealt().finished()
    left.send(left.dealer.move(0, "fold", auto=True)).closed().locked()
    assert kept.result() == OPEN
    kept.wallet.catch_up(fetch_from(left))
    assert kept.result() == ("verified", ["other-deal-cut-short"])
    assert (kept.wallet.look(left.match).status.deal, kept.wallet.tables(in_deal=True)) == (1, [])


def test_a_table_that_is_only_followed_gets_no_commitment_reveal_or_move(table):
    followed = table(join=False).locked()
    assert [seat for seat, _ in followed.inbox] == [1]
    assert lines(followed, "randomness") == []
    followed.wallet.join(followed.match)
    followed.inbox += [(0, message) for message in followed.wallet.receive([], match=followed.match).send]
    followed.wallet.leave(followed.match)
    assert [seat for seat, _ in followed.sealed().inbox] == [1]
    with pytest.raises(IllegalStep, match="not joined"):
        followed.wallet.move("fold", match=followed.match)
    assert followed.wallet.receive(followed.dealer.updates(0), join=True).send == ()


def test_a_reveal_that_was_held_back_lists_the_deals_since(table):
    kept = table().locked()
    kept.wallet.leave(kept.match)
    kept.sealed()
    table().dealt()
    kept.wallet.join(kept.match)
    kept.inbox += [(0, message) for message in kept.wallet.receive([], match=kept.match).send]
    assert kept.ordered().finished().result() == OPEN


def test_of_two_reveals_at_the_same_moment_the_later_lists_the_earlier(table, monkeypatch):
    tables, both_looking, look = (
        [table().locked() for _ in range(2)],
        threading.Barrier(2),
        WalletIndex.to_list,
    )

    def to_list(index, key):
        found = look(index, key)
        with suppress(threading.BrokenBarrierError):
            both_looking.wait(0.2)
        return found

    monkeypatch.setattr(WalletIndex, "to_list", to_list)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(Table.sealed, tables))
    assert sorted(len(lines(each, "listed")) for each in tables) == [0, 1]


class Killed(BaseException):
    pass


class Mortal(Table):
    """A device that is killed repeats its step when it comes back."""

    def send(self, step):
        try:
            return super().send(step)
        except Killed:
            return super().send(step)

    def moved(self, action, cards=()):
        try:
            return super().moved(action, cards)
        except Killed:
            return super().moved(action, cards)


@pytest.mark.parametrize("when", exhaustive_except(["before", "during", "after"], "during"))
def test_a_device_that_is_killed_at_any_write_comes_back(tmp_path, monkeypatch, when):
    append, left = wallet_folder.append_lines, 0

    def dying(path, text):
        nonlocal left
        left -= 1
        if left == 0:
            left = -1
            append(path, {"before": "", "during": text[: len(text) - 9], "after": text}[when])
            raise Killed
        append(path, text)

    monkeypatch.setattr(wallet_folder, "append_lines", dying)
    for fatal in range(1, 100):
        left, new = fatal, partial(Mortal, tmp_path / str(fatal))
        first, second = new().dealt(), new().dealt()
        assert second.moved("fold").closed().result() == OPEN
        assert (first.moved("fold").closed().result(), second.result()) == (VERIFIED, VERIFIED)
        if left > 0:
            break
    assert fatal > 10


def test_a_close_that_a_crash_kept_from_the_index_is_passed_on_by_the_next_step(table, monkeypatch):
    first, second = table().dealt(), table().dealt().finished()
    first.moved("show", first.dealer.hand(0)).send(first.dealer.move(1, "fold", auto=True))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(WalletIndex, "record", lambda *_: 1 / 0)
        first.closed()
    assert second.result() == OPEN
    second.wallet.look(second.match)
    assert second.result() == VERIFIED


def test_an_exported_wallet_goes_on_on_another_device(table, folder, tmp_path):
    answered, playing = table().dealt(), table().dealt().finished().dealt()
    lister = table().dealt().finished()
    Wallet(folder).export(tmp_path / "wallet.zip")
    with pytest.raises(InputError, match="already exists"):
        Wallet(folder).export(tmp_path / "wallet.zip")
    shutil.rmtree(folder)
    with zipfile.ZipFile(tmp_path / "wallet.zip") as archive:
        assert sorted(archive.namelist()) == sorted(
            ["saved-times.jsonl", *(f"{t.match}.seat-0.receipt.jsonl" for t in (answered, playing, lister))]
        )
        archive.extractall(folder)
    assert lister.result() == OPEN
    with pytest.raises(InputError, match="name the match"):
        Wallet(folder).look()
    Wallet(folder).join(playing.match)
    playing.finished()
    assert (lister.result(), table().dealt().finished().result()) == (VERIFIED, VERIFIED)


def test_a_plain_receipt_that_is_put_in_the_folder_counts(table, folder):
    assert table().dealt().finished().result() == VERIFIED
    outside = Table(folder.with_name("other")).dealt()
    (folder / "old.jsonl").write_text(outside.receipt)
    os.utime(folder, ns=(1, 1))
    assert table().dealt().finished().result() == OPEN
    (folder / "copy.jsonl").write_text(outside.receipt)
    os.utime(folder, ns=(2, 2))
    with pytest.raises(InputError, match=r"copy\.jsonl.*old\.jsonl"):
        table()


def test_a_match_whose_receipt_is_gone_is_not_started_again(table, folder):
    gone = table().locked()
    Wallet(folder).tables()[0].receipt.unlink()
    with pytest.raises(InputError, match="no such file"):
        Wallet(folder).receive(gone.dealer.updates(0))


def test_a_fault_is_saved_and_its_deal_stays_open(table, folder):
    rig = Rig().locked()
    updates = [line["update"] for line in rig.sealed().sealed().lines if "update" in line]
    with pytest.raises(DealerFault, match="listed again"):
        Wallet(folder).receive(updates, join=True)
    with pytest.raises(DealerFault):
        Wallet(folder).look()
    assert verify([], Wallet(folder).tables()[0].receipt.read_text()).verdict == "failed"


def test_bad_input_leaves_nothing_behind(folder, tmp_path):
    updates = Table(tmp_path / "other").locked().dealer.updates(0)
    with pytest.raises(InputError, match="pinned"):
        Wallet(folder, dealer_key="11" * 32).receive(updates, join=True)
    with pytest.raises(IllegalStep, match="from entry 0"):
        Wallet(folder).receive(updates[1:])
    for step in (Wallet(folder).look, Wallet(folder).tables, partial(Wallet(folder).move, "fold")):
        with pytest.raises(InputError, match="no wallet here"):
            step()
    with pytest.raises(InputError, match="32 hexadecimal"):
        Wallet(folder).join("../x")
    assert not folder.exists()
    assert Wallet(folder, dealer_key=KEY.public).receive(updates, join=True).send[0]["type"] == "commit"


def test_a_wallet_holds_one_seat_of_a_match(table):
    seated = table().locked()
    with pytest.raises(InputError, match="another match or seat"):
        seated.wallet.receive(seated.dealer.updates(1))


def test_a_move_needs_its_match_where_two_tables_offer_it(table):
    first, _ = table().dealt(), table().locked()
    assert first.wallet.move("show", ["As"]).match == first.match
    table().dealt()
    with pytest.raises(InputError, match="name the match"):
        first.wallet.move("fold")


def test_a_damaged_index_is_named_and_can_be_deleted(table, folder):
    table().dealt()
    index = folder / ".index" / "index.sqlite"
    index.write_bytes(b"damaged" * 1000)
    with pytest.raises(InputError, match=r"index\.sqlite.*delete it"):
        table()
    index.unlink()
    assert table().dealt().finished().result() == OPEN


@pytest.mark.skipif(os.name != "posix", reason="it reads POSIX permissions")
def test_a_wallet_is_its_owners_alone(table, folder):
    table().dealt()
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())} == {0}


def test_a_step_reads_no_more_lines_however_long_the_receipt_and_the_wallet(table, monkeypatch):
    long = table()
    for _ in range(12):
        long.dealt().finished()
        table().dealt().moved("fold")
    read, take = [], FollowedMatch.take
    monkeypatch.setattr(FollowedMatch, "take", lambda saved, line: read.append(line) or take(saved, line))
    long.locked()
    # One deal of 14 lines, and the step's own two for each seat.
    assert len(read) == 18
    assert long.sealed().ordered().finished().result() == VERIFIED


def test_an_update_from_before_the_last_deals_is_still_compared(tmp_path):
    rig = Rig()
    for _ in range(8):
        rig.played()
    path, old = tmp_path / "mine.jsonl", rig.saved("reveals")
    path.write_text(rig.receipt)
    assert 1 not in receipt_file.read(path).deals
    assert receipt_file.receive(path, [old])[1].save == ""
    with pytest.raises(DealerFault, match="two different versions"):
        receipt_file.receive(path, [rig.also_sent(old, note=["As", "As"]).lines[-1]["update"]])
    with pytest.raises(DealerFault):
        receipt_file.look(path)


def test_a_snapshot_of_earlier_receipts_keeps_to_the_wallets_rules(table):
    def unfinished(*tables):
        start = Player(0, earlier=[each.receipt for each in tables]).receive(table().dealer.updates(0)).save
        return [name["match"] for name in json.loads(start)["unfinished"]]

    abandoned = table().dealt()
    decoy, folded = table().locked().sealed([1]).ordered().closed(), table().dealt().moved("fold")
    assert unfinished(abandoned, decoy, folded) == [abandoned.match]
    assert unfinished(abandoned, decoy, folded.closed()) == []
