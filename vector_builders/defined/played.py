"""Honest deals of small definitions for the `verify` layer, with their exports and without."""

from collections.abc import Iterator
from dataclasses import replace

from fairdeal.conformance.vectors import Json
from fairdeal.core.checks import Check
from fairdeal.core.hashes import game_hash
from vector_builders.cases import Files
from vector_builders.cases.rig import Rig, resign
from vector_builders.cases.script_rig import ScriptRig, impostor
from vector_builders.defined.writing import (
    SMALL,
    action,
    between,
    definition,
    draw,
    move,
    of_table,
    roll,
    show,
)
from vector_builders.draft import Draft
from vector_builders.matches import CUSTOM, texts

_PASSING = definition(
    action("pick", move("hand", "own-down", choose=between(1, 2))),
    of_table("pass", move("own-down", "hand", "all", seat="each", to_seat=1)),
    action("give", move("hand", "hand", choose=1, to_seat=1)),
    action("flash", show("hand", choose=between(0, 2), to_seat=1)),
    action("spy", show("hand", "all", seat=1, to_seat="mover")),
    action("show", show("hand", choose=between(1, 3))),
    action("bare", show("hand", "all")),
    action("dump", move("hand", "up", "all")),
    action("top", move("up", "hand", 1)),
    action("fish", move("up", "hand", choose=1)),
    action("bury", move("hand", "down", "all")),
    action("dig", move("down", "hand", 1)),
    action("peek", show("down", 2, to_seat="mover")),
    action("turn", move("down", "up", 1)),
    cards="aabcdefg",
    hand=3,
)

# A name, the bug of a party that knows only faces, and the script.
_FOLLOWED = [
    (
        "hidden-passes",
        "Keeps faces in a hand that has passed cards unseen.",
        "1 show ?3, 0 pick ?2, 1 pick ?1, - pass, 1 give ?1, 0 give ?1, 1 bare, 0 bare",
    ),
    (
        "private-shows",
        "Reads a note's cards in the order of its own stand-ins.",
        "1 show ?1, 0 spy, 1 flash ?2, 0 flash ?1, 0 flash, 0 spy, 1 bare",
    ),
    (
        "whole-hands",
        "Does not put a hand in the order of the entry's faces.",
        "1 give ?1, 0 give ?1, 0 dump, 1 top, 1 dump, 0 top, 0 top, 0 bare",
    ),
    (
        "face-down-pile",
        "Trusts its order of the cards in a face-down pile.",
        "1 give ?1, 0 give ?1, 0 spy, 1 bury, 0 bury, 0 peek, 0 dig, 1 turn, 1 turn, 0 peek, 1 turn, 0 dig",
    ),
]


def verified(name: str, catches: str, rig: Rig) -> Draft:
    return Draft(name, catches, texts(rig.files()), {"verdict": "verified", "findings": []})


def followed(name: str, catches: str, rig: Rig, *codes: str, check: Check = Check.EXPORTED) -> Draft:
    """The receipt alone."""
    findings = [{"code": code, "deal": 1} for code in codes or [check.code]]
    return Draft(name, catches, texts(Files([], rig.receipt)), {"findings": findings}, check)


def drafts() -> Iterator[Draft]:
    yield from _cards()
    yield from _seats_that_are_out()
    yield from _early_moves()
    yield from _names()
    for name, catches, script in _FOLLOWED:
        rig = ScriptRig(_PASSING, seed=f"vectors/followed/{name}").plays(f"{script}, 0 done")
        yield verified(f"defined-{name}", "Expects other notes or turns than these effects give.", rig)
        yield followed(f"defined-{name}-followed", catches, rig)
    rig = ScriptRig(_PASSING).follows("1 show ?3, 0 spy")
    unheld = next(face for face in "bcdefg" if face not in rig.hand(1))
    resign(rig.saved("move", 1), note=[unheld, *rig.saved("move", 1)["note"][1:]])
    catches = "Does not match a private show to the faces that it knows."
    yield followed("defined-false-show-followed", catches, rig, check=Check.NOTE)


def _cards() -> Iterator[Draft]:
    for draws in ("lanes", "fresh"):
        rig = ScriptRig(SMALL, draws=draws).plays("1 swap ?1, 0 swap, 0 swap ?2, 1 flip, 0 draw, 0 done")
        yield verified(
            f"defined-{draws}", "Draws otherwise, or does not find a counted move in the receipt.", rig
        )
        game = definition(
            action("play", move("hand", "up", choose=between(1, 3))),
            action("draw", draw(3)),
            cards="aaabbcd",
            hand=3,
            reshuffle={"pile": "up", "keep": 1},
        )
        rig = ScriptRig(game, draws=draws).plays("0 play *, 1 play ?2, 0 draw, 0 done")
        yield verified(f"defined-reshuffle-{draws}", "Expects other batches around a reshuffle.", rig)
    rolls = [
        roll("dice", 6, dice=2),
        roll("who", "seats"),
        roll("suit", ["x", "y", "z"]),
        roll("big", 1_000_000),
    ]
    game = definition(
        action("fold", {"type": "out"}), action("toss", *rolls), opening=[draw(seat="each"), *rolls[:2]]
    )
    rig = ScriptRig(game, 3).plays("1 fold, 0 toss, 0 done")
    yield verified(
        "defined-rolls", "Gives a die one side for each seat that is in, and not each that was dealt.", rig
    )
    game = definition(
        action("look", move("own-down", "hand", 1)),
        action("rob", move("own-down", "hand", 1, seat=1, to_seat="mover")),
        action("lay", move("stock", "own-up", 1), move("own-up", "hand", 1)),
        action("face-up", draw(public=True)),
        action("kitty", move("down", "hand", "all")),
        action("fish", move("up", "hand", choose=1)),
        opening=[
            draw(seat="each"),
            move("stock", "own-down", 2, seat="each"),
            move("stock", "down", 1),
            move("stock", "up", 1),
        ],
    )
    rig = ScriptRig(game).dealt()
    faces = rig.private.view.faces
    rig.plays(f"0 look, 0 rob, 0 lay, 0 face-up, 0 kitty, 0 fish {faces[7]}, 0 done")
    cards: Json = {"deal": 1, "dealt": sorted([faces[0], faces[4]]), "drawn": [faces[10]]}
    catches = "Takes every card that reaches the hand for dealt or drawn."
    yield Draft(
        "defined-dealt-and-drawn", catches, texts(rig.files()), {"verdict": "verified", "cards": [cards]}
    )
    deck = [{"set": "jokers", "copies": 2}, {"faces": ["x", "SJ", "x"]}]
    sets = [{"set": name} for name in ("flowers", "red-fives", "honour-tiles")]
    for name, parts in (("deck-order", deck), ("deck-sets", sets)):
        rig = ScriptRig(definition(deck=parts, opening=[draw("all", seat=1)])).plays("0 done")
        yield verified(f"defined-{name}", "Gives the card ids other faces.", rig)
    rig = ScriptRig(SMALL, draws="fresh").plays("0 draw, 0 done").plays("0 draw, 0 done")
    yield verified("defined-second-deal", "Goes on counting picks from the deal before.", rig)


def _seats_that_are_out() -> Iterator[Draft]:
    for seat, catches in (
        (0, "Wants the seat's commitment in a batch that does not ask it."),
        (1, "Takes a seat that is out for a silent one, or wants it in the seal."),
    ):
        rig = ScriptRig(SMALL, 3, draws="fresh").plays(f"{seat} fold, 2 flip, 0 done")
        yield verified(f"defined-seat-{seat}-out-of-a-batch", catches, rig)


def _early_moves() -> Iterator[Draft]:
    def early(game: Json, draws: str, script: str) -> ScriptRig:
        return ScriptRig(game, draws=draws).dealt().saves("done").follows(script)

    again = early(SMALL, "fresh", "1 draw").plays("0 done")
    yield verified("early-move-made-again", "Looks only at the first of the like moves in the queue.", again)
    no_draw = early(SMALL, "fresh", "1 bet amount=1").logs("done").plays()
    yield verified("early-move-and-no-draw", "Takes any entry in between for a draw.", no_draw)
    toss = definition(action("toss", roll("coin", 2)))
    lanes = early(toss, "lanes", "1 toss").logs("done").plays()
    yield verified("early-move-with-lanes", "Applies check 64 to a game with lanes.", lanes)
    first = ScriptRig(SMALL, draws="fresh").locked().sealed().saves("done").revealed().logs("done").plays()
    yield verified("early-move-in-the-first-batch", "Takes the first batch for a fresh draw.", first)
    unexported = early(SMALL, "fresh", "1 draw").logs("done").plays()
    yield followed("early-move-not-exported", "Applies check 64 to a deal with no export.", unexported)


def _names() -> Iterator[Draft]:
    catches = "Refuses or accuses a definition that may have been shipped since."
    unknown = ScriptRig(SMALL, header={"name": "not-yet-shipped", "version": 7}).plays("0 done")
    yield verified("unknown-name", catches, unknown)
    yield verified("shipped-name-at-a-later-version", catches, impostor(version=2).plays("0 done"))
    catches = "Does not apply check 65 to a receipt."
    yield followed("impostor-followed", catches, impostor().plays("0 done"), check=Check.SHIPPED_CONTENT)
    small = ScriptRig(SMALL).plays("0 done")
    for name, game, rig in (
        ("pinned-definition", SMALL, small),
        ("pinned-layout", CUSTOM, Rig(game=dict(CUSTOM)).played()),
    ):
        given = texts(replace(rig.files(), game_hash=game_hash(game)))
        yield Draft(name, "Hashes a definition otherwise.", given, {"verdict": "verified"})
    given = texts(replace(small.files(receipt=False), game_hash=game_hash(CUSTOM)))
    findings = [{"code": "no-receipt", "deal": 1}, {"code": "wrong-game", "deal": None}]
    catches = "Stops at a wrong hash, or gives its finding a deal."
    yield Draft("wrong-hash-and-no-receipt", catches, given, {"findings": findings}, Check.PINNED_GAME)
