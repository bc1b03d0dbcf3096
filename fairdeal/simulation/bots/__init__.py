"""Simulated players, one module a family of games."""

from random import Random

from fairdeal.games.base import Deal
from fairdeal.games.guandan.deal import GuandanDeal
from fairdeal.games.layout import LayoutDeal
from fairdeal.games.table import Offers
from fairdeal.simulation.bots import guandan, layout
from fairdeal.simulation.bots.base import Choice


def choose(deal: Deal, offers: Offers, rng: Random) -> Choice:
    if isinstance(deal, LayoutDeal):
        return layout.choose(deal, offers, rng)
    if isinstance(deal, GuandanDeal):
        return guandan.choose(deal, offers, rng)
    raise TypeError(f"no simulated player for {type(deal).__name__}")
