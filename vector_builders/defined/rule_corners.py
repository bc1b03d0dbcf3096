"""Small definitions for the `rules` layer, one for each corner of `spec/defined-games.md`.

The deck lies in the order of its ids, so slot 0 is `a`, and a reshuffled batch is sorted too. The hands that
each deal must end with were worked out from the specification by hand.
"""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from fairdeal.conformance.vectors import Json
from fairdeal.games.catalog import create_game
from vector_builders.defined.writing import (
    OUT,
    REST,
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
from vector_builders.scripted import ScriptedDeal

_DRAW = action("draw", draw())
_FOLD = action("fold", OUT)
_PLAY = action("play", move("hand", "up", choose=between(1, 9)))
_TARGET = {"who": "seat"}
_PROBED = 7


def _corner(
    name: str,
    catches: str,
    game: Json,
    script: str,
    hands: str,
    *,
    seats: Sequence[int] = (),
    draws: str = "lanes",
    values: Sequence[int] = (),
) -> Draft:
    """`hands` has letters for each seat, or `.` for an empty hand. `values` are rolled or picked."""
    created, left = create_game(game, {"draws": draws}), iter(values)
    expected = [sorted(hand.strip(".")) for hand in hands.split()]
    seats = seats or range(len(expected))
    deal = ScriptedDeal(created, seats, {}, list(created.faces), lambda bound: next(left, 0), sorted)
    deal.follow(script)
    if deal.open.result is None:
        deal.follow(f"{seats[0]} done, - end")
    assert next(left, None) is None, f"{name} leaves a value unused"
    return deal.draft(f"defined-{name}", catches, {"hands": expected, "state": {}})


def drafts() -> Iterator[Draft]:
    for part in (_lanes, _bounds, _fresh, _counts, _reshuffles, _seats, _piles, _offers, _rounds, _notes):
        yield from part()


def _lanes() -> Iterator[Draft]:
    yield _corner("lanes", "Draws from the top.", definition(_DRAW), "1 draw, 1 draw, 0 draw", "ac bdf")
    yield _corner(
        "borrowing",
        "Borrows from another lane than the first of the longest, or from its front.",
        definition(_DRAW, cards=11),
        "2 draw, " * 5 + "0 draw, 0 draw",
        "adh b cfijkg",
    )
    flips = [of_table(pile, move("stock", pile, 1), per_deal=n) for pile, n in (("side", 2), ("up", 1))]
    takes = [action(f"take-{pile}", move(pile, "hand", "all")) for pile in ("side", "up")]
    yield _corner(
        "lanes-of-piles",
        "Orders the lanes otherwise than the seats and then the piles as listed.",
        definition(*flips, *takes, action("draw", draw(), per_seat=1)),
        "- side, - side, !- side, - up, 1 draw, 0 take-side, 1 take-up",
        "afg bde",
    )
    yield _corner(
        "borrowing-from-a-pile",
        "Borrows only among the seats.",
        definition(_DRAW, of_table("flip", move("stock", "up", 1)), takes[1], cards=8),
        "1 draw, 0 draw, 0 draw, 0 draw, - flip, - flip, !- flip, 1 take-up",
        "acfh bdeg",
    )
    yield _corner(
        "one-lane-for-a-seats-places",
        "Gives a seat's pile a lane of its own.",
        definition(_DRAW, action("lay", move("stock", "own-up", 1))),
        "0 lay, 0 draw, 1 draw, 1 lay, 1 draw",
        "ae bdh",
    )
    yield _corner(
        "lane-of-a-seat-that-is-out",
        "Shares a folded seat's lane out, or never borrows from it.",
        definition(_DRAW, _FOLD, cards=9),
        "0 fold, 1 draw, 2 draw, 1 draw, 1 draw",
        "a behg cf",
    )
    yield _corner(
        "left-over-slots",
        "Does not count the slots that no lane got as the stock.",
        definition(action("draw", draw(), per_seat=1), action("look", when=[{"stock": between(8, 8)}])),
        "!0 look, 1 draw, 0 draw, +0 look",
        "ac bd",
    )


def _bounds() -> Iterator[Draft]:
    """The last lane is a pile's, whose first cards show how long the lanes before it are."""
    probe = action("probe", move("stock", "side", _PROBED), move("side", "hand", "all"), per_deal=1)
    discard = move("hand", "down", choose=between(1, 3))
    of_seats = [
        ("none", 0, []),
        ("per-seat", 2, [action("x", draw(), per_seat=2)]),
        ("per-deal", 6, [action("x", draw(2), per_deal=3)]),
        ("per-seat-is-lower", 2, [action("x", draw(2), per_seat=1, per_deal=5)]),
        ("per-deal-is-lower", 2, [action("x", draw(), per_seat=3, per_deal=2)]),
        ("unlimited", _PROBED, [action("x", draw())]),
        ("all", _PROBED, [action("x", draw("all"), per_deal=1)]),
        (
            "same-as-chosen",
            3,
            [action("x", move("hand", "own-up", choose=between(1, 3)), draw("same"), per_seat=1)],
        ),
        ("same-twice", 6, [action("x", discard, draw("same"), draw("same"), per_seat=1)]),
        ("same-as-drawn", 4, [action("x", draw(2), draw("same"), per_seat=1)]),
        ("same-as-shown", 1, [action("x", show("hand", choose=1), draw("same"), per_seat=1)]),
        ("same-as-all", _PROBED, [action("x", show("hand", "all"), draw("same"), per_seat=1)]),
        ("each", 2, [action("x", draw(seat="each"), per_seat=1)]),
        ("each-by-the-table", 3, [of_table("x", draw(seat="each"), per_deal=3)]),
        ("named-mover", 2, [action("x", draw(seat="mover"), per_seat=2)]),
        ("offset", 4, [action("x", draw(seat=1), per_seat=2)]),
        ("arg", 3, [action("x", draw(seat="who"), args=_TARGET, per_seat=2, per_deal=3)]),
        ("sum", 3, [action("x", draw(), per_seat=1), action("y", move("stock", "own-down", 2), per_seat=1)]),
    ]
    of_a_pile = [
        ("pile-per-seat", 4, [action("x", move("stock", "up", 1), per_seat=2)]),
        ("pile-sum", 5, [of_table("x", move("stock", "up", 3), move("stock", "up", 2), per_deal=1)]),
    ]
    for lanes, rows in ((2, of_seats), (1, of_a_pile)):
        for name, bound, actions in rows:
            slots = [2 + turn + lanes * min(turn + 1, bound) for turn in range(_PROBED)]
            hands = "a" + "".join(ascii_lowercase[slot] for slot in slots) + " b"
            game = definition(*actions, probe, cards=26)
            yield _corner(f"bound-{name}", "Works a lane's bound out otherwise.", game, "0 probe", hands)


def _fresh() -> Iterator[Draft]:
    yield _corner(
        "fresh-picks",
        "Takes a pick for a slot, or does not keep the stock in ascending order.",
        definition(_DRAW, action("two", draw(2)), action("all", draw(seat="each"))),
        "1 draw, 0 two, 1 all",
        "agcl bfe",
        draws="fresh",
        values=[3, 3, 0, 6, 1],
    )
    yield _corner(
        "fresh-legs-in-turn",
        "Draws all of one seat's cards before the next seat's.",
        definition(action("all", draw(2, seat="each"))),
        "0 all",
        "ace bdf",
        draws="fresh",
    )
    yield _corner(
        "fresh-last-card",
        "Skips the pick of the stock's last card.",
        definition(_DRAW, action("toss", roll("coin", 2)), cards=4),
        "0 draw, 1 draw, !0 draw, 0 toss",
        "ad bc",
        draws="fresh",
        values=[1, 0, 1],
    )
    rolls = [
        roll("dice", 6, dice=3),
        roll("who", "seats"),
        roll("suit", ["x", "y", "z"]),
        roll("big", 1_000_000),
    ]
    for draws, hands, values in (("lanes", "ac b", []), ("fresh", "ae b", [2])):
        yield _corner(
            f"rolls-{draws}",
            "Wants a batch for the opening's roll, or more than one for a move's rolls and draws.",
            definition(
                action("toss", *rolls[:2], draw(), *rolls[2:], per_deal=1),
                of_table("again", rolls[1]),
                opening=[rolls[0], draw(seat="each"), rolls[1]],
            ),
            "2 toss, - again, - again",
            hands,
            seats=[2, 5],
            draws=draws,
            values=[5, 0, 3, 1, 1, 2, 4, 0, *values, 2, 999_999, 1, 0],
        )


def _counts() -> Iterator[Draft]:
    exact, fewer = action("exact", draw(2, seat="each")), action("fewer", draw(2, seat="each", or_fewer=True))
    yield _corner(
        "or-fewer-from-the-stock",
        "Refuses a short draw, or does not share it in turn.",
        definition(exact, fewer, cards=7),
        "!0 exact, 2 fewer, +0 fewer",
        "adg be cf",
    )
    takes = (
        action("exact", move("up", "hand", 3)),
        action("fewer", move("up", "hand", 3, or_fewer=True), draw("same")),
    )
    yield _corner(
        "or-fewer-from-a-pile",
        "Takes `same` for what was asked, and not for what was taken.",
        definition(_PLAY, *takes, hand=2),
        "+1 fewer, 0 play a c, !1 exact, 1 fewer",
        ". bdacfh",
    )
    yield _corner(
        "all-of-the-stock-to-each",
        "Wants the stock to divide evenly.",
        definition(_FOLD, of_table("deal", draw("all", seat="each")), cards=8),
        "0 fold, - deal, +- deal",
        "a behd cfg",
    )
    yield _corner(
        "opening-runs-out",
        "Deals an opening otherwise than a card at a time.",
        definition(
            cards=8, opening=[draw(2, seat=-1), draw("same", seat=2), draw(5, seat="each", or_fewer=True)]
        ),
        "",
        "eh fcd abg",
    )
    yield _corner(
        "pile-to-each",
        "Deals from a pile a card at a time, as from the stock.",
        definition(
            action("share", move("down", "hand", 2, seat="each", or_fewer=True)),
            action("exact", move("down", "hand", 2, seat="each")),
            opening=[move("stock", "down", 5)],
        ),
        "!0 exact, 1 share",
        "de bc a",
    )
    yield _corner(
        "planned-as-a-whole",
        "Tests each effect against the places as they were before the move.",
        definition(
            action("twice", draw(2), draw(2)),
            action("through", move("stock", "up", 1), move("up", "hand", 1)),
            action("too-many", move("stock", "up", 1), move("up", "hand", 2)),
            cards=5,
        ),
        "!0 twice, !0 too-many, 1 through",
        "a be",
    )
    yield _corner(
        "choosing",
        "Does not hold a choice to its bounds, or to the mover's hand.",
        definition(
            action("play", move("hand", "up", choose=between(2, 3))),
            action("one", show("hand", choose=1)),
            action("any", move("hand", "up", choose={"most": 1})),
            action("swap", move("hand", "down", choose=between(0, 2)), draw("same")),
            cards=14,
            hand=4,
        ),
        "!0 play a, !0 play a c e g, !0 play a b, !0 play a a, +0 play g a e, !0 one, !0 one a c,"
        "0 one a, +0 one a,"
        "+0 any, !0 done a, 0 swap, 1 swap h b, 0 play a c",
        "eg dfjl",
    )
    deck = [{"faces": list("abcd"), "copies": 2}, {"faces": list("ebe")}, {"faces": ["a"], "copies": 0}]
    yield _corner(
        "deck-parts",
        "Adds a later part's count to an earlier one.",
        definition(
            deck=deck, opening=[draw("all", seat="each")], end=[{"after": ["done"], "stock": {"most": 0}}]
        ),
        "",
        "bcde cde",
    )


def _reshuffles() -> Iterator[Draft]:
    actions = (
        _PLAY,
        _DRAW,
        action("three", draw(3)),
        action("rest", draw("all")),
        action("top", move("up", "hand", 1)),
    )

    def game(keep: int, *more: Json) -> Json:
        return definition(*actions, *more, cards=9, hand=4, reshuffle={"pile": "up", "keep": keep})

    yield _corner(
        "reshuffle-keeps-the-top",
        "Shuffles the kept cards in, or does not share the new stock out.",
        game(2),
        "0 play g e c a, 1 play b, 0 draw, 1 draw, 0 draw, 1 top, 1 top, !1 top",
        "ic dfheab",
    )
    yield _corner(
        "reshuffle-of-one-card",
        "Shuffles a single spare card.",
        game(1, action("fewer", draw(or_fewer=True))),
        "0 draw, 0 play a c, !1 draw, 1 fewer, 0 play e, 1 draw",
        "gi bdfhc",
    )
    yield _corner(
        "reshuffle-in-mid-draw",
        "Reshuffles before the stock is empty, or not within a draw.",
        game(0),
        "0 play a, !1 three, 0 play c e, 1 three",
        "g bdfhice",
    )
    yield _corner(
        "all-does-not-reshuffle",
        "Reshuffles for a draw of all the stock.",
        game(0),
        "0 play a c e, 1 rest, 1 rest, 0 top",
        "eg bdfhi",
    )
    yield _corner(
        "reshuffle-of-the-moves-own-cards",
        "Plans a reshuffle from the pile as it was before the move.",
        game(
            0,
            action("swap", move("hand", "up", choose=between(1, 4)), draw("same")),
            action("greedy", draw(), move("up", "hand", 1)),
        ),
        "0 draw, !1 swap b, 0 play a, 1 swap b d, 0 play c e, 0 draw, !0 greedy h, 1 play f, !1 greedy",
        "gia hbd",
    )
    yield _corner(
        "reshuffle-with-fresh-draws",
        "Starts the picks' numbers again, or locks an empty batch after the reshuffle's.",
        game(1),
        "0 play g e c a, 1 three, 0 draw, 1 play b d, 0 draw",
        "eb fhigc",
        draws="fresh",
        values=[0, 2, 0, 0, 1],
    )
    yield _corner(
        "reshuffle-keeps-the-bounds",
        "Lowers a lane's bound by what it has drawn.",
        definition(
            _PLAY,
            action("draw", draw(), per_seat=2),
            action("flip", move("stock", "side", 3), move("side", "hand", "all"), per_deal=1),
            cards=10,
            hand=4,
            reshuffle={"pile": "up", "keep": 0},
        ),
        "0 draw, 1 draw, 0 play a c e g, 1 play b d f h, 0 flip",
        "icfg j",
    )


def _seats() -> Iterator[Draft]:
    five: Json = {"seats": between(2, 5), "cards": 20}
    gives = [
        action(f"give{n:+}".replace("+", ""), move("hand", "hand", choose=1, to_seat=n))
        for n in (1, 2, -1, -2, 9)
    ]
    yield _corner(
        "offsets",
        "Counts seat numbers, and not the seats that are in.",
        definition(_FOLD, *gives, hand=2, **five),
        "8 give1 e, 1 give-1 a, 3 fold, 1 give1 f, 4 give-1 c, 6 give-2 d, 4 give2 h, 6 give9 i",
        "ecd bg f . jahi",
        seats=[1, 3, 4, 6, 8],
    )
    deals = [action(f"deal{n}", draw(seat=n), by="any") for n in (1, -1, 2)]
    yield _corner(
        "offsets-from-a-seat-that-is-out",
        "Counts a folded mover among the seats, or counts while none is in.",
        definition(_FOLD, *deals),
        "1 fold, 1 deal1, 1 deal-1, 1 deal2, 0 fold, 2 deal2, 2 fold, !1 deal1",
        "adg b cfi",
    )
    yield _corner(
        "offsets-of-the-table",
        "Does not start from the lowest or the highest seat that is in.",
        definition(_FOLD, *(of_table(f"deal{n}", draw(seat=n)) for n in (1, -1, -2))),
        "- deal1, - deal-1, - deal-2, 0 fold, - deal1, - deal-2",
        "ad behk cf",
    )
    yield _corner(
        "to-seat-counts-from-the-effects-seat",
        "Counts `to_seat` from the mover.",
        definition(action("push", move("hand", "hand", "all", seat=1, to_seat=1))),
        "0 push",
        "a . cb",
    )
    yield _corner(
        "all-pass-at-once",
        "Passes on cards that a seat has only just got.",
        definition(
            _FOLD,
            action("pick", move("hand", "own-down", choose=1)),
            of_table("left", move("own-down", "hand", "all", seat="each", to_seat=1)),
            of_table("right", move("hand", "hand", "all", seat="each", to_seat=-1)),
            of_table("pool", move("hand", "hand", "all", seat="each", to_seat="who"), args=_TARGET),
            hand=2,
            **five,
        ),
        "0 pick a, 1 pick b, 3 pick h, - left, 2 fold, - right, !- pool who=2, +- pool who=3",
        "fa d cgb eh",
    )
    yield _corner(
        "receiver-is-out",
        "Gives cards to a seat that is out, or refuses to show it any.",
        definition(
            _FOLD,
            action("draw", draw(), by="any"),
            action("take", move("up", "hand", "all"), by="any"),
            action("late", OUT, draw()),
            action("early", draw(), OUT),
            action("peek", show("hand", "all", seat=1, to_seat="mover"), by="any"),
            action("muck", move("hand", "up", "all"), by="any"),
        ),
        "+0 take, !0 late, 0 early, !0 draw, !0 take, !0 fold, +0 peek, 0 muck, 1 take",
        ". bad c",
    )
    yield _corner(
        "out-within-a-move",
        "Finds an effect's seats before the earlier effects have put one out.",
        definition(
            action("oust", OUT | {"seat": 1}, draw(seat=1), draw(seat="each")),
            action("spite", OUT | {"seat": "who"}, draw(seat="who"), args=_TARGET),
            action("clear", OUT | {"seat": "each"}, draw(seat="each")),
        ),
        "!0 spite who=1, 0 oust, 2 clear, !0 oust",
        "ad b cfi",
    )
    yield _corner(
        "args",
        "Does not hold each arg to its kind.",
        definition(_FOLD, action("say", args={"who": "seat", "n": "number", "w": "word"})),
        "+0 say who=0 n=0 w=x, +0 say who=4 n=7 w=x, !0 say who=1 n=0 w=x, !0 say who=x n=0 w=x,"
        "!0 say who=0 n=x w=x,"
        "!0 say who=0 n=0 w=1, !0 say who=0 n=0, !0 say who=0 n=0 w=x more=1, 4 fold,"
        "!0 say who=4 n=7 w=x, !1 done",
        "a b c",
        seats=[0, 2, 4],
    )


def _piles() -> Iterator[Draft]:
    top = action("top", move("up", "hand", 1))
    yield _corner(
        "choosing-among-twins",
        "Takes the lower of two twins from a face-up pile.",
        definition(
            _PLAY, top, action("pick", move("up", "hand", choose=between(1, 3))), cards="aaaabbcc", hand=4
        ),
        "0 play a b a c, !1 pick b b, !1 pick a a a, +1 pick a c a, 1 pick a, 0 top, 0 top",
        "cb aabca",
    )
    yield _corner(
        "choosing-from-a-seats-pile",
        "Looks in another pile than the effect's seat's, or reorders the chosen cards.",
        definition(
            top,
            action("meld", move("hand", "own-up", choose=between(1, 3))),
            action("rob", move("own-up", "up", choose=2, seat="who"), args=_TARGET),
            hand=3,
        ),
        "0 meld a c e, !1 rob a c who=1, !1 rob a who=0, 1 rob e a who=0, 1 top",
        ". bdfa",
    )
    down_top = action("top", move("down", "hand", 1))
    yield _corner(
        "order-of-hidden-cards",
        "Lays hidden cards down in the order in which they were named, and not by slot.",
        definition(action("bury", move("hand", "down", choose=3)), down_top, hand=3),
        "0 bury e a c, 1 top",
        ". bdfe",
    )
    yield _corner(
        "order-of-public-cards",
        "Lays public cards down by slot, and not in the entry's order.",
        definition(action("bury", move("hand", "down", choose=3, public=True)), down_top, hand=3),
        "0 bury e a c, 1 top",
        ". bdfc",
    )
    yield _corner(
        "order-of-a-whole-hand",
        "Moves a whole hand in the order of its arrival, and not by slot.",
        definition(
            action("give", move("hand", "hand", choose=1, to_seat=1)),
            action("muck", move("hand", "down", "all")),
            down_top,
            hand=2,
        ),
        "0 give a, 1 muck, 0 top",
        "cd .",
    )
    yield _corner(
        "order-between-piles",
        "Turns cards over as they move from one pile to another.",
        definition(
            action("shift", move("down", "own-down", 3)),
            action("peek", show("down", 2)),
            action("own", move("own-down", "hand", 1)),
            down_top,
            opening=[move("stock", "down", 5)],
        ),
        "0 peek, 0 shift, !1 shift, !1 own, 0 own, 1 top, !0 peek",
        "e b",
    )


def _offers() -> Iterator[Draft]:
    def guarded(name: str, when: list[Json], script: str, hands: str = "a b c") -> Draft:
        game = definition(action("x"), action("y"), _FOLD, _PLAY, _DRAW, action("go", by="any", when=when))
        return _corner(
            f"guard-{name}", "Opens an action at other times than its guard does.", game, script, hands
        )

    yield guarded("after", [{"after": ["x", "y"]}], "!0 go, 1 x, !0 go, 2 y, +0 go")
    yield guarded("before", [{"before": ["x", "y"]}], "+0 go, 1 y, !0 go")
    yield guarded("after-own", [{"after_own": ["x", "y"]}], "0 x, 1 y, !0 go, 0 y, +0 go, !1 go")
    yield guarded("before-own", [{"before_own": ["x", "go"]}], "1 x, !1 go, 0 go, !0 go, +2 go")
    yield guarded(
        "seats-in", [{"seats_in": between(1, 2)}], "!0 go, 0 fold, +0 go, 1 fold, +0 go, 2 fold, !0 go"
    )
    yield guarded(
        "empty-hands",
        [{"empty_hands": between(1, 1)}],
        "!0 go, 0 play a, +0 go, 1 play b, !0 go, 1 fold, +0 go, 0 fold, !0 go",
        ". . c",
    )
    yield guarded(
        "stock", [{"stock": between(7, 8)}], "!0 go, 0 draw, +0 go, 1 draw, +0 go, 2 draw, !0 go", "ad be cf"
    )
    yield guarded("all-moved-false", [{"all_moved": False}], "+0 go, 0 x, 1 x, 2 x, +0 go")
    yield guarded("none", [{}], "+0 go")
    yield guarded(
        "any-condition",
        [{"after": ["x"], "before": ["y"]}, {"after": ["fold"]}],
        "!0 go, 0 x, +0 go, 0 y, !0 go, 1 fold, +0 go",
    )
    yield _corner(
        "movers-and-limits",
        "Lets the wrong mover act, or miscounts the limits.",
        definition(
            _FOLD,
            action("x", per_seat=2, per_deal=3),
            action("y", by="any", per_seat=1),
            of_table("t", per_deal=1),
        ),
        "!- x, !- y, !0 t, !0 end, !- end, !0 z, 0 x, 0 x, !0 x, 2 fold, !2 x, 2 y, !2 y, 1 x, !1 x,"
        "- t, !- t,"
        "0 done, +- end, !0 end, 1 y, - end, !0 y",
        "a b c",
    )
    yield _corner(
        "no-actions",
        "Wants a move before the end.",
        definition(seats=between(1, 1), actions=[]) | {"end": [{}]},
        "!0 done, - end",
        "a",
    )


def _rounds() -> Iterator[Draft]:
    game = definition(
        action("x"),
        action("rest", REST),
        _FOLD,
        action("draw", draw()),
        action("none", move("hand", "down", choose=between(0, 1)), draw("same")),
        action("take", move("up", "hand", 1)),
        action("draw-and-rest", draw(), REST),
        action("rest-and-draw", REST, draw()),
        of_table("lull", REST | {"seat": "each"}),
        of_table("flip", move("stock", "up", 1)),
        of_table("go", when=[{"all_moved": True}]),
    )
    for name, script, hands in (
        ("every-seat-moves", "!- go, 0 x, 1 x, !- go, 2 x, - go, +- go, - flip, !- go", "a b c"),
        ("seats-that-are-out-or-at-rest", "0 fold, - flip, 1 x, !- go, - lull, +- go, +1 x", "a b c"),
        ("the-drawer-has-not-moved", "0 draw, 1 x, 2 x, !- go, 0 x, +- go", "ad b c"),
        ("no-card-leaves-the-stock", "- flip, 0 x, 1 x, 2 none, +- go, 0 take, +- go", "ag b c"),
        ("all-but-one-at-rest", "0 rest, 1 rest, 2 x, - flip, +- go, - flip, +- go", "a b c"),
        ("the-last-has-yet-to-move", "0 rest, 1 rest, - flip, !- go, 2 x, +- go", "a b c"),
        ("two-not-at-rest", "0 rest, 1 x, 2 x, - flip, !- go", "a b c"),
        ("one-seat-in", "0 fold, 1 fold, 2 x, +- go, - flip, !- go", "a b c"),
        ("rest-after-the-draw", "0 fold, 1 x, 2 draw-and-rest, !- go", "a b cf"),
        ("rest-before-the-draw", "0 fold, 1 x, 2 rest-and-draw, +- go", "a b cf"),
        ("at-rest-and-then-out", "0 rest, 0 fold, 1 x, 2 x, - flip, !- go", "a b c"),
    ):
        yield _corner(f"round-{name}", "Mistakes who has moved in this round.", game, script, hands)


def _notes() -> Iterator[Draft]:
    peeks = [show("down", "all", to_seat="mover")] * 15
    yield _corner(
        "limit-on-notes",
        "Has no limit on a move's notes, or counts public cards towards it.",
        definition(
            action("most", *peeks, show("down", 64, to_seat="mover")),
            action("over", *peeks, show("down", 64, seat="each", to_seat=1)),
            action("by-one", *peeks, draw(65)),
            action("to-a-pile", *peeks, move("stock", "own-down", 65)),
            action("public", *peeks, draw(65, public=True)),
            deck=[{"faces": ["a"], "copies": 129}],
            opening=[move("stock", "down", 64)],
        ),
        "+0 most, !0 over, !0 by-one, +0 to-a-pile, +0 public",
        ". .",
    )
