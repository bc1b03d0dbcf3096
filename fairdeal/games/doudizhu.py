"""Dou Dizhu: the bids, the bottom cards, the order of play and what may be played."""

from dataclasses import replace

from fairdeal.games.base import Game, GameInfo, Option, Options, Procedure, State
from fairdeal.games.cards import WITH_JOKERS
from fairdeal.games.doudizhu_patterns import Pattern, pattern_of
from fairdeal.games.table import Action, Move, Script, Table
from fairdeal.text import Text

SEATS = 3
TOP_BID = 3
_BOTTOM = range(51, 54)

BID = Action("bid", Text("bids", "叫分"), args=("points",))
PLAY = Action("play", Text("plays", "出牌"), 1, 20)
PASS = Action("pass", Text("passes", "不要"))

_BAD_BID = Text(
    "a bid must be 1, 2 or 3, and higher than the one before it", "叫分只能是 1、2、3 分，且须高于之前的叫分"
)
_NO_PATTERN = Text("the cards make no pattern", "所出的牌不成牌型")
_TOO_LOW = Text("the play does not beat the one before it", "所出的牌压不过上一手")

_SEAT = Text("seat {n}", "座位 {n}")
_FIRST = Text("First bidder", "首先叫分")
_LANDLORD = Text("Landlord", "地主")
_WITH_BID = Text("seat {n}, who bid {points}", "座位 {n}（叫 {points} 分）")
_ALL_PASSED = Text("none, since all passed", "无（三家都不叫）")
_BOTTOM_CARDS = Text("Bottom cards", "底牌")
_OUT = Text("First out of cards", "最先出完牌")

_CHECKED = Text(
    "the hands, the first bidder, the bids, the bottom cards, turn order, that each card played was held, "
    "{plays}and the end of the deal",
    "手牌、首先叫分的座位、叫分、底牌、出牌顺序、打出的牌确实在手中{plays}，以及本局的结束",
)
_UNCHECKED = Text("{plays}doubling and scores", "{plays}加倍和计分")
_NOTHING = Text("", "")
_JUDGED = Text("patterns and whether a play beats the one before it{when}, ", "、牌型和是否压过上一手{when}")
_UNJUDGED = Text(
    "patterns and whether a play beats the one before it{when}, ", "牌型和是否压过上一手{when}、"
)
_WARNED = Text(" (an illegal play only gets a warning)", "（违规出牌只给出警告）")
_IF = Text(" (if plays are judged)", "（选择检查出牌时）")
_UNLESS = Text(" (unless plays are judged)", "（选择检查出牌时除外）")

_JUDGE_PLAYS = Option(
    "judge_plays",
    (False, True),
    Text("whether a play must be a pattern that beats the one before", "是否检查牌型以及是否压过上一手"),
    words={
        False: Text("plays are not judged", "不检查出牌是否合规"),
        True: Text("plays are judged", "检查出牌是否合规"),
    },
)


class DouDizhuProcedure(Procedure):
    def __init__(self, table: Table, judge_plays: bool) -> None:
        super().__init__(table)
        self.judge_plays = judge_plays
        self.bid = 0

    def play(self) -> Script[State]:
        table = self.table
        for seat in range(SEATS):
            table.deal(seat, range(seat, _BOTTOM.start, SEATS))
        landlord = yield from self._bids()
        if landlord is None:
            table.remark(_LANDLORD, _ALL_PASSED)
            return {}
        table.remark(_LANDLORD, _WITH_BID.fill(n=landlord, points=self.bid))
        table.remark(_BOTTOM_CARDS, faces=(yield from table.turn_up(_BOTTOM)))
        table.deal(landlord, _BOTTOM)
        table.remark(_OUT, _SEAT.fill(n=(yield from self._tricks(landlord))))
        return {}

    def _bids(self) -> Script[int | None]:
        """Hold the one round of bids, and return the highest bidder."""
        [first] = yield from self.table.roll("bidder", SEATS)
        self.table.remark(_FIRST, _SEAT.fill(n=first))
        highest = None
        for step in range(SEATS):
            move = yield from self.table.move({(first + step) % SEATS: (BID, PASS)})
            if move.action is BID:
                asked = move.args["points"]
                points = asked if isinstance(asked, int) else 0
                self.table.require(self.bid < points <= TOP_BID, _BAD_BID)
                highest, self.bid = move.seat, points
                if points == TOP_BID:
                    break
        return highest

    def _tricks(self, turn: int) -> Script[int]:
        """Play until a hand is empty, and return its seat."""
        last, pattern = turn, None
        while True:
            # When the turn comes back to the last seat that played, both others have passed, so it leads.
            move = yield from self.table.move({turn: (PLAY,) if turn == last else (PLAY, PASS)})
            if move.action is PLAY:
                last, pattern = turn, self._judge(move, None if turn == last else pattern)
            if not self.table.hands[turn]:
                return turn
            turn = (turn + 1) % SEATS

    def _judge(self, move: Move, to_beat: Pattern | None) -> Pattern | None:
        pattern = pattern_of(move.faces)
        legal = pattern is not None and (to_beat is None or pattern.beats(to_beat))
        if self.judge_plays:
            self.table.require(legal, _TOO_LOW if pattern else _NO_PATTERN)
        elif not legal:
            self.table.warn("no-pattern", move.seat)
        return pattern


class DouDizhu(Game):
    faces = WITH_JOKERS

    def __init__(self, about: GameInfo, options: Options) -> None:
        self.judge_plays = bool(options.get(_JUDGE_PLAYS.name))
        if self.judge_plays:
            checked = _CHECKED.fill(plays=_JUDGED.fill(when=_NOTHING))
            unchecked = _UNCHECKED.fill(plays=_NOTHING)
        else:
            checked, unchecked = DOUDIZHU.checked, DOUDIZHU.unchecked
        super().__init__(replace(about, checked=checked, unchecked=unchecked), options)

    def start(self, table: Table, state: State) -> DouDizhuProcedure:
        return DouDizhuProcedure(table, self.judge_plays)


DOUDIZHU = GameInfo(
    "doudizhu",
    Text("Dou Dizhu", "斗地主"),
    SEATS,
    SEATS,
    _CHECKED.fill(plays=_NOTHING),
    _UNCHECKED.fill(plays=_UNJUDGED.fill(when=_WARNED)),
    DouDizhu,
)
VERSIONS = (
    DOUDIZHU,
    replace(
        DOUDIZHU,
        checked=_CHECKED.fill(plays=_JUDGED.fill(when=_IF)),
        unchecked=_UNCHECKED.fill(plays=_UNJUDGED.fill(when=_UNLESS)),
        options=(_JUDGE_PLAYS,),
        version=2,
    ),
)
