"""How a game reads a face: `2s` is a spade in one deck, and a bamboo in another."""

from typing import Literal

from fairdeal.games import cards, color_cards
from fairdeal.games.base import Game
from fairdeal.games.mahjong import tiles

TILES = frozenset((*tiles.SUITED, *tiles.WINDS, *tiles.DRAGONS, *tiles.RED_FIVES, *tiles.FLOWERS))
PLAIN_FIVES = {red: "5" + red[1] for red in tiles.RED_FIVES}

Family = Literal["cards", "tiles", "colors"]


def family_of(game: Game, face: str) -> Family | None:
    """None for a face that is only spelled. It goes by the face's name, which a deck's families decide."""
    name = game.face_name(face)
    if face in cards.WITH_JOKERS and name == cards.card_name(face):
        return "cards"
    if face in TILES and name == tiles.tile_name(face):
        return "tiles"
    if face in color_cards.ColorCards.faces and name == color_cards.color_card_name(face):
        return "colors"
    return None
