"""What `fairdeal luck` found: its headline, its answers, and their forms as JSON, a plot and a page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from fairdeal.audit.luck.hands import LEFT_OUT
from fairdeal.audit.luck.thresholds import LEVEL, POWER
from fairdeal.audit.luck.wording import sections_of, sentence
from fairdeal.extras import needs_extra
from fairdeal.reporting.definitions.summary import game_hash_of
from fairdeal.reporting.phrases import SENTENCES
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
_PARTLY = Text(
    "Nothing stands out so far, but these deals answer only {answered} of {asked} questions.",
    "目前没有发现异常，但 {asked} 个项目中只有 {answered} 个能够判断。",
)
_NO_QUESTION = Text("These hands give nothing to count.", "这些起手牌没有可供统计的项目。")
_OVERALL = {
    "normal": Text(
        "Your starting hands look like ordinary luck, as far as these deals can show.",
        "就这些牌局来看，你的起手牌属于正常的运气起伏。",
    ),
    "too-few": Text(
        "There are too few deals to tell whether your luck was ordinary.",
        "局数太少，还无法判断你的运气是否正常。",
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
        "但值得向运营方问清这些牌局为什么被中止。",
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
        """The `headline` and the `scope` together."""
        return SENTENCES.join([self.headline, *self.scope])

    @property
    def headline(self) -> Text:
        """It speaks of ordinary luck only if the played hands answer every question."""
        played = [answer.result for answer in self._answers if not answer.tally.aborted]
        if self.result == "normal" and "too-few" in played:
            return _PARTLY.fill(answered=played.count("normal"), asked=len(played))
        return _OVERALL[self.result] if self._answers else _NO_QUESTION

    @property
    def scope(self) -> list[Text]:
        """For each game, the questions that were answered, those that were not, and the hands they need."""
        sections = sections_of(self._answers)
        return [section.scope(named=len(sections) > 1) for section in sections]

    @property
    def answers(self) -> list[LuckAnswer]:
        return [
            LuckAnswer(section.heading, sentence(answer), answer.unusual)
            for section in sections_of(self._answers)
            for answer in section.answers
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
        return draw(self.headline, self.scope, sections_of(self._answers), language, kind)

    def page(self, language: Language = "en") -> str:
        """The HTML of `fairdeal luck --html`."""
        from fairdeal.audit.luck.page import luck_page

        return luck_page(self, sections_of(self._answers), language)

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
        "hands_needed": answer.hands_needed,
        "message": sentence(answer).say(language),
    }
