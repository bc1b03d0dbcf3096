"""A wallet through the step commands, and `fairdeal verify --wallet`."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from fairdeal import Dealer, Wallet
from fairdeal.parsing import to_line
from tests.player.tables import KEY, Table, exported
from vector_builders.cases.rig import JUNK, Rig, resign


@pytest.fixture
def table(step):
    class Commanded(Table):
        """Seat 0 goes through `fairdeal player`, and joins by receiving the header."""

        def __init__(self, flags=""):
            self.flags = flags
            super().__init__("wallet", join=False)

        def send(self, sent):
            self.connected = False
            super().send(sent)
            own = {"updates": [update for update in sent.updates if update["seat"] == 0]}
            reply = step(f"player receive --wallet wallet {self.flags}", own)
            self.inbox += [(0, message) for message in reply["send"]]
            return self

        def moved(self, action, cards=()):
            named = "".join(f" --card {card}" for card in cards)
            (message,) = step(f"player move --wallet wallet --match {self.match} --action {action}{named}")[
                "send"
            ]
            return self.send(self.dealer.receive(0, message))

    return Commanded


def verified(run, tables, *flags):
    return run("verify", exported(tables, Path("bundles")), "--wallet", "wallet", *flags)


def test_a_header_makes_the_wallet_and_joins(table, step, run):
    only = table().dealt()
    assert step("player status --wallet wallet")["hand"] == only.dealer.hand(0)
    (fold,) = step("player move --wallet wallet --action fold")["send"]
    only.send(only.dealer.receive(0, fold)).closed()
    result = verified(run, [only], "--dealer-key", KEY.public)
    assert (result.code, result.out.splitlines()[0]) == (0, "VERIFIED: 1 of 1 match verified")


@pytest.mark.parametrize("trick", ["preopened", "decoy"])
def test_both_tricks_are_incomplete(table, run, trick):
    honest = table().dealt().finished()
    assert verified(run, [honest]).code == 0
    kept, abandoned = table().locked(), table().locked().sealed()
    decoys = [table().locked().sealed([1]).ordered().closed()] if trick == "decoy" else []
    kept.sealed().ordered().finished()
    result = verified(run, [honest, kept, abandoned, *decoys], "--json")
    assert (result.code, result.json["matches"][-1]["match"]) == (3, honest.match)
    assert [
        (c["deals"], c["verified"], c["abandoned"], c["not_exported"]) for c in result.json["by_key"]
    ] == [(3, 1, 1, 1)]
    alone = run("verify", f"bundles/{kept.match}.json", "--receipt", *Path("wallet").glob(f"{kept.match}*"))
    assert alone.code == 3
    assert f"deal 1 of match {abandoned.match}" in alone.words


def test_following_joining_and_leaving(table, step):
    followed = table("--follow").locked()
    which = f"--wallet wallet --match {followed.match}"
    assert step(f"player receive {which}", [])["send"] == []
    step(f"player join {which}")
    assert step(f"player receive {which}", [])["send"][0]["type"] == "commit"
    step(f"player leave {which}")
    (listed,) = step("player tables --wallet wallet --in-deal")["tables"]
    assert (listed["match"], listed["joined"], listed["next_index"]) == (followed.match, False, 2)
    assert step(f"player move {which} --action fold", exits=4)["code"] == "illegal-step"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("status", "either --wallet or --receipt"),
        ("status --wallet w --receipt r", "either --wallet or --receipt"),
        ("status --wallet w", "no wallet here"),
        ("receive --wallet w --earlier r", "goes with --receipt"),
        ("receive --receipt r --follow", "goes with --wallet"),
    ],
)
def test_bad_flags_are_named(step, line, cause):
    assert cause in step(f"player {line}", [], exits=2)["message"]
    assert list(Path().iterdir()) == []


@pytest.fixture
def played(run):
    tables = [Table("wallet").dealt().finished() for _ in range(2)]
    assert verified(run, tables).code == 0
    return tables


def test_zips_and_stray_files(run, step, played):
    step("player export --wallet wallet wallet.zip")
    Path("bundles/说明.txt").write_text("hello", encoding="utf-8")
    Path("bundles/other-seat.json").write_text(to_line(played[0].dealer.export(1)))
    result = run("verify", shutil.make_archive("all", "zip", "bundles"), "--wallet", "wallet.zip", "--json")
    assert (result.code, len(result.json["matches"]), result.json["skipped"]) == (0, 2, 2)
    with zipfile.ZipFile("wallet.zip", "a") as archive:
        archive.write(f"bundles/{played[0].match}.json")
    packed = run("verify", "wallet.zip", "--wallet", "wallet.zip")
    assert (packed.code, "the dealer could have made it" in packed.err) == (2, True)


def test_a_receipt_with_no_bundle_is_incomplete_or_failed_and_the_worst_comes_first(run, played):
    assert run("verify", "--wallet", "wallet").code == 3
    dealer = Dealer(KEY, "holdem", ["A", "B"])
    Wallet("wallet").receive(dealer.start().updates[:1])
    # A match counts once the user has been dealt into it.
    assert verified(run, played).code == 0
    Wallet("wallet").receive(dealer.lock().updates[:1])
    assert verified(run, played).code == 3
    rig = Rig().played()
    resign(rig.saved("seal"), head=JUNK)
    Path("wallet/rigged.jsonl").write_text(rig.receipt)
    result = verified(run, played, "--json")
    assert result.code == 1
    assert [match["verdict"] for match in result.json["matches"]] == [
        "failed",
        "incomplete",
        "verified",
        "verified",
    ]


def test_a_bundle_with_no_receipt_is_incomplete(run, played):
    next(Path("wallet").glob("*.receipt.jsonl")).unlink()
    result = verified(run, played, "--json")
    assert (result.code, result.json["matches"][0]["findings"][0]["code"]) == (3, "no-receipt")


@pytest.mark.parametrize("name", ["wallet/cut.jsonl", "bundles/cut.json"])
def test_an_unreadable_file_is_named_and_never_verified(run, played, name):
    Path(name).write_text('{"format": "fai')
    result = verified(run, played)
    assert (result.code, result.out.split(":")[0], name in result.out) == (2, "INCOMPLETE", True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--wallet", "missing"], "missing: there is no such file"),
        (["--wallet", "bundles"], "holds no receipt"),
        (["--wallet", "wallet", "--deal", "1"], "--deal cannot go with --wallet"),
        (["--wallet", "wallet", "--seat", "0"], "--seat cannot go with --wallet"),
    ],
)
def test_what_cannot_be_verified_as_a_wallet(run, played, words, cause):
    result = run("verify", "bundles", *words)
    assert (result.code, cause in result.err) == (2, True)


def test_another_key_fails_and_the_page_is_in_chinese(run, played):
    result = verified(run, played, "--dealer-key", "11" * 32, "--html", "report.html", "--lang", "zh")
    assert result.code == 1
    assert "验证未通过：共 2 场比赛，0 场通过验证" in Path("report.html").read_text(encoding="utf-8")
    assert json.loads(verified(run, played, "--json", "--lang", "zh").out)["verdict"] == "verified"
