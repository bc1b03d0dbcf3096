"""The lines that tell a deal, whose cards can be written out or drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from fairdeal.games.base import Game
from fairdeal.reporting.phrases import LABELLED, card_names
from fairdeal.reporting.stories import Story
from fairdeal.text import Text, plain

_SPACE = plain(" ")
_UNFINISHED = Text("The unfinished round, your cards", "未打完的一轮，你的牌")
_UNPROVEN = Text("(+{n} unproven)", "（另有 {n} 张未经证明）")
_MORE_ROWS = Text(
    "And {count} more lines. See this deal alone with --deal N, or all of its log with `fairdeal inspect`.",
    "另有 {count} 行未显示。可用 --deal N 单独查看这一局，或用 `fairdeal inspect` 查看完整记录。",
)


class Row(NamedTuple):
    """A line about a deal. Its faces stand between `before` and `after`, written or drawn."""

    name: Text
    before: Text | None = None
    faces: Sequence[str] = ()
    after: Text | None = None


def story_rows(game: Game, story: Story, most: int | None = None) -> list[Row]:
    """The seat's own cards, then each public fact, of which only the first `most` are told."""
    facts = list(story.facts[:most])
    # A round of a shoe ends with the house's cards, and is not cut in two.
    while facts and len(facts) < len(story.facts) and facts[-1].only_for is not None:
        facts.pop()
    told = [Row(fact.title, fact.value, fact.faces) for fact in facts]
    if rest := len(story.facts) - len(facts):
        told.append(Row(_MORE_ROWS.fill(count=rest)))
    if game.is_shoe:
        # The rounds tell the seat's cards already, but for those of a round that was cut off.
        in_rounds = sum(len(fact.faces) for fact in story.facts if fact.only_for is not None)
        return told + _own_rows(game, (_UNFINISHED, story.drawn[in_rounds:]))
    own = _own_rows(
        game,
        (Text("Dealt to you", "起手牌"), story.dealt),
        (Text("You drew", "摸到的牌"), story.drawn),
        (Text("You received", "收到的牌"), story.received),
        (Text("Shown to you alone", "只亮给你看的牌"), story.glimpsed),
    )
    return own + told


def written(game: Game, row: Row) -> Text:
    """A row as one line of words."""
    value = value_of(game, row)
    return LABELLED.fill(name=row.name, value=value) if value.en else row.name


def value_of(game: Game, row: Row) -> Text:
    cards = card_names(game, row.faces) if row.faces else None
    return _SPACE.join(filter(None, (row.before, cards, row.after)))


def _own_rows(game: Game, *kinds: tuple[Text, Sequence[str | None]]) -> list[Row]:
    rows = []
    for name, faces in kinds:
        proven = game.in_order([face for face in faces if face is not None])
        unproven = len(faces) - len(proven)
        if faces:
            rows.append(Row(name, None, proven, _UNPROVEN.fill(n=unproven) if unproven else None))
    return rows
