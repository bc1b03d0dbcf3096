"""What reports, `inspect` and `games` say of blind tables."""

import json

import pytest

from fairdeal import verify, verify_wallet
from fairdeal.core.checks import Check, Observation, Remark
from fairdeal.reporting import report_page, summarise, summarise_wallet, with_seen
from fairdeal.reporting.advice import BLIND_ADVICE
from fairdeal.reporting.explanations import explain_observation
from fairdeal.simulation import play_match
from tests.simulation.blind_matches import called_off, match, secrets_in, write
from vector_builders.defined.writing import between, definition

PROMISE = {"en": "could not decrypt your hidden cards", "zh": "解不开你的暗牌"}
KNOWS = {"en": "It knows them", "zh": "它知道所有的牌"}


def report_of(played, **more):
    return verify(played.bundles[0], played.receipts[0], **more)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_only_a_verified_report_makes_the_promise_and_none_says_that_the_server_knows(language):
    honest = report_of(match())
    assert (honest.verdict, honest.mode, honest.to_json()["mode"]) == ("verified", "blind", "blind")
    assert PROMISE[language] in report_page(honest, language)
    for other in (verify(match().bundles[0]), report_of(match("stall")), report_of(match("peek"))):
        assert other.verdict != "verified"
        assert PROMISE[language] not in report_page(other, language)
    limits = honest.to_json(language)["limits"]
    assert limits == [limit.say(language) for limit in summarise(honest).limits]
    assert KNOWS[language] not in " ".join(limits)
    assert {"en": "stall", "zh": "不响应"}[language] in limits[0]


def test_the_same_game_in_dealer_mode_keeps_its_words():
    report = report_of(play_match("house-holdem", 1, seats=2, seed="dealer"))
    page = report_page(report)
    assert report.to_json()["mode"] == "dealer"
    assert KNOWS["en"] in page and "blind" not in page


def test_no_finding_or_advice_speaks_of_what_a_blind_table_lacks():
    impossible = {Check.DECK_HASH, Check.ALL_OPENED, Check.OWN_BUNDLE, Check.NOT_RUN_AHEAD}
    game = report_of(match()).game
    kinds = [kind for kind in (*Check, *Remark) if kind not in impossible]
    words = [explain_observation(Observation(kind, 1, 0), game, 0, "blind").en for kind in kinds]
    words += [BLIND_ADVICE[kind.code].en for kind in kinds]
    for untrue in ("locked deck", "deck was locked", "knew the hands", "known to it", "among shuffles"):
        assert not [line for line in words if untrue in line]


def test_without_a_receipt_nothing_is_promised_and_no_hidden_card_is_read():
    report = verify(match("stall").bundles[0])
    assert "nothing is promised" in next(f.message for f in report.findings if f.code == "no-receipt")
    assert None in report.deals[0].story.dealt
    assert None not in report_of(match("stall")).deals[0].story.dealt


def test_a_called_off_deal_does_not_read_as_a_proven_hand():
    report = report_of(called_off())
    summary = summarise(report)
    assert [deal["called_off"] for deal in report.to_json()["deals"]] == [True, False]
    assert summary.headline.en == "VERIFIED: 1 of 1 deal verified, 1 called off"
    assert summary.deals[0].title.en == "Deal 1: called off"
    alone = summarise(report_of(called_off(), deal=1))
    assert "no hand was dealt" in alone.headline.en and PROMISE["en"] not in alone.meaning.en


def test_a_stall_does_not_blame_the_seat():
    [case] = next(r.cases for r in summarise(report_of(match("stall"))).reasons if r.code == "stalled")
    assert "The dealer says that seat 1's device" in case.en and "or the dealer dropped" in case.en


@pytest.mark.parametrize(
    ("cheat", "en", "zh"),
    [
        ("rogue-key", "Gave a key: seats 0, 1", "提交密钥：座位 0、1"),
        ("bad-shuffle", "Seat 1 shuffles", "座位 1 洗牌"),
        ("false-share", "Seat 1 gives its share of 2 cards", "座位 1 给出 2 张牌的解密份额"),
    ],
)
def test_the_step_at_fault_is_worded(cheat, en, zh):
    line = summarise(report_of(match(cheat))).deals[0].lines[0]
    assert line.en.endswith(en) and line.zh.endswith(zh)


def test_typed_cards_are_compared_with_those_that_the_receipt_reads():
    report = report_of(match())
    story = report.deals[0].story
    unseen = next(face for face in report.game.faces if face not in (*story.dealt, *story.public))
    assert with_seen(report, ["1: " + " ".join(story.dealt)]).findings[-1].code == "seen-matches"
    assert with_seen(report, [f"1: {unseen}"]).verdict == "failed"
    held = report_of(match("stall")).deals[0].story.dealt
    assert with_seen(verify(match("stall").bundles[0]), [" ".join(held)]).verdict == "incomplete"


def test_a_wallet_of_both_modes_promises_secrecy_only_for_its_blind_matches(tmp_path):
    write(tmp_path, "blind", called_off(), seat=None)
    write(tmp_path, "dealer", play_match("house-holdem", 1, seats=2, seed="dealer"))
    report = verify_wallet(tmp_path / "wallet", tmp_path / "bundles")
    assert report.verdict == "verified"
    assert sorted(each["mode"] for each in report.to_json()["matches"]) == ["blind", "dealer"]
    assert [(counts.deals, counts.aborted) for counts in report.by_key] == [(1, 0), (1, 0)]
    sections = summarise_wallet(report, every_deal=True).sections
    games = [" ".join(line.en for line in s.lines) for s in sections if s.title.en.startswith("The game of")]
    assert sorted((PROMISE["en"] in text, "Mode: blind" in text) for text in games) == [(0, 0), (1, 1)]
    assert sum("called off" in line.en for line in sections[-1].lines) == 1


def test_receipts_alone_show_a_dropped_share_but_do_not_take_a_called_off_deal_for_an_abort(tmp_path):
    write(tmp_path, "off", called_off())
    write(tmp_path, "dropped", match("drop-my-share"))
    report = verify_wallet(tmp_path / "wallet")
    assert len(report.without_bundles) == 2
    assert [each.match for each in report.only_lacking_bundles] == [
        called_off().bundles[0]["header"]["match"]
    ]


@pytest.mark.parametrize("flags", [(), ("--json",), ("--lang", "zh")])
def test_no_output_holds_a_secret(run, tmp_path, flags):
    bundle, receipt = write(tmp_path, "stall", match("stall"))
    results = [
        run("inspect", receipt, *flags),
        run("verify", bundle, "--receipt", receipt, "--html", "p", *flags),
    ]
    assert [result.code for result in results] == [0, 3]
    written = "".join("".join(result.out.split()) for result in results) + (tmp_path / "p").read_text("utf-8")
    assert not [secret for secret in secrets_in(receipt.read_text()) if secret in written]


def test_inspect_tells_the_new_entries_and_reads_the_hand_from_a_receipt(run, tmp_path):
    played = match("drop-my-share")
    bundle, receipt = write(tmp_path, "dropped", played)
    hand = sorted(report_of(played).deals[0].story.dealt)
    of_receipt, of_bundle = (
        run("inspect", path, "--json").json["story"]["steps"] for path in (receipt, bundle)
    )
    texts = [step["text"] for step in of_bundle]
    assert texts[1:4] == ["Gave a key: seats 0, 1", "Seat 0 shuffles", "Seat 1 shuffles"]
    assert texts[-2] == "The dealer says that no answer came from: seat 0, folded for that"
    assert texts[4].startswith("You get") and sorted(of_receipt[4]["cards"]) == hand
    assert "Mode: blind table" in run("inspect", bundle).words


def test_games_says_which_can_be_dealt_blind_and_why_not(run, tmp_path):
    games = {game["name"]: game for game in run("games", "--json").json["games"]}
    marked = {line.split()[0] for line in run("games").out.splitlines() if line.endswith(" *")}
    assert marked == {name for name, game in games.items() if game["blind"]} >= {"house-holdem", "stud"}
    assert "compare" in games["zha-jin-hua"]["blind_obstacle"]
    assert "Blind table: no; this game cannot" in run("games", "holdem").words
    assert "Blind table: yes" in run("games", "omaha").words
    (tmp_path / "alone.json").write_text(json.dumps(definition(seats=between(1, 1))))
    assert "at least two seats" in run("games", "alone.json").words
