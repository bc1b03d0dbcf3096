"""A match's header, and what one deal hands to the next."""

from typing import NamedTuple

from fairdeal import refusals
from fairdeal.core import checks
from fairdeal.core.checks import Check
from fairdeal.core.decks import DECK_TYPES
from fairdeal.core.hashes import game_hash, header_hash
from fairdeal.core.messages import Header, Lock
from fairdeal.errors import InputError
from fairdeal.games.base import State
from fairdeal.games.catalog import check_version_needed, game_in_header
from fairdeal.text import Text


class Ending(NamedTuple):
    """Where the log stands between deals. Deal 0 is the header."""

    deal: int
    next_index: int
    head: str
    state: State
    aborted: bool

    def check_next(self, lock: Lock) -> None:
        """Check that a deal's first lock follows on from here."""
        links = (lock["deal"], lock["index"], lock["previous"])
        # 37. It has the next deal number and index, and the last head.
        checks.require(links == (self.deal + 1, self.next_index, self.head), Check.FOLLOWS)
        # 38. It says whether the deal before was aborted.
        checks.require(lock["retry"] == self.aborted, Check.RETRY_MARKED)
        # 39. It starts from the state that was handed on.
        checks.require(lock["state"] == self.state, Check.STATE_CARRIED)


class Match:
    """A header whose game and roster make sense."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.id = header["match"]
        self.key = header["dealer_key"]
        self.hash = header_hash(header)
        self.seats = [seat["seat"] for seat in header["roster"]]
        self.persons = frozenset(seat["seat"] for seat in header["roster"] if not seat["bot"])
        choice = header["game"]
        about, self.is_impostor = game_in_header(choice["name"], choice["version"], choice["definition"])
        self.game = about.create(choice["options"])
        if self.game.options != choice["options"]:
            raise InputError(refusals.OPTION_UNSTATED)
        check_version_needed(self.game)
        if not self.allows_seats(self.seats):
            raise InputError(refusals.BAD_ROSTER.fill(game=about.name, count=about.seat_range))
        self.deck_type = DECK_TYPES[header["mode"]]
        self.faces = frozenset(self.game.faces)
        self.start = Ending(0, 1, self.hash, self.game.first_state(), aborted=False)

    @property
    def game_hash(self) -> str | None:
        """Of the header's definition. A built-in game has none."""
        return None if self.game.definition is None else game_hash(self.game.definition)

    def allows_seats(self, seats: list[int]) -> bool:
        return seats == sorted(set(seats) & set(self.seats)) and self.game.allows_seats(seats)


def pinned_key(typed: str) -> str:
    """A public key as somebody typed or pasted it, in the form that headers use."""
    return _pinned(typed, refusals.BAD_PUBLIC_KEY)


def pinned_game(typed: str) -> str:
    """The same for a definition's hash."""
    return _pinned(typed, refusals.BAD_GAME_HASH)


def _pinned(typed: str, refusal: Text) -> str:
    digits = "".join(typed.split()).lower()
    if len(digits) != 64 or set(digits) - set("0123456789abcdef"):
        raise InputError(refusal)
    return digits
