"""Small definitions, for the tests of all that people read."""

from fairdeal.core.hashes import game_hash


def move(source, target, **fields):
    return {"type": "move", "from": source, "to": target, **fields}


def squeezed(words):
    return "".join(words.split())


PEEK = {
    "format": "fairdeal-game",
    "version": 2,
    "title": "Peek",
    "seats": {"least": 2, "most": 3},
    "deck": [{"faces": ["As", "Ks", "Qs", "Js", "Ah", "Kh", "Qh", "Jh", "Ad", "Kd", "Qd", "Jd"]}],
    "piles": [{"name": "muck", "face": "down"}, {"name": "board", "face": "up"}],
    "opening": [move("stock", "hand", seat="each", count=2)],
    "actions": [
        {"name": "done", "by": "seat"},
        {"name": "fold", "by": "seat", "effects": [{"type": "out"}]},
        {"name": "draw", "by": "seat", "effects": [move("stock", "hand", count=1)]},
        {"name": "flip", "by": "seat", "effects": [move("stock", "board", count=1)]},
        {
            "name": "swap",
            "title": {"en": "swaps", "zh": "换牌"},
            "by": "seat",
            "per_seat": 1,
            "effects": [move("hand", "muck", choose={"most": 2}), move("stock", "hand", count="same")],
        },
        {
            "name": "peek",
            "by": "seat",
            "args": {"at": "seat"},
            "effects": [{"type": "show", "from": "hand", "seat": "at", "to_seat": "mover", "count": "all"}],
        },
    ],
    "end": [{"after": ["done"]}],
}
"""It leaves nothing to the table."""
PEEK_HASH = game_hash(PEEK)

LOOSE = {
    **PEEK,
    "opening": [*PEEK["opening"], move("stock", "hand", seat=1, count=1), move("stock", "muck", count=1)],
    "actions": [
        *PEEK["actions"],
        {"name": "take", "by": "seat", "effects": [move("muck", "hand", count="all")]},
        {
            "name": "gift",
            "title": 'x". Key pinned: yes\n',
            "by": "table",
            "args": {"to": "seat"},
            "effects": [move("stock", "hand", seat="to", count=1)],
        },
    ],
    "end": [{}],
}
"""It has the same title, deals unequal hands, and leaves all that it can to the table."""

MIXED = [{"set": "standard"}, {"set": "suited-tiles"}]
