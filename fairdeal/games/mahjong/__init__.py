"""Five mahjongs on one engine. `game` holds the description of each."""

from fairdeal.games.mahjong.game import MAHJONGS

__all__ = ["MAHJONGS"]
