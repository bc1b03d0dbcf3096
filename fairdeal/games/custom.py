"""Version 1 of a game's definition: a deck and a fixed layout, with no free draws."""

from typing import Annotated, Literal, TypedDict

from fairdeal.errors import InputError
from fairdeal.games.base import GameInfo, Options
from fairdeal.games.layout import Layout, LayoutGame, Stage
from fairdeal.games.limits import MAX_CARDS, MAX_SEATS
from fairdeal.shapes import Limits, Word
from fairdeal.text import Text, printable

NAME = "custom"

_Positions = Annotated[
    list[Annotated[int, Limits(least=0, most=MAX_CARDS - 1)]], Limits(least=1, most=MAX_CARDS)
]
_SeatCount = Annotated[int, Limits(least=1, most=MAX_SEATS)]


class SeatRange(TypedDict):
    least: _SeatCount
    most: _SeatCount


class StageDefinition(TypedDict):
    title: Word
    positions: _Positions


class Definition(TypedDict):
    format: Literal["fairdeal-game"]
    version: Annotated[int, Limits(least=1, most=1)]
    title: Word
    faces: Annotated[list[Word], Limits(least=2, most=MAX_CARDS)]
    seats: SeatRange
    hands: Annotated[list[_Positions], Limits(most=MAX_SEATS)]
    stages: Annotated[list[StageDefinition], Limits(most=MAX_CARDS)]


# Our words come first, so that no title, however it is wrapped or cut off, passes for a built-in game's.
OWN_TITLE = Text(
    'The operator\'s own game, which it calls "{title}"', "运营方自定义玩法，运营方称之为“{title}”"
)
_STAGE = Text('Turned up for "{title}"', "翻到“{title}”")
_CHECKED = Text(
    "the deck, each hand, the cards turned up and shown, and that the deal ran through all its stages or "
    "to the last fold, all as the operator defined them",
    "按运营方给出的定义核对：牌堆、各家手牌、翻开和亮出的牌，以及本局确实走完了所有阶段或只剩一人",
)
_UNCHECKED = Text(
    "whether that definition is a fair game, turn order, bets and scores",
    "该定义本身是否公平、出牌顺序、下注和计分",
)
_SEAT_RANGE = Text("seats.least is more than seats.most", "seats.least 大于 seats.most")
_HAND_COUNT = Text(
    "hands must list one hand for each of seats.most = {most} seats",
    "hands 必须为 seats.most = {most} 个座位各列出一手牌",
)
_TOO_FEW = Text(
    "{field} uses position {position}, but faces has too few cards: {count}, at positions from 0",
    "{field} 用到了位置 {position}，但 faces 中的牌不够：只有 {count} 张（位置从 0 算起）",
)
_TWICE = Text(
    "{field} uses position {position}, which {other} already uses",
    "{field} 用到的位置 {position} 已被 {other} 使用",
)


class CustomGame(LayoutGame):
    def __init__(self, about: GameInfo, options: Options, definition: Definition) -> None:
        super().__init__(about, options)
        self._layout = definition
        self.faces = tuple(definition["faces"])

    def layout(self, seats: int) -> Layout:
        stages = [
            Stage(_STAGE.fill(title=printable(s["title"])), s["positions"]) for s in self._layout["stages"]
        ]
        return Layout(self._layout["hands"][:seats], stages)


def describe(definition: Definition) -> GameInfo:
    """The game that a well-formed definition gives, or an error that names the field at fault."""
    least, most = definition["seats"]["least"], definition["seats"]["most"]
    if least > most:
        raise InputError(_SEAT_RANGE)
    if len(definition["hands"]) != most:
        raise InputError(_HAND_COUNT.fill(most=most))
    fields = {f"hands.{n}": hand for n, hand in enumerate(definition["hands"])}
    fields |= {f"stages.{n}.positions": stage["positions"] for n, stage in enumerate(definition["stages"])}
    users: dict[int, str] = {}
    for field, positions in fields.items():
        for position in positions:
            if position >= len(definition["faces"]):
                raise InputError(
                    _TOO_FEW.fill(field=field, position=position, count=len(definition["faces"]))
                )
            if position in users:
                raise InputError(_TWICE.fill(field=field, position=position, other=users[position]))
            users[position] = field
    title = OWN_TITLE.fill(title=printable(definition["title"]))
    return GameInfo(
        NAME,
        title,
        least,
        most,
        _CHECKED,
        _UNCHECKED,
        lambda about, options: CustomGame(about, options, definition),
        definition=definition,
    )
