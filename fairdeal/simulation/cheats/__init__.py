"""Dishonest dealers. Each signs properly, makes every proof that it can, and plays against real players."""

from collections.abc import Mapping

from fairdeal.simulation.cheats import cards, exports, guandan, history, randomness
from fairdeal.simulation.cheats.base import CheatingTable

TABLES: Mapping[str, type[CheatingTable]] = {
    "duplicate-card": cards.DuplicateCard,
    "swap-deck": cards.SwapDeck,
    "swap-seats": cards.SwapSeats,
    "wrong-card": cards.WrongCard,
    "false-opening": exports.FalseOpening,
    "late-commitment": randomness.LateCommitment,
    "double-commitment": randomness.DoubleCommitment,
    "equivocate": history.Equivocate,
    "forge-move": history.ForgeMove,
    "short-tribute": guandan.ShortTribute,
    "withhold-reveal": randomness.WithholdReveal,
    "drop-my-randomness": randomness.DropMyRandomness,
    "abort-and-redeal": history.AbortAndRedeal,
    "omit-deal": exports.OmitDeal,
    "omit-opening": exports.OmitOpening,
}
