"""How an operator's own game deals, which its title does not tell."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from fairdeal.games.base import Game
from fairdeal.text import Text, plain, printable

_MOST_STAGES = 12

_EQUAL_HANDS = Text("each seat is dealt {cards}", "每个座位发 {cards}")
_UNEQUAL_HANDS = Text(
    "NOT equal: the seats in a deal, from the lowest up, get {sizes} and {last} cards",
    "各座位牌数不同。参与本局的座位从小到大，依次发 {sizes}、{last} 张",
)
_STAGE = Text('{cards} for "{title}"', "“{title}”翻开 {cards}")
_MORE_STAGES = Text("{cards} in {count} more", "其余 {count} 轮共翻开 {cards}")
_THEN = Text(", then ", "，然后")
_NO_STAGES = Text("none, so no card is turned up", "无，不翻公共牌")


@dataclass(frozen=True)
class GameLayout:
    """Numbers of cards: in the deck, for each dealt seat from the lowest up, and for each titled stage."""

    cards: int
    hands: Sequence[int]
    stages: Sequence[tuple[str, int]]

    @property
    def details(self) -> list[tuple[Text, Text]]:
        """The layout in words, as names with values."""
        return [
            (Text("Cards", "牌数"), plain(self.cards)),
            (Text("Hands", "手牌"), self._hands()),
            (Text("Stages", "公共牌"), self._stages()),
        ]

    def to_json(self) -> dict[str, Any]:
        stages = [{"title": title, "cards": cards} for title, cards in self.stages]
        return {"cards": self.cards, "hands": list(self.hands), "stages": stages}

    def _hands(self) -> Text:
        return unequal_hands(self.hands) or _EQUAL_HANDS.fill(cards=card_count(self.hands[0]))

    def _stages(self) -> Text:
        first, rest = self.stages[:_MOST_STAGES], self.stages[_MOST_STAGES:]
        told = [_STAGE.fill(title=printable(title), cards=card_count(cards)) for title, cards in first]
        if rest:
            told.append(_MORE_STAGES.fill(count=len(rest), cards=card_count(sum(cards for _, cards in rest))))
        return _THEN.join(told) if told else _NO_STAGES


def layout_of(game: Game) -> GameLayout | None:
    """The layout of a version 1 definition. Any other game gives None."""
    if game.definition is None or game.definition["version"] != 1:
        return None
    stages = [(stage["title"], len(stage["positions"])) for stage in game.definition["stages"]]
    return GameLayout(len(game.faces), [len(hand) for hand in game.definition["hands"]], stages)


def unequal_hands(sizes: Sequence[int]) -> Text | None:
    """Words that stand out, unless all seats get the same number of cards."""
    if len(set(sizes)) == 1:
        return None
    return _UNEQUAL_HANDS.fill(sizes=Text(", ", "、").join(map(plain, sizes[:-1])), last=sizes[-1])


def card_count(count: int) -> Text:
    return Text(f"{count} card{'s' * (count != 1)}", f"{count} 张")
