"""Mahjong tiles: how they are spelled in a log, and how players write them."""

from collections.abc import Sequence

from fairdeal.text import Text, plain

SUITS = {"m": Text("characters", "万"), "p": Text("dots", "筒"), "s": Text("bamboo", "条")}
SUITED = tuple(f"{number}{suit}" for suit in SUITS for number in range(1, 10))
WINDS = ("1z", "2z", "3z", "4z")
DRAGONS = ("5z", "6z", "7z")
RED = "7z"
RED_FIVES = tuple(f"0{suit}" for suit in SUITS)
FLOWERS = {
    "1f": Text("Spring", "春"),
    "2f": Text("Summer", "夏"),
    "3f": Text("Autumn", "秋"),
    "4f": Text("Winter", "冬"),
    "5f": Text("Plum", "梅"),
    "6f": Text("Orchid", "兰"),
    "7f": Text("Bamboo", "竹"),
    "8f": Text("Chrysanthemum", "菊"),
}

_NUMERALS = "一二三四五六七八九"
_HONOURS = {
    "1z": Text("East", "东风"),
    "2z": Text("South", "南风"),
    "3z": Text("West", "西风"),
    "4z": Text("North", "北风"),
    "5z": Text("White", "白板"),
    "6z": Text("Green", "发财"),
    "7z": Text("Red", "红中"),
}


def tile_name(face: str) -> Text:
    if face in SUITED:
        suit = SUITS[face[1]]
        return Text(f"{face[0]}-{suit.en}", _NUMERALS[int(face[0]) - 1] + suit.zh)
    if face in RED_FIVES:
        return Text("red-{five}", "赤{five}").fill(five=tile_name("5" + face[1]))
    return _HONOURS.get(face) or FLOWERS.get(face) or plain(face)


def face_after(face: str, dragons: Sequence[str]) -> str:
    """The face that an indicator makes wild. Each suit, the winds and the dragons cycle apart."""
    suit = tuple(other for other in SUITED if other[1] == face[1])
    cycle = WINDS if face in WINDS else dragons if face in dragons else suit
    return cycle[(cycle.index(face) + 1) % len(cycle)]


def alike(faces: Sequence[str]) -> bool:
    return len(set(faces)) <= 1


def one_suit(faces: Sequence[str]) -> bool:
    return alike([face[1] for face in faces])


def is_run(faces: Sequence[str]) -> bool:
    """Whether three tiles make a chow."""
    low = min(faces)
    return low in SUITED and sorted(faces) == [f"{int(low[0]) + step}{low[1]}" for step in range(3)]


def is_hit(bird: str, place: int) -> bool:
    """Whether a bird counts for a winner who sits `place` seats after the banker."""
    return bird == RED or (int(bird[0]) - 1) % 4 == place
