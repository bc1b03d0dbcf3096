"""Dishonest parties at a blind table. In each, the dealer and all other seats work against seat 0."""

from collections.abc import Mapping

from fairdeal.simulation.cheats.base import CheatingTable
from fairdeal.simulation.cheats.blind import decks, peeking, withholding

TABLES: Mapping[str, type[CheatingTable]] = {
    "rogue-key": decks.RogueKey,
    "bad-shuffle": decks.BadShuffle,
    "skip-my-shuffle": decks.SkipMyShuffle,
    "false-share": decks.FalseShare,
    "peek": peeking.Peek,
    "drop-my-share": withholding.DropMyShare,
    "stall": withholding.Stall,
    "abandon-and-redeal": withholding.AbandonAndRedeal,
}
