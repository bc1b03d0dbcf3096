"""What cards make, and what beats what. A play declares its pattern and rank, so nothing is searched for.

A rank is `2` to `A`, `SJ` or `BJ`. A full house has the rank of its triple, a sequence that of its
highest card (`5` for A-2-3-4-5), and four jokers `BJ`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from fairdeal.games.cards import BIG_JOKER, RANKS, SMALL_JOKER

SINGLE = "single"
PAIR = "pair"
TRIPLE = "triple"
FULL_HOUSE = "full-house"
STRAIGHT = "straight"
THREE_PAIRS = "three-pairs"
TWO_TRIPLES = "two-triples"
BOMB = "bomb"
STRAIGHT_FLUSH = "straight-flush"
FOUR_JOKERS = "four-jokers"

SETS = {SINGLE: 1, PAIR: 2, TRIPLE: 3}
SEQUENCES = {STRAIGHT: (5, 1), THREE_PAIRS: (3, 2), TWO_TRIPLES: (2, 3), STRAIGHT_FLUSH: (5, 1)}
"""How many ranks each sequence has, and how many cards of each."""
PATTERNS = (*SETS, FULL_HOUSE, *SEQUENCES, BOMB, FOUR_JOKERS)

JOKERS = (SMALL_JOKER, BIG_JOKER)
ALL_RANKS = (*RANKS, *JOKERS)

_NATURAL = {rank: value for value, rank in enumerate(RANKS, 2)} | {SMALL_JOKER: 16, BIG_JOKER: 17}
_LEVEL_STRENGTH = 15
# A bomb's tier is twice its length, which leaves room for the straight flush between five and six.
_TIERS = {STRAIGHT_FLUSH: 11, FOUR_JOKERS: 100}


class Combination(NamedTuple):
    pattern: str
    tier: int
    """Zero, unless it is a bomb of some kind."""
    height: int

    def beats(self, other: "Combination") -> bool:
        if self.tier != other.tier:
            return self.tier > other.tier
        return self.pattern == other.pattern and self.height > other.height


def rank_of(face: str) -> str:
    return face if face in JOKERS else face[0]


def wild_face(level: str) -> str:
    return level + "h"


def strength(face: str, level: str) -> int:
    """How high a face or a rank stands alone: 2 to 14 for the ace, then level card, small and big joker."""
    rank = rank_of(face)
    return _LEVEL_STRENGTH if rank == level else _NATURAL[rank]


def run_to(rank: str, length: int) -> str:
    """The consecutive ranks that end at this one, or none if they would wrap or hold a joker."""
    if rank in JOKERS or _NATURAL[rank] < length:
        return ""
    return ("A" + RANKS)[_NATURAL[rank] - length : _NATURAL[rank]]


def judge(faces: Sequence[str], pattern: str, rank: str, level: str, longest_bomb: int) -> Combination | None:
    """The declared combination, if the cards make it. The pattern and rank must be known names."""
    wild, size = wild_face(level), len(faces)
    ranks = [rank_of(face) for face in faces if face != wild]
    if pattern in SEQUENCES:
        length, width = SEQUENCES[pattern]
        run = run_to(rank, length)
        fits = size == length * width and all(r in run and ranks.count(r) <= width for r in ranks)
        if pattern == STRAIGHT_FLUSH:
            fits = fits and len({face[1] for face in faces if face != wild}) == 1
        return Combination(pattern, _TIERS.get(pattern, 0), _NATURAL[rank]) if fits else None
    if pattern == FOUR_JOKERS:
        fits = rank == BIG_JOKER and size == 4 and all(face in JOKERS for face in faces)
    elif pattern == FULL_HOUSE:
        pair = [other for other in ranks if other != rank]
        fits = size == 5 and rank not in JOKERS and len(ranks) - len(pair) <= 3 and _fills_pair(pair)
    else:
        fits = 4 <= size <= longest_bomb if pattern == BOMB else size == SETS[pattern]
        # Wilds with no other card are level cards, and a wild never stands for a joker.
        fits = fits and set(ranks or [level]) == {rank} and (rank not in JOKERS or len(ranks) == size)
    tier = 2 * size if pattern == BOMB else _TIERS.get(pattern, 0)
    return Combination(pattern, tier, strength(rank, level)) if fits else None


def _fills_pair(ranks: list[str]) -> bool:
    """Whether these make a pair, with wilds for those that are missing."""
    if len(ranks) == 2:
        return ranks[0] == ranks[1]
    return len(ranks) < 2 and not any(rank in JOKERS for rank in ranks)
