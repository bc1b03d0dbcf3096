"""What a game must provide. It knows no cryptography, and nothing outside `games` knows a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from fairdeal.errors import InputError
from fairdeal.games.cards import card_name
from fairdeal.games.table import Action, Script, Table
from fairdeal.text import Text, printable

OptionValue = bool | int | str
Options = Mapping[str, OptionValue]
State = dict[str, int | list[int]]
"""What one deal hands to the next, such as levels or the banker. It follows from the public log alone."""

_NOT_DEFINED = Text(
    "this game cannot be dealt at a blind table, which needs a version 2 definition, such as house-holdem",
    "该玩法不能用于盲发牌桌：盲发需要第 2 版的玩法定义，例如 house-holdem",
)
_UNKNOWN_OPTION = Text(
    "{game} has no option {name}; its options are: {known}", "{game} 没有选项 {name}；可用选项：{known}"
)
_BAD_OPTION = Text("option {name} must be one of: {choices}", "选项 {name} 只能取：{choices}")


@dataclass(frozen=True)
class Option:
    """A setting with a few allowed values. The first is the default, unless a preset gives another."""

    name: str
    choices: tuple[OptionValue, ...]
    help: Text
    presets: Mapping[OptionValue, Options] = field(default_factory=dict)
    """For each choice, the defaults that it gives to later options."""
    words: Mapping[OptionValue, Text] = field(kw_only=True)
    """For each choice, a phrase that tells a player the rule without the option's name."""

    def __post_init__(self) -> None:
        if self.words.keys() != set(self.choices):
            raise ValueError(f"option {self.name} needs words for each of its choices, and for no other")

    def spelled(self) -> list[str]:
        return [str(choice).lower() for choice in self.choices]


def counted(phrase: Text, numbers: Iterable[int]) -> dict[OptionValue, Text]:
    """The words of choices that are numbers. The phrase has the field `{count}`."""
    return {number: phrase.fill(count=number) for number in numbers}


@dataclass(frozen=True)
class GameInfo:
    """One version of a game, as the catalogue lists it.

    An option that a later version adds has the earlier version's rule as its default.
    """

    name: str
    title: Text
    least_seats: int
    most_seats: int
    checked: Text
    unchecked: Text
    build: Callable[["GameInfo", Options], "Game"]
    options: tuple[Option, ...] = ()
    version: int = 1
    corrected_later: bool = False
    """Whether a later version corrects a rule. This one is then read, but never dealt again."""
    definition: Mapping[str, Any] | None = None
    """The data that defines the game, unless it is built in."""

    @property
    def seat_range(self) -> str:
        return "-".join(map(str, sorted({self.least_seats, self.most_seats})))

    def create(self, given: Options) -> "Game":
        """The game with every option settled: as given, else by preset, else by default."""
        names = [option.name for option in self.options]
        for name in given.keys() - set(names):
            known = ", ".join(names) or Text("none", "无")
            raise InputError(_UNKNOWN_OPTION.fill(game=self.name, name=printable(str(name)), known=known))
        settled: dict[str, OptionValue] = {}
        preset: dict[str, OptionValue] = {}
        for option in self.options:
            value = given.get(option.name, preset.get(option.name, option.choices[0]))
            # In Python True equals 1, so the types are compared too.
            if not any(type(value) is type(choice) and value == choice for choice in option.choices):
                raise InputError(_BAD_OPTION.fill(name=option.name, choices=", ".join(option.spelled())))
            settled[option.name] = value
            preset.update(option.presets.get(value, {}))
        return self.build(self, settled)


class GameRemark(NamedTuple):
    """A warning or note that a game gives of a whole deal. `actions` are those that it is about."""

    code: Literal["optional-draw", "table-picks-seat", "unguarded-end", "play-decided-cards"]
    how_many: int = 0
    actions: Sequence[Action] = ()


class BlindTerms(NamedTuple):
    """What a blind table must know of its game. `ends_with_one_seat` is for folding a silent seat."""

    rolls_in_opening: bool
    rolls_later: bool
    ends_with_one_seat: bool


class Procedure(ABC):
    """One deal in progress. Its attributes hold the public position, which simulated players read."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @abstractmethod
    def play(self) -> Script[State]:
        """Run from the first batch's order to the end condition, and return the next deal's state."""

    def showdown(self) -> Sequence[int]:
        """The seats whose hands may be shown for them, as the deal stands."""
        return ()

    def at_rest(self) -> Iterable[int]:
        """The seats that are in, but no longer bet."""
        return ()

    def still_wanted(self, seat: int) -> list[int] | None:
        """The closed slots that others may yet see, now that this seat is out. None if that is unsettled."""
        return None

    def remarks(self) -> Iterable[GameRemark]:
        """What the report should say of the deal, as it stands."""
        return ()

    def known_actions(self) -> Iterable[Action]:
        """The actions whose titles a report may use."""
        return self.table.ever_offered()


def showdown_at(table: Table) -> Sequence[int]:
    """The seats that are in, unless one of several is left alone."""
    staying = table.seats_in()
    return staying if len(staying) > 1 or len(table.seats) == 1 else ()


class Game(ABC):
    """A game with its options settled. It holds nothing that changes."""

    faces: tuple[str, ...]
    """The face of each card id. The first batch of every deal holds them all."""

    fresh = False
    """Whether each draw in mid-deal is logged before new randomness picks its cards."""

    is_shoe = False
    """Whether one deal is a shoe of many rounds, as in blackjack and baccarat."""

    def __init__(self, about: GameInfo, options: Options) -> None:
        self.about = about
        """Its `checked` and `unchecked` are true of these options."""
        self.options = dict(options)

    @property
    def definition(self) -> Mapping[str, Any] | None:
        """The definition that the header carries, for a game that is not built in."""
        return self.about.definition

    @abstractmethod
    def start(self, table: Table, state: State) -> Procedure:
        """A deal for the table's seats. It must not change `state`, which `allows_state` has accepted."""

    def blind_terms(self) -> BlindTerms:
        """Raises `InputError` if the game cannot be dealt at a blind table."""
        raise InputError(_NOT_DEFINED)

    def first_state(self) -> State:
        return {}

    def allows_state(self, state: State) -> bool:
        """Whether a deal can start from this state, which may come from a dishonest dealer."""
        return state == {}

    def is_over(self, state: State) -> bool:
        """Whether the match has ended, given the state that a deal returned."""
        return False

    def allows_seats(self, seats: Sequence[int]) -> bool:
        """Whether these ascending seats may be a roster, or be dealt. A fixed table has no gaps."""
        least, most = self.about.least_seats, self.about.most_seats
        return list(seats) == list(range(least)) if least == most else least <= len(seats) <= most

    def face_name(self, face: str) -> Text:
        """A face as players write it."""
        return card_name(face)

    def in_order(self, faces: Sequence[str]) -> list[str]:
        """Faces of this game as a player would sort them."""
        return sorted(faces, key=self.faces.index)

    def card_ids(self, faces: Sequence[str]) -> list[int]:
        """The cards of a later batch: for each face, its lowest ids.

        The real ids of the discards are not used, since live entries never tell twins apart.
        """
        wanted = list(faces)
        ids = []
        for card, face in enumerate(self.faces):
            if face in wanted:
                wanted.remove(face)
                ids.append(card)
        return ids
