"""Which seat of an older record was the player's. In Tenhou it changes from one log to the next."""

import re
from typing import NamedTuple

from fairdeal.errors import InputError
from fairdeal.legacy.record import Record
from fairdeal.legacy.tenhou import Log
from fairdeal.text import Text, printable

_WHICH_SEAT = Text(
    "say with --seat which seat was yours; hands that happened to be shown are no fair sample",
    "请用 --seat 指明你的座位；恰好亮出来的手牌不能代表全部",
)
_WHICH_PLAYER = Text(
    "say which seat was yours: give your name with --player, keep tw= in the file's name, or use --seat",
    "请指明你的座位：用 --player 给出你的昵称，或保留文件名中的 tw=，或使用 --seat",
)
_NO_SUCH_PLAYER = Text(
    'nobody in this log is named "{player}"; give the name exactly as Tenhou shows it',
    "这份牌谱中没有名为“{player}”的玩家；请完全按天凤显示的昵称输入",
)
_SHARED_NAME = Text(
    'several seats are named "{player}"; put tw= and your seat into the file\'s name, as in "tw=2"',
    "有多个座位名为“{player}”；请在文件名中加上 tw= 和你的座位，如“tw=2”",
)

# Tenhou's links and downloads name the seat from which the game was seen. A folder's name does not count.
_VIEWPOINT = re.compile(r"(?<![a-z])tw(?:=|%3D)([0-3])(?![0-9])[^/\\]*$", re.IGNORECASE)


class Whose(NamedTuple):
    """What the player said of themselves."""

    seat: int | None = None
    player: str | None = None

    def seat_in(self, record: Record, file_name: str) -> int:
        """A name comes before a seat that is given for all files, and that before the file's own name."""
        is_log = isinstance(record, Log)
        found = _VIEWPOINT.search(file_name) if is_log else None
        seat = int(found[1]) if found and self.seat is None else self.seat
        if isinstance(record, Log) and self.player is not None:
            named = record.seats_of(self.player)
            if len(named) == 1:
                return named[0]
            if seat not in named:
                raise InputError(
                    (_SHARED_NAME if named else _NO_SUCH_PLAYER).fill(player=printable(self.player))
                )
        if seat is None:
            raise InputError(_WHICH_PLAYER if is_log else _WHICH_SEAT)
        return seat
