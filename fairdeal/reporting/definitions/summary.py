"""Which definition a game has, and what it says."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fairdeal import refusals
from fairdeal.core import hashes
from fairdeal.errors import InputError
from fairdeal.games import custom
from fairdeal.games.base import Game, GameInfo
from fairdeal.text import Language, Text

_SEMICOLONS = Text("; ", "；")


class DefinitionPart(NamedTuple):
    """One side of a definition, such as its deck or its actions. `name` is its key in JSON."""

    name: str
    title: Text
    lines: Sequence[Text]


class DefinitionSummary(NamedTuple):
    """`dealt` has, for each number of seats, how many cards the opening gives each seat from the lowest up.

    `left_to_table` holds the code of each remark that the definition can earn by leaving something open.
    """

    cards: int
    dealt: Mapping[int, Sequence[int]]
    left_to_table: Sequence[str]
    parts: Sequence[DefinitionPart]

    @property
    def details(self) -> list[tuple[Text, Text]]:
        """The parts as names with values."""
        return [(part.title, _SEMICOLONS.join(part.lines)) for part in self.parts]

    def to_json(self, language: Language = "en") -> dict[str, Any]:
        return {
            "cards": self.cards,
            "dealt": [{"seats": seats, "cards": list(cards)} for seats, cards in self.dealt.items()],
            "left_to_table": list(self.left_to_table),
            "words": {part.name: [line.say(language) for line in part.lines] for part in self.parts},
        }


def summarise_definition(game: Game, *, full: bool = False) -> DefinitionSummary | None:
    """What a report says of a version 2 definition, or if `full` all that `fairdeal games` says of it.

    Any other game gives None.
    """
    if not is_defined(game):
        return None
    from fairdeal.reporting.definitions.dealing import summary_of

    return summary_of(game, full=full)


def game_hash_of(about: GameInfo) -> str | None:
    """The hash that pins a game's definition, of either version. A built-in game has none."""
    return None if about.definition is None else hashes.game_hash(about.definition)


def is_defined(game: Game) -> bool:
    """Whether a version 2 definition gives the game."""
    return game.definition is not None and game.definition["version"] != 1


def is_own(about: GameInfo) -> bool:
    """Whether it is the operator's own game. So is any that only borrows a name in its header."""
    return about.name == custom.NAME


def blind_obstacle(game: Game) -> Text | None:
    """Why the game cannot be dealt at a blind table, or None if it can."""
    try:
        game.blind_terms()
    except InputError as refusal:
        return refusal.text
    return refusals.BLIND_ALONE if game.about.most_seats < 2 else None
