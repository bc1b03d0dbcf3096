"""When a wallet saved each deal, and a sitting as one report."""

import io
import json
import shutil
import time
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from jsonschema import Draft202012Validator

from fairdeal import Dealer, Wallet, verify_wallet
from fairdeal.files import saved_times
from fairdeal.parsing import to_line
from fairdeal.reporting import summarise_wallet
from fairdeal.reporting.times import local_time, when
from tests.audit.test_sources import tar_of
from tests.player.tables import KEY, Table
from tests.support import ROOT, exhaustive_except

TIMES = Path("wallet/saved-times.jsonl")
EVENING = 1773495780
"""2026-03-14 21:43 in China."""


@pytest.fixture
def zone(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("needs a time zone that can be set")

    def zone(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    zone("CST-8")
    yield zone
    monkeypatch.undo()
    time.tzset()


def played_at(minute, play=lambda table: table.dealt().finished(), table=None, folder="wallet"):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(saved_times, "time", SimpleNamespace(time=lambda: EVENING + 60 * minute + 0.5))
        return play(table or Table(folder))


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A match of the day before, and then a sitting of three."""
    folder = tmp_path_factory.mktemp("sitting") / "wallet"
    return folder, [played_at(minute, folder=folder) for minute in (-1440, 0, 2, 4)]


@pytest.fixture
def tables(run, zone, played):
    shutil.copytree(played[0], "wallet")
    return played[1]


class Unseekable(io.BytesIO):
    def tell(self):
        raise OSError


def sitting(*tables):
    """A zip as the service streams it, with data descriptors."""
    with zipfile.ZipFile(packed := Unseekable(), "w", zipfile.ZIP_DEFLATED) as archive:
        for table in tables:
            archive.writestr(f"{table.match}.seat-0.json", to_line(table.dealer.export(0)))
    Path("sitting.zip").write_bytes(packed.getvalue())
    return "sitting.zip"


def receipt_of(table):
    return next(Path("wallet").glob(f"{table.match}*"))


def times_by_match(result):
    return {match["match"]: [deal["saved_at"] for deal in match["deals"]] for match in result.json["matches"]}


def test_a_sitting_is_told_apart_from_the_rest_of_the_wallet(run, tables):
    Wallet("wallet").export("wallet.zip")
    line = ["verify", "--wallet", "wallet.zip", sitting(*tables[1:])]
    result = run(*line)
    assert result.code == 3 and "LEFT THEM OUT" not in result.words
    assert (
        "bundles of 3 match(es), and all of those are verified. 1 match(es) in your wallet only"
        in result.words
    )
    before = result.words.index("2026-03-13 21:43 UTC+08:00: no bundle given")
    assert before < result.words.index("2026-03-14 21:43 to 21:47 UTC+08:00: verified, 3 matches")
    assert f"21:45 UTC+08:00: verified: {tables[2].match}, deal 1" in run(*line, "--every-deal").words
    result = run(*line, "--json", "--lang", "zh", "--html", "page.html")
    assert times_by_match(result)[tables[1].match] == ["2026-03-14T21:43:00+08:00"]
    assert result.json["only_lacking_bundles"] == result.json["without_bundles"] == [tables[0].match]
    assert f"21:45 UTC+08:00：验证通过：{tables[2].match} 第 1 局" in Path("page.html").read_text("utf-8")


@pytest.mark.parametrize("missing", exhaustive_except([1, 2, 3], 3))
def test_a_match_that_the_zip_leaves_out_is_named(run, tables, missing):
    assert run("verify", "--wallet", "wallet", sitting(*tables)).code == 0
    result = run("verify", "--wallet", "wallet", sitting(*tables[:missing], *tables[missing + 1 :]))
    assert result.code == 3 and f"Ask for them: {tables[missing].match} (2026-03-14 21:4" in result.words


ENDINGS = {
    "abandoned": (lambda table: table.dealt(), "abandoned, or still being played"),
    "aborted": (lambda table: table.dealt().aborted(), "UTC+08:00: aborted"),
    "aborted early": (lambda table: table.locked().aborted(), "More than its bundle is missing"),
    "left out of the seal": (lambda table: table.locked().sealed([1]).ordered().closed(), "More than its"),
    "reveal dropped": (
        lambda table: table.locked().sealed().send(table.collect([1]).order()).finished(),
        "More than its bundle is missing",
    ),
}


@pytest.mark.parametrize("ending", exhaustive_except(ENDINGS, "abandoned"))
def test_a_troubled_deal_is_never_said_only_to_lack_its_bundle(run, zone, ending):
    play, words = ENDINGS[ending]
    honest, troubled = played_at(0), played_at(2, play)
    report = verify_wallet("wallet")
    assert [match.match for match in report.only_lacking_bundles] == [honest.match]
    (section,) = [section for section in summarise_wallet(report).sections if section.verdict]
    assert troubled.match in section.title.en and "saved 2026-03-14 21:45" in section.title.en
    assert any(words in line.en for line in section.lines)


@pytest.mark.exhaustive
def test_a_failed_match_is_found_among_many_that_lack_bundles(run, tables):
    for hour in range(1, 25):
        played_at(60 * hour)
    bundle = tables[2].dealer.export(0)
    bundle["deals"][0]["signature"] = "00" * 64
    Path("bad.json").write_text(to_line(bundle))
    result = run("verify", "--wallet", "wallet", "bad.json", sitting(tables[1], tables[3]))
    assert result.code == 1 and len(result.out.splitlines()) < 100
    assert "2026-03-14 21:45 UTC+08:00: FAILED, 1 match" in result.words
    assert "[bad-signature] Deal 1, saved 2026-03-14 21:45 UTC+08:00" in result.words


def test_a_match_with_no_deal_is_told_and_does_not_count(run, tables):
    Table("wallet")
    result = run("verify", "--wallet", "wallet", sitting(*tables))
    assert result.code == 0 and "In 1 match(es) your device saved no deal" in result.words
    assert "4 of 4 matches verified" in result.words
    Table("alone")
    assert verify_wallet("alone").verdict == "incomplete"


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("dealt", "saved", "verdict"),
    [([1, 2], None, "verified"), ([0, 1], None, "incomplete"), ([0, 1], 1, "incomplete")],
)
def test_a_match_counts_once_the_receipt_or_a_bundle_deals_the_user_in(run, tables, dealt, verdict, saved):
    dealer = Dealer(KEY, "short-deck", ["A", "B", "C"])
    steps = [dealer.start(), dealer.lock(dealt), dealer.seal(), dealer.order()]
    steps += [dealer.move(1, "fold", auto=True), dealer.close()]
    Wallet("wallet").receive([each for step in steps[:saved] for each in step.updates if each["seat"] == 0])
    Path("more.json").write_text(to_line(dealer.export(0)))
    assert verify_wallet("wallet", [sitting(*tables), "more.json"]).verdict == verdict


@pytest.mark.exhaustive
def test_a_warning_that_many_matches_share_is_told_once(run, zone):
    def timed_out(table):
        return table.dealt().send(table.dealer.move(0, "fold", auto=True)).closed()

    folded = [played_at(minute, timed_out) for minute in range(5)]
    result = run("verify", "--wallet", "wallet", sitting(*folded))
    assert result.code == 0 and result.words.count("[folded-automatically]") == 1
    assert f"in 5 match(es): {folded[0].match} (2026-03-14 21:43 UTC+08:00)" in result.words


def test_a_receipt_has_the_times_of_its_wallet(run, zone):
    table = played_at(61, table=played_at(0))
    Wallet("wallet").receive(table.dealer.updates(0))
    schema = Draft202012Validator(json.loads((ROOT / "spec/schemas/saved-time.schema.json").read_text()))
    assert [schema.is_valid(json.loads(line)) for line in TIMES.read_text().splitlines()] == [True, True]
    Wallet("wallet").export("wallet.zip")
    for receipt in (receipt_of(table), "wallet.zip"):
        result = run("verify", sitting(table), "--receipt", receipt)
        assert result.code == 0 and "saved 2026-03-14 22:44 UTC+08:00" in result.words
    alone = run("verify", "sitting.zip", "--receipt", shutil.copy(receipt_of(table), "."), "--json")
    assert (alone.code, [deal["saved_at"] for deal in alone.json["deals"]]) == (0, [None, None])


DAMAGE = {
    "torn": lambda line: line[:40],
    "zeros": lambda line: bytes(len(line)),
    "no text": lambda line: b"\xff\xff\xff" + line,
    "empty": lambda line: b"",
    "newer": lambda line: line.replace(b'"version":1', b'"version":2'),
    "too late": lambda line: line.replace(b'"time":', b'"time":999'),
    "like a receipt": lambda line: line.replace(b"saved-time", b"receipt"),
}


@pytest.mark.parametrize("damage", exhaustive_except(DAMAGE, "zeros"))
def test_a_damaged_line_costs_only_its_own_time(run, zone, damage):
    first = played_at(0)
    TIMES.write_bytes(DAMAGE[damage](TIMES.read_bytes()))
    shutil.rmtree("wallet/.index")
    assert run("verify", "--wallet", "wallet", sitting(first)).code == 0
    second = played_at(2)
    Wallet("wallet").export("wallet.zip")
    for wallet in ("wallet", "wallet.zip"):
        result = run("verify", "--wallet", wallet, sitting(first, second), "--json")
        assert (result.code, result.json["skipped"]) == (0, 0)
        assert times_by_match(result) == {first.match: [None], second.match: ["2026-03-14T21:45:00+08:00"]}


@pytest.mark.exhaustive
def test_a_time_that_cannot_be_noted_stops_nothing(run):
    TIMES.mkdir(parents=True)
    table = played_at(0)
    Wallet("wallet").export("wallet.zip")
    assert run("verify", "--wallet", "wallet.zip", sitting(table)).code == 0


@pytest.mark.exhaustive
def test_the_first_line_counts_and_the_dealers_times_never_do(run, tables):
    Path("theirs").mkdir()
    other = TIMES.read_text().replace(str(EVENING), "5")
    Path("theirs/saved-times.jsonl").write_text(other)
    TIMES.write_text(TIMES.read_text() + other)
    line = ["verify", "--wallet", "wallet", "theirs/saved-times.jsonl", sitting(*tables), "--json"]
    result = run(*line)
    assert (result.code, times_by_match(result)[tables[1].match]) == (0, ["2026-03-14T21:43:00+08:00"])
    TIMES.unlink()
    assert times_by_match(run(*line))[tables[1].match] == [None]


@pytest.mark.exhaustive
def test_a_renamed_copy_is_no_receipt(run, tables):
    TIMES.rename("wallet/saved-times (1).jsonl")
    assert len(Wallet("wallet").tables()) == 4
    result = run("verify", "--wallet", "wallet", "--json")
    assert not result.json["unreadable"] and None not in times_by_match(result)[tables[0].match]


@pytest.mark.parametrize(
    "line",
    exhaustive_except(
        [
            "verify TIMES",
            "verify sitting.zip --receipt TIMES",
            "luck TIMES",
            "evidence --check TIMES",
            "evidence TIMES --out e.json",
            "player status --receipt TIMES",
        ],
        "verify TIMES",
    ),
)
def test_times_given_by_mistake_are_named(run, tables, line):
    sitting(tables[0])
    result = run(*line.replace("TIMES", TIMES.as_posix()).split())
    assert (result.code, "it only notes when a wallet saved each deal" in result.err) == (2, True)


def test_inspect_tells_the_times_and_an_audit_skips_them(run, tables):
    assert "Deals: 4 Saved: 2026-03-13 21:43 to 2026-03-14 21:47 UTC+08:00" in run("inspect", TIMES).words
    result = run("audit", TIMES, sitting(tables[0]), "--jobs", 1, "--json")
    assert (result.code, result.json["totals"]["skipped"]) == (0, 1)


@pytest.mark.exhaustive
def test_a_tar_that_holds_bundles_is_no_wallet(run, tables):
    files = {"receipt.jsonl": receipt_of(tables[0]).read_bytes()}
    Path("own.tar").write_bytes(tar_of(files))
    assert run("verify", "--wallet", "own.tar", sitting(tables[0])).code == 0
    Path("theirs.tar").write_bytes(tar_of({**files, "b.json": to_line(tables[0].dealer.export(0)).encode()}))
    assert "the dealer could have made it" in run("verify", "--wallet", "theirs.tar", "theirs.tar").err


def test_times_are_told_in_any_zone_and_across_a_change_of_the_clocks(zone):
    assert (
        when([local_time(0), local_time(253402214399)]).en == "1970-01-01 08:00 to 9999-12-31 07:59 UTC+08:00"
    )
    zone("NST3:30NDT,M3.2.0,M11.1.0")
    days = [local_time(EVENING - 7 * 86400), local_time(EVENING)]
    assert when(days).zh == "2026-03-07 10:13 UTC-03:30 至 2026-03-14 11:13 UTC-02:30"
