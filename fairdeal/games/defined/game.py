"""A version 2 definition as a game, and the definitions that fairdeal ships."""

import json
from functools import cache
from importlib.resources import files

from fairdeal.errors import InputError
from fairdeal.games import custom
from fairdeal.games.base import BlindTerms, Game, GameInfo, Option, Options, State
from fairdeal.games.defined.analysis import Freedoms, check_playable, freedoms_of
from fairdeal.games.defined.form import VERSION, DefinitionV2
from fairdeal.games.defined.procedure import DefinedProcedure
from fairdeal.games.defined.reading import read_rules
from fairdeal.games.defined.rules import Roll, Rules
from fairdeal.games.defined.secrecy import obstacle
from fairdeal.games.table import Table
from fairdeal.text import Text

DRAWS = Option(
    "draws",
    ("lanes", "fresh"),
    Text(
        "when a draw's card is settled: by the shuffle, or only after the draw is logged, so that the server "
        "cannot foresee it, at two round trips a draw",
        "摸到哪张牌何时确定：在洗牌时，还是在记下摸牌之后（服务器无法预知，但每次摸牌需两次往返）",
    ),
    words={
        "lanes": Text("draws fixed by the shuffle", "摸牌在洗牌时已确定"),
        "fresh": Text("each draw picked afresh", "现摸现定"),
    },
)

_CHECKED = Text(
    "the deck, each hand, every draw and roll, that each card played or shown was held, and that each move "
    "and the end were open by the game's definition",
    "牌堆、各家手牌、每次摸牌和掷骰、打出或亮出的牌确实在手中，以及每次操作和本局结束都符合该玩法的定义",
)
_UNCHECKED = Text("turn order, the rules of play, bets and scores", "出牌顺序、出牌规则、下注和计分")
_OWN_UNCHECKED = Text(
    "whether the operator's definition is a fair game, turn order, the rules of play, bets and scores",
    "运营方的定义本身是否公平、出牌顺序、出牌规则、下注和计分",
)
_NOT_FRESH = Text(
    "a blind table takes draws=lanes: its server cannot foresee a draw, so fresh draws would add nothing",
    "盲发牌桌须用 draws=lanes：服务器本来就无法预知摸到的牌，现摸现定没有额外作用",
)
_IN_THE_WAY = Text(
    "this game cannot be dealt at a blind table: by its action {action}, a card that one seat has seen "
    "could reach other eyes without that seat playing or showing it",
    "该玩法不能用于盲发牌桌：操作 {action} 可能让某个座位看过的牌，不经其本人打出或亮出就被别人看到",
)


class DefinedGame(Game):
    def __init__(self, about: GameInfo, options: Options, rules: Rules) -> None:
        super().__init__(about, options)
        self.rules = rules
        self.faces = rules.deck.faces
        self.fresh = options[DRAWS.name] == "fresh"
        self._freedoms: dict[int, Freedoms] = {}

    def freedoms(self, seats: int) -> Freedoms:
        if seats not in self._freedoms:
            self._freedoms[seats] = freedoms_of(self.rules, seats)
        return self._freedoms[seats]

    def start(self, table: Table, state: State) -> DefinedProcedure:
        return DefinedProcedure(table, self.rules, self.freedoms(len(table.seats)), fresh=self.fresh)

    def blind_terms(self) -> BlindTerms:
        if rule := obstacle(self.rules):
            raise InputError(_IN_THE_WAY.fill(action=rule.action.name))
        if self.fresh:
            raise InputError(_NOT_FRESH)
        later = [effect for rule in self.rules.actions.values() for effect in rule.effects]
        assert self.definition is not None
        ends = zip(self.definition["end"], self.rules.end, strict=True)
        return BlindTerms(
            rolls_in_opening=any(isinstance(effect, Roll) for effect in self.rules.opening),
            rolls_later=any(isinstance(effect, Roll) for effect in later),
            ends_with_one_seat=any(
                set(written) <= {"seats_in"} and 1 in end.seats_in for written, end in ends
            ),
        )

    def face_name(self, face: str) -> Text:
        return self.rules.deck.face_name(face)


def describe(definition: DefinitionV2) -> GameInfo:
    """An operator's own game from a well-formed definition, or an error that names the field at fault."""
    rules = read_rules(definition)
    check_playable(rules)
    title = custom.OWN_TITLE.fill(title=rules.title)
    return _info(custom.NAME, VERSION, title, _OWN_UNCHECKED, definition, rules)


@cache
def shipped(name: str) -> GameInfo:
    """Version 1 of a shipped definition. Its file's content can never change, since headers repeat it."""
    definition: DefinitionV2 = json.loads(shipped_text(name))
    rules = read_rules(definition)
    return _info(name, 1, rules.title, _UNCHECKED, definition, rules)


def shipped_text(name: str) -> str:
    """A shipped definition's file, which is laid out to be read and edited."""
    return (files(__package__) / "shipped" / f"{name}.json").read_text(encoding="utf-8")


def _info(
    name: str, version: int, title: Text, unchecked: Text, definition: DefinitionV2, rules: Rules
) -> GameInfo:
    def build(about: GameInfo, options: Options) -> Game:
        return DefinedGame(about, options, rules)

    least, most = rules.seats[0], rules.seats[-1]
    return GameInfo(
        name, title, least, most, _CHECKED, unchecked, build, (DRAWS,), version, definition=definition
    )
