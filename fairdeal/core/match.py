"""A match's header, and what one deal hands to the next."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from fairdeal import refusals
from fairdeal.core import checks
from fairdeal.core.batch import Batch, Deck
from fairdeal.core.checks import Check
from fairdeal.core.decks import DealerShuffledDeck
from fairdeal.core.hashes import game_hash, header_hash
from fairdeal.core.joint_deck import JointDeck
from fairdeal.core.messages import HEADER_VERSIONS, Header, Lock
from fairdeal.errors import InputError
from fairdeal.games.base import State
from fairdeal.games.catalog import check_version_needed, game_in_header
from fairdeal.text import Text


class Ending(NamedTuple):
    """Where the log stands between deals. Deal 0 is the header. `retry` is what the next lock must say."""

    deal: int
    next_index: int
    head: str
    state: State
    retry: bool

    def check_next(self, lock: Lock) -> None:
        """Check that a deal's first lock follows on from here."""
        links = (lock["deal"], lock["index"], lock["previous"])
        # 37. It has the next deal number and index, and the last head.
        checks.require(links == (self.deal + 1, self.next_index, self.head), Check.FOLLOWS)
        # 38. It says whether the deal before was aborted.
        checks.require(lock["retry"] == self.retry, Check.RETRY_MARKED)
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
        if header["version"] != HEADER_VERSIONS[header["mode"]]:
            raise InputError(refusals.VERSION_OF_MODE.fill(version=header["version"], mode=header["mode"]))
        choice = header["game"]
        about, self.is_impostor = game_in_header(choice["name"], choice["version"], choice["definition"])
        self.game = about.create(choice["options"])
        if self.game.options != choice["options"]:
            raise InputError(refusals.OPTION_UNSTATED)
        check_version_needed(self.game)
        self.blind = self.game.blind_terms() if header["mode"] == "blind" else None
        if self.blind and len(self.seats) < 2:
            raise InputError(refusals.BLIND_ALONE)
        if not self.allows_seats(self.seats):
            raise InputError(refusals.BAD_ROSTER.fill(game=about.name, count=about.seat_range))
        self.deck_type: Callable[[Batch], Deck] = (
            partial(JointDeck, self.blind) if self.blind else DealerShuffledDeck
        )
        self.faces = frozenset(self.game.faces)
        self.start = Ending(0, 1, self.hash, self.game.first_state(), retry=False)

    @property
    def game_hash(self) -> str | None:
        """Of the header's definition. A built-in game has none."""
        return None if self.game.definition is None else game_hash(self.game.definition)

    def allows_seats(self, seats: list[int]) -> bool:
        if self.blind and len(seats) < 2:
            return False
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
