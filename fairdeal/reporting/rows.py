"""The lines that tell a deal, whose cards can be written out or drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from fairdeal.games.base import Game
from fairdeal.reporting.phrases import LABELLED, card_names
from fairdeal.reporting.shown_cards import ShownCard
from fairdeal.reporting.stories import Story
from fairdeal.text import Text, plain

_SPACE = plain(" ")
_UNFINISHED = Text("The unfinished round, your cards", "未打完的一轮，你的牌")
_OWN = {
    "dealt": Text("Dealt to you", "起手牌"),
    "drawn": Text("You drew", "摸到的牌"),
    "received": Text("You received", "收到的牌"),
    "glimpsed": Text("Shown to you alone", "只亮给你看的牌"),
}
_MARKS = {"proven": "", "unproven": "?", "wrong": "!"}
_WRONG = Text(
    "{count} WRONG, marked !: the deck had {faces} there", "{count} 张有误，以 ! 标出：牌堆中那里本是 {faces}"
)
_SOME_UNPROVEN = Text("{count} unproven, marked ?", "{count} 张未经证明，以 ? 标出")
_NONE_PROVEN = Text("all unproven", "均未经证明")
_UNKNOWN = Text("+{n} unproven", "另有 {n} 张未经证明")
_MORE_ROWS = Text(
    "And {count} more lines. See this deal alone with --deal N, or all of its log with `fairdeal inspect`.",
    "另有 {count} 行未显示。可用 --deal N 单独查看这一局，或用 `fairdeal inspect` 查看完整记录。",
)


class Row(NamedTuple):
    """A line about a deal. Its faces stand between `before` and `after`, written or drawn.

    A row of the seat's own has its `cards` too, which include those whose face no file gives.
    """

    name: Text
    before: Text | None = None
    faces: Sequence[str] = ()
    after: Text | None = None
    cards: Sequence[ShownCard] = ()


def story_rows(game: Game, story: Story, most: int | None = None) -> list[Row]:
    """The seat's own cards, then each public fact, of which only the first `most` are told."""
    facts = list(story.facts[:most])
    # A round of a shoe ends with the house's cards, and is not cut in two.
    while facts and len(facts) < len(story.facts) and facts[-1].only_for is not None:
        facts.pop()
    told = [Row(fact.title, fact.value, fact.faces) for fact in facts]
    if rest := len(story.facts) - len(facts):
        told.append(Row(_MORE_ROWS.fill(count=rest)))
    shown = story.shown
    if not (game.is_shoe and story.disputed is None):
        return _own_rows(game, shown) + told
    # The rounds tell the seat's cards already, but for those of a round that was cut off.
    rest_of_shoe = shown[sum(len(fact.faces) for fact in story.facts if fact.only_for is not None) :]
    return told + [row._replace(name=_UNFINISHED) for row in _own_rows(game, rest_of_shoe)]


def written(game: Game, row: Row) -> Text:
    """A row as one line of words."""
    value = value_of(game, row)
    return LABELLED.fill(name=row.name, value=value) if value.en else row.name


def value_of(game: Game, row: Row) -> Text:
    marks = [_MARKS[card.proof] for card in row.cards if card.face is not None] or [""] * len(row.faces)
    # A mark on every card would tell none of them apart.
    if set(marks) == {_MARKS["unproven"]}:
        marks = [""] * len(marks)
    cards = (
        plain("").join([card_names(game, [face]), plain(mark)])
        for face, mark in zip(row.faces, marks, strict=True)
    )
    return _SPACE.join(filter(None, (row.before, *cards, row.after)))


def _own_rows(game: Game, shown: Sequence[ShownCard]) -> list[Row]:
    rows = []
    for kind, name in _OWN.items():
        if cards := [card for card in shown if card.kind == kind]:
            cards = cards if kind == "drawn" else _sorted(game, cards)
            faces = [card.face for card in cards if card.face is not None]
            rows.append(Row(name, None, faces, _doubts(game, cards), cards))
    return rows


def _sorted(game: Game, cards: Sequence[ShownCard]) -> list[ShownCard]:
    """As a player would sort them. A dishonest dealer's note may name a face that the game does not have."""
    faces = game.in_order(list(set(game.faces).intersection(card.face for card in cards)))
    ranks: dict[str | None, int] = {face: rank for rank, face in enumerate(faces)}
    return sorted(cards, key=lambda card: ranks.get(card.face, len(ranks)))


def _doubts(game: Game, cards: Sequence[ShownCard]) -> Text | None:
    """What the marks on a row's cards mean."""
    named = [card for card in cards if card.face is not None]
    wrong = [card for card in named if card.proof == "wrong"]
    unproven = sum(card.proof == "unproven" for card in named)
    parts = []
    if wrong:
        true_faces = card_names(game, [card.true_face or "" for card in wrong])
        parts.append(_WRONG.fill(count=len(wrong), faces=true_faces))
    if unproven:
        parts.append(_NONE_PROVEN if unproven == len(named) else _SOME_UNPROVEN.fill(count=unproven))
    if len(named) < len(cards):
        parts.append(_UNKNOWN.fill(n=len(cards) - len(named)))
    return Text("({doubts})", "（{doubts}）").fill(doubts=Text("; ", "；").join(parts)) if parts else None
