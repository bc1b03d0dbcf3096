"""Short ways to write small definitions. Their faces are letters, so that a script can name any card."""

from string import ascii_lowercase
from typing import Any

from fairdeal.conformance.vectors import Json

OUT: Json = {"type": "out"}
REST: Json = {"type": "rest"}

_PILES: dict[str, Json] = {
    "up": {"face": "up"},
    "side": {"face": "up"},
    "down": {"face": "down"},
    "own-up": {"face": "up", "per_seat": True},
    "own-down": {"face": "down", "per_seat": True},
}


def move(source: str, target: str, count: int | str | None = None, **more: Any) -> Json:
    return {"type": "move", "from": source, "to": target, **({"count": count} if count else {}), **more}


def show(source: str, count: int | str | None = None, **more: Any) -> Json:
    return {"type": "show", "from": source, **({"count": count} if count else {}), **more}


def draw(count: int | str = 1, **more: Any) -> Json:
    return move("stock", "hand", count, **more)


def roll(name: str, sides: object, **more: Any) -> Json:
    return {"type": "roll", "name": name, "sides": sides, **more}


def action(name: str, *effects: Json, by: str = "seat", **more: Any) -> Json:
    return {"name": name, "by": by, **more, **({"effects": list(effects)} if effects else {})}


def of_table(name: str, *effects: Json, **more: Any) -> Json:
    return action(name, *effects, by="table", **more)


def between(least: int, most: int) -> Json:
    return {"least": least, "most": most}


def definition(*actions: Json, cards: int | str = 12, hand: int = 1, **fields: Any) -> Json:
    """Each seat is dealt `hand` cards, and the deal may end once any seat has said `done`.

    `cards` is a number of letters, or the letters themselves. The piles are those that the effects name.
    """
    faces = list(ascii_lowercase[:cards] if isinstance(cards, int) else cards)
    opening = fields.get("opening", [draw(hand, seat="each")])
    effects = [*opening, *(effect for each in actions for effect in each.get("effects", ()))]
    named = {effect.get(end) for effect in effects for end in ("from", "to")}
    piles = [{"name": name, **pile} for name, pile in _PILES.items() if name in named]
    return {
        "format": "fairdeal-game",
        "version": 2,
        "title": "Letters",
        "seats": between(2, min(3, len(faces) // hand)),
        "deck": [{"faces": faces}],
        **({"piles": piles} if piles else {}),
        "opening": opening,
        "actions": [*actions, action("done", by="any")],
        "end": [{"after": ["done"]}],
        **fields,
    }


SMALL = definition(
    action("draw", draw()),
    action("flip", move("stock", "up", 1)),
    action("swap", move("hand", "down", choose=between(0, 2)), draw("same")),
    action("bet", args={"amount": "number"}),
    action("fold", OUT),
    cards=10,
    hand=2,
)
"""The game of most cases."""
