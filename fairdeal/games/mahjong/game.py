"""The five mahjongs as the catalogue lists them."""

from dataclasses import replace
from functools import partial
from typing import Any

from fairdeal.games.base import Game, GameInfo, Option, Options, State, counted
from fairdeal.games.mahjong.bank import can_start
from fairdeal.games.mahjong.procedure import MahjongProcedure
from fairdeal.games.mahjong.rules import SEATS, Rules
from fairdeal.games.mahjong.tiles import DRAGONS, tile_name
from fairdeal.games.table import Table
from fairdeal.text import Text

_OFF_OR_ON = (False, True)

# Each option sets the field of `Rules` that has its name.
_RED_DRAGONS = Option(
    "red_dragons",
    (4, 6, 8),
    Text("how many red dragons are in the set", "红中的张数"),
    words=counted(Text("{count} red dragons", "{count} 张红中"), (4, 6, 8)),
)
_BIRDS = Option(
    "birds",
    (2, 3, 4, 5),
    Text("how many birds are turned up after a win", "胡牌后抓几只鸟"),
    words=counted(Text("{count} birds", "抓 {count} 只鸟"), range(2, 6)),
)
_JUDGE_WINS = Option(
    "judge_wins",
    _OFF_OR_ON,
    Text("whether a win must have a winning shape", "是否检查胡牌牌型"),
    words={
        False: Text("wins are not judged", "不检查胡牌牌型"),
        True: Text("wins are judged", "检查胡牌牌型"),
    },
)
_ROB_AFTER_MELD = Option(
    "rob_after_meld",
    _OFF_OR_ON,
    Text("whether a seat may rob a kong after its chow or pung", "吃牌或碰牌之后能否抢杠胡"),
    words={
        False: Text("no robbing a kong after a chow or pung", "吃碰之后不能抢杠胡"),
        True: Text("a kong may be robbed after a chow or pung", "吃碰之后可以抢杠胡"),
    },
)
_SETTLE_LOSERS = Option(
    "settle_losers",
    _OFF_OR_ON,
    Text("whether the losers' hands are shown at the end too", "结束时未胡牌者是否也亮牌（查花猪、查叫）"),
    words={
        False: Text("losers' hands stay closed", "未胡牌者不亮牌"),
        True: Text("losers' hands are shown", "未胡牌者也亮牌"),
    },
)
_DECLARE_READY = Option(
    "declare_ready",
    _OFF_OR_ON,
    Text("whether a seat may declare itself ready at the start", "开局时能否报叫（报听）"),
    words={
        False: Text("no declaring ready", "不能报叫"),
        True: Text("a seat may declare itself ready", "可以报叫"),
    },
)
_SEVERAL_WINNERS = Option(
    "several_winners",
    _OFF_OR_ON,
    Text("whether several seats may win on one tile", "是否允许一炮多响"),
    words={
        False: Text("one winner to a tile", "不允许一炮多响"),
        True: Text("several seats may win on one tile", "允许一炮多响"),
    },
)
_RED_IN_CLAIMS = Option(
    "red_in_claims",
    _OFF_OR_ON,
    Text("whether a red dragon is wild in a pung or kong of a discard", "碰牌或明杠时红中能否当万能牌"),
    words={
        False: Text("red dragons are not wild in claims", "碰杠时红中不能当万能牌"),
        True: Text("red dragons are wild in claims", "碰杠时红中可当万能牌"),
    },
)

_CHECKED = Text(
    "the banker, the dice, the hands, turn order, every draw, claim, kong and replacement, that each tile "
    "shown was held, {own}, {shapes}and the end of the deal",
    "庄家、骰子、手牌、行牌顺序、每次摸牌、吃碰杠与补牌、亮出的牌确实在手中、{own}{shapes}，以及一局的结束",
)
_UNCHECKED = Text(
    "{shapes}scores and stakes, {ready}claims that were not granted, and rules about a hand as far as they "
    "depend on tiles that stay closed",
    "{shapes}番数和输赢的筹码、{ready}未被准许的吃碰杠胡，以及手牌规则中取决于未公开的牌的部分",
)
_NOTHING = Text("", "")
_JUDGED = Text("winning shapes, ", "、胡牌牌型")
_JUDGED_IF = Text("winning shapes (if wins are judged), ", "、胡牌牌型（选择检查牌型时）")
_UNJUDGED = Text("winning shapes (a false win only gets a warning), ", "胡牌牌型（诈胡只给出警告）、")
_UNJUDGED_IF = Text("winning shapes (unless wins are judged), ", "胡牌牌型（选择检查牌型时除外）、")
_READY = Text("whether a seat that declared itself ready was ready, ", "报叫的座位是否真的听牌、")
_XUELIU = Text("the three tiles passed and their direction, void suits", "换三张及其方向、定缺")


class Mahjong(Game):
    def __init__(self, rules: Rules, own: Text, about: GameInfo, options: Options) -> None:
        settings: dict[str, Any] = dict(options)
        self.rules = rules = replace(rules, **settings)
        self.faces = rules.faces()
        checked = _CHECKED.fill(own=own, shapes=_JUDGED if rules.judge_wins else _NOTHING)
        unchecked = _UNCHECKED.fill(
            shapes=_NOTHING if rules.judge_wins else _UNJUDGED,
            ready=_READY if rules.declare_ready else _NOTHING,
        )
        super().__init__(replace(about, checked=checked, unchecked=unchecked), options)

    def start(self, table: Table, state: State) -> MahjongProcedure:
        return MahjongProcedure(table, self.rules, state)

    def allows_state(self, state: State) -> bool:
        return can_start(state, self.rules)

    def face_name(self, face: str) -> Text:
        return tile_name(face)


def _versions(
    name: str,
    title: Text,
    own: Text,
    rules: Rules,
    options: tuple[Option, ...] = (),
    added: tuple[Option, ...] = (),
    mistaken: Rules | None = None,
) -> tuple[GameInfo, GameInfo]:
    """Versions 1 and 2 of a game. `mistaken` is version 1's rules, if version 2 corrects them."""
    first = GameInfo(
        name,
        title,
        SEATS,
        SEATS,
        _CHECKED.fill(own=own, shapes=_NOTHING),
        _UNCHECKED.fill(shapes=_UNJUDGED, ready=_NOTHING),
        partial(Mahjong, mistaken or rules, own),
        options,
        corrected_later=mistaken is not None,
    )
    second = replace(
        first,
        checked=_CHECKED.fill(own=own, shapes=_JUDGED_IF),
        unchecked=_UNCHECKED.fill(shapes=_UNJUDGED_IF, ready=_READY if _DECLARE_READY in added else _NOTHING),
        build=partial(Mahjong, rules, own),
        options=(*options, _JUDGE_WINS, *added),
        version=2,
        corrected_later=False,
    )
    return first, second


_BEIJING = Rules(
    honours=True,
    chow=True,
    first_banker="winds",
    bank_passes="when-another-wins",
    indicator=True,
    dead_tail=14,
)

VERSIONS: tuple[GameInfo, ...] = (
    *_versions(
        "mahjong-beijing",
        Text("Beijing mahjong", "北京麻将"),
        Text(
            "the winds, the wild tile and its limits, the last 14 tiles", "风位、混儿及其限制、最后 14 张牌"
        ),
        _BEIJING,
        added=(_ROB_AFTER_MELD,),
        mistaken=replace(_BEIJING, dragon_cycle=DRAGONS),
    ),
    *_versions(
        "mahjong-bengbu",
        Text("Bengbu mahjong", "蚌埠麻将"),
        Text("the tiles that stay undrawn, the fourth kong", "留牌张数、四杠流局"),
        Rules(
            honours=True,
            first_banker="roll",
            bank_passes="when-paying",
            reserve=13,
            kong_limit=4,
            seven_pairs=False,
        ),
    ),
    *_versions(
        "mahjong-xueliu",
        Text("Xueliu mahjong", "血流成河"),
        _XUELIU,
        Rules(exchange=True, repeated_wins=True),
        added=(_SETTLE_LOSERS, _DECLARE_READY),
    ),
    *_versions(
        "mahjong-hongzhong-xueliu",
        Text("Hongzhong Xueliu mahjong", "红中血流"),
        _XUELIU,
        Rules(exchange=True, repeated_wins=True),
        (_RED_DRAGONS,),
        added=(_SETTLE_LOSERS, _DECLARE_READY),
    ),
    *_versions(
        "mahjong-hongzhong",
        Text("Hongzhong mahjong", "红中麻将"),
        Text("the birds and their hits", "抓鸟与中鸟"),
        Rules(red_dragons=4),
        (_BIRDS,),
        added=(_SEVERAL_WINNERS, _RED_IN_CLAIMS),
    ),
)
