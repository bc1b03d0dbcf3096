"""The fixed questions for each game: what is counted in a starting hand, and its exact distribution."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from math import comb

from fairdeal.games.base import Game, State
from fairdeal.games.color_cards import WILDS
from fairdeal.games.families import PLAIN_FIVES
from fairdeal.games.guandan.match import Standing, level_rank
from fairdeal.games.guandan.patterns import JOKERS, wild_face
from fairdeal.games.mahjong.tiles import FLOWERS, RED, RED_FIVES
from fairdeal.games.shoes.blackjack import total_of
from fairdeal.text import Text

Law = tuple[float, ...]
"""The chance that one hand counts 0, 1, 2 and so on."""

Deck = tuple[str, ...]
_Group = tuple[int, int]
"""How many cards a group has, and how many of them make a set. With 0, each card counts by itself."""

_LABELS = {
    "jokers": Text("Jokers", "大小王"),
    "wilds": Text("Wild cards", "万能牌"),
    "bombs": Text("Bombs", "炸弹"),
    "twos": Text("Twos", "点数为 2 的牌"),
    "pairs": Text("Pairs", "对子"),
    "suited": Text("Suited hands", "同花底牌"),
    "aces": Text("Aces", "点数为 A 的牌"),
    "premium": Text("Premium hands (JJ+, AK)", "强牌（JJ 及以上、AK）"),
    "actions": Text("Action cards", "功能牌"),
    "triplets": Text("Triplets", "刻子"),
    "terminals": Text("Ones, nines and honours", "幺九牌"),
    "red-dragons": Text("Red dragons", "红中"),
    "red-fives": Text("Red fives", "赤五"),
    "flowers": Text("Flowers", "花牌"),
    "tens": Text("Tens and court cards", "10、J、Q、K"),
    "blackjacks": Text("Blackjacks", "黑杰克"),
    "first-half": Text("Cards in the deck's first half", "牌表前一半的牌"),
    "repeats": Text("Faces held twice or more", "重复的牌面"),
}
_TWINS = {"house-holdem": "holdem", "house-doudizhu": "doudizhu", "house-color-cards": "color-cards"}


@dataclass(frozen=True)
class Question:
    """`law` takes the size of the hand."""

    name: str
    count: Callable[[Sequence[str]], int]
    law: Callable[[int], Law]

    @property
    def label(self) -> Text:
        return _LABELS[self.name]


def questions_for(game: Game, state: State) -> Sequence[Question]:
    """They go by the game's true name, which is `custom` for any definition that is not shipped."""
    wild = None
    # Another site's Guandan has no state, so its wild card is not known.
    if game.about.name == "guandan" and state:
        standing = Standing.of(state)
        wild = wild_face(level_rank(standing.levels[standing.team]))
    return _questions(_TWINS.get(game.about.name, game.about.name), game.faces, wild)


@cache
def _questions(game: str, deck: Deck, wild: str | None) -> Sequence[Question]:
    cards, sets = partial(_cards, deck), partial(_sets, deck)

    def ranks(name: str, wanted: str) -> Question:
        return cards(name, [face for face in deck if face[0] in wanted and face not in JOKERS])

    if game in ("guandan", "doudizhu"):
        own = cards("wilds", [wild]) if wild else ranks("twos", "2")
        # All the jokers together are a bomb too. Wilds count as their printed rank.
        bombs = sets("bombs", lambda face: "joker" if face in JOKERS else face[0], 4, or_all=True)
        return [cards("jokers", JOKERS), own, bombs]
    if game == "pao-de-kuai":
        return [ranks("twos", "2"), ranks("aces", "A"), sets("bombs", lambda face: face[0], 4)]
    if game in ("omaha", "stud", "five-card-draw"):
        return [sets("pairs", lambda face: face[0], 2), ranks("aces", "A")]
    if game == "niu-niu":
        return [sets("pairs", lambda face: face[0], 2), ranks("tens", "TJQK")]
    if game == "blackjack":
        return [ranks("aces", "A"), ranks("tens", "TJQK"), _of_two_cards(deck, "blackjacks", _natural)]
    if game in ("holdem", "short-deck"):
        return [
            sets("pairs", lambda face: face[0], 2),
            sets("suited", lambda face: face[1], 2),
            ranks("aces", "A"),
            _of_two_cards(deck, "premium", _premium),
        ]
    if game == "color-cards":
        actions = [face for face in deck if face.endswith(("-skip", "-reverse", "-draw2"))]
        return [cards("wilds", WILDS), cards("actions", actions)]
    if game in ("riichi", "riichi-three", "house-mahjong") or game.startswith("mahjong-"):
        extras = (("red-fives", RED_FIVES), ("flowers", FLOWERS))
        return [
            sets("pairs", lambda face: PLAIN_FIVES.get(face, face), 2),
            sets("triplets", lambda face: PLAIN_FIVES.get(face, face), 3),
            cards("terminals", [f for f in deck if (f[0] in "19" or f[1] == "z") and f not in FLOWERS]),
            *(cards(name, faces) for name, faces in extras if not set(faces).isdisjoint(deck)),
            *([cards("red-dragons", [RED])] if "hongzhong" in game else []),
        ]
    faces = list(dict.fromkeys(deck))
    return [cards("first-half", faces[: len(faces) // 2]), sets("repeats", str, 2)]


def _premium(hand: Sequence[str]) -> int:
    return int("".join(sorted(face[0] for face in hand)) in ("JJ", "QQ", "KK", "AA", "AK"))


def _natural(hand: Sequence[str]) -> int:
    return int(total_of(hand)[0] == 21)


def _of_two_cards(deck: Deck, name: str, count: Callable[[Sequence[str]], int]) -> Question:
    """Something that a hand of two cards is, or is not."""
    chance = sum(map(count, combinations(deck, 2))) / comb(len(deck), 2)
    return Question(name, count, lambda size: (1 - chance, chance))


def _cards(deck: Deck, name: str, faces: Collection[str]) -> Question:
    """How many of the hand's cards are among these faces."""
    wanted = frozenset(faces)

    def count(hand: Sequence[str]) -> int:
        return sum(face in wanted for face in hand)

    return Question(name, count, partial(_law, ((count(deck), 0),), len(deck)))


def _sets(deck: Deck, name: str, group: Callable[[str], str], least: int, or_all: bool = False) -> Question:
    """In how many groups the hand has at least so many cards, or, with `or_all`, a whole smaller group."""
    sizes = Counter(map(group, deck))
    needed = {key: min(least, size) if or_all else least for key, size in sizes.items()}

    def count(hand: Sequence[str]) -> int:
        return sum(held >= needed[key] for key, held in Counter(map(group, hand)).items())

    groups = tuple((size, needed[key]) for key, size in sizes.items() if size >= needed[key])
    return Question(name, count, partial(_law, groups, len(deck)))


@cache
def _law(groups: tuple[_Group, ...], deck: int, hand: int) -> Law:
    """Count every possible hand in whole numbers, one group of cards at a time."""
    ways = Counter({(0, 0): 1})
    for size, needed in groups:
        before, ways = ways, Counter()
        for (held, score), count in before.items():
            for taken in range(min(size, hand - held) + 1):
                gain = int(taken >= needed) if needed else taken
                ways[held + taken, score + gain] += count * comb(size, taken)
    others = deck - sum(size for size, _ in groups)
    scores: Counter[int] = Counter()
    for (held, score), count in ways.items():
        scores[score] += count * comb(others, hand - held)
    return tuple(scores[score] / comb(deck, hand) for score in range(max(+scores) + 1))
