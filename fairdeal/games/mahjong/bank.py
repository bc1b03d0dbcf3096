"""The playing order and the banker: how they are first rolled, and how the bank passes on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from fairdeal.games.base import State
from fairdeal.games.mahjong.rules import SEATS, Rules
from fairdeal.games.table import Script, Table
from fairdeal.text import Text, plain

_WINDS = Text("Seats of East, South, West and North", "东、南、西、北的座位")
_BANKER_DICE = Text("Dice for the first banker", "定庄骰子")
_BANKER = Text("Banker's seat", "庄家座位")


@dataclass(frozen=True)
class Win:
    seat: int
    kind: Literal["self-draw", "four-wilds", "discard", "robbed-kong"]
    faces: Sequence[str]
    payer: int | None = None
    """The seat that gave the tile. With none, every other seat pays."""


@dataclass(frozen=True)
class Seating:
    banker: int
    order: Sequence[int] = range(SEATS)

    def after(self, seat: int, steps: int = 1) -> int:
        return self.order[(self.order.index(seat) + steps) % SEATS]

    def others(self, seat: int) -> list[int]:
        """The other seats, in playing order from this one."""
        return [self.after(seat, steps) for steps in range(1, SEATS)]

    def next_state(self, rules: Rules, wins: Sequence[Win]) -> State:
        lost = [win for win in wins if win.seat != self.banker]
        if rules.bank_passes == "when-paying":
            steps = -1 if any(win.payer in (None, self.banker) for win in lost) else 0
        else:
            steps = 1 if lost or rules.bank_passes == "always" else 0
        state: State = {"banker": self.after(self.banker, steps)}
        if rules.first_banker == "winds":
            state["winds"] = list(self.order)
        return state


def can_start(state: State, rules: Rules) -> bool:
    """The first deal's state is empty. Later ones name the banker, and the winds where they are rolled."""
    if state == {}:
        return True
    keys = {"banker", "winds"} if rules.first_banker == "winds" else {"banker"}
    if state.keys() != keys:
        return False
    banker, winds = state["banker"], state.get("winds", list(range(SEATS)))
    if not isinstance(winds, list) or any(type(seat) is not int for seat in (banker, *winds)):
        return False
    return sorted(winds) == list(range(SEATS)) and banker in winds


def throw_dice(table: Table, name: str, title: Text) -> Script[int]:
    """Roll two dice, report them, and give their sum."""
    one, other = (value + 1 for value in (yield from table.roll(name, 6, 6)))
    table.remark(title, plain(f"{one} + {other}"))
    return one + other


def take_seats(table: Table, rules: Rules, state: State) -> Script[Seating]:
    banker, winds = state.get("banker"), state.get("winds")
    if isinstance(banker, int):
        seating = Seating(banker, tuple(winds)) if isinstance(winds, list) else Seating(banker)
    elif rules.first_banker == "winds":
        left = list(range(SEATS))
        order = [left.pop(pick) for pick in (yield from table.roll("winds", 4, 3, 2))] + left
        seating = Seating(order[0], order)
    elif rules.first_banker == "roll":
        seating = Seating((yield from table.roll("banker", SEATS))[0])
    else:
        # The count starts with seat 0 as one.
        seating = Seating(((yield from throw_dice(table, "banker", _BANKER_DICE)) - 1) % SEATS)
    if rules.first_banker == "winds":
        table.remark(_WINDS, plain(", ".join(map(str, seating.order))))
    table.remark(_BANKER, plain(seating.banker))
    return seating
