"""A definition's deck: the usual sets by name, and how players write their faces."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fairdeal.games import cards
from fairdeal.games.color_cards import ColorCards, color_card_name
from fairdeal.games.defined.form import DeckPart
from fairdeal.games.defined.mistakes import refuse
from fairdeal.games.families import Family
from fairdeal.games.limits import MAX_CARDS
from fairdeal.games.mahjong import tiles
from fairdeal.text import Text, printable

_SETS: Mapping[str, tuple[Family, Sequence[str]]] = {
    "standard": ("cards", cards.STANDARD),
    "jokers": ("cards", (cards.SMALL_JOKER, cards.BIG_JOKER)),
    "suited-tiles": ("tiles", tiles.SUITED),
    "honour-tiles": ("tiles", (*tiles.WINDS, *tiles.DRAGONS)),
    "red-fives": ("tiles", tiles.RED_FIVES),
    "flowers": ("tiles", tuple(tiles.FLOWERS)),
    "color-cards": ("colors", ColorCards.faces),
}
_NAMES = {"cards": cards.card_name, "tiles": tiles.tile_name, "colors": color_card_name}

_SET_OR_FACES = Text('give either "set" or "faces"', '"set" 和 "faces" 须恰好写一个')
_NOT_THERE = Text(
    "no earlier part has {face}, so it cannot be taken out; faces are spelled like Th, As and 5m",
    "前面的部分中没有 {face}，无法去掉它；牌面的写法如 Th、As、5m",
)
_SIZE = Text(
    "a deck has from 2 to {most} cards, and this one has {count}",
    "牌组应有 2 到 {most} 张牌，而这里有 {count} 张",
)


class Deck(NamedTuple):
    faces: tuple[str, ...]
    """The face of each card id."""
    families: Mapping[str, Family]
    """For each face, that of the first set that has it. Any other is read as a playing card if it can be."""

    def face_name(self, face: str) -> Text:
        return _NAMES[self.families.get(face, "cards")](face)


def deck_of(parts: Sequence[DeckPart]) -> Deck:
    counts: dict[str, int] = {}
    families: dict[str, Family] = {}
    for number, part in enumerate(parts):
        if ("set" in part) == ("faces" in part):
            refuse(f"deck.{number}", _SET_OR_FACES)
        faces: Sequence[str] = part.get("faces", ())
        if "set" in part:
            family, faces = _SETS[part["set"]]
            families = dict.fromkeys(faces, family) | families
        for face in () if part.get("copies", 1) else faces:
            if face not in counts:
                refuse(f"deck.{number}", _NOT_THERE.fill(face=printable(face)))
        # A later part gives a face its count anew, and the face keeps its place.
        counts |= {face: count * part.get("copies", 1) for face, count in Counter(faces).items()}
    total = sum(counts.values())
    if not 2 <= total <= MAX_CARDS:
        refuse("deck", _SIZE.fill(most=MAX_CARDS, count=total))
    return Deck(tuple(face for face, count in counts.items() for _ in range(count)), families)
