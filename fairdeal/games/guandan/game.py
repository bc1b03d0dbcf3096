"""Guandan as the catalogue lists it, with its options."""

from dataclasses import replace

from fairdeal.games.base import Game, GameInfo, Option, Options, State, counted
from fairdeal.games.cards import WITH_JOKERS
from fairdeal.games.guandan.match import SEATS, Rules, Standing, can_start
from fairdeal.games.guandan.procedure import GuandanProcedure
from fairdeal.games.table import Table
from fairdeal.text import Text

_ONLINE: Options = {
    "deal_limit": "none",
    "failing_at_ace": "back-to-two",
    "longest_bomb": 8,
    "refusal": "allowed",
    "equal_tributes": "third-place",
}

# The first choice of each option is the competition rule.
_OPTIONS = (
    Option(
        "rules",
        ("competition", "online"),
        Text(
            "the rule set, which gives the next five options their defaults",
            "规则预设，决定下面五个选项的默认值",
        ),
        presets={"online": _ONLINE},
        words={
            "competition": Text("competition rules", "竞赛规则"),
            "online": Text("online rules", "网络规则"),
        },
    ),
    Option(
        "deal_limit",
        (24, "none"),
        Text(
            "the most deals in a match; then the higher level wins", "一场比赛最多打几局；打满后级数高者获胜"
        ),
        words={24: Text("at most 24 deals", "最多打 24 局"), "none": Text("no limit on deals", "不限局数")},
    ),
    Option(
        "failing_at_ace",
        ("no-penalty", "back-to-two"),
        Text("what a team's third failure at its own A costs", "一方三次打 A 不过时是否退回 2"),
        words={
            "no-penalty": Text("no penalty for failing at A", "打 A 不过不降级"),
            "back-to-two": Text("back to 2 after three failures at A", "三次打 A 不过退回 2"),
        },
    ),
    Option(
        "longest_bomb",
        (10, 8),
        Text("the most cards in a bomb", "炸弹最多几张"),
        words=counted(Text("bombs of up to {count} cards", "炸弹最多 {count} 张"), (10, 8)),
    ),
    Option(
        "refusal",
        ("compulsory", "allowed"),
        Text(
            "whether payers with both big jokers must refuse tribute, or may",
            "有两张大王时是必须抗贡还是可以抗贡",
        ),
        words={
            "compulsory": Text("both big jokers must refuse tribute", "有两张大王必须抗贡"),
            "allowed": Text("both big jokers may refuse tribute", "有两张大王可以抗贡"),
        },
    ),
    Option(
        "equal_tributes",
        ("after-first", "third-place"),
        Text(
            "who pays first place when two tributes are equal: the seat after it, or third place",
            "两张贡牌一样大时由谁向头游进贡：头游的下家，还是三游",
        ),
        words={
            "after-first": Text(
                "of equal tributes, first place gets the next seat's", "贡牌一样大时由头游的下家向头游进贡"
            ),
            "third-place": Text(
                "of equal tributes, first place gets third place's", "贡牌一样大时由三游向头游进贡"
            ),
        },
    ),
    Option(
        "judge_plays",
        (True, False),
        Text("whether patterns and turn order are judged", "是否检查牌型和出牌顺序"),
        words={
            True: Text("plays are judged", "检查出牌是否合规"),
            False: Text("plays are not judged", "不检查出牌是否合规"),
        },
    ),
    Option(
        "tribute",
        (True, False),
        Text("whether tribute is paid; without it, first place leads", "是否进贡；不进贡时由头游先出"),
        words={True: Text("tribute is paid", "有进贡"), False: Text("no tribute", "不进贡")},
    ),
)
_BOTH_AT_ACE = Option(
    "both_at_ace",
    ("level-team", "either-team"),
    Text(
        "who can win the match when both teams are at A: the team whose level is played, or either",
        "双方都打到 A 时谁能赢得比赛：只有本局打级的一方，还是任何一方",
    ),
    words={
        "level-team": Text(
            "with both at A, only the team whose level is played can win",
            "双方都打到 A 时只有打级的一方能获胜",
        ),
        "either-team": Text("with both at A, either team can win", "双方都打到 A 时任何一方都能获胜"),
    },
)

_CHECKED = Text(
    "the hands, the marked card, tributes and returns, that each card played was held, patterns and turn "
    "order (if plays are judged), the finishing order, the levels and the end of the match",
    "手牌、明牌、进贡与还贡、打出的牌确实在手中、牌型和出牌顺序（选择检查出牌时）、名次、级数以及比赛的结束",
)
_UNCHECKED = Text(
    "stakes, and whether a tribute or return was right as far as that depends on cards that stay closed",
    "输赢的筹码，以及进贡、还贡是否合规中取决于未公开手牌的部分",
)
_UNJUDGED = Text("patterns, turn order, {rest}", "牌型、出牌顺序、{rest}")


class Guandan(Game):
    faces = WITH_JOKERS * 2

    def __init__(self, about: GameInfo, options: Options) -> None:
        self.rules = Rules.of(options)
        unchecked = _UNCHECKED if self.rules.judge_plays else _UNJUDGED.fill(rest=_UNCHECKED)
        super().__init__(replace(about, unchecked=unchecked), options)

    def start(self, table: Table, state: State) -> GuandanProcedure:
        return GuandanProcedure(table, self.rules, Standing.of(state))

    def first_state(self) -> State:
        return Standing().state()

    def allows_state(self, state: State) -> bool:
        return can_start(state, self.rules)

    def is_over(self, state: State) -> bool:
        return Standing.of(state).is_over(self.rules)


GUANDAN = GameInfo("guandan", Text("Guandan", "掼蛋"), SEATS, SEATS, _CHECKED, _UNCHECKED, Guandan, _OPTIONS)
VERSIONS = (GUANDAN, replace(GUANDAN, options=(*_OPTIONS, _BOTH_AT_ACE), version=2))
