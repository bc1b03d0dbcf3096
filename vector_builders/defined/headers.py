"""Headers whose definition breaks one rule, each beside the nearest one that is read.

Each is a receipt that holds only a signed header. One that is read is incomplete, since it shows no deal.
"""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from fairdeal.conformance.vectors import Json
from fairdeal.core import hashes
from fairdeal.games.catalog import GAMES
from fairdeal.parsing import to_line
from vector_builders.cases import Files
from vector_builders.cases.rig import Rig, resign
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
from vector_builders.matches import CUSTOM, texts

Pair = tuple[str, Json, Json]
"""A rule's name, what it refuses, and a twin that it allows."""

_BASE = definition(cards=6)
_WHO = {"who": "seat"}


def drafts() -> Iterator[Draft]:
    [line] = Rig().lines
    definitions = (*_fields(), *_decks(), *_actions(), *_effects(), *_ends())
    pairs = [(name, {"definition": bad}, {"definition": good}) for name, bad, good in definitions]
    seen: list[Json] = []
    for name, refused, read in (*pairs, *_names()):
        for changes, verdict in ((refused, "refused"), (read, "incomplete")):
            game = {
                "name": "custom",
                "version": 2,
                "options": {"draws": "lanes"},
                "definition": _BASE,
            } | changes
            # Python takes true for 1, so games are compared as text.
            if to_line(game) in map(to_line, seen):
                continue
            seen.append(game)
            update = deepcopy(line["update"])
            update["entry"]["game"] = game
            resign(update, head=hashes.header_hash(update["entry"]))
            given = texts(Files([], to_line(line | {"update": update})))
            if verdict == "refused":
                yield Draft(
                    f"definition-{name}", "Reads a header that breaks this rule.", given, {"verdict": verdict}
                )
            else:
                yield Draft(
                    f"definition-{name}-twin",
                    "Refuses more than this rule does.",
                    given,
                    {"verdict": verdict},
                )


def _with(**fields: Any) -> Json:
    return _BASE | fields


def _doing(*effects: Json, **fields: Any) -> Json:
    return definition(action("x", *effects, **fields), cards=6)


def _opening(*effects: Json) -> Json:
    return definition(cards=6, opening=list(effects))


def _names_of(count: int) -> list[str]:
    return [f"n{number}" for number in range(count)]


def _most(name: str, most: int, make: Any) -> Pair:
    return name, make(most + 1), make(most)


def _least(name: str, least: int, make: Any) -> Pair:
    return name, make(least - 1), make(least)


def _fields() -> Iterator[Pair]:
    for field in ("title", "seats", "deck", "opening", "actions", "end"):
        yield f"without-{field}", {name: value for name, value in _BASE.items() if name != field}, _BASE
    yield "unknown-field", _with(rules="none"), _BASE
    yield "null-field", _with(piles=None), _with(piles=[])
    yield "other-format", _with(format="fairdeal-games"), _BASE
    yield "newer-version", _with(version=3), _BASE
    yield _most("title-length", 40, lambda n: _with(title="牌" * (n - 1) + "🀄"))
    yield _least("empty-title", 1, lambda n: _with(title="x" * n))
    yield "title-in-one-language", _with(title={"en": "x"}), _with(title={"en": "x", "zh": "牌"})
    yield "seats-backwards", _with(seats=between(3, 2)), _with(seats=between(2, 2))
    yield "seats-without-least", _with(seats={"most": 3}), _BASE
    yield _least("no-seats", 1, lambda n: _with(seats=between(n, 3)))
    yield _most("too-many-seats", 10, lambda n: definition(seats=between(2, n)))

    def piles(*names: str, **fields: Any) -> Json:
        return _with(piles=[{"name": name, "face": "up", **fields} for name in names])

    yield _most("too-many-piles", 16, lambda n: piles(*_names_of(n)))
    yield "pile-named-twice", piles("a", "a"), piles("a", "b")
    yield "pile-named-stock", piles("stock"), piles("done")
    yield "pile-named-hand", piles("hand"), piles("each")
    yield "pile-name-in-capitals", piles("Up"), piles("u_p-1")
    yield "pile-face", piles("a", face="sideways"), piles("a", face="down")
    yield "pile-per-seat-as-number", piles("a", per_seat=1), piles("a", per_seat=True)
    refill = {"reshuffle": {"pile": "a", "keep": 0}}
    yield "reshuffle-of-no-pile", piles("b") | refill, piles("a") | refill
    yield "reshuffle-face-down", piles("a", face="down") | refill, piles("a") | refill
    yield "reshuffle-of-a-seats-pile", piles("a", per_seat=True) | refill, piles("a", per_seat=False) | refill
    yield "reshuffle-without-keep", piles("a") | {"reshuffle": {"pile": "a"}}, piles("a") | refill


def _decks() -> Iterator[Pair]:
    def deck(*parts: Json) -> Json:
        return _with(deck=list(parts), opening=[])

    jokers = {"set": "jokers"}
    yield _least("no-parts", 1, lambda n: deck(*[jokers] * n))
    yield _most("too-many-parts", 64, lambda n: deck(*[jokers] * n))
    yield "set-and-faces", deck(jokers | {"faces": ["a", "b"]}), deck(jokers)
    yield "neither-set-nor-faces", deck(jokers, {"copies": 1}), deck(jokers)
    yield "unknown-set", deck({"set": "tarot"}), deck({"set": "color-cards"})
    yield "no-faces", deck(jokers, {"faces": []}), deck(jokers)
    yield _most("face-length", 40, lambda n: deck({"faces": ["a", "b" * n]}))
    yield _least("one-card", 2, lambda n: deck({"faces": ["a"], "copies": n}))
    without = {"faces": ["SJ"], "copies": 0}
    yield "one-card-left", deck(jokers, without), deck(jokers | {"copies": 2}, without)
    other = {"faces": ["a", "b"]}
    yield "unlisted-face-taken-out", deck(other, without, jokers), deck(other, jokers, without, without)
    yield (
        "unlisted-set-taken-out",
        deck(other, jokers | {"copies": 0}),
        deck(other, jokers, jokers | {"copies": 0}),
    )
    many = jokers | {"copies": 512}
    yield "too-many-cards", deck(many, {"faces": ["x"]}), deck(many, many)
    yield _most("too-many-copies", 1024, lambda n: deck({"faces": ["SJ"], "copies": n}, jokers))


def _actions() -> Iterator[Pair]:
    def named(*names: str) -> Json:
        return definition(*map(action, names), cards=6)

    def when(*conditions: Json, by: str = "seat") -> Json:
        return _doing(by=by, when=list(conditions))

    yield _most("too-many-actions", 64, lambda n: named(*_names_of(n - 1)))
    yield "action-named-twice", named("done"), named("stock")
    yield "action-named-end", named("end"), named("close")
    yield "unknown-mover", _doing(by="all"), _doing(by="any")
    yield "per-seat-for-the-table", _doing(by="table", per_seat=1), _doing(by="table", per_deal=1)
    yield _least("per-seat-of-zero", 1, lambda n: _doing(by="any", per_seat=n))
    yield _most("per-deal-too-large", 1024, lambda n: _doing(per_deal=n))
    yield _most("too-many-args", 8, lambda n: _doing(args=dict.fromkeys(_names_of(n), "word")))
    yield "unknown-kind-of-arg", _doing(args={"a": "card"}), _doing(args={})
    for name in ("count", "mover", "each"):
        yield f"arg-named-{name}", _doing(args={name: "number"}), _doing(args={"seat": "number"})
    yield _least("no-conditions", 1, lambda n: when(*[{}] * n))
    yield _most("too-many-conditions", 8, lambda n: when(*[{}] * n))
    yield _least("no-end", 1, lambda n: _with(end=[{}] * n))
    yield _most("too-many-ends", 8, lambda n: _with(end=[{}] * n))
    yield "unknown-guard", when({"during": ["x"]}), when({"all_moved": False})
    yield _least("guard-with-no-names", 1, lambda n: when({"before": ["x"] * n}))
    yield _most("guard-with-too-many-names", 16, lambda n: when({"before": ["x"] * n}))
    for guard in ("after", "before", "after_own", "before_own"):
        name = guard.replace("_", "-")
        yield f"{name}-no-action", when({guard: ["end"]}), when({guard: ["done"]})
    for guard in ("after_own", "before_own"):
        name, condition = guard.replace("_", "-"), {guard: ["done"]}
        yield f"{name}-for-the-table", when(condition, by="table"), when(condition, by="any")
        yield f"{name}-in-the-end", _with(end=[{}, condition]), _with(end=[{}, {guard[:-4]: ["done"]}])
    yield "bounds-backwards", when({"stock": between(2, 1)}), when({"stock": between(1, 1), "seats_in": {}})
    yield _most("bound-too-large", 1024, lambda n: when({"empty_hands": {"least": n}}))
    yield _most("too-many-effects", 16, lambda n: _doing(*[REST] * n))


def _effects() -> Iterator[Pair]:
    flip, play = move("stock", "up", 1), move("hand", "up", choose=1)
    yield _most("opening-too-long", 16, lambda n: _opening(*(roll(name, 2) for name in _names_of(n))))
    yield (
        "opening-from-a-pile",
        _opening(flip, move("up", "side", 1)),
        _opening(flip, move("stock", "side", "same")),
    )
    yield (
        "opening-with-a-show",
        _opening(show("hand", "all", seat="each")),
        _opening(draw(seat="each", public=True)),
    )
    yield "opening-with-an-out", _opening(OUT | {"seat": 1}), _opening()
    yield "opening-for-the-mover", _opening(draw(seat="mover")), _opening(draw(seat=1))
    yield "opening-for-no-seat", _opening(draw()), _opening(flip)
    yield "opening-that-chooses", _opening(move("stock", "up", choose=1)), _opening(flip)
    yield _most("opening-short-at-the-most-seats", 2, lambda n: _opening(draw(n, seat="each")))
    refill = {"reshuffle": {"pile": "up", "keep": 0}}
    long = move("stock", "up", "all")
    yield (
        "opening-with-a-reshuffle",
        _opening(long, draw(seat=1)) | refill,
        _opening(long, draw(seat=1, or_fewer=True)) | refill,
    )
    yield _least("one-side", 2, lambda n: _doing(roll("r", n)))
    yield _most("too-many-sides", 1_000_000, lambda n: _doing(roll("r", n)))
    yield _least("one-label", 2, lambda n: _doing(roll("r", ["a"] * n)))
    yield _most("too-many-labels", 64, lambda n: _doing(roll("r", _names_of(n))))
    yield _least("no-dice", 1, lambda n: _doing(roll("r", "seats", dice=n)))
    yield _most("too-many-dice", 16, lambda n: _doing(roll("r", 6, dice=n)))
    twice = _doing(roll("r", 2), roll("r", 3))
    yield "roll-named-twice", twice, _doing(roll("r", 2)) | {"opening": [roll("r", 3)]}
    yield "mover-of-the-table", _doing(draw(seat="mover"), by="table"), _doing(draw(seat=-1), by="table")
    yield "table-draws-for-no-seat", _doing(draw(), by="table"), _doing(draw(), by="any")
    yield "table-puts-no-seat-out", _doing(OUT, by="table"), _doing(OUT | {"seat": "each"}, by="table")
    peek = show("down", 1, to_seat=1)
    yield "table-counts-from-no-seat", _doing(peek, by="table"), _doing(peek | {"seat": 1}, by="table")
    yield "seat-in-no-arg", _doing(draw(seat="who")), _doing(draw(seat="who"), args=_WHO)
    yield (
        "seat-in-a-number",
        _doing(draw(seat="who"), args={"who": "number"}),
        _doing(draw(seat="who"), args=_WHO),
    )
    yield (
        "table-chooses",
        _doing(move("up", "side", choose=1), by="table"),
        _doing(move("up", "side", choose=1)),
    )
    yield _least("offset-too-low", -9, lambda n: _doing(draw(seat=n)))
    yield _most("offset-too-high", 9, lambda n: _doing(draw(seat=n)))
    yield _least("count-of-zero", 1, lambda n: _doing(draw() | {"count": n}))
    yield _most("count-too-large", 1024, lambda n: _doing(draw(n)))
    yield _least("choice-of-zero", 1, lambda n: _doing(play | {"choose": n}))
    yield _least("choice-of-at-most-zero", 1, lambda n: _doing(play | {"choose": {"most": n}}))
    give, bare = move("hand", "hand", "all"), show("hand", "all")
    lists: list[tuple[str, list[Json], list[Json]]] = [
        ("unknown-effect", [{"type": "shuffle"}], [REST]),
        ("field-of-another-effect", [OUT | {"count": 1}], [OUT]),
        ("unknown-place", [move("stock", "heap", 1)], [flip]),
        ("move-without-to", [{"type": "move", "from": "stock", "count": 1}], [flip]),
        ("move-to-the-stock", [move("hand", "stock", "all")], [move("hand", "down", "all")]),
        ("move-to-the-same-place", [give], [give | {"to_seat": "mover"}]),
        ("move-to-the-same-pile", [move("up", "up", 1)], [move("own-up", "own-up", 1, to_seat=1)]),
        ("to-seat-from-the-stock", [draw(to_seat=1)], [draw(seat=1)]),
        ("to-seat-to-the-table", [play | {"to_seat": 1}], [move("hand", "own-up", choose=1, to_seat=1)]),
        ("to-each-seat", [give | {"to_seat": "each"}], [give | {"seat": "each", "to_seat": "mover"}]),
        ("offset-of-zero", [draw(seat=0)], [draw(seat="mover")]),
        ("to-seat-offset-of-zero", [give | {"to_seat": 0}], [give | {"to_seat": -9}]),
        ("needless-seat", [flip | {"seat": "mover"}], [flip]),
        ("needless-seat-in-a-show", [peek | {"seat": 1, "to_seat": "mover"}], [peek | {"seat": 1}]),
        ("show-with-to", [bare | {"to": "hand"}], [bare]),
        ("show-with-public", [bare | {"public": True}], [bare]),
        ("show-of-the-stock", [show("stock", 1)], [show("down", 1)]),
        ("show-of-a-face-up-pile", [show("own-up", 1)], [show("own-down", 1)]),
        ("count-and-choose", [play | {"count": "all"}], [play]),
        ("neither-count-nor-choose", [move("hand", "up")], [play]),
        ("choice-backwards", [play | {"choose": between(2, 1)}], [play | {"choose": {}}]),
        ("count-from-a-hand", [move("hand", "up", 1)], [move("hand", "up", "all")]),
        ("same-from-a-hand", [flip, show("hand", "same")], [flip, show("down", "same")]),
        ("same-as-nothing", [draw("same")], [bare, draw("same")]),
        ("same-after-a-roll", [flip, roll("r", 2), draw("same")], [roll("r", 2), flip, draw("same")]),
        ("same-after-each", [draw(seat="each"), draw("same")], [draw(), draw("same", seat="each")]),
        ("or-fewer-with-all", [draw("all", or_fewer=False)], [draw(or_fewer=False)]),
        ("or-fewer-with-choose", [play | {"or_fewer": True}], [play, draw("same", or_fewer=True)]),
        ("second-effect-chooses", [REST, play], [play, REST]),
        ("choice-from-anothers-hand", [play | {"seat": 1}], [play | {"seat": "mover"}]),
        ("choice-from-the-stock", [move("stock", "hand", choose=1)], [move("up", "hand", choose=1)]),
        ("choice-from-a-face-down-pile", [show("own-down", choose=1)], [show("hand", choose=1)]),
        (
            "choice-for-each",
            [move("up", "hand", choose=1, seat="each")],
            [move("up", "hand", choose=1, seat=1)],
        ),
    ]
    for name, refused, read in lists:
        yield name, _doing(*refused), _doing(*read)


def _ends() -> Iterator[Pair]:
    def ending(condition: Json, *actions: Json, **fields: Any) -> Json:
        """At two seats the opening leaves four cards, and at three it leaves three."""
        return definition(*actions, cards=6, **fields) | {"actions": list(actions), "end": [condition]}

    x, after_x = action("x"), {"after": ["x"]}
    never: Json = {"when": [after_x]}
    yield "end-waits-in-a-circle", ending(after_x, x | never), ending(after_x, x | {"when": [after_x, {}]})
    chain = action("x", when=[{"after": ["y"]}]), action("y", when=[{"after_own": ["z"]}])
    yield (
        "end-waits-for-a-chain",
        ending(after_x, *chain, action("z", **never)),
        ending(after_x, *chain, action("z")),
    )
    yield "end-after-and-before", ending(after_x | {"before": ["x"]}, x), ending({"before": ["x"]}, x)

    def needing(condition: Json) -> Json:
        return ending({"after": ["y"]}, x, action("y", when=[condition]))

    own = {"after_own": ["x"]}
    yield "end-after-own-and-before", needing(own | {"before": ["x"]}), needing(own)
    yield (
        "end-after-own-and-before-own",
        needing(own | {"before_own": ["x"]}),
        needing(after_x | {"before_own": ["x"]}),
    )
    yield _most("end-with-more-seats-than-the-least", 2, lambda n: ending({"seats_in": {"least": n}}))
    two = {"seats_in": {"most": 2}}
    yield "end-with-no-way-out", ending(two, action("x", REST)), ending(two, action("x", OUT))
    yield (
        "end-with-a-way-out-never-open",
        ending(two, action("x", OUT, **never)),
        ending({"seats_in": {"most": 3}}),
    )
    empty, muck = {"empty_hands": {"least": 1}}, action("x", move("hand", "down", "all"))
    yield "end-with-hands-that-stay", ending(empty, action("x", show("hand", "all"))), ending(empty, muck)
    yield _most("end-with-more-hands-than-seats", 2, lambda n: ending({"empty_hands": {"least": n}}, muck))
    yield _most(
        "end-with-hands-dealt", 1, lambda n: ending({"empty_hands": {"least": n}}, opening=[draw(seat=1)])
    )
    yield _most("end-with-a-larger-stock", 3, lambda n: ending({"stock": {"least": n}}))
    refill = {"piles": [{"name": "up", "face": "up"}], "reshuffle": {"pile": "up", "keep": 0}}
    yield "end-with-no-reshuffle", ending({"stock": {"least": 9}}), ending({"stock": {"least": 9}}, **refill)
    yield _least("end-with-a-smaller-stock", 4, lambda n: ending({"stock": {"most": n}}))
    gone = {"stock": {"most": 0}}
    yield "end-with-no-draw", ending(gone, muck), ending(gone, action("x", draw(), per_deal=1))
    moved = {"all_moved": True}
    yield "end-with-no-seats-move", ending(moved, of_table("x")), ending(moved, action("x", by="any"))
    yield "end-with-no-seat-settled", ending(moved), ending(moved, of_table("x", REST | {"seat": 1}))


def _names() -> Iterator[Pair]:
    """These change the header's game itself."""
    yield "custom-at-version-1", {"version": 1}, {}
    yield "custom-at-version-3", {"version": 3}, {"name": "other", "version": 3}
    layout: Json = {"version": 1, "options": {}, "definition": CUSTOM}
    yield "layout-at-version-2", layout | {"version": 2}, layout
    yield "layout-under-another-name", layout | {"name": "other"}, layout
    yield "built-in-name", {"name": "holdem", "version": 1}, {"name": "house-holdem", "version": 1}
    yield (
        "built-in-name-at-a-later-version",
        {"name": "blackjack", "version": 9},
        {"name": "stud", "version": 9},
    )
    stud = {"name": "stud", "version": 1}
    yield "shipped-name-alone", stud | {"definition": None}, stud | {"definition": GAMES["stud"].definition}
    yield "custom-with-no-definition", {"definition": None}, {}
    yield "without-draws", {"options": {}}, {"options": {"draws": "fresh"}}
    yield "unknown-draws", {"options": {"draws": "top"}}, {}
    yield "further-option", {"options": {"draws": "lanes", "decks": 1}}, {}
    yield "roster-too-small", {"definition": _with(seats=between(3, 3))}, {}

    def shoe(**options: Any) -> Json:
        given = {"decks": 8, "cut": 75, "one_round": False} | options
        return {"name": "baccarat", "version": 1, "options": given, "definition": None}

    yield _most("shoe-of-nine-decks", 8, lambda n: shoe(decks=n))
    yield "shoe-cut-between-the-steps", shoe(cut=51), shoe(cut=50)
