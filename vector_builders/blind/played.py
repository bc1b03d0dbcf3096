"""Honest matches at blind tables, which between them use every kind of entry."""

from collections.abc import Iterator

from fairdeal.conformance.vectors import Json
from fairdeal.core.checks import Check
from fairdeal.simulation.table import SimulatedTable
from vector_builders.cases import Files
from vector_builders.cases.blind_rig import FLIP, FOLD, HIDE, PLAY, RESHUFFLED, ROLLED, SHOW, BlindRig, tiny
from vector_builders.defined.writing import REST, action, between, draw, move, of_table, roll, show
from vector_builders.draft import Draft
from vector_builders.matches import texts

HOLDEM = tiny(
    FOLD,
    SHOW,
    of_table("flop", move("stock", "up", 2), per_deal=1),
    of_table("river", move("stock", "up", 1), per_deal=1),
    cards="abcdefghijklmnopqrstuvwxyzABC",
    hand=2,
)
"""At three seats, one that folds keeps just 20 other cards closed."""

_ROLLS = action("toss", roll("coin", 2)), action("throw", roll("dice", 6, dice=2))


def verified(name: str, catches: str, files: Files, cards: Json | None = None) -> Draft:
    expected = {"verdict": "verified", "findings": [], **({"cards": [{"deal": 1, **cards}]} if cards else {})}
    return Draft(f"blind-{name}", catches, texts(files), expected)


def drafts() -> Iterator[Draft]:
    yield from _cards_moving()
    yield from _later_batches()
    yield from _endings()
    table = SimulatedTable("house-holdem", 2, seed="vectors/blind", mode="blind").play(1)
    files = Files([table.dealer.export(1)], table.receipts[1])
    yield verified("house-holdem", "Accuses the real dealer and devices, or reads for seat 0 alone.", files)


def _cards_moving() -> Iterator[Draft]:
    rig = BlindRig(tiny()).dealt()
    cards = {"dealt": rig.hand(0), "drawn": []}
    yield verified("smallest", "Accuses an honest table.", rig.plays("0 done").files(), cards)
    public = Files([rig.bundle(seat=None)], rig.receipt)
    yield verified("public-bundle-with-receipt", "Applies check 51 or 52.", public, cards)
    alone = texts(Files(public.bundles, None))
    yield Draft("blind-public-bundle", "Verifies with no receipt.", alone, {}, Check.HAS_RECEIPT)
    unexported = texts(Files([], rig.receipt))
    yield Draft("blind-receipt-alone", "Follows a blind deal by its notes.", unexported, {}, Check.EXPORTED)

    rig = BlindRig(HOLDEM, 3).follows("2 fold").parts(2).follows("- flop, 1 show, 0 fold")
    files = rig.parts(0, logged=False).plays().files()
    yield verified("parting-shares", "Asks a seat that has left, or wants its last line logged.", files)

    swap = action("swap", move("hand", "down", choose=between(0, 2)), draw("same"), per_seat=1)
    peek = action("peek", show("own-down", "all", to_seat="mover"))
    opening = [draw(seat="each"), move("stock", "own-down", 1, seat="each")]
    stud = of_table("street", move("stock", "own-up", 1, seat="each"), per_deal=1)
    bare, kitty = action("bare", show("own-down", "all")), action("take", move("down", "hand", "all"))
    for name, catches, game, script in (
        (
            "hidden-discard",
            "Wants a hidden move's cards, or no choice for none.",
            tiny(swap, cards=8, hand=2),
            "0 swap ?2, 1 swap, 0 done",
        ),
        (
            "public-plays",
            "Sorts a public move's slots, or wants no choice for no card.",
            tiny(PLAY, cards="aabbcd", hand=3),
            "0 play ?2, 1 play, 1 play ?1, 0 play *, 0 done",
        ),
        (
            "show-all",
            "Wants a second share of a card that is public.",
            tiny(SHOW, PLAY, HIDE, hand=2),
            "0 show, 0 show, 1 show, 0 play ?1, @1 play ?1, 0 show, @1 hide ?1, 0 done",
        ),
        (
            "public-draw-for-each",
            "Waits for the shares of each leg in turn.",
            tiny(stud, cards=6),
            "- street, 0 done",
        ),
        (
            "peek-and-show",
            "Asks a seat for its share of a card that it peeks at.",
            tiny(peek, bare, cards=6, opening=opening),
            "0 peek, 0 peek, 0 bare, 1 bare, 1 peek, 0 done",
        ),
        (
            "kitty",
            "Takes only a draw from the stock for a private card.",
            tiny(kitty, cards=5, opening=[draw(seat="each"), move("stock", "down", 2)]),
            "0 take, 0 done",
        ),
        (
            "draw-and-show-in-one-move",
            "Stops the game at each share that is owed.",
            tiny(action("x", draw(), show("hand", "all"), draw()), cards=6),
            "0 x, 0 done",
        ),
    ):
        yield verified(name, catches, BlindRig(game).plays(script).files())

    rig = BlindRig(tiny(SHOW, action("draw", draw()), cards=6)).dealt().saves("show")
    files = rig.follows("@0 draw, 0 show").plays("0 done").files()
    yield verified("stale-show-made-again", "Takes a new show for the stale one before it.", files)

    rig = BlindRig(tiny(SHOW, FLIP, action("draw", draw()), cards=8)).dealt().saves("show")
    files = rig.follows("1 draw, 1 flip").logs("show").exchanged().plays("0 done").files()
    yield verified(
        "show-after-others-cards-moved", "Calls a show stale when other places have changed.", files
    )

    opening = [move("stock", "own-up", 1, seat="each"), draw(seat="each")]
    rig = BlindRig(tiny(SHOW, cards=6, opening=opening)).ordered().saves("show").exchanged()
    files = rig.logs("show").exchanged().plays("0 done").files()
    yield verified("show-saved-amid-the-opening", "Dates the opening's cards by their `turn` entries.", files)

    rig = BlindRig(tiny(PLAY, hand=2)).dealt()
    files = rig.saves("play", rig.hand(0)).logs("play", rig.hand(0)[::-1]).plays("0 done").files()
    yield verified("play-by-falling-slots", "Heeds a choice's order in its points, or in check 46.", files)
    rig = BlindRig(tiny(hand=2)).ordered().gives(1, [2]).put({"type": "control", "seat": 1, "bot": True})
    files = rig.gives(0).gives(1).plays("0 done").files()
    yield verified("shares-in-parts", "Wants all that is owed in one entry, by ascending seat.", files)
    files = BlindRig(tiny(), 3).dealt(seats=[0, 2]).plays("2 done").files()
    yield verified("seat-left-out", "Takes a holder's place for its seat.", files)


def _later_batches() -> Iterator[Draft]:
    yield verified("roll-in-the-opening", "Wants no seal.", BlindRig(ROLLED).plays("0 done").files())
    files = BlindRig(tiny(FOLD, *_ROLLS), 3).plays("0 toss, 1 fold, 2 throw, 0 done").files()
    yield verified("rolls", "Wants keys for a batch with no cards, or a seal for batch 1.", files)

    rig = BlindRig(RESHUFFLED).follows("0 draw, 1 draw, 1 play ?2, 0 draw")
    files = rig.moved(0, "play", rig.hand(0)[:1:-1]).plays("1 draw, 0 done").files()
    yield verified("reshuffle", "Wants one proof for a move across two batches.", files)
    game = RESHUFFLED | {"actions": [*RESHUFFLED["actions"], SHOW, _ROLLS[0]]}
    files = BlindRig(game).plays("0 draw, 1 draw, 1 play ?2, 0 draw, 0 show, 0 done").files()
    yield verified("reshuffle-with-a-seal", "Wants no seal, or one proof for shares of two batches.", files)
    files = BlindRig(RESHUFFLED, 3).plays("0 fold, 1 play *, 2 draw, 2 play ?2, 0 done").files()
    yield verified("reshuffle-without-the-seat", "Wants a key from a seat that is out.", files)


def _endings() -> Iterator[Draft]:
    rig = BlindRig(tiny(FLIP)).dealt().moved(0, "flip").gives(0)
    yield verified(
        "stall-that-folds", "Takes the close for an abort.", rig.stalled(1, fold=True).closed().files()
    )
    rig = BlindRig(tiny(FLIP, action("all-in", REST)), 3).follows("0 all-in").moved(1, "flip").gives(0)
    files = rig.stalled(1, 2, fold=True).closed().files()
    yield verified("stall-that-folds-two", "Folds one seat at most, or none beside one at rest.", files)
    rig = BlindRig(tiny(), 3).locked().stalled(2).aborted().locked(seats=[0, 1]).keyed().shuffled(0)
    files = rig.closed().dealt(seats=[0, 1]).plays("0 done").files()
    yield verified("called-off", "Takes a deal that was called off for aborted.", files)
    rig = BlindRig(ROLLED).ordered().aborted()
    yield verified(
        "called-off-before-the-seal", "Ends calling off at the last shuffle.", rig.plays("0 done").files()
    )
