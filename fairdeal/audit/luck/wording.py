"""The answers in plain sentences, which the terminal, the plot and the page share."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from fairdeal.reporting.phrases import SENTENCES, STATEMENTS, distinct_title
from fairdeal.text import Text

if TYPE_CHECKING:
    from fairdeal.audit.luck.statistics import Answer

PLOT_KEY = Text(
    "Grey shows how often fair dealing gives each total. The line is your total.",
    "灰色表示公平发牌时各个总数出现的概率，竖线是你的总数。",
)

_FIRST_ROUNDS = Text(
    "{game} (your first two cards of each shoe's first round)", "{game}（每靴第一轮的头两张牌）"
)
_PLAYED = Text("{game}: {count:,} hand{s} played out", "{game}：打完的 {count:,} 局")
_ABORTED = Text("{game}: {count:,} hand{s} in aborted deals", "{game}：被中止的 {count:,} 局")
_FIGURES = Text(
    "{label}: {observed:,}, against {expected} expected.", "{label}：实际 {observed:,}，理论平均 {expected}。"
)
_CONCLUSIONS = {
    "normal": Text(
        "That is within chance; a difference of about {share:.0%} would probably have shown.",
        "属于正常波动；若偏差达到约 {share:.0%}，多半能看出来。",
    ),
    "too-few": Text("An answer needs about {needed:,} hands.", "约需 {needed:,} 局才能判断。"),
    "high": Text("That is unusually many (corrected p = {p:.2g}).", "明显偏多（校正后 p = {p:.2g}）。"),
    "low": Text("That is unusually few (corrected p = {p:.2g}).", "明显偏少（校正后 p = {p:.2g}）。"),
}
_GROUPS = (
    (("high", "low"), Text("Unusual: {labels}.", "不寻常的项目：{labels}。")),
    (("normal",), Text("Within chance: {labels}.", "属于正常波动的项目：{labels}。")),
    (("too-few",), Text("Not answered yet: {labels}.", "尚无法判断的项目：{labels}。")),
)
_NEEDED = Text(
    "That takes about {needed:,} hands in all, and these files hold {count:,}.",
    "全部判断共需约 {needed:,} 局，现有 {count:,} 局。",
)
_OF_GAME = Text("{game}. {scope}", "{game}。{scope}")
_OF_ABORTED = Text("{game}, aborted deals", "{game}，被中止的牌局")


class Section(NamedTuple):
    """The answers about one game's played hands, or about its aborted ones."""

    game: Text
    answers: Sequence["Answer"]

    @property
    def aborted(self) -> bool:
        return self.answers[0].tally.aborted

    @property
    def hands(self) -> int:
        return max(answer.tally.laws.total() for answer in self.answers)

    @property
    def heading(self) -> Text:
        # Another site's blackjack has the same title, but no shoe.
        of_shoes = all(answer.tally.shoes == answer.tally.laws.total() for answer in self.answers)
        game = _FIRST_ROUNDS.fill(game=self.game) if of_shoes else self.game
        heading = _ABORTED if self.aborted else _PLAYED
        return heading.fill(game=game, count=self.hands, s="s" * (self.hands > 1))

    def scope(self, *, named: bool) -> Text:
        """Which questions these hands answer, and how many hands the rest need."""
        scope = SENTENCES.join(self._scope())
        game = _OF_ABORTED.fill(game=self.game) if self.aborted else self.game
        return _OF_GAME.fill(game=game, scope=scope) if named or self.aborted else scope

    def _scope(self) -> Iterator[Text]:
        for results, sentence in _GROUPS:
            if labels := [a.tally.question.label for a in self.answers if a.result in results]:
                yield sentence.fill(labels=_listed(labels))
        # Nobody should wish for more aborted deals.
        if not self.aborted and (needed := [a.hands_needed for a in self.answers if a.result == "too-few"]):
            yield _NEEDED.fill(needed=max(needed), count=self.hands)


def sections_of(answers: Sequence["Answer"]) -> list[Section]:
    groups = groupby(answers, lambda answer: (distinct_title(answer.tally.game), answer.tally.aborted))
    return [Section(game, list(found)) for (game, _), found in groups]


def figures(answer: "Answer") -> Text:
    mean = answer.spread.mean
    expected = f"{mean:,.1f}" if mean >= 1 else f"{mean:.2g}"
    return _FIGURES.fill(label=answer.tally.question.label, observed=answer.tally.observed, expected=expected)


def conclusion(answer: "Answer") -> Text:
    return _CONCLUSIONS[answer.result].fill(
        share=answer.detectable / answer.spread.mean, needed=answer.hands_needed, p=answer.adjusted_p_value
    )


def sentence(answer: "Answer") -> Text:
    return SENTENCES.join([figures(answer), conclusion(answer)])


def _listed(labels: Sequence[Text]) -> Text:
    """Some labels have commas of their own."""
    lowered = [Text(label.en[0].lower() + label.en[1:], label.zh) for label in labels]
    return STATEMENTS.join(lowered)
