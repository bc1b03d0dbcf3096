"""What a player is told about BluffKing's shuffle proofs, by honest dealers and dishonest ones."""

import gzip
import json
import zipfile
from functools import cache
from pathlib import Path

import pytest

from fairdeal import InputError, verify_files
from fairdeal.games.cards import STANDARD
from fairdeal.games.color_cards import ColorCards
from fairdeal.legacy import check_record, join_records, recognise
from fairdeal.legacy.bluffking_proofs.hashing import public_order
from fairdeal.reporting import report_page, summarise
from tests.legacy.bluffking_prover import Deal
from tests.legacy.records import outcome
from tests.support import exhaustive_except, outside_data

OTHER = "0f" * 32
VERIFIED = ("verified", set())
# Seat 3 of these holds positions 1 and 4, and the board is 6 to 10.
SEATS, HOLE, BOARD = (0, 3, 5), (1, 4), (6, 7, 8, 9, 10)
slow = pytest.mark.exhaustive
deal_of = cache(Deal)


def incomplete(*codes):
    return "incomplete", set(codes)


def failed(*codes):
    return "failed", set(codes)


def holdem(**more):
    return deal_of("holdem", SEATS, scheme="pf-shuffle-v2", **more)


def cards(deal, positions, faces=STANDARD):
    return " ".join(faces[deal.cards[position]] for position in positions)


def check(deal, file, mine=3, **options):
    saved = {"commitment": deal.commitment, "my_seed": deal.seeds.get(mine)}
    report = check_record(recognise(json.dumps(file)), **saved | options)
    # Every finding needs its advice, in both languages.
    assert "{" not in "".join(text for reason in summarise(report).reasons for text in reason.advice)
    return report


def typed(deal, own, table=()):
    return cards(deal, own) + (f" table: {cards(deal, table)}" if table else "")


def test_a_player_verifies_a_file(run):
    deal = holdem()
    Path("hand.json").write_text(json.dumps({"proof": deal.file(HOLE + BOARD), "pot": 1.5}))
    saved = ("--commitment", deal.commitment, "--my-seed", deal.seeds[3])
    result = run("verify", "hand.json", *saved, "--seen", typed(deal, HOLE, BOARD), "--json")
    (told,) = result.json["deals"]
    assert (result.code, result.json["seat"]) == (0, 3)
    assert [" ".join(each) for each in (told["cards"]["dealt"], told["board"])] == [
        cards(deal, HOLE),
        cards(deal, BOARD),
    ]
    assert any("binds neither the game" in limit for limit in result.json["limits"])
    unseen = run("verify", "hand.json", *saved, "--lang", "zh", "--html", "page.html")
    assert (
        unseen.code == 3
        and "no-seen-cards" in unseen.out
        and "公共牌" in Path("page.html").read_text("utf-8")
    )
    inspected = run("inspect", "hand.json", "--seat", 3).out
    assert "Dealt to you" in inspected
    assert inspected.count(deal.hand_id) == unseen.out.count(deal.hand_id) == 1


@pytest.mark.parametrize(
    ("opened", "own", "table", "expected"),
    exhaustive_except(
        [
            (HOLE + BOARD, HOLE, (), VERIFIED),
            (HOLE + BOARD, HOLE + BOARD, (), VERIFIED),
            (HOLE, HOLE, (), VERIFIED),
            ((0, 3, *HOLE, *BOARD), HOLE, (*BOARD, 0, 3), VERIFIED),
            (HOLE + BOARD, (1,), (), incomplete("no-seen-cards")),
            (HOLE + BOARD, (), HOLE + BOARD, incomplete("no-seen-cards")),
            # A hole card and a board card changed places.
            (HOLE + BOARD, (1, 6, 4, 7, 8, 9, 10), (), incomplete("no-seen-cards")),
            # A hand of niu niu was made of a hold'em hand and its flop.
            (HOLE + BOARD[:3], HOLE + BOARD[:3], (), incomplete("no-seen-cards")),
            (HOLE + BOARD, (1, 20), (), failed("seen-mismatch")),
            (HOLE + BOARD[:3], (1, 20), BOARD[:3], failed("seen-mismatch")),
            ((0, 3, *HOLE), (0, 3), (), failed("seen-mismatch")),
            (HOLE + BOARD, HOLE, (6, 7, 8, 9, 20), failed("seen-mismatch")),
            ((1, *BOARD), HOLE, (), incomplete("card-not-opened")),
            ((), HOLE, (), incomplete("card-not-opened")),
            (HOLE, HOLE, BOARD, incomplete("card-not-opened")),
            ((*HOLE, 6, 8), HOLE, (), incomplete("card-not-opened")),
            # The river came from elsewhere in the deck, which the file opens too.
            ((*HOLE, *BOARD, 20), HOLE, (6, 7, 8, 9, 20), incomplete("board-not-seen")),
            ((*HOLE, *BOARD[:4], 0), HOLE, (6, 7, 8, 9, 0), incomplete("card-not-opened")),
        ],
        (HOLE + BOARD, (1, 20), (), failed("seen-mismatch")),
    ),
)
def test_the_cards_seen_must_lie_where_they_belong(opened, own, table, expected):
    deal = holdem()
    assert outcome(check(deal, deal.file(opened), seen=typed(deal, own, table))) == expected


@slow
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"seat": 3}, VERIFIED),
        ({"commitment": None}, incomplete("no-receipt")),
        ({"commitment": OTHER}, failed("deck-not-locked")),
        ({"my_seed": None, "seat": 3}, incomplete("own-contribution-missing")),
        ({"my_seed": OTHER, "seat": 3}, failed("wrong-seed")),
        ({"my_seed": OTHER}, failed("wrong-seed")),
        ({"seat": 0}, failed("seed-at-other-seat", "seen-mismatch")),
    ],
)
def test_what_was_saved_must_fit(options, expected):
    deal = holdem()
    assert outcome(check(deal, deal.file((0, 3, *HOLE)), seen=typed(deal, HOLE), **options)) == expected


@slow
@pytest.mark.parametrize("scheme", ["card-shuffle-v1", "zjh-pf-shuffle-v2"])
def test_a_seed_is_wrong_only_where_its_place_is_taken(scheme):
    def verdict(deal, mine, seed, seat=None, **changes):
        own = [3 * SEATS.index(mine) + n for n in range(3)]
        file = deal.file(own) | changes
        hand = recognise(json.dumps(file)).story(1, mine).dealt
        return outcome(check(deal, file, my_seed=seed, seat=seat, seen=" ".join(hand)))

    silent, withheld = (Deal("zjh", SEATS, scheme=scheme, **{why: [5]}) for why in ("silent", "withheld"))
    assert verdict(silent, 3, silent.seeds[3]) == VERIFIED
    assert verdict(silent, 5, OTHER, 5) == incomplete("own-contribution-missing")
    assert verdict(silent, 3, OTHER) == incomplete("own-contribution-missing", "no-seen-cards")
    assert verdict(withheld, 3, withheld.seeds[3]) == incomplete("seed-withheld")
    assert verdict(withheld, 5, withheld._committed[5]) == incomplete(
        "own-contribution-missing", "seed-withheld"
    )
    assert verdict(withheld, 5, OTHER, 5) == failed("wrong-seed")
    if scheme == "card-shuffle-v1":
        # This is a stated limit: nothing binds the list, so the site can hide that a seat withheld.
        assert verdict(withheld, 3, withheld.seeds[3], commitments=None)[0] == "verified"


@slow
@pytest.mark.parametrize(("forge", "code"), [("A2", "wrong-shuffle-proof"), ("O2", "wrong-card")])
def test_a_forged_file_fails_and_shows_no_cards(forge, code):
    deal = holdem(forge=forge)
    report = check(deal, deal.file(HOLE), seen=typed(deal, HOLE))
    (told,) = report.to_json()["deals"]
    assert outcome(report) == failed(code) and told["cards"]["dealt"] == told["openings"] == []


@slow
def test_niu_niu_is_told_from_holdem_by_what_it_opens():
    deal, own = holdem(), range(5, 10)
    report = check(deal, deal.file(range(15)), seen=cards(deal, own))
    assert (report.verdict, report.game.about.name) == ("verified", "niu-niu")
    assert outcome(check(deal, deal.file(range(15)), seen=cards(deal, (5, 6)))) == incomplete("no-seen-cards")
    # Neither game's honest dealer is accused when the openings suggest the other game.
    for opened, seen in ((range(14), own), (range(15), HOLE)):
        report = check(deal, deal.file(opened), seen=cards(deal, seen))
        assert outcome(report) == incomplete("seen-not-as-inferred")
    ranks = " ".join(card[0] for card in cards(deal, own).split())
    assert outcome(check(deal, deal.file(range(15)), seen=ranks)) == incomplete("no-seen-cards")


@slow
def test_a_tribute_excuses_one_card_and_verifies_nothing():
    deal = Deal("guandan", (0, 1, 2, 3))
    faces = [*(rank + suit for suit in "cdsh" for rank in "23456789TJQKA"), "SJ", "BJ"] * 2
    own, file = list(range(3, 108, 4)), deal.file(range(108))
    held = cards(deal, own, faces).split()
    foreign = [face for face in faces[:54] if face not in held]
    expected = [VERIFIED, incomplete("tribute-not-recorded"), failed("seen-mismatch")]
    for count in range(3):
        assert outcome(check(deal, file, seen=" ".join(foreign[:count] + held[count:]))) == expected[count]


@slow
def test_an_inferred_layout_never_fails_a_deal():
    deal, faces = Deal("ddz", (0, 1, 2)), [*(r + s for r in "3456789TJQKA2" for s in "shdc"), "SJ", "BJ"]
    file, own = deal.file(range(54)), list(range(17, 34))
    report = check(deal, file, 1, seen=cards(deal, own, faces))
    assert outcome(report) == VERIFIED and report.to_json()["deals"][0]["layout_basis"] == "inferred"
    assert "INFERRED" in report_page(report) and "推断" in report_page(report, "zh")
    landlord = [
        face if face[1] == "J" else face[0] for face in cards(deal, [51, 52, 53, *own], faces).split()
    ]
    assert outcome(check(deal, file, 1, seen=" ".join(landlord))) == VERIFIED
    assert outcome(check(deal, file, 1, seen=cards(deal, range(17), faces))) == incomplete(
        "seen-not-as-inferred"
    )


@slow
def test_blackjack_compares_ranks_alone():
    deal = Deal("blackjack", (0, 3))
    ranks = ["A23456789TJQK"[deal.cards[position] % 13] for position in (49, 48, 45)]
    for seen in (" ".join(ranks), " ".join(rank + "h" for rank in ranks)):
        assert outcome(check(deal, deal.file(range(45, 52)), seen=seen)) == VERIFIED


@pytest.mark.parametrize("game", exhaustive_except(["paigow", "<b>later\x1b"], "<b>later\x1b"))
def test_an_unknown_layout_shows_ids(game):
    deal = Deal(game, SEATS, cards=32 if game == "paigow" else 4)
    report = check(deal, deal.file([2]), seen="anything")
    assert outcome(report) == incomplete("layout-unknown")
    page = report_page(report)
    assert f"2: {deal.cards[2]}" in page and "<b>later" not in page and "\x1b" not in page


class Chain:
    """A game of colour cards and two reshuffles, as seat 3 saved it."""

    def __init__(self):
        self.first = Deal("colorcards", (0, 3))
        self.hand, played = list(range(106, 93, -2)), list(range(93, 87, -1))
        self.subset = sorted(self.first.cards[position] for position in played)
        second = Deal("colorcards", (0, 3), after=self.first, subset=self.subset)
        third = Deal("colorcards", (0, 3), after=second, subset=sorted(second.cards[3:]))
        self.deals, self.opened = [self.first, second, third], [self.hand + played, [5, 4, 3], [2]]

    def check(self, order=(2, 0, 1), deals=None, opened=None, **options):
        deals, opened = deals or self.deals, opened or self.opened
        named = [(f"{n}.json", recognise(json.dumps(deals[n].file(opened[n])))) for n in order]
        saved = {
            "commitment": [deals[n].commitment for n in sorted(order)],
            "my_seed": [deals[n].seeds[3] for n in reversed(order)],
            "seen": [
                f"{number}: {cards(deals[n], opened[n][:7], ColorCards.faces)}"
                for number, n in enumerate(sorted(order), 1)
            ],
        }
        return outcome(check_record(join_records(named), **saved | options))


@slow
def test_reshuffles_are_checked_together():
    chain = Chain()
    first, second, _ = chain.deals
    assert chain.check() == VERIFIED
    assert chain.check([1]) == chain.check([2, 0]) == incomplete("deck-missing")
    everything = [deal.commitment for deal in chain.deals]
    assert chain.check([0, 1], commitment=everything) == incomplete("deck-missing")
    assert chain.check(commitment=everything[:2]) == incomplete("no-receipt")
    assert chain.check(commitment=[*everything[:2], OTHER]) == failed("deck-not-locked")
    assert chain.check(my_seed=first.seeds[3]) == incomplete("own-contribution-missing")
    assert chain.check(my_seed=[first.seeds[3], second.seeds[3], OTHER]) == failed("wrong-seed")
    assert chain.check(opened=[chain.opened[0], [5, 4], [2]]) == incomplete("discards-not-opened")


@slow
def test_a_reshuffle_must_follow_from_the_deck_before():
    chain = Chain()

    def with_second(seats=(0, 3), after=chain.first, **unusual):
        second = Deal("colorcards", seats, after=after, subset=chain.subset, **unusual)
        return chain.check([1, 0], [chain.first, second])

    def altered(**fields):
        return type("Before", (), vars(chain.first) | fields)

    assert with_second() == VERIFIED
    assert with_second((0, 2, 3)) == with_second(epoch=2) == failed("broken-link")
    assert with_second(after=altered(roster=OTHER)) == failed("broken-link")
    assert with_second(after=altered(commitment=OTHER)) == failed("broken-link")
    with pytest.raises(InputError, match=r"1\.json: it does not belong with 0\.json"):
        with_second(after=altered(roster=OTHER, commitment=OTHER))
    with pytest.raises(InputError, match="the same deck"):
        chain.check([0, 0])

    reused = Deal("colorcards", (0, 3), after=chain.first, subset=chain.subset)
    reused.seeds[3] = reused._committed[3] = chain.first.seeds[3]
    key, pick = reused._commit()
    reused._order = public_order(key, len(reused.ids), pick)
    reused.cards = [reused._plain[place] for place in reused._order]
    assert chain.check([0, 1], [chain.first, reused]) == incomplete("seed-reused")


@slow
def test_other_files_are_refused_by_name(run):
    text = json.dumps(holdem().file(HOLE), sort_keys=True)
    for name in ("a.json", "b.json"):
        Path(name).write_text(text)
    assert "a.json: it does not belong with b.json" in " ".join(run("verify", "a.json", "b.json").err.split())
    for end in (40, 400, len(text) - 1):
        Path("cut.json").write_text(text[:end])
        result = run("verify", "cut.json")
        assert result.code == 2 and "cut.json" in result.err and "cut off" in result.err
    Path("noted.json").write_text("my hand\n" + text)
    assert "not valid JSON" in run("verify", "noted.json").err


@slow
def test_luck_counts_each_hand_once(run):
    for number, deal in enumerate(
        [holdem(), holdem(), holdem(seed=1), holdem(forge="A1"), Deal("paigow", SEATS)]
    ):
        Path(f"{number}.json").write_text(json.dumps(deal.file(HOLE)))
    luck = run("luck", *sorted(Path().glob("*.json")), "--seat", 3, "--json").json
    assert luck["left_out"] == {"failed": 1, "unknown-layout": 1}
    assert {question["hands"] for question in luck["questions"]} == {2}


def saved_forms(folder, text):
    value = json.loads(text)
    forms = {
        "a.gz": gzip.compress(text.encode(), 1),
        "utf16.txt": text.encode("utf-16"),
        "bom.json": text.encode("utf-8-sig"),
        "pretty.json": json.dumps(value, indent=2).replace("\n", "\r\n").encode(),
        "wrapped.json": json.dumps({"took": 0.5, "proof": value}).encode(),
    }
    for name, data in forms.items():
        (folder / name).write_bytes(data)
    with zipfile.ZipFile(folder / "a.zip", "w") as archive:
        archive.writestr("hand.json", text)
    return [folder / name for name in (*forms, "a.zip")]


@slow
def test_the_sites_own_files(tmp_path):
    folder = outside_data("bluffking-current")
    for line in map(json.loads, (folder / "expected.jsonl").read_text().splitlines()):
        saved, dealt = line["saved"], line.get("cards", [])
        faces = {card["position"]: card["face"].replace(" ", "-").replace("_", "-") for card in dealt}
        own = [faces[card["position"]] for card in dealt if card["to"] == f"seat {saved['seat']}"]
        options = {"commitment": saved["commitment"], "my_seed": saved["seed"], "seat": saved["seat"]}
        options["seen"] = [" ".join(own).replace("?", "")] if own else []
        report = verify_files(folder / line["file"], **options)
        (told,) = report.to_json()["deals"]
        is_whole = own and line["own_seed_used"] and not line["withheld_seats"]
        assert report.verdict == ("verified" if is_whole else "incomplete" if line["valid"] else "failed"), (
            line["file"]
        )
        assert sorted(told["cards"]["dealt"]) == sorted(own)
        assert {each["position"]: each["face"] for each in told["openings"]} == faces
        for card, opening in zip(dealt, told["openings"], strict=True):
            to = "board" if card["to"] in ("start", "bottom", "dealer") else card["to"]
            assert to == (f"seat {opening['seat']}" if opening["to"] == "seat" else opening["to"])
        if line["deck_size"] <= 108:
            text = gzip.decompress((folder / line["file"]).read_bytes()).decode()
            for path in saved_forms(tmp_path, text):
                assert verify_files(path, **options).to_json() == report.to_json()
