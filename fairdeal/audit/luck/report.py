"""The answers in plain sentences, and as JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING, Any, Literal

from fairdeal.audit.luck.hands import LEFT_OUT
from fairdeal.audit.luck.thresholds import LEVEL, POWER
from fairdeal.extras import needs_extra
from fairdeal.reporting.definitions.summary import game_hash_of
from fairdeal.reporting.phrases import distinct_title
from fairdeal.text import Language, Text

if TYPE_CHECKING:
    from fairdeal.audit.luck.statistics import Answer

_METHOD = Text(
    "Only the seat's own starting hands were counted. With fair dealing, at most {level:.0%} of runs call "
    "anything unusual, however many questions are asked. That holds only if you give all your deals, not "
    "just the memorable ones. Statistics never change a verdict: for that, use `fairdeal verify`.",
    "这里只统计该座位自己的起手牌。发牌公平时，无论统计多少项，误报异常的概率都不超过 {level:.0%}；"
    "前提是你提供了全部牌局，而不是只挑印象深的。统计结果不会改变验证结论，验证请用 `fairdeal verify`。",
).fill(level=LEVEL)

_LEFT_OUT = Text("Left out: {what}: {count}.", "未计入：{what}，共 {count} 个。")
_SKIPPED = Text("Skipped {file}.", "已跳过 {file}。")
_FIRST_ROUNDS = Text(
    "{game} (your first two cards of each shoe's first round)", "{game}（每靴第一轮的头两张牌）"
)
_PLAYED = Text("{game}: {count} hand(s) played out", "{game}：打完的 {count} 局")
_ABORTED = Text("{game}: {count} hand(s) in aborted deals", "{game}：被中止的 {count} 局")
_SENTENCE = Text(
    "{label}: {observed}, against {expected} expected. {meaning}",
    "{label}：实际 {observed}，理论平均 {expected}。{meaning}",
)
_MEANINGS = {
    "normal": Text(
        "That is within chance; a difference of about {share:.0%} would probably have shown.",
        "属于正常波动；若偏差达到约 {share:.0%}，多半能看出来。",
    ),
    "too-few": Text(
        "There are too few deals to tell; a difference under about {share:.0%} could be missed.",
        "局数太少，还无法判断；小于约 {share:.0%} 的偏差可能看不出来。",
    ),
    "high": Text("That is unusually many (corrected p = {p:.2g}).", "明显偏多（校正后 p = {p:.2g}）。"),
    "low": Text("That is unusually few (corrected p = {p:.2g}).", "明显偏少（校正后 p = {p:.2g}）。"),
}
_OVERALL = {
    "normal": Text(
        "Your starting hands look like ordinary luck, as far as these deals can show.",
        "就这些牌局来看，你的起手牌属于正常的运气起伏。",
    ),
    "too-few": Text(
        "Nothing stands out, but there are too few deals to tell.", "没有发现异常，但局数太少，还无法判断。"
    ),
    "unusual": Text(
        "Your starting hands were unusual. That can be rare luck and proves nothing, so check again on "
        "new deals.",
        "你的起手牌不太寻常。这也可能只是罕见的运气，不能当作证据，建议用之后的新牌局再查一次。",
    ),
    "unusual-aborts": Text(
        "The hands in aborted deals were unusual, as they would be if aborts depended on your cards. That "
        "proves nothing alone, but ask the operator why those deals were aborted.",
        "被中止的牌局里，你的起手牌不太寻常，像是中止与你拿到的牌有关。单凭这一点不能下结论，"
        "但值得向平台问清这些牌局为什么被中止。",
    ),
}


@dataclass(frozen=True)
class LuckAnswer:
    """One question's answer in words. Those about the same hands come together, and share their `heading`."""

    heading: Text
    text: Text
    unusual: bool


@dataclass(frozen=True)
class Luck:
    """How one seat's starting hands compare with chance. `left_out` counts what was not used, by cause."""

    _answers: Sequence["Answer"] = field(repr=False)
    left_out: Mapping[str, int]
    skipped: Sequence[Text] = ()
    """For each file that could not be used, its name and the cause."""

    @property
    def result(self) -> Literal["normal", "too-few", "unusual", "unusual-aborts"]:
        if unusual := [answer for answer in self._answers if answer.unusual]:
            return "unusual-aborts" if any(answer.tally.aborted for answer in unusual) else "unusual"
        played = [answer.result for answer in self._answers if not answer.tally.aborted]
        return "normal" if "normal" in played else "too-few"

    @property
    def summary(self) -> Text:
        return _OVERALL[self.result]

    @property
    def answers(self) -> list[LuckAnswer]:
        return [
            LuckAnswer(heading, _sentence(answer), answer.unusual)
            for heading, answers in self._sections()
            for answer in answers
        ]

    @property
    def warnings(self) -> list[Text]:
        """`left_out` and `skipped` in words."""
        counts = self.left_out
        return [
            _LEFT_OUT.fill(what=what, count=counts[key]) for key, what in LEFT_OUT.items() if key in counts
        ] + [_SKIPPED.fill(file=file) for file in self.skipped]

    @property
    def method(self) -> Text:
        """What was counted, and how far the answers can be trusted."""
        return _METHOD

    def plot(self, kind: Literal["png", "svg"] = "png", language: Language = "en") -> bytes:
        """Each total on its exact distribution. It is in English if no font has its Chinese characters."""
        with needs_extra("stats"):
            from fairdeal.audit.luck.plot import draw
        return draw(self._sections(), language, kind)

    def _sections(self) -> list[tuple[Text, list["Answer"]]]:
        """The answers under a heading for each game's played hands, and for its aborted ones."""
        sections = []
        for (game, aborted), found in groupby(
            self._answers, lambda a: (distinct_title(a.tally.game), a.tally.aborted)
        ):
            answers = list(found)
            game = _FIRST_ROUNDS.fill(game=game) if answers[0].tally.game.name == "blackjack" else game
            count = max(answer.tally.laws.total() for answer in answers)
            sections.append(((_ABORTED if aborted else _PLAYED).fill(game=game, count=count), answers))
        return sections

    def to_json(self, language: Language = "en") -> dict[str, Any]:
        return {
            "version": 1,
            "result": self.result,
            "message": self.summary.say(language),
            "method": _METHOD.say(language),
            "level": LEVEL,
            "power": POWER,
            "questions": [_answer_json(answer, language) for answer in self._answers],
            "left_out": dict(self.left_out),
            "skipped": [file.say(language) for file in self.skipped],
        }


def _sentence(answer: "Answer") -> Text:
    mean = answer.spread.mean
    return _SENTENCE.fill(
        label=answer.tally.question.label,
        observed=answer.tally.observed,
        expected=f"{mean:.1f}" if mean >= 1 else f"{mean:.2g}",
        meaning=_MEANINGS[answer.result].fill(share=answer.detectable / mean, p=answer.adjusted_p_value),
    )


def _answer_json(answer: "Answer", language: Language) -> dict[str, Any]:
    tally = answer.tally
    return {
        "game": tally.game.name,
        "title": tally.game.title.say(language),
        "game_hash": game_hash_of(tally.game),
        "aborted": tally.aborted,
        "question": tally.question.name,
        "hands": tally.laws.total(),
        "observed": tally.observed,
        "expected": answer.spread.mean,
        "usual": list(answer.usual),
        **{name: getattr(answer, name) for name in ("p_value", "adjusted_p_value", "detectable", "result")},
        "message": _sentence(answer).say(language),
    }
