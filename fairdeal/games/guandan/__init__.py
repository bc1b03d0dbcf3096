"""Guandan: four seats, two decks, partners opposite."""

from fairdeal.games.guandan.deal import GuandanDeal
from fairdeal.games.guandan.game import GUANDAN
from fairdeal.games.guandan.patterns import strength

__all__ = ["GUANDAN", "GuandanDeal", "strength"]
