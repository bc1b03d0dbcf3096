"""Stand-ins for the games of other sites. They name and sort cards, and cannot be played."""

from collections.abc import Callable
from typing import NoReturn

from fairdeal.games.base import Game, GameInfo, State
from fairdeal.games.cards import STANDARD, card_name
from fairdeal.games.mahjong.tiles import DRAGONS, SUITED, WINDS, tile_name
from fairdeal.games.table import Table
from fairdeal.text import Text

_CHECKED = Text("the cards dealt", "发出的牌")
_UNCHECKED = Text("the rules of play and the scores", "出牌规则和计分")


class Recorded(Game):
    def __init__(
        self, name: str, title: Text, seats: range, faces: tuple[str, ...], namer: Callable[[str], Text]
    ) -> None:
        super().__init__(
            GameInfo(name, title, seats[0], seats[-1], _CHECKED, _UNCHECKED, lambda *_: self), {}
        )
        self.faces = faces
        self._namer = namer

    def start(self, table: Table, state: State) -> NoReturn:
        raise TypeError("another site's game can be read, but not played")

    def face_name(self, face: str) -> Text:
        return self._namer(face)


TILES = tuple(face for face in (*SUITED, *WINDS, *DRAGONS) for _ in range(4))
HOLDEM = Recorded("holdem", Text("Texas hold'em", "德州扑克"), range(2, 24), STANDARD, card_name)
RIICHI = Recorded("riichi", Text("Riichi mahjong", "立直麻将"), range(3, 5), TILES, tile_name)
RIICHI_FOR_THREE = Recorded(
    "riichi-three",
    Text("Three-player riichi mahjong", "三人立直麻将"),
    range(3, 4),
    tuple(face for face in TILES if face[1] != "m" or face[0] in "19"),
    tile_name,
)
