"""Which definitions a blind table can deal: each row of the test, its near misses, and the shipped ones."""

from collections.abc import Iterator

from fairdeal.conformance.vectors import Json
from fairdeal.games.catalog import GAMES
from vector_builders.defined.writing import OUT, REST, action, definition, draw, move, of_table, show
from vector_builders.draft import Draft

_REFUSED_SHIPPED = ("zha-jin-hua", "sheng-ji")
_SEATS = {"who": "seat", "whom": "seat"}


def _by_seats(*effects: Json) -> list[Json]:
    """An action for each effect."""
    return [action(f"x{n}", effect, args=_SEATS) for n, effect in enumerate(effects)]


def _cases() -> list[tuple[str, bool, list[Json]]]:
    muck, stash = move("hand", "down", choose=1), move("hand", "own-down", choose=1)
    kitty, blind = move("stock", "down", 1), move("stock", "own-down", 1)
    peek, glance = show("own-down", "all", to_seat="mover"), show("down", 1, to_seat="mover")
    bare, turn, take = show("own-down", "all"), move("down", "up", 1), move("down", "hand", 1)
    return [
        # A public effect from a foreign place.
        ("muck", True, _by_seats(muck)),
        ("muck-turned-up", False, _by_seats(muck, turn)),
        ("muck-shown", False, _by_seats(muck, show("down", "all"))),
        ("muck-taken-in-public", False, _by_seats(muck, take | {"public": True})),
        ("kitty-turned-up", True, _by_seats(kitty, turn)),
        ("public-discards-turned-up", True, _by_seats(muck | {"public": True}, turn)),
        ("face-up-cards-laid-down-and-turned-up", True, _by_seats(move("up", "down", 1), turn)),
        ("kitty-glanced-at", False, _by_seats(kitty, glance)),
        ("stash-given-away", True, _by_seats(stash | {"to_seat": 1})),
        ("stash-given-away-and-shown", False, _by_seats(stash | {"to_seat": 1}, bare)),
        # A public effect from an own place.
        ("hand-shown", True, _by_seats(show("hand", "all"))),
        ("hand-shown-by-the-mover", True, _by_seats(show("hand", "all", seat="mover"))),
        ("each-hand-shown", False, _by_seats(show("hand", "all", seat="each"))),
        ("next-hand-shown", False, _by_seats(show("hand", "all", seat=1))),
        ("named-hand-laid-face-up", False, _by_seats(move("hand", "up", "all", seat="who"))),
        ("hands-shown-by-the-table", False, [of_table("x", show("hand", "all", seat="each"))]),
        ("card-passed-in-public", True, _by_seats(move("hand", "hand", choose=1, to_seat=1, public=True))),
        ("stash-shown", True, _by_seats(stash, bare)),
        ("each-stash-shown", False, _by_seats(stash, bare | {"seat": "each"})),
        ("each-unseen-pile-shown", True, _by_seats(blind, bare | {"seat": "each"})),
        ("each-seen-pile-shown", False, _by_seats(blind, peek, bare | {"seat": "each"})),
        ("seen-pile-shown", True, _by_seats(blind, peek, bare)),
        # A private effect from a foreign place.
        ("muck-taken", False, _by_seats(muck, take)),
        ("kitty-taken", True, _by_seats(kitty, take)),
        ("muck-moved-face-down", True, _by_seats(muck, move("down", "own-down", 1))),
        ("muck-moved-face-down-and-seen", False, _by_seats(muck, move("down", "own-down", 1), peek)),
        ("marks-rise-against-the-order", False, _by_seats(bare, move("down", "own-down", 1), muck)),
        ("kitty-moved-face-down-and-shown", True, _by_seats(bare, move("down", "own-down", 1), kitty)),
        ("stash-moved-to-the-table-and-taken", False, _by_seats(take, move("own-down", "down", 1), stash)),
        ("unseen-pile-moved-to-the-table-and-taken", True, _by_seats(take, move("own-down", "down", 1))),
        ("next-unseen-pile-seen", False, _by_seats(blind, peek | {"seat": 1})),
        # A private effect from an own place.
        ("card-passed", False, _by_seats(move("hand", "hand", choose=1, to_seat=1))),
        ("hand-shown-to-one", False, _by_seats(show("hand", "all", to_seat="who"))),
        ("hand-shown-to-its-seat", True, _by_seats(show("hand", "all", to_seat="mover"))),
        ("stash-taken-back", True, _by_seats(stash, move("own-down", "hand", 1))),
        ("each-stash-taken-back", True, _by_seats(stash, move("own-down", "hand", 1, seat="each"))),
        ("stash-taken-back-by-name", True, _by_seats(stash, move("own-down", "hand", 1, to_seat="mover"))),
        ("stash-handed-on", False, _by_seats(stash, move("own-down", "hand", 1, to_seat=1))),
        ("unseen-pile-handed-on", True, _by_seats(blind, move("own-down", "hand", 1, to_seat=1))),
        ("named-pile-seen-by-its-seat", True, _by_seats(peek | {"seat": "who", "to_seat": "who"})),
        ("named-pile-seen-by-another", False, _by_seats(peek | {"seat": "who", "to_seat": "whom"})),
        ("pile-seen-with-equal-numbers", False, _by_seats(peek | {"seat": 1, "to_seat": 1})),
        ("draw-for-another-seat", True, _by_seats(draw(seat=1))),
        # A private show to a seat that may be out.
        ("peek-by-any", False, [action("x", peek, by="any")]),
        ("peek-after-an-out", False, [action("x", OUT | {"seat": 1}, peek)]),
        ("peek-before-an-out", True, [action("x", peek, OUT)]),
        ("peek-after-a-rest", True, [action("x", REST, peek)]),
        ("peek-after-another-actions-out", True, _by_seats(OUT, peek)),
        ("draw-by-any", True, [action("x", draw(), by="any")]),
        ("public-show-by-any", True, [action("x", OUT, show("hand", "all"), by="any")]),
        # Guards play no part.
        ("never-open", False, [action("x", show("hand", "all", seat=1), when=[{"after": ["x"]}])]),
    ]


def drafts() -> Iterator[Draft]:
    for name, allowed, actions in _cases():
        yield _draft(name, definition(*actions, cards=6), allowed)
    for name, about in GAMES.items():
        if about.definition:
            yield _draft(f"shipped-{name}", dict(about.definition), name not in _REFUSED_SHIPPED)


def _draft(name: str, game: Json, allowed: bool) -> Draft:
    catches = "Refuses a game that keeps its secrets." if allowed else "Deals a game that can bare a card."
    return Draft(
        f"definition-{name}", catches, {"op": "definition", "definition": game}, {"allowed": allowed}
    )
