"""A match's header, and what one deal hands to the next."""

from dataclasses import dataclass

from fairdeal.errors import InputError
from fairdeal.games.base import State
from fairdeal.games.catalog import create_game
from fairdeal.protocol import checks
from fairdeal.protocol.checks import Check
from fairdeal.protocol.hashes import header_hash
from fairdeal.protocol.messages import Header, Lock
from fairdeal.text import Text

_NEWER_GAME = Text(
    "it uses newer rules of {game} than this fairdeal knows; update fairdeal",
    "其中 {game} 的规则版本比当前 fairdeal 更新，请升级 fairdeal",
)
_MISNAMED = Text(
    "the header gives its own definition a built-in game's name", "比赛信息给自定义玩法用了别的名称"
)
_OPTIONS_OPEN = Text("the header leaves an option of the game unstated", "比赛信息中缺少游戏选项")
_BAD_ROSTER = Text(
    "{game} takes {count} seats, numbered in ascending order, without gaps if their number is fixed",
    "{game} 需要 {count} 个座位，编号须递增；人数固定时编号不能有空缺",
)


@dataclass(frozen=True)
class Ending:
    """Where the log stands between deals. Deal 0 is the header."""

    deal: int
    next_index: int
    head: str
    state: State
    aborted: bool

    def check_next(self, lock: Lock) -> None:
        """Check that a deal's first lock follows on from here."""
        links = (lock["deal"], lock["index"], lock["previous"])
        checks.require(links == (self.deal + 1, self.next_index, self.head), Check.FOLLOWS)
        checks.require(lock["retry"] == self.aborted, Check.RETRY_MARKED)
        checks.require(lock["state"] == self.state, Check.STATE_CARRIED)


class Match:
    """A header whose game and roster make sense."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.id = header["match"]
        self.key = header["dealer_key"]
        self.hash = header_hash(header)
        self.seats = [seat["seat"] for seat in header["roster"]]
        choice = header["game"]
        self.game = create_game(choice["definition"] or choice["name"], choice["options"])
        about = self.game.about
        if choice["name"] != about.name:
            raise InputError(_MISNAMED)
        if choice["version"] != about.version:
            raise InputError(_NEWER_GAME.fill(game=about.name))
        if self.game.options != choice["options"]:
            raise InputError(_OPTIONS_OPEN)
        if not self.allows_seats(self.seats):
            raise InputError(_BAD_ROSTER.fill(game=about.name, count=about.seat_range))
        self.faces = frozenset(self.game.faces)
        self.start = Ending(0, 1, self.hash, self.game.first_state(), aborted=False)

    def allows_seats(self, seats: list[int]) -> bool:
        return seats == sorted(set(seats) & set(self.seats)) and self.game.allows_seats(seats)
