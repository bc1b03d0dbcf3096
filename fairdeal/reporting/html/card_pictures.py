"""What is written on a playing card, a tile or a colour card."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fairdeal.games import cards, color_cards
from fairdeal.games.base import Game
from fairdeal.games.families import PLAIN_FIVES, family_of
from fairdeal.games.mahjong import tiles
from fairdeal.reporting.rows import Row
from fairdeal.text import Language, Text, plain

_TILE_COLOURS = {"m": "", "p": "blue", "s": "green", "6z": "green", "7z": "red"}
_SUIT_CAPTIONS = {"m": "char", "p": "dot", "s": "bam"}
_HONOURS = "东南西北白发中"
_SUIT_NAMES = {
    "s": Text("{rank} of spades", "黑桃{rank}"),
    "h": Text("{rank} of hearts", "红桃{rank}"),
    "d": Text("{rank} of diamonds", "方块{rank}"),
    "c": Text("{rank} of clubs", "梅花{rank}"),
}
_COURT = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_COLOUR_MARKS = {"skip": "⊘", "reverse": "⇄", "draw2": "+2", "draw4": "+4", "": "✦"}
_SPOKEN = {
    "proven": plain("{name}"),
    "unproven": Text("{name}, unproven", "{name}，未经证明"),
    "wrong": Text("{name}, wrong", "{name}，有误"),
}
# This selector keeps phones from drawing a suit as an emoji.
_AS_TEXT = "\ufe0e"


class CardPicture(NamedTuple):
    """`name` is what a screen reader speaks, and `kind` gives classes of cards.css."""

    name: Text
    kind: str
    marks: Sequence[str] = ()
    captions: Sequence[str] = ()
    words: Text | None = None
    """What stands on a card that has no picture."""
    proof: str = "proven"


_UNKNOWN = CardPicture(Text("a card", "一张牌"), "")


def pictures_of(game: Game, language: Language, row: Row) -> Iterator[CardPicture]:
    if not row.cards:
        yield from (_picture(game, language, face) for face in row.faces)
    for card in row.cards:
        picture = _UNKNOWN if card.face is None else _picture(game, language, card.face)
        yield picture._replace(name=_SPOKEN[card.proof].fill(name=picture.name), proof=card.proof)


def _picture(game: Game, language: Language, face: str) -> CardPicture:
    name, family = game.face_name(face), family_of(game, face)
    if family == "cards" and face in cards.STANDARD:
        rank = cards.rank_name(face[0])
        spoken = _SUIT_NAMES[face[1]].fill(rank=Text(_COURT.get(rank, rank), rank))
        return CardPicture(spoken, "red" * (face[1] in "hd"), [rank, name.en[-1] + _AS_TEXT])
    if family == "cards":
        marks, captions = (list(name.zh), []) if language == "zh" else (["★"], name.en.split())
        return CardPicture(name, "red" * (face == cards.BIG_JOKER), marks, captions)
    if family == "tiles":
        return _tile(name, language, face)
    if family == "colors":
        colour, rank = color_cards.color_of(face), color_cards.rank_of(face)
        word = color_cards.COLORS.get(colour) or color_cards.WILDS[colour]
        return CardPicture(name, f"colour {colour}", [_COLOUR_MARKS.get(rank, rank)], [word.say(language)])
    return CardPicture(name, "other", words=name)


def _tile(spoken: Text, language: Language, face: str) -> CardPicture:
    name, suit, is_red = tiles.tile_name(PLAIN_FIVES.get(face, face)), face[1], face in PLAIN_FIVES
    if suit == "f":
        colour = "red" if face <= "4f" else "blue"
    else:
        colour = "red" if is_red else _TILE_COLOURS.get(face if suit == "z" else suit, "")
    # A red five's caption tells it from a five in print, and to an eye that misses the colour.
    if language == "zh":
        marks = [_HONOURS[int(face[0]) - 1]] if suit == "z" else list(name.zh)
        return CardPicture(spoken, f"tile {colour}", marks, ["赤"] * is_red)
    if suit in _SUIT_CAPTIONS:
        return CardPicture(spoken, f"tile {colour}", [name.en[0]], ["red " * is_red + _SUIT_CAPTIONS[suit]])
    mark = "✿" if suit == "f" else name.en[0].upper()
    return CardPicture(spoken, f"tile {colour}", [mark], name.en.split())
