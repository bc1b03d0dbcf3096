"""Writes honest and dishonest BluffKing files into the folder named on standard input, and lists the cases.

A case has `files` and what the player gives. Its `check` is the one check that its file should fail.
"""

import gzip
import json
import random
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from fairdeal.legacy import recognise
from fairdeal.legacy.bluffking_proofs.hashing import public_order
from tests.legacy.bluffking_prover import FORGED_CARDS, FORGED_DECKS, V3, Deal
from tests.legacy.test_bluffking_proofs import ATTESTED, POKER, QUICK, SLOW, ZJH, altered, honest, small
from tests.legacy.test_bluffking_verdicts import OTHER, Chain
from tests.support import outside_data

folder, chance, cases, paths = Path(json.load(sys.stdin)), random.Random(1), [], {}


def add(group, *files, **given):
    texts = [file if isinstance(file, str) else json.dumps(file) for file in files]
    for text in (text for text in texts if text not in paths):
        paths[text] = folder / f"{len(paths)}.json"
        paths[text].write_text(text, encoding="utf-8")
    cases.append({"group": group, "files": [str(paths[text]) for text in texts], **given})


def checks():
    add("checks", honest().file(range(6)), check=None)
    for equation in (*FORGED_DECKS, *FORGED_CARDS):
        add("checks", small(forge=equation).file(range(6)), check=equation)
    unreadable = [
        ("lengths", altered(f"{ATTESTED}/perm/steps", lambda steps: steps[:-1])),
        ("lengths", altered(f"{ATTESTED}/reenc_rounds/1/reenc/z_b", [])),
        ("encoding", altered(f"{ATTESTED}/perm/steps/0/b_pt", "f" * 64)),
        ("encoding", altered("openings/0/proof/shares/0/d_i", "01" + "0" * 62)),
        ("positions", altered("openings/0/position", 6)),
        ("card-in-deck", altered("openings/0/card", 6)),
        ("epoch", altered("commitment/context/subset", [0, 1])),
    ]
    for check, build in (*QUICK.items(), *SLOW, *unreadable):
        add("checks", build(), check=check)


def spellings():
    for path, value in (
        (f"{ATTESTED}/joint_key", str.upper),
        (f"{ATTESTED}/perm/note", 0.5),
        (ATTESTED, str.upper),
        ("commitments", None),
        ("public_key", str.upper),
        ("note", 1),
        ("openings/0/note", 1),
        ("openings/0/position", float),
        ("openings/0/position", str),
        ("client_seeds/01", OTHER),
        ("client_seeds/256", OTHER),
        (ATTESTED, lambda text: text[:-2]),
        (ATTESTED, lambda text: f"{text} "),
        (f"{ATTESTED}/perm", None),
        ("openings/0/proof/shares", lambda shares: shares * 2),
    ):
        add("spellings", altered(path, value)())
    file = honest().file()
    text = json.dumps(file, sort_keys=True)
    for other in (
        {"took": 1e-7, "proof": file},
        text[:4000],
        f"my hand\n{text}",
        f'{{"openings": [], {text[1:]}',
    ):
        add("spellings", other)
    add("spellings", file, honest().file([1]))
    for given in ({"seat": 2}, {"commitments": ["abc"]}, {"seeds": ["g" * 64]}, {"typed": ["As"]}):
        add("spellings", file, **given)
    add("spellings", file, seeds=list(honest().seeds.values()))
    add("spellings", file, commitments=[" ".join(honest().commitment.upper())])


def hands(deal, opened, closing, seat=None):
    """A true account of the whole hand, and then accounts and files that stray from it at random."""
    seat, whole = deal.seats[1] if seat is None else seat, deal.file(opened)
    (deck,) = recognise(json.dumps(whole)).decks
    layout, everything = deck.layout, range(len(deal.cards))
    hand, board = layout.hands.get(seat, ()), layout.board
    saved = {"commitments": [deal.commitment], "seeds": [deal._committed.get(seat, OTHER)], "seat": seat}

    def typed(own, table, ranks=False):
        def named(at):
            face = layout.face(deal.cards[at])
            return face[0] if face[1] == "?" or (ranks and face[1] != "J") else face

        return [" table: ".join(" ".join(map(named, each)) for each in (own, table))] if own or table else []

    def strayed(positions):
        kept = list(positions)
        for _ in range(chance.choice((0, 0, 1, 1, 2))):
            at = chance.randrange(len(kept) + 1)
            pool = chance.choice((everything, opened, board or opened))
            kept[at : at + chance.randrange(2)] = chance.sample(pool, chance.randrange(2))
        return kept

    add("hands", whole, **saved, typed=typed(hand, board))
    if layout.basis == "unknown":
        return
    files = [whole, *(deal.file([at for at in opened if at not in closed]) for closed in closing)]
    for file in files:
        for own in (hand, [*hand, *board], [*board, *hand], layout.rival.get(seat, ()), [*hand, *board[:3]]):
            add("hands", file, **saved, typed=typed(own, ()))
        for _ in range(5):
            cards = typed(strayed(hand), strayed(chance.choice((board, ()))), chance.random() < 0.15)
            add("hands", file, **saved, typed=cards)
    for change in (
        (
            *({"commitments": each} for each in ([], [OTHER], [deal.commitment, OTHER])),
            *(
                {"seeds": each, "seat": place}
                for each in ([], [OTHER], saved["seeds"])
                for place in (seat, None)
            ),
            {"seat": deal.seats[0]},
        )
        if closing
        else ()
    ):
        add("hands", whole, **saved | change, typed=typed(hand, board))


def games():
    seats = (0, 3, 5)
    poker = Deal("holdem", seats, **POKER)
    hands(poker, range(11), [(0, 2, 3, 5, 9, 10), (7,), range(6, 11), (1,)])
    hands(poker, range(15), [(14,)])
    hands(Deal("shortdeck", seats, shuffle_scheme=V3, **POKER), range(11), [])
    hands(Deal("zjh", seats, withheld=[3], **ZJH), range(9), [(0,)])
    hands(Deal("zjh", seats, silent=[3]), range(9), [(0,)])
    hands(Deal("guandan", range(4)), range(108), [(0,)])
    hands(Deal("colorcards", (0, 3)), range(85, 108), [(107,)])
    hands(Deal("ddz", range(3)), range(54), [])
    hands(Deal("blackjack", (0, 3)), range(44, 52), [])
    for game, opened in (("shortdeck", 11), ("sangong", 9), ("niuniu", 15), ("zjh-jokers", 9)):
        hands(Deal(game, seats), range(opened), [])
    hands(Deal("<b>later\x1b", seats, cards=4), range(2), [])


def reshuffles():
    chain = Chain()
    first, second, _ = chain.deals
    files = {}

    def linked(order, deals=chain.deals, opened=chain.opened, **given):
        for n in order:
            files.setdefault((deals[n], tuple(opened[n])), deals[n].file(opened[n]))
        faces = recognise(json.dumps(next(iter(files.values())))).decks[0].layout.faces
        saved = {
            "commitments": [deals[n].commitment for n in order],
            "seeds": [deals[n].seeds[3] for n in reversed(order)],
            "typed": [
                f"{number}: " + " ".join(faces[deals[n].cards[at]] for at in opened[n][:7])
                for number, n in enumerate(sorted(order), 1)
            ],
        }
        add("reshuffles", *(files[deals[n], tuple(opened[n])] for n in order), **saved | given)

    def with_second(seats=(0, 3), **before):
        after = type("Before", (), vars(first) | before)
        return Deal("colorcards", seats, after=after, subset=chain.subset)

    for order in ([2, 0, 1], [1], [2, 0], [0, 0]):
        linked(order)
    linked([0, 1], commitments=[deal.commitment for deal in chain.deals])
    linked([0, 1], seeds=[first.seeds[3]], typed=[])
    linked([0, 1], seeds=[first.seeds[3], OTHER])
    linked([1], seeds=[OTHER], seat=3)
    linked([0, 1, 2], opened=[chain.opened[0], [5, 4], [2]])
    reused = with_second()
    reused.seeds[3] = reused._committed[3] = first.seeds[3]
    key, pick = reused._commit()
    reused._order = public_order(key, len(reused.ids), pick)
    reused.cards = [reused._plain[place] for place in reused._order]
    changes = ({"epoch": 1}, {"roster": OTHER}, {"commitment": OTHER}, {"roster": OTHER, "commitment": OTHER})
    for other in (reused, with_second((0, 2, 3)), *(with_second(**change) for change in changes)):
        linked([1, 0], [first, other])
    forged = Deal("colorcards", (0, 3), after=first, subset=chain.subset, forge="B3")
    linked(
        [0, 1, 2], [first, forged, Deal("colorcards", (0, 3), after=forged, subset=sorted(second.cards[3:]))]
    )


def samples(kept):
    """The site's own files, each with the verdict that follows from the site's own answer."""
    for line in map(json.loads, (kept / "expected.jsonl").read_text().splitlines()):
        saved = line["saved"]
        own = [card["face"] for card in line.get("cards", []) if card["to"] == f"seat {saved['seat']}"]
        is_whole = own and line["own_seed_used"] and not line["withheld_seats"]
        add(
            "samples",
            gzip.decompress((kept / line["file"]).read_bytes()).decode(),
            commitments=[saved["commitment"]],
            seeds=[saved["seed"]] if saved["seed"] else [],
            seat=saved["seat"],
            typed=[" ".join(own).replace("?", "")] if own else [],
            verdict="failed" if not line["valid"] else "verified" if is_whole else "incomplete",
        )


for group in (checks, spellings, games, reshuffles):
    group()
with suppress(pytest.skip.Exception):
    samples(outside_data("bluffking-current"))
print(json.dumps(cases))
