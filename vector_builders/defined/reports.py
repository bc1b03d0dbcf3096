"""What defined games and shoes add to a report's remarks, and to the states in a wallet."""

from collections.abc import Iterator
from itertools import count

from fairdeal.conformance.vectors import Json
from fairdeal.core.checks import Remark
from fairdeal.player.following import DealState
from vector_builders.cases import Files
from vector_builders.cases.script_rig import ScriptRig
from vector_builders.defined.writing import (
    OUT,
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
from vector_builders.remarks import remarked
from vector_builders.wallets import wallet

_FLIP = move("stock", "up", 1)
_FOLD = action("fold", OUT)
_WHO = {"who": "seat"}
_EMPTY = {"stock": {"most": 0}}
_OUSTING = definition(
    _FOLD,
    action("x"),
    action("oust", OUT | {"seat": 1}),
    action("quit", move("hand", "down", "all"), OUT | {"seat": "mover"}, when=[{"after": ["x"]}]),
    action("resign", OUT | {"seat": "who"}, args=_WHO),
    cards=4,
)


def remark_drafts() -> Iterator[Draft]:
    yield from _optional_draws()
    yield from _other_freedoms()
    yield from _decided_by_play()
    yield from _automatic()
    yield from _without_the_seat()


def _public(
    name: str, catches: str, game: Json, script: str, *remarks: Remark, seats: int = 2, draws: str = "lanes"
) -> Draft:
    """These remarks need no receipt and have no seat, so the public bundle shows them."""
    files = Files([ScriptRig(game, seats, draws=draws).plays(script).bundle(seat=None)], None)
    return remarked(name, catches, files, *((remark, None) for remark in remarks), verdict="incomplete")


def _optional_draws() -> Iterator[Draft]:
    def ending(*conditions: Json) -> Json:
        return {"end": list(conditions)}

    def game(*actions: Json, **fields: object) -> Json:
        return definition(*actions, cards=4) | fields

    once = of_table("flip", _FLIP, per_deal=1)
    done, both = {"after": ["done"]}, {"after": ["done", "flip"]}
    flipped = "- flip, 0 done"
    deal = of_table("deal", draw(seat="each"))
    dealt_out, dealt = ending(done | _EMPTY), "- deal, 0 done"
    alone = {"seats_in": {"most": 1}}
    kitty = {"opening": [move("stock", "down", 1)]}
    done_after = {"actions": [once, action("done", when=[{"after": ["flip"]}])]}
    either = {"actions": [once, action("done", when=[{"after": ["flip"]}, {"all_moved": True}])]}
    ask, asked, unasked = action("ask"), {"after": ["ask"]}, done | {"before": ["ask"]}
    called, if_asked = once | {"when": [asked]}, ending(unasked, both)
    agreed = action("agree", when=[asked]), once | {"when": [{"after": ["agree"]}]}
    cases = [
        ("not-made", True, game(once), "0 done"),
        ("a-roll", True, game(of_table("toss", roll("coin", 2))), "0 done"),
        ("from-a-face-down-pile", True, game(of_table("turn", move("down", "up", 1)), **kitty), "0 done"),
        ("only-a-show", False, game(of_table("turn", show("down", 1)), **kitty), "0 done"),
        ("by-a-seat", False, game(action("flip", _FLIP)), "0 flip, 0 done"),
        ("never-open", False, game(action("x"), once | {"when": [{"after": ["x"]}]}), "0 done"),
        ("open-at-the-last-offer", True, game(once | {"when": [done]}), "0 done"),
        ("required", False, game(once, **ending(both)), flipped),
        ("required-but-repeatable", True, game(once | {"per_deal": 2}, **ending(both)), flipped),
        ("required-by-one-end", True, game(once, **ending(both, done)), flipped),
        ("required-through-a-guard", False, game(once) | done_after, flipped),
        ("required-by-one-condition", True, game(once) | either, flipped),
        ("required-unless-all-fold", False, game(once, _FOLD, **ending(both, alone)), flipped),
        (
            "required-unless-alone",
            True,
            game(once, _FOLD, **ending(both, alone | done), seats=between(1, 2)),
            flipped,
        ),
        ("only-end-is-a-fold", True, game(once, _FOLD, **ending(both | alone)), f"{flipped}, 1 fold"),
        ("called-for-by-a-seat", False, game(ask, called, **if_asked), f"0 ask, {flipped}"),
        ("called-for-through-a-guard", False, game(ask, *agreed, **if_asked), f"0 ask, 1 agree, {flipped}"),
        ("called-for-by-the-table", True, game(of_table("ask"), called, **if_asked), f"- ask, {flipped}"),
        (
            "called-for-in-one-condition",
            True,
            game(ask, once | {"when": [asked, done]}, **if_asked),
            f"0 ask, {flipped}",
        ),
        ("called-for-by-no-guard", True, game(ask, once, **if_asked), flipped),
        ("called-for-but-not-ruled-out", True, game(ask, called, **ending(done, both)), f"0 ask, {flipped}"),
        (
            "called-for-and-never-needed",
            True,
            game(ask, called, _FOLD, **ending(unasked, alone)),
            "0 ask, 1 fold",
        ),
        ("deals-out-the-stock", False, game(deal, **dealt_out), dealt),
        ("stock-need-not-be-empty", True, game(deal, **ending(done | {"stock": {"most": 1}})), dealt),
        ("stock-has-another-drawer", True, game(deal, action("flip", _FLIP), **dealt_out), dealt),
        (
            "stock-dealt-with-a-roll",
            True,
            game(of_table("deal", draw(seat="each"), roll("r", 2)), **dealt_out),
            dealt,
        ),
        (
            "stock-dealt-with-a-show",
            True,
            game(of_table("deal", draw(seat="each"), show("down", "all")), **dealt_out),
            dealt,
        ),
        (
            "stock-is-refilled",
            True,
            game(
                deal, **dealt_out, piles=[{"name": "up", "face": "up"}], reshuffle={"pile": "up", "keep": 0}
            ),
            dealt,
        ),
    ]
    for name, warned, rules, script in cases:
        catches = (
            "Misses a draw that the table may leave out."
            if warned
            else "Warns of a draw that is not optional."
        )
        yield _public(f"optional-draw-{name}", catches, rules, script, *[Remark.OPTIONAL_DRAW] * warned)


def _other_freedoms() -> Iterator[Draft]:
    oust = OUT | {"seat": "who"}
    for name, warned, picking in (
        ("for-an-effect", True, of_table("x", oust, args=_WHO)),
        ("to-be-shown", True, of_table("x", show("hand", "all", seat=1, to_seat="who"), args=_WHO)),
        ("for-no-effect", False, of_table("x", OUT | {"seat": "each"}, args=_WHO)),
        ("never-open", False, of_table("x", oust, args=_WHO, when=[{"after": ["x"]}])),
        ("by-a-seat", False, action("x", oust, args=_WHO)),
    ):
        game, remarks = definition(picking, cards=4), [Remark.TABLE_PICKS_SEAT] * warned
        yield _public(
            f"seat-picked-{name}", "Mistakes when the table names a seat.", game, "0 done", *remarks
        )
    by_size = [{"after": ["done"]}, {"seats_in": {"most": 2}}]
    for name, warned, seats, actions, end in (
        ("always", True, 2, [], [{"after": ["done"]}, {}]),
        ("after-the-tables-move", True, 2, [of_table("x")], [{"after": ["done"]}, {"after": ["x"]}]),
        (
            "after-a-round",
            False,
            2,
            [of_table("x", when=[{"all_moved": True}])],
            [{"after": ["done"]}, {"after": ["x"]}],
        ),
        ("at-two-seats", True, 2, [], by_size),
        ("not-at-three-seats", False, 3, [], by_size),
    ):
        game, remarks = definition(*actions, cards=4, end=end), [Remark.UNGUARDED_END] * warned
        catches = "Mistakes whether the table can end a deal alone."
        yield _public(f"unguarded-end-{name}", catches, game, "0 done", *remarks, seats=seats)
    for name, warned, opening in (
        ("in-a-pile", True, [draw(seat="each"), move("stock", "own-up", 1, seat=1)]),
        ("evened-by-a-pile", False, [draw(seat=1), move("stock", "own-down", 1, seat=2)]),
    ):
        game, remarks = definition(cards=4, opening=opening), [Remark.UNEQUAL_HANDS] * warned
        yield _public(
            f"unequal-hands-{name}", "Counts only the cards in the hands.", game, "0 done", *remarks
        )
    unstarted = Files([ScriptRig(definition(cards=4, end=[{}])).locked().aborted().bundle(seat=None)], None)
    yield remarked("game-not-started", "Warns of a game that never started.", unstarted, verdict="incomplete")


def _decided_by_play() -> Iterator[Draft]:
    opening = [draw(seat="each"), move("stock", "down", 1), move("stock", "own-down", 1, seat="each")]
    for name, decided, effects, script, draws in (
        ("borrowed", True, [draw(3)], "0 x", "lanes"),
        ("own-lane", False, [draw(2)], "0 x", "lanes"),
        ("fresh", False, [draw(3)], "0 x", "fresh"),
        ("kitty", True, [move("down", "hand", 1)], "0 x", "lanes"),
        ("kitty-with-fresh-draws", True, [move("down", "up", 1)], "0 x", "fresh"),
        ("own-pile", False, [move("own-down", "hand", 1)], "0 x", "lanes"),
        ("anothers-pile", True, [move("own-down", "hand", 1, to_seat=1)], "0 x", "lanes"),
        ("passed-hand", False, [draw(), move("hand", "hand", "all", to_seat=1)], "0 x", "lanes"),
        ("through-a-face-up-pile", True, [_FLIP, move("up", "hand", 1)], "0 x", "lanes"),
        ("from-a-face-up-pile-later", False, [move("up", "hand", "all"), _FLIP], "0 x, 1 x", "lanes"),
    ):
        game, remarks = (
            definition(action("x", *effects), cards=9, opening=opening),
            [Remark.PLAY_DECIDED_CARDS] * decided,
        )
        catches = "Mistakes which cards the play decided."
        yield _public(f"decided-{name}", catches, game, f"{script}, 0 done", *remarks, draws=draws)


def _automatic() -> Iterator[Draft]:
    drew, moved, folded = (
        Remark.AUTOMATIC_DRAWS,
        (Remark.AUTOMATIC_MOVES, 0),
        (Remark.FOLDED_AUTOMATICALLY, 0),
    )
    for name, catches, rig, remarks in (
        (
            "draws",
            "Looks only at the reader's seat.",
            ScriptRig(SMALL).plays("@0 draw, @1 swap, 0 done"),
            [(drew, 0), (drew, 1), moved],
        ),
        (
            "bet",
            "Takes any automatic move for a draw.",
            ScriptRig(SMALL).plays("@0 bet amount=1, 0 draw, 0 done"),
            [moved],
        ),
        (
            "draw-of-a-bot",
            "Takes a bot for a person.",
            ScriptRig(SMALL, bots=[1]).plays("@1 draw, 0 done"),
            [],
        ),
        (
            "out",
            "Knows a fold only by its name.",
            ScriptRig(_OUSTING).plays("0 x, @0 quit, 0 done"),
            [moved, folded],
        ),
        (
            "out-by-another",
            "Looks only at the seat's own moves.",
            ScriptRig(_OUSTING).plays("1 oust, 0 done"),
            [folded],
        ),
        (
            "out-already",
            "Blames a move that found the seat out.",
            ScriptRig(_OUSTING, 3).plays("0 fold, 2 oust, 0 done"),
            [],
        ),
    ):
        yield remarked(f"automatic-{name}", catches, rig.files(), *remarks)
    rigs = (
        ScriptRig("blackjack", 1, f"vectors/hit/{n}", decks=1).follows("0 bet amount=1, - deal")
        for n in count()
    )
    hit = next(rig for rig in rigs if "hit" in rig.status.moves.get(0, ())).follows("@0 hit").aborted()
    files = Files([hit.bundle(seat=None)], None)
    yield remarked(
        "automatic-hit", "Notes draws in defined games alone.", files, (drew, 0), verdict="incomplete"
    )
    shows = definition(
        _FOLD,
        action("bare", show("own-down", "all"), by="any"),
        action("flash", show("hand", "all", to_seat=1), by="any"),
        cards=4,
        opening=[move("stock", "own-down", 1, seat="each")],
    )
    for name, script, remarks in (
        ("show-after-a-fold", "1 fold, @1 bare", [(Remark.HAND_EXPOSED, 1)]),
        ("show-in-a-showdown", "@1 bare", []),
        ("show-to-one-seat", "1 fold, @1 flash", []),
    ):
        files = ScriptRig(shows, 3).plays(f"{script}, 0 done").files()
        yield remarked(f"automatic-{name}", "Mistakes which moves bare a hand.", files, *remarks)


def _without_the_seat() -> Iterator[Draft]:
    game = definition(
        _FOLD,
        action("draw", draw()),
        action("play", move("hand", "up", "all")),
        action("toss", roll("coin", 2)),
        cards=6,
        hand=2,
        seats=between(2, 2),
        reshuffle={"pile": "up", "keep": 0},
    )
    emptied = "0 draw, 1 draw, 0 play, 1 play"
    for name, noted, draws, script in (
        ("fresh", True, "fresh", "0 fold, 1 draw"),
        ("fresh-before-the-fold", False, "fresh", "1 draw, 0 fold, 1 toss"),
        ("lanes", False, "lanes", "0 fold, 1 toss, 1 draw"),
        ("reshuffled", True, "lanes", f"{emptied}, 0 fold, 1 draw"),
        ("reshuffled-before-the-fold", False, "lanes", f"{emptied}, 1 draw, 0 fold, 1 draw"),
    ):
        files = ScriptRig(game, draws=draws).plays(f"{script}, 0 done").files()
        catches = "Mistakes which cards a batch decided that did not ask the seat."
        yield remarked(f"drawn-without-you-{name}", catches, files, *[(Remark.DRAWN_WITHOUT_YOU, 0)] * noted)
    rig = ScriptRig(SMALL, bots=[1], draws="fresh").plays("0 fold, 1 draw, 0 done")
    catches = "Wants a person in a batch that asked none."
    yield remarked("only-a-bot-is-asked", catches, rig.files(), (Remark.DRAWN_WITHOUT_YOU, 0))
    game = definition(_FOLD, action("flip", _FLIP, by="any"), cards=4)
    rig = ScriptRig(game, draws="fresh").plays("0 fold, 1 fold, 1 flip, 0 done")
    catches = "Warns of a batch that had nobody left to ask."
    yield remarked("nobody-is-asked", catches, rig.files(), (Remark.DRAWN_WITHOUT_YOU, 0))


def wallet_drafts() -> Iterator[Draft]:
    def dealt() -> ScriptRig:
        return ScriptRig(_OUSTING).dealt()

    def shoe() -> ScriptRig:
        return ScriptRig("baccarat", 1, decks=1).dealt()

    cases: list[tuple[str, str, ScriptRig, DealState]] = [
        ("shoe-left", "Knows only a fold as leaving.", shoe().saves("leave"), "left"),
        ("shoe-passed", "Takes sitting out a round for leaving.", shoe().follows("0 pass"), "open"),
        (
            "shoe-left-automatically",
            "Takes a time-out for leaving.",
            shoe().plays("0 pass, @0 leave"),
            "cut-short",
        ),
        (
            "out-saved",
            "Looks only at an action's name, or its first effect.",
            dealt().follows("1 x").saves("quit"),
            "left",
        ),
        ("out-not-on-offer", "Counts a move whose guard does not hold.", dealt().saves("quit"), "open"),
        ("out-and-abort", "Lets a later abort undo leaving.", dealt().follows("0 fold").aborted(), "left"),
        ("another-put-out", "Takes any `out` for the mover's.", dealt().plays("0 oust, 0 done"), "closed"),
        (
            "out-by-an-arg",
            "Takes the mover's own number for `mover`.",
            dealt().plays("0 resign who=0, 0 done"),
            "closed",
        ),
        (
            "put-out-by-another",
            "Asks only whether the user moved.",
            dealt().plays("0 x, 1 oust, 0 done"),
            "cut-short",
        ),
        ("put-out-and-not-closed", "Takes another's move for leaving.", dealt().follows("1 oust"), "open"),
        (
            "put-out-automatically",
            "Takes a time-out for leaving.",
            dealt().plays("0 x, @0 quit, 0 done"),
            "cut-short",
        ),
    ]
    for name, catches, rig, state in cases:
        yield wallet(name, catches, [rig], [(rig, 1, state)], [(rig, 1)] if state == "open" else [])
