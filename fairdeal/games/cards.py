"""Playing cards: how they are spelled in a log, and how players write them."""

from fairdeal.text import Text, plain

RANKS = "23456789TJQKA"
SUITS = "shdc"
SMALL_JOKER = "SJ"
BIG_JOKER = "BJ"

STANDARD = tuple(rank + suit for rank in RANKS for suit in SUITS)
WITH_JOKERS = (*STANDARD, SMALL_JOKER, BIG_JOKER)

_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
_JOKERS = {SMALL_JOKER: Text("small joker", "小王"), BIG_JOKER: Text("big joker", "大王")}


def rank_name(rank: str) -> str:
    return "10" if rank == "T" else rank


def card_name(face: str) -> Text:
    """A playing card as players write it. Any other face is written as it is spelled."""
    if face in STANDARD:
        rank, symbol = rank_name(face[0]), _SYMBOLS[face[1]]
        return Text(rank + symbol, symbol + rank)
    return _JOKERS.get(face) or plain(face)
