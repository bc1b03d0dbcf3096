"""Playing cards, tiles and colour cards, drawn with markup and CSS alone."""

from fairdeal.games import cards, color_cards
from fairdeal.games.base import Game
from fairdeal.games.mahjong import tiles
from fairdeal.text import Language, Text
from fairdeal_cli.page import escaped, isolated

# No colour is a background, since browsers leave backgrounds out of print.
STYLE = """
.cards { display: flex; flex-wrap: wrap; gap: .25rem; margin: .2rem 0; }
.card { display: inline-flex; flex-direction: column; align-items: center; justify-content: center;
  min-width: 2rem; max-width: 100%; min-height: 2.8rem; padding: .1rem; background: #fff; color: #16181c;
  border: 1px solid #7d8590; border-radius: .3rem; font-weight: 700; line-height: 1.15; text-align: center; }
.card small { font-size: .6rem; font-weight: 400; }
.tile { background: #fffdf3; border-bottom: .25rem solid #2f8558; }
.colour { min-width: 2.6rem; border: .2rem solid; }
.other { padding: .1rem .35rem; font-size: .875rem; }
.red { color: #c0141f; }
.green { color: #136c34; }
.blue { color: #1450b8; }
.yellow { color: #7a5c00; border-color: #efbf00; }
.wild { border-color: #c0141f #efbf00 #136c34 #1450b8; }
"""

_TILES = (*tiles.SUITED, *tiles.WINDS, *tiles.DRAGONS)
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


def drawn(game: Game, face: str, language: Language) -> str:
    """One card, with the name that a screen reader speaks."""
    name = game.face_name(face)
    # "2s" is a spade in one game and bamboo in another, so the game's own name for it decides.
    is_card = name == cards.card_name(face)
    if is_card and face in cards.STANDARD:
        rank = cards.rank_name(face[0])
        # The selector keeps phones from drawing the suit as an emoji.
        kind, lines = "red" * (face[1] in "hd"), [rank, name.en[-1] + "&#xfe0e;"]
        name = _SUIT_NAMES[face[1]].fill(rank=Text(_COURT.get(rank, rank), rank))
    elif is_card and face in cards.WITH_JOKERS:
        kind = "red" * (face == cards.BIG_JOKER)
        lines = list(name.zh) if language == "zh" else ["★", *map(_small, name.en.split())]
    elif not is_card and face in _TILES:
        kind, lines = _tile(face, language)
    elif isinstance(game, color_cards.ColorCards) and face in game.faces:
        colour = color_cards.color_of(face)
        rank = color_cards.rank_of(face)
        word = color_cards.COLORS.get(colour) or color_cards.WILDS[colour]
        kind, lines = f"colour {colour}", [_COLOUR_MARKS.get(rank, rank), _small(word.say(language))]
    else:
        kind, lines = "other", [isolated(name.say(language))]
    label = escaped(name.say(language))
    inside = "".join(line if line.startswith("<") else f"<span>{line}</span>" for line in lines)
    return f'<span class="card {kind}" role="img" aria-label="{label}" title="{label}">{inside}</span>'


def _tile(face: str, language: Language) -> tuple[str, list[str]]:
    name, suit = tiles.tile_name(face), face[1]
    if suit == "z":
        colour, lines, caption = _TILE_COLOURS.get(face, ""), [_HONOURS[int(face[0]) - 1]], name.en
    else:
        colour, lines, caption = (
            _TILE_COLOURS[suit],
            [name.say(language)[0], name.zh[1]],
            _SUIT_CAPTIONS[suit],
        )
    return f"tile {colour}", lines if language == "zh" else [*lines, _small(caption)]


def _small(word: str) -> str:
    return f"<small>{word}</small>"
