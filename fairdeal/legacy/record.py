"""What the reader of each other site's format provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fairdeal.games.base import Game
from fairdeal.games.table import Fact
from fairdeal.reporting.report import Finding
from fairdeal.reporting.stories import Story
from fairdeal.text import Text


@dataclass(frozen=True)
class Protocol:
    """Another site's format. `commitment_digits` are the lengths, in hex, of the hashes that it publishes.

    With `per_deck`, each deal has a commitment and a seed of its own, and the record itself says which of
    them are missing. `advice` replaces the usual advice for its finding codes.
    """

    name: str
    title: Text
    shows: Text
    limits: Sequence[Text]
    game: Game
    commitment_digits: tuple[int, ...]
    takes_seeds: bool = False
    names_seats: bool = True
    has_layout: bool = True
    per_deck: bool = False
    advice: Mapping[str, Text] = field(default_factory=dict)


@dataclass(frozen=True)
class Given:
    """What the player brings to a record. Hex is in lower case, and `deals` are those to check."""

    commitments: Sequence[str]
    my_seeds: Sequence[str] = field(repr=False)
    seat: int | None
    deals: Sequence[int]
    seen: Sequence[str]
    seat_named: bool = False

    @property
    def commitment(self) -> str | None:
        """The only one, unless the protocol is `per_deck`."""
        return next(iter(self.commitments), None)

    @property
    def my_seed(self) -> str | None:
        return next(iter(self.my_seeds), None)


class Record(ABC):
    """A well-formed record of one or more deals, which are numbered from 1."""

    protocol: Protocol

    @property
    @abstractmethod
    def deal_count(self) -> int: ...

    @property
    @abstractmethod
    def seats(self) -> Sequence[int]: ...

    @abstractmethod
    def findings(self, given: Given) -> list[Finding]:
        """Every mismatch, and whatever is missing that only this protocol asks for."""

    @abstractmethod
    def story(self, deal: int, seat: int | None) -> Story: ...

    def checked_story(self, deal: int, seat: int | None) -> Story:
        """The story for a report, which leaves out cards that the record claims but does not prove."""
        return self.story(deal, seat)

    def facts(self) -> list[Fact]:
        return []

    def more_json(self, deal: int) -> dict[str, Any]:
        """Further members for the deal in a report's JSON."""
        return {}

    def seats_with_seed(self, seed: str) -> list[int]:
        """The seats that the record credits with a player's seed."""
        return []
